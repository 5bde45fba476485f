//! Work that threads do in any order and hand in in one order, so that the output never depends on them.

use std::sync::{Condvar, Mutex, PoisonError};

/// A value that turns 0, 1, 2, … each get to use, in that order.
pub struct Turns<T> {
    /// Whose turn it is, or `None` once the turns are called off.
    state: Mutex<(Option<u64>, T)>,
    changed: Condvar,
}

impl<T> Turns<T> {
    pub fn new(value: T) -> Self {
        Self { state: Mutex::new((Some(0), value)), changed: Condvar::new() }
    }

    /// Waits for `turn` and takes it. An error calls off all later turns, which then give `None`.
    pub fn take<R, E>(&self, turn: u64, act: impl FnOnce(&mut T) -> Result<R, E>) -> Result<Option<R>, E> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.changed.wait_while(state, |(next, _)| next.is_some_and(|next| next != turn));
        let (next, value) = &mut *waited.unwrap_or_else(PoisonError::into_inner);
        if next.is_none() {
            return Ok(None);
        }
        let result = act(value);
        *next = result.is_ok().then_some(turn + 1);
        self.changed.notify_all();
        result.map(Some)
    }
}
