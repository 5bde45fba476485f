//! Feeds blocks to a step in order, carrying an unfinished case from one block to the next.

use std::io::{self, Write};

use niblick_text::{Excerpt, Lines, MAX_BYTES, Stop};

use crate::blocks::{Block, Kind, LARGE_BLOCK};
use crate::error::{Answered, BadCase, Error, Halt};
use crate::sink::Sink;

/// This leaves room for what shares a block with a case at the limit.
const MAX_CARRIED: usize = MAX_BYTES + LARGE_BLOCK;

/// Writes what stands in the place of a bad case.
pub type KeepGoing = Box<dyn FnMut(&BadCase, &mut Sink) -> io::Result<()> + Send>;

pub trait Step: FnMut(&mut Lines, &mut Sink) -> Answered {}

impl<S: FnMut(&mut Lines, &mut Sink) -> Answered> Step for S {}

pub struct Feeder {
    pub keep_going: Option<KeepGoing>,
    /// An unfinished case is read again from its start when more has come. Past this size that is worth avoiding.
    pub long_case: usize,
    noun: &'static str,
    out: Sink,
    /// An unfinished case, after enough of its line to show with an error.
    carried: Vec<u8>,
    cursor: Cursor,
    /// How much was unread when the step last tried it.
    tried: usize,
    /// Whether the text up to the next line end belongs to a line that is done with.
    dropping: bool,
    found: Found,
    bad_cases: u64,
}

/// Where the unread part of the carried text starts.
struct Cursor {
    offset: usize,
    line: usize,
    column: usize,
}

enum Found {
    Nothing,
    /// With the error to give if no case follows.
    Text(BadCase),
    /// A case, good or bad, or a list that may rightly have none.
    Cases,
}

impl Feeder {
    pub fn new(out: Sink, noun: &'static str) -> Self {
        Self {
            keep_going: None,
            long_case: 128 << 10,
            noun,
            out,
            carried: Vec::new(),
            cursor: Cursor { offset: 0, line: 1, column: 1 },
            tried: 0,
            dropping: false,
            found: Found::Nothing,
            bad_cases: 0,
        }
    }

    pub fn bad_cases(&self) -> u64 {
        self.bad_cases
    }

    /// Whether everything so far is answered, so that the next byte is a fresh start.
    pub fn is_between_cases(&self) -> bool {
        self.carried.len() == self.cursor.offset && !self.dropping
    }

    /// Whether it would help to know that more input is waiting.
    pub fn is_in_long_case(&self) -> bool {
        self.carried.len() > self.long_case
    }

    /// Answers the block from byte `start` on, and writes the answers out.
    pub fn feed(&mut self, block: &Block, start: usize, step: &mut impl Step) -> Result<(), Error> {
        let text = &block.text()[start..];
        let is_too_soon =
            block.is_followed && self.carried.len() + text.len() < MAX_CARRIED.min(2 * self.tried);
        match block.kind {
            Kind::Overlong if self.dropping => {}
            Kind::Overlong => {
                self.feed_text(&[], false, step)?;
                self.refuse_line(text)?;
            }
            // Trying again only when the text has doubled keeps the time linear.
            Kind::Middle if is_too_soon => self.carried.extend_from_slice(text),
            kind => self.feed_text(text, kind == Kind::Last, step)?,
        }
        self.out.flush().map_err(Error::Write)
    }

    pub fn feed_text(&mut self, text: &[u8], ended: bool, step: &mut impl Step) -> Result<(), Error> {
        let mut text = text;
        if self.dropping {
            let line_end = memchr::memchr(b'\n', text);
            self.dropping = line_end.is_none();
            text = &text[line_end.map_or(text.len(), |at| at + 1)..];
        }
        let mut joined = std::mem::take(&mut self.carried);
        if !joined.is_empty() {
            joined.extend_from_slice(text);
            text = &joined;
        }
        let Cursor { offset, line, column } = self.cursor;
        let start = Lines::part(text, line, ended).resumed(offset, column);
        let mut lines = start.clone();
        while !lines.rest().is_empty() && self.take_step(&mut lines, step)? {}
        self.note_text(start);
        if ended {
            self.take_step(&mut lines, step)?;
            return match std::mem::replace(&mut self.found, Found::Cases) {
                Found::Text(bad) => self.refuse(bad),
                _ => Ok(()),
            };
        }
        self.carry(text, lines)
    }

    /// Keeps what is unread of the text for the next block.
    fn carry(&mut self, text: &[u8], lines: Lines) -> Result<(), Error> {
        let unread = lines.rest();
        let is_open = text.last().is_some_and(|&last| last != b'\n');
        self.tried = unread.len();
        if unread.len() > MAX_CARRIED {
            let error =
                niblick_text::Error::new(lines.number(), lines.column(), "one case may take at most 16 MiB");
            self.drop_lines(lines.number(), unread);
            self.dropping = is_open;
            self.cursor.line += usize::from(is_open);
            return self.refuse(BadCase::new(lines, error));
        }
        self.dropping |= is_open && unread.is_empty() && lines.offset_in_line() == 0;
        let at = text.len() - unread.len();
        let context = context(&text[at - lines.offset_in_line()..at]);
        self.cursor = Cursor { offset: context.len(), line: lines.number(), column: lines.column() };
        self.carried = [context, unread].concat();
        Ok(())
    }

    /// Takes over the answers that another thread worked out for the next `text`, which has so many line ends.
    pub fn adopt(&mut self, text: &[u8], line_ends: usize, answers: &[u8]) -> Result<(), Error> {
        let mut open_line = text;
        if line_ends > 0 {
            open_line = &text[memchr::memrchr(b'\n', text).map_or(0, |at| at + 1)..];
            self.cursor = Cursor { offset: 0, line: self.cursor.line + line_ends, column: 1 };
            self.carried.clear();
        }
        let mut lines = Lines::part(open_line, 0, false);
        lines.skip_lines(0, open_line.len());
        self.carried.extend_from_slice(context(open_line));
        self.cursor.offset = self.carried.len();
        self.cursor.column += lines.column() - 1;
        self.found = Found::Cases;
        self.out.write_through(answers).map_err(Error::Write)
    }

    /// Gives `false` when the step needs more text.
    fn take_step(&mut self, lines: &mut Lines, step: &mut impl Step) -> Result<bool, Error> {
        let before = lines.clone();
        match step(lines, &mut self.out) {
            Ok(0) => {}
            Ok(_) => self.found = Found::Cases,
            Err(Halt::Reading(Stop::Starved)) => {
                *lines = before;
                return Ok(false);
            }
            Err(Halt::Reading(Stop::Bad(error))) => self.refuse(BadCase::new(before, error))?,
            Err(Halt::Writing(error)) => return Err(Error::Write(error)),
        }
        Ok(true)
    }

    /// Until there is a case, looks for text that should have held one.
    fn note_text(&mut self, mut lines: Lines) {
        while !matches!(self.found, Found::Cases) {
            let Ok(Some(line)) = lines.peek() else { return };
            if !line.is_blank() && line.chars().all(|(_, c)| "[] \t".contains(c)) {
                self.found = Found::Cases;
            } else if matches!(self.found, Found::Nothing)
                && !String::from_utf8_lossy(line.raw()).trim().is_empty()
            {
                let error = line.error_at(0, format!("expected {}, but the text holds none", self.noun));
                self.found = Found::Text(BadCase::new(lines.clone(), error));
            }
            if lines.next_line().is_err() {
                return;
            }
        }
    }

    /// Refuses a line that is over the limit, and the unfinished case that it belongs to.
    fn refuse_line(&mut self, part: &[u8]) -> Result<(), Error> {
        let carried = std::mem::take(&mut self.carried);
        self.drop_lines(self.cursor.line, &carried);
        let line = self.cursor.line;
        self.cursor.line += 1;
        self.dropping = true;
        let error = niblick_text::Error::new(line, 1, "one line may take at most 16 MiB");
        self.refuse(BadCase::new(Lines::part(part, line, true), error))
    }

    /// Moves the cursor below the whole lines of a text that starts on `line`.
    fn drop_lines(&mut self, line: usize, text: &[u8]) {
        self.cursor = Cursor { offset: 0, line: line + memchr::memchr_iter(b'\n', text).count(), column: 1 };
        self.tried = 0;
    }

    fn refuse(&mut self, bad: BadCase) -> Result<(), Error> {
        self.found = Found::Cases;
        self.bad_cases += 1;
        match &mut self.keep_going {
            Some(keep_going) => keep_going(&bad, &mut self.out).map_err(Error::Write),
            None => Err(self.out.flush().map_or_else(Error::Write, |()| Error::Bad(bad))),
        }
    }
}

/// As much of what has been read of a line as an excerpt may show, from the start of a character.
fn context(read: &[u8]) -> &[u8] {
    let is_continuation = |at: &usize| read[*at] & 0xc0 == 0x80;
    let start = (0..read.len().saturating_sub(Excerpt::REACH)).rfind(|at| !is_continuation(at));
    &read[start.unwrap_or(0)..]
}
