//! The pass over a problem's cases.

use std::collections::HashSet;
use std::sync::Mutex;

use niblick_base::{End, Error, Start, Stop, Verdict, lock};

use super::confirm::confirm;
use super::runner::Runner;
use super::tester::Mode;
use super::workers::Queue;
use crate::{Cases, Dropped, Extent, Failure, Findings, Host, Outcome, Search, Stage, TestResult};

/// How many cases each thread may get ahead of a slow one. It bounds the output held in memory.
const LEAD: usize = 32;

/// How many times its search time a search may take, to reach its least number of cases.
const MOST_OVERTIME: u32 = 4;

/// How many calls a function is told of in advance.
const SHARED_LEAD: usize = 256;

/// Runs the cases. `None` means that a warm start gave a false result, and the search must be repeated with cold
/// starts.
pub(super) fn search<C: Cases>(runner: &mut Runner<C>) -> Result<Option<Findings<C::Case>>, Error> {
    runner.begin(Stage::Judging);
    let (tester, cases, answer, all_cold) =
        (runner.tester(), &runner.problem.cases, runner.answer, runner.cold);
    let (start, extent) = (answer.executable.start(), cases.policy().extent);
    let announces = start == Start::Shared && extent != Extent::DistinctInputs;
    let announce = |(_, case): &(usize, C::Case)| {
        if announces {
            answer.announce(&cases.test(case));
        }
    };

    // The inputs that have been counted, if only distinct ones count.
    let seen = Mutex::new(HashSet::new());
    let work = |(number, case), stop: &Stop| {
        let Some(case) = cases.complete(case, stop)? else { return Ok(None) };
        let test = cases.test(&case);
        let key = (extent == Extent::DistinctInputs).then(|| answer.input(&test).key());
        if key.is_some_and(|key| lock(&seen).contains(&key)) {
            return Ok(None);
        }
        let is_early = number < answer.executable.cold_cases();
        let cold = all_cold || start == Start::Warm && is_early;
        let outcome = match tester.test(case, test, Mode { cold, timeout: None }, stop)? {
            // A function gets every case in its shared process too, which shows whether it can be called again.
            Outcome::Passed(case, test, _) if is_early && !cold => {
                tester.attempt(case, test, Mode::COLD, stop)?
            }
            // A list may have many failures, so these are confirmed here, in parallel.
            Outcome::Failed(Failure { case, test, run, verdict, .. })
                if extent == Extent::EveryCase && run.start == Start::Warm && verdict != Verdict::Timeout =>
            {
                tester.attempt(case, test, Mode::COLD, stop)?
            }
            outcome => outcome,
        };
        Ok(Some((key, outcome)))
    };

    let mut tally = Tally { search: cases.search(), findings: Findings::default(), slow: false };
    let [usual_end, latest_end] = [1, MOST_OVERTIME]
        .map(|times| runner.settings.search_time.map(|time| runner.after(time.saturating_mul(times))));
    let lead = if announces { SHARED_LEAD } else { LEAD };
    let ends_early = extent != Extent::EveryCase || runner.settings.ends_at_failure;
    let is_last =
        |failure: &Failure<C::Case>| ends_early || cases.is_decisive(&failure.test, failure.verdict);
    let mut numbers = 0..;
    'search: loop {
        let usual_end = if numbers.start < runner.settings.least_cases { latest_end } else { usual_end };
        let deadline = usual_end.into_iter().chain(runner.settings.deadline).min();
        if deadline.is_some_and(|deadline| runner.has_passed(deadline)) {
            break;
        }
        let batch = Vec::from_iter(
            tally.search.next_batch().into_iter().zip(&mut numbers).map(|(case, at)| (at, case)),
        );
        if batch.is_empty() {
            break;
        }
        let mut queue = Queue::new(batch.into_iter().inspect(announce));
        loop {
            let pick = |result: Option<(Option<u64>, _)>, host: &mut dyn Host| match result {
                Some((Some(key), _)) if !lock(&seen).insert(key) => Ok(None),
                Some((_, Outcome::Failed(it))) if is_last(&it) || tally.needs_confirmation(&it) => {
                    Ok(Some(it))
                }
                Some((_, outcome)) => tally.add(outcome, host).map(|()| None),
                None => Ok(None),
            };
            queue.drawn().for_each(announce);
            let Some(failure) = runner.until(deadline, |runner| runner.find(&mut queue, lead, work, pick))?
            else {
                break;
            };
            answer.executable.withdraw();
            let done = runner.progress.done;
            let Some(outcome) = confirm(runner, failure)? else { return Ok(None) };
            runner.progress.done = done;
            let ends = matches!(&outcome, Outcome::Failed(failure) if is_last(failure));
            tally.add(outcome, runner.host)?;
            if ends {
                break 'search;
            }
        }
    }

    let findings = tally.conclude();
    let is_objection = findings.verdict != Verdict::Pass && findings.first.is_none();
    Ok(Some(findings).filter(|_| !(is_objection && start == Start::Warm && !all_cold)))
}

struct Tally<S, C> {
    search: S,
    findings: Findings<C>,
    /// Whether the answer has run out of time with the machine to itself.
    slow: bool,
}

impl<S: Search<C>, C: Clone> Tally<S, C> {
    /// Whether a listed test's failure must be checked again before it counts.
    fn needs_confirmation(&self, failure: &Failure<C>) -> bool {
        let run = &failure.run;
        match run.end {
            End::Timeout(_) | End::ProcessorTimeout(_) if !self.slow || run.start != Start::Cold => true,
            // Other work on the machine changes processor time little, and idle time not at all.
            End::Timeout(limit) => run.usage.processor.is_none_or(|time| time > limit / 10),
            _ => self.findings.first.is_none(),
        }
    }

    fn add(&mut self, outcome: Outcome<C>, host: &mut dyn Host) -> Result<(), Error> {
        self.search.record(&outcome)?;
        let findings = &mut self.findings;
        let (test, run, verdict, reason) = match &outcome {
            Outcome::Passed(_, test, run) => (test, run, Verdict::Pass, None),
            Outcome::Failed(failure) => {
                (&failure.test, &failure.run, failure.verdict, Some(failure.reason.clone()))
            }
            Outcome::Dropped(_, _, Dropped::Inexact) => {
                findings.drops.inexact += 1;
                return Ok(());
            }
            Outcome::Dropped(_, _, Dropped::Invalid) => {
                findings.drops.invalid += 1;
                return Ok(());
            }
            Outcome::Dropped(_, test, Dropped::NoOutput { reason, is_too_large }) => {
                let drops = &mut findings.drops;
                drops.unanswered += 1;
                drops.too_large += usize::from(*is_too_large);
                drops.named.extend(test.name.clone().map(|name| (name, reason.clone())));
                if drops.smallest.as_ref().is_none_or(|(least, _)| test.input.size() < least.input.size()) {
                    drops.smallest = Some((test.clone(), reason.clone()));
                }
                return Ok(());
            }
        };
        findings.cases += 1;
        findings.usage = findings.usage.max(run.usage);
        let time = run.usage.processor.unwrap_or(run.usage.wall);
        if let Some(name) = test.name.clone() {
            let result = TestResult { name, verdict, reason, time };
            host.test_ended(test, &result);
            findings.tests.push(result);
        }
        if verdict == Verdict::Pass {
            findings.slowest_pass = findings.slowest_pass.max(run.usage.wall);
        }
        let Some(failure) = outcome.failure() else { return Ok(()) };
        self.slow |= failure.verdict == Verdict::Timeout;
        if findings.first.is_none() {
            findings.verdict = failure.verdict;
            findings.reason = Some(failure.reason.clone());
            findings.first = Some(failure.clone());
        }
        if findings.smallest.as_ref().is_none_or(|least| failure.test.input.size() < least.test.input.size())
        {
            findings.smallest = Some(failure);
        }
        Ok(())
    }

    fn conclude(self) -> Findings<C> {
        let mut findings = self.findings;
        findings.coverage = self.search.coverage();
        if findings.first.is_none() {
            let conclusion = self.search.conclude();
            (findings.law, findings.hint) = (conclusion.law, conclusion.hint);
            if let Some((verdict, reason)) = conclusion.objection {
                (findings.verdict, findings.reason) = (verdict, Some(reason));
            }
        }
        findings
    }
}
