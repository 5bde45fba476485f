//! A function that the program around the referee calls, as the referee's loop sees it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use niblick_referee::{Call, Data, End, Error, Execution, Program};

use super::function::{Convention, Function, NO_FUNCTION};
use crate::answer::Source;
use crate::dialect::Dialect;

/// What stands for a driver's process. Dropping it ends that.
pub trait Driver: Send {
    /// Answers one request of the drivers' protocol, with the reply as the run's output.
    fn call(&mut self, request: &str, limit: Duration) -> Result<Execution, Error>;
}

/// Starts a driver for a source's name and text.
pub type Start = fn(name: &str, text: &str) -> Box<dyn Driver>;

pub(crate) struct Process {
    pub function: Option<Box<Function>>,
    source: Source,
    start: Start,
    limit: Duration,
    shared: Mutex<Shared>,
}

#[derive(Default)]
struct Shared {
    driver: Option<Box<dyn Driver>>,
    has_announcements: bool,
}

impl Process {
    /// Refuses a source that runs, but states no function.
    pub fn load(source: Source, start: Start, limit: Duration) -> Result<Self, crate::Error> {
        let function = Some(Box::new(Function::new(Dialect::JavaScript, &source.name)));
        let process = Self { function, source, start, limit, shared: Mutex::default() };
        if process.call(b"\n", false, limit)?.end == End::Status(NO_FUNCTION) {
            return Err(crate::Error::Usage(format!("{} defines no function", process.source.name)));
        }
        Ok(process)
    }

    pub fn call_by(&mut self, convention: Convention) {
        if let Some(function) = &mut self.function {
            function.convention = convention;
        }
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes a call in the shared driver, or else alone in a new one.
    fn call(&self, request: &[u8], is_alone: bool, limit: Duration) -> Result<Execution, Error> {
        let running = if is_alone { None } else { self.shared().driver.take() };
        let mut driver = running.unwrap_or_else(|| {
            (self.start)(&self.source.name, &String::from_utf8_lossy(&self.source.whole_text()))
        });
        let run = driver.call(String::from_utf8_lossy(request).trim_end(), limit)?;
        if !is_alone && run.end.is_exit() {
            self.shared().driver = Some(driver);
        }
        Ok(run)
    }
}

impl Program for Process {
    fn run(&self, call: &Call) -> Result<Execution, Error> {
        let function = self.function.as_ref().ok_or(Error::Stopped)?;
        let limit = call.timeout.map_or(self.limit, |brief| brief.min(self.limit));
        function.conclude(self.call(&function.request(call.input)?, call.cold, limit)?, call.cold)
    }

    fn start(&self) -> niblick_referee::Start {
        niblick_referee::Start::Shared
    }

    fn announce(&self, _: &Data) {
        self.shared().has_announcements = true;
    }

    /// A real process has worked ahead by now, and is ended. So is this, or its later calls would differ.
    fn withdraw(&self) {
        let mut shared = self.shared();
        if shared.has_announcements {
            *shared = Shared::default();
        }
    }
}
