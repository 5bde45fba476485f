//! Whatever turns an input into an output: an answer, a reference, a generator, a validator or a checker.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::{Data, Error};

/// Set when a run's result is no longer wanted. The run then ends soon, with [`Error::Stopped`].
pub type Stop = AtomicBool;

/// A program with its own limits. Several threads may run it at once.
pub trait Program: Sync {
    /// Runs it once. Whatever the program itself does is a [`Execution`], and no error.
    fn run(&self, call: &Call) -> Result<Execution, Error>;

    /// How it starts when a call need not be cold.
    fn start(&self) -> Start {
        Start::Cold
    }

    /// How many of the first cases must also pass in a process of their own, in case it is right only in one that is
    /// forked or shared.
    fn cold_cases(&self) -> usize {
        0
    }

    /// Tells a [`Start::Shared`] program of an input that it will probably get, in order, so that it can work ahead.
    fn announce(&self, _input: &Data) {}

    /// Takes back every announcement whose run has not come.
    fn withdraw(&self) {}
}

/// A function from an input to an output is a program without limits.
impl<F: Fn(&str) -> String + Sync> Program for F {
    fn run(&self, call: &Call) -> Result<Execution, Error> {
        Ok(Execution { stdout: self(&call.input.text()?).into(), ..Execution::default() })
    }
}

/// What one run is given.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// Its standard input.
    pub input: &'a Data,
    /// What follows the program's own words.
    pub arguments: &'a [Argument],
    /// Whether it must have a process of its own, started as from a shell.
    pub cold: bool,
    /// A wall time that replaces the program's own if it is shorter.
    pub timeout: Option<Duration>,
    /// Ends it early.
    pub stop: &'a Stop,
}

impl<'a> Call<'a> {
    /// A call with no arguments, which may start warm.
    pub fn new(input: &'a Data, stop: &'a Stop) -> Self {
        Self { input, arguments: &[], cold: false, timeout: None, stop }
    }
}

/// One argument of a run.
#[derive(Clone, Debug)]
pub enum Argument {
    /// This word.
    Text(String),
    /// The path of a file that holds these bytes.
    File(Data),
    /// The path of an empty folder. The files that the program leaves there come back as [`Execution::files`].
    Folder,
    /// No word. The files of this folder are copied to where the program runs.
    Files(std::path::PathBuf),
}

/// How a run got its process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// A new one, as from a shell.
    #[default]
    Cold,
    /// A fork of an interpreter that was already running. It should behave as a cold one, but is not trusted to.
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
    /// What it took.
    pub usage: Usage,
    /// The name and the start of each file in its [`Argument::Folder`].
    pub files: Vec<(String, Vec<u8>)>,
}

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum End {
    /// With the status 0.
    #[default]
    Success,
    /// With this other status.
    Status(i32),
    /// By the signal of this name.
    Signal(String),
    /// It ran out of this much wall time.
    Timeout(Duration),
    /// It ran out of this much processor time.
    ProcessorTimeout(Duration),
    /// It used more than this many bytes of memory.
    MemoryLimit(u64),
    /// It wrote more than this many bytes to one stream.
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
            Self::Signal(signal) => write!(f, "was ended by {signal}"),
            Self::Timeout(limit) => write!(f, "was still running after {limit:?}"),
            Self::ProcessorTimeout(limit) => write!(f, "took over {limit:?} of processor time"),
            Self::MemoryLimit(bytes) => write!(f, "needed over {} MiB of memory", bytes >> 20),
            Self::OutputLimit(bytes) => write!(f, "wrote more than {} MiB to one stream", bytes >> 20),
            Self::DiskLimit(bytes) => write!(f, "wrote more than {} MiB to files", bytes >> 20),
            Self::ProcessLimit(processes, threads) => {
                write!(f, "had more than {processes} processes or {threads} threads at once")
            }
            Self::Sanitizer(message) => write!(f, "was stopped by a sanitizer: {message}"),
        }
    }
}

/// What a run took, or the most that any of several did.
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
