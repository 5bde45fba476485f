//! Real processes, as the referee's executables.

use std::ffi::OsString;
use std::sync::Mutex;

use niblick_base::{Argument, Call, Error, Execution, Start, lock};
use niblick_referee::Executable;
use niblick_run::{Program, Server};

use super::answer::NamedFiles;
use super::sanitizers;

/// How many of the first cases start cold, in case an answer is right only when it starts warm.
const COLD_CASES: usize = 3;

/// The same, for an answer whose output may depend on a hash seed or on addresses. Each cold start draws new ones, so
/// an answer that is right with half of them gets through once in a million runs.
const RANDOM_COLD_CASES: usize = 20;

/// A program that gets a process for each run.
pub(super) struct Process {
    pub program: Program,
    /// Whether it never starts warm.
    pub cold: bool,
    /// What comes before the arguments of every call.
    pub first_argument: Option<String>,
    pub files: NamedFiles,
    /// Its build with sanitizers if one is wanted, or why there is none.
    pub sanitized: Option<Result<Program, String>>,
}

impl Process {
    pub fn new(program: Program, cold: bool) -> Self {
        Self { program, cold, first_argument: None, files: NamedFiles::default(), sanitized: None }
    }

    /// Sentences on how it was run.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let reason = self.sanitized.as_ref().and_then(|built| built.as_ref().err());
        let unsanitized = reason.map(|reason| format!("It does not build with sanitizers here: {reason}"));
        self.files.note().into_iter().chain(unsanitized)
    }
}

impl Executable for Process {
    fn run(&self, call: &Call) -> Result<Execution, Error> {
        let first = self.first_argument.clone().map(Argument::Text);
        let arguments = &Vec::from_iter(first.into_iter().chain(call.arguments.iter().cloned()));
        self.files.run(&Call { arguments, cold: call.cold || self.cold, ..*call }, |call| {
            let run = self.program.run(call)?;
            Ok(match &self.sanitized {
                Some(Ok(sanitized)) if run.end.is_exit() => {
                    sanitizers::with_finding(run, sanitized.run(&sanitizers::call(call))?)
                }
                _ => run,
            })
        })
    }

    fn start(&self) -> Start {
        if self.program.starts_warm() && !self.cold { Start::Warm } else { Start::Cold }
    }

    fn cold_cases(&self) -> usize {
        if self.program.uses_random_layout() { RANDOM_COLD_CASES } else { COLD_CASES }
    }
}

/// A driver, whose one process makes all the calls that need not be cold.
pub(super) struct Driver {
    program: Program,
    arguments: [OsString; 2],
    shared: Mutex<Server>,
}

impl Driver {
    /// `file` is the source beside the driver. If it is only guessed to be a function, it may do no more than define
    /// things.
    pub fn new(program: Program, file: &str, is_guess: bool) -> Self {
        let arguments = [file.into(), if is_guess { "guess" } else { "call" }.into()];
        Self { shared: Mutex::new(program.serve(&arguments)), program, arguments }
    }
}

impl Executable for Driver {
    fn run(&self, call: &Call) -> Result<Execution, Error> {
        let run = |server: &mut Server| server.run(&call.input.bytes()?, &call.limits, call.stop);
        if call.cold { run(&mut self.program.serve(&self.arguments)) } else { run(&mut lock(&self.shared)) }
    }

    fn start(&self) -> Start {
        Start::Shared
    }

    fn cold_cases(&self) -> usize {
        if self.program.uses_random_layout() { RANDOM_COLD_CASES } else { 0 }
    }

    fn announce(&self, request: &[u8]) {
        lock(&self.shared).announce(request);
    }

    fn withdraw(&self) {
        lock(&self.shared).withdraw();
    }

    fn restart(&self) {
        lock(&self.shared).end();
    }
}
