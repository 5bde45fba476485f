//! The search for an input that no test has, on which an answer differs from a right one.
//!
//! [`Stress::prepare`] checks the samples and learns from them, once. Its `Maker` makes each `Case`, and shrinks one.

mod arguments;
mod case;
mod cases;
mod draws;
mod generator;
mod maker;

use std::sync::Arc;

use niblick_base::{Data, End, Error, Execution, Stop, Verdict};
use niblick_shape::Shape;

use self::case::Case;
use self::cases::StressCases;
use self::maker::Maker;
use crate::references::shown;
use crate::{
    Findings, Grader, Host, Problem, Program, References, Report, StressReport, Tests, run_cancellable,
};

/// What the name of a saved counterexample starts with.
pub const SAVED_PREFIX: &str = "stress-";

/// The references and validators are held to this many samples. A package may list hundreds.
const CHECKED_SAMPLES: usize = 50;

/// Tells whether an input keeps the problem's promises.
pub trait Validator: Send + Sync {
    /// What it has against an input, as a clause.
    fn objection(&self, input: &Data, stop: &Stop) -> Result<Option<String>, Error>;
}

/// A program that reads an input, and ends with status 0 or 42 if it is valid.
impl Validator for Program {
    fn objection(&self, input: &Data, stop: &Stop) -> Result<Option<String>, Error> {
        let accepts = |run: &Execution| matches!(run.end, End::Success | End::Status(42));
        let run = self.run_confirmed(&self.call(input, stop), |run| Ok(accepts(run)))?;
        if !run.end.is_exit() {
            return Err(Error::Problem(format!(
                "the validator {}, on this input:\n{}",
                run.end,
                shown(input)?
            )));
        }
        Ok((!accepts(&run)).then(|| run.ending()))
    }
}

/// Where a stress run's inputs come from.
#[derive(Default)]
pub struct Stress {
    /// The tests to try first and to learn from. One without an output gets the references'.
    pub samples: Tests,
    /// Whether the validators are a package's own, and so are not checked on the samples.
    pub trusts_validators: bool,
    /// The same, for the references.
    pub trusts_references: bool,
    /// What makes new inputs.
    pub origin: Origin,
    /// An input that one of these refuses is dropped.
    pub validators: Vec<Box<dyn Validator>>,
    /// Sentences on the promises that the validators do not check.
    pub unchecked: Vec<String>,
    /// The references' sources. An input often has to hold a text that they quote.
    pub sources: Vec<String>,
    /// Whether a generator's input may shrink further than the generator would go.
    pub is_loose: bool,
    /// How many inputs are tried, with the samples.
    pub count: usize,
    /// The inputs follow from this.
    pub seed: u64,
}

/// What makes a stress run's new inputs.
#[derive(Default)]
pub enum Origin {
    /// A shape that is learned from the samples.
    #[default]
    Samples,
    /// The user's shape.
    Shape(Shape),
    /// A program that is given a seed as its argument.
    Generator(Program),
}

impl Stress {
    /// Checks the samples, and learns from them.
    pub fn prepare(
        self,
        mut references: References,
        grader: Arc<dyn Grader>,
        host: &mut dyn Host,
    ) -> Result<StressProblem, Error> {
        run_cancellable(host, |stop| {
            let mut notes = Vec::from_iter(
                self.check_samples(Some(&mut references).filter(|_| !self.trusts_references), stop)?,
            );
            let maker = Maker::new(&self, stop)?;
            let cases = StressCases::new(self, maker);
            notes.extend(cases.misfit().map(|name| format!("The sample {name} does not fit the shape.")));
            Ok(StressProblem { problem: Problem { cases, references: Some(references), grader }, notes })
        })
    }

    /// The shape of the samples as the text of its file, if they fit one.
    pub fn learn(&self, host: &mut dyn Host) -> Result<Option<String>, Error> {
        run_cancellable(host, |stop| {
            self.check_samples(None, stop)?;
            Ok(maker::learn(self, stop)?.shape().map(Shape::to_string))
        })
    }

    /// Refuses a validator or a reference that fails a sample. Gives a note if a reference is too slow for one.
    fn check_samples(
        &self,
        mut references: Option<&mut References>,
        stop: &Stop,
    ) -> Result<Option<String>, Error> {
        let mut samples = Vec::from_iter(self.samples.all.iter().zip(self.texts()));
        samples.sort_by_key(|(_, text)| text.size());
        let mut note = None;
        for (sample, text) in samples.into_iter().take(CHECKED_SAMPLES) {
            if !self.trusts_validators
                && let Some(objection) = self.objection(&text, stop)?
            {
                return Err(Error::Problem(format!(
                    "the validator refuses the sample {}: it {objection}",
                    sample.title()
                )));
            }
            if let Some(references) =
                references.as_mut().filter(|_| note.is_none() && sample.expected.is_some())
            {
                note = references.check_sample(sample, stop)?;
            }
        }
        Ok(note)
    }

    /// The samples as shapes and validators see them.
    fn texts(&self) -> Vec<Data> {
        match &self.samples.block {
            Some(block) => arguments::texts(block).into_iter().map(Data::from).collect(),
            None => self.samples.all.iter().map(|sample| sample.input.clone()).collect(),
        }
    }

    fn objection(&self, input: &Data, stop: &Stop) -> Result<Option<String>, Error> {
        self.validators.iter().find_map(|validator| validator.objection(input, stop).transpose()).transpose()
    }
}

/// A stress run that is ready to judge any number of answers.
pub struct StressProblem {
    problem: Problem<StressCases>,
    /// What was noticed about the samples.
    notes: Vec<String>,
}

impl StressProblem {
    /// Looks for an input on which the answer differs from the references, and shrinks it.
    pub fn judge(&self, answer: &Program, host: &mut dyn Host) -> Result<Report, Error> {
        let Problem { cases, references, .. } = &self.problem;
        let findings = self.problem.find(answer, host)?;
        let failure = findings.smallest.as_ref();
        match failure.zip(references.as_ref()) {
            None if findings.verdict == Verdict::Pass => self.check_pass(&findings)?,
            Some((failure, references))
                if cases.sample(&failure.case).is_none_or(|it| it.expected.is_none()) =>
            {
                run_cancellable(host, |stop| references.confirm(&failure.test, stop))?;
            }
            _ => {}
        }
        let mut report = self.problem.report(&findings, answer)?;
        report.notes.extend(self.notes.iter().cloned());
        report.notes.extend(
            findings.drops.named.iter().map(|(name, reason)| format!("{name} was dropped: {reason}.")),
        );

        let StressCases { stress, maker, .. } = cases;
        let (inputs, is_learned) = maker.provenance(stress, failure.map(|failure| &failure.case));
        let has_validators = !stress.validators.is_empty();
        // A sample that an earlier run saved may have been a guess.
        let name = failure.and_then(|failure| cases.sample(&failure.case)).map(|sample| sample.title());
        let is_saved =
            |name: &String| name.rsplit(['/', '\\']).next().is_some_and(|it| it.starts_with(SAVED_PREFIX));
        let saved = name.filter(|name| is_saved(name) && !has_validators);
        let unchecked = if is_learned { &stress.unchecked[..] } else { &[] };
        report.stress = Some(StressReport {
            is_checked: unchecked.is_empty() && (has_validators || !is_learned && saved.is_none()),
            is_learned,
            shape: inputs.and_then(|inputs| inputs.shape().map(Shape::to_string)),
            dropped: findings.drops.invalid + findings.drops.unanswered,
            test: failure
                .map(|it| (answer.input(&it.test).clone(), it.test.expected.clone().unwrap_or_default())),
            arguments: failure.and_then(|failure| cases.written(&failure.case)),
        });
        let remark =
            |name| format!("This input is {name}, which an earlier run saved. Remove it if it is not valid.");
        report.notes.extend(saved.map(remark).into_iter().chain(unchecked.iter().cloned()));
        Ok(report)
    }

    /// Refuses to call a run a pass if it has shown nothing.
    fn check_pass(&self, findings: &Findings<Case>) -> Result<(), Error> {
        let (stress, drops) = (&self.problem.cases.stress, &findings.drops);
        let samples = stress.samples.all.len();
        let has_new = findings.cases > samples || findings.cases > 0 && stress.count <= samples;
        Err(Error::Problem(match &drops.smallest {
            Some((test, reason)) if drops.unanswered > findings.cases || !has_new => format!(
                "{} of {} inputs had no right output to compare with, so the run shows little; on this one, \
                 {reason}:\n{}",
                drops.unanswered,
                drops.unanswered + findings.cases,
                shown(&test.input)?
            ),
            _ if has_new => return Ok(()),
            _ if drops.invalid > 0 => format!("the validator refused all {} new inputs", drops.invalid),
            _ if matches!(stress.origin, Origin::Samples) => {
                "no input could be made that differs from the samples".into()
            }
            _ => "no new input could be made: the shape's bounds and conditions may contradict each other"
                .into(),
        }))
    }
}
