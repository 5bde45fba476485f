//! What a layout makes of a block: tests without values, or a refusal.

use std::fmt;

pub(super) use niblick_base::Remedy;
use niblick_text::Error;

use super::text::Text;

/// A test that is cut out, but not yet understood.
pub(super) struct Draft {
    /// One for each column of inputs. All the drafts of a block have as many.
    pub inputs: Vec<Text>,
    pub output: Text,
}

#[derive(Default)]
pub(super) struct Layout {
    pub drafts: Vec<Draft>,
    pub skipped: Vec<usize>,
    pub notes: Vec<String>,
}

impl Layout {
    pub fn new(form: impl Into<String>) -> Self {
        Self { notes: vec![form.into()], ..Self::default() }
    }

    pub fn skip(&mut self, line: &Text) {
        if !line.is_empty() {
            self.skipped.push(line.line());
        }
    }
}

/// Why a block was not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    error: Error,
    remedy: Option<Remedy>,
}

impl Refusal {
    pub(super) fn with(error: Error, remedy: Remedy) -> Self {
        Self { error, remedy: Some(remedy) }
    }

    /// The place and the reason.
    pub fn error(&self) -> &Error {
        &self.error
    }

    /// The option that may help.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { error, remedy: None }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl std::error::Error for Refusal {}
