//! Pieces of a block that remember their place.

use std::fmt;
use std::ops::{Deref, Range};

use niblick_text::{Error, Lines, MAX_BYTES};

use crate::literal;

#[derive(Clone, Debug)]
pub(super) struct Text {
    line: usize,
    column: usize,
    text: String,
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Text {
    /// The lines of a block, without trailing spaces, and with the odd spaces of web pages made plain.
    pub fn lines(block: &str) -> Result<Vec<Self>, Error> {
        let mut cursor = Lines::new(block);
        let mut lines = Vec::new();
        while let Some(line) = cursor.next_line()? {
            if line.raw().len() > MAX_BYTES {
                return Err(Error::new(line.number(), 1, "a line may take at most 16 MiB"));
            }
            let text = String::from_utf8_lossy(line.raw()).replace('\u{a0}', " ").replace('\u{feff}', "");
            lines.push(Self { line: line.number(), column: 1, text: text.trim_end().into() });
        }
        Ok(lines)
    }

    pub fn line(&self) -> usize {
        self.line
    }

    pub fn column(&self) -> usize {
        self.column
    }

    /// How many bytes of spaces it starts with.
    pub fn indent(&self) -> usize {
        self.len() - self.trim_start().len()
    }

    /// Another text in the same place.
    pub fn with(&self, text: impl Into<String>) -> Self {
        Self { line: self.line, column: self.column, text: text.into() }
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let before = &self.text[..range.start];
        let (line, column) = match before.rsplit_once('\n') {
            Some((_, last)) => (self.line + before.matches('\n').count(), 1 + last.chars().count()),
            None => (self.line, self.column + before.chars().count()),
        };
        Self { line, column, text: self.text[range].into() }
    }

    /// A part, without the spaces around it.
    pub fn cut(&self, range: Range<usize>) -> Self {
        let part = self.slice(range);
        part.slice(part.indent()..part.indent() + part.trim().len())
    }

    pub fn after(&self, offset: usize) -> Self {
        self.cut(offset..self.len())
    }

    /// Its lines, without those that are blank.
    pub fn split_lines(&self) -> Vec<Self> {
        let place = |(index, text): (usize, &str)| Self {
            line: self.line + index,
            column: if index == 0 { self.column } else { 1 },
            text: text.into(),
        };
        self.text.lines().enumerate().map(place).filter(|line| !line.is_empty()).collect()
    }

    pub fn push_line(&mut self, line: &str) {
        self.text.extend(["\n", line]);
    }

    /// Without the backticks of Markdown's code, around the whole or around each of several values.
    pub fn without_backticks(&self) -> Self {
        let ticks = self.len() - self.trim_start_matches('`').len();
        if ticks == 0 || self.len() <= 2 * ticks || !self.ends_with(&self[..ticks]) {
            return self.clone();
        }
        let inside = self.slice(ticks..self.len() - ticks);
        let plain = self.replace('`', "");
        match inside.contains(&self[..ticks]) {
            false if ticks > 1 => inside.after(0),
            false => inside,
            true if is_literals(&plain) => self.with(plain),
            true => self.clone(),
        }
    }

    pub fn error(&self, offset: usize, message: impl fmt::Display) -> Error {
        let place = self.slice(offset..offset);
        Error::new(place.line, place.column, message)
    }
}

/// Whether a text is one or more literals.
pub(super) fn is_literals(text: &str) -> bool {
    literal::parse_all(text).is_ok_and(|items| !items.is_empty())
}

/// Whether more than half of the items pass a test.
pub(super) fn most<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> bool {
    items.into_iter().map(|item| if test(item) { 1 } else { -1 }).sum::<isize>() > 0
}

/// The start of a text, in backticks, for a message.
pub(super) fn quote(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// The text with `_` for every byte inside its quotes, backticks and pairs of brackets, so that a search finds
/// only what lies between values.
pub(super) fn mask(text: &str) -> String {
    let bytes = text.as_bytes();
    let mut insides: Vec<Range<usize>> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut unclosed: Vec<u8> = Vec::new();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        let starts_value = at == 0 || b" \t\n,([{=|>:".contains(&bytes[at - 1]);
        match byte {
            b'"' | b'\'' | b'`' if starts_value && !unclosed.contains(&byte) => {
                match closing_quote(bytes, at) {
                    Some(end) => {
                        insides.push(at + 1..end);
                        at = end;
                    }
                    None => unclosed.push(byte),
                }
            }
            b'(' | b'[' | b'{' => open.push(at),
            b')' | b']' | b'}' => {
                let pairs = |start: &mut usize| matches!(&[bytes[*start], byte], b"()" | b"[]" | b"{}");
                if let Some(start) = open.pop_if(pairs) {
                    while insides.pop_if(|inside| inside.start > start).is_some() {}
                    insides.push(start + 1..at);
                }
            }
            _ => {}
        }
        at += 1;
    }
    let mut masked = String::with_capacity(text.len());
    for inside in insides {
        masked.push_str(&text[masked.len()..inside.start]);
        masked.extend(inside.map(|_| '_'));
    }
    masked.push_str(&text[masked.len()..]);
    masked
}

fn closing_quote(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 1;
    while *bytes.get(at)? != bytes[start] || bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric) {
        at += if bytes[at] == b'\\' && bytes[start] != b'`' { 2 } else { 1 };
    }
    Some(at)
}

/// Whether a text is a whole number with commas between its thousands, if it has any.
pub(super) fn is_in_thousands(text: &str) -> bool {
    let fits = |(index, group): (usize, &str)| {
        group.bytes().all(|byte| byte.is_ascii_digit())
            && (group.len() == 3 || index == 0 && (1..3).contains(&group.len()))
    };
    text.trim_start_matches('-').split(',').enumerate().all(fits)
}

/// `n = 3, k = 4` with spaces in place of its names.
pub(super) fn without_names(cell: &Text) -> Text {
    let masked = mask(cell);
    let mut plain = String::new();
    for (at, _) in masked.match_indices(['=', ':']) {
        let before = masked[plain.len()..at].trim_end_matches(' ');
        let rest = before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        let start = plain.len() + rest.len();
        let is_name = before[rest.len()..].starts_with(char::is_alphabetic);
        if !is_name || !(start == 0 || rest.ends_with([' ', ',', ';', '\n'])) {
            return cell.clone();
        }
        plain.push_str(&cell[plain.len()..start]);
        plain.extend((start..=at).map(|_| ' '));
    }
    plain.push_str(&cell[plain.len()..]);
    cell.with(plain)
}

/// `[0, 1]` for `(Fibonacci numbers) [0, 1]`.
pub(super) fn without_caption(cell: &Text) -> Text {
    let is_words =
        |caption: &str| caption.len() > 3 && caption.chars().all(|c| c.is_alphabetic() || c == ' ');
    match cell.strip_prefix('(').and_then(|rest| rest.split_once(") ")) {
        Some((caption, rest)) if is_words(caption) && !is_literals(caption) && is_literals(rest) => {
            cell.after(cell.len() - rest.len())
        }
        _ => cell.clone(),
    }
}

/// The name and the arguments of a call, such as `f(1, 2)`.
pub(super) fn call(cell: &Text) -> Option<(&str, Text)> {
    let end = cell.trim_end_matches([':', ';']).len();
    let (name, _) = cell.split_once('(')?;
    let is_name =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_name && mask(&cell[name.len()..end])[1..].trim_start_matches('_') == ")")
        .then(|| (name, cell.cut(name.len() + 1..end - 1)))
}
