//! The search for an input that no test has, on which an answer differs from a right one.
//!
//! [`Stress::prepare`] checks the samples and learns from them, once. Its `Maker` makes each `Case`, and shrinks one.

mod arguments;
mod case;
mod cases;
mod draws;
mod generator;
mod graders;
mod maker;
mod report;
mod variations;
mod verdict;

use std::sync::Arc;

use niblick_base::{Data, End, Error, Execution, Stop};
use niblick_shape::{Shape, Statement};

use self::cases::StressCases;
use self::graders::{Consistency, Lenient};
use self::maker::Maker;
pub use self::report::{Basis, Coverage, StressReport};
pub use self::verdict::{StressProblem, Visit};
use crate::references::shown;
use crate::{Grader, Host, Problem, Program, References, Tests, run_cancellable};

/// What the name of a saved counterexample starts with.
pub const SAVED_PREFIX: &str = "stress-";

/// The references and validators are checked on this many samples. A package may list hundreds.
const CHECKED_SAMPLES: usize = 50;

/// Decides whether an input meets the problem's constraints.
pub trait Validator: Send + Sync {
    /// Why an input is invalid, as a clause.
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
    /// Sentences on the constraints that the validators do not check.
    pub unchecked: Vec<String>,
    /// The references' sources. An input often has to hold a number or a text that they spell out.
    pub sources: Vec<String>,
    /// Whether a generator's input may shrink further than the generator would go.
    pub is_loose: bool,
    /// Whether a learned shape keeps to the samples' greatest values.
    pub is_within_samples: bool,
    /// The statement's sentence that allows several outputs, if the grader knows only one.
    pub several_outputs: Option<String>,
    /// Whether the grader allows several outputs, as a checker does, so that an answer need not repeat itself.
    pub has_checker: bool,
    /// Whether there are references. [`prepare`](Self::prepare) sets it.
    pub has_references: bool,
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
    /// The shape that a statement describes, or else a learned one.
    Statement(Box<Statement>),
    /// The user's shape.
    Shape(Shape),
    /// A program that is given a seed as its argument.
    Generator(Box<Program>),
}

impl Stress {
    /// Checks the samples, and learns from them. If there are no references, an answer can only crash, pass a limit or
    /// contradict itself.
    pub fn prepare(
        mut self,
        references: References,
        mut grader: Arc<dyn Grader>,
        host: &mut dyn Host,
    ) -> Result<StressProblem, Error> {
        let mut references = Some(references).filter(|references| !references.is_empty());
        self.has_references = references.is_some();
        run_cancellable(host, |stop| {
            let are_checked = !self.trusts_references && self.several_outputs.is_none();
            let mut notes =
                Vec::from_iter(self.check_samples(references.as_mut().filter(|_| are_checked), stop)?);
            let maker = Maker::new(&self, stop)?;
            match &maker.reading {
                Some(Ok(described)) => notes.extend(described.notes.iter().cloned()),
                Some(Err(reason)) => notes.push(format!(
                    "The statement was not understood: {reason}. The inputs are made from the samples alone."
                )),
                None => {}
            }
            if self.several_outputs.is_some() {
                grader = Arc::new(Lenient(grader));
            } else if !self.has_references && !self.has_checker {
                grader = Arc::new(Consistency::new(
                    grader,
                    maker.inputs(&self).filter(|_| self.samples.block.is_none()).cloned(),
                ));
            }
            let cases = StressCases::new(self, maker);
            notes.extend(cases.misfit().map(|name| format!("The sample {name} does not fit the shape.")));
            Ok(StressProblem { problem: Problem { cases, references, grader }, notes })
        })
    }

    /// The shape of the inputs as the text of its file, if the samples fit one. What is not understood of a statement
    /// is in its comments.
    pub fn learn(&self, host: &mut dyn Host) -> Result<Option<String>, Error> {
        run_cancellable(host, |stop| {
            self.check_samples(None, stop)?;
            let maker = Maker::new(self, stop)?;
            let learned = maker.inputs(self).and_then(|inputs| inputs.shape()).map(Shape::to_string);
            Ok(match &maker.reading {
                Some(Ok(described)) => {
                    let unread =
                        described.unread.iter().map(|sentence| format!("Not understood: {sentence}"));
                    let comments =
                        described.notes.iter().cloned().chain(unread).map(|line| format!("# {line}\n"));
                    Some(described.text.clone() + &String::from_iter(comments))
                }
                Some(Err(reason)) => {
                    let unread = format!("statement was not understood: {reason}");
                    let shape = learned.ok_or_else(|| Error::Problem(format!("the {unread}")))?;
                    Some(format!("{shape}# This is from the samples alone. The {unread}.\n"))
                }
                None => learned,
            })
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
