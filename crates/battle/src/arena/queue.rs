//! The battles of a batch that wait for the same kind of step.

use super::BATCH;

/// The numbers of at most [`BATCH`] slots. A kernel fills its queues by arithmetic, so that no branch depends on how a
/// battle goes.
#[derive(Clone, Copy)]
pub(super) struct Queue {
    slots: [u8; BATCH],
    length: usize,
}

impl Queue {
    pub const EMPTY: Queue = Queue { slots: [0; BATCH], length: 0 };

    #[inline]
    pub fn push(&mut self, slot: u8) {
        self.slots[self.length % BATCH] = slot;
        self.length += 1;
    }

    /// Adds a battle if the condition holds, without a branch. The queue must have room either way.
    #[inline]
    pub fn push_if(&mut self, condition: bool, slot: u8) {
        self.slots[self.length % BATCH] = slot;
        self.length += usize::from(condition);
    }

    /// Empties it, and gives what it held unless that is nothing.
    #[inline]
    pub fn take(&mut self) -> Option<Queue> {
        (self.length > 0).then(|| Queue { slots: self.slots, length: std::mem::take(&mut self.length) })
    }

    #[inline]
    pub fn slots(&self) -> &[u8] {
        &self.slots[..self.length]
    }
}
