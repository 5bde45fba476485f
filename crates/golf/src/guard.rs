//! What the search needs from whatever runs code.

use std::collections::HashMap;

use niblick_base::Error;

/// How many inputs a candidate faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Those that have refuted other candidates, and a few hundred more.
    Quick,
    /// All that the guard has.
    Full,
}

/// For each probe that ran, the different rows that it recorded. A value is `None` unless it is a small integer.
pub type Observations = HashMap<usize, Vec<Vec<Option<i32>>>>;

/// Compares candidates with the original.
///
/// If the original is a function, each candidate's code ends by assigning its own function to `niblick_answer`.
pub trait Guard {
    /// Tells for each candidate whether it does what the original does.
    fn check(&mut self, candidates: &[String], depth: Depth) -> Result<Vec<bool>, Error>;

    /// Runs code with probes on all the inputs. `None` means that this guard cannot.
    ///
    /// `niblick_probe(id, value, *getters)` returns `value`. It records a row of the value's truth, the value, and what
    /// each getter returns.
    fn observe(&mut self, code: &str) -> Result<Option<Observations>, Error>;

    /// Adds the inputs of a search with a new seed.
    fn add_inputs(&mut self) -> Result<(), Error>;

    /// Whether a finished source is right when it is run as the user would run it.
    fn confirm(&mut self, code: &str) -> Result<bool, Error>;

    /// Receives the best score so far. Returns the fraction of the time that is used, which is at least 1 when the
    /// search must end.
    fn progress(&mut self, score: usize) -> f64;

    /// How many threads a search for a formula may use.
    fn threads(&self) -> usize;
}
