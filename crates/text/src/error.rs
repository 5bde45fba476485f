use std::fmt;

use crate::escape_terminal;

/// Bad text: where it is, and what was expected there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Error {
    line: usize,
    column: usize,
    message: String,
}

impl Error {
    /// An error at a line and a column, both from 1. Control characters in the message are escaped.
    pub fn new(line: usize, column: usize, message: impl fmt::Display) -> Self {
        Self { line, column, message: escape_terminal(&message.to_string()).into_owned() }
    }

    /// An error at a byte offset of a whole text.
    pub fn at_offset(text: impl AsRef<[u8]>, offset: usize, message: impl fmt::Display) -> Self {
        let text = text.as_ref();
        let before = String::from_utf8_lossy(&text[..offset.min(text.len())]).replace("\r\n", "\n");
        let (line, last) = before.split(['\n', '\r']).enumerate().last().unwrap_or_default();
        Self::new(line + 1, last.chars().count() + 1, message)
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for Error {}

/// Why a reader of [`Lines`](crate::Lines) has no case to give.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The case goes on in text that has not arrived yet. The reader's state is as it was: call it again
    /// from the same place with more text.
    Starved,
    /// The case is bad. The reader has moved on, and can be called again for the next one.
    Bad(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Bad(error)
    }
}

impl From<Stop> for Error {
    /// For callers that hold the whole text, which never starves.
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Bad(error) => error,
            Stop::Starved => Error::new(1, 1, "the text ends in the middle of a case"),
        }
    }
}
