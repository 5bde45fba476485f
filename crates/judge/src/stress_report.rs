//! What a stress run adds to a report.

use niblick_referee::Data;
use serde::Serialize;

/// How a stress run made its inputs, and how far they can be trusted.
#[derive(Clone, Debug, Serialize)]
pub struct StressReport {
    pub(crate) checked: bool,
    pub(crate) learned: bool,
    pub(crate) shape: Option<String>,
    pub(crate) dropped: usize,
    /// The counterexample's whole input and expected output.
    #[serde(skip)]
    pub(crate) test: Option<(Data, Data)>,
    /// Its input's literals, as the block of tests would write them.
    #[serde(skip)]
    pub(crate) arguments: Option<Vec<String>>,
}

impl StressReport {
    /// Whether something vouches for the counterexample, or after a pass for the inputs: a validator, a
    /// generator, a shape that was given, or its being a sample. Otherwise it may break a promise of the statement.
    pub fn is_checked(&self) -> bool {
        self.checked
    }

    /// Whether the counterexample, or after a pass the inputs, came from what was learned from examples.
    pub fn is_learned(&self) -> bool {
        self.learned
    }

    /// The shape that was used, if any, as the text of a shape's file.
    pub fn shape(&self) -> Option<&str> {
        self.shape.as_deref()
    }

    /// How many inputs were invalid, or had no right output that could be trusted.
    pub fn dropped(&self) -> usize {
        self.dropped
    }
}
