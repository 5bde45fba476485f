//! What a launcher is told, and what it tells.

use std::ffi::OsString;
use std::io;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::environment::Variable;
use crate::sandbox::Access;

/// An open file or an end of a pipe.
#[cfg(unix)]
pub(crate) type Handle = std::os::fd::OwnedFd;
#[cfg(windows)]
pub(crate) type Handle = std::os::windows::io::OwnedHandle;

/// Called once a process and all that it started are gone, or with the reason that it did not start.
pub(crate) type OnExit = Box<dyn FnOnce(io::Result<Exit>) + Send>;

/// How all the processes of a launcher are confined and traced.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub sandbox: Option<Sandbox>,
    /// The file that records the paths which they open. A sandbox needs one.
    pub trace: Option<OsString>,
    /// Whether it also records the paths which they only look up.
    pub traces_lookups: bool,
    /// Whether this system can trace them at all.
    pub has_broker: bool,
}

/// The files of one worker's confined processes.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Sandbox {
    pub access: Access,
    /// A writable folder that takes the place of `/tmp` and `/dev/shm`.
    pub tmp: OsString,
    /// An empty folder in which to build their root folder, if that is to be tried.
    pub root: Option<OsString>,
    /// The most bytes that the writable folders may hold.
    pub disk_limit: u64,
}

/// A process to start.
#[derive(Serialize, Deserialize)]
pub(crate) struct Spawn {
    /// The program and its arguments. Never empty.
    pub words: Vec<OsString>,
    pub variables: Vec<Variable>,
    /// Whether it also gets our variables.
    pub inherits_variables: bool,
    /// Its working directory, if not ours.
    pub directory: Option<OsString>,
    /// The limit on its memory, to which its stack may grow.
    pub memory: Option<u64>,
    /// Whether it inherits the orphans of its descendants.
    pub subreaper: bool,
}

impl Spawn {
    pub fn command(&self, [stdin, stdout, stderr]: [Handle; 3]) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(stdin).stdout(stdout).stderr(stderr);
        if !self.inherits_variables {
            command.env_clear();
        }
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
        command
    }
}

/// How a process ended, and what it took.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Exit {
    pub status: Status,
    pub processor: Option<Duration>,
    pub memory: Option<u64>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Status {
    Code(i32),
    Signal(i32),
}

impl From<ExitStatus> for Status {
    fn from(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self::Signal(signal);
        }
        Self::Code(status.code().unwrap_or(1))
    }
}

impl Exit {
    /// Reads the end of a server's reply: a status or a negated signal, and perhaps microseconds and bytes.
    pub fn parse(line: &[u8]) -> Self {
        let line = String::from_utf8_lossy(line);
        let mut words = line.split_whitespace();
        let status = match words.next().map_or(Ok(0), str::parse::<i32>).unwrap_or(1) {
            code @ 0.. => Status::Code(code),
            signal => Status::Signal(signal.saturating_neg()),
        };
        let mut figure = || words.next()?.parse().ok();
        Self { status, processor: figure().map(Duration::from_micros), memory: figure() }
    }
}

/// A look at all the processes of a run.
#[cfg_attr(not(target_os = "linux"), expect(dead_code))]
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    /// Their processor time so far.
    pub processor: Duration,
    /// The bytes that they have in use together.
    pub memory: u64,
    /// Whether they are confined, and are too many or have too many threads.
    pub are_too_many: bool,
    /// Whether any thread is running, or waiting only for a processor.
    pub runnable: bool,
    /// Whether any is waiting to read from a pipe.
    pub reading: bool,
}
