//! One case, from its input to its verdict.

use std::time::Duration;

use crate::{Call, Data, End, Error, Execution, Failure, Fault, Problem, Program, Stop, Test, Verdict};

/// The part of a run that the workers share.
pub(super) struct Tester<'a, P> {
    pub problem: &'a P,
    pub answer: &'a dyn Program,
}

impl<P> Clone for Tester<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P> Copy for Tester<'_, P> {}

/// How the answer is started.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub cold: bool,
    pub timeout: Option<Duration>,
}

impl Mode {
    pub const COLD: Self = Self { cold: true, timeout: None };
}

pub(super) enum Outcome<C> {
    Passed(Test<C>, Execution),
    Failed(Failure<C>),
}

impl<C> Outcome<C> {
    pub fn failure(self) -> Option<Failure<C>> {
        match self {
            Self::Passed(..) => None,
            Self::Failed(failure) => Some(failure),
        }
    }
}

impl<P: Problem> Tester<'_, P> {
    /// The case's outcome, unless it is dropped.
    pub fn test(
        self,
        case: P::Case,
        input: Data,
        mode: Mode,
        stop: &Stop,
    ) -> Result<Option<Outcome<P::Case>>, Error> {
        let Some(expected) = self.problem.expected(&case, &input, stop)? else { return Ok(None) };
        self.attempt(Test { case, input, expected }, mode, stop).map(Some)
    }

    pub fn attempt(self, test: Test<P::Case>, mode: Mode, stop: &Stop) -> Result<Outcome<P::Case>, Error> {
        let call = Call { cold: mode.cold, timeout: mode.timeout, ..Call::new(&test.input, stop) };
        let (run, fault) = self.problem.attempt(&test, self.answer, &call)?;
        let ended = format!("it {}", run.end);
        let mut meaning = None;
        let (verdict, reason) = match (&run.end, fault) {
            (_, Some(Fault::Wrong { meaning: meant, reason })) => {
                meaning = Some(meant);
                (Verdict::Wrong, reason)
            }
            (End::Timeout(_), Some(Fault::Unreadable(why))) => (Verdict::Timeout, format!("{ended}: {why}")),
            (End::Timeout(_) | End::ProcessorTimeout(_), _) => (Verdict::Timeout, ended),
            (End::MemoryLimit(_), _) => (Verdict::MemoryLimit, ended),
            (End::OutputLimit(_) | End::DiskLimit(_), _) => (Verdict::OutputLimit, ended),
            (End::ProcessLimit(..) | End::Sanitizer(_), _) => (Verdict::Crash, ended),
            (End::Success, None) => return Ok(Outcome::Passed(test, run)),
            (End::Success, Some(_)) if is_blank(&run.stdout) => (Verdict::Wrong, "it printed nothing".into()),
            (End::Success, Some(Fault::Unreadable(reason))) => (Verdict::Wrong, reason),
            (_, None) if self.problem.policy().status_matters => (Verdict::Crash, ended),
            // Golfed programs often end by an error, so one counts only when no answer came before it.
            (_, None) => return Ok(Outcome::Passed(test, run)),
            (_, Some(Fault::Unreadable(_))) => (Verdict::Crash, format!("{ended} before it gave an answer")),
        };
        Ok(Outcome::Failed(Failure { test, run, verdict, reason, meaning }))
    }
}

fn is_blank(output: &Data) -> bool {
    matches!(output, Data::Bytes(bytes) if bytes.trim_ascii().is_empty())
}
