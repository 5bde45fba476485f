//! Runs batches of cases, while it keeps the caller informed and watches the clock.

use std::iter;
use std::ops::ControlFlow;
use std::time::Duration;

use niblick_base::{Error, Start, Stop};

use super::tester::{Mode, Tester};
use super::workers::{Queue, Workers};
use crate::{Cases, Failure, Host, Outcome, Problem, Program, Progress, Settings, Stage};

pub(super) struct Runner<'a, C> {
    pub problem: &'a Problem<C>,
    pub answer: &'a Program,
    pub settings: Settings,
    /// Whether every start is cold.
    pub cold: bool,
    /// Whether the host's wish to stop is obeyed.
    pub stoppable: bool,
    pub progress: Progress,
    deadline: Option<Duration>,
    workers: Workers,
    pub host: &'a mut dyn Host,
}

impl<'a, C: Cases> Runner<'a, C> {
    pub fn new(problem: &'a Problem<C>, answer: &'a Program, host: &'a mut dyn Host) -> Result<Self, Error> {
        let (settings, start) = (host.settings(), answer.executable.start());
        // One process makes all of a function's calls, in order.
        let threads = if start == Start::Shared { settings.threads.min(1) } else { settings.threads };
        Ok(Self {
            problem,
            answer,
            settings,
            cold: start == Start::Cold,
            stoppable: true,
            progress: Progress::default(),
            deadline: None,
            workers: Workers::new(threads)?,
            host,
        })
    }

    pub fn tester(&self) -> Tester<'a, C> {
        Tester { problem: self.problem, answer: self.answer }
    }

    pub fn begin(&mut self, stage: Stage) {
        self.progress = Progress { stage, ..Progress::default() };
    }

    /// The moment that lies so far ahead.
    pub fn after(&self, time: Duration) -> Duration {
        self.host.now().saturating_add(time)
    }

    pub fn has_passed(&self, moment: Duration) -> bool {
        self.host.now() >= moment
    }

    /// Does some work whose batches end early, as if they had no more items, once the deadline has passed.
    pub fn until<T>(&mut self, deadline: Option<Duration>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.deadline, deadline);
        let value = work(self);
        self.deadline = outer;
        value
    }

    /// Works on the queue until `pick`, which gets each result in order, returns something.
    pub fn find<T: Clone + Send, R: Send, B>(
        &mut self,
        queue: &mut Queue<T, impl Iterator<Item = T>>,
        lead: usize,
        work: impl Fn(T, &Stop) -> Result<R, Error> + Sync,
        mut pick: impl FnMut(R, &mut dyn Host) -> Result<Option<B>, Error>,
    ) -> Result<Option<B>, Error> {
        let mut on_result = |result: Option<Result<R, Error>>| {
            self.progress.done += usize::from(result.is_some());
            // A case that is being judged may be the one that hangs, so it is waited for.
            let may_end = result.is_some() || self.progress.stage != Stage::Judging;
            let picked = result.map(|result| pick(result?, self.host)).transpose()?.flatten();
            if self.host.progress(self.progress).is_break() && self.stoppable {
                return Err(Error::Interrupted);
            }
            let late = may_end && self.deadline.is_some_and(|deadline| self.host.now() >= deadline);
            Ok((picked.is_some() || late).then_some(picked))
        };
        let flow = self.workers.map(queue, lead, work, |result| {
            on_result(result).transpose().map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        flow.break_value().unwrap_or(Ok(None))
    }

    /// Runs a failure's test again from cold, `times` times or until `wanted` takes an outcome. A single run is alone on
    /// the machine, as far as the referee goes.
    pub fn rerun(
        &mut self,
        failure: &Failure<C::Case>,
        times: usize,
        wanted: impl Fn(&Outcome<C::Case>) -> bool,
    ) -> Result<Option<Outcome<C::Case>>, Error> {
        let tester = self.tester();
        let work =
            |(), stop: &Stop| tester.attempt(failure.case.clone(), failure.test.clone(), Mode::COLD, stop);
        let mut queue = Queue::new(iter::repeat_n((), times));
        self.find(&mut queue, 1, work, |outcome, _| Ok(wanted(&outcome).then_some(outcome)))
    }
}
