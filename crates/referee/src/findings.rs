//! What the referee found.

use std::time::Duration;

use niblick_base::{Execution, Usage, Verdict};
use niblick_formats::{Test, TestName};
use serde::Serialize;

use crate::{Coverage, Hint};

/// The result of judging an answer.
#[derive(Clone, Debug)]
pub struct Findings<C> {
    /// The decision. Where several tests fail, it is the first one's.
    pub verdict: Verdict,
    /// Why the answer did not pass.
    pub reason: Option<String>,
    /// How many cases were judged, including those that failed.
    pub cases: usize,
    /// The result of each test that has a name.
    pub tests: Vec<TestResult>,
    /// The first failure, as it came.
    pub first: Option<Failure<C>>,
    /// The smallest failure, shrunk if the problem allows.
    pub smallest: Option<Failure<C>>,
    /// A larger failure that is likelier to be valid.
    pub(crate) alternative: Option<Failure<C>>,
    pub(crate) shrinking: Option<Shrinking>,
    pub(crate) coverage: Coverage,
    /// The most that any case took.
    pub(crate) usage: Usage,
    /// The longest wall time of a case that passed.
    pub(crate) slowest_pass: Duration,
    pub(crate) drops: Drops,
    /// The law that the outputs fit.
    pub(crate) law: Option<&'static str>,
    pub(crate) hint: Option<Hint>,
}

/// The cases that were not judged.
#[derive(Clone, Debug, Default)]
pub(crate) struct Drops {
    /// How many a validator refused.
    pub invalid: usize,
    /// How many had a number that a program cannot hold.
    pub inexact: usize,
    /// How many had no right output.
    pub unanswered: usize,
    /// How many of those were too large for the references.
    pub too_large: usize,
    /// The smallest of those without an output, with the reason.
    pub smallest: Option<(Test, String)>,
    /// Those of them that have a name, with the reasons.
    pub named: Vec<(TestName, String)>,
}

impl<C> Default for Findings<C> {
    fn default() -> Self {
        Self {
            verdict: Verdict::Pass,
            reason: None,
            cases: 0,
            tests: Vec::new(),
            first: None,
            smallest: None,
            alternative: None,
            shrinking: None,
            coverage: Coverage::default(),
            usage: Usage::default(),
            slowest_pass: Duration::ZERO,
            drops: Drops::default(),
            law: None,
            hint: None,
        }
    }
}

/// How one listed test went.
#[derive(Clone, Debug)]
pub struct TestResult {
    /// Its file's name without the extension, or its line.
    pub name: TestName,
    /// The decision on this test alone.
    pub verdict: Verdict,
    /// Why it failed.
    pub reason: Option<String>,
    /// The processor time that it took, or the wall time where the system does not tell.
    pub time: Duration,
}

/// A test that an answer failed.
#[derive(Clone, Debug)]
pub struct Failure<C> {
    /// What the test was made from.
    pub case: C,
    /// The test, with its right output.
    pub test: Test,
    /// What the answer did.
    pub run: Execution,
    /// The kind of failure.
    pub verdict: Verdict,
    /// Why it is one.
    pub reason: String,
    /// What the output means, if it has the form of an answer.
    pub meaning: Option<String>,
    /// What might make the output right.
    pub hint: Option<Hint>,
}

/// Why shrinking ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shrinking {
    /// No step makes the input smaller.
    Finished,
    /// Its time ran out.
    OutOfTime,
    /// It was told to stop.
    Interrupted,
}
