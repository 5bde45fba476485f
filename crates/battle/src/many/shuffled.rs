//! The best order against a wall whose order is unknown.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::count::Wall;
use super::effort::{Effort, Plan};
use super::orders;
use super::pool::Pool;
use super::race::{Entry, Race, Ranking, for_narrowing};
use crate::{Battle, Progress, Side};

/// The battles that an order should get in a race, on average.
const BATTLES_PER_ORDER: u64 = 200;
/// The most letters in all the walls of one race.
const MAX_LETTERS: u64 = 1 << 22;
const MAX_GENERATIONS: u64 = 32;

impl Battle {
    /// Finds the order for one side that scores best when the other is shuffled.
    ///
    /// Of orders with one score, the best has the widest mean margin, and then is alphabetically first. The
    /// result is proven if the budget covers every pair of distinct orders, and otherwise from a seeded search.
    ///
    /// ```
    /// use niblick_battle::{Battle, Effort, Rules, Side};
    ///
    /// let battle = Battle::new(&Rules::classic(), "BJM", "KEF")?;
    /// let ranking = battle.arrange_shuffled(Side::Second, Effort::default());
    /// assert_eq!((ranking.best().score(), ranking.is_proven()), (1.0 / 6.0, true));
    /// # Ok::<(), niblick_battle::Error>(())
    /// ```
    pub fn arrange_shuffled(&self, side: Side, effort: Effort) -> Ranking {
        self.arrange_shuffled_with(side, effort, |_| ControlFlow::Continue(()))
            .expect("a budget is at least one battle")
    }

    /// Like [`arrange_shuffled`](Self::arrange_shuffled), with `progress` as for
    /// [`arrange_with`](Self::arrange_with).
    pub fn arrange_shuffled_with(
        &self,
        side: Side,
        effort: Effort,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<Ranking> {
        let plan = Plan::new(self.rules(), self.letters(), [true; 2], effort, &mut progress)?;
        let [own, enemy] = [side, side.enemy()].map(|side| Wall::new(self.letters()[side as usize], true));
        let pairs = own.orders.saturating_mul(enemy.orders);
        let pool = Pool::new(plan, pairs.min(plan.budget), &mut progress);
        let mut race = Race { rules: self.rules(), side, enemy, is_of_armies: false, pool };
        if pairs <= plan.budget && pairs < u64::MAX {
            return race.prove(every_order(own.letters));
        }
        let budget = for_narrowing(plan.budget);
        let (finalists, tried) = if own.orders <= field(budget, own.letters) {
            let mut entries = every_order(own.letters).map(|order| race.enter(order)).collect();
            let tried = race.narrow(&mut entries, budget);
            (entries, tried)
        } else {
            evolve(&mut race, own.letters, budget)
        };
        race.finish(finalists, tried)
    }
}

/// How many orders one race with this budget has room for.
fn field(budget: u64, wall: &[u8]) -> u64 {
    (budget / BATTLES_PER_ORDER).clamp(2, MAX_LETTERS / wall.len() as u64)
}

fn every_order(wall: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut first = wall.to_vec();
    first.sort_unstable();
    std::iter::successors(Some(first), |order| {
        let mut next = order.clone();
        orders::advance(&mut next).then_some(next)
    })
}

/// Runs race after race: the first among random orders and the given one, and each next among the finalists
/// of the last and small changes to them. Gives the last finalists, and how many orders were tried.
fn evolve(race: &mut Race, given: &[u8], budget: u64) -> (Vec<Entry>, u64) {
    let generations = (budget / (20 * BATTLES_PER_ORDER)).clamp(1, MAX_GENERATIONS);
    let share = budget / generations;
    let mut rng = race.pool.plan.rng(u64::MAX);
    let mut finalists = vec![race.enter(given.to_vec())];
    let mut tried = 0;
    for generation in 0..generations {
        let parents = finalists.iter().map(|entry| entry.letters.clone());
        let children = parents.clone().cycle().take(field(share, given) as usize).map(|mut order| {
            if generation == 0 {
                orders::shuffle(&mut order, &mut rng);
            }
            (0..rng.u32(1..=2)).for_each(|_| orders::change(&mut order, &mut rng));
            order
        });
        let mut seen = BTreeSet::new();
        let orders = parents.chain(children).filter(|order| seen.insert(order.clone()));
        let mut entries = orders.map(|order| race.enter(order)).collect();
        tried += race.narrow(&mut entries, share);
        if generation == 0 || !race.pool.is_stopped() {
            finalists = entries;
        }
        if race.pool.is_stopped() {
            break;
        }
    }
    (finalists, tried)
}
