//! Right answers, which give the expected output of a new input.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use niblick_base::{Call, Data, End, Error, Execution, Limits, Stop, lock};
use niblick_formats::Test;

use crate::slowness::{Slowness, Weight};
use crate::{Fault, Grader, Program};

/// The least time that a reference gets for a new input, unless the user has set the limit.
const LEAST_PATIENCE: Duration = Duration::from_secs(2);

/// Outputs are kept for later answers until they take this many bytes.
const KEPT_BYTES: u64 = 64 << 20;

/// Why a case gave no test to judge.
#[derive(Clone, Debug)]
pub enum Dropped {
    /// A validator refused its input.
    Invalid,
    /// It has a number beyond 2⁵³, which the answer or a reference cannot hold.
    Inexact,
    /// The references gave no output that can be trusted.
    NoOutput {
        /// Why not, as a clause.
        reason: String,
        /// Whether one of them exceeded a limit.
        is_too_large: bool,
    },
}

/// The right output of a test, or why it has none.
pub(crate) type Expectation = Result<Data, Dropped>;

/// Programs that must agree on an output, or else its input is dropped.
pub struct References {
    programs: Vec<Program>,
    grader: Arc<dyn Grader>,
    /// The time that they get for a new input, unless the user has set the limit. A brute force that is slow on one
    /// input is slow on many, and each would take its whole limit.
    patience: Option<Duration>,
    slowness: Mutex<Slowness>,
    /// What they gave for each input so far, and the bytes that this takes.
    known: Mutex<(HashMap<u64, Expectation>, u64)>,
}

impl References {
    /// `has_own_timeout` says that the user has set the programs' time limit, which then always holds.
    pub fn new(programs: Vec<Program>, grader: Arc<dyn Grader>, has_own_timeout: bool) -> Self {
        Self {
            programs,
            grader,
            patience: (!has_own_timeout).then_some(LEAST_PATIENCE),
            slowness: Mutex::default(),
            known: Mutex::default(),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.programs.is_empty()
    }

    fn name(&self, index: usize) -> String {
        if self.programs.len() == 1 { "the reference".into() } else { format!("reference {}", index + 1) }
    }

    /// Refuses a reference that fails a sample. Gives a note if one is too slow for it, which is no fault in a brute
    /// force.
    pub(crate) fn check_sample(&mut self, sample: &Test, stop: &Stop) -> Result<Option<String>, Error> {
        let title = sample.title();
        if self.grader.is_interactive() {
            let Err(Dropped::NoOutput { reason, .. }) = self.converse(sample, stop)? else { return Ok(None) };
            return Err(Error::Problem(format!("on the sample {title}, {reason}")));
        }
        for (index, reference) in self.programs.iter().enumerate() {
            let objection = |run: &Execution| self.objection(sample, reference, run, stop);
            let is_fine = |run: &Execution| Ok(!run.end.is_exit() || objection(run)?.is_none());
            let run = reference.run_confirmed(&reference.call_for(sample, stop), is_fine)?;
            let who = self.name(index);
            match objection(&run)? {
                None => self.patience = self.patience.map(|time| time.max(10 * run.usage.wall)),
                Some(reason) if run.end.is_exit() => {
                    return Err(Error::Problem(format!("{who} fails the sample {title}: {reason}")));
                }
                Some(reason) => {
                    return Ok(Some(format!("On the sample {title}, {who} did not finish: {reason}.")));
                }
            }
        }
        Ok(None)
    }

    /// Makes sure that the first reference gives a test's output again in a new process.
    pub(crate) fn confirm(&self, test: &Test, stop: &Stop) -> Result<(), Error> {
        let Some(reference) = self.programs.first().filter(|_| !self.grader.is_interactive()) else {
            return Ok(());
        };
        let run = reference.run(&Call { cold: true, ..reference.call_for(test, stop) })?;
        match self.objection(test, reference, &run, stop)?.filter(|_| run.end.is_exit()) {
            Some(reason) => Err(Error::Problem(format!(
                "{} does not repeat itself: the second time, {reason}, on this input:\n{}",
                self.name(0),
                shown(reference.input(test))?
            ))),
            None => Ok(()),
        }
    }

    /// An interactive problem has no expected output. But an input on which a reference fails is dropped.
    fn converse(&self, test: &Test, stop: &Stop) -> Result<Expectation, Error> {
        for (index, reference) in self.programs.iter().enumerate() {
            let complaint = match self.grader.attempt(test, reference, &reference.call_for(test, stop)) {
                Ok((_, Some(Fault::Wrong { reason, .. }))) | Err(Error::Problem(reason)) => reason,
                Ok((run, _)) if run.end == End::Success => continue,
                Ok((run, _)) => format!("it {}", run.ending()),
                Err(error) => return Err(error),
            };
            let reason =
                format!("{} fails: {}", self.name(index), complaint.lines().next().unwrap_or_default());
            return Ok(Err(Dropped::NoOutput { reason, is_too_large: false }));
        }
        Ok(Ok(Data::default()))
    }

    /// Why a reference's run does not give a test's expected output, if it does not.
    fn objection(
        &self,
        test: &Test,
        reference: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<String>, Error> {
        let ending = || Some(format!("it {}", run.ending()));
        let expected = test.expected.as_ref().filter(|_| run.end.has_answer(self.grader.status_matters()));
        let Some(expected) = expected else { return Ok(ending()) };
        Ok(match self.grader.check(test, expected, reference, run, stop)? {
            Some(Fault::Unreadable(_)) if run.end != End::Success => ending(),
            fault => fault.map(Fault::into_reason),
        })
    }

    /// The right output for a test that has none, or why there is none. `is_valid` is asked first.
    pub(crate) fn expect(
        &self,
        test: &Test,
        is_valid: impl FnOnce() -> Result<bool, Error>,
        stop: &Stop,
    ) -> Result<Expectation, Error> {
        let key = test.literals.as_ref().unwrap_or(&test.input).key();
        if let Some(known) = lock(&self.known).0.get(&key) {
            return Ok(known.clone());
        }
        let expectation = match is_valid()? {
            true if self.grader.is_interactive() => self.converse(test, stop)?,
            true => self.consult(test, stop)?,
            false => Err(Dropped::Invalid),
        };
        let (known, bytes) = &mut *lock(&self.known);
        *bytes += 256 + expectation.as_ref().map_or(0, Data::size);
        if *bytes <= KEPT_BYTES {
            known.insert(key, expectation.clone());
        }
        Ok(expectation)
    }

    fn consult(&self, test: &Test, stop: &Stop) -> Result<Expectation, Error> {
        let weight = Weight::of(&test.literals.as_ref().unwrap_or(&test.input).bytes()?);
        let mut patience = self.patience.map(|time| if weight.is_large() { 2 * time } else { time });
        if test.name.is_some() {
            patience = None;
        } else if let Some(brief) = lock(&self.slowness).allowance(weight) {
            if brief.is_zero() {
                let reason = format!("{} is too slow for inputs of this size", self.name(0));
                return Ok(Err(Dropped::NoOutput { reason, is_too_large: true }));
            }
            patience = Some(brief);
        }
        let mut agreed: Option<Data> = None;
        for (index, reference) in self.programs.iter().enumerate() {
            let wall = patience.map_or(reference.limits.wall, |time| time.min(reference.limits.wall));
            let call = Call { limits: Limits { wall, ..reference.limits }, ..reference.call_for(test, stop) };
            let run =
                reference.run_confirmed(&call, |run| Ok(run.end == End::Success || !run.end.is_exit()))?;
            if test.name.is_none() && (index + 1 == self.programs.len() || !run.end.is_exit()) {
                lock(&self.slowness).record(weight, &run);
            }
            if reference.cannot_hold(test, Some(agreed.as_ref().unwrap_or(&run.stdout))) {
                return Ok(Err(Dropped::Inexact));
            }
            let complaint = match &agreed {
                _ if run.end != End::Success => run.ending(),
                Some(expected) if self.grader.check(test, expected, reference, &run, stop)?.is_some() => {
                    "disagrees with the first".into()
                }
                Some(_) => continue,
                None => match self.grader.expectation(test, reference, &run, stop)? {
                    None => "gave no output that passes the check".into(),
                    expected => {
                        agreed = expected;
                        continue;
                    }
                },
            };
            let reason = format!("{} {complaint}", self.name(index));
            return Ok(Err(Dropped::NoOutput { reason, is_too_large: !run.end.is_exit() }));
        }
        Ok(agreed
            .ok_or_else(|| Dropped::NoOutput { reason: "there is no reference".into(), is_too_large: false }))
    }
}

/// The start of an input, for a message.
pub(crate) fn shown(input: &Data) -> Result<String, Error> {
    Ok(input.excerpt(400)?.trim_end().into())
}
