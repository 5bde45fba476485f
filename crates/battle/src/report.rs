//! How a battle ended.

use crate::{Outcome, Rules, Side};

/// A warrior and the health that he has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warrior {
    pub(crate) letter: u8,
    pub(crate) health: u16,
}

impl Warrior {
    /// His unit's letter.
    pub fn unit(&self) -> char {
        self.letter.into()
    }

    /// His health.
    pub fn health(&self) -> u32 {
        self.health.into()
    }
}

/// The end of a battle: who won, when, and who is left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub(crate) rules: Rules,
    pub(crate) rounds: u64,
    pub(crate) survivors: [Vec<Warrior>; 2],
}

impl Report {
    pub(crate) fn new(rules: &Rules, rounds: u64, survivors: [Vec<Warrior>; 2]) -> Report {
        Report { rules: rules.clone(), rounds, survivors }
    }

    /// Who won, if anybody.
    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.survivors.each_ref().map(|wall| !wall.is_empty()))
    }

    /// The outcome as a sentence, such as `Viking victory.`
    pub fn verdict(&self) -> &str {
        self.rules.verdict(self.outcome())
    }

    /// The number of rounds in which somebody lost health.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// A side's living warriors, from left to right.
    pub fn survivors(&self, side: Side) -> &[Warrior] {
        &self.survivors[side as usize]
    }

    /// A side's health left, minus its enemy's.
    pub fn margin(&self, side: Side) -> i64 {
        self.tally().margin(side)
    }

    pub(crate) fn tally(&self) -> Tally {
        let health = self.survivors.each_ref().map(|wall| wall.iter().map(Warrior::health).sum());
        Tally { rounds: self.rounds, health }
    }
}

/// The end of a battle in figures alone, which is all that a search or a verdict needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub rounds: u64,
    /// At most 100,000 warriors of 10,000 each, which fits.
    pub health: [u32; 2],
}

impl Tally {
    #[inline]
    pub fn outcome(self) -> Outcome {
        Outcome::of(self.health.map(|health| health > 0))
    }

    #[inline]
    pub fn margin(self, side: Side) -> i64 {
        i64::from(self.health[side as usize]) - i64::from(self.health[side.enemy() as usize])
    }
}
