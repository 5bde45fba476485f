//! Small misreadings of the rules, by which to tell how close a battle is.

use std::fmt::Write;

use niblick_battle::{Battle, Outcome, Rules, Side};

/// The letter of a warrior who alone is misread. Neither roster has it.
const ODD: char = 'X';

/// One side's part of a rules file.
#[derive(Clone)]
struct Draft {
    /// Letter, health and damage.
    units: Vec<(char, u32, u32)>,
    auras: Vec<Aura>,
}

#[derive(Clone)]
pub(super) struct Aura {
    pub from: String,
    pub to: String,
    /// `damage` or `shield`.
    effect: &'static str,
    size: u32,
}

/// A side's auras. A test holds them to the engine's.
pub(super) fn auras(side: Side) -> Vec<Aura> {
    let aura = |from: &str, to: &str, effect| Aura { from: from.into(), to: to.into(), effect, size: 1 };
    match side {
        Side::First => vec![aura("S", "JBCM", "damage")],
        Side::Second => vec![aura("EK", "W", "damage"), aura("P", "EKWFP", "shield")],
    }
}

impl Draft {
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
        let mut file = String::new();
        for (number, Self { units, auras }) in drafts.iter().enumerate() {
            let _ = writeln!(file, "[[sides]]\nname = 'side{number}'");
            for (letter, health, damage) in units {
                let _ = writeln!(
                    file,
                    "[[sides.units]]\nletter = '{letter}'\nhealth = {health}\ndamage = {damage}"
                );
            }
            for Aura { from, to, effect, size } in
                auras.iter().filter(|aura| !aura.from.is_empty() && !aura.to.is_empty())
            {
                let _ = writeln!(file, "[[sides.auras]]\nfrom = '{from}'\nto = '{to}'\n{effect} = {size}");
            }
        }
        Rules::from_toml(&file).expect("a slip keeps the rules valid")
    }
}

/// A way to misread the rules.
#[derive(Clone)]
pub(super) enum Slip {
    Rules(Rules),
    /// The odd warrior stands on the left.
    Mirror,
    /// The warrior in this place is the rules' [`ODD`] unit.
    Warrior(Rules, Side, usize),
}

impl Slip {
    /// Every figure one off, every letter of an aura added or left out, and the other ways to line up.
    pub fn all() -> Vec<Self> {
        let line_ups = ["reach = 0", "reach = 2", "close_ranks = false"];
        let mut rules: Vec<_> = line_ups.into_iter().flat_map(Rules::from_toml).collect();
        for side in Side::BOTH {
            let mut add = |change: &dyn Fn(&mut Draft)| rules.push(Draft::rules(side, change));
            let Draft { units, auras } = Draft::classic(side);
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
        Draft::rules(side, |draft| {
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
    let turns_some = |slip: &Slip| battles.iter().any(|battle| slip.turns(battle, battle.fight().outcome()));
    assert!(!turns_some(&Slip::Rules(Draft::rules(Side::First, |_| {}))));
    assert!(Slip::all().iter().all(turns_some));
}
