//! A whole package: every input against its validators, and every submission against its folder.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use niblick_base::{Call, Data, Error, Execution, Limits, Stop, Verdict};
use niblick_formats::Test;
use niblick_formats::files::package::{Expectation, Package};
use niblick_referee::{Fault, Grader, Hint, Host, Listed, Problem, Program, TestResult};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::contest::{Contest, PROVISIONAL, slowest_in_time};
use super::validation::InputValidators;
use crate::processes::diagnosis;

/// The result of judging a package's own submissions.
#[derive(Clone, Debug)]
pub struct Verification {
    inputs: Vec<TestResult>,
    unchecked: Vec<String>,
    submissions: Vec<Submission>,
    time_limit: Option<Duration>,
    hint: Option<Hint>,
}

impl Verification {
    /// Whether every input is valid, and every submission that could be run got its verdict.
    pub fn passed(&self) -> bool {
        self.inputs.iter().all(|input| input.verdict == Verdict::Pass)
            && self.submissions.iter().all(|submission| submission.is_as_expected() != Some(false))
    }

    /// What the input validators made of each test, in order.
    pub fn inputs(&self) -> &[TestResult] {
        &self.inputs
    }

    /// A sentence for each input validator that could not be run, or for the lack of any.
    pub fn unchecked(&self) -> &[String] {
        &self.unchecked
    }

    /// The submissions, the accepted ones first.
    pub fn submissions(&self) -> &[Submission] {
        &self.submissions
    }

    /// The limit on processor time, which the package states or its submissions set.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// After a failure, what confinement kept from the package's programs.
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }
}

/// How one of a package's submissions went. It serializes to the command line's JSON.
#[derive(Clone, Debug)]
pub struct Submission {
    name: String,
    expected: Vec<Verdict>,
    verdict: Option<Verdict>,
    is_as_expected: Option<bool>,
    reason: Option<String>,
    tests: Vec<TestResult>,
}

impl Submission {
    /// Its path under `submissions/`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The verdicts of which its folder asks for one. There are none if nothing says.
    pub fn expected(&self) -> &[Verdict] {
        &self.expected
    }

    /// Its verdict, unless it was not run.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Whether it did as its folder says. One that does not compile has not. `None` means that its language is
    /// not installed.
    pub fn is_as_expected(&self) -> Option<bool> {
        self.is_as_expected
    }

    /// Why it failed a test, or was not run.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The tests that it ran, from the first up to the one that settled the matter.
    pub fn tests(&self) -> &[TestResult] {
        &self.tests
    }

    fn unbuilt(name: &str, expectation: &Expectation, error: Error) -> Result<Self, Error> {
        let is_as_expected = match error {
            Error::CannotRun { .. } => None,
            Error::Compilation { .. } => Some(false),
            error => return Err(error),
        };
        let reason = Some(error.to_string().replacen("the answer", "it", 1));
        Ok(Self {
            name: name.into(),
            expected: expectation.verdicts(),
            verdict: None,
            is_as_expected,
            reason,
            tests: Vec::new(),
        })
    }

    fn judged(name: &str, expectation: &Expectation, tests: Vec<TestResult>) -> Self {
        let names: Vec<_> = tests.iter().map(|test| test.name.to_string()).collect();
        let results: Vec<_> = names.iter().zip(&tests).map(|(name, test)| (&**name, test.verdict)).collect();
        let (is_met, telling) = expectation.judge(&results);
        let telling = telling.map(|place| &tests[place]);
        Self {
            name: name.into(),
            expected: expectation.verdicts(),
            verdict: Some(telling.map_or(Verdict::Pass, |test| test.verdict)),
            is_as_expected: Some(is_met),
            reason: telling.map(|test| {
                format!("on {}, {}", test.name, test.reason.as_deref().unwrap_or("it was right"))
            }),
            tests,
        }
    }
}

impl Serialize for Submission {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let expected: Vec<_> = self.expected.iter().map(Verdict::to_string).collect();
        let verdict = match (self.verdict, self.is_as_expected) {
            (Some(verdict), _) => verdict.to_string(),
            (None, Some(_)) => "compile-error".into(),
            (None, None) => "not-run".into(),
        };
        let seconds =
            self.tests.iter().map(|test| test.time).max().map(|time| time.as_millis() as f64 / 1000.0);
        let mut object = serializer.serialize_struct("Submission", 6)?;
        object.serialize_field("submission", &self.name)?;
        object.serialize_field("expected", &Some(expected.join(" or ")).filter(|words| !words.is_empty()))?;
        object.serialize_field("verdict", &verdict)?;
        object.serialize_field("ok", &self.is_as_expected)?;
        object.serialize_field("seconds", &seconds)?;
        object.serialize_field("reason", &self.reason)?;
        object.end()
    }
}

impl Contest {
    /// `on_submission` gets each result as soon as it and those before it are known.
    pub fn verify(
        &self,
        on_submission: &mut dyn FnMut(&Submission),
        host: &mut dyn Host,
    ) -> Result<Verification, Error> {
        let Package { expectations, metadata, .. } = &*self.package;
        let names = self.package.submissions()?;
        let validators = InputValidators::build(self, 0, host)?;
        let unchecked = validators.missing.clone();
        let validation = Validation { package: Arc::clone(&self.package), validators };
        let nothing = Program::new(|_: &str| String::new(), Limits::default());
        let inputs = Problem::new(Listed::all(&self.tests, self.seed), Arc::new(validation))
            .find(&nothing, host)?
            .tests;

        let (mut submissions, mut early) = (Vec::new(), BTreeMap::new());
        let mut finish = |place: usize, submission| {
            early.insert(place, submission);
            while let Some(next) = early.remove(&submissions.len()) {
                on_submission(&next);
                submissions.push(next);
            }
        };
        // Those that set the time limit go first. One that does so on every test is then judged too.
        let (mut waiting, mut slowest) = (Vec::new(), None);
        for (place, (name, program)) in names.iter().zip(self.submissions(&names, host)?).enumerate() {
            let expectation = expectations.of(name);
            let tests = expectation.lower_bound(&self.tests.all);
            match program {
                Err(error) => finish(place, Submission::unbuilt(name, &expectation, error)?),
                Ok(mut program) if metadata.time_limit.is_none() && !tests.is_empty() => {
                    let results =
                        self.run_submission(&mut program, &tests, &expectation, Some(PROVISIONAL), host)?;
                    slowest = slowest.max(slowest_in_time(&results));
                    if tests.len() == self.tests.all.len() {
                        finish(place, Submission::judged(name, &expectation, results));
                    } else {
                        waiting.push((place, program));
                    }
                }
                Ok(program) => waiting.push((place, program)),
            }
        }
        let time_limit = metadata.time_limit.or(slowest.map(|time| metadata.limit_from(time)));
        for (place, mut program) in waiting {
            finish(place, self.judge_submission(&names[place], &mut program, time_limit, host)?);
        }
        let mut verification = Verification { inputs, unchecked, submissions, time_limit, hint: None };
        if !verification.passed() {
            verification.hint = diagnosis::denials(&self.builder);
        }
        Ok(verification)
    }

    /// Judges a submission with the time limit. If it must run out of time, it must also do so with a margin.
    fn judge_submission(
        &self,
        name: &str,
        program: &mut Program,
        time_limit: Option<Duration>,
        host: &mut dyn Host,
    ) -> Result<Submission, Error> {
        let expectation = &self.package.expectations.of(name);
        let results = self.run_submission(program, &self.tests.all, expectation, time_limit, host)?;
        let mut submission = Submission::judged(name, expectation, results);
        let Some(limit) = time_limit.filter(|_| submission.is_as_expected == Some(true)) else {
            return Ok(submission);
        };
        let margin = self.package.metadata.timeout_margin;
        for mut tests in expectation.upper_bounds(&self.tests.all) {
            let was_quick = |test: &Test| {
                submission
                    .tests
                    .iter()
                    .any(|it| Some(&it.name) == test.name.as_ref() && it.verdict != Verdict::Timeout)
            };
            tests.retain(|test| !was_quick(test));
            let is_timeout = |_: &Test, verdict| verdict == Verdict::Timeout;
            let report = self.run(program, &tests, Some(limit.mul_f64(margin)), is_timeout, host)?;
            if report.tests().iter().all(|test| test.verdict != Verdict::Timeout) {
                submission.is_as_expected = Some(false);
                submission.reason =
                    Some(format!("it must take {margin} times the time limit, and is quicker than that"));
            }
        }
        Ok(submission)
    }
}

/// A grader that looks only at a test's input, and so needs no answer.
struct Validation {
    package: Arc<Package>,
    validators: InputValidators,
}

impl Grader for Validation {
    fn check(
        &self,
        test: &Test,
        _: &Data,
        _: &Program,
        _: &Execution,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error> {
        let like = &self.package.tests[test.index.unwrap_or_default()];
        Ok(self.validators.check(like, &test.input, stop)?.map(|reason| Fault::wrong("", reason)))
    }

    fn attempt(
        &self,
        test: &Test,
        program: &Program,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), Error> {
        let run = Execution::default();
        let fault = self.check(test, &run.stdout, program, &run, call.stop)?;
        Ok((run, fault))
    }
}
