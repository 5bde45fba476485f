//! The settings of a stress run.

use std::ops::ControlFlow;
use std::path::Path;

use niblick_base::Error;
use niblick_formats::files::read_text;
use niblick_formats::{Test, block};
use niblick_referee::{
    Comparison, Conventions, Host, Origin, References, StressProblem, Tests, Validator, Visit,
};
use niblick_shape::{Example, Shape, Statement};

use super::package::Contest;
use super::suite::{Judge, Stated, with_limits};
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
    statement: Option<Statement>,
    is_within_samples: bool,
}

impl Stress {
    /// Tries the samples, and then inputs like them.
    pub fn new(samples: Samples) -> Self {
        Self { suite: samples.suite, ..Self::default() }
    }

    /// Takes the shape of the inputs, the limits and the way to compare outputs from a problem's statement, and adds its
    /// examples to the samples. `name` is what an error calls it.
    pub fn statement(mut self, name: &str, text: &str) -> Result<Self, Error> {
        let statement =
            Statement::read(text).map_err(|error| Error::bad_text(name.as_ref(), text.into(), error))?;
        let tests = &mut self.suite.tests;
        match &statement.block {
            Some(block) if tests.all.is_empty() => {
                *tests =
                    Tests::of_block(&format!("the examples of {name}"), block, &block::Options::default())?;
            }
            None if tests.block.is_none() && self.suite.package.is_none() => {
                tests.all = with_examples(&tests.all, &statement.examples).into();
            }
            _ => {}
        }
        self.suite.stated = Stated {
            time: statement.time_limit,
            memory: statement.megabytes.map(|megabytes| megabytes.saturating_mul(1 << 20)),
            comparison: Comparison::of_statement(&statement),
        };
        Ok(Self { statement: Some(statement), ..self })
    }

    /// How many samples there are, with the statement's examples.
    pub fn sample_count(&self) -> usize {
        self.suite.count()
    }

    /// Whether a learned shape keeps to the samples' greatest values, and a package's statement is not read.
    pub fn within_samples(self, is_within_samples: bool) -> Self {
        Self { is_within_samples, ..self }
    }

    /// Adds a right answer. An input on which two of them disagree is dropped. Without any, an answer fails only by a
    /// crash, a limit or a contradiction with itself.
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

    /// Whether anything gives the right outputs for new inputs.
    pub(super) fn has_references(&self) -> bool {
        let accepted = self.suite.package.as_ref().map(|package| package.accepted().unwrap_or_default());
        !self.references.is_empty() || accepted.is_some_and(|names| !names.is_empty())
    }

    /// The statement's sentence that allows several outputs, unless the user or the package has said how to grade them.
    fn several_outputs(&self) -> Option<String> {
        let is_settled = matches!(
            self.suite.grading,
            Some(Grading::Compare(Comparison::Exact | Comparison::Loose { unordered: true, .. }))
        );
        let is_open = !is_settled && !self.suite.has_checker() && self.suite.package.is_none();
        self.statement.as_ref()?.several_outputs.clone().filter(|_| is_open)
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
        if self.sample_count() == 0 && self.shape.is_none() && self.generator.is_none() {
            return Err(Error::Usage("a stress run needs samples, a shape or a generator".into()));
        }
        let contest = Contest::of(&self.suite, seed, builder, host)?;

        let built =
            self.references.iter().map(|reference| builder.solution(reference, self.suite.style(), host));
        let mut references =
            built.collect::<Result<Vec<_>, _>>().map_err(|error| error.of_helper("the reference"))?;
        let stress = niblick_referee::Stress { seed, count, ..self.build(builder, host)? };
        let Some(contest) = contest else {
            let grader = self.suite.grader(builder, host)?;
            let (tests, conventions) = (self.suite.tests.clone(), self.suite.conventions(&builder.options));
            // What the user has stated is about the answer.
            let stated = conventions.stated.clone().filter(|_| builder.options.conventions.stated.is_none());
            for reference in &mut references {
                Conventions { stated: stated.clone(), ..conventions.clone() }
                    .settle(reference, &tests, &*grader, host)?;
            }
            let references = References::new(references, grader.clone(), builder.options.timeout.is_some());
            let problem = stress.prepare(references, grader.clone(), host)?;
            return Ok(with_limits(self.suite.limits(&builder.options), move |answer, host| {
                let hint = conventions.settle(answer, &tests, &*grader, host)?;
                let mut report = problem.judge(answer, host)?;
                hint.into_iter().for_each(|hint| report.set_hint(hint));
                Ok(report)
            }));
        };
        // Later groups are usually harder, so the last test's flags allow the most inputs.
        let problem = contest.prepare_stress(stress, references, self.suite.count() - 1, host)?;
        Ok(Box::new(move |answer, host| contest.stress(&problem, answer, host)))
    }

    /// Hands new inputs to `visit`, as [`StressProblem::explore`] does, and gives their shape. `code` is a right answer.
    pub(super) fn explore(
        &self,
        seed: u64,
        code: String,
        builder: &Builder,
        visit: &mut Visit,
    ) -> Result<Option<String>, Error> {
        let host = &mut builder.options.host(|_| ControlFlow::Continue(()));
        let stress = niblick_referee::Stress {
            seed,
            count: usize::MAX,
            sources: vec![code],
            ..self.build(builder, host)?
        };
        let problem: StressProblem = match Contest::of(&self.suite, seed, builder, host)? {
            Some(contest) => contest.prepare_stress(stress, Vec::new(), self.suite.count() - 1, host)?,
            None => {
                let grader = self.suite.tests.grader(Comparison::default(), None);
                stress.prepare(References::new(Vec::new(), grader.clone(), false), grader, host)?
            }
        };
        problem.explore(visit)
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
        // A package's statement is an extra, so one that cannot be read is left out.
        let own_statement = || {
            let path = self.suite.package.as_ref().filter(|_| !self.is_within_samples)?.statement()?;
            Statement::read(&read_text(&path).ok()?).ok()
        };
        let origin = match (&self.generator, &self.shape) {
            (Some(generator), _) => Origin::Generator(builder.generator(generator, host)?.into()),
            (_, Some(shape)) => Origin::Shape(shape.clone()),
            _ => self
                .statement
                .clone()
                .or_else(own_statement)
                .map_or(Origin::Samples, |it| Origin::Statement(it.into())),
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
            is_within_samples: self.is_within_samples,
            several_outputs: self.several_outputs(),
            has_checker: self.suite.has_checker(),
            ..Default::default()
        })
    }
}

/// The samples, and the examples that are not among them.
fn with_examples(samples: &[Test], examples: &[Example]) -> Vec<Test> {
    let is_new = |example: &Example| {
        let is_same = |text: String| text.split_whitespace().eq(example.input.split_whitespace());
        !samples.iter().any(|sample| sample.input.excerpt(2 * example.input.len()).is_ok_and(is_same))
    };
    let test = |(number, example): (usize, &Example)| {
        Test::named(
            format!("example {number}"),
            example.input.clone().into(),
            Some(example.output.clone().into()),
        )
    };
    samples.iter().cloned().chain((1..).zip(examples).filter(|(_, it)| is_new(it)).map(test)).collect()
}
