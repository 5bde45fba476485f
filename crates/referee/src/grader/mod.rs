//! Whether an output is right. Every command uses these same graders.

mod checker;
mod decision;
mod literals;
mod tokens;

use niblick_base::{Call, Data, Error, Execution, Stop, Verdict};
use niblick_formats::Test;

pub use self::checker::Checker;
pub use self::decision::Decision;
pub use self::literals::Literals;
pub use self::tokens::Words;
use crate::{Hint, Program, Report};

/// Decides whether a run's output is right.
pub trait Grader: Send + Sync {
    /// What is wrong with the output of a program's run, if anything.
    fn check(
        &self,
        test: &Test,
        expected: &Data,
        program: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Fault>, Error>;

    /// Whether a failing exit status is a crash even after a right output.
    fn status_matters(&self) -> bool {
        true
    }

    /// Whether it talks to a program, so that only [`attempt`](Self::attempt) can judge one.
    fn is_interactive(&self) -> bool {
        false
    }

    /// Runs a program, and checks its output unless its end has settled the verdict. An interactor does both at once.
    fn attempt(
        &self,
        test: &Test,
        program: &Program,
        call: &Call,
    ) -> Result<(Execution, Option<Fault>), Error> {
        let run = program.run(call)?;
        let expected = test.expected.as_ref().filter(|_| run.end.has_answer(self.status_matters()));
        let fault =
            expected.map(|expected| self.check(test, expected, program, &run, call.stop)).transpose()?;
        Ok((run, fault.flatten()))
    }

    /// A reference's output as what is expected of others, unless it does not pass the check itself.
    fn expectation(
        &self,
        test: &Test,
        reference: &Program,
        run: &Execution,
        stop: &Stop,
    ) -> Result<Option<Data>, Error> {
        Ok(self.check(test, &run.stdout, reference, run, stop)?.is_none().then(|| run.stdout.clone()))
    }

    /// Adds what it has learned about an answer to the report on it.
    fn annotate(&self, _answer: &Program, _report: &mut Report) {}
}

/// What is wrong with one output. Reasons are clauses without a capital or a full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It is an answer, but not the right one.
    Wrong {
        /// The same for every spelling of this answer. An answer whose meaning changes is flaky.
        meaning: String,
        /// Why it is wrong.
        reason: String,
        /// What might make it right.
        hint: Option<Hint>,
    },
    /// It does not have the form of an answer. After an error that is a crash, and after a timeout it says why.
    Unreadable(String),
    /// A second run on the same input printed something else.
    Unrepeatable(String),
}

impl Fault {
    /// Why the output is not right.
    pub fn into_reason(self) -> String {
        let (Self::Wrong { reason, .. } | Self::Unreadable(reason) | Self::Unrepeatable(reason)) = self;
        reason
    }

    /// A wrong answer with this meaning. A program that reads memory which it never set prints other text each time,
    /// and is wrong all the same, so most graders give every wrong output the empty meaning.
    pub fn wrong(meaning: impl Into<String>, reason: impl Into<String>) -> Self {
        Self::Wrong { meaning: meaning.into(), reason: reason.into(), hint: None }
    }
}

/// How the user wants outputs compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    /// Word by word, or for a block of tests by value.
    Loose {
        /// How far a number may be off, absolutely or relatively.
        tolerance: Option<f64>,
        /// Whether the items may come in any order.
        unordered: bool,
        /// Whether `YES` counts as `yes`.
        ignore_case: bool,
    },
    /// Line by line, but for trailing spaces.
    Exact,
}

impl Comparison {
    /// The comparison that a statement asks for.
    pub fn of_statement(statement: &niblick_shape::Statement) -> Self {
        // The expected output is the reference's, which may be off by as much as the answer's.
        let tolerance = statement.tolerance.map(|error| 2.0 * error).filter(|&error| error < 1.0);
        Self::Loose { tolerance, unordered: false, ignore_case: statement.ignores_case }
    }

    /// The comparison for a user's choices. It is an error if they contradict each other.
    pub fn new(exact: bool, tolerance: Option<f64>, unordered: bool) -> Result<Self, Error> {
        match tolerance {
            // A relative error of 1 would let 0 stand for any number.
            Some(error) if !(0.0..1.0).contains(&error) => {
                Err(Error::Usage("a tolerance is at least 0 and less than 1, such as 1e-6".into()))
            }
            _ if !exact => Ok(Self::Loose { tolerance, unordered, ignore_case: false }),
            None if !unordered => Ok(Self::Exact),
            _ => Err(Error::Usage("an exact comparison has no tolerance, and keeps the order".into())),
        }
    }

    /// The same comparison, but `YES` counts as `yes`. An exact one stays as it is.
    #[must_use]
    pub fn ignoring_case(self) -> Self {
        match self {
            Self::Loose { tolerance, unordered, .. } => {
                Self::Loose { tolerance, unordered, ignore_case: true }
            }
            Self::Exact => self,
        }
    }

    /// The same comparison, with the freedoms of another added. Its own tolerance wins, and an exact one stays as it is.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (
                Self::Loose { tolerance, unordered, ignore_case },
                Self::Loose { tolerance: other, ignore_case: also, .. },
            ) => Self::Loose { tolerance: tolerance.or(other), unordered, ignore_case: ignore_case || also },
            _ => self,
        }
    }
}

impl Default for Comparison {
    fn default() -> Self {
        Self::Loose { tolerance: None, unordered: false, ignore_case: false }
    }
}

/// Compares outputs as contest judges do.
pub enum Tokens {
    /// Word by word.
    Ordered(Words),
    /// The same, but the lines may come in any order, or the words of a lone line.
    Unordered(Words),
    /// Line by line.
    Lines,
}

impl From<Comparison> for Tokens {
    fn from(comparison: Comparison) -> Self {
        let Comparison::Loose { tolerance, unordered, ignore_case } = comparison else { return Self::Lines };
        let words = Words {
            case_sensitive: !ignore_case,
            space_sensitive: false,
            exact_integers: true,
            absolute_tolerance: tolerance,
            relative_tolerance: tolerance,
        };
        if unordered { Self::Unordered(words) } else { Self::Ordered(words) }
    }
}

impl Grader for Tokens {
    fn check(
        &self,
        _: &Test,
        expected: &Data,
        _: &Program,
        run: &Execution,
        _: &Stop,
    ) -> Result<Option<Fault>, Error> {
        Ok(match self {
            Self::Ordered(words) => words.compare(expected, &run.stdout)?,
            Self::Unordered(words) => words.compare_unordered(expected, &run.stdout)?,
            Self::Lines => tokens::compare_lines(expected, &run.stdout)?,
        })
    }

    fn expectation(&self, _: &Test, _: &Program, run: &Execution, _: &Stop) -> Result<Option<Data>, Error> {
        Ok(Some(run.stdout.clone()))
    }

    fn annotate(&self, _: &Program, report: &mut Report) {
        let (Self::Ordered(words) | Self::Unordered(words)) = self else { return };
        let shown = if report.tests().is_empty() { report.counterexample() } else { report.first_failure() };
        let shown = shown.filter(|_| report.verdict() == Verdict::Wrong && report.hint().is_none());
        if let Some(hint) = shown.and_then(|failure| words.hint(failure.expected(), failure.actual())) {
            report.set_hint(hint);
        }
    }
}
