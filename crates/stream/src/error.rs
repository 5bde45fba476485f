use std::io;

use niblick_text::{Excerpt, Lines, Stop};

/// Why a stream was not answered to its end.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A case is bad, and the stream was not told to keep going.
    #[error("{}", .0.error)]
    Bad(BadCase),
    /// The input failed.
    #[error(transparent)]
    Read(io::Error),
    /// The output failed.
    #[error(transparent)]
    Write(io::Error),
}

/// An error with the text around it, which is gone from the stream by the time it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadCase {
    /// What is wrong, and where.
    pub error: niblick_text::Error,
    /// The line at that place.
    pub excerpt: Excerpt,
}

impl BadCase {
    /// An error on one of `lines`.
    pub fn new(mut lines: Lines, error: niblick_text::Error) -> Self {
        while lines.number() < error.line() && matches!(lines.next_line(), Ok(Some(_))) {}
        let line = lines.peek().ok().flatten().filter(|line| line.number() == error.line());
        Self { excerpt: line.map(|line| line.excerpt(error.column())).unwrap_or_default(), error }
    }
}

/// What a step returns: how many cases it answered.
pub type Answered = Result<usize, Halt>;

/// Why a step gave no answer.
#[derive(Debug)]
pub enum Halt {
    /// The case is bad, or has not all arrived.
    Reading(Stop),
    /// The answer could not be written.
    Writing(io::Error),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Reading(stop)
    }
}

impl From<niblick_text::Error> for Halt {
    fn from(error: niblick_text::Error) -> Self {
        Self::Reading(error.into())
    }
}

impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        Self::Writing(error)
    }
}
