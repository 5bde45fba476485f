//! The engine through its public interface.

mod balance;
mod designs;
mod files;
mod known;
mod laws;
mod many;
mod pictures;
mod rules;
mod twins;

use niblick_battle::{Battle, Rules};

/// The classic rules after some changes, apart by spaces.
fn changed(changes: &str) -> Rules {
    let mut rules = Rules::classic();
    changes.split_whitespace().for_each(|change| rules.set(change).unwrap());
    rules
}

fn classic(first: &str, second: &str) -> Battle {
    Battle::new(&Rules::classic(), first, second).unwrap()
}

/// Cats and dogs whose rosters share letters, and can spell `VS` and `CATS`.
fn shared_letters() -> Rules {
    let units = "ABCSTV".chars().map(|letter| format!("{{ letter = '{letter}', health = 5, damage = 1 }},"));
    let units: String = units.collect();
    let sides = ["cats", "big dogs"].map(|name| format!("[[sides]]\nname = '{name}'\nunits = [{units}]\n"));
    Rules::from_toml(&sides.concat()).unwrap()
}
