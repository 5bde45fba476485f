//! Other people's tests, and how their outputs are graded.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use niblick_base::Error;
use niblick_formats::block::Options;
use niblick_formats::files::package::Package;
use niblick_formats::files::{self, read_text};
use niblick_referee::{Comparison, Grader, Host, Listed, Problem, Program, Tests};

use super::prepared::Judge;
use super::{Answer, Builder, Style, package};

/// Tests that somebody has written down: a block pasted from a question, a folder of inputs and outputs, the JSON of
/// Competitive Companion, or a problem package.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    pub(super) path: PathBuf,
    pub(super) tests: Tests,
    pub(super) package: Option<Arc<Package>>,
    pub(super) grading: Option<Grading>,
    warnings: Vec<String>,
}

/// What decides whether an output is right.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a run has one")]
pub enum Grading {
    /// A comparison with the expected output.
    Compare(Comparison),
    /// A program that is called as testlib's checkers are, with the paths of the input, the output and the expected
    /// output. It ends with status 0 for right.
    Checker(Answer),
}

impl Suite {
    /// Finds the tests at a path. Large ones stay in their files.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let has_extension =
            |wanted: &[&str]| path.extension().is_some_and(|own| wanted.iter().any(|it| own == *it));
        let mut suite = Self { path: path.into(), ..Self::default() };
        suite.tests = if Package::is_at(path) {
            let package = suite.package.insert(Package::read(path, &mut suite.warnings)?.into());
            Vec::from_iter(package.tests.iter().map(|it| it.test.clone())).into()
        } else if path.is_dir() {
            files::in_folder(path, &mut suite.warnings)?.into()
        } else if has_extension(&["zip", "kpp"]) {
            return Err(Error::Usage(format!(
                "{} is an archive: unpack it, and name its folder",
                path.display()
            )));
        } else if files::is_input(path) && files::output_of(path).is_some() {
            return Err(Error::Usage(format!("{} is one test's input: name its folder", path.display())));
        } else {
            let text = read_text(path)?;
            if has_extension(&["json", "prob"])
                || text.trim_start().starts_with('{') && text.contains("\"tests\"")
            {
                files::in_json(path, &text, &mut suite.warnings)?.into()
            } else {
                Tests::of_block(&path.display().to_string(), &text, &Options::default())?
            }
        };
        Ok(suite)
    }

    /// Reads a block of tests that could be read in two ways. `separator` stands between each input and its output,
    /// and `as_text` takes every input as bare text.
    pub fn read_block(path: impl AsRef<Path>, separator: Option<&str>, as_text: bool) -> Result<Self, Error> {
        let path = path.as_ref();
        let options = Options { separator: separator.map(Into::into), text: as_text };
        let tests = Tests::of_block(&path.display().to_string(), &read_text(path)?, &options)?;
        Ok(Self { path: path.into(), tests, ..Self::default() })
    }

    /// Grades its outputs so, in place of its own way.
    #[must_use]
    pub fn grade(self, grading: Grading) -> Self {
        Self { grading: Some(grading), ..self }
    }

    /// How the tests were read, in a sentence or two, if they are a block.
    pub fn reading(&self) -> Option<String> {
        self.tests.reading()
    }

    /// How many tests there are.
    pub fn count(&self) -> usize {
        self.tests.all.len()
    }

    /// A sentence for each part of it that was not understood, and is ignored.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(super) fn style(&self) -> Style {
        Style { optimize: self.tests.block.is_none(), convention: self.tests.convention() }
    }

    /// The grader that the user has asked for, or else the usual one for tests that are no package's.
    pub(super) fn grader(&self, builder: &Builder, host: &mut dyn Host) -> Result<Arc<dyn Grader>, Error> {
        Ok(match &self.grading {
            Some(Grading::Compare(comparison)) => self.tests.grader(*comparison, None),
            Some(Grading::Checker(checker)) => {
                self.tests.grader(Comparison::default(), Some(builder.helper(checker, "the checker", host)?))
            }
            None => self.tests.grader(Comparison::default(), None),
        })
    }

    pub(super) fn prepare(
        &self,
        seed: u64,
        count: usize,
        builder: &Builder,
        host: &mut dyn Host,
    ) -> Result<Box<Judge>, Error> {
        if let Some(contest) = package::Contest::of(self, seed, builder, host)? {
            return Ok(Box::new(move |answer, host| contest.judge(answer, count, host)));
        }
        let problem = Problem::new(Listed::all(&self.tests, seed), self.grader(builder, host)?);
        let tests = self.tests.clone();
        let longest = longest_output(&tests);
        Ok(Box::new(move |answer: &mut Program, host| {
            answer.limits.output = answer.limits.output.max(2 * longest);
            let mut report = problem.judge(answer, host)?;
            tests.annotate(&mut report);
            Ok(report)
        }))
    }
}

/// The bytes of the longest expected output.
pub(super) fn longest_output(tests: &Tests) -> u64 {
    tests.all.iter().filter_map(|test| Some(test.expected.as_ref()?.size())).max().unwrap_or(0)
}
