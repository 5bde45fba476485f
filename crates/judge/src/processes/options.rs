//! The options that hold for every kind of problem: limits, confinement, threads and time.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use niblick_base::Limits;
use niblick_referee::{Conventions, Host, Progress, Settings};
use niblick_run::Permissions;

use super::Answer;
use crate::Referee;

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub settings: Settings,
    pub input_as_arguments: bool,
    /// What the user asked for, which overrides what a problem states.
    pub timeout: Option<Duration>,
    pub megabytes: Option<u64>,
    pub sandbox: Option<bool>,
    pub permissions: Permissions,
    pub threads: Option<usize>,
    pub cold: bool,
    pub sanitize: bool,
    pub conventions: Conventions,
}

impl Options {
    pub fn confines(&self, program: &Answer) -> bool {
        self.sandbox.unwrap_or(matches!(program, Answer::Source(_)))
    }

    /// The limits on an answer.
    pub fn limits(&self) -> Limits {
        self.limits_with(None, None)
    }

    /// The same, at a problem that states this much processor time and memory.
    pub fn limits_with(&self, processor: Option<Duration>, stated_memory: Option<u64>) -> Limits {
        let usual = Limits::default();
        // An answer that sleeps or waits takes no processor time.
        let wall = processor.map(|time| 2 * time + Duration::from_secs(1));
        let memory = self.megabytes.map(|megabytes| megabytes.saturating_mul(1 << 20));
        Limits {
            wall: self.timeout.or(wall).unwrap_or(usual.wall),
            processor,
            memory: memory.or(stated_memory).or(usual.memory).filter(|&it| it > 0),
            ..usual
        }
    }

    /// The host for one call of the referee.
    pub fn host<F>(&self, progress: F) -> Machine<F> {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let settings = Settings { threads: self.threads.unwrap_or_else(cores).max(1), ..self.settings };
        Machine { settings, start: Instant::now(), progress }
    }
}

/// This machine's clock and cores, and the caller's callback.
pub(crate) struct Machine<F> {
    pub settings: Settings,
    start: Instant,
    progress: F,
}

impl<F: FnMut(Progress) -> ControlFlow<()>> Host for Machine<F> {
    fn settings(&self) -> Settings {
        self.settings
    }

    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        (self.progress)(progress)
    }
}

impl Referee {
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

    /// Which conventions an answer to a block of tests may use.
    pub fn conventions(mut self, conventions: Conventions) -> Self {
        self.options.conventions = conventions;
        self
    }

    /// Ends a stress run's search after this long, if its [`count`](Self::count) has not ended it before.
    pub fn search_time(mut self, time: Duration) -> Self {
        self.options.settings.search_time = Some(time);
        self
    }

    /// Lets a search go on for up to four times its [`search_time`](Self::search_time), to reach this many cases.
    pub fn least_cases(mut self, count: usize) -> Self {
        self.options.settings.least_cases = count;
        self
    }

    /// Ends a stress run this long after its start. Compiling counts, and a failure gets two more seconds at most.
    pub fn total_time(mut self, time: Duration) -> Self {
        self.options.settings.deadline = Some(time);
        self
    }

    /// Whether the answer also runs with its language's sanitizers, whose findings are crashes. A stress run without
    /// references does that wherever it can.
    pub fn sanitize(mut self, sanitize: bool) -> Self {
        self.options.sanitize = sanitize;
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

    /// The memory that an answer's processes may use together, in MiB: 1,024 by default. 0 means no limit.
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
    pub fn allow_read(mut self, path: impl Into<std::path::PathBuf>) -> Self {
        self.options.permissions.readable.push(path.into());
        self
    }

    /// Gives every confined program this environment variable.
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
}
