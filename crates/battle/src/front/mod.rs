//! The portable engine, for walls of any length and figures of any size.
//!
//! Until somebody dies, every round is the same as the last: the same neighbours, the same auras, the same
//! blows. So a *step* works out what each warrior loses in a round, divides to find the next death, and
//! takes all the rounds up to it at once. A step looks only at the front, the stretch where the walls are
//! within reach of each other, so idle wings cost nothing after they are lined up.

mod closed;
mod open;
mod sparse;

use std::ops::ControlFlow;

use crate::report::Tally;
use crate::rules::Stance;
use crate::{Progress, Report, Roster, Rules, Warrior};

/// The work, in warriors looked at, between two reports of progress: a few milliseconds.
const WORK_PER_REPORT: u64 = 1 << 19;
/// What a step costs besides its warriors, in the same measure.
const WORK_PER_STEP: u64 = 10;

/// A warrior in the line. Kind 0 is nobody: a gap, or the space past an end.
///
/// His figures are whole numbers far below the 24 bits that a float holds exactly. Floats divide faster than
/// integers, and are clamped without a branch.
#[derive(Clone, Copy, Debug, Default)]
struct Man {
    health: f32,
    /// What he loses in each round of this step, at most his health.
    loss: f32,
    kind: u8,
}

impl Man {
    /// Takes a round's blows, less his shield, as his loss, and tells how many such rounds he outlives.
    #[inline]
    fn suffer(&mut self, damage: i64) -> Outlives {
        // Not `clamp` or `min`, whose care for not-a-number costs time. A damage too large to be exact kills.
        let damage = if damage as f32 > 0.0 { damage as f32 } else { 0.0 };
        self.loss = if damage < self.health { damage } else { self.health };
        Outlives(((self.health - 1.0) / self.loss).to_bits())
    }

    /// Takes `rounds` rounds of loss, and tells whether he lives.
    #[inline]
    fn bleed(&mut self, rounds: u16) -> bool {
        self.health -= self.loss * f32::from(rounds);
        self.health > 0.0
    }
}

/// A number of rounds, as the bits of a float. These order as the numbers do, with the infinity or the
/// not-a-number of a warrior who loses nothing last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Outlives(u32);

impl Outlives {
    const FOR_EVER: Outlives = Outlives(f32::INFINITY.to_bits());

    /// The round in which he dies.
    fn fatal_round(self) -> Option<u16> {
        (self < Outlives::FOR_EVER).then(|| f32::from_bits(self.0) as u16 + 1)
    }
}

/// Two walls that fight step by step.
trait Ranks {
    /// Lines up two walls of letters from their rosters.
    fn muster(&mut self, rules: &Rules, walls: [&[u8]; 2]);

    /// Fights up to the next change and tells how many rounds that took, or `None` if the battle is over.
    /// `BASIC` promises [basic](Rules::is_basic) rules.
    fn step<const BASIC: bool>(&mut self, rules: &Rules) -> Option<u16>;

    /// About how many warriors the next step looks at.
    fn front(&self) -> usize;

    /// A side's living warriors, from left to right.
    fn living(&self, side: usize) -> impl Iterator<Item = &Man>;
}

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

/// The stance of the warrior at `index`, who is not at an end of `men`, with every aura.
#[inline]
fn stance<const BASIC: bool>(roster: &Roster, men: &[Man], index: usize) -> Stance {
    let mut stance = roster.walk(men[index - 1].kind, men[index].kind)(men[index + 1].kind);
    if BASIC {
        return stance;
    }
    let letter = |man: &Man| roster.of_kind(man.kind).letter;
    for aura in roster.wide_auras.iter().filter(|aura| aura.to.contains(letter(&men[index]))) {
        let radius = usize::from(aura.radius);
        let mut near = men[..index].iter().rev().take(radius).chain(men[index + 1..].iter().take(radius));
        if near.any(|man| man.kind != 0 && aura.from.contains(letter(man))) {
            stance.blow += i64::from(aura.damage);
            stance.shield += i64::from(aura.shield);
        }
    }
    stance
}

/// A wall of letters at full health.
fn men<'a>(rules: &'a Rules, side: usize, wall: &'a [u8]) -> impl Iterator<Item = Man> + 'a {
    let roster = &rules.rosters()[side];
    wall.iter().map(|&letter| {
        let kind = roster.kind(letter);
        Man { kind, health: roster.of_kind(kind).health.into(), loss: 0.0 }
    })
}
