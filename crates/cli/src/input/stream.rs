//! Feeds blocks to a step in order, carrying an unfinished case from one block to the next.

use std::io::Write;

use niblick_text::{Error, Lines, MAX_BYTES, Stop};

use super::source::Block;
use super::{Answered, Halt, Sink};
use crate::common::Status;
use crate::output::{self, Stdout};
use crate::report::BadText;

/// An unfinished case is read again from its start when more has come. Past this size that is worth avoiding.
const LONG_CASE: usize = if cfg!(fuzzing) { 64 } else { 128 << 10 };
/// Only whole lines are carried, so this leaves room for what shares a line with a case at the limit.
const MAX_CARRIED: usize = MAX_BYTES + super::source::LARGE_BLOCK;

pub struct Stream {
    name: String,
    noun: &'static str,
    keep_going: bool,
    json: bool,
    out: Sink,
    /// The lines of an unfinished case, the number of the first, and how much of that one is already read.
    carried: Vec<u8>,
    line: usize,
    offset: usize,
    /// How much was carried when the step last tried it.
    tried: usize,
    any_case: bool,
    any_bad: bool,
    /// The error to give if the text turns out to hold no case.
    no_case: Option<BadText>,
}

impl Stream {
    pub fn new(name: String, noun: &'static str, keep_going: bool, json: bool) -> Self {
        let (out, carried, offset, any_case, any_bad, no_case) = Default::default();
        Self {
            name,
            noun,
            keep_going,
            json,
            out,
            carried,
            line: 1,
            offset,
            tried: 0,
            any_case,
            any_bad,
            no_case,
        }
    }

    pub fn status(&self) -> Status {
        if self.any_bad { Status::Bad } else { Status::Done }
    }

    /// Whether everything so far is answered, so that the next line is a fresh start.
    pub fn is_between_cases(&self) -> bool {
        self.carried.is_empty()
    }

    /// Whether it would help to know that more input is waiting.
    pub fn is_in_long_case(&self) -> bool {
        self.carried.len() > LONG_CASE
    }

    /// Answers the block from byte `start` on, and writes the answers out.
    pub fn feed(
        &mut self,
        block: &Block,
        start: usize,
        step: &mut impl FnMut(&mut Lines, &mut Sink) -> Answered,
    ) -> anyhow::Result<()> {
        let text = &block.text()[start..];
        if block.is_overlong() {
            self.feed_text(&[], false, step)?;
            self.refuse_line(text)?;
        } else if block.is_followed() && self.carried.len() + text.len() < MAX_CARRIED.min(2 * self.tried) {
            // Trying again only when the text has doubled keeps the time linear.
            self.carried.extend_from_slice(text);
        } else {
            self.feed_text(text, block.is_last(), step)?;
        }
        Ok(self.out.flush()?)
    }

    /// Takes over the answers to `lines` whole lines that another thread worked out.
    pub fn adopt(&mut self, lines: usize, answers: &[u8]) -> anyhow::Result<()> {
        (self.line, self.any_case) = (self.line + lines, true);
        self.out.flush()?;
        Ok(Stdout.write_all(answers)?)
    }

    pub fn feed_text(
        &mut self,
        text: &[u8],
        ended: bool,
        step: &mut impl FnMut(&mut Lines, &mut Sink) -> Answered,
    ) -> anyhow::Result<()> {
        let mut joined = std::mem::take(&mut self.carried);
        let text = if joined.is_empty() {
            text
        } else {
            joined.extend_from_slice(text);
            &joined
        };
        let mut lines = Lines::part(text, self.line, ended);
        lines.skip_lines(0, self.offset);
        self.note_first_text(lines.clone());
        while !lines.rest().is_empty() && self.take_step(&mut lines, step)? {}
        if ended {
            self.take_step(&mut lines, step)?;
            return match self.no_case.take() {
                Some(bad) if !self.any_case && !self.any_bad => self.refuse(bad),
                _ => Ok(()),
            };
        }
        (self.line, self.offset) = (lines.number(), lines.offset_in_line());
        let unfinished = &text[text.len() - lines.rest().len() - self.offset..];
        self.tried = lines.rest().len();
        if self.tried > MAX_CARRIED {
            let error = Error::new(self.line, 1, "one case may take at most 16 MiB");
            let bad = BadText::within(&self.name, lines, error);
            self.drop_lines(unfinished);
            return self.refuse(bad);
        }
        self.carried = unfinished.to_vec();
        Ok(())
    }

    /// Gives `false` when the step needs more text.
    fn take_step(
        &mut self,
        lines: &mut Lines,
        step: &mut impl FnMut(&mut Lines, &mut Sink) -> Answered,
    ) -> anyhow::Result<bool> {
        let before = lines.clone();
        match step(lines, &mut self.out) {
            Ok(cases) => self.any_case |= cases > 0,
            Err(Halt::Reading(Stop::Starved)) => {
                *lines = before;
                return Ok(false);
            }
            Err(Halt::Reading(Stop::Bad(error))) => {
                self.refuse(BadText::within(&self.name, before, error))?
            }
            Err(Halt::Failed(error)) => {
                // The answers before the failure still count, and the failure is the error to report.
                let _ = self.out.flush();
                return Err(error);
            }
        }
        Ok(true)
    }

    fn note_first_text(&mut self, mut lines: Lines) {
        while !self.any_case && self.no_case.is_none() {
            let here = lines.clone();
            let Ok(Some(line)) = lines.next_line() else { return };
            if !String::from_utf8_lossy(line.raw()).trim().is_empty() {
                let error = line.error_at(0, format!("expected {}, but the text holds none", self.noun));
                self.no_case = Some(BadText::within(&self.name, here, error));
            }
        }
    }

    /// Refuses a line that is over the limit, and the unfinished case that it belongs to.
    fn refuse_line(&mut self, start: &[u8]) -> anyhow::Result<()> {
        let carried = std::mem::take(&mut self.carried);
        self.drop_lines(&carried);
        let error = Error::new(self.line, 1, "one line may take at most 16 MiB");
        let bad = BadText::within(&self.name, Lines::part(start, self.line, true), error);
        self.line += 1;
        self.refuse(bad)
    }

    fn drop_lines(&mut self, text: &[u8]) {
        (self.line, self.offset) = (self.line + memchr::memchr_iter(b'\n', text).count(), 0);
    }

    fn refuse(&mut self, bad: BadText) -> anyhow::Result<()> {
        #[derive(serde::Serialize)]
        struct InPlace<'a> {
            error: &'a Error,
        }

        self.any_bad = true;
        if !self.keep_going {
            self.out.flush()?;
            return Err(bad.into());
        }
        if self.json {
            output::json_line(&mut self.out, &InPlace { error: bad.error() })?;
        } else {
            self.out.write_all(b"error\n")?;
        }
        self.out.flush()?;
        bad.show();
        Ok(())
    }
}
