//! What the referee hands back.

use std::time::Duration;

use niblick_referee::{End, Failure, Findings, Problem, Search, Shrinking, Verdict, trim_lines, words};
use serde::{Serialize, Serializer};

use crate::{Error, StressReport};

/// The most characters of an input that a report keeps.
const INPUT_KEPT: usize = 1 << 20;

const NEVER_STARTED: &str = "The very first case gave no answer. If the source is in another language or \
    version, name it with --lang or give its command with --run. If it is a function, give --function, or call it \
    from a --footer. If it reads its arguments, give --input args.";

const OUT_OF_MEMORY: &str =
    "If the problem allows more memory, give it with --memory. --memory 0 lifts the limit.";

const NEARLY_EQUAL: &str = "If the problem allows a small error, give it with --tolerance, such as 1e-6.";

/// An input with its right answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Case {
    pub(crate) input: String,
    pub(crate) expected: String,
}

impl Case {
    /// What an answer reads, with its final newline.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// What `niblick` itself would print, without a newline.
    pub fn expected(&self) -> &str {
        &self.expected
    }
}

/// The result of judging an answer. It serializes to the command line's JSON.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub(crate) verdict: Verdict,
    pub(crate) cases: usize,
    pub(crate) seed: u64,
    pub(crate) bytes: Option<usize>,
    pub(crate) law: Option<&'static str>,
    pub(crate) counterexample: Option<Counterexample>,
    pub(crate) reason: Option<String>,
    pub(crate) hint: Option<String>,
    pub(crate) shrinking: Option<Shrinking>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
    /// How many lines of a block hold no test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) skipped: Option<usize>,
    /// The score in a post's heading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) claimed: Option<usize>,
    #[serde(rename = "seconds", serialize_with = "seconds")]
    pub(crate) processor_time: Option<Duration>,
    #[serde(rename = "megabytes", serialize_with = "megabytes")]
    pub(crate) memory: Option<u64>,
    #[serde(flatten)]
    pub(crate) stress: Option<StressReport>,
    #[serde(flatten, serialize_with = "totals")]
    pub(crate) tests: Vec<TestResult>,
    #[serde(skip)]
    pub(crate) first_failure: Option<Counterexample>,
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "seconds")]
    pub(crate) time_limit: Option<Duration>,
    #[serde(skip)]
    pub(crate) is_dialogue: bool,
    #[serde(skip)]
    pub(crate) has_own_validator: bool,
}

fn seconds<S: Serializer>(time: &Option<Duration>, serializer: S) -> Result<S::Ok, S::Error> {
    time.map(|time| time.as_millis() as f64 / 1000.0).serialize(serializer)
}

fn megabytes<S: Serializer>(bytes: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    bytes.map(|bytes| bytes.div_ceil(1 << 20)).serialize(serializer)
}

fn totals<S: Serializer>(tests: &[TestResult], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Totals<'a> {
        passed: usize,
        failed: usize,
        failures: Vec<Name<'a>>,
    }
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Name<'a> {
        Line(usize),
        File(&'a str),
    }
    fn name(test: &TestResult) -> Name<'_> {
        let line = test.name().strip_prefix("line ").and_then(|number| number.parse().ok());
        line.map_or(Name::File(test.name()), Name::Line)
    }
    let failures: Vec<_> = tests.iter().filter(|test| test.verdict() != Verdict::Pass).map(name).collect();
    let totals = Totals { passed: tests.len() - failures.len(), failed: failures.len(), failures };
    (!tests.is_empty()).then_some(totals).serialize(serializer)
}

impl Report {
    /// `kept` is the most characters of an output that it keeps.
    pub(crate) fn new<P: Problem>(
        problem: &P,
        findings: &Findings<P::Case>,
        seed: u64,
        kept: usize,
    ) -> Result<Self, Error> {
        let describe = |failure: &Option<_>| {
            failure.as_ref().map(|it| Counterexample::new(problem, it, kept)).transpose()
        };
        let is_list = problem.policy().search == Search::EveryCase;
        Ok(Self {
            verdict: findings.verdict,
            cases: findings.cases,
            seed,
            bytes: None,
            law: findings.law,
            counterexample: describe(&findings.smallest)?,
            reason: findings.reason.clone(),
            hint: findings.hint.clone().or(hint(findings, is_list).map(String::from)),
            shrinking: findings.shrinking,
            stress: None,
            notes: Vec::new(),
            skipped: None,
            claimed: None,
            processor_time: findings.usage.processor,
            memory: findings.usage.memory,
            tests: findings.tests.iter().cloned().map(TestResult).collect(),
            first_failure: describe(&findings.first)?,
            time_limit: None,
            is_dialogue: false,
            has_own_validator: false,
        })
    }

    /// Whether the very first case failed, and no other passed.
    #[cfg(feature = "processes")]
    pub(crate) fn never_passed(&self) -> bool {
        let is_list = !self.tests.is_empty();
        let failed = |test: &TestResult| test.verdict() != Verdict::Pass;
        self.first_failure.is_some() && if is_list { self.tests.iter().all(failed) } else { self.cases == 1 }
    }

    /// The report on an answer that was called as a function, if it was, and so needs no word on how to start it.
    pub(crate) fn of_function(self, is_function: bool) -> Self {
        Self { hint: self.hint.filter(|hint| !is_function || hint != NEVER_STARTED), ..self }
    }

    /// The decision.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// How many cases were judged: all the listed tests, or those up to and including the first failure.
    pub fn cases(&self) -> usize {
        self.cases
    }

    /// The score, unless the answer is a command.
    pub fn bytes(&self) -> Option<usize> {
        self.bytes
    }

    /// The law that a passing lightning answer fits, or `any` if none was asked for.
    pub fn law(&self) -> Option<&str> {
        self.law
    }

    /// The smallest failure, for every verdict but [`Pass`](Verdict::Pass) and [`Biased`](Verdict::Biased).
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }

    /// Why the answer did not pass, in a sentence.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The options to try, where the fault may lie in how the answer was judged.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_deref()
    }

    /// Sentences on how the tests were read, and on what is untrue in a post.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Why shrinking ended, if it began.
    pub fn shrinking(&self) -> Option<Shrinking> {
        self.shrinking
    }

    /// The greatest processor time that a case took, where the system tells.
    pub fn processor_time(&self) -> Option<Duration> {
        self.processor_time
    }

    /// The most bytes of memory that a process took, where the system tells.
    pub fn memory(&self) -> Option<u64> {
        self.memory
    }

    /// What a stress run has to add.
    pub fn stress(&self) -> Option<&StressReport> {
        self.stress.as_ref()
    }

    /// How each test went, if the tests were listed and not made.
    pub fn tests(&self) -> &[TestResult] {
        &self.tests
    }

    /// The limit on processor time that a package states, or that its submissions had to be run to set.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// Whether the problem is interactive. An output is then the dialogue, with `>` before the answer's lines and
    /// `<` before the interactor's.
    pub fn is_interactive(&self) -> bool {
        self.is_dialogue
    }

    /// Whether a package's own validator judged the outputs, so that one may rightly differ from the expected one.
    #[doc(hidden)]
    pub fn has_own_validator(&self) -> bool {
        self.has_own_validator
    }

    /// The first failure, as it came.
    pub fn first_failure(&self) -> Option<&Counterexample> {
        self.first_failure.as_ref()
    }
}

/// What to try, where the fault may lie in how the answer was judged.
fn hint<C>(findings: &Findings<C>, is_list: bool) -> Option<&'static str> {
    let first = findings.first.as_ref()?;
    let alike = |test: &niblick_referee::TestResult| test.reason.as_ref() == Some(&first.reason);
    let is_very_first = if is_list { findings.tests.iter().all(alike) } else { findings.cases == 1 };
    let printed = first.run.stdout.excerpt(100).is_ok_and(|start| !start.trim().is_empty());
    match first.run.end {
        End::MemoryLimit(_) => Some(OUT_OF_MEMORY),
        _ if first.reason.ends_with(words::NEARLY) => Some(NEARLY_EQUAL),
        _ if !is_very_first || first.meaning.is_some() => None,
        End::Success if !printed => Some(NEVER_STARTED),
        End::Status(_) | End::Signal(_) if !printed || !is_list => Some(NEVER_STARTED),
        _ => None,
    }
}

/// How one listed test went.
#[derive(Clone, Debug)]
pub struct TestResult(pub(crate) niblick_referee::TestResult);

impl TestResult {
    /// Its file's name without the extension, or its line.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The decision on this test alone.
    pub fn verdict(&self) -> Verdict {
        self.0.verdict
    }

    /// Why it failed.
    pub fn reason(&self) -> Option<&str> {
        self.0.reason.as_deref()
    }

    /// The processor time that it took, or the wall time where the system does not tell.
    pub fn time(&self) -> Duration {
        self.0.usage.processor.unwrap_or(self.0.usage.wall)
    }
}

/// An input that an answer fails.
///
/// Its texts are cut short where they are long, but not escaped: do that before showing them.
#[derive(Clone, Debug, Serialize)]
pub struct Counterexample {
    pub(crate) input: String,
    pub(crate) expected: String,
    pub(crate) actual: String,
    pub(crate) stderr: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<String>,
    #[serde(skip)]
    pub(crate) reason: String,
    #[serde(skip)]
    pub(crate) end: End,
}

impl Counterexample {
    fn new<P: Problem>(
        problem: &P,
        failure: &Failure<P::Case>,
        kept: usize,
    ) -> Result<Self, niblick_referee::Error> {
        let Failure { test, run, reason, .. } = failure;
        Ok(Self {
            input: test.input.excerpt(INPUT_KEPT)?,
            expected: trim_lines(&test.expected.excerpt(kept)?),
            actual: trim_lines(&run.stdout.excerpt(kept)?),
            stderr: trim_lines(&run.stderr),
            name: problem.name(&test.case),
            reason: reason.clone(),
            end: run.end.clone(),
        })
    }

    /// What the answer read.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// What it should have printed.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// What it printed, without trailing spaces and blank lines.
    pub fn actual(&self) -> &str {
        &self.actual
    }

    /// What it wrote to standard error.
    pub fn stderr(&self) -> &str {
        &self.stderr
    }

    /// The listed test that it is, unless it was made or has been shrunk.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Why it is a failure, in a sentence.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}
