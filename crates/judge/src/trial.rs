//! One answer's trial: run the cases, shrink the first failure, and confirm it.

use std::collections::HashSet;
use std::iter;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::puzzle::{Fault, Puzzle};
use crate::run::{End, Run, Runner};
use crate::{Counterexample, Error, Referee, Report, Stage, Verdict};

/// How often a shrunk case is run again. A tossed coin gets through as merely wrong once in a million.
const CONFIRMATIONS: usize = 20;

/// How often a random answer is given each smaller case.
const RANDOM_TRIES: usize = 24;

/// When shrinking gets stuck, the small ones among this many of the puzzle's cases are searched too. A fault
/// that took most of a run to find needs more than one run's cases to show again.
const SPARE_CASES: usize = 2500;

const NEVER_STARTED: &str = "The very first case gave no answer. If the source is in another language or \
    version, name it with --lang or give its command with --run. If it is a function, call it from a --footer.";

pub(crate) struct Trial<'a, P, R> {
    referee: &'a Referee,
    puzzle: P,
    runner: &'a mut R,
    /// The time of the slowest case that passed.
    slowest: Duration,
}

#[derive(Clone)]
struct Failure<C> {
    case: C,
    /// Its `stdout` is tidy.
    run: Run,
    verdict: Verdict,
    /// What the output means, if it has the form of an answer.
    meaning: Option<String>,
    reason: String,
}

impl<'a, P: Puzzle, R: Runner> Trial<'a, P, R> {
    pub fn hold(referee: &'a Referee, puzzle: P, runner: &'a mut R) -> Result<Report, Error> {
        let mut trial = Self { referee, puzzle, runner, slowest: Duration::ZERO };
        let (all, mut cases) = (trial.puzzle.cases(referee.seed).take(referee.count), 0);
        let failure = trial.find(Stage::Judging, referee.timeout, all, |_, failure| {
            cases += 1;
            failure
        })?;
        let mut report = Report {
            verdict: Verdict::Pass,
            cases,
            seed: referee.seed,
            bytes: None,
            law: None,
            counterexample: None,
            reason: None,
            hint: None,
        };
        if let Some(first) = failure {
            report.hint = match first.verdict {
                _ if cases > 1 || first.meaning.is_some() => None,
                Verdict::Wrong if !first.run.stdout.is_empty() => P::FORM_HINT,
                Verdict::Wrong | Verdict::Crash => Some(NEVER_STARTED),
                _ => None,
            };
            let failure = trial.settle(first)?;
            report.counterexample = Some(Self::counterexample(&failure));
            (report.verdict, report.reason) = (failure.verdict, Some(failure.reason));
        } else {
            match trial.puzzle.conclude() {
                Ok(law) => report.law = law,
                Err(bias) => {
                    (report.verdict, report.reason, report.hint) =
                        (Verdict::Biased, Some(bias.reason), bias.hint);
                }
            }
        }
        Ok(report)
    }

    /// The smallest form of a failure that repeats itself, or else a flaky one.
    fn settle(&mut self, first: Failure<P::Case>) -> Result<Failure<P::Case>, Error> {
        let timeout = self.referee.timeout;
        if first.verdict == Verdict::Timeout {
            // Each step that keeps a timeout waits it out, so first suppose that whatever is slow hangs.
            let brief = (self.slowest * 10).max(Duration::from_secs(1));
            if brief < timeout {
                let small = self.shrink(first.clone(), brief)?;
                if self.contradiction(&small, 1)?.is_none() {
                    return Ok(Failure { reason: first.reason, ..small });
                }
            }
        } else if !P::RANDOM
            && let Some(flaky) = self.contradiction(&first, 1)?
        {
            return Ok(flaky);
        }
        let small = self.shrink(first, timeout)?;
        let confirmations = match small.verdict {
            _ if P::RANDOM => 0,
            Verdict::Timeout | Verdict::OutputLimit => 1,
            _ => CONFIRMATIONS,
        };
        Ok(self.contradiction(&small, confirmations)?.unwrap_or(small))
    }

    /// Takes smaller cases that fail in the same way, until there is none.
    fn shrink(
        &mut self,
        mut failure: Failure<P::Case>,
        timeout: Duration,
    ) -> Result<Failure<P::Case>, Error> {
        let mut tried = HashSet::from([P::input(&failure.case)]);
        let mut spare: Option<Vec<P::Case>> = None;
        loop {
            let steps = self.puzzle.smaller(&failure.case);
            let mut found = self.first_alike(&failure, steps, &mut tried, timeout)?;
            // In a battle any step can turn the whole fight, so a large case may have no failing neighbour
            // though small ones fail too.
            let size = P::size(&failure.case);
            if found.is_none() && size > P::HANDFUL {
                let spare = spare
                    .get_or_insert_with(|| self.puzzle.cases(self.referee.seed).take(SPARE_CASES).collect());
                let leaps = spare
                    .iter()
                    .filter(|case| P::size(case) < size.min(2 * P::HANDFUL + 1))
                    .cloned()
                    .chain(self.puzzle.leaps(&failure.case));
                found = self.first_alike(&failure, leaps.collect(), &mut tried, timeout)?;
            }
            match found {
                Some(smaller) => failure = smaller,
                None => return Ok(failure),
            }
        }
    }

    /// The smallest of these cases that fails as `model` does.
    fn first_alike(
        &mut self,
        model: &Failure<P::Case>,
        mut cases: Vec<P::Case>,
        tried: &mut HashSet<String>,
        timeout: Duration,
    ) -> Result<Option<Failure<P::Case>>, Error> {
        let mut seen = tried.clone();
        cases.retain(|case| seen.insert(P::input(case)));
        cases.sort_by_cached_key(P::size);
        let tries = if P::RANDOM && model.verdict != Verdict::Timeout { RANDOM_TRIES } else { 1 };
        let cases = cases.into_iter().flat_map(|case| iter::repeat_n(case, tries));
        self.find(Stage::Shrinking, timeout, cases, |case, failure| {
            tried.insert(P::input(case));
            failure.filter(|failure| failure.verdict == model.verdict)
        })
    }

    /// Runs a failure's case again, and gives it back as flaky if any run has another result.
    fn contradiction(
        &mut self,
        failure: &Failure<P::Case>,
        runs: usize,
    ) -> Result<Option<Failure<P::Case>>, Error> {
        let cases = iter::repeat_n(failure.case.clone(), runs);
        let other = self.find(Stage::Shrinking, self.referee.timeout, cases, |_, again| match again {
            Some(again) if again.verdict == failure.verdict && again.meaning == failure.meaning => None,
            Some(again) => Some(again.reason),
            None => Some("it was right".into()),
        })?;
        Ok(other.map(|other| Failure {
            verdict: Verdict::Flaky,
            reason: format!("{}; but on the same input again, {other}", failure.reason),
            ..failure.clone()
        }))
    }

    /// Runs cases until `pick`, which hears of each whether it failed, returns something.
    fn find<T>(
        &mut self,
        stage: Stage,
        timeout: Duration,
        cases: impl Iterator<Item = P::Case>,
        mut pick: impl FnMut(&P::Case, Option<Failure<P::Case>>) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let jobs = cases.map(|case| (P::input(&case), case));
        self.runner.run(stage, timeout, jobs, |case, run| {
            let time = run.time;
            let failure = assess(&mut self.puzzle, &case, run, timeout);
            if failure.is_none() {
                self.slowest = self.slowest.max(time);
            }
            pick(&case, failure).map_or(ControlFlow::Continue(()), ControlFlow::Break)
        })
    }

    fn counterexample(Failure { case, run, .. }: &Failure<P::Case>) -> Counterexample {
        Counterexample {
            input: P::input(case),
            expected: P::expected(case),
            actual: clip(&run.stdout, P::OUTPUT_KEPT),
            stderr: tidy(&run.stderr),
        }
    }
}

fn assess<P: Puzzle>(
    puzzle: &mut P,
    case: &P::Case,
    mut run: Run,
    timeout: Duration,
) -> Option<Failure<P::Case>> {
    run.stdout = tidy(&run.stdout);
    let (verdict, meaning, reason) = match &run.end {
        End::Timeout => (Verdict::Timeout, None, format!("it was still running after {timeout:?}")),
        End::Flood => (Verdict::OutputLimit, None, "it wrote more than 16 MiB to one stream".into()),
        // Golfed programs often end by an error, so one counts only when no answer came before it.
        end => match (puzzle.check(case, &run.stdout).err()?, end) {
            (Fault::Wrong { meaning, reason }, _) => (Verdict::Wrong, Some(meaning), reason),
            (Fault::Unreadable(_), End::Failure { status, .. }) => {
                (Verdict::Crash, None, format!("it ended without an answer ({status})"))
            }
            _ if run.stdout.is_empty() => (Verdict::Wrong, None, "it printed nothing".into()),
            (Fault::Unreadable(reason), _) => (Verdict::Wrong, None, reason),
        },
    };
    Some(Failure { case: case.clone(), run, verdict, meaning, reason })
}

/// Output without what never matters: the kind of line end, trailing spaces and trailing blank lines.
fn tidy(output: &str) -> String {
    let lines = output.lines().flat_map(|line| line.split('\r'));
    let mut tidy = String::with_capacity(output.len());
    lines.for_each(|line| tidy.extend([line.trim_end_matches([' ', '\t']), "\n"]));
    tidy.truncate(tidy.trim_end_matches('\n').len());
    tidy
}

/// At most `most` characters of a text, and then a mark if there were more.
pub(crate) fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
