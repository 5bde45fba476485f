//! A puzzle as a problem for the referee's loop.

use std::collections::HashSet;
use std::sync::Arc;

use niblick_base::{Data, Error, Execution, Stop, Verdict, trim_lines};
use niblick_formats::Test;
use niblick_referee::{
    Cases, Conclusion, Extent, Fault, Grader, Host, Outcome, Policy, Problem, Program, Report, Search,
};
use niblick_shape::Oracle;

use super::{Audit, Puzzle};

/// When shrinking gets stuck, the small ones among this many of the puzzle's cases are searched too. A fault
/// that took most of a run to find needs more than one run's cases to show again.
const SPARE_CASES: usize = 2500;

/// Batches grow from the first size to the second, since making cases takes time and many answers fail early.
const BATCHES: [usize; 2] = [16, 256];

pub(super) fn judge<P: Puzzle>(
    puzzle: P,
    answer: &Program,
    seed: u64,
    count: usize,
    host: &mut dyn Host,
) -> Result<Report, Error> {
    let puzzle = Arc::new(puzzle);
    let problem = Problem::new(
        PuzzleCases { puzzle: Arc::clone(&puzzle), seed, count },
        Arc::new(PuzzleGrader(puzzle)),
    );
    let findings = problem.find(answer, host)?;
    let mut report = problem.report(&findings, answer)?;
    let is_unreadable =
        findings.first.is_some_and(|first| first.meaning.is_none() && first.verdict == Verdict::Wrong);
    if let Some(hint) =
        P::FORM_HINT.filter(|_| findings.cases == 1 && is_unreadable && report.hint().is_none())
    {
        report.set_hint(hint);
    }
    Ok(report)
}

struct PuzzleGrader<P>(Arc<P>);

impl<P: Puzzle> Grader for PuzzleGrader<P> {
    fn check(
        &self,
        test: &Test,
        expected: &Data,
        _: &Program,
        run: &Execution,
        _: &Stop,
    ) -> Result<Option<Fault>, Error> {
        Ok(self.0.check(&test.input.text()?, &expected.text()?, &trim_lines(&run.stdout.text()?)).err())
    }

    fn status_matters(&self) -> bool {
        false
    }
}

struct PuzzleSearch<C, I> {
    cases: I,
    batch: usize,
    audit: Option<Box<dyn Audit<C>>>,
}

impl<C, I: Iterator<Item = C>> Search<C> for PuzzleSearch<C, I> {
    fn next_batch(&mut self) -> Vec<C> {
        self.batch = (2 * self.batch).clamp(BATCHES[0], BATCHES[1]);
        self.cases.by_ref().take(self.batch).collect()
    }

    fn record(&mut self, outcome: &Outcome<C>) -> Result<(), Error> {
        match (&mut self.audit, outcome) {
            (Some(audit), Outcome::Passed(case, _, run)) => audit.record(case, &run.stdout),
            _ => Ok(()),
        }
    }

    fn conclude(&self) -> Conclusion {
        self.audit.as_ref().map(|audit| audit.conclude()).unwrap_or_default()
    }
}

struct PuzzleCases<P> {
    puzzle: Arc<P>,
    seed: u64,
    count: usize,
}

impl<P: Puzzle> Cases for PuzzleCases<P> {
    type Case = P::Case;

    fn policy(&self) -> Policy {
        Policy {
            extent: Extent::FirstFailure,
            random: P::RANDOM,
            seed: self.seed,
            output_kept: P::OUTPUT_KEPT,
        }
    }

    fn search(&self) -> impl Search<P::Case> {
        PuzzleSearch {
            cases: self.puzzle.cases(self.seed).take(self.count),
            batch: 0,
            audit: self.puzzle.audit(),
        }
    }

    fn test(&self, case: &P::Case) -> Test {
        Test { input: P::input(case).into(), expected: Some(P::expected(case).into()), ..Test::default() }
    }

    fn shrink(&self, mut case: P::Case, oracle: &mut dyn Oracle<P::Case>) {
        let mut smallest_failing = |mut cases: Vec<P::Case>| {
            let mut seen = HashSet::new();
            cases.retain(|case| seen.insert(P::input(case)));
            cases.sort_by_cached_key(P::size);
            oracle.first_failing(&mut cases.into_iter())
        };
        let mut spare: Option<Vec<P::Case>> = None;
        loop {
            let mut found = smallest_failing(self.puzzle.smaller(&case));
            // In a battle any step can turn the whole fight, so a large case may have no failing neighbour
            // though small ones fail too.
            let size = P::size(&case);
            if found.is_none() && size > P::HANDFUL {
                let spare =
                    spare.get_or_insert_with(|| self.puzzle.cases(self.seed).take(SPARE_CASES).collect());
                let small = spare.iter().filter(|case| P::size(case) < size.min(2 * P::HANDFUL + 1));
                found = smallest_failing(small.cloned().chain(self.puzzle.leaps(&case)).collect());
            }
            // A step keeps the pieces where they are, and a smaller failure may have them elsewhere.
            if found.is_none() {
                let close_calls = self.puzzle.close_calls().into_iter();
                found = smallest_failing(close_calls.filter(|case| P::size(case) < size).collect());
            }
            let Some(smaller) = found else { return };
            case = smaller;
        }
    }
}
