//! The referee's settings for the search, for processes and for comparing outputs.

use std::time::Duration;

use super::Referee;

impl Referee {
    /// How many cases are made: 1,000 by default. The first cases are the same whatever the count.
    pub fn count(mut self, count: usize) -> Self {
        self.options.count = count;
        self
    }

    /// How long a failure may be shrunk for: 30 seconds by default.
    pub fn shrink_time(mut self, time: Duration) -> Self {
        self.options.settings.shrink_time = time;
        self
    }

    /// Whether a run that is stopped while it shrinks gives a report of the smallest failure so far. By default it
    /// gives [`Error::Interrupted`](crate::Error::Interrupted).
    pub fn report_when_stopped(mut self, report: bool) -> Self {
        self.options.settings.report_when_stopped = report;
        self
    }

    /// Ends a stress run's search after this long, if its [`count`](Self::count) has not ended it before.
    pub fn search_time(mut self, time: Duration) -> Self {
        self.options.settings.search_time = Some(time);
        self
    }

    /// Whether each line of a case is passed as an argument, in place of standard input.
    pub fn input_as_arguments(mut self, input_as_arguments: bool) -> Self {
        self.options.input_as_arguments = input_as_arguments;
        self
    }

    /// The wall time for one case: 10 seconds by default.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.options.timeout = Some(timeout);
        self
    }

    /// The memory that an answer's processes may use together, in MiB: 1,024 by default. 0 lifts the limit.
    pub fn memory(mut self, megabytes: u64) -> Self {
        self.options.megabytes = Some(megabytes);
        self
    }

    /// Confines every answer, and refuses to judge where that cannot be done; or confines none. By default
    /// commands are not confined, source files are as far as the system allows, and posts, links and packages are
    /// refused where it does not.
    pub fn sandbox(mut self, sandbox: bool) -> Self {
        self.options.sandbox = Some(sandbox);
        self
    }

    /// Lets every confined program read this file, or all that is in this folder.
    #[cfg(feature = "processes")]
    pub fn allow_read(mut self, path: impl Into<std::path::PathBuf>) -> Self {
        self.options.permissions.readable.push(path.into());
        self
    }

    /// Gives every confined program this environment variable.
    #[cfg(feature = "processes")]
    pub fn env(mut self, name: impl Into<std::ffi::OsString>, value: impl Into<std::ffi::OsString>) -> Self {
        self.options.permissions.variables.push((name.into(), value.into()));
        self
    }

    /// How many cases run at once: by default one for each core. The verdict does not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = Some(threads);
        self
    }

    /// Whether every case starts a new process. By default Python and compiled programs are started once and forked.
    pub fn cold(mut self, cold: bool) -> Self {
        self.options.cold = cold;
        self
    }

    /// Whether an output's lines must be exactly the expected ones, but for trailing spaces.
    pub fn exact(mut self, exact: bool) -> Self {
        self.options.exact = exact;
        self
    }

    /// Lets a number be off by this much, absolutely or relatively.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.options.tolerance = Some(tolerance);
        self
    }

    /// Whether the items of an output may come in any order.
    pub fn unordered(mut self, unordered: bool) -> Self {
        self.options.unordered = unordered;
        self
    }

    /// Lets a program decide whether an output is right. It is called as testlib's checkers are, with the paths
    /// of the input, the output and the expected output, and ends with status 0 for right.
    #[cfg(feature = "processes")]
    pub fn checker(mut self, checker: crate::Answer) -> Self {
        self.options.checker = Some(checker);
        self
    }
}
