//! Walls that are given as arguments.

use niblick_battle::{Battle, Rules, Side};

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
        between(rules, [&self.vikings, &self.saxons])
    }
}

/// The battle between two walls.
pub fn between(rules: &Rules, walls: [&str; 2]) -> anyhow::Result<Battle> {
    let [first, second] = Side::BOTH.map(|side| {
        let name = ["<first wall>", "<second wall>"][side as usize];
        let text = walls[side as usize];
        rules.wall(side, text).map_err(|error| BadText::new(name, text, error))
    });
    Ok(Battle::new(rules, &first?, &second?)?)
}
