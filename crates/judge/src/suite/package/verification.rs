//! A whole package: every input against its validators, and every submission against its folder.

use std::time::Duration;

use niblick_referee::{
    self as referee, Call, Data, Execution, Fault, Findings, Policy, Problem, Program, Search, Stop, Test,
};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::Package;
use super::contest::{Contest, PROVISIONAL, slowest_in_time};
use super::expectations::Expectation;
use super::programs::build_all;
use super::validation::InputValidators;
use crate::judging::Host;
use crate::{Error, TestResult, Verdict};

/// The result of judging a package's own submissions.
#[derive(Clone, Debug)]
pub struct Verification {
    inputs: Vec<TestResult>,
    unchecked: Vec<String>,
    submissions: Vec<Submission>,
    time_limit: Option<Duration>,
    pub(crate) hint: Option<String>,
}

impl Verification {
    /// Whether every input is valid, and every submission that could be run got its verdict.
    pub fn passed(&self) -> bool {
        self.inputs.iter().all(|input| input.verdict() == Verdict::Pass)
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

    /// After a failure, what confinement kept from the package's programs, and how to allow it.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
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

    fn judged(name: &str, expectation: &Expectation, findings: Findings<usize>) -> Self {
        let tests: Vec<_> = findings.tests.into_iter().map(TestResult).collect();
        let results: Vec<_> = tests.iter().map(|test| (test.name(), test.verdict())).collect();
        let (is_met, telling) = expectation.judge(&results);
        let telling = telling.map(|place| &tests[place]);
        Self {
            name: name.into(),
            expected: expectation.verdicts(),
            verdict: Some(telling.map_or(Verdict::Pass, TestResult::verdict)),
            is_as_expected: Some(is_met),
            reason: telling
                .map(|test| format!("on {}, {}", test.name(), test.reason().unwrap_or("it was right"))),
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
            self.tests.iter().map(TestResult::time).max().map(|time| time.as_millis() as f64 / 1000.0);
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

pub(crate) fn verify(package: &Package, host: &mut Host) -> Result<Verification, Error> {
    let names = package.submissions()?;
    let contest = Contest::new(package, host)?;
    let validators = InputValidators::build(package, host)?;
    let inputs = host.judge(&Inputs { package, validators: &validators }, &|_: &str| String::new())?;
    let built = build_all(package, host, &names, |builder, name, stop| builder.submission(name, stop))?;

    // Those that set the time limit go first.
    let mut waiting: Vec<_> =
        names.iter().map(|name| (name, package.expectations.of(name))).zip(built).enumerate().collect();
    waiting.sort_by_key(|(_, ((_, expectation), _))| !expectation.sets_time_limit);
    let stated = package.metadata.time_limit;
    let mut slowest = None;
    let limit = |slowest: Option<Duration>| stated.or(slowest.map(|time| package.metadata.limit_from(time)));
    let mut submissions = Vec::new();
    for (place, ((name, expectation), program)) in waiting {
        let submission = match program {
            Err(error) => Submission::unbuilt(name, &expectation, error)?,
            Ok(mut program) => {
                let processor =
                    if expectation.sets_time_limit { stated.or(Some(PROVISIONAL)) } else { limit(slowest) };
                let findings = contest.run_submission(&mut program, &expectation, processor, host)?;
                slowest = slowest.max(slowest_in_time(&findings).filter(|_| expectation.sets_time_limit));
                Submission::judged(name, &expectation, findings)
            }
        };
        submissions.push((place, submission));
    }
    submissions.sort_by_key(|&(place, _)| place);
    Ok(Verification {
        inputs: inputs.tests.into_iter().map(TestResult).collect(),
        unchecked: validators.missing,
        submissions: submissions.into_iter().map(|(_, submission)| submission).collect(),
        time_limit: limit(slowest),
        hint: None,
    })
}

/// The validation of every input, as a problem that needs no answer.
struct Inputs<'a> {
    package: &'a Package,
    validators: &'a InputValidators,
}

impl Problem for Inputs<'_> {
    type Case = usize;

    fn policy(&self) -> Policy {
        Policy { search: Search::EveryCase, shrinks: false, status_matters: true, random: false }
    }

    fn cases(&self) -> impl Iterator<Item = usize> {
        0..self.package.tests.len()
    }

    fn input(&self, &number: &usize) -> Data {
        self.package.tests[number].test.input.clone()
    }

    fn name(&self, &number: &usize) -> Option<String> {
        Some(self.package.tests[number].test.name.clone())
    }

    fn expected(&self, _: &usize, _: &Data, _: &Stop) -> Result<Option<Data>, referee::Error> {
        Ok(Some(Data::default()))
    }

    fn check(&self, test: &Test<usize>, _: &Data, stop: &Stop) -> Result<Option<Fault>, referee::Error> {
        let objection = self.validators.objection(&self.package.tests[test.case], &test.input, stop)?;
        Ok(objection.map(|reason| Fault::Wrong { meaning: String::new(), reason }))
    }

    fn attempt(
        &self,
        test: &Test<usize>,
        _: &dyn Program,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), referee::Error> {
        Ok((Execution::default(), self.check(test, &test.expected, call.stop)?))
    }
}
