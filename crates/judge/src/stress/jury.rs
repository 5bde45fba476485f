//! The references and the validators, which together say what an input's right output is, if it has one.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use niblick_referee::{Call, Data, End, Error, Execution, Fault, Program, Start, Stop, clip};

use super::case::{Case, Provenance};
use super::contestant::Contestant;
use super::samples::Samples;
use crate::judging::Process;

/// The least time that a reference gets for a small input, unless the user has set the limit.
const LEAST_PATIENCE: Duration = Duration::from_secs(2);

/// A larger input always gets the reference's whole time limit.
const SMALL_BYTES: u64 = 4096;

/// The references are held to this many samples. A package may list hundreds.
const CHECKED_SAMPLES: usize = 50;

/// Tells what there is against an input.
type Guard<'a> = dyn Fn(&Data, &Stop) -> Result<Option<String>, Error> + Sync + 'a;

pub(crate) struct Jury<'a> {
    references: Vec<Box<dyn Contestant + 'a>>,
    validators: Vec<Process>,
    /// A package's validators, which have their own way to be called.
    pub(super) guard: Option<Box<Guard<'a>>>,
    has_own_timeout: bool,
    record: Mutex<Record>,
}

/// What the references have done so far.
#[derive(Clone, Default)]
pub(super) struct Record {
    /// How many inputs a validator refused.
    pub invalid: usize,
    /// The smallest input that the references gave no output for, and why not.
    pub mishap: Option<(Data, String)>,
    /// The same for each sample that came without an output.
    pub lost_samples: BTreeMap<usize, String>,
    slowest_sample: Duration,
    /// The bytes of the largest input that they finished, and of those that they ran out of time on.
    largest_finished: u64,
    too_slow: Vec<u64>,
}

impl<'a> Jury<'a> {
    pub fn new(
        references: Vec<Box<dyn Contestant + 'a>>,
        validators: Vec<Process>,
        timeout: Option<Duration>,
    ) -> Self {
        Self {
            references,
            validators,
            guard: None,
            has_own_timeout: timeout.is_some(),
            record: Mutex::default(),
        }
    }

    pub(super) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn has_validators(&self) -> bool {
        !self.validators.is_empty() || self.guard.is_some()
    }

    /// What a validator has against an input.
    pub fn objection(&self, input: &Data, stop: &Stop) -> Result<Option<String>, Error> {
        for validator in &self.validators {
            let accepts = |run: &Execution| matches!(run.end, End::Success | End::Status(42));
            let run = confirmed(validator, Call::new(input, stop), accepts)?;
            if !run.end.is_exit() {
                return Err(problem(format!("the validator {}, on this input:\n{}", run.end, shown(input)?)));
            }
            if !accepts(&run) {
                return Ok(Some(ending(&run)));
            }
        }
        self.guard.as_ref().map_or(Ok(None), |guard| guard(input, stop))
    }

    /// Refuses a validator or a reference that fails a sample. Gives a note on a sample that a reference is too
    /// slow for, which is no fault in a brute force.
    pub fn check_samples(&self, samples: &Samples, stop: &Stop) -> Result<Vec<String>, Error> {
        let mut notes = Vec::new();
        let mut order: Vec<usize> = (0..samples.all.len()).collect();
        order.sort_by_key(|&at| samples.all[at].text.size());
        for at in order.into_iter().take(CHECKED_SAMPLES) {
            let sample = &samples.all[at];
            if let Some(objection) = self.objection(&sample.text, stop)?.filter(|_| self.guard.is_none()) {
                return Err(problem(format!(
                    "the validator refuses the sample {}: it {objection}",
                    sample.name
                )));
            }
            let Some(expected) = sample.expected.as_ref().filter(|_| notes.is_empty()) else { continue };
            let case = Case { text: sample.text.clone(), provenance: Provenance::Sample(at) };
            for (number, reference) in self.references.iter().enumerate() {
                let input = reference.input(&case);
                let call = Call::new(&input, stop);
                let mut attempt = reference.attempt(&case, expected, &call)?;
                if attempt.0.start == Start::Warm
                    && attempt.0.end.is_exit()
                    && failure(&**reference, &attempt).is_some()
                {
                    attempt = reference.attempt(&case, expected, &Call { cold: true, ..call })?;
                }
                let who = self.name(number);
                match failure(&**reference, &attempt) {
                    Some(reason) if attempt.0.end.is_exit() => {
                        return Err(problem(format!("{who} fails the sample {}: {reason}", sample.name)));
                    }
                    Some(reason) => {
                        notes.push(format!("On the sample {}, {who} did not finish: {reason}.", sample.name))
                    }
                    None => {
                        let mut record = self.record();
                        record.slowest_sample = record.slowest_sample.max(attempt.0.usage.wall);
                    }
                }
            }
        }
        Ok(notes)
    }

    fn name(&self, number: usize) -> String {
        if self.references.len() == 1 { "the reference".into() } else { format!("reference {}", number + 1) }
    }

    /// Whether the references have shown that an input of this size is beyond them.
    pub fn is_too_large(&self, bytes: u64) -> bool {
        let record = self.record();
        bytes > record.largest_finished && record.too_slow.iter().filter(|&&slow| slow <= bytes).count() >= 2
    }

    /// The right output, unless the input is invalid or the references give none that can be trusted.
    pub fn expected(&self, case: &Case, stop: &Stop) -> Result<Option<Data>, Error> {
        if self.objection(&case.text, stop)?.is_some() {
            self.record().invalid += 1;
            return Ok(None);
        }
        let verdict = self.consult(case, stop)?;
        let mut record = self.record();
        let bytes = case.text.size();
        if let (Provenance::Sample(at), Err(reason)) = (&case.provenance, &verdict) {
            record.lost_samples.insert(*at, reason.clone());
        }
        match verdict {
            Ok(expected) => {
                record.largest_finished = record.largest_finished.max(bytes);
                return Ok(Some(expected));
            }
            Err(reason) if record.mishap.as_ref().is_none_or(|(least, _)| bytes < least.size()) => {
                record.mishap = Some((case.text.clone(), reason));
            }
            Err(_) => {}
        }
        Ok(None)
    }

    /// Makes sure that the first reference, started afresh, stands by what it said.
    pub fn confirm(&self, case: &Case, expected: &Data, stop: &Stop) -> Result<(), Error> {
        let Some(reference) = self.references.first() else { return Ok(()) };
        let input = reference.input(case);
        let attempt = reference.attempt(case, expected, &Call { cold: true, ..Call::new(&input, stop) })?;
        match failure(&**reference, &attempt).filter(|_| attempt.0.end.is_exit()) {
            Some(reason) => Err(problem(format!(
                "{} does not repeat itself: the second time, {reason}, on this input:\n{}",
                self.name(0),
                shown(&input)?
            ))),
            None => Ok(()),
        }
    }

    /// The references' output, or else why there is none.
    fn consult(&self, case: &Case, stop: &Stop) -> Result<Result<Data, String>, Error> {
        // A brute force that is slow on one small input is slow on many, and each would take its whole limit.
        let patience = LEAST_PATIENCE.max(10 * self.record().slowest_sample);
        let is_small = case.text.size() <= SMALL_BYTES && !matches!(case.provenance, Provenance::Sample(_));
        let timeout = (is_small && !self.has_own_timeout).then_some(patience);
        let mut agreed: Option<Data> = None;
        for (number, reference) in self.references.iter().enumerate() {
            let who = self.name(number);
            let input = reference.input(case);
            let call = Call { timeout, ..Call::new(&input, stop) };
            let run =
                confirmed(reference.program(), call, |run| run.end == End::Success || !run.end.is_exit())?;
            if !run.end.is_exit() {
                self.record().too_slow.push(case.text.size());
            }
            if run.end != End::Success {
                return Ok(Err(format!("{who} {}", ending(&run))));
            }
            match &agreed {
                Some(expected) if reference.check(case, expected, &run, stop)?.is_some() => {
                    return Ok(Err(format!("{who} disagrees with the first")));
                }
                Some(_) => {}
                None => agreed = reference.expectation(case, &run, stop)?,
            }
            if agreed.is_none() {
                return Ok(Err(format!("{who} gave no output that passes the check")));
            }
        }
        Ok(agreed.ok_or_else(|| "there is no reference".into()))
    }
}

/// Runs a program. What is not fine after a warm start is run again from cold.
pub(super) fn confirmed(
    program: &dyn Program,
    call: Call,
    is_fine: impl Fn(&Execution) -> bool,
) -> Result<Execution, Error> {
    let run = program.run(&call)?;
    if run.start == Start::Warm && !is_fine(&run) {
        program.run(&Call { cold: true, ..call })
    } else {
        Ok(run)
    }
}

fn failure(contestant: &dyn Contestant, (run, fault): &(Execution, Option<Fault>)) -> Option<String> {
    match fault {
        Some(Fault::Wrong { reason, .. }) => Some(reason.clone()),
        Some(Fault::Unreadable(reason)) if run.end == End::Success => Some(reason.clone()),
        None if run.end.has_answer(contestant.status_matters()) => None,
        _ => Some(format!("it {}", ending(run))),
    }
}

/// How a run ended, with its last words.
pub(super) fn ending(run: &Execution) -> String {
    match run.stderr.trim().lines().last() {
        Some(line) => format!("{} ({})", run.end, clip(line.trim(), 200)),
        None => run.end.to_string(),
    }
}

/// The start of an input, for a message.
pub(super) fn shown(input: &Data) -> Result<String, Error> {
    Ok(input.excerpt(400)?.trim_end().into())
}

pub(super) fn problem(message: String) -> Error {
    crate::Error::Problem(message).into()
}
