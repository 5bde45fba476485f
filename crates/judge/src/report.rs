//! What the referee hands back.

use std::fmt;

use serde::{Serialize, Serializer};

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

/// The referee's decision. It displays as in JSON, such as `output-limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every case was right.
    Pass,
    /// An output was wrong.
    Wrong,
    /// Every bolt was legal, but together they fit no law, or they repeat.
    Biased,
    /// A case failed, and then had another result.
    Flaky,
    /// A process failed before it gave an answer.
    Crash,
    /// A process ran out of time.
    Timeout,
    /// A process wrote more than 16 MiB to one stream.
    OutputLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Wrong => "wrong",
            Self::Biased => "biased",
            Self::Flaky => "flaky",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::OutputLimit => "output-limit",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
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
    pub(crate) hint: Option<&'static str>,
}

impl Report {
    /// The decision.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// How many cases were judged, up to and including the one that failed.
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

    /// The shrunk case, for every verdict but [`Pass`](Verdict::Pass) and [`Biased`](Verdict::Biased).
    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.counterexample.as_ref()
    }

    /// Why the answer did not pass, in a sentence.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The options to try, where the fault may lie in how the answer was judged.
    pub fn hint(&self) -> Option<&str> {
        self.hint
    }
}

/// The smallest input that was found to fail.
///
/// The answer's own text is cut short where it is long, but not escaped: do that before showing it.
#[derive(Clone, Debug, Serialize)]
pub struct Counterexample {
    pub(crate) input: String,
    pub(crate) expected: String,
    pub(crate) actual: String,
    pub(crate) stderr: String,
}

impl Counterexample {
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
}
