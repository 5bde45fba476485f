//! Runs batches of cases, while it keeps the caller informed and watches the clock.

use std::iter;
use std::ops::ControlFlow;
use std::time::Duration;

use super::Settings;
use super::tester::{Mode, Outcome, Tester};
use super::workers::{Queue, Workers};
use crate::{Error, Observer, Problem, Program, Progress, Stage, Start, Stop, Test};

pub(super) struct Runner<'a, P> {
    pub tester: Tester<'a, P>,
    pub settings: Settings,
    /// Whether every start is cold.
    pub cold: bool,
    /// Whether the observer's wish to stop is obeyed.
    pub stoppable: bool,
    pub progress: Progress,
    deadline: Option<Duration>,
    workers: Workers,
    observer: &'a mut dyn Observer,
}

impl<'a, P: Problem> Runner<'a, P> {
    pub fn new(
        problem: &'a P,
        answer: &'a dyn Program,
        settings: Settings,
        observer: &'a mut dyn Observer,
    ) -> Result<Self, Error> {
        // One process makes all of a function's calls, in order.
        let threads =
            if answer.start() == Start::Shared { settings.threads.min(1) } else { settings.threads };
        Ok(Self {
            tester: Tester { problem, answer },
            settings,
            cold: answer.start() == Start::Cold,
            stoppable: true,
            progress: Progress::default(),
            deadline: None,
            workers: Workers::new(threads)?,
            observer,
        })
    }

    pub fn begin(&mut self, stage: Stage) {
        self.progress = Progress { stage, ..Progress::default() };
    }

    /// The moment that lies so far ahead.
    pub fn after(&self, time: Duration) -> Duration {
        self.observer.now().saturating_add(time)
    }

    pub fn has_passed(&self, moment: Duration) -> bool {
        self.observer.now() >= moment
    }

    /// Does some work whose batches end early, as if they had no more items, once the deadline has passed.
    pub fn until<T>(&mut self, deadline: Option<Duration>, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.deadline, deadline);
        let value = work(self);
        self.deadline = outer;
        value
    }

    /// Works on the queue until `pick`, which hears each result in order, returns something.
    pub fn find<T: Clone + Send, R: Send, B>(
        &mut self,
        queue: &mut Queue<T, impl Iterator<Item = T>>,
        lead: usize,
        work: impl Fn(T, &Stop) -> Result<R, Error> + Sync,
        mut pick: impl FnMut(R) -> Result<Option<B>, Error>,
    ) -> Result<Option<B>, Error> {
        let mut hear = |result: Option<Result<R, Error>>| {
            self.progress.done += usize::from(result.is_some());
            let picked = result.map(|result| pick(result?)).transpose()?.flatten();
            if self.observer.progress(self.progress).is_break() && self.stoppable {
                return Err(Error::Stopped);
            }
            let late = self.deadline.is_some_and(|deadline| self.observer.now() >= deadline);
            Ok((picked.is_some() || late).then_some(picked))
        };
        let flow = self.workers.map(queue, lead, work, |result| {
            hear(result).transpose().map_or(ControlFlow::Continue(()), ControlFlow::Break)
        });
        flow.break_value().unwrap_or(Ok(None))
    }

    /// Runs a test again from cold, `times` times or until `wanted` takes an outcome. A single run is alone on
    /// the machine, as far as the referee goes.
    pub fn rerun(
        &mut self,
        test: &Test<P::Case>,
        times: usize,
        wanted: impl Fn(&Outcome<P::Case>) -> bool,
    ) -> Result<Option<Outcome<P::Case>>, Error> {
        let tester = self.tester;
        let work = |test, stop: &Stop| tester.attempt(test, Mode::COLD, stop);
        let mut queue = Queue::new(iter::repeat_n(test.clone(), times));
        self.find(&mut queue, 1, work, |outcome| Ok(wanted(&outcome).then_some(outcome)))
    }
}
