//! Walls that are given as arguments.

use niblick_battle::{Battle, Rules};

use crate::report::BadText;

#[derive(clap::Args)]
pub struct Walls {
    /// The first side's wall, such as MMMJB, 3MJB, [M,M,M,J,B] or 'Jarl, 2 Berserker'
    vikings: String,
    /// The second side's wall
    saxons: String,
}

impl Walls {
    pub fn battle(&self, rules: &Rules) -> anyhow::Result<Battle> {
        between(rules, self.texts())
    }

    pub fn texts(&self) -> [&str; 2] {
        [&self.vikings, &self.saxons]
    }
}

/// The battle between two walls.
pub fn between(rules: &Rules, walls: [&str; 2]) -> anyhow::Result<Battle> {
    Battle::read(rules, walls).map_err(|(side, error)| {
        BadText::new(["<first wall>", "<second wall>"][side as usize], walls[side as usize], error).into()
    })
}
