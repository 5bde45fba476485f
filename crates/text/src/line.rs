use std::fmt;
use std::ops::Range;

use crate::Error;

/// Spaces of every width, and the byte-order marks that joining files leaves in the middle.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

/// Each character with its byte offset. Bytes that are not UTF-8 read as U+FFFD.
pub(crate) fn decode(bytes: &[u8]) -> impl Iterator<Item = (usize, char)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, &first) = (at, bytes.get(at)?);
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

/// One line of text, which need not be UTF-8.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    number: usize,
    raw: &'a [u8],
    /// Where the unread part begins: past 0 only after a JSON value that ended on this line.
    from: usize,
}

impl<'a> Line<'a> {
    pub(crate) fn new(number: usize, raw: &'a [u8], from: usize) -> Self {
        Self { number, raw, from }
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
    pub fn first(&self) -> Option<u8> {
        self.raw.get(self.indent()).copied().filter(|_| !self.is_blank())
    }

    /// Whether the line has no [`content`](Self::content).
    pub fn is_blank(&self) -> bool {
        matches!(self.raw[self.indent()..], [] | [b'#', ..] | [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..])
    }

    /// The column, in characters from 1, of an offset in [`content`](Self::content).
    pub fn column(&self, offset: usize) -> usize {
        let before = &self.raw[..self.raw.len().min(self.indent() + offset)];
        1 + if before.is_ascii() { before.len() } else { decode(before).count() }
    }

    /// An error at an offset in [`content`](Self::content).
    pub fn error_at(&self, offset: usize, message: impl fmt::Display) -> Error {
        Error::new(self.number, self.column(offset), message)
    }

    pub(crate) fn indent(&self) -> usize {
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
        let rest = rest[..rest.iter().position(|&b| b == b'#').unwrap_or(rest.len())].trim_ascii_end();
        if rest.last().is_some_and(u8::is_ascii_graphic) {
            return start..start + rest.len();
        }
        let spaces = decode(rest).fold(None, |run, (at, c)| is_space(c).then(|| run.unwrap_or(at)));
        start..start + spaces.unwrap_or(rest.len())
    }
}
