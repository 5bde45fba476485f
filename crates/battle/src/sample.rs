//! Seeded, realistic battles for tests, benchmarks and the referee.

use fastrand::Rng;

use crate::{Battle, Rules, Side};

/// An endless supply of random battles. A seed gives the same ones on every platform.
///
/// ```
/// use niblick_battle::{Rules, sample::Sampler};
///
/// let mut sampler = Sampler::new(1);
/// let battle = sampler.battle(&Rules::classic());
/// println!("{battle}: {}", battle.fight().verdict());
/// ```
#[derive(Clone, Debug)]
pub struct Sampler(Rng);

impl Sampler {
    /// Starts from a seed.
    pub fn new(seed: u64) -> Sampler {
        Sampler(Rng::with_seed(seed))
    }

    /// A battle of an everyday size: a first wall of 1 to 25 warriors, and a second within three of that.
    pub fn battle(&mut self, rules: &Rules) -> Battle {
        let first = self.0.u32(1..=25);
        let second = (first + self.0.u32(0..=6)).saturating_sub(3);
        self.battle_of(rules, first as usize, second as usize)
    }

    /// A battle between walls of these lengths, held to at least 1 and at most [`Battle::MAX_WARRIORS`].
    /// Every unit is equally likely in every place.
    pub fn battle_of(&mut self, rules: &Rules, first: usize, second: usize) -> Battle {
        let walls = [(Side::First, first), (Side::Second, second)].map(|(side, length)| {
            let units = rules.roster(side).units();
            let length = length.clamp(1, Battle::MAX_WARRIORS);
            (0..length).map(|_| units[self.0.u32(..units.len() as u32) as usize].letter()).collect()
        });
        Battle::of_letters(rules, walls)
    }

    /// Rules for cats against dogs with everything left to chance: reach, ranks, rosters of up to 26 units
    /// with up to `health` health (held to 1 to 10,000), and up to six auras a side.
    pub fn rules(&mut self, health: u32) -> Rules {
        let (rng, health) = (&mut self.0, health.clamp(1, 10_000));
        let reach = [0, 1, 1, 2, 3, 7, 100][rng.u32(..7) as usize];
        let mut text = format!("reach = {reach}\nclose_ranks = {}\n", rng.bool());
        let (damage, most_units) = ((health >> rng.u32(..5)).max(2), if rng.bool() { 4 } else { 26 });
        for name in ["cats", "dogs"] {
            let mut letters: Vec<char> =
                (0..2 * rng.u32(1..=most_units)).map(|_| rng.u8(b'A'..=b'Z').into()).collect();
            letters.sort_unstable();
            letters.dedup();
            text += &format!("[[sides]]\nname = '{name}'\n");
            for letter in &letters {
                let (health, damage) = (rng.u32(1..=health), rng.u32(0..=damage));
                text +=
                    &format!("[[sides.units]]\nletter = '{letter}'\nhealth = {health}\ndamage = {damage}\n");
            }
            for _ in 0..rng.u32(0..=6) {
                let [from, to]: [String; 2] = [3, 9].map(|most| {
                    (0..rng.u32(1..=most))
                        .map(|_| letters[rng.u32(..letters.len() as u32) as usize])
                        .collect()
                });
                let [damage, shield] = [damage, damage / 2].map(|most| rng.u32(0..=most) * rng.u32(0..=1));
                text += &format!(
                    "[[sides.auras]]\nfrom = '{from}'\nto = '{to}'\ndamage = {damage}\nshield = {shield}\n"
                );
            }
        }
        Rules::from_toml(&text).expect("every figure is drawn from its range")
    }
}
