//! The processes in which a driver calls a function.

use std::sync::{Mutex, MutexGuard, PoisonError};

use niblick_referee::literal::Literal;
use niblick_referee::{Data, Error};
use niblick_run::{self as run, Limits, Server};

use super::protocol::{self, Reply, Request};
use super::{Convention, Function};
use crate::dialect::Dialect;

/// What a driver found in a source.
#[derive(PartialEq, Eq)]
pub(crate) enum Loaded {
    Function,
    Nothing,
    /// It failed or printed, which a source that only defines a function does not.
    Unclear,
}

impl Function {
    /// `driver` runs the dialect's driver, with the source beside it as `file`.
    pub fn new(driver: &run::Program, dialect: Dialect, file: &str, offset: usize, is_guess: bool) -> Self {
        let arguments = [file.into(), if is_guess { "guess" } else { "call" }.into()];
        let shared = Mutex::new(driver.serve(&arguments));
        Self {
            dialect,
            convention: Convention::default(),
            name: String::new(),
            file: file.into(),
            offset,
            arguments,
            shared,
        }
    }

    /// Starts the process that will make the calls.
    pub fn load(&mut self, limits: &Limits, stop: run::Stop) -> Result<Loaded, run::Error> {
        let run = self.shared().run(b"\n", limits, stop)?;
        let run::Output::Bytes(bytes) = &run.stdout else { return Ok(Loaded::Unclear) };
        let reply = Reply::decode(bytes);
        Ok(match (run.end, reply.value) {
            (run::End::Status(protocol::NO_FUNCTION), _) => Loaded::Nothing,
            (run::End::Status(0), Some(Literal::String(name))) => {
                self.name = name;
                if reply.is_noisy { Loaded::Unclear } else { Loaded::Function }
            }
            _ => Loaded::Unclear,
        })
    }

    fn shared(&self) -> MutexGuard<'_, Server> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The arguments of each call that it takes to apply the function to an input.
    pub fn trace(&self, input: &Data, limits: &Limits) -> Result<Option<Vec<Literal>>, crate::Error> {
        let text = input.text().map_err(Error::from)?;
        let request = Request { traces: true, ..self.convention.request(&text) }.encode();
        let run::Output::Bytes(bytes) = self.call(&request, None, limits, &mut || false)?.stdout else {
            return Ok(None);
        };
        Ok(match Reply::decode(&bytes).value {
            Some(Literal::List(calls)) => Some(calls),
            _ => None,
        })
    }

    pub fn announce(&self, input: &Data) {
        if let Ok(request) = self.request(input) {
            self.shared().announce(&request);
        }
    }

    pub fn withdraw(&self) {
        self.shared().withdraw();
    }

    /// Makes a call in the shared process, or else in a new one of `alone`, the driver.
    pub fn call(
        &self,
        request: &[u8],
        alone: Option<&run::Program>,
        limits: &Limits,
        stop: run::Stop,
    ) -> Result<run::Execution, run::Error> {
        match alone {
            Some(driver) => driver.serve(&self.arguments).run(request, limits, stop),
            None => self.shared().run(request, limits, stop),
        }
    }
}
