//! How far a long call has come.

/// How far a long call has come: in warriors fallen for one battle, and in battles for many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub(crate) done: u64,
    pub(crate) total: u64,
}

impl Progress {
    /// How much is done.
    pub fn done(self) -> u64 {
        self.done
    }

    /// How much there is to do at most.
    pub fn total(self) -> u64 {
        self.total
    }
}
