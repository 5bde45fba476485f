//! Mutants: small misreadings of the rules, by which to tell how close a battle is.

use niblick_battle::{AuraBuilder, Battle, Outcome, Rules, Side, SideBuilder, UnitBuilder};

/// The letter of a warrior who alone is misread. Neither roster has it.
const ODD: char = 'X';

/// One side's roster, open to change.
#[derive(Clone)]
struct DraftRoster {
    /// Letter, health and damage.
    units: Vec<(char, u32, u32)>,
    auras: Vec<Aura>,
}

#[derive(Clone)]
pub(super) struct Aura {
    pub from: String,
    pub to: String,
    /// Sets the damage or the shield.
    effect: Effect,
    size: i32,
}

type Effect = fn(AuraBuilder, i32) -> AuraBuilder;

/// A side's auras. A test holds them to the engine's.
pub(super) fn auras(side: Side) -> Vec<Aura> {
    let aura =
        |from: &str, to: &str, effect: Effect| Aura { from: from.into(), to: to.into(), effect, size: 1 };
    match side {
        Side::First => vec![aura("S", "JBCM", AuraBuilder::damage)],
        Side::Second => vec![aura("EK", "W", AuraBuilder::damage), aura("P", "EKWFP", AuraBuilder::shield)],
    }
}

impl DraftRoster {
    fn classic(side: Side) -> Self {
        let rules = Rules::classic();
        let units =
            rules.roster(side).units().iter().map(|unit| (unit.letter(), unit.health(), unit.damage()));
        Self { units: units.collect(), auras: auras(side) }
    }

    /// The classic rules, with a change to one side.
    fn rules(side: Side, change: impl FnOnce(&mut Self)) -> Rules {
        let mut drafts = Side::BOTH.map(Self::classic);
        change(&mut drafts[side as usize]);
        let rules = Rules::builder().sides(drafts[0].side("side0"), drafts[1].side("side1"));
        rules.build().expect("a mutant keeps the rules valid")
    }

    fn side(&self, name: &str) -> SideBuilder {
        let units =
            self.units.iter().map(|&(letter, health, damage)| UnitBuilder::new(letter, health, damage));
        let auras = self.auras.iter().filter(|aura| !aura.from.is_empty() && !aura.to.is_empty());
        let auras = auras.map(|aura| (aura.effect)(AuraBuilder::new(&aura.from, &aura.to), aura.size));
        auras.fold(units.fold(SideBuilder::new(name), SideBuilder::unit), SideBuilder::aura)
    }
}

/// A way to misread the rules.
#[derive(Clone)]
pub(super) enum Mutant {
    Rules(Rules),
    /// The odd warrior stands on the left.
    Mirror,
    /// The warrior in this place is the rules' [`ODD`] unit.
    Warrior(Rules, Side, usize),
}

impl Mutant {
    /// Every figure one off, every letter of an aura added or left out, and the other ways to line up.
    pub fn all() -> Vec<Self> {
        let line_ups =
            [Rules::builder().reach(0), Rules::builder().reach(2), Rules::builder().close_ranks(false)];
        let mut rules: Vec<_> = line_ups.iter().flat_map(|rules| rules.build()).collect();
        for side in Side::BOTH {
            let mut add = |change: &dyn Fn(&mut DraftRoster)| rules.push(DraftRoster::rules(side, change));
            let DraftRoster { units, auras } = DraftRoster::classic(side);
            for (unit, &(letter, health, damage)) in units.iter().enumerate() {
                let weaker = damage.checked_sub(1).map(|damage| (health, damage));
                for (health, damage) in [(health - 1, damage), (health + 1, damage), (health, damage + 1)]
                    .into_iter()
                    .chain(weaker)
                {
                    add(&|draft| draft.units[unit] = (letter, health, damage));
                }
                for aura in 0..auras.len() {
                    add(&|draft| toggle(&mut draft.auras[aura].from, letter));
                    add(&|draft| toggle(&mut draft.auras[aura].to, letter));
                }
            }
            (0..auras.len()).for_each(|aura| add(&|draft| draft.auras[aura].size += 1));
        }
        rules.into_iter().map(Self::Rules).chain([Self::Mirror]).collect()
    }

    /// Whether the battle, which has this outcome, would have another.
    pub fn turns(&self, battle: &Battle, outcome: Outcome) -> bool {
        let mut walls = Side::BOTH.map(|side| battle.wall(side).to_owned());
        let rules = match self {
            Self::Rules(rules) => rules,
            Self::Mirror => {
                walls = walls.map(|wall| wall.chars().rev().collect());
                battle.rules()
            }
            &Self::Warrior(ref rules, side, place) => {
                walls[side as usize].replace_range(place..=place, ODD.encode_utf8(&mut [0; 4]));
                rules
            }
        };
        Battle::new(rules, &walls[0], &walls[1]).is_ok_and(|other| other.fight().outcome() != outcome)
    }
}

/// How one warrior differs from the rest of his unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Quirk {
    /// He gains from this aura once more, whoever is beside him.
    Gains(usize),
    /// He never gains from it.
    Misses(usize),
    /// As if he took a point more, or less, in each of a few rounds.
    Frail,
    Hardy,
}

impl Quirk {
    /// The rules in which the [`ODD`] unit is this one, with the quirk.
    pub fn rules(self, side: Side, letter: char) -> Rules {
        DraftRoster::rules(side, |draft| {
            let Some(&(_, health, damage)) = draft.units.iter().find(|unit| unit.0 == letter) else { return };
            let sets = draft.auras.iter_mut().flat_map(|aura| [&mut aura.from, &mut aura.to]);
            sets.filter(|set| set.contains(letter)).for_each(|set| set.push(ODD));
            let anyone = draft.units.iter().map(|unit| unit.0).collect();
            let mut odd = (ODD, health, damage);
            match self {
                Self::Gains(aura) => {
                    draft.auras.push(Aura { from: anyone, to: ODD.into(), ..draft.auras[aura] })
                }
                Self::Misses(aura) => toggle(&mut draft.auras[aura].to, ODD),
                Self::Frail => odd.1 -= 2,
                Self::Hardy => odd.1 += 2,
            }
            draft.units.push(odd);
        })
    }
}

fn toggle(set: &mut String, letter: char) {
    *set = if set.contains(letter) { set.replace(letter, "") } else { format!("{set}{letter}") };
}

#[test]
fn a_draft_without_a_change_turns_no_battle_and_every_slip_turns_some() {
    let mut sampler = niblick_battle::sample::Sampler::new(1);
    let battles: Vec<_> = (0..3000).map(|_| sampler.battle(&Rules::classic())).collect();
    let turns_some =
        |mutant: &Mutant| battles.iter().any(|battle| mutant.turns(battle, battle.fight().outcome()));
    assert!(!turns_some(&Mutant::Rules(DraftRoster::rules(Side::First, |_| {}))));
    assert!(Mutant::all().iter().all(turns_some));
}
