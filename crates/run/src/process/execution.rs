//! What a run may take, and what it did.

use std::time::Duration;

use super::capture::Output;

/// What one run may take.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Wall time. Time spent waiting for a processor is not counted, where the system tells.
    pub wall: Duration,
    /// Processor time, of all its processes together.
    pub processor: Option<Duration>,
    /// Bytes of memory in use, by all its processes together.
    pub memory: Option<u64>,
    /// Bytes written to each stream.
    pub output: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { wall: Duration::from_secs(10), processor: None, memory: Some(1 << 30), output: 16 << 20 }
    }
}

/// What a program did.
#[derive(Debug)]
pub struct Execution {
    /// Its standard output.
    pub stdout: Output,
    /// Its standard error, without the middle if that is long.
    pub stderr: Vec<u8>,
    /// How it ended.
    pub end: End,
    /// The wall time that it took.
    pub wall: Duration,
    /// Its processor time, where the system tells.
    pub processor: Option<Duration>,
    /// The bytes of memory that its processes used together, where the system tells.
    pub memory: Option<u64>,
    /// Whether it spent most of its last third of a second waiting to read from a pipe.
    pub was_reading: bool,
    /// Whether it was a fork of a running interpreter.
    pub warm: bool,
    /// The name and the start of each file that it left in a folder that it was given.
    pub files: Vec<(String, Vec<u8>)>,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// By itself, with this status.
    Status(i32),
    /// By the signal with this number.
    Signal(i32),
    /// It ran out of wall time.
    Timeout,
    /// It ran out of processor time.
    ProcessorTimeout,
    /// It used too much memory.
    MemoryLimit,
    /// It wrote too much.
    OutputLimit,
    /// Its files took more than [`DISK_LIMIT`](crate::DISK_LIMIT).
    DiskLimit,
    /// It had more processes than [`PROCESS_LIMIT`](crate::PROCESS_LIMIT), or more threads than
    /// [`THREAD_LIMIT`](crate::THREAD_LIMIT).
    ProcessLimit,
    /// A sanitizer found an error in it, and described that on standard error.
    Sanitizer,
}
