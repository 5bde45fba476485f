//! How the referee tells its caller how far it has come.

use std::ops::ControlFlow;
use std::time::Duration;

/// The caller's side of a run. The referee has no clock of its own, as WebAssembly has none.
pub trait Observer {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// Called many times a second, on the caller's thread. A break stops the run.
    fn progress(&mut self, progress: Progress) -> ControlFlow<()>;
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
