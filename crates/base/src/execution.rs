//! What one run of a program did.

use std::time::Duration;

use crate::{Data, clip};

/// How a run got its process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// A new one, as from a shell.
    #[default]
    Cold,
    /// A fork of a process that was already running. Its failures are checked again in a new process.
    Warm,
    /// The process of the runs before, as when a function is called again.
    Shared,
}

/// What a program did.
#[derive(Clone, Debug, Default)]
pub struct Execution {
    /// Its standard output, untouched.
    pub stdout: Data,
    /// Its standard error, without the middle if that is long.
    pub stderr: String,
    /// How it ended.
    pub end: End,
    /// How it started.
    pub start: Start,
    /// The time and memory that it used.
    pub usage: Usage,
    /// The name and the bytes of each file that its [`Argument`](crate::Argument)s ask for. Those in a folder are cut
    /// short.
    pub files: Vec<(String, Vec<u8>)>,
    /// Whether it spent most of its last third of a second waiting to read from a pipe.
    pub was_reading: bool,
    /// What it printed and returned, if it is a function. Its `stdout` is then whichever stands for its output.
    pub reply: Option<Reply>,
}

/// What one call of a function gave.
#[derive(Clone, Debug)]
pub struct Reply {
    /// What it printed.
    pub printed: String,
    /// What it returned, written as a literal.
    pub value: Option<String>,
    /// Whether that value is true, by the language's own rule.
    pub is_truthy: bool,
    /// What it threw, and where.
    pub exception: Option<String>,
}

impl Execution {
    /// The bytes of one of its `files`, unless that is missing or blank.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        let (_, bytes) =
            self.files.iter().find(|(own, bytes)| own == name && !bytes.trim_ascii().is_empty())?;
        Some(bytes)
    }

    /// What it threw and where, if it is a function.
    pub fn exception(&self) -> Option<&str> {
        self.reply.as_ref()?.exception.as_deref()
    }

    /// How it ended, with the last line of its standard error. It is a clause that follows the program's name.
    pub fn ending(&self) -> String {
        if let Some(exception) = self.exception() {
            return format!("threw {exception}");
        }
        match self.stderr.trim().lines().last() {
            Some(line) => format!("{} ({})", self.end, clip(line.trim(), 200)),
            None => self.end.to_string(),
        }
    }
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum End {
    /// With the status 0.
    #[default]
    Success,
    /// With this other status.
    Status(i32),
    /// By the signal with this number.
    Signal(i32),
    /// It ran out of this much wall time.
    Timeout(Duration),
    /// It ran out of this much processor time.
    ProcessorTimeout(Duration),
    /// It used more than this many bytes of memory.
    MemoryLimit(u64),
    /// It wrote more than this many bytes of output.
    OutputLimit(u64),
    /// Its files took more than this many bytes.
    DiskLimit(u64),
    /// It had more than this many processes, or more than this many threads.
    ProcessLimit(usize, usize),
    /// A sanitizer stopped it, with this message.
    Sanitizer(String),
}

impl End {
    /// Whether the program ended by itself, within its limits.
    pub fn is_exit(&self) -> bool {
        matches!(self, Self::Success | Self::Status(_) | Self::Signal(_) | Self::Sanitizer(_))
    }

    /// Whether what the program printed is its answer. Golfed programs often end by an error after they have printed.
    pub fn has_answer(&self, status_matters: bool) -> bool {
        *self == Self::Success || matches!(self, Self::Status(_) | Self::Signal(_)) && !status_matters
    }
}

/// A clause that follows the program's name, such as `ended with status 3`.
impl std::fmt::Display for End {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Success => write!(f, "ended with status 0"),
            Self::Status(status) => write!(f, "ended with status {status}"),
            // The signals that end faulty programs have the same numbers on every Unix.
            Self::Signal(4) => write!(f, "was ended by an illegal instruction (SIGILL)"),
            Self::Signal(6) => write!(f, "was ended by an abort (SIGABRT)"),
            Self::Signal(8) => write!(f, "was ended by an arithmetic fault (SIGFPE)"),
            Self::Signal(9) => write!(f, "was ended by SIGKILL"),
            Self::Signal(11) => write!(f, "was ended by a segmentation fault (SIGSEGV)"),
            Self::Signal(number) => write!(f, "was ended by signal {number}"),
            Self::Timeout(limit) => write!(f, "was still running after {limit:?}"),
            Self::ProcessorTimeout(limit) => write!(f, "took over {limit:?} of processor time"),
            Self::MemoryLimit(bytes) => write!(f, "needed over {} MiB of memory", bytes >> 20),
            Self::OutputLimit(bytes) => write!(f, "wrote more than {} MiB of output", bytes >> 20),
            Self::DiskLimit(bytes) => write!(f, "wrote more than {} MiB to files", bytes >> 20),
            Self::ProcessLimit(processes, threads) => {
                write!(f, "had more than {processes} processes or {threads} threads at once")
            }
            Self::Sanitizer(message) => write!(f, "was stopped by a sanitizer: {message}"),
        }
    }
}

/// The time and memory that a run used, or the maximum over several runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// The wall time.
    pub wall: Duration,
    /// The processor time of all its processes, where the system tells.
    pub processor: Option<Duration>,
    /// The bytes of memory that its processes used together, where the system tells.
    pub memory: Option<u64>,
}

impl Usage {
    /// The greater of each figure.
    pub fn max(self, other: Self) -> Self {
        Self {
            wall: self.wall.max(other.wall),
            processor: self.processor.max(other.processor),
            memory: self.memory.max(other.memory),
        }
    }
}
