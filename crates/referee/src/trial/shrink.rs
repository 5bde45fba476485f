//! Shrinks a failure, and confirms the result.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use niblick_base::{End, Error, Start, Stop, Verdict, lock};
use niblick_shape::Oracle;

use super::confirm::{CONFIRMATIONS, RANDOM_TRIES, contradiction, flaky, is_alike};
use super::runner::Runner;
use super::tester::Mode;
use super::workers::Queue;
use crate::{Cases, Failure, Findings, Outcome, Shrinking, Stage};

/// How long the confirmations of a slow case may take, after the first.
const CONFIRMATION_TIME: Duration = Duration::from_secs(5);

/// How long a caller who has asked to stop waits for the smallest failure to be confirmed.
const PARTING_TIME: Duration = Duration::from_secs(2);

/// Shrinks the smallest failure of the findings.
pub(super) fn shrink<C: Cases>(
    runner: &mut Runner<C>,
    findings: &mut Findings<C::Case>,
) -> Result<(), Error> {
    let Some(original) = findings.smallest.take() else { return Ok(()) };
    let policy = runner.problem.cases.policy();
    // A failure that needs earlier calls, or luck, would not show again in a smaller case.
    let needs_luck =
        original.verdict == Verdict::Flaky || original.run.start == Start::Shared && !policy.random;
    if needs_luck || !runner.problem.cases.is_worth_shrinking(&original) {
        findings.smallest = Some(original);
        return Ok(());
    }
    runner.begin(Stage::Shrinking);
    let mut shrinker = Shrinker::new(runner, &original);
    let (failure, shrinking) = match shrinker.settle(findings.slowest_pass) {
        Ok(settled) => settled,
        Err(Error::Interrupted) if shrinker.runner.settings.report_when_stopped => {
            (shrinker.part()?, Some(Shrinking::Interrupted))
        }
        Err(error) => return Err(error),
    };
    if shrinking == Some(Shrinking::Finished) {
        findings.alternative = shrinker.alternative(&failure)?;
    }
    findings.verdict = failure.verdict;
    findings.reason = Some(failure.reason.clone());
    findings.smallest = Some(failure);
    findings.shrinking = shrinking;
    Ok(())
}

/// Whether an input fails like the original, once that is known. The thread that runs the input holds the lock.
type Known<C> = Arc<Mutex<Option<Option<Failure<C>>>>>;

struct Shrinker<'r, 'a, C: Cases> {
    runner: &'r mut Runner<'a, C>,
    original: &'r Failure<C::Case>,
    best: Failure<C::Case>,
    /// A larger failure that the problem wants to show too.
    kept: Option<Failure<C::Case>>,
    mode: Mode,
    deadline: Duration,
    known: Mutex<HashMap<u64, Known<C::Case>>>,
    /// The inputs that have been the best, to which no step may lead back.
    taken: HashSet<u64>,
    /// The error that ended shrinking, if any.
    error: Option<Error>,
}

impl<'r, 'a, C: Cases> Shrinker<'r, 'a, C> {
    fn new(runner: &'r mut Runner<'a, C>, original: &'r Failure<C::Case>) -> Self {
        let latest = runner.settings.deadline.map(|deadline| deadline.max(runner.after(PARTING_TIME)));
        Self {
            deadline: runner.after(runner.settings.shrink_time).min(latest.unwrap_or(Duration::MAX)),
            kept: None,
            runner,
            original,
            best: original.clone(),
            mode: Mode::COLD,
            known: Mutex::default(),
            taken: HashSet::new(),
            error: None,
        }
    }

    /// The smallest form of the failure that repeats itself, or else a flaky one.
    fn settle(&mut self, slowest_pass: Duration) -> Result<(Failure<C::Case>, Option<Shrinking>), Error> {
        let original = self.original;
        let random = self.runner.problem.cases.policy().random;
        let at_limit = !original.run.end.is_exit();
        if !random
            && !at_limit
            && let Some(flaky) = contradiction(self.runner, original, 1)?
        {
            return Ok((flaky, None));
        }

        // Each candidate that times out costs the whole limit, so first try a shorter limit.
        let brief = (slowest_pass * 10).max(Duration::from_secs(1));
        let hasty = Mode {
            // Nothing could confirm what a random answer does when it starts warm.
            cold: self.runner.cold || random && self.runner.answer.executable.start() == Start::Warm,
            timeout: matches!(original.run.end, End::Timeout(limit) if brief < limit).then_some(brief),
        };
        let careful = (!hasty.cold || hasty.timeout.is_some()).then_some(Mode::COLD);
        for mode in [Some(hasty), careful].into_iter().flatten() {
            let shrinking = Some(self.run_passes(mode)?);
            if self.taken.len() == 1 && at_limit || random && original.verdict != Verdict::Timeout {
                return Ok((self.best.clone(), shrinking));
            }
            let best = &self.best;
            match self.runner.rerun(best, 1, |_| true)? {
                Some(Outcome::Failed(confirmed)) if is_alike(&confirmed, best) && at_limit => {
                    return Ok((confirmed, shrinking));
                }
                Some(Outcome::Failed(confirmed)) if is_alike(&confirmed, best) => {
                    let deadline = Some(self.runner.after(CONFIRMATION_TIME));
                    let flaky = self
                        .runner
                        .until(deadline, |runner| contradiction(runner, &confirmed, CONFIRMATIONS))?;
                    return Ok((flaky.unwrap_or(confirmed), shrinking));
                }
                // A cold start that does not repeat itself is flaky, unless it was just near a limit.
                Some(other) if mode.cold && !at_limit => return Ok((flaky(best, &other), shrinking)),
                _ => {}
            }
        }
        let out_of_time = self.runner.has_passed(self.deadline);
        Ok((original.clone(), out_of_time.then_some(Shrinking::OutOfTime)))
    }

    /// Lets the problem shrink the original failure.
    fn run_passes(&mut self, mode: Mode) -> Result<Shrinking, Error> {
        self.mode = mode;
        self.known = Mutex::default();
        self.taken.clear();
        self.take(self.original.clone());
        let problem = self.runner.problem;
        problem.cases.shrink(self.original.case.clone(), self);
        match self.error.take() {
            Some(error) => Err(error),
            None if self.runner.has_passed(self.deadline) => Ok(Shrinking::OutOfTime),
            None => Ok(Shrinking::Finished),
        }
    }

    fn take(&mut self, failure: Failure<C::Case>) {
        let input = self.runner.answer.input(&failure.test);
        self.taken.insert(input.key());
        self.runner.progress.smallest = Some(input.size());
        self.best = failure;
    }

    /// The failure that was kept, if it is another than the smallest and fails in a new process too.
    fn alternative(&mut self, smallest: &Failure<C::Case>) -> Result<Option<Failure<C::Case>>, Error> {
        let is_other = |kept: &Failure<C::Case>| kept.test.input.key() != smallest.test.input.key();
        let Some(kept) = self.kept.take().filter(is_other) else { return Ok(None) };
        self.runner.stoppable = false;
        Ok(self.runner.rerun(&kept, 1, |_| true)?.and_then(Outcome::failure))
    }

    /// The best failure if it can be confirmed at once, and else the original.
    fn part(&mut self) -> Result<Failure<C::Case>, Error> {
        let best = &self.best;
        if best.run.start == Start::Cold && best.verdict != Verdict::Timeout {
            return Ok(best.clone());
        }
        self.runner.stoppable = false;
        let deadline = Some(self.runner.after(PARTING_TIME));
        let again = self.runner.until(deadline, |runner| runner.rerun(best, 1, |_| true))?;
        let confirmed = again.and_then(Outcome::failure).filter(|again| is_alike(again, best));
        Ok(confirmed.unwrap_or_else(|| self.original.clone()))
    }
}

impl<C: Cases> Oracle<C::Case> for Shrinker<'_, '_, C> {
    fn first_failing(&mut self, candidates: &mut dyn Iterator<Item = C::Case>) -> Option<C::Case> {
        if self.error.is_some() || self.runner.has_passed(self.deadline) {
            return None;
        }
        let Self { mode, ref known, ref taken, original, .. } = *self;
        let tester = self.runner.tester();
        let cases = &tester.problem.cases;
        let by_luck = cases.policy().random && original.verdict != Verdict::Timeout;
        let work = |case, stop: &Stop| {
            let Some(case) = cases.complete(case, stop)? else { return Ok(None) };
            let test = cases.test(&case);
            let key = tester.answer.input(&test).key();
            if taken.contains(&key) {
                return Ok(None);
            }
            let known = Arc::clone(lock(known).entry(key).or_default());
            let mut known = lock(&known);
            if known.is_none() {
                let mut failure = None;
                for _ in 0..if by_luck { RANDOM_TRIES } else { 1 } {
                    let outcome = tester.test(case.clone(), test.clone(), mode, stop)?;
                    failure = outcome.failure().filter(|it| it.verdict == original.verdict);
                    if failure.is_some() {
                        break;
                    }
                }
                *known = Some(failure);
            }
            Ok(known.clone().flatten().map(|mut failure| {
                failure.case = case;
                failure
            }))
        };
        let mut queue = Queue::new(candidates);
        match self
            .runner
            .until(Some(self.deadline), |runner| runner.find(&mut queue, 2, work, |it, _| Ok(it)))
        {
            Ok(failure) => self.take(failure?),
            Err(error) => {
                self.error = Some(error);
                return None;
            }
        }
        Some(self.best.case.clone())
    }

    fn keep(&mut self) {
        self.kept = Some(self.best.clone());
    }
}
