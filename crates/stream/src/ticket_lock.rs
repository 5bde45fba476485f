use std::sync::{Condvar, Mutex, PoisonError};

/// A value that the holders of tickets 0, 1, 2, … use in that order. Threads work in any order and hand in
/// through it, so that the output never depends on them.
pub struct TicketLock<T> {
    /// The ticket being served, or `None` after an error.
    state: Mutex<(Option<u64>, T)>,
    changed: Condvar,
}

impl<T> TicketLock<T> {
    /// A lock that serves ticket 0 first.
    pub fn new(value: T) -> Self {
        Self { state: Mutex::new((Some(0), value)), changed: Condvar::new() }
    }

    /// Waits until `ticket` is served, and acts. After an error, all later tickets give `None`.
    pub fn with<R, E>(&self, ticket: u64, act: impl FnOnce(&mut T) -> Result<R, E>) -> Result<Option<R>, E> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.changed.wait_while(state, |(next, _)| next.is_some_and(|next| next != ticket));
        let (next, value) = &mut *waited.unwrap_or_else(PoisonError::into_inner);
        if next.is_none() {
            return Ok(None);
        }
        let result = act(value);
        *next = result.is_ok().then_some(ticket + 1);
        self.changed.notify_all();
        result.map(Some)
    }
}
