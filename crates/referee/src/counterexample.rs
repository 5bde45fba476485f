//! A failure as a report shows it.

use niblick_base::{End, Error, clip, trim_lines};
use niblick_formats::TestName;
use serde::Serialize;

use crate::{Extent, Failure, Policy, Program};

/// The most characters of an input that a report keeps.
pub(crate) const INPUT_KEPT: usize = 1 << 20;

/// An input that an answer fails.
///
/// Its texts are cut short where they are long, but not escaped: do that before showing them.
#[derive(Clone, Debug, Serialize)]
pub struct Counterexample {
    input: String,
    expected: String,
    actual: String,
    stderr: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    log: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip)]
    reason: String,
    #[serde(skip)]
    end: End,
    #[serde(skip)]
    has_expected: bool,
}

impl Counterexample {
    pub(crate) fn new<C>(
        Failure { test, run, reason, .. }: &Failure<C>,
        answer: &Program,
        policy: Policy,
    ) -> Result<Self, Error> {
        let name = test.name.as_ref().filter(|_| policy.extent == Extent::EveryCase);
        let log = run
            .reply
            .as_ref()
            .map(|reply| &reply.printed)
            .filter(|it| run.stdout.text().is_ok_and(|output| output != **it));
        Ok(Self {
            input: answer.input(test).excerpt(INPUT_KEPT)?,
            expected: trim_lines(&test.expected.clone().unwrap_or_default().excerpt(policy.output_kept)?),
            actual: trim_lines(&run.stdout.excerpt(policy.output_kept)?),
            stderr: trim_lines(&run.stderr),
            log: log.map_or(String::new(), |printed| trim_lines(&clip(printed, policy.output_kept))),
            name: name.map(TestName::to_string),
            reason: reason.clone(),
            end: run.end.clone(),
            has_expected: test.expected.is_some(),
        })
    }

    /// How the answer's run ended.
    pub fn end(&self) -> &End {
        &self.end
    }

    /// What the answer read.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// What it should have printed.
    pub fn expected(&self) -> &str {
        &self.expected
    }

    /// Whether the right output is known. If not, [`expected`](Self::expected) is empty.
    pub fn has_expected(&self) -> bool {
        self.has_expected
    }

    /// What it printed, without trailing spaces and blank lines.
    pub fn actual(&self) -> &str {
        &self.actual
    }

    /// What it wrote to standard error.
    pub fn stderr(&self) -> &str {
        &self.stderr
    }

    /// What a function printed, if its output is its value.
    pub fn log(&self) -> &str {
        &self.log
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
