use std::time::Duration;

/// How much work a run may do.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// How many cases run at once. With 0, or without the `threads` feature, they run on the caller's thread.
    pub threads: usize,
    /// When to stop drawing cases, if any are left.
    pub search_time: Option<Duration>,
    /// When to stop shrinking.
    pub shrink_time: Duration,
    /// Whether a stop during shrinking gives the smallest failure so far, in place of an error.
    pub report_when_stopped: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 0,
            search_time: None,
            shrink_time: Duration::from_secs(30),
            report_when_stopped: false,
        }
    }
}
