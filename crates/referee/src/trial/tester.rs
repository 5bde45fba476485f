//! One case, from its input to its verdict.

use std::time::Duration;

use niblick_base::{Call, Data, End, Error, Limits, Stop, Verdict};
use niblick_formats::Test;

use crate::{Cases, Dropped, Failure, Fault, Outcome, Problem, Program};

/// The part of a run that the workers share.
pub(super) struct Tester<'a, C> {
    pub problem: &'a Problem<C>,
    pub answer: &'a Program,
}

/// How the answer is started.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    pub cold: bool,
    pub timeout: Option<Duration>,
}

impl Mode {
    pub const COLD: Self = Self { cold: true, timeout: None };
}

impl<C: Cases> Tester<'_, C> {
    /// Finds a test's right output if need be, and attempts it.
    pub fn test(
        &self,
        case: C::Case,
        mut test: Test,
        mode: Mode,
        stop: &Stop,
    ) -> Result<Outcome<C::Case>, Error> {
        let is_valid = || self.problem.cases.is_valid(&case, stop);
        let expected = match &self.problem.references {
            _ if test.expected.is_some() => Ok(test.expected.take()),
            Some(references) => references.expect(&test, is_valid, stop)?.map(Some),
            None => is_valid()?.then_some(None).ok_or(Dropped::Invalid),
        };
        match expected {
            Ok(expected) if self.answer.cannot_hold(&test, expected.as_ref()) => {
                Ok(Outcome::Dropped(case, test, Dropped::Inexact))
            }
            Ok(expected) => self.attempt(case, Test { expected, ..test }, mode, stop),
            Err(Dropped::NoOutput { is_too_large: true, .. })
                if self.problem.cases.needs_no_output(&case) =>
            {
                self.attempt(case, test, mode, stop)
            }
            Err(dropped) => Ok(Outcome::Dropped(case, test, dropped)),
        }
    }

    pub fn attempt(
        &self,
        case: C::Case,
        test: Test,
        mode: Mode,
        stop: &Stop,
    ) -> Result<Outcome<C::Case>, Error> {
        let Self { problem: Problem { grader, .. }, answer } = self;
        let wall = mode.timeout.map_or(answer.limits.wall, |brief| brief.min(answer.limits.wall));
        let call = Call {
            cold: mode.cold,
            limits: Limits { wall, ..answer.limits },
            ..answer.call_for(&test, stop)
        };
        let (run, fault) = grader.attempt(&test, answer, &call)?;
        let ended = if run.exception().is_some() {
            format!("it {}", run.ending())
        } else {
            format!("it {}", run.end)
        };
        let (mut meaning, mut hint) = (None, None);
        let (verdict, reason) = match (&run.end, fault) {
            (_, Some(Fault::Wrong { meaning: meant, reason, hint: advice })) => {
                (meaning, hint) = (Some(meant), advice);
                (Verdict::Wrong, reason)
            }
            (_, Some(Fault::Unrepeatable(reason))) => (Verdict::Flaky, reason),
            (End::Timeout(_), Some(Fault::Unreadable(why))) => (Verdict::Timeout, format!("{ended}: {why}")),
            (End::Timeout(_) | End::ProcessorTimeout(_), _) => (Verdict::Timeout, ended),
            (End::MemoryLimit(_), _) => (Verdict::MemoryLimit, ended),
            (End::OutputLimit(_) | End::DiskLimit(_), _) => (Verdict::OutputLimit, ended),
            (End::ProcessLimit(..) | End::Sanitizer(_), _) => (Verdict::Crash, ended),
            (End::Success, None) => return Ok(Outcome::Passed(case, test, run)),
            (End::Success, Some(_)) if is_blank(&run.stdout) => (Verdict::Wrong, "it printed nothing".into()),
            (End::Success, Some(Fault::Unreadable(reason))) => (Verdict::Wrong, reason),
            (_, None) if grader.status_matters() => (Verdict::Crash, ended),
            // Golfed programs often end by an error, so one counts only when no answer came before it.
            (_, None) => return Ok(Outcome::Passed(case, test, run)),
            (_, Some(Fault::Unreadable(_))) if run.exception().is_some() => (Verdict::Crash, ended),
            (_, Some(Fault::Unreadable(_))) => (Verdict::Crash, format!("{ended} before it gave an answer")),
        };
        Ok(Outcome::Failed(Failure { case, test, run, verdict, reason, meaning, hint }))
    }
}

fn is_blank(output: &Data) -> bool {
    matches!(output, Data::Bytes(bytes) if bytes.trim_ascii().is_empty())
}
