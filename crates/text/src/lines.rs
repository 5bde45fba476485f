use crate::line::count_chars;
use crate::{Error, Line, Stop};

/// A cursor over text, which is either whole or the part of a stream that has arrived so far.
///
/// It is cheap to clone, so looking ahead is reading from a clone.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    text: &'a [u8],
    /// The current line's number, where it starts and ends if that is known, and the cursor within it.
    number: usize,
    start: usize,
    end: Option<usize>,
    at: usize,
    /// How many characters of the line are behind the cursor.
    behind: usize,
    /// How many characters of the first line came before the text.
    missing: usize,
    ended: bool,
}

impl<'a> Lines<'a> {
    /// A whole text. Its lines may end in LF, CRLF or CR.
    pub fn new<T: AsRef<[u8]> + ?Sized>(text: &'a T) -> Self {
        Self::part(text.as_ref(), 1, true)
    }

    /// Lines of a stream, the first of which has the given number. Unless the stream has `ended`, reading past
    /// them is [`Stop::Starved`].
    ///
    /// The last line may be *open*: cut short after a comma. JSON is read from it, but taking it whole starves.
    pub fn part(text: &'a [u8], number: usize, ended: bool) -> Self {
        Self { text, number, start: 0, end: None, at: 0, behind: 0, missing: 0, ended }
    }

    /// Puts a new cursor `offset` bytes into its first line, at a [`column`](Self::column). The text may lack the
    /// start of that line.
    #[doc(hidden)]
    pub fn resumed(self, offset: usize, column: usize) -> Self {
        let at = offset.min(self.text.len());
        let behind = column.saturating_sub(1);
        Self { at, behind, missing: behind.saturating_sub(count_chars(&self.text[..at])), ..self }
    }

    /// The text from the cursor on, for readers that take many tidy lines at once.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// Moves past `lines` whole lines of [`rest`](Self::rest), which take up `bytes` bytes.
    #[inline]
    pub fn skip_lines(&mut self, lines: usize, bytes: usize) {
        let skipped = &self.rest()[..bytes.min(self.rest().len())];
        self.at += skipped.len();
        if lines == 0 {
            self.behind += count_chars(skipped);
        } else {
            *self = Self { number: self.number + lines, start: self.at, end: None, behind: 0, ..*self };
        }
    }

    /// Moves past some bytes of [`rest`](Self::rest), whose lines end in LF.
    #[doc(hidden)]
    pub fn skip_bytes(&mut self, bytes: usize) {
        let text = &self.rest()[..bytes.min(self.rest().len())];
        let whole_lines = memchr::memrchr(b'\n', text).map_or(0, |end| end + 1);
        if whole_lines > 0 {
            self.skip_lines(memchr::memchr_iter(b'\n', &text[..whole_lines]).count(), whole_lines);
        }
        self.skip_lines(0, text.len() - whole_lines);
    }

    /// The number of the line that the cursor is on.
    pub fn number(&self) -> usize {
        self.number
    }

    /// How many bytes of that line are behind the cursor.
    pub fn offset_in_line(&self) -> usize {
        self.at - self.start
    }

    /// The cursor's column, in characters from 1.
    #[doc(hidden)]
    pub fn column(&self) -> usize {
        self.behind + 1
    }

    /// Whether no more text will come after [`rest`](Self::rest).
    pub fn ended(&self) -> bool {
        self.ended
    }

    /// The line at the cursor, or `None` at the end of the text.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<Line<'a>>, Stop> {
        let rest = self.rest();
        if rest.is_empty() {
            return if self.ended { Ok(None) } else { Err(Stop::Starved) };
        }
        let length = || memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        let end = *self.end.get_or_insert_with(|| self.at + length());
        Ok(Some(Line::new(self.number, &self.text[self.start..end], self.at - self.start, self.behind)))
    }

    /// Takes the line at the cursor, blank or not.
    pub fn next_line(&mut self) -> Result<Option<Line<'a>>, Stop> {
        let line = self.peek()?;
        if self.is_on_open_line() {
            return Err(Stop::Starved);
        }
        self.drop_line();
        Ok(line)
    }

    /// Takes the next line that is not blank, a comment or a code fence.
    pub fn next_content(&mut self) -> Result<Option<Line<'a>>, Stop> {
        self.skip_blank();
        self.next_line()
    }

    /// Moves past blank lines, comments and code fences, and tells whether a line with content is next.
    ///
    /// A reader starts with this and returns "no case" on `false`, so that such lines never pile up.
    pub fn skip_blank(&mut self) -> bool {
        while let Ok(Some(line)) = self.peek() {
            if !line.is_blank() {
                return true;
            }
            self.drop_line();
        }
        false
    }

    /// Takes the first character of the next content if it is `mark`, such as the `[` or `,` of a JSON array.
    pub fn take_mark(&mut self, mark: u8) -> bool {
        let found = self.skip_blank() && self.skip_indent() == Some(mark);
        self.skip_lines(0, usize::from(found && !matches!(mark, b'\n' | b'\r')));
        found
    }

    /// An error just past the last character read, for text that ends too soon.
    pub fn error_at_end(&self, message: impl std::fmt::Display) -> Error {
        let read = self.text[..self.at].trim_ascii_end();
        let place = Error::at_offset(read, read.len(), "");
        let lines_after = Error::at_offset(&self.text[read.len()..self.at], usize::MAX, "").line() - 1;
        let unended =
            self.start == self.at && self.at > 0 && !matches!(self.text[self.at - 1], b'\n' | b'\r');
        let line = self.number.saturating_sub(lines_after + usize::from(unended));
        let missing = if place.line() == 1 { self.missing } else { 0 };
        Error::new(line.max(1), missing + place.column(), message)
    }

    /// Moves to the first character of the line's content, and gives its first byte.
    pub(crate) fn skip_indent(&mut self) -> Option<u8> {
        let line = self.peek().ok()??;
        self.skip_lines(0, self.start + line.indent() - self.at);
        line.first()
    }

    /// Moves past the line at the cursor. If that is open, the stream drops what it has still to bring of it.
    #[inline]
    pub(crate) fn drop_line(&mut self) {
        if let Ok(Some(line)) = self.peek() {
            let end = self.start + line.raw().len();
            let line_end = if self.text[end..].starts_with(b"\r\n") { 2 } else { 1 };
            self.skip_lines(1, end - self.at + line_end);
        }
    }

    /// Whether more of the line last peeked at is still to come.
    fn is_on_open_line(&self) -> bool {
        !self.ended && self.end == Some(self.text.len())
    }
}
