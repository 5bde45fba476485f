//! The budget, seed and threads of a call that fights many battles, and the plan that follows from them.

use std::ops::ControlFlow;

use super::orders;
use crate::arena::{BATCH, SMALL};
use crate::front::Field;
use crate::{Progress, Rules};

/// How hard to try a question that takes many battles, such as [`Battle::arrange`](crate::Battle::arrange).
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
    /// this would take more than seconds. A table or a sweep has this budget for each of its entries.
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
/// How many default budgets the entries of a table or a sweep share, and the least that one entry gets.
const SHARED_BUDGETS: u64 = 4;
const LEAST_SHARE: u64 = 1000;
/// The work of one batch, after which progress is reported.
const BATCH_WORK: u64 = 1 << 20;

/// The budget and batch size that an [`Effort`] gives for one battle. They are the same on every machine.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub budget: u64,
    /// Whether the budget is the caller's own.
    is_given: bool,
    /// How many battles to fight at a time.
    pub batch: usize,
    /// How many battles take some milliseconds.
    #[cfg(feature = "threads")]
    pub quiet: u64,
    pub seed: u64,
    #[cfg(feature = "threads")]
    pub threads: usize,
}

impl Plan {
    /// Measures the work of a battle with the walls of the `shuffled` sides in a random order.
    pub fn new(
        rules: &Rules,
        walls: [&[u8]; 2],
        shuffled: [bool; 2],
        effort: Effort,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Option<Plan> {
        let mut walls = walls.map(<[u8]>::to_vec);
        let mut rng = fastrand::Rng::with_seed(0);
        let mut field = Field::default();
        let mut battles = 0;
        while battles < 16 && field.work < BATCH_WORK {
            for (wall, _) in walls.iter_mut().zip(shuffled).filter(|&(_, shuffled)| shuffled) {
                orders::shuffle(wall, &mut rng);
            }
            let mut waiting = |_| progress(Progress { done: 0, total: effort.budget.unwrap_or(1) });
            field.fight(rules, [&walls[0], &walls[1]], &mut waiting).continue_value()?;
            battles += 1;
        }
        let work = field.work / battles;
        let allowed =
            if walls.iter().all(|wall| wall.len() <= SMALL) { DEFAULT_SMALL_WORK } else { DEFAULT_WORK };
        Some(Plan {
            budget: effort.budget.unwrap_or((allowed / work).clamp(1, DEFAULT_BUDGET)),
            is_given: effort.budget.is_some(),
            batch: (BATCH_WORK / work).clamp(1, BATCH as u64) as usize,
            #[cfg(feature = "threads")]
            quiet: 4 * BATCH_WORK / work,
            seed: effort.seed,
            #[cfg(feature = "threads")]
            threads: effort.threads,
        })
    }

    /// The plan for each of many entries. By default they share a few times the budget of one, though none
    /// gets less than it takes to mean something.
    pub fn for_each_of(self, entries: usize) -> Plan {
        let share = (SHARED_BUDGETS * self.budget.min(DEFAULT_BUDGET) / entries as u64).max(LEAST_SHARE);
        if self.is_given { self } else { Plan { budget: share.min(self.budget), ..self } }
    }

    /// The plan for a question that needs so many times the usual budget by default.
    #[cfg(feature = "draft")]
    pub fn times(self, factor: u64) -> Plan {
        if self.is_given { self } else { Plan { budget: factor * self.budget, ..self } }
    }

    /// The generator of one job, so that its draws do not depend on which thread takes it.
    pub fn rng(self, job: u64) -> fastrand::Rng {
        let mixed = |seed| fastrand::Rng::with_seed(seed).u64(..);
        fastrand::Rng::with_seed(mixed(mixed(self.seed) ^ job))
    }
}
