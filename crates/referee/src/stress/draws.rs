//! Shrinks a generator's input by running the generator again with simpler random draws. So every candidate is an input
//! that the generator can make.

use std::sync::Arc;

use niblick_shape::Oracle;

use super::case::{Case, Draw, Order, Provenance};

/// How many draws are tried as counts, and how many places for the rows that one of them counts.
const COUNTS: usize = 6;

/// The most draws that one row is supposed to take.
const WIDEST_ROW: usize = 3;

/// How many slices of one width may fail in a row.
const PATIENCE: usize = 8;

/// How many inputs are drawn afresh for each small value of a count.
const LEAPS: u32 = 16;

/// Draws are lowered one by one only in an input with at most so many.
const FEW_DRAWS: usize = 300;

pub(super) fn shrink(case: Case, oracle: &mut dyn Oracle<Case>) -> Case {
    let Provenance::Generated(seed, draws) = case.provenance.clone() else { return case };
    let mut shrinker = Shrinker { best: case, seed, draws, oracle, steps: 0 };
    let passes: [fn(&mut _); 4] =
        [Shrinker::shrink_counts, Shrinker::lower_draws, Shrinker::remove_draws, Shrinker::leap];
    while passes.iter().any(|pass| {
        let before = shrinker.steps;
        pass(&mut shrinker);
        shrinker.steps > before
    }) {}
    shrinker.best
}

struct Shrinker<'a> {
    best: Case,
    seed: u32,
    draws: Arc<[Draw]>,
    oracle: &'a mut dyn Oracle<Case>,
    /// How many candidates have been taken.
    steps: usize,
}

impl Shrinker<'_> {
    fn values(&self) -> Vec<u64> {
        self.draws.iter().map(|draw| draw.value).collect()
    }

    /// Takes the first that fails. Each is some draws and a filler.
    fn first(&mut self, candidates: impl Iterator<Item = (Vec<u64>, u32)>) -> bool {
        let seed = self.seed;
        let rival = Some((self.best.text.size(), self.draws.clone()));
        let mut cases = candidates
            .map(|(replay, filler)| Case::ordered(Order { seed, replay, filler, rival: rival.clone() }));
        let Some(found) = self.oracle.first_failing(&mut cases) else { return false };
        if let Provenance::Generated(_, draws) = &found.provenance {
            self.draws = draws.clone();
        }
        self.best = found;
        self.steps += 1;
        true
    }

    /// The places where the range of the draws changes. A count stands at one, and its rows start at a later one.
    fn boundaries(&self) -> Vec<usize> {
        let draws = &self.draws;
        let is_new =
            |&at: &usize| (1..=WIDEST_ROW.min(at)).all(|back| draws[at - back].most != draws[at].most);
        (0..draws.len()).filter(|at| *at < 3 || is_new(at)).take(COUNTS).collect()
    }

    /// Lowers a draw that may be a count, and removes the draws of as many rows.
    fn shrink_counts(&mut self) {
        for nth in 0..COUNTS {
            let mut rows = u64::MAX;
            while let Some(&count) = self.boundaries().get(nth) {
                let values = self.values();
                let most = values[count];
                if most == 0 || most > (values.len() - count) as u64 {
                    break;
                }
                rows = rows.min(most);
                let starts: Vec<usize> =
                    self.boundaries().into_iter().filter(|&at| at > count + 1).take(1).collect();
                let starts = [vec![count + 1], starts].concat();
                if !self.first(without_rows(&values, count, rows as usize, &starts).map(|values| (values, 0)))
                {
                    if rows == 1 {
                        break;
                    }
                    rows /= 2;
                }
            }
        }
    }

    /// Removes slices of draws, as when a loop goes on by a coin's toss or a whole test is spare.
    fn remove_draws(&mut self) {
        let values = self.values();
        let widths = (1..=4).rev().filter(|_| values.len() <= 40);
        let slices = widths
            .flat_map(|width| (0..values.len().saturating_sub(width - 1)).map(move |at| at..at + width));
        self.first(slices.map(|slice| ([&values[..slice.start], &values[slice.end..]].concat(), 0)));
    }

    /// Lowers all the draws of one range, then equal draws, and then each alone.
    fn lower_draws(&mut self) {
        for nth in 0..COUNTS {
            let Some(most) = self.boundaries().get(nth).map(|&at| self.draws[at].most) else { break };
            let draws = self.draws.clone();
            let mut ranked: Vec<u64> =
                draws.iter().filter(|draw| draw.most == most).map(|draw| draw.value).collect();
            ranked.sort_unstable();
            ranked.dedup();
            let rank = |value| ranked.partition_point(|&other| other < value) as u64;
            // Doubled ranks keep the parity, which is the sign in a range around 0.
            let changes: [&dyn Fn(u64) -> u64; 3] =
                [&|_| 0, &rank, &|value| (2 * rank(value) + value % 2).min(value)];
            let changed = |change: &dyn Fn(u64) -> u64| {
                draws
                    .iter()
                    .map(|draw| if draw.most == most { change(draw.value) } else { draw.value })
                    .collect()
            };
            self.first(changes.into_iter().map(|change| (changed(change), 0)));
        }
        for together in [true, false] {
            let mut at = 0;
            while at < self.draws.len() && self.draws.len() <= FEW_DRAWS {
                let is_alike =
                    |&other: &usize| other == at || together && self.draws[other] == self.draws[at];
                let places: Vec<usize> = (0..self.draws.len()).filter(is_alike).collect();
                if places[0] == at && together == (places.len() > 1) {
                    self.lower(&places);
                }
                at += 1;
            }
        }
    }

    /// Tries a few small values, and then bisects. It keeps the parity, which may be a sign.
    fn lower(&mut self, places: &[usize]) {
        let value = self.draws[places[0]].value;
        if self.set(places, 0..value.min(5)) {
            return;
        }
        let mut passing = 2;
        let mut failing = value / 2;
        while passing + 1 < failing {
            // Halving the bits first finds a small value sooner.
            let middle = if failing / 4 > passing {
                passing * (failing / passing).isqrt()
            } else {
                passing.midpoint(failing)
            };
            if self.set(places, [2 * middle + value % 2].into_iter()) {
                failing = middle;
            } else {
                passing = middle;
            }
        }
        self.set(places, (2 * failing + value % 2).checked_sub(1).into_iter());
    }

    fn set(&mut self, places: &[usize], lower: impl Iterator<Item = u64>) -> bool {
        let values = self.values();
        let changed = |new: u64| {
            let change = |(at, &old): (usize, &u64)| if places.contains(&at) { new } else { old };
            (values.iter().enumerate().map(change).collect(), 0)
        };
        self.first(lower.map(changed))
    }

    /// Gives the first draws small values and draws the rest afresh. Trees and shuffles change all over when a
    /// count does, so a small failure is more often found anew than reached by steps.
    fn leap(&mut self) {
        let values = self.values();
        let leaps = (0..6).flat_map(|small| (0..values.len().min(2)).map(move |at| (at, small)));
        let leaps = leaps.filter(|&(at, small)| small < values[at]).flat_map(|(at, small)| {
            let start = [&values[..at], &[small]].concat();
            (1..=LEAPS).map(move |filler| (start.clone(), filler))
        });
        self.first(leaps);
    }
}

/// The draws with a count lowered by `rows`, and without that many rows at various places.
fn without_rows(
    values: &[u64],
    count: usize,
    rows: usize,
    starts: &[usize],
) -> impl Iterator<Item = Vec<u64>> {
    let total = values[count] as usize;
    let firsts = (0..=total).step_by(rows).take(PATIENCE);
    let slices = (1..=WIDEST_ROW).flat_map(move |width| {
        let firsts = firsts.clone();
        let fitting = starts.iter().filter(move |&start| start + total * width <= values.len());
        fitting.flat_map(move |start| {
            firsts.clone().map(move |first| start + first * width..start + (first + rows) * width)
        })
    });
    // The first try removes no draws: the lower count alone drops the last rows.
    std::iter::once(0..0).chain(slices).filter(|slice| slice.end <= values.len()).map(move |slice| {
        let mut changed = values.to_vec();
        changed[count] -= rows as u64;
        changed.drain(slice);
        changed
    })
}
