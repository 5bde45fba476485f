//! Short waits without sleep. Waking a thread takes about as long as answering a block of easy cases.

use std::thread;
use std::time::{Duration, Instant};

const LONGEST: Duration = Duration::from_micros(200);

/// Tries again and again for a moment, and lets other threads have the core in between.
pub fn spin<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let mut start = None;
    loop {
        let done = attempt();
        if done.is_some() || start.get_or_insert_with(Instant::now).elapsed() > LONGEST {
            return done;
        }
        thread::yield_now();
    }
}
