//! Other people's tests, and how their outputs are graded.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use niblick_base::{Error, Limits, Verdict};
use niblick_formats::block;
use niblick_formats::files::companion::{RULES_FILE, Rules};
use niblick_formats::files::package::Package;
use niblick_formats::files::{self, Listing, Lookup, read_text};
use niblick_referee::{Checker, Comparison, Conventions, Grader, Hint, Host, Program, Report, Tests};

use super::interaction::Interactor;
use super::{Answer, Builder, Options, Source, Style, package};

/// Judges one program on a problem whose helpers have been built. It may set the program's limits.
pub(super) type Judge = dyn Fn(&mut Program, &mut dyn Host) -> Result<Report, Error>;

/// Tests that somebody has written down: a block pasted from a question, a folder of inputs and outputs, the JSON of
/// Competitive Companion, or a problem package.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    pub(super) path: PathBuf,
    pub(super) tests: Tests,
    pub(super) package: Option<Arc<Package>>,
    pub(super) grading: Option<Grading>,
    /// What Competitive Companion or CPH says of the problem.
    rules: Rules,
    /// What its statement says.
    pub(super) stated: Stated,
    warnings: Vec<String>,
}

/// The limits and the comparison that a statement gives. The default states nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stated {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub comparison: Comparison,
}

/// What decides whether an output is right.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a run has one")]
pub enum Grading {
    /// A comparison with the expected output.
    Compare(Comparison),
    /// A checker of testlib or CMS, or an output validator of Kattis.
    Checker(Answer),
    /// A program that talks to the answer, and is called as testlib's interactors are.
    Interactor {
        /// It gets the paths of the input and of a file for its own output, and ends with status 0 for right.
        interactor: Answer,
        /// What checks that output.
        checker: Option<Answer>,
    },
}

impl Suite {
    /// Finds the tests at a path. Large ones stay in their files.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::find(path, &Lookup::default())
    }

    /// The same, for one answer or one use.
    pub fn find(path: impl AsRef<Path>, lookup: &Lookup) -> Result<Self, Error> {
        let path = path.as_ref();
        let has_extension =
            |wanted: &[&str]| path.extension().is_some_and(|own| wanted.iter().any(|it| own == *it));
        if Package::is_at(path) {
            let mut warnings = Vec::new();
            let package = Package::read(path, &lookup.readable, &mut warnings)?;
            let tests = Vec::from_iter(package.tests.iter().map(|it| it.test.clone()));
            let suite = Self::of_listing(path, Listing { tests, warnings, ..Listing::default() });
            Ok(Self { package: Some(package.into()), ..suite })
        } else if path.is_dir() {
            Ok(Self::of_listing(path, files::in_folder(path, lookup)?))
        } else if has_extension(&["zip", "kpp"]) {
            Err(Error::Usage(format!("{} is an archive: unpack it, and name its folder", path.display())))
        } else if files::is_input(path) && files::output_of(path).is_some() {
            Err(Error::Usage(format!("{} is one test's input: name its folder", path.display())))
        } else {
            let text = read_text(path)?;
            if has_extension(&["json", "prob"])
                || text.trim_start().starts_with('{') && text.contains("\"tests\"")
            {
                return Ok(Self::of_listing(path, files::in_json(path, &text, lookup)?));
            }
            let tests = Tests::of_block(&path.display().to_string(), &text, &block::Options::default())?;
            Ok(Self { path: path.into(), tests, ..Self::default() })
        }
    }

    pub(super) fn of_listing(path: &Path, Listing { tests, rules, warnings, .. }: Listing) -> Self {
        Self { path: path.into(), tests: tests.into(), rules, warnings, ..Self::default() }
    }

    /// Whether a change to this file, which is in a folder of tests, may change them. `name` is its path there.
    pub fn may_depend_on(name: &Path) -> bool {
        let name = name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        files::names::may_be_test(&name)
            || [".prob", ".yaml", RULES_FILE].iter().any(|end| name.ends_with(end))
    }

    /// Reads a block of tests that could be read in two ways. `separator` stands between each input and its output,
    /// and `as_text` takes every input as bare text.
    pub fn read_block(path: impl AsRef<Path>, separator: Option<&str>, as_text: bool) -> Result<Self, Error> {
        let path = path.as_ref();
        let options = block::Options { separator: separator.map(Into::into), text: as_text };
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
        let is_contest = self.tests.block.is_none();
        let rules = (is_contest && self.package.is_none()).then(|| self.rules.clone());
        let arguments =
            self.tests.block.as_ref().and_then(|block| Some(block.tests().first()?.arguments().len()));
        Style {
            optimize: is_contest,
            sanitize: false,
            signature: self.tests.signature(),
            arguments,
            rules,
            package: self.package.clone(),
        }
    }

    /// The limits on an answer, for tests that are no package's. The user's come before the problem's.
    pub(super) fn limits(&self, options: &Options) -> Limits {
        let processor = self.rules.time_limit().or(self.stated.time).filter(|_| options.timeout.is_none());
        let limits = options.limits_with(processor, self.rules.memory_limit().or(self.stated.memory));
        Limits { output: limits.output.max(2 * longest_output(&self.tests)), ..limits }
    }

    /// The grader that the user has asked for, or else the usual one for tests that are no package's.
    pub(super) fn grader(&self, builder: &Builder, host: &mut dyn Host) -> Result<Arc<dyn Grader>, Error> {
        let mut checker = |checker: &Answer| builder.helper(checker, "the checker", host);
        Ok(match (&self.grading, self.rules.checker()) {
            (Some(Grading::Interactor { interactor, checker: own }), _) => {
                let checker = own.as_ref().map(checker).transpose()?.map(Checker::new);
                Arc::new(Interactor { program: builder.helper(interactor, "the interactor", host)?, checker })
            }
            _ if self.rules.interactive => {
                let path = self.path.display();
                return Err(Error::Problem(format!(
                    "{path} is an interactive problem, so it needs an interactor"
                )));
            }
            (Some(Grading::Compare(comparison)), _) => {
                self.tests.grader(comparison.or(self.stated.comparison), None)
            }
            (Some(Grading::Checker(own)), _) => {
                self.tests.grader(Comparison::default(), Some(Checker::new(checker(own)?)))
            }
            (None, Some(path)) => {
                let unfit =
                    |error| Error::Problem(format!("{} names a checker: {error}", self.path.display()));
                let script = Source::read(path).and_then(|it| it.language("python")).map_err(unfit)?;
                Arc::new(Checker::of_cph(checker(&Answer::Source(script))?))
            }
            (None, None) => self.tests.grader(self.stated.comparison, None),
        })
    }

    /// Whether a program decides what is right, and may allow several outputs.
    pub(super) fn has_checker(&self) -> bool {
        match &self.grading {
            Some(grading) => !matches!(grading, Grading::Compare(_)),
            None => {
                self.rules.checker().is_some()
                    || self.package.as_ref().is_some_and(|it| it.metadata.has_validator)
            }
        }
    }

    /// A pass of every test would not tell the score of such a problem.
    pub(super) fn refuse_scoring(&self) -> Result<(), Error> {
        if self.package.as_ref().is_some_and(|package| package.metadata.is_scoring) {
            let path = self.path.display();
            return Err(Error::Problem(format!(
                "{path} is a scoring problem, and niblick cannot work out scores"
            )));
        }
        Ok(())
    }

    pub(super) fn prepare(
        &self,
        seed: u64,
        count: usize,
        builder: &Builder,
        host: &mut dyn Host,
    ) -> Result<Box<Judge>, Error> {
        self.refuse_scoring()?;
        if let Some(contest) = package::Contest::of(self, seed, builder, host)? {
            return Ok(Box::new(move |answer, host| contest.judge(answer, count, host)));
        }
        let (grader, tests) = (self.grader(builder, host)?, self.tests.clone());
        let conventions = self.conventions(&builder.options);
        Ok(with_limits(self.limits(&builder.options), move |answer, host| {
            tests.judge(answer, &grader, &conventions, seed, host)
        }))
    }

    /// The conventions that an answer may use. An exact comparison allows none but a stated one.
    pub(super) fn conventions(&self, options: &Options) -> Conventions {
        let mut conventions = options.conventions.clone();
        if matches!(self.grading, Some(Grading::Compare(Comparison::Exact) | Grading::Interactor { .. })) {
            conventions.stated.get_or_insert_default();
        }
        conventions
    }
}

/// Gives each answer these limits. If the problem has stated the time limit, a timeout's hint says so.
pub(super) fn with_limits(
    limits: Limits,
    judge: impl Fn(&mut Program, &mut dyn Host) -> Result<Report, Error> + 'static,
) -> Box<Judge> {
    Box::new(move |answer, host| {
        answer.limits = limits;
        let mut report = judge(answer, host)?;
        if report.verdict() == Verdict::Timeout && limits.processor.is_some() {
            report.set_hint(Hint::StatedTimeLimit);
        }
        Ok(report)
    })
}

/// The bytes of the longest expected output.
pub(super) fn longest_output(tests: &Tests) -> u64 {
    tests.all.iter().filter_map(|test| Some(test.expected.as_ref()?.size())).max().unwrap_or(0)
}
