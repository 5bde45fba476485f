//! A whole package: every input against its validators, and every submission against its folder.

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
    pub fn verify(&self, host: &mut dyn Host) -> Result<Verification, Error> {
        let Package { expectations, metadata, .. } = &*self.package;
        let names = self.package.submissions()?;
        let validators = InputValidators::build(self, 0, host)?;
        let unchecked = validators.missing.clone();
        let validation = Validation { package: Arc::clone(&self.package), validators };
        let nothing = Program::new(|_: &str| String::new(), Limits::default());
        let inputs = Problem::new(Listed::all(&self.tests, self.seed), Arc::new(validation))
            .find(&nothing, host)?
            .tests;
        let built = self.submissions(&names, host)?;

        // Those that set the time limit go first.
        let mut waiting: Vec<_> =
            names.iter().map(|name| (name, expectations.of(name))).zip(built).enumerate().collect();
        waiting.sort_by_key(|(_, ((_, expectation), _))| !expectation.sets_time_limit);
        let stated = metadata.time_limit;
        let mut slowest = None;
        let limit = |slowest: Option<Duration>| stated.or(slowest.map(|time| metadata.limit_from(time)));
        let mut submissions = Vec::new();
        for (place, ((name, expectation), program)) in waiting {
            let submission = match program {
                Err(error) => Submission::unbuilt(name, &expectation, error)?,
                Ok(mut program) => {
                    let processor = if expectation.sets_time_limit {
                        stated.or(Some(PROVISIONAL))
                    } else {
                        limit(slowest)
                    };
                    let results = self.run_submission(&mut program, &expectation, processor, host)?;
                    slowest = slowest.max(slowest_in_time(&results).filter(|_| expectation.sets_time_limit));
                    Submission::judged(name, &expectation, results)
                }
            };
            submissions.push((place, submission));
        }
        submissions.sort_by_key(|&(place, _)| place);
        let submissions = submissions.into_iter().map(|(_, submission)| submission).collect();
        let mut verification =
            Verification { inputs, unchecked, submissions, time_limit: limit(slowest), hint: None };
        if !verification.passed() {
            verification.hint = diagnosis::denials(&self.builder);
        }
        Ok(verification)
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
