//! Runs a failure again, since a warm start or a busy machine may have caused it.

use niblick_base::{Error, Start, Verdict};

use super::runner::Runner;
use crate::{Cases, Failure, Outcome};

/// How often a failure is run again. An answer that fails at random half of the time is called wrong, and not flaky,
/// once in a million runs.
pub(super) const CONFIRMATIONS: usize = 20;

/// How often a random answer is given a case, to see whether it can fail it.
pub(super) const RANDOM_TRIES: usize = 24;

/// The result of a failing test when it runs alone in a new process. `None` means that only a warm start fails.
pub(super) fn confirm<C: Cases>(
    runner: &mut Runner<C>,
    failure: Failure<C::Case>,
) -> Result<Option<Outcome<C::Case>>, Error> {
    let random = runner.problem.cases.policy().random;
    let is_failure = |outcome: &Outcome<C::Case>| matches!(outcome, Outcome::Failed(_));
    let timed_out = failure.verdict == Verdict::Timeout;
    match failure.run.start {
        Start::Warm => {
            runner.rerun(&failure, if random && !timed_out { RANDOM_TRIES } else { 1 }, is_failure)
        }
        // The machine may have been busy, so the run without parallel work decides.
        _ if timed_out => runner.rerun(&failure, 1, |_| true),
        Start::Shared if !random => {
            let failure = match runner.rerun(&failure, 1, |_| true)? {
                Some(Outcome::Failed(cold)) => cold,
                Some(passed) if runner.rerun(&failure, CONFIRMATIONS, is_failure)?.is_some() => {
                    flaky(&failure, &passed)
                }
                _ => not_reusable(failure),
            };
            Ok(Some(Outcome::Failed(failure)))
        }
        Start::Shared | Start::Cold => Ok(Some(Outcome::Failed(failure))),
    }
}

/// Runs a failure again, and gives it back as flaky if any run has another result.
pub(super) fn contradiction<C: Cases>(
    runner: &mut Runner<C>,
    failure: &Failure<C::Case>,
    times: usize,
) -> Result<Option<Failure<C::Case>>, Error> {
    let differs =
        |again: &Outcome<C::Case>| !matches!(again, Outcome::Failed(again) if is_alike(again, failure));
    Ok(runner.rerun(failure, times, differs)?.map(|other| flaky(failure, &other)))
}

pub(super) fn is_alike<C>(first: &Failure<C>, second: &Failure<C>) -> bool {
    first.verdict == second.verdict && first.meaning == second.meaning
}

/// A failure whose input has also had another outcome.
pub(super) fn flaky<C: Clone>(failure: &Failure<C>, other: &Outcome<C>) -> Failure<C> {
    let otherwise = match other {
        Outcome::Failed(other) => &other.reason,
        _ => "it was right",
    };
    let reason = format!("{}; but on the same input again, {otherwise}", failure.reason);
    Failure { verdict: Verdict::Flaky, reason, ..failure.clone() }
}

fn not_reusable<C>(failure: Failure<C>) -> Failure<C> {
    let reason = format!(
        "the function is right when this is its first call, but after earlier calls {}; a function must be \
         reusable, so it may keep nothing from one call to the next",
        failure.reason
    );
    Failure { verdict: Verdict::Wrong, reason, ..failure }
}
