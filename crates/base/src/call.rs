//! What one run of a program is given.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::Data;

/// Set when some work is no longer wanted. It then ends soon, with [`Error::Interrupted`](crate::Error::Interrupted).
pub type Stop = AtomicBool;

/// What one run is given.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// Its standard input.
    pub input: &'a Data,
    /// The arguments that are added to its command.
    pub arguments: &'a [Argument],
    /// Its limits on time, memory and output.
    pub limits: Limits,
    /// Whether it must have a new process, started as from a shell.
    pub cold: bool,
    /// Ends it early.
    pub stop: &'a Stop,
}

/// One argument of a run.
#[derive(Clone, Debug)]
pub enum Argument {
    /// A literal argument.
    Text(String),
    /// The path of a file that holds these bytes.
    File(Data),
    /// The path of an empty folder. The files that the program leaves there come back as
    /// [`Execution::files`](crate::Execution::files).
    Folder,
    /// Adds no argument. The files of this folder are copied to the working directory.
    Files(PathBuf),
    /// Adds no argument. A file with this name and these bytes is put in the working directory.
    InputFile(String, Data),
    /// Adds no argument. If the program writes a file of this name in the working directory, it is returned in
    /// [`Execution::files`](crate::Execution::files).
    OutputFile(String),
    /// Like `OutputFile`, but the file's path is passed as an argument.
    OutputPath(String),
}

/// The limits on one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Wall time. Time spent waiting for a processor is not counted, where the system tells.
    pub wall: Duration,
    /// Processor time, of all its processes together.
    pub processor: Option<Duration>,
    /// Bytes of memory in use, by all its processes together.
    pub memory: Option<u64>,
    /// Bytes of output.
    pub output: u64,
    /// Which streams and files count as output.
    pub counted: Counted,
}

/// What the limit on output applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// Standard output, and by itself standard error.
    EachStream,
    /// Only standard output.
    Stdout,
    /// Standard output and standard error together.
    BothStreams,
    /// Those, and the files that it makes or changes where it runs.
    StreamsAndFiles,
}

impl Limits {
    /// The default limits, for use in constants.
    pub const USUAL: Self = Self {
        wall: Duration::from_secs(10),
        processor: None,
        memory: Some(1 << 30),
        output: 16 << 20,
        counted: Counted::EachStream,
    };
}

impl Default for Limits {
    fn default() -> Self {
        Self::USUAL
    }
}
