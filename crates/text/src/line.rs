use std::fmt;
use std::ops::Range;

use crate::{Error, escape_terminal};

/// How many characters of a long line are shown on each side of a place in it.
const CONTEXT: usize = 44;

/// Spaces of every width, and the byte-order marks that joining files leaves in the middle.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// Each character with its byte offset. Bytes that are not UTF-8 read as U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> impl Iterator<Item = (usize, char)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at;
        let &first = bytes.get(at)?;
        let (c, width) = if first.is_ascii() {
            (char::from(first), 1)
        } else {
            let chunk = bytes[at..bytes.len().min(at + 4)].utf8_chunks().next()?;
            let valid = chunk.valid().chars().next();
            valid.map_or((char::REPLACEMENT_CHARACTER, chunk.invalid().len()), |c| (c, c.len_utf8()))
        };
        at += width;
        Some((start, c))
    })
}

/// Whether a line that starts as a code fence is no more than that. In a chat a case often follows on the same line,
/// and must not be taken for the name of a language. This looks no further than the first comma, where a long line
/// may be cut.
fn is_fence(line: &[u8]) -> bool {
    let marks = line.iter().take_while(|&&byte| byte == line[0]).count();
    let rest = line[marks..].split_inclusive(|&byte| byte == b',').next().unwrap_or_default().trim_ascii();
    let starts_case = matches!(rest, [b'A'..=b'Z' | b'0'..=b'9' | b'[', ..] | [b'{', b'"', ..]);
    !(rest.contains(&b'`') || starts_case && rest.iter().any(|byte| b" \t,:".contains(byte)))
}

/// How many characters [`decode`] finds.
#[inline]
pub(crate) fn count_chars(bytes: &[u8]) -> usize {
    if bytes.is_ascii() { bytes.len() } else { decode(bytes).count() }
}

/// The part of a line around a column, escaped for a terminal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    /// What comes before the column.
    pub before: String,
    /// What comes from the column on.
    pub after: String,
}

impl Excerpt {
    /// An excerpt looks at no more bytes than this on each side of its column.
    pub const REACH: usize = 4 * (CONTEXT + 2);
}

/// One line of text, which need not be UTF-8.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    number: usize,
    raw: &'a [u8],
    /// Where the unread part begins: past 0 only after a JSON value that ended on this line.
    from: usize,
    /// How many characters come before that. Counting them for each case would take quadratic time.
    behind: usize,
}

impl<'a> Line<'a> {
    pub(crate) fn new(number: usize, raw: &'a [u8], from: usize, behind: usize) -> Self {
        Self { number, raw, from, behind }
    }

    /// The line's number, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The whole line as it was written, without its line end.
    pub fn raw(&self) -> &'a [u8] {
        self.raw
    }

    /// The line without its indentation, its `#` comment and its trailing spaces. A code fence has none.
    pub fn content(&self) -> &'a [u8] {
        &self.raw[self.span()]
    }

    /// The characters of [`content`](Self::content) with their offsets in it. Every kind of space reads as
    /// `' '` but the tab, and bytes that are not UTF-8 as U+FFFD.
    pub fn chars(&self) -> impl Iterator<Item = (usize, char)> + use<'a> {
        decode(self.content()).map(|(at, c)| (at, if c != '\t' && is_space(c) { ' ' } else { c }))
    }

    /// The first byte of [`content`](Self::content), without reading the rest of the line.
    #[inline]
    pub fn first(&self) -> Option<u8> {
        self.raw.get(self.indent()).copied().filter(|_| !self.is_blank())
    }

    /// Whether the line has no [`content`](Self::content).
    #[inline]
    pub fn is_blank(&self) -> bool {
        match &self.raw[self.indent()..] {
            [] | [b'#', ..] => true,
            text @ ([b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..]) => is_fence(text),
            _ => false,
        }
    }

    /// The column, in characters from 1, of an offset in [`content`](Self::content).
    pub fn column(&self, offset: usize) -> usize {
        self.behind + 1 + count_chars(&self.raw[self.from..self.raw.len().min(self.indent() + offset)])
    }

    /// The text around a column, to show with an error.
    #[doc(hidden)]
    pub fn excerpt(&self, column: usize) -> Excerpt {
        let (start, passed) = if column > self.behind { (self.from, self.behind) } else { (0, 0) };
        let place = decode(&self.raw[start..]).nth(column.saturating_sub(passed + 1));
        let (before, after) = self.raw.split_at(place.map_or(self.raw.len(), |(at, _)| start + at));
        let before: Vec<_> = decode(&before[before.len().saturating_sub(Excerpt::REACH)..]).collect();
        let after: Vec<_> = decode(after).take(CONTEXT + 1).collect();
        let shown = |chars: &[(usize, char)]| {
            let text: String = chars.iter().map(|&(_, c)| if c == '\t' { ' ' } else { c }).collect();
            escape_terminal(&text).into_owned()
        };
        let dots = |chars: &[_]| if chars.len() > CONTEXT { "…" } else { "" };
        Excerpt {
            before: dots(&before).to_owned() + &shown(&before[before.len().saturating_sub(CONTEXT)..]),
            after: shown(&after[..after.len().min(CONTEXT)]) + dots(&after),
        }
    }

    /// An error at an offset in [`content`](Self::content).
    pub fn error_at(&self, offset: usize, message: impl fmt::Display) -> Error {
        Error::new(self.number, self.column(offset), message)
    }

    /// An error at an offset in the unread part.
    pub(crate) fn error_in_unread(&self, offset: usize, message: impl fmt::Display) -> Error {
        Error::new(self.number, self.behind + 1 + count_chars(&self.unread()[..offset]), message)
    }

    pub(crate) fn unread(&self) -> &'a [u8] {
        &self.raw[self.from..]
    }

    #[inline]
    pub(crate) fn indent(&self) -> usize {
        match self.raw.get(self.from) {
            Some(byte) if !byte.is_ascii_graphic() => self.after_spaces(),
            _ => self.from,
        }
    }

    fn after_spaces(&self) -> usize {
        // A deep bolt is nearly all indentation.
        let runs = self.raw[self.from..].as_chunks().0.iter().take_while(|&run| run == &[b' '; 16]);
        let from = self.from + 16 * runs.count();
        let first = decode(&self.raw[from..]).find(|&(_, c)| !is_space(c));
        first.map_or(self.raw.len(), |(at, _)| from + at)
    }

    fn span(&self) -> Range<usize> {
        let start = self.indent();
        if self.is_blank() {
            return start..start;
        }
        let rest = &self.raw[start..];
        let rest = rest[..memchr::memchr(b'#', rest).unwrap_or(rest.len())].trim_ascii_end();
        if rest.last().is_some_and(u8::is_ascii_graphic) {
            return start..start + rest.len();
        }
        let spaces = decode(rest).fold(None, |run, (at, c)| is_space(c).then(|| run.unwrap_or(at)));
        start..start + spaces.unwrap_or(rest.len())
    }
}
