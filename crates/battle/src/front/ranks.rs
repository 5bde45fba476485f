//! What the three ways of stepping through a battle share.

use crate::rules::Stance;
use crate::{Roster, Rules};

/// A warrior in the line. Kind 0 is nobody: a gap, or the space past an end.
///
/// His figures are whole numbers far below the 24 bits that a float holds exactly. Floats divide faster than
/// integers, and are clamped without a branch.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Man {
    pub health: f32,
    /// What he loses in each round of this step, at most his health.
    pub loss: f32,
    pub kind: u8,
}

impl Man {
    /// Takes a round's blows, less his shield, as his loss, and tells how many such rounds he outlives.
    #[inline]
    pub fn suffer(&mut self, damage: i64) -> Outlives {
        // Not `clamp` or `min`, whose care for not-a-number costs time. A damage too large to be exact kills.
        let damage = if damage as f32 > 0.0 { damage as f32 } else { 0.0 };
        self.loss = if damage < self.health { damage } else { self.health };
        Outlives(((self.health - 1.0) / self.loss).to_bits())
    }

    /// Takes `rounds` rounds of loss, and tells whether he lives.
    #[inline]
    pub fn bleed(&mut self, rounds: u16) -> bool {
        self.health -= self.loss * f32::from(rounds);
        self.health > 0.0
    }
}

/// A number of rounds, as the bits of a float. These order as the numbers do, with the infinity or the
/// not-a-number of a warrior who loses nothing last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outlives(u32);

impl Outlives {
    pub const FOR_EVER: Outlives = Outlives(f32::INFINITY.to_bits());

    /// The round in which he dies.
    pub fn fatal_round(self) -> Option<u16> {
        (self < Outlives::FOR_EVER).then(|| f32::from_bits(self.0) as u16 + 1)
    }
}

/// Two walls that fight step by step.
pub(super) trait Ranks {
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

/// The stance of the warrior at `index`, who is not at an end of `men`, with every aura.
#[inline]
pub(super) fn stance<const BASIC: bool>(roster: &Roster, men: &[Man], index: usize) -> Stance {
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
pub(super) fn men<'a>(rules: &'a Rules, side: usize, wall: &'a [u8]) -> impl Iterator<Item = Man> + 'a {
    let roster = &rules.rosters()[side];
    wall.iter().map(|&letter| {
        let kind = roster.kind(letter);
        Man { kind, health: roster.of_kind(kind).health.into(), loss: 0.0 }
    })
}
