use std::fmt;

use serde::{Serialize, Serializer};

/// The referee's decision. It displays as in JSON, such as `output-limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every case was right.
    Pass,
    /// An output was wrong.
    Wrong,
    /// Every bolt was legal, but together they fit no law, or they repeat.
    Biased,
    /// A case failed, and then had another result.
    Flaky,
    /// A process failed before it gave an answer.
    Crash,
    /// A process ran out of time.
    Timeout,
    /// A process wrote too much output.
    OutputLimit,
    /// A process used too much memory.
    MemoryLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Wrong => "wrong",
            Self::Biased => "biased",
            Self::Flaky => "flaky",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::OutputLimit => "output-limit",
            Self::MemoryLimit => "memory-limit",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
