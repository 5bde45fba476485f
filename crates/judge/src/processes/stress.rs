//! The settings of a stress run.

use std::path::Path;

use niblick_base::Error;
use niblick_formats::files::read_text;
use niblick_referee::{Host, Origin, References, Validator};
use niblick_shape::Shape;

use super::package::Contest;
use super::prepared::Judge;
use super::{Answer, Builder, Grading, Samples, Suite};

/// What a stress run compares an answer with, and where its inputs come from.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Stress {
    pub(super) suite: Suite,
    references: Vec<Answer>,
    validators: Vec<Answer>,
    shape: Option<Shape>,
    generator: Option<Answer>,
    is_loose: bool,
}

impl Stress {
    /// Tries the samples, and then inputs like them.
    pub fn new(samples: Samples) -> Self {
        Self { suite: samples.suite, ..Self::default() }
    }

    /// Adds a right answer. An input on which two of them disagree is dropped.
    pub fn reference(mut self, reference: Answer) -> Self {
        self.references.push(reference);
        self
    }

    /// Adds a program that reads an input, and ends with status 0 or 42 if it is valid.
    pub fn validator(mut self, validator: Answer) -> Self {
        self.validators.push(validator);
        self
    }

    /// Makes inputs by the shape in this file, in place of a learned one.
    pub fn shape(self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let text = read_text(path.as_ref())?;
        let shape = text.parse().map_err(|error| Error::bad_text(path.as_ref(), text, error))?;
        Ok(Self { shape: Some(shape), generator: None, ..self })
    }

    /// Makes inputs with a program that is given a seed as its argument.
    pub fn generator(self, generator: Answer) -> Self {
        Self { generator: Some(generator), ..self }
    }

    /// Whether a generator's input may shrink further than the generator would go.
    pub fn loose(self, is_loose: bool) -> Self {
        Self { is_loose, ..self }
    }

    /// Grades outputs so, in place of the samples' own way.
    pub fn grade(self, grading: Grading) -> Self {
        Self { suite: self.suite.grade(grading), ..self }
    }

    pub(super) fn prepare(
        &self,
        seed: u64,
        count: usize,
        builder: &Builder,
        host: &mut dyn Host,
    ) -> Result<Box<Judge>, Error> {
        if let Some(reason) = self.suite.package.as_ref().and_then(|package| package.needs_more_than_inputs())
        {
            return Err(Error::Usage(format!("no new tests can be made for this package: {reason}")));
        }
        let contest = Contest::of(&self.suite, seed, builder, host)?;
        if contest.is_none() && self.references.is_empty() {
            return Err(Error::Usage("a stress run needs a reference: a right answer, however slow".into()));
        }
        let built =
            self.references.iter().map(|reference| builder.solution(reference, self.suite.style(), host));
        let references = built.collect::<Result<_, _>>().map_err(|error| error.of_helper("the reference"))?;
        let stress = niblick_referee::Stress { seed, count, ..self.build(builder, host)? };
        let Some(contest) = contest else {
            let grader = self.suite.grader(builder, host)?;
            let references = References::new(references, grader.clone(), builder.options.timeout.is_some());
            let problem = stress.prepare(references, grader, host)?;
            return Ok(Box::new(move |answer, host| problem.judge(answer, host)));
        };
        // Groups come in the order of their hardness, so the last test's flags allow the most.
        let problem = contest.prepare_stress(stress, references, self.suite.count() - 1, host)?;
        Ok(Box::new(move |answer, host| contest.stress(&problem, answer, host)))
    }

    /// Builds what makes and checks the inputs.
    pub(super) fn build(
        &self,
        builder: &Builder,
        host: &mut dyn Host,
    ) -> Result<niblick_referee::Stress, Error> {
        let mut validators: Vec<Box<dyn Validator>> = Vec::new();
        for validator in &self.validators {
            validators.push(Box::new(builder.helper(validator, "the validator", host)?));
        }
        let origin = match &self.generator {
            Some(generator) => Origin::Generator(builder.generator(generator, host)?),
            None => self.shape.clone().map_or(Origin::Samples, Origin::Shape),
        };
        let text = |reference: &Answer| match reference {
            Answer::Source(source) => Some(String::from_utf8_lossy(&source.whole_text()).into()),
            Answer::Command(_) => None,
        };
        let sources = self.references.iter().filter_map(text).collect();
        let samples = self.suite.tests.clone();
        Ok(niblick_referee::Stress {
            samples,
            origin,
            validators,
            sources,
            is_loose: self.is_loose,
            ..Default::default()
        })
    }
}
