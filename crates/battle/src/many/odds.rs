//! Each outcome's share when both walls are shuffled.

use std::ops::ControlFlow;

use super::count::{Count, Matchup, Wall, wilson};
use super::effort::{Effort, Plan};
use super::pool::Pool;
use crate::words::brief;
use crate::{Battle, Outcome, Progress, Rules, Side};

/// How often each outcome came up in [`Battle::odds`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    pub(crate) rules: Rules,
    /// The start of each wall, for a picture.
    pub(crate) walls: [String; 2],
    pub(crate) kept: Option<Side>,
    count: Count,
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
        self.count.battles()
    }

    /// How many of them ended so.
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.count.outcomes[outcome.index()]
    }

    /// The share of them that ended so, from 0 to 1.
    pub fn share(&self, outcome: Outcome) -> f64 {
        self.count(outcome) as f64 / self.battles() as f64
    }

    /// The 95% Wilson interval of a sampled share, as `[low, high]`. An exact share has none.
    pub fn interval(&self, outcome: Outcome) -> Option<[f64; 2]> {
        self.seed.map(|_| wilson(self.share(outcome), self.battles()))
    }

    /// A side's score: its share of wins, plus half the share of draws and stalemates.
    pub fn score(&self, side: Side) -> f64 {
        self.count.score(side)
    }

    /// A 95% interval of a sampled score. It is Wilson's, and a little wider than need be if there are draws.
    pub fn score_interval(&self, side: Side) -> Option<[f64; 2]> {
        self.seed.map(|_| wilson(self.score(side), self.battles()))
    }

    /// The odds from a matchup's count, unless that was cut too short to be fair.
    pub(super) fn of(
        battle: &Battle,
        kept: Option<Side>,
        matchup: &Matchup,
        count: Count,
        seed: u64,
    ) -> Option<Odds> {
        matchup.is_fair(count).then(|| Odds {
            rules: battle.rules().clone(),
            walls: Side::BOTH.map(|side| brief(battle.wall(side))),
            kept,
            count,
            seed: (!matchup.is_exact).then_some(seed),
        })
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

    /// Like [`odds`](Self::odds), but calls `progress` every few milliseconds, on the caller's thread, with the number
    /// of battles done. If it stops a sample, the result is the sample so far. If it stops an exact count, the result
    /// is `None`, since the alphabetically first orders are not a random sample.
    pub fn odds_with(
        &self,
        effort: Effort,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<Odds> {
        self.count_odds(None, effort, &mut progress)
    }

    /// Like [`odds`](Self::odds), but one side keeps its order: how does it do against an unknown one?
    ///
    /// ```
    /// use niblick_battle::{Battle, Effort, Rules, Side};
    ///
    /// let odds = Battle::new(&Rules::classic(), "JMB", "KEF")?.odds_keeping(Side::First, Effort::default());
    /// assert_eq!((odds.score(Side::First), odds.battles()), (5.0 / 6.0, 6));
    /// # Ok::<(), niblick_battle::Error>(())
    /// ```
    pub fn odds_keeping(&self, side: Side, effort: Effort) -> Odds {
        self.odds_keeping_with(side, effort, |_| ControlFlow::Continue(()))
            .expect("a budget is at least one battle")
    }

    /// Like [`odds_keeping`](Self::odds_keeping), with `progress` as for [`odds_with`](Self::odds_with).
    pub fn odds_keeping_with(
        &self,
        side: Side,
        effort: Effort,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<Odds> {
        self.count_odds(Some(side), effort, &mut progress)
    }

    fn count_odds(
        &self,
        kept: Option<Side>,
        effort: Effort,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<Odds> {
        let (plan, walls) = self.plan_odds(kept, effort, progress)?;
        let matchup = Matchup::new(walls, plan.budget);
        let counts = Pool::new(plan, matchup.battles, progress).count(self.rules(), &[matchup]);
        Odds::of(self, kept, &matchup, counts[0], plan.seed)
    }

    pub(super) fn plan_odds(
        &self,
        kept: Option<Side>,
        effort: Effort,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<(Plan, [Wall<'_>; 2])> {
        let shuffled = Side::BOTH.map(|side| Some(side) != kept);
        let walls = [0, 1].map(|side| Wall::new(self.letters()[side], shuffled[side]));
        Some((Plan::new(self.rules(), self.letters(), shuffled, effort, progress)?, walls))
    }
}
