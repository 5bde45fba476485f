//! What an answer is judged on.

use niblick_base::Error;
use serde::Serialize;

use crate::BuiltIn;

/// Judges answers to one challenge.
#[derive(Clone, Debug)]
#[must_use]
pub struct Referee {
    pub(crate) subject: Subject,
    pub(crate) seed: u64,
    pub(crate) count: usize,
    #[cfg(feature = "processes")]
    pub(crate) options: crate::processes::Options,
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    BuiltIn(BuiltIn),
    #[cfg(feature = "processes")]
    Given(crate::processes::Given),
}

/// An input with its right answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Case {
    pub(crate) input: String,
    pub(crate) expected: String,
    /// For a test of a block: the type of each input, and last that of the output.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) types: Vec<String>,
}

impl Case {
    /// What an answer reads, with its final newline.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// What `niblick` itself would print, without a newline.
    pub fn expected(&self) -> &str {
        &self.expected
    }
}

impl Referee {
    /// A referee for a [`Challenge`](crate::Challenge), or for a [`BuiltIn`] with its settings. Its cases follow from
    /// `seed`.
    pub fn new(challenge: impl Into<BuiltIn>, seed: u64) -> Self {
        Self::of(Subject::BuiltIn(challenge.into()), seed)
    }

    pub(crate) fn of(subject: Subject, seed: u64) -> Self {
        Self {
            subject,
            seed,
            count: 1000,
            #[cfg(feature = "processes")]
            options: Default::default(),
        }
    }

    /// How many cases are made: 1,000 by default. The first cases are the same whatever the count.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// The cases that an answer is judged on. Lightning has none with one right answer, which is an error.
    pub fn cases(&self) -> Result<impl Iterator<Item = Case> + use<>, Error> {
        match &self.subject {
            Subject::BuiltIn(challenge) => challenge.cases(self.seed, self.count),
            #[cfg(feature = "processes")]
            Subject::Given(given) => given.cases(),
        }
    }
}
