//! Each outcome's share when both walls are shuffled.

use std::ops::ControlFlow;

use super::orders::{self, Orders};
use super::{Effort, Plan, crew};
use crate::{Battle, Outcome, Progress, Rules, Side};

/// How often each outcome came up in [`Battle::odds`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    pub(crate) rules: Rules,
    counts: [u64; 4],
    seed: Option<u64>,
}

impl Odds {
    /// Whether every pair of distinct orders was fought. Otherwise the battles are a random sample.
    pub fn is_exact(&self) -> bool {
        self.seed.is_none()
    }

    /// The seed, if the battles are a sample.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// How many battles were fought.
    pub fn battles(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// How many of them ended so.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.counts[outcome.index()]
    }

    /// The share of them that ended so, from 0 to 1.
    pub fn share(&self, outcome: Outcome) -> f64 {
        self.count(outcome) as f64 / self.battles() as f64
    }

    /// The 95% Wilson interval of a sampled share, as `[low, high]`. An exact share has none.
    pub fn interval(&self, outcome: Outcome) -> Option<[f64; 2]> {
        const Z: f64 = 1.959_963_984_540_054;
        let (share, battles) = (self.share(outcome), self.battles() as f64);
        let pull = Z * Z / battles;
        let middle = (share + pull / 2.0) / (1.0 + pull);
        let spread = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        // Rounding must not push the share out of its own interval when it is 0 or 1.
        self.seed.map(|_| [(middle - spread).clamp(0.0, share), (middle + spread).clamp(share, 1.0)])
    }
}

impl Battle {
    /// Each outcome's share when both walls are shuffled: exact if the budget covers every pair of distinct
    /// orders, and otherwise from a seeded sample as large as the budget.
    ///
    /// ```
    /// use niblick_battle::{Battle, Effort, Outcome, Rules, Side};
    ///
    /// let odds = Battle::new(&Rules::classic(), "BJM", "KEF")?.odds(Effort::default());
    /// assert_eq!((odds.count(Outcome::Victory(Side::First)), odds.battles(), odds.is_exact()), (35, 36, true));
    /// # Ok::<(), niblick_battle::Error>(())
    /// ```
    pub fn odds(&self, effort: Effort) -> Odds {
        self.odds_with(effort, |_| ControlFlow::Continue(())).expect("a budget is at least one battle")
    }

    /// Like [`odds`](Self::odds), but every few milliseconds `progress` hears, on the caller's thread, how
    /// many battles are done. If it stops a sample, the result is the sample so far. If it stops an exact
    /// count, the result is `None`, since the alphabetically first orders are no fair sample.
    pub fn odds_with(
        &self,
        effort: Effort,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<Odds> {
        let plan = Plan::new(self, &Side::BOTH, effort, &mut progress)?;
        let [first, second] = self.letters().map(Orders::of);
        let exact = first
            .zip(second)
            .filter(|(a, b)| a.count.checked_mul(b.count).is_some_and(|all| all <= plan.budget));
        let (total, batch) = (exact.map_or(plan.budget, |(a, b)| a.count * b.count), plan.batch as u64);

        let counted = crew::share(
            self,
            plan,
            (total.div_ceil(batch), total),
            &mut progress,
            |job, hand, counts: &mut [u64; 4]| {
                let (mut next, mut rng) = (self.letters().map(<[u8]>::to_vec), plan.rng(job));
                if let Some((first, second)) = exact {
                    first.write(job * batch / second.count, &mut next[0]);
                    second.write(job * batch % second.count, &mut next[1]);
                }
                let order = |mut walls: [&mut [u8]; 2]| {
                    walls.iter_mut().zip(&next).for_each(|(wall, next)| wall.copy_from_slice(next));
                    if exact.is_none() {
                        walls.iter_mut().for_each(|wall| orders::shuffle(wall, &mut rng));
                    } else if !orders::advance(&mut next[1]) {
                        orders::advance(&mut next[0]);
                    }
                };
                hand.fight(batch.min(total - job * batch) as usize, order, |_, tally| {
                    counts[tally.outcome().index()] += 1
                })
            },
        );

        let counts = std::array::from_fn(|index| counted.iter().map(|counts| counts[index]).sum());
        let odds = Odds { rules: self.rules().clone(), counts, seed: exact.is_none().then_some(plan.seed) };
        (odds.battles() >= if odds.is_exact() { total } else { 1 }).then_some(odds)
    }
}
