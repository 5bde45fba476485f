//! The portable engine, for walls of any length and figures of any size.
//!
//! Until somebody dies, every round is the same as the last: the same neighbours, the same auras, the same
//! blows. So a *step* works out what each warrior loses in a round, divides to find the next death, and
//! takes all the rounds up to it at once. A step looks only at the front, the stretch where the walls are
//! within reach of each other, so idle wings cost nothing after they are lined up.

mod closed;
mod open;
mod ranks;
mod sparse;

use std::ops::ControlFlow;

use self::ranks::{Man, Ranks};
use crate::report::Tally;
use crate::{Progress, Report, Rules, Warrior};

/// The work, in warriors looked at, between two reports of progress: a few milliseconds.
const WORK_PER_REPORT: u64 = 1 << 19;
/// What a step costs besides its warriors, in the same measure.
const WORK_PER_STEP: u64 = 10;

/// Fights one battle at a time, and keeps its memory for the next.
#[derive(Default)]
pub(crate) struct Field {
    closed: closed::Closed,
    open: open::Open,
    /// Set if the last battle was fought this way.
    sparse: Option<Box<sparse::Sparse>>,
    /// The warriors looked at so far: a measure of time that is the same on every machine.
    pub work: u64,
}

impl Field {
    /// Fights a battle to its end. Progress is in warriors fallen.
    pub fn fight(
        &mut self,
        rules: &Rules,
        walls: [&[u8]; 2],
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> ControlFlow<(), Tally> {
        self.sparse = (rules.close_ranks() && sparse::suits(rules, walls)).then(Box::default);
        if let Some(sparse) = &mut self.sparse {
            fight(&mut **sparse, rules, walls, &mut self.work, progress)
        } else if rules.close_ranks() {
            fight(&mut self.closed, rules, walls, &mut self.work, progress)
        } else {
            fight(&mut self.open, rules, walls, &mut self.work, progress)
        }
    }

    /// The report of the battle just fought, which gave `tally`.
    pub fn report(&self, rules: &Rules, tally: Tally) -> Report {
        let survivors = [0, 1].map(|side| {
            let roster = &rules.rosters()[side];
            let warrior =
                |man: &Man| Warrior { letter: roster.of_kind(man.kind).letter, health: man.health as u16 };
            if let Some(sparse) = &self.sparse {
                sparse.living(side).map(warrior).collect()
            } else if rules.close_ranks() {
                self.closed.living(side).map(warrior).collect()
            } else {
                self.open.living(side).map(warrior).collect()
            }
        });
        Report::new(rules, tally.rounds, survivors)
    }
}

fn fight(
    ranks: &mut impl Ranks,
    rules: &Rules,
    walls: [&[u8]; 2],
    work: &mut u64,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> ControlFlow<(), Tally> {
    ranks.muster(rules, walls);
    let warriors = (walls[0].len() + walls[1].len()) as u64;
    *work += warriors;
    let mut rounds = 0;
    let mut report_at = *work + WORK_PER_REPORT;
    let is_basic = rules.is_basic();
    let weight = weight(rules);
    while let Some(step) = if is_basic { ranks.step::<true>(rules) } else { ranks.step::<false>(rules) } {
        rounds += u64::from(step);
        *work += ranks.front() as u64 * weight + WORK_PER_STEP;
        if *work >= report_at {
            report_at = *work + WORK_PER_REPORT;
            let standing = ranks.living(0).count() + ranks.living(1).count();
            progress(Progress { done: warriors - standing as u64, total: warriors })?;
        }
    }
    let health = [0, 1].map(|side| ranks.living(side).map(|man| man.health as u32).sum());
    ControlFlow::Continue(Tally { rounds, health })
}

/// The work of looking at one warrior, which wide auras add to.
fn weight(rules: &Rules) -> u64 {
    let radii =
        rules.rosters().iter().flat_map(|roster| &roster.wide_auras).map(|aura| u64::from(aura.radius));
    1 + radii.sum::<u64>() / 8
}
