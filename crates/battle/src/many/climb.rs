//! Hill climbing, for when there are more orders than the budget covers.
//!
//! Several independent climbers share the budget. A climber tries a batch of small changes to its order, and moves to
//! the best of them even if that is worse, to escape a local maximum. The first climber starts from the given wall, so
//! the result is never worse than that.

use std::ops::ControlFlow;

use super::best::{Best, standing};
use super::orders::{change, shuffle};
use super::pool::Pool;
use crate::{Battle, Side};

const BROOD: usize = 48;
/// The fewest battles that are worth a climber of their own, for each warrior of the wall.
const BATTLES_PER_WARRIOR: u64 = 200;
const MAX_CLIMBERS: u64 = 32;

pub(super) fn search(battle: &Battle, side: Side, pool: &mut Pool) -> Vec<Best> {
    let plan = pool.plan;
    let given = battle.letters()[side as usize];
    let climbers =
        (plan.budget / (BATTLES_PER_WARRIOR * given.len() as u64)).clamp(plan.budget.min(2), MAX_CLIMBERS);
    pool.run(battle.rules(), climbers, |climber, worker, best: &mut Best| {
        let mut rng = plan.rng(climber);
        let mut left = plan.budget / climbers + u64::from(climber < plan.budget % climbers);
        let mut current = given.to_vec();
        let mut fittest = given.to_vec();
        if climber > 0 {
            shuffle(&mut current, &mut rng);
        }
        let mut unchanged = true;
        while left > 0 {
            let count = left.min(BROOD.min(plan.batch) as u64);
            left -= count;
            worker.add(battle.letters(), count as usize, |walls| {
                walls[side as usize].copy_from_slice(&current);
                if !std::mem::take(&mut unchanged) {
                    change(walls[side as usize], &mut rng);
                }
            });
            let mut top = None;
            worker.fight(|walls, tally| {
                best.consider(side, walls[side as usize], tally);
                let merit = Some((standing(side, tally), tally.margin(side)));
                if merit > top {
                    top = merit;
                    fittest.copy_from_slice(walls[side as usize]);
                }
            })?;
            std::mem::swap(&mut current, &mut fittest);
        }
        ControlFlow::Continue(())
    })
}
