//! How a problem's answers are judged.

/// How a problem's answers are judged.
#[derive(Clone, Copy, Debug)]
pub struct Policy {
    /// Which cases run. A failure is shrunk unless all do.
    pub extent: Extent,
    /// Whether a right answer may print something else each time, so that no run can confirm another.
    pub random: bool,
    /// The seed from which the cases follow.
    pub seed: u64,
    /// The most characters of an output that a report keeps.
    pub output_kept: usize,
}

impl Policy {
    /// The policy for an answer that always prints the same.
    pub fn new(extent: Extent, seed: u64) -> Self {
        Self { extent, random: false, seed, output_kept: 64 << 10 }
    }
}

/// Which cases run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// All of them, whatever fails.
    EveryCase,
    /// Those up to the first failure.
    FirstFailure,
    /// Those up to the first failure, but for any whose input has come before.
    DistinctInputs,
}
