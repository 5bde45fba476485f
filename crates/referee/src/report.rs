//! What the referee hands back.

use std::time::Duration;

use niblick_base::{End, Error, Usage, Verdict};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::counterexample::INPUT_KEPT;
use crate::{
    Convention, Counterexample, Extent, Findings, Hint, Policy, Program, Shrinking, StressReport, TestResult,
};

/// The result of judging an answer. It serializes to the command line's JSON.
#[derive(Clone, Debug)]
pub struct Report {
    verdict: Verdict,
    cases: usize,
    seed: u64,
    /// The answer's score, and the one that its post claims.
    score: Option<(usize, Option<usize>)>,
    counterexample: Option<Counterexample>,
    first_failure: Option<Counterexample>,
    reason: Option<String>,
    hint: Option<Hint>,
    shrinking: Option<Shrinking>,
    pub(crate) notes: Vec<String>,
    usage: Usage,
    tests: Vec<TestResult>,
    details: Details,
    convention: Convention,
    pub(crate) stress: Option<StressReport>,
}

/// What one kind of problem adds to a report.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Details {
    /// Nothing.
    Plain,
    /// The law that a passing lightning answer fits, or `any` if none was asked for.
    Law(&'static str),
    /// A pasted block of tests.
    Block {
        /// How many of its lines hold no test.
        skipped: usize,
    },
    /// Tests with the user's interactor. An output is a dialogue, as in an interactive package.
    Dialogue,
    /// A problem package.
    Package {
        /// The limit on processor time that it states, or that its submissions had to be run to set.
        time_limit: Option<Duration>,
        /// Whether an output is a dialogue, with `>` before the answer's lines and `<` before the interactor's.
        is_interactive: bool,
        /// Whether its own validator judged the outputs, so that one may rightly differ from the expected one.
        has_own_validator: bool,
    },
}

impl Report {
    pub(crate) fn new<C>(findings: &Findings<C>, answer: &Program, policy: Policy) -> Result<Self, Error> {
        let is_list = policy.extent == Extent::EveryCase;
        let describe = |failure: &Option<_>| {
            failure.as_ref().map(|it| Counterexample::new(it, answer, policy)).transpose()
        };
        Ok(Self {
            verdict: findings.verdict,
            cases: findings.cases,
            seed: policy.seed,
            score: None,
            counterexample: describe(&findings.smallest)?,
            first_failure: describe(&findings.first)?,
            reason: findings.reason.clone(),
            hint: findings.hint.clone().or_else(|| hint(findings, answer, is_list)),
            shrinking: findings.shrinking,
            notes: notes(findings, answer),
            usage: findings.usage,
            tests: if is_list { findings.tests.clone() } else { Vec::new() },
            details: findings.law.map_or(Details::Plain, Details::Law),
            convention: answer.convention().clone(),
            stress: None,
        })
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
        self.score.map(|(bytes, _)| bytes)
    }

    /// The smallest failure, for every verdict but [`Pass`](Verdict::Pass) and [`Biased`](Verdict::Biased).
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }

    /// The first failure, as it came.
    pub fn first_failure(&self) -> Option<&Counterexample> {
        self.first_failure.as_ref()
    }

    /// Why the answer did not pass, in a sentence.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// Sentences on how the tests were read, and on what is untrue in a post.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Why shrinking ended, if it began.
    pub fn shrinking(&self) -> Option<Shrinking> {
        self.shrinking
    }

    /// What a stress run has to add.
    pub fn stress(&self) -> Option<&StressReport> {
        self.stress.as_ref()
    }

    /// How each test went, if the tests were listed and not made.
    pub fn tests(&self) -> &[TestResult] {
        &self.tests
    }

    /// What to try, where the verdict may be due to how the answer was judged.
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// The most that any case took.
    pub fn usage(&self) -> Usage {
        self.usage
    }

    /// What its kind of problem adds.
    pub fn details(&self) -> Details {
        self.details
    }

    /// The convention under which the answer was judged.
    pub fn convention(&self) -> &Convention {
        &self.convention
    }

    /// Whether the very first case failed, and no other passed.
    pub fn never_passed(&self) -> bool {
        let failed = |test: &TestResult| test.verdict != Verdict::Pass;
        self.first_failure.is_some()
            && if self.tests.is_empty() { self.cases == 1 } else { self.tests.iter().all(failed) }
    }
}

/// For the layers around the loop, which know more of the problem and the answer.
#[doc(hidden)]
impl Report {
    pub fn set_hint(&mut self, hint: Hint) {
        self.hint = Some(hint);
    }

    pub fn set_details(&mut self, details: Details) {
        self.details = details;
    }

    pub fn add_note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// Adds the answer's score, the one that its post claims, and sentences on what is untrue in that post.
    pub fn set_score(&mut self, bytes: usize, claimed: Option<usize>, remarks: Vec<String>) {
        self.score = Some((bytes, claimed));
        self.notes.splice(..0, remarks);
    }

    /// Takes the counterexample of a stress run that started from a failing test of this size, if that is smaller.
    pub fn take_shrunk(&mut self, shrunk: Self, size: u64) {
        let input = shrunk.stress.as_ref().and_then(|stress| Some(stress.test.as_ref()?.0.size()));
        if input.is_some_and(|bytes| bytes < size && bytes <= INPUT_KEPT as u64) {
            (self.counterexample, self.shrinking, self.stress) =
                (shrunk.counterexample, shrunk.shrinking, shrunk.stress);
            self.notes.extend(shrunk.notes);
        } else {
            self.shrinking = shrunk.shrinking.filter(|&end| end != Shrinking::Finished);
        }
    }

    /// Serializes it with other words for its hint.
    pub fn serialize_with_hint<S: Serializer>(
        &self,
        hint: Option<impl Serialize>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let seconds = |time: Duration| time.as_millis() as f64 / 1000.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("verdict", &self.verdict)?;
        map.serialize_entry("cases", &self.cases)?;
        map.serialize_entry("seed", &self.seed)?;
        map.serialize_entry("bytes", &self.bytes())?;
        map.serialize_entry("law", &if let Details::Law(law) = self.details { Some(law) } else { None })?;
        map.serialize_entry("counterexample", &self.counterexample)?;
        map.serialize_entry("reason", &self.reason)?;
        map.serialize_entry("hint", &hint)?;
        map.serialize_entry("shrinking", &self.shrinking)?;
        if !self.notes.is_empty() {
            map.serialize_entry("notes", &self.notes)?;
        }
        if let Details::Block { skipped } = self.details {
            map.serialize_entry("skipped", &skipped)?;
        }
        if self.convention != Convention::default() {
            map.serialize_entry("convention", &self.convention.to_string())?;
        }
        if let Some((_, Some(claimed))) = self.score {
            map.serialize_entry("claimed", &claimed)?;
        }
        map.serialize_entry("seconds", &self.usage.processor.map(seconds))?;
        map.serialize_entry("megabytes", &self.usage.memory.map(|bytes| bytes.div_ceil(1 << 20)))?;
        if let Some(stress) = &self.stress {
            stress.serialize_entries(&mut map)?;
        }
        if !self.tests.is_empty() {
            let failures =
                Vec::from_iter(self.tests.iter().filter(|it| it.verdict != Verdict::Pass).map(|it| &it.name));
            map.serialize_entry("passed", &(self.tests.len() - failures.len()))?;
            map.serialize_entry("failed", &failures.len())?;
            map.serialize_entry("failures", &failures)?;
        }
        if let Details::Package { time_limit: Some(limit), .. } = self.details {
            map.serialize_entry("time_limit", &seconds(limit))?;
        }
        map.end()
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize_with_hint(self.hint(), serializer)
    }
}

/// Sentences on how the answer was called.
fn notes<C>(findings: &Findings<C>, answer: &Program) -> Vec<String> {
    let called = answer.function.as_ref().filter(|function| function.has_others).map(|function| {
        match &*function.name {
            "" => "Its anonymous function was called.".into(),
            name => format!("Of its functions, `{name}` was called."),
        }
    });
    let convention = answer.convention().sentence().map(|sentence| match findings.first {
        None => sentence,
        Some(_) => format!("{sentence} Inputs and outputs are shown in the form of the tests."),
    });
    called.into_iter().chain(convention).collect()
}

fn hint<C>(findings: &Findings<C>, answer: &Program, is_list: bool) -> Option<Hint> {
    let first = findings.first.as_ref()?;
    let alike = |test: &TestResult| test.reason.as_ref() == Some(&first.reason);
    let is_very_first = if is_list { findings.tests.iter().all(alike) } else { findings.cases == 1 };
    let printed = first.run.stdout.excerpt(100).is_ok_and(|start| !start.trim().is_empty());
    match first.run.end {
        End::MemoryLimit(_) => Some(Hint::OutOfMemory),
        _ if !is_very_first || first.meaning.is_some() || answer.function.is_some() => first.hint.clone(),
        End::Success if !printed => Some(Hint::NeverStarted),
        End::Status(_) | End::Signal(_) if !printed || !is_list => Some(Hint::NeverStarted),
        _ => None,
    }
}
