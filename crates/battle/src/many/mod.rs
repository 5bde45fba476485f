//! Questions that take many battles to answer: the best order, and the odds.

mod arrange;
mod climb;
mod crew;
mod odds;
mod orders;

use std::ops::ControlFlow;

pub use arrange::Arrangement;
pub use odds::Odds;

use crate::arena::{BATCH, SMALL};
use crate::front::Field;
use crate::{Battle, Progress, Side};

/// How hard [`Battle::arrange`] and [`Battle::odds`] try.
///
/// ```
/// let effort = niblick_battle::Effort::default().budget(20_000).seed(7);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    budget: Option<u64>,
    seed: u64,
    threads: usize,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort { budget: None, seed: 0, threads: 1 }
    }
}

impl Effort {
    /// The most battles to fight, at least 1. The default is 5,000,000, and less for battles so long that
    /// this would take more than seconds.
    #[must_use]
    pub fn budget(self, battles: u64) -> Effort {
        Effort { budget: Some(battles.max(1)), ..self }
    }

    /// The seed of the search or the sample, where the budget does not cover every order. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Effort {
        Effort { seed, ..self }
    }

    /// How many threads fight. The result is the same for any number. The default, 1, starts no thread.
    #[cfg(feature = "threads")]
    #[must_use]
    pub fn threads(self, threads: usize) -> Effort {
        Effort { threads: threads.max(1), ..self }
    }
}

const DEFAULT_BUDGET: u64 = 5_000_000;
/// The work, in warriors looked at, that the default budget allows: a few seconds on the portable path, and
/// for small battles, which mostly take the vector path, several times that.
const DEFAULT_WORK: u64 = 500_000_000;
const DEFAULT_SMALL_WORK: u64 = 3_000_000_000;
/// The work of one batch, after which progress is reported.
const BATCH_WORK: u64 = 1 << 20;

/// What an [`Effort`] comes to for one battle. It is the same on every machine.
#[derive(Clone, Copy)]
struct Plan {
    budget: u64,
    /// How many battles to fight at a time.
    batch: usize,
    /// How many battles take some milliseconds.
    quiet: u64,
    seed: u64,
    threads: usize,
}

impl Plan {
    /// Measures the work of a battle with the walls of the `shuffled` sides in a random order.
    fn new(
        battle: &Battle,
        shuffled: &[Side],
        effort: Effort,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<Plan> {
        let (mut walls, mut rng) = (battle.letters().map(<[u8]>::to_vec), fastrand::Rng::with_seed(0));
        let (mut field, mut battles) = (Field::default(), 0);
        while battles < 16 && field.work < BATCH_WORK {
            shuffled.iter().for_each(|&side| orders::shuffle(&mut walls[side as usize], &mut rng));
            let mut waiting = |_| progress(Progress { done: 0, total: effort.budget.unwrap_or(1) });
            field.fight(battle.rules(), [&walls[0], &walls[1]], &mut waiting).continue_value()?;
            battles += 1;
        }
        let work = field.work / battles;
        let allowed =
            if walls.iter().all(|wall| wall.len() <= SMALL) { DEFAULT_SMALL_WORK } else { DEFAULT_WORK };
        Some(Plan {
            budget: effort.budget.unwrap_or((allowed / work).clamp(1, DEFAULT_BUDGET)),
            batch: (BATCH_WORK / work).clamp(1, BATCH as u64) as usize,
            quiet: 4 * BATCH_WORK / work,
            seed: effort.seed,
            threads: effort.threads,
        })
    }

    /// The generator of one job, so that its draws do not depend on which thread takes it.
    fn rng(self, job: u64) -> fastrand::Rng {
        let mixed = |seed| fastrand::Rng::with_seed(seed).u64(..);
        fastrand::Rng::with_seed(mixed(mixed(self.seed) ^ job))
    }
}
