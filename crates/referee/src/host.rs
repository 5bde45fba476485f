//! What the referee needs from its caller, and how it tells how far it has come.

use std::ops::ControlFlow;
use std::time::Duration;

use niblick_formats::Test;

use crate::TestResult;

/// The caller's side of a run. The referee has no clock of its own, as WebAssembly has none.
pub trait Host {
    /// How much work the run may do.
    fn settings(&self) -> Settings;

    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Called many times a second, on the caller's thread. A break stops the run.
    fn progress(&mut self, progress: Progress) -> ControlFlow<()>;

    /// Receives each listed test's result as soon as it is known. A test may run again under another convention.
    fn test_ended(&mut self, _: &Test, _: &TestResult) {}
}

/// How much work a run may do.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How many cases run at once. With 0, or without the `threads` feature, they run on the caller's thread.
    pub threads: usize,
    /// When to stop drawing cases, if any are left and `least_cases` have been drawn.
    pub search_time: Option<Duration>,
    /// A search goes on for up to four times its `search_time` to draw this many cases.
    pub least_cases: usize,
    /// The time on the host's clock at which searching ends in any case, and shrinking a moment later.
    pub deadline: Option<Duration>,
    /// When to stop shrinking.
    pub shrink_time: Duration,
    /// Whether a stop during shrinking gives the smallest failure so far, in place of an error.
    pub report_when_stopped: bool,
    /// Whether every run ends at its first failure, as it came.
    pub ends_at_failure: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 0,
            search_time: None,
            least_cases: 0,
            deadline: None,
            shrink_time: Duration::from_secs(30),
            report_when_stopped: false,
            ends_at_failure: false,
        }
    }
}

/// What the referee is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Compiling the answer, or finding its interpreter.
    #[default]
    Preparing,
    /// Running the cases.
    Judging,
    /// Shrinking a failure, and confirming it.
    Shrinking,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub(crate) stage: Stage,
    pub(crate) done: usize,
    pub(crate) smallest: Option<u64>,
}

impl Progress {
    /// What the referee is doing.
    pub fn stage(self) -> Stage {
        self.stage
    }

    /// How many runs have finished in this stage.
    pub fn done(self) -> usize {
        self.done
    }

    /// The bytes of the smallest failing input so far.
    pub fn smallest(self) -> Option<u64> {
        self.smallest
    }
}
