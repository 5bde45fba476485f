//! Running an answer: one process a case, on all cores, within limits.
//!
//! ```text
//! referee ─┬─ supervisor ── answer ── whatever it starts
//!          └─ supervisor ── answer
//! ```
//!
//! A supervisor is this same program started again. It runs one case at a time, so every orphan that it
//! inherits belongs to that case, and it cleans up even when the referee is killed, because its standard
//! input then closes. The two speak JSON, a line a message.

mod pool;
mod supervisor;
mod system;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub(crate) use pool::Pool;
pub use supervisor::init;
pub(crate) use system::{missing_confinement, missing_limits};

use crate::{Error, Stage};

/// The most that an answer may write to either stream.
pub(crate) const OUTPUT_LIMIT: usize = 16 << 20;

/// How long a wait lasts before it looks for a reason to stop.
const TICK: Duration = Duration::from_millis(20);

/// Whatever turns inputs into runs: real processes, or in tests a function.
pub(crate) trait Runner {
    /// Runs each job's input, and hands the runs to `each` in the jobs' order until it breaks.
    fn run<T, B>(
        &mut self,
        stage: Stage,
        timeout: Duration,
        jobs: impl Iterator<Item = (String, T)>,
        each: impl FnMut(T, Run) -> ControlFlow<B>,
    ) -> Result<Option<B>, Error>;
}

/// What is the same for every case of an answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Launch {
    /// The program and its arguments. Never empty.
    pub words: Vec<OsString>,
    /// Whether the input's lines follow as arguments, in place of standard input.
    pub input_as_arguments: bool,
    /// Whether the scratch folder is the working directory.
    pub in_scratch: bool,
    /// Whether the program is an interpreter, and so may be a script that stands in for a missing one.
    pub interpreter: bool,
    pub confined: bool,
    /// The most bytes of data for each process.
    pub memory: Option<u64>,
}

/// What one process did.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub stdout: String,
    pub stderr: String,
    pub end: End,
    pub time: Duration,
}

impl Run {
    /// Whether it ended as shells and version managers do when a program is not installed.
    fn found_no_command(&self) -> bool {
        matches!(self.end, End::Failure { code: Some(127), .. }) && self.stdout.is_empty()
    }

    /// Why a tool says that it failed.
    pub fn complaint(&self) -> String {
        self.stderr.lines().next().unwrap_or("it does not start").into()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum End {
    Success,
    /// By an error or a signal, as the system words it.
    Failure {
        code: Option<i32>,
        status: String,
    },
    Timeout,
    Flood,
}

/// A message to a supervisor, after the first, which is its [`Launch`] and scratch folder.
#[derive(Serialize, Deserialize)]
enum Order {
    Run {
        input: String,
        timeout: Duration,
    },
    /// Ends the running case, if there is one. Its reply still comes.
    Stop,
}

/// The reply to each [`Order::Run`]: the run, or why the program could not be started.
type Reply = Result<Run, String>;

fn send(to: &mut impl std::io::Write, message: &impl Serialize) -> std::io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    to.write_all(&line)?;
    to.flush()
}
