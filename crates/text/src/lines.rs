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
    ended: bool,
}

impl<'a> Lines<'a> {
    /// A whole text. Its lines may end in LF, CRLF or CR.
    pub fn new<T: AsRef<[u8]> + ?Sized>(text: &'a T) -> Self {
        Self::part(text.as_ref(), 1, true)
    }

    /// Whole lines of a stream, the first of which has the given number. Unless the stream has `ended`,
    /// reading past them is [`Stop::Starved`].
    pub fn part(text: &'a [u8], number: usize, ended: bool) -> Self {
        Self { text, number, start: 0, end: None, at: 0, ended }
    }

    /// The text from the cursor on, for readers that take many tidy lines at once.
    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// Moves past `lines` whole lines of [`rest`](Self::rest), which take up `bytes` bytes.
    #[inline]
    pub fn skip_lines(&mut self, lines: usize, bytes: usize) {
        self.at = self.text.len().min(self.at + bytes);
        if lines > 0 {
            (self.number, self.start, self.end) = (self.number + lines, self.at, None);
        }
    }

    /// The number of the line that the cursor is on.
    pub fn number(&self) -> usize {
        self.number
    }

    /// How many bytes of that line are behind the cursor.
    pub fn offset_in_line(&self) -> usize {
        self.at - self.start
    }

    /// Whether no more text will come after [`rest`](Self::rest).
    pub fn ended(&self) -> bool {
        self.ended
    }

    /// The line at the cursor, or `None` at the end of the text.
    pub fn peek(&mut self) -> Result<Option<Line<'a>>, Stop> {
        let rest = self.rest();
        if rest.is_empty() {
            return if self.ended { Ok(None) } else { Err(Stop::Starved) };
        }
        let length = || rest.iter().position(|&b| b == b'\n' || b == b'\r').unwrap_or(rest.len());
        let end = *self.end.get_or_insert_with(|| self.at + length());
        Ok(Some(Line::new(self.number, &self.text[self.start..end], self.at - self.start)))
    }

    /// Takes the line at the cursor, blank or not.
    pub fn next_line(&mut self) -> Result<Option<Line<'a>>, Stop> {
        let line = self.peek()?;
        if let Some(line) = &line {
            let end = self.start + line.raw().len();
            let line_end = if self.text[end..].starts_with(b"\r\n") { 2 } else { 1 };
            self.skip_lines(1, end - self.at + line_end);
        }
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
            let _ = self.next_line();
        }
        false
    }

    /// Takes the first character of the next content if it is `mark`, such as the `[` or `,` of a JSON array.
    pub fn take_mark(&mut self, mark: u8) -> bool {
        let found = self.skip_blank() && self.skip_indent() == Some(mark);
        self.at += usize::from(found && !matches!(mark, b'\n' | b'\r'));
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
        Error::new(line.max(1), place.column(), message)
    }

    /// Moves to the first character of the line's content, and gives its first byte.
    pub(crate) fn skip_indent(&mut self) -> Option<u8> {
        let line = self.peek().ok()??;
        self.at = self.start + line.indent();
        line.first()
    }
}
