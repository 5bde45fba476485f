use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::spin::spin;

/// Stands for the ticket being served after an error.
const CLOSED: u64 = u64::MAX;

/// A value that the holders of tickets 0, 1, 2, … use in that order. Threads work in any order and hand in
/// through it, so that the output never depends on them.
pub struct TicketLock<T> {
    value: Mutex<T>,
    /// The ticket being served. It changes only while the value is locked.
    serving: AtomicU64,
    changed: Condvar,
}

impl<T> TicketLock<T> {
    /// A lock that serves ticket 0 first.
    pub fn new(value: T) -> Self {
        Self { value: Mutex::new(value), serving: AtomicU64::new(0), changed: Condvar::new() }
    }

    /// Waits until `ticket` is served, and acts. After an error, all later tickets give `None`.
    pub fn with<R, E>(&self, ticket: u64, act: impl FnOnce(&mut T) -> Result<R, E>) -> Result<Option<R>, E> {
        let is_early = || self.serving.load(Relaxed) < ticket;
        spin(|| (!is_early()).then_some(()));
        let value = self.value.lock().unwrap_or_else(PoisonError::into_inner);
        let mut value =
            self.changed.wait_while(value, |_| is_early()).unwrap_or_else(PoisonError::into_inner);
        if self.serving.load(Relaxed) == CLOSED {
            return Ok(None);
        }
        let result = act(&mut value);
        self.serving.store(if result.is_ok() { ticket + 1 } else { CLOSED }, Relaxed);
        drop(value);
        self.changed.notify_all();
        result.map(Some)
    }
}
