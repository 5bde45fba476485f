//! Walls that are given as arguments.

use std::io::Write;

use niblick_battle::{Battle, Rules, Side};

use crate::report::{BadText, warning};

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
        let wall = rules.wall(side, text).map_err(|error| BadText::new(name, text, error));
        let is_name = rules.roster(side).units().iter().any(|unit| unit.name() == Some(text));
        if is_name
            && let Ok(letters) = &wall
            && letters.len() > 1
        {
            let message =
                format!("`{text}` is read as the letters {letters}; the unit of that name is `1 {text}`");
            let _ = writeln!(anstream::stderr(), "{}", warning(&message));
        }
        wall
    });
    Ok(Battle::new(rules, &first?, &second?)?)
}
