//! A puzzle as a problem for the referee's loop.

use std::collections::HashSet;

use niblick_referee::{Audit, Data, Error, Fault, Oracle, Policy, Problem, Search, Stop, Test, trim_lines};

use super::Puzzle;

/// When shrinking gets stuck, the small ones among this many of the puzzle's cases are searched too. A fault
/// that took most of a run to find needs more than one run's cases to show again.
const SPARE_CASES: usize = 2500;

pub(crate) struct PuzzleProblem<P> {
    pub puzzle: P,
    pub seed: u64,
    pub count: usize,
}

impl<P: Puzzle> Problem for PuzzleProblem<P> {
    type Case = P::Case;

    fn policy(&self) -> Policy {
        Policy { search: Search::FirstFailure, shrinks: true, status_matters: false, random: P::RANDOM }
    }

    fn cases(&self) -> impl Iterator<Item = P::Case> {
        self.puzzle.cases(self.seed).take(self.count)
    }

    fn input(&self, case: &P::Case) -> Data {
        P::input(case).into()
    }

    fn expected(&self, case: &P::Case, _: &Data, _: &Stop) -> Result<Option<Data>, Error> {
        Ok(Some(P::expected(case).into()))
    }

    fn check(&self, test: &Test<P::Case>, output: &Data, _: &Stop) -> Result<Option<Fault>, Error> {
        Ok(self.puzzle.check(&test.case, &trim_lines(&output.text()?)).err())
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

    fn audit(&self) -> Option<Box<dyn Audit<P::Case> + '_>> {
        self.puzzle.audit()
    }
}
