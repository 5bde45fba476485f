//! Armies for points: the best against a known one, and the equilibrium when both sides draft blind.

mod armies;
mod equilibrium;
mod payoffs;
mod search;

use std::ops::ControlFlow;

pub use equilibrium::{Equilibrium, Unused};

use self::payoffs::Payoffs;
use super::count::Wall;
use super::effort::{Effort, Plan};
use super::pool::Pool;
use super::race::{Race, Ranking, for_narrowing};
use super::sweep::{Axis, Sweep, Swept, read_range};
use crate::{Progress, Refusal, Rules, Side};

/// A blind draft's default budget, as a multiple of the usual one. It mostly ends long before.
const BLIND_BUDGETS: u64 = 20;
/// The most values in a sweep of blind drafts.
const MAX_SWEPT: usize = 100;

/// Armies for points. An army is any warriors, at least one, whose units' costs add up to at most the points.
///
/// The points may buy a side up to 100,000 different armies, of up to 1,000 warriors. Both walls are shuffled in
/// every battle, and a score is the share of wins plus half that of draws and stalemates.
///
/// ```
/// use niblick_battle::{Draft, Effort, Rules, Side};
///
/// let draft = Draft::new(&Rules::classic(), 3);
/// let ranking = draft.against(Side::First, "KEF", Effort::default())?;
/// assert_eq!((ranking.best().score(), ranking.is_proven()), (1.0, true));
///
/// let blind = draft.equilibrium(Effort::default())?;
/// assert_eq!((blind.gap(), blind.is_exact()), (0.0, true));
/// # Ok::<(), niblick_battle::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    rules: Rules,
    points: u32,
}

impl Draft {
    /// A draft in which a side has so many points.
    pub fn new(rules: &Rules, points: u32) -> Draft {
        Draft { rules: rules.clone(), points }
    }

    /// Finds a side's best army against the other side's `wall`: the highest score, then the cheapest, then
    /// the alphabetically first. It is proven if the budget covers every army's every battle, and otherwise
    /// from a seeded search.
    ///
    /// # Errors
    ///
    /// A bad wall, or points that buy no unit or more than the limits allow.
    pub fn against(&self, side: Side, wall: &str, effort: Effort) -> Result<Ranking, Refusal> {
        Ok(self
            .against_with(side, wall, effort, |_| ControlFlow::Continue(()))?
            .expect("a budget is at least one battle"))
    }

    /// Like [`against`](Self::against), with `progress` as for [`Battle::arrange_with`](crate::Battle::arrange_with).
    ///
    /// # Errors
    ///
    /// As for [`against`](Self::against).
    pub fn against_with(
        &self,
        side: Side,
        wall: &str,
        effort: Effort,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Ranking>, Refusal> {
        let letters = self.rules.wall(side.enemy(), wall).map_err(|error| Refusal::new(error.message()))?;
        let armies = armies::all(self.rules.roster(side), self.points)?;
        let enemy = Wall::new(letters.as_bytes(), true);
        let walls =
            Side::BOTH.map(|each| if each == side { armies::longest(&armies) } else { enemy.letters });
        let Some(plan) = Plan::new(&self.rules, walls, [true; 2], effort, &mut progress) else {
            return Ok(None);
        };

        let all = armies::orders(&armies).saturating_mul(enemy.orders);
        let pool = Pool::new(plan, all.min(plan.budget), &mut progress);
        let mut race = Race { rules: &self.rules, side, enemy, is_of_armies: true, pool };
        let walls = armies.into_iter().map(|army| army.letters);
        if all <= plan.budget && all < u64::MAX {
            return Ok(race.prove(walls));
        }
        let mut entries = walls.map(|wall| race.enter(wall)).collect();
        let tried = race.narrow(&mut entries, for_narrowing(plan.budget));
        Ok(race.finish(entries, tried))
    }

    /// Finds how both sides best draft when neither knows the other's army.
    ///
    /// The search ends when no army is likely to gain more than 0.005, or when the budget is spent: by default
    /// 100,000,000 battles, or less for long ones. It is exact if the budget would cover the full table.
    ///
    /// # Errors
    ///
    /// Points that buy a side no unit, or more than the limits allow.
    pub fn equilibrium(&self, effort: Effort) -> Result<Equilibrium, Refusal> {
        let found = self.equilibrium_with(effort, |_| ControlFlow::Continue(()))?;
        Ok(found.expect("a budget is at least one battle"))
    }

    /// Like [`equilibrium`](Self::equilibrium), but every few milliseconds `progress` receives how many battles
    /// are done. If it stops the search, the result is the best so far, or `None` if there is none yet.
    ///
    /// # Errors
    ///
    /// As for [`equilibrium`](Self::equilibrium).
    pub fn equilibrium_with(
        &self,
        effort: Effort,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Equilibrium>, Refusal> {
        let [first, second] = self.rules.rosters().each_ref().map(|roster| armies::all(roster, self.points));
        let armies = [&first?[..], &second?[..]];
        let plan = Plan::new(&self.rules, armies.map(armies::longest), [true; 2], effort, &mut progress);
        let Some(plan) = plan.map(|plan| plan.times(BLIND_BUDGETS)) else { return Ok(None) };
        let found =
            search::solve(Payoffs::new(&self.rules, armies), Pool::new(plan, plan.budget, &mut progress))?;
        Ok(found.map(|(solution, battles)| {
            Equilibrium::new(&self.rules, self.points, armies, solution, battles, plan.seed)
        }))
    }

    /// The [equilibrium](Self::equilibrium) for each number of points in a range: `10..14` has both ends, and
    /// `10..30:5` goes in steps of 5. The budget is for each value, and the key of the rows is `points`.
    ///
    /// # Errors
    ///
    /// A bad range, more than 100 values, or any value at which the draft is refused.
    pub fn sweep_points(rules: &Rules, range: &str, effort: Effort) -> Result<Swept<Equilibrium>, Refusal> {
        let found = Draft::sweep_points_with(rules, range, effort, |_| ControlFlow::Continue(()))?;
        Ok(found.expect("a budget is at least one battle"))
    }

    /// Like [`sweep_points`](Self::sweep_points), with `progress` as for [`Sweep::equilibria_with`].
    ///
    /// # Errors
    ///
    /// As for [`sweep_points`](Self::sweep_points).
    pub fn sweep_points_with(
        rules: &Rules,
        range: &str,
        effort: Effort,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Swept<Equilibrium>>, Refusal> {
        let values = read_range(range, range, |_| Ok(())).map_err(|error| Refusal::new(error.message()))?;
        let axes = [Axis { key: "points".into(), values: values.take(MAX_SWEPT + 1).collect() }];
        if axes[0].values.iter().any(|&points| points < 0) {
            return Err(Refusal::new("expected points that are not negative"));
        }
        let drafts = axes[0].values.iter().map(|points| Draft::new(rules, points.unsigned_abs()));
        equilibria(&axes, drafts, effort, progress)
    }
}

impl Sweep {
    /// The [equilibrium](Draft::equilibrium) of the blind draft for each value of one range, such as a unit's
    /// cost. The budget is for each value.
    ///
    /// # Errors
    ///
    /// A second range, more than 100 values, or any value at which the draft is refused.
    pub fn equilibria(&self, points: u32, effort: Effort) -> Result<Swept<Equilibrium>, Refusal> {
        let found = self.equilibria_with(points, effort, |_| ControlFlow::Continue(()))?;
        Ok(found.expect("a budget is at least one battle"))
    }

    /// Like [`equilibria`](Self::equilibria), with `progress` as for [`odds_with`](Self::odds_with). Each
    /// finished draft counts as its whole budget.
    ///
    /// # Errors
    ///
    /// As for [`equilibria`](Self::equilibria).
    pub fn equilibria_with(
        &self,
        points: u32,
        effort: Effort,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Swept<Equilibrium>>, Refusal> {
        equilibria(&self.axes, self.variants().map(|rules| Draft { rules, points }), effort, progress)
    }
}

/// Solves the drafts that the values of one range give.
fn equilibria(
    axes: &[Axis],
    drafts: impl Iterator<Item = Draft>,
    effort: Effort,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Option<Swept<Equilibrium>>, Refusal> {
    if !matches!(axes, [axis] if axis.values.len() <= MAX_SWEPT) {
        return Err(Refusal::new("too many drafts: the limit is one range of 100 values"));
    }
    let drafts: Vec<Draft> = drafts.collect();
    for Draft { rules, points } in &drafts {
        rules.rosters().iter().try_for_each(|roster| armies::check(roster, *points))?;
    }
    let mut results = Vec::new();
    let mut flow = ControlFlow::Continue(());
    for draft in &drafts {
        let before = results.len() as u64;
        let found = draft.equilibrium_with(effort, |Progress { done, total }| {
            let done = before.saturating_mul(total).saturating_add(done);
            flow = progress(Progress { done, total: total.saturating_mul(drafts.len() as u64) });
            flow
        })?;
        results.extend(found);
        if flow.is_break() {
            break;
        }
    }
    Ok(Swept::new(axes, results))
}
