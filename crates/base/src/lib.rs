#![doc = include_str!("../README.md")]

mod call;
mod data;
mod error;
mod execution;
mod verdict;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use call::{Argument, Call, Counted, Limits, Stop};
pub use data::{Data, trim_lines};
pub use error::{Context, Denial, Denied, Error, Remedy};
pub use execution::{End, Execution, Reply, Start, Usage};
pub use niblick_text::clip;
pub use verdict::Verdict;

/// Locks a mutex, even if a thread has panicked while it held the lock. That panic reaches the caller anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
