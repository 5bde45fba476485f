//! Seeded, realistic battles for tests, benchmarks and the referee.

use fastrand::Rng;

use crate::{AuraBuilder, Battle, Rules, Side, SideBuilder, UnitBuilder};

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
        self.draw_rules(health, false)
    }

    /// Like [`rules`](Self::rules), with costs, armor, units' own reaches, wide auras and negative ones.
    #[doc(hidden)]
    pub fn full_rules(&mut self, health: u32) -> Rules {
        self.draw_rules(health, true)
    }

    fn draw_rules(&mut self, health: u32, full: bool) -> Rules {
        let rng = &mut self.0;
        let health = health.clamp(1, 10_000);
        let rules = Rules::builder().reach(reach(rng)).close_ranks(rng.bool());
        let damage = (health >> rng.u32(..5)).max(2);
        let limits = Limits { health, damage, units: if rng.bool() { 4 } else { 26 }, full };
        let [cats, dogs] = ["cats", "dogs"].map(|name| limits.side(name, rng));
        rules.sides(cats, dogs).build().expect("every figure is drawn from its range")
    }
}

/// The most that a random roster has of each thing.
struct Limits {
    health: u32,
    damage: u32,
    units: u32,
    full: bool,
}

impl Limits {
    fn side(&self, name: &str, rng: &mut Rng) -> SideBuilder {
        let mut letters: Vec<char> =
            (0..2 * rng.u32(1..=self.units)).map(|_| rng.u8(b'A'..=b'Z').into()).collect();
        letters.sort_unstable();
        letters.dedup();
        let side =
            letters.iter().fold(SideBuilder::new(name), |side, &letter| side.unit(self.unit(letter, rng)));
        (0..rng.u32(0..=6)).fold(side, |side, _| side.aura(self.aura(&letters, rng)))
    }

    fn unit(&self, letter: char, rng: &mut Rng) -> UnitBuilder {
        let unit = UnitBuilder::new(letter, rng.u32(1..=self.health), rng.u32(0..=self.damage));
        if !self.full {
            return unit;
        }
        let unit = unit.cost(rng.u32(1..=4)).armor(sometimes(self.damage / 2, rng));
        if rng.bool() { unit.reach(reach(rng)) } else { unit }
    }

    fn aura(&self, letters: &[char], rng: &mut Rng) -> AuraBuilder {
        let [from, to]: [String; 2] = [3, 9].map(|most| {
            (0..rng.u32(1..=most)).map(|_| letters[rng.u32(..letters.len() as u32) as usize]).collect()
        });
        let [damage, shield] = [self.damage, self.damage / 2].map(|most| {
            let size = sometimes(most, rng) as i32;
            if self.full && rng.bool() { -size } else { size }
        });
        let radius = if self.full { reach(rng).max(1) } else { 1 };
        AuraBuilder::new(from, to).damage(damage).shield(shield).radius(radius)
    }
}

fn reach(rng: &mut Rng) -> u32 {
    [0, 1, 1, 2, 3, 7, 100][rng.u32(..7) as usize]
}

/// Half the time 0, and otherwise up to `most`.
fn sometimes(most: u32, rng: &mut Rng) -> u32 {
    rng.u32(0..=most) * rng.u32(0..=1)
}
