//! What the referee found.

use std::time::Duration;

use serde::Serialize;

use crate::{Execution, Test, Usage, Verdict};

/// The result of judging an answer.
#[derive(Clone, Debug)]
pub struct Findings<C> {
    /// The decision. Where several tests fail, it is the first one's.
    pub verdict: Verdict,
    /// Why the answer did not pass.
    pub reason: Option<String>,
    /// How many cases were judged, including those that failed.
    pub cases: usize,
    /// How many more were dropped.
    pub dropped: usize,
    /// The result of each case that has a name.
    pub tests: Vec<TestResult>,
    /// The first failure, as it came.
    pub first: Option<Failure<C>>,
    /// The smallest failure, shrunk if the problem allows.
    pub smallest: Option<Failure<C>>,
    /// How shrinking ended, if it began.
    pub shrinking: Option<Shrinking>,
    /// The most that any case took.
    pub usage: Usage,
    /// The longest wall time of a case that passed.
    pub slowest_pass: Duration,
    /// The law that the outputs fit.
    pub law: Option<&'static str>,
    /// Sentences that help to read the result.
    pub hint: Option<String>,
}

impl<C> Default for Findings<C> {
    fn default() -> Self {
        Self {
            verdict: Verdict::Pass,
            reason: None,
            cases: 0,
            dropped: 0,
            tests: Vec::new(),
            first: None,
            smallest: None,
            shrinking: None,
            usage: Usage::default(),
            slowest_pass: Duration::ZERO,
            law: None,
            hint: None,
        }
    }
}

/// How one listed test went.
#[derive(Clone, Debug)]
pub struct TestResult {
    /// What the problem calls it.
    pub name: String,
    /// The decision on this test alone.
    pub verdict: Verdict,
    /// Why it failed.
    pub reason: Option<String>,
    /// What it took.
    pub usage: Usage,
}

/// A test that an answer failed.
#[derive(Clone, Debug)]
pub struct Failure<C> {
    /// The test.
    pub test: Test<C>,
    /// What the answer did.
    pub run: Execution,
    /// The kind of failure.
    pub verdict: Verdict,
    /// Why it is one.
    pub reason: String,
    /// What the output means, if it has the form of an answer.
    pub meaning: Option<String>,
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
