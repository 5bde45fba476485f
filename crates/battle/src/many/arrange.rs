//! The best order for one wall.

use std::ops::ControlFlow;

use super::best::{Best, compare};
use super::climb;
use super::effort::{Effort, Plan};
use super::orders::{self, Orders};
use super::pool::Pool;
use crate::report::Tally;
use crate::{Battle, Outcome, Progress, Side};

/// The best order that [`Battle::arrange`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrangement {
    battle: Battle,
    side: Side,
    tally: Tally,
    tried: u64,
    proven: bool,
    seed: Option<u64>,
}

impl Arrangement {
    /// The side that was arranged.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Its wall in the best order.
    pub fn wall(&self) -> &str {
        self.battle.wall(self.side)
    }

    /// The battle with that wall, to fight or trace.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// How that battle ends.
    pub fn outcome(&self) -> Outcome {
        self.tally.outcome()
    }

    /// The arranged side's health left, minus its enemy's.
    pub fn margin(&self) -> i64 {
        self.tally.margin(self.side)
    }

    /// The number of rounds of that battle.
    pub fn rounds(&self) -> u64 {
        self.tally.rounds
    }

    /// How many battles were fought. A search may try an order more than once.
    pub fn tried(&self) -> u64 {
        self.tried
    }

    /// Whether every distinct order was tried, so that none is better.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// The seed, if the orders were searched at random and not tried in turn.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }
}

impl Battle {
    /// Finds the best order for one side against the other as it stands.
    ///
    /// Better means the outcome first (a win, then a draw or a stalemate, then a loss), then the margin,
    /// then fewer rounds, then the alphabetically first wall. Every distinct order is tried if the budget
    /// allows; otherwise the budget goes to a seeded search, whose result is not proven.
    ///
    /// ```
    /// use niblick_battle::{Battle, Effort, Rules, Side};
    ///
    /// let best = Battle::new(&Rules::classic(), "BJM", "KEF")?.arrange(Side::First, Effort::default());
    /// assert_eq!((best.wall(), best.margin(), best.is_proven()), ("JMB", 11, true));
    /// # Ok::<(), niblick_battle::Error>(())
    /// ```
    pub fn arrange(&self, side: Side, effort: Effort) -> Arrangement {
        self.arrange_with(side, effort, |_| ControlFlow::Continue(()))
            .expect("a budget is at least one battle")
    }

    /// Like [`arrange`](Self::arrange), but calls `progress` every few milliseconds, on the caller's thread, with the
    /// number of battles done. If it stops the search, the result is the best so far, or `None` if no battle was
    /// finished.
    pub fn arrange_with(
        &self,
        side: Side,
        effort: Effort,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<Arrangement> {
        let plan = Plan::new(
            self.rules(),
            self.letters(),
            Side::BOTH.map(|each| each == side),
            effort,
            &mut progress,
        )?;
        let orders = Orders::of(self.letters()[side as usize]).filter(|orders| orders.count <= plan.budget);
        let mut pool = Pool::new(plan, orders.map_or(plan.budget, |orders| orders.count), &mut progress);
        let found = match orders {
            Some(orders) => try_all(self, side, orders, &mut pool),
            None => climb::search(self, side, &mut pool),
        };
        let tried = found.iter().map(|best| best.tried).sum();
        let (tally, wall) = found
            .into_iter()
            .filter_map(|best| best.order)
            .max_by(|(a, a_wall), (b, b_wall)| compare(side, (*a, a_wall), (*b, b_wall)))?;
        let mut walls = Side::BOTH.map(|side| self.wall(side).to_owned());
        walls[side as usize] = wall.into_iter().map(char::from).collect();
        Some(Arrangement {
            battle: Battle::of_letters(self.rules(), walls),
            side,
            tally,
            tried,
            proven: orders.is_some_and(|orders| orders.count == tried),
            seed: orders.is_none().then_some(plan.seed),
        })
    }
}

fn try_all(battle: &Battle, side: Side, orders: Orders, pool: &mut Pool) -> Vec<Best> {
    let batch = pool.plan.batch as u64;
    pool.run(battle.rules(), orders.count.div_ceil(batch), |job, worker, best: &mut Best| {
        let mut next = battle.letters()[side as usize].to_vec();
        orders.write(job * batch, &mut next);
        worker.add(battle.letters(), batch.min(orders.count - job * batch) as usize, |walls| {
            walls[side as usize].copy_from_slice(&next);
            orders::advance(&mut next);
        });
        worker.fight(|walls, tally| best.consider(side, walls[side as usize], tally))
    })
}
