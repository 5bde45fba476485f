//! What one run of the referee needs of the program around it: drivers and a clock.

use std::ops::ControlFlow;
use std::time::Duration;

use niblick_referee::{Findings, Observer, Problem, Program, Settings, Stop};

use super::{Options, Process, Start, Style};
use crate::{Answer, Error, Progress};

/// The wall time for one call, as on the command line.
const TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) struct Host<'a> {
    pub options: &'a Options,
    pub start: Start,
    pub observer: &'a mut dyn Observer,
}

impl Host<'_> {
    pub fn build_answer(&mut self, answer: &Answer, _: Style) -> Result<Process, Error> {
        match answer {
            Answer::Source(source) => {
                Process::load(source.clone(), self.start, self.options.timeout.unwrap_or(TIMEOUT))
            }
            Answer::Command(_) => self.build_helper(answer, "command"),
        }
    }

    pub fn build_helper(&mut self, _: &Answer, role: &str) -> Result<Process, Error> {
        Err(Error::Usage(format!("a {role} needs processes")))
    }

    /// Does work that makes calls. A driver stops it by its error.
    pub fn patiently<T>(
        &mut self,
        work: impl FnOnce(&Stop) -> Result<T, niblick_referee::Error>,
    ) -> Result<T, Error> {
        Ok(work(&Stop::default())?)
    }

    pub fn settings(&self) -> Settings {
        self.options.settings
    }

    pub fn judge<P: Problem>(
        &mut self,
        problem: &P,
        answer: &dyn Program,
    ) -> Result<Findings<P::Case>, Error> {
        Ok(niblick_referee::judge(problem, answer, self.settings(), self)?)
    }
}

impl Observer for Host<'_> {
    fn now(&self) -> Duration {
        self.observer.now()
    }

    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        self.observer.progress(progress)
    }
}
