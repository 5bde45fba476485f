//! A worker in the page's sandbox, in the place of a driver's process.

use std::sync::Mutex;
use std::time::Duration;

use niblick_base::{Call, End, Error, Execution, Limits, Start, Stop, Usage, lock};
use niblick_referee::{Dialect, Executable, Function, Loaded, Program, Signature, has_doubles};
use serde::Deserialize;

use crate::page::{self, Message};

/// Loads a JavaScript function. A source that runs, but states no function, is refused.
pub fn function(name: &str, text: &str, signature: Signature, timeout: Duration) -> Result<Program, Error> {
    let driver = Driver { name: name.into(), text: text.into(), shared: Mutex::default() };
    let mut program = Program::new(driver, Limits { wall: timeout, ..Limits::default() });
    let (called, has_others) = match program.load(&Stop::default())? {
        Loaded::Nothing => return Err(Error::Usage(format!("{name} defines no function"))),
        Loaded::Function(called, has_others) => (called, has_others),
        Loaded::Unclear(called) => (called, false),
    };
    let dialect = Dialect::JavaScript;
    program.function =
        Some(Function { dialect, signature, name: called, has_others, file: name.into(), offset: 0 });
    program.has_doubles = has_doubles(text);
    Ok(program)
}

struct Driver {
    name: String,
    text: String,
    /// The worker that makes the calls that need not be cold, and whether it has been told of calls to come.
    shared: Mutex<(Option<Worker>, bool)>,
}

impl Executable for Driver {
    fn run(&self, call: &Call) -> Result<Execution, Error> {
        let running = if call.cold { None } else { lock(&self.shared).0.take() };
        let start = || Worker(page::ask(&Message::Start { name: &self.name, text: &self.text }));
        let worker = running.unwrap_or_else(start);
        let run = worker.call(call.input.text()?.trim_end(), call.limits.wall)?;
        if !call.cold && run.end.is_exit() {
            lock(&self.shared).0 = Some(worker);
        }
        Ok(run)
    }

    fn start(&self) -> Start {
        Start::Shared
    }

    fn announce(&self, _: &[u8]) {
        lock(&self.shared).1 = true;
    }

    fn restart(&self) {
        *lock(&self.shared) = Default::default();
    }

    /// A real process has worked ahead by now, and is ended. So is this, or its later calls would differ.
    fn withdraw(&self) {
        let mut shared = lock(&self.shared);
        if shared.1 {
            *shared = Default::default();
        }
    }
}

/// A worker, by the number that the page gave it.
pub struct Worker(pub u32);

#[derive(Deserialize)]
#[serde(tag = "end", rename_all = "lowercase")]
enum Reply {
    Exit { status: i32, stdout: String, stderr: String },
    Flood { limit: u64 },
    Timeout,
    Stopped,
}

impl Worker {
    pub fn call(&self, request: &str, limit: Duration) -> Result<Execution, Error> {
        let begin = page::now();
        let reply = page::ask(&Message::Call { driver: self.0, request, seconds: limit.as_secs_f64() });
        let usage = Usage { wall: page::now().saturating_sub(begin), ..Usage::default() };
        let run = Execution { usage, ..Execution::default() };
        match reply {
            Reply::Exit { status, stdout, stderr } => {
                let end = if status == 0 { End::Success } else { End::Status(status) };
                Ok(Execution { stdout: stdout.into(), stderr, end, ..run })
            }
            Reply::Flood { limit } => Ok(Execution { end: End::OutputLimit(limit), ..run }),
            Reply::Timeout => Ok(Execution { end: End::Timeout(limit), ..run }),
            Reply::Stopped => Err(Error::Interrupted),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        page::tell(&Message::End(self.0));
    }
}
