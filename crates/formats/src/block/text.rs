//! Pieces of a block that remember their place.

use std::fmt;
use std::ops::{Deref, Range};

use niblick_text::Error;

use crate::literal;

#[derive(Clone, Debug, PartialEq, Eq)]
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
    pub fn new(line: usize, text: impl Into<String>) -> Self {
        Self { line, column: 1, text: text.into() }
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
        let part = &self.text[range.clone()];
        let start = range.end - part.trim_start().len();
        self.slice(start..start + part.trim().len())
    }

    pub fn after(&self, offset: usize) -> Self {
        self.cut(offset..self.len())
    }

    pub fn before(&self, offset: usize) -> Self {
        self.slice(0..self.text[..offset].trim_end().len())
    }

    /// The parts between some places, without the spaces around them.
    pub fn split_around(&self, places: &[Range<usize>]) -> Vec<Self> {
        let starts = [0].into_iter().chain(places.iter().map(|place| place.end));
        let ends = places.iter().map(|place| place.start).chain([self.len()]);
        starts.zip(ends).map(|(start, end)| self.cut(start..end)).collect()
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

/// The places of the arrows in a text.
pub(super) fn arrows(text: &str) -> Vec<Range<usize>> {
    let heads = text.match_indices(['>', '→', '⇒', '⟶', '⟹', '↦', '⟼', '➞', '➔', '⇨', '↔']);
    let arrow = |(at, head): (usize, &str)| {
        if head != ">" {
            return Some(at..at + head.len());
        }
        let stroke = text[..at].chars().next_back().filter(|stroke| "-=–—−~".contains(*stroke))?;
        let before = text[..at].trim_end_matches(stroke);
        let has_tail = before.trim() == "<" || [" <", " |", " #"].iter().any(|tail| before.ends_with(tail));
        (stroke != '~' || before.ends_with(' ')).then(|| before.len() - usize::from(has_tail)..at + 1)
    };
    heads.filter_map(arrow).collect()
}

/// The runs of spaces and tabs between the words of a line.
pub(super) fn gaps(line: &str) -> impl Iterator<Item = Range<usize>> {
    let is_space = |byte: &u8| matches!(byte, b' ' | b'\t');
    let mut end = 0;
    line.as_bytes().chunk_by(move |left, right| is_space(left) == is_space(right)).filter_map(move |run| {
        end += run.len();
        let is_inside = end > run.len() && end < line.len() && line.as_bytes()[end - run.len() - 1] != b'\n';
        (is_space(&run[0]) && is_inside).then(|| end - run.len()..end)
    })
}

/// Where something that may be a remark starts, and the mark that opens it.
pub(super) fn find_remark(text: &str) -> Option<(usize, &'static str)> {
    const MARKS: [&str; 13] =
        ["* ", "//", "#", "/*", "<-", "←", "<=", "-- ", "; ", "(", "because ", "since ", "which "];
    if !MARKS.iter().any(|mark| text.contains(mark)) {
        return None;
    }
    let masked = mask(text);
    let bracket = masked.trim_end_matches('.').strip_suffix(')').and_then(|rest| rest.rfind('('));
    gaps(&masked).find_map(|gap| {
        let mark = MARKS.into_iter().find(|mark| masked[gap.end..].starts_with(mark))?;
        (mark != "(" || bracket == Some(gap.end)).then_some((gap.end, mark))
    })
}

/// The names in `n = 3, k = 4`, and the text with spaces in their place.
pub(super) fn take_names(cell: &Text) -> (Vec<&str>, Text) {
    let masked = if cell.contains(['=', ':']) { mask(cell) } else { String::new() };
    let (mut names, mut plain) = (Vec::new(), String::new());
    for (at, _) in masked.match_indices(['=', ':']) {
        let before = masked[plain.len()..at].trim_end_matches(' ');
        let rest = before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        let start = plain.len() + rest.len();
        let is_name = before[rest.len()..].starts_with(char::is_alphabetic);
        if !is_name || !(start == 0 || rest.ends_with([' ', ',', ';', '\n'])) {
            return (Vec::new(), cell.clone());
        }
        names.push(cell[start..at].trim_end());
        plain.push_str(&cell[plain.len()..start]);
        plain.extend((start..=at).map(|_| ' '));
    }
    plain.push_str(&cell[plain.len()..]);
    (names, cell.with(plain))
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
