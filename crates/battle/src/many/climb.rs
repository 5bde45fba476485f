//! The search among more orders than the budget covers.
//!
//! Several climbers work apart, each with a share of the budget. A climber fights a brood of small changes
//! to its order and moves to the best of them, even if that is worse, which takes it out of a local peak.
//! The first climber starts from the wall as given, so the result is never worse than that.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::arrange::{Best, standing};
use super::orders::{below, shuffle};
use super::{Plan, crew};
use crate::{Battle, Progress, Side};

const BROOD: usize = 48;
/// The fewest battles that are worth a climber of their own, for each warrior of the wall.
const BATTLES_PER_WARRIOR: u64 = 200;
const MAX_CLIMBERS: u64 = 32;

pub(super) fn search(
    battle: &Battle,
    side: Side,
    plan: Plan,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Vec<Best> {
    let given = battle.letters()[side as usize];
    let climbers =
        (plan.budget / (BATTLES_PER_WARRIOR * given.len() as u64)).clamp(plan.budget.min(2), MAX_CLIMBERS);
    crew::share(battle, plan, (climbers, plan.budget), progress, |climber, hand, best: &mut Best| {
        let mut rng = plan.rng(climber);
        let mut left = plan.budget / climbers + u64::from(climber < plan.budget % climbers);
        let (mut current, mut fittest) = (given.to_vec(), given.to_vec());
        if climber > 0 {
            shuffle(&mut current, &mut rng);
        }
        let mut unchanged = true;
        while left > 0 {
            let count = left.min(BROOD.min(plan.batch) as u64);
            left -= count;
            let order = |walls: [&mut [u8]; 2]| {
                walls[side as usize].copy_from_slice(&current);
                if !std::mem::take(&mut unchanged) {
                    change(walls[side as usize], &mut rng);
                }
            };
            let mut top = None;
            hand.fight(count as usize, order, |walls, tally| {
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

/// Swaps two unlike warriors, moves one to the other's place, or turns the stretch between them round.
fn change(wall: &mut [u8], rng: &mut Rng) {
    let (one, from) = (below(wall.len(), rng), below(wall.len(), rng));
    let unlike = (from..wall.len()).chain(0..from).find(|&other| wall[other] != wall[one]).unwrap_or(one);
    let stretch = &mut wall[one.min(unlike)..=one.max(unlike)];
    match below(6, rng) {
        0 => stretch.rotate_left(1),
        1 => stretch.rotate_right(1),
        2 => stretch.reverse(),
        _ => stretch.swap(0, stretch.len() - 1),
    }
}
