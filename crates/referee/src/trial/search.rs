//! The pass over a problem's cases.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use super::confirm::confirm;
use super::runner::Runner;
use super::tester::{Mode, Outcome};
use super::workers::Queue;
use crate::{Audit, End, Error, Failure, Findings, Problem, Search, Stage, Start, Stop, TestResult, Verdict};

/// How many cases each thread may get ahead of a slow one. It bounds the output held in memory.
const LEAD: usize = 32;

/// How many calls a function is told of in advance.
const SHARED_LEAD: usize = 256;

/// Runs the cases. `None` means that warm starts have misled, and the search must be made again without them.
pub(super) fn search<P: Problem>(runner: &mut Runner<P>) -> Result<Option<Findings<P::Case>>, Error> {
    runner.begin(Stage::Judging);
    let tester = runner.tester;
    let all_cold = runner.cold;
    let problem = tester.problem;
    let start = tester.answer.start();
    let search = problem.policy().search;
    let announces = start == Start::Shared && search != Search::DistinctInputs;
    let announce = |(_, case): &(usize, P::Case)| {
        if announces {
            tester.answer.announce(&problem.input(case));
        }
    };
    let mut queue = Queue::new(problem.cases().enumerate().inspect(announce));

    // The inputs that have been counted, if only distinct ones count.
    let seen = Mutex::new(HashSet::new());
    let seen = || seen.lock().unwrap_or_else(PoisonError::into_inner);
    let work = |(number, case), stop: &Stop| {
        let Some(case) = problem.complete(case, stop)? else { return Ok((None, None)) };
        let input = problem.input(&case);
        let key = (search == Search::DistinctInputs).then(|| input.key());
        if key.is_some_and(|key| seen().contains(&key)) {
            return Ok((key, None));
        }
        let is_early = number < tester.answer.cold_cases();
        let cold = all_cold || start == Start::Warm && is_early;
        let mut outcome = tester.test(case, input, Mode { cold, timeout: None }, stop)?;
        // A function gets every case in its shared process, which shows whether it can be called again.
        if let Some(Outcome::Passed(test, _)) = &outcome
            && is_early
            && !cold
            && let failed @ Outcome::Failed(_) = tester.attempt(test.clone(), Mode::COLD, stop)?
        {
            outcome = Some(failed);
        }
        // A list may have many failures, so these are confirmed here, in parallel.
        if let Some(Outcome::Failed(failure)) = &outcome
            && search == Search::EveryCase
            && failure.run.start == Start::Warm
            && failure.verdict != Verdict::Timeout
        {
            outcome = Some(tester.attempt(failure.test.clone(), Mode::COLD, stop)?);
        }
        Ok((key, outcome))
    };

    let mut tally = Tally { problem, audit: problem.audit(), findings: Findings::default(), slow: false };
    let deadline = runner.settings.search_time.map(|time| runner.after(time));
    let lead = if announces { SHARED_LEAD } else { LEAD };
    let is_last = |failure: &Failure<P::Case>| {
        search != Search::EveryCase || problem.is_decisive(&failure.test.case, failure.verdict)
    };
    loop {
        let pick = |(key, outcome): (Option<u64>, _)| {
            match outcome {
                _ if key.is_some_and(|key| !seen().insert(key)) => {}
                None => tally.findings.dropped += 1,
                Some(Outcome::Failed(failure)) if is_last(&failure) || tally.doubts(&failure) => {
                    return Ok(Some(failure));
                }
                Some(outcome) => tally.add(outcome)?,
            }
            Ok(None)
        };
        queue.drawn().for_each(announce);
        let failure = runner.until(deadline, |runner| runner.find(&mut queue, lead, work, pick));
        tester.answer.withdraw();
        let Some(failure) = failure? else { break };
        let done = runner.progress.done;
        let Some(outcome) = confirm(runner, failure)? else { return Ok(None) };
        runner.progress.done = done;
        let ends = matches!(&outcome, Outcome::Failed(failure) if is_last(failure));
        tally.add(outcome)?;
        if ends {
            break;
        }
    }

    let findings = tally.conclude();
    let audit_objects = findings.verdict != Verdict::Pass && findings.first.is_none();
    Ok(Some(findings).filter(|_| !(audit_objects && start == Start::Warm && !all_cold)))
}

struct Tally<'a, P: Problem> {
    problem: &'a P,
    audit: Option<Box<dyn Audit<P::Case> + 'a>>,
    findings: Findings<P::Case>,
    /// Whether the answer has run out of time with the machine to itself.
    slow: bool,
}

impl<P: Problem> Tally<'_, P> {
    /// Whether a listed test's failure needs a second look before it counts.
    fn doubts(&self, failure: &Failure<P::Case>) -> bool {
        let run = &failure.run;
        match run.end {
            End::Timeout(_) | End::ProcessorTimeout(_) if !self.slow || run.start != Start::Cold => true,
            // Other work on the machine changes processor time little, and idle time not at all.
            End::Timeout(limit) => run.usage.processor.is_none_or(|time| time > limit / 10),
            _ => self.findings.first.is_none(),
        }
    }

    fn add(&mut self, outcome: Outcome<P::Case>) -> Result<(), Error> {
        let (test, run, verdict, reason) = match &outcome {
            Outcome::Passed(test, run) => (test, run, Verdict::Pass, None),
            Outcome::Failed(failure) => (&failure.test, &failure.run, failure.verdict, Some(&failure.reason)),
        };
        let findings = &mut self.findings;
        findings.cases += 1;
        findings.usage = findings.usage.max(run.usage);
        if let Some(name) = self.problem.name(&test.case) {
            findings.tests.push(TestResult { name, verdict, reason: reason.cloned(), usage: run.usage });
        }
        match outcome {
            Outcome::Passed(test, run) => {
                findings.slowest_pass = findings.slowest_pass.max(run.usage.wall);
                self.audit.as_mut().map_or(Ok(()), |audit| audit.record(&test.case, &run.stdout))?;
            }
            Outcome::Failed(failure) => self.add_failure(failure),
        }
        Ok(())
    }

    fn add_failure(&mut self, failure: Failure<P::Case>) {
        let findings = &mut self.findings;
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
    }

    fn conclude(self) -> Findings<P::Case> {
        let mut findings = self.findings;
        if let Some(audit) = self.audit.filter(|_| findings.first.is_none()) {
            let conclusion = audit.conclude();
            findings.law = conclusion.law;
            findings.hint = conclusion.hint;
            if let Some((verdict, reason)) = conclusion.objection {
                findings.verdict = verdict;
                findings.reason = Some(reason);
            }
        }
        findings
    }
}
