//! A problem: a source of cases, perhaps a source of expected outputs, and a grader.

use std::sync::Arc;

use niblick_base::{Error, Execution, Stop, Verdict};
use niblick_formats::Test;
use niblick_shape::Oracle;

use crate::{
    Coverage, Dropped, Failure, Findings, Grader, Hint, Host, Policy, Program, References, Report, trial,
};

/// All that is needed to judge any number of answers.
pub struct Problem<C> {
    /// Where the tests come from.
    pub cases: C,
    /// What gives the right output where a test has none. Without them, such a test can show only a crash or a limit.
    pub references: Option<References>,
    /// What decides whether an output is right.
    pub grader: Arc<dyn Grader>,
}

impl<C: Cases> Problem<C> {
    /// A problem whose tests have their own right outputs.
    pub fn new(cases: C, grader: Arc<dyn Grader>) -> Self {
        Self { cases, references: None, grader }
    }

    /// Runs an answer on the cases, confirms a failure and shrinks it.
    pub fn find(&self, answer: &Program, host: &mut dyn Host) -> Result<Findings<C::Case>, Error> {
        trial::judge(self, answer, host)
    }

    /// The same, with the findings as a report.
    pub fn judge(&self, answer: &Program, host: &mut dyn Host) -> Result<Report, Error> {
        self.report(&self.find(answer, host)?, answer)
    }

    /// The report on some findings.
    pub fn report(&self, findings: &Findings<C::Case>, answer: &Program) -> Result<Report, Error> {
        let mut report = Report::new(findings, answer, self.cases.policy())?;
        self.grader.annotate(answer, &mut report);
        Ok(report)
    }
}

/// A source of cases: listed tests, a puzzle or a stress run.
///
/// Methods that take a [`Stop`] run on the workers' threads, and may run programs.
pub trait Cases: Sync {
    /// What a test is made from.
    type Case: Clone + Send + Sync;

    /// How its answers are judged.
    fn policy(&self) -> Policy;

    /// Starts a pass over the cases. Passes that are told the same results give the same cases.
    fn search(&self) -> impl Search<Self::Case>;

    /// Finishes a case that takes work to make, as by running a generator. `None` means that it gives no test.
    fn complete(&self, case: Self::Case, _stop: &Stop) -> Result<Option<Self::Case>, Error> {
        Ok(Some(case))
    }

    /// The test that a complete case stands for.
    fn test(&self, case: &Self::Case) -> Test;

    /// Whether a validator accepts the input of a case that has no expected output yet.
    fn is_valid(&self, _case: &Self::Case, _stop: &Stop) -> Result<bool, Error> {
        Ok(true)
    }

    /// Whether a failure leaves no need for the later cases, under [`EveryCase`](crate::Extent::EveryCase).
    fn is_decisive(&self, _test: &Test, _verdict: Verdict) -> bool {
        false
    }

    /// Whether a case is still run, for its time, its memory and crashes, if it is too large for the references.
    fn needs_no_output(&self, _case: &Self::Case) -> bool {
        false
    }

    /// Whether a failure should be shrunk.
    fn is_worth_shrinking(&self, _failure: &Failure<Self::Case>) -> bool {
        true
    }

    /// Offers the oracle smaller forms of a failing case, until it accepts none.
    fn shrink(&self, _case: Self::Case, _oracle: &mut dyn Oracle<Self::Case>) {}
}

/// One pass over a problem's cases.
///
/// It is told every result of a batch, in order, before it is asked for the next batch. So what it learns does not
/// depend on the number of threads.
pub trait Search<C> {
    /// The next cases. There are none at the end.
    fn next_batch(&mut self) -> Vec<C>;

    /// Learns what became of a case.
    fn record(&mut self, _outcome: &Outcome<C>) -> Result<(), Error> {
        Ok(())
    }

    /// What the cases so far have covered.
    fn coverage(&self) -> Coverage {
        Coverage::default()
    }

    /// What all the outputs show together, once every case has passed.
    fn conclude(&self) -> Conclusion {
        Conclusion::default()
    }
}

/// A search of one batch.
impl<C> Search<C> for Vec<C> {
    fn next_batch(&mut self) -> Vec<C> {
        std::mem::take(self)
    }
}

/// What became of one case.
pub enum Outcome<C> {
    /// The answer was right.
    Passed(C, Test, Execution),
    /// It was not.
    Failed(Failure<C>),
    /// The answer was not run.
    Dropped(C, Test, Dropped),
}

impl<C> Outcome<C> {
    pub(crate) fn failure(self) -> Option<Failure<C>> {
        if let Self::Failed(failure) = self { Some(failure) } else { None }
    }
}

/// What all the outputs show together. The default is a pass with nothing to add.
#[derive(Clone, Debug, Default)]
pub struct Conclusion {
    /// The verdict and its reason, if the outputs do not fit together.
    pub objection: Option<(Verdict, String)>,
    /// The law that they fit.
    pub law: Option<&'static str>,
    /// What helps to read the result.
    pub hint: Option<Hint>,
}
