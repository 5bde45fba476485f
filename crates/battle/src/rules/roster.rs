//! One side's units and auras.

use std::fmt;

use niblick_text::clip;

use crate::words::{quoted, same_word};

/// A type of warrior.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    pub(crate) letter: u8,
    pub(crate) name: Option<String>,
    pub(crate) health: u16,
    pub(crate) damage: u16,
    pub(crate) cost: u16,
    pub(crate) armor: u16,
    pub(crate) reach: Option<u16>,
}

impl Unit {
    /// The letter that stands for it in a wall.
    pub fn letter(&self) -> char {
        self.letter.into()
    }

    /// Its name, if the rules give one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Its health when the battle starts.
    pub fn health(&self) -> u32 {
        self.health.into()
    }

    /// The damage that it deals in a round, before auras.
    pub fn damage(&self) -> u32 {
        self.damage.into()
    }

    /// What it takes from an army's points.
    pub fn cost(&self) -> u32 {
        self.cost.into()
    }

    /// What comes off each blow at it, before any shield.
    pub fn armor(&self) -> u32 {
        self.armor.into()
    }

    /// Its own reach, if it has one in place of [that of the rules](crate::Rules::reach).
    pub fn reach(&self) -> Option<usize> {
        self.reach.map(usize::from)
    }
}

/// A set of capital letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Letters(u32);

impl Letters {
    pub fn insert(&mut self, letter: u8) {
        self.0 |= 1 << (letter & 31);
    }

    pub fn contains(self, letter: u8) -> bool {
        self.0 >> (letter & 31) & 1 != 0
    }
}

/// What a `to` warrior gains, or loses, within `radius` places of a `from` friend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aura {
    pub from: Letters,
    pub to: Letters,
    pub damage: i16,
    pub shield: i16,
    pub radius: u16,
}

/// How a warrior fights among his neighbours, auras included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stance {
    pub blow: i64,
    pub shield: i64,
}

impl Stance {
    /// What is left of his blow after the target's armor.
    #[inline]
    pub fn blow_at(self, target: &Unit) -> i64 {
        (self.blow - i64::from(target.armor)).max(0)
    }

    /// What gets through of a round's blows at him. A negative shield hurts only one who is hit.
    #[inline]
    pub fn takes(self, blows: i64) -> i64 {
        if blows > 0 { blows - self.shield } else { 0 }
    }
}

/// A side's name, units and auras.
#[derive(Clone, PartialEq, Eq)]
pub struct Roster {
    name: String,
    adjective: String,
    pub(super) victory: String,
    pub(crate) units: Vec<Unit>,
    pub(crate) auras: Vec<Aura>,
    /// Each byte's kind: the position of its unit, from 1. Kind 0 is nobody.
    kinds: [u8; 256],
    /// By the kinds of three warriors in a row, as the digits of a number in base [`Roster::base`]. These
    /// have the auras of radius 1.
    stances: Vec<Stance>,
    /// The auras of a larger radius.
    pub(crate) wide_auras: Vec<Aura>,
    /// The longest of the units' own reaches.
    pub(super) longest_reach: u16,
    /// Whether it does without armor, own reaches, wide auras and negative ones. The engines have quicker
    /// steps for that.
    pub(super) is_basic: bool,
    /// Whether a unit's name has no small letter, and so may be what a wall in capitals means.
    pub(crate) has_name_in_capitals: bool,
}

impl Roster {
    pub(super) fn new(name: String, adjective: String, units: Vec<Unit>, auras: Vec<Aura>) -> Roster {
        let mut kinds = [0; 256];
        for (unit, kind) in units.iter().zip(1..) {
            kinds[usize::from(unit.letter)] = kind;
        }
        let victory = format!("{adjective} victory.");
        let has_name_in_capitals =
            units.iter().filter_map(Unit::name).any(|name| !name.contains(char::is_lowercase));
        let mut roster = Roster {
            has_name_in_capitals,
            name,
            adjective,
            victory,
            units,
            auras,
            kinds,
            stances: Vec::new(),
            wide_auras: Vec::new(),
            longest_reach: 0,
            is_basic: true,
        };
        roster.work_out_stances();
        roster
    }

    /// Must follow every change to a figure.
    pub(super) fn work_out_stances(&mut self) {
        self.wide_auras = self.auras.iter().filter(|aura| aura.radius > 1).copied().collect();
        self.longest_reach = self.units.iter().filter_map(|unit| unit.reach).max().unwrap_or(0);
        self.is_basic = self.units.iter().all(|unit| unit.armor == 0 && unit.reach.is_none())
            && self.auras.iter().all(|aura| aura.radius == 1 && aura.damage >= 0 && aura.shield >= 0);
        let base = self.base();
        self.stances = vec![Stance::default(); base.pow(3)];
        let letters: Vec<u8> = [0].into_iter().chain(self.units.iter().map(|unit| unit.letter)).collect();
        for (left, &left_letter) in letters.iter().enumerate() {
            for (unit, kind) in self.units.iter().zip(1..) {
                let stances = &mut self.stances[(left * base + kind) * base..][..letters.len()];
                stances.fill(Stance { blow: unit.damage.into(), shield: 0 });
                for aura in self.auras.iter().filter(|aura| aura.radius == 1 && aura.to.contains(unit.letter))
                {
                    for (stance, &right_letter) in stances.iter_mut().zip(&letters) {
                        let acts =
                            i64::from(aura.from.contains(left_letter) | aura.from.contains(right_letter));
                        stance.blow += acts * i64::from(aura.damage);
                        stance.shield += acts * i64::from(aura.shield);
                    }
                }
            }
        }
    }

    /// A power of two above every kind.
    #[inline]
    fn base(&self) -> usize {
        2 << (self.units.len() | 1).ilog2()
    }

    /// The side's name, such as `vikings`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The word before `victory`, such as `Viking`.
    pub fn adjective(&self) -> &str {
        &self.adjective
    }

    /// The units, in the order of the rules.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The unit that a capital letter stands for.
    pub fn unit(&self, letter: char) -> Option<&Unit> {
        let kind = self.kind(letter.try_into().ok()?);
        self.units.get(usize::from(kind.checked_sub(1)?))
    }

    /// The position of the unit that goes by a letter or a name, in upper or lower case.
    pub(crate) fn find(&self, word: &str) -> Result<Option<usize>, String> {
        if let &[letter] = word.as_bytes()
            && let Some(index) = self.kind(letter.to_ascii_uppercase()).checked_sub(1)
        {
            return Ok(Some(index.into()));
        }
        let is_named = |unit: &Unit| unit.name().is_some_and(|name| same_word(name.trim(), word));
        let mut named = self.units.iter().enumerate().filter(|(_, unit)| is_named(unit));
        match (named.next(), named.next()) {
            (Some((_, a)), Some((_, b))) => Err(format!(
                "two units of the {} are named {}: expected a letter, `{}` or `{}`",
                self.name,
                quoted(word),
                a.letter(),
                b.letter()
            )),
            (found, _) => Ok(found.map(|(index, _)| index)),
        }
    }

    /// Whether it differs from another in its side's name alone.
    pub(crate) fn is_like(&self, other: &Roster) -> bool {
        self.units == other.units && self.auras == other.auras
    }

    #[inline]
    pub(crate) fn kind(&self, letter: u8) -> u8 {
        self.kinds[usize::from(letter)]
    }

    /// The capital for one of the roster's letters in either case.
    #[inline]
    pub(crate) fn capital(&self, byte: u8) -> Option<char> {
        // No other byte has the same bits as a letter but for that of the case.
        let capital = byte & !(b'a' - b'A');
        (self.kind(capital) != 0).then_some(char::from(capital & 0x7f))
    }

    /// The unit of a kind other than 0.
    #[inline]
    pub(crate) fn of_kind(&self, kind: u8) -> &Unit {
        &self.units[usize::from(kind) - 1]
    }

    /// The unit of a letter that is known to be in the roster.
    #[inline]
    pub(crate) fn of_letter(&self, letter: u8) -> &Unit {
        self.of_kind(self.kind(letter))
    }

    /// Walks along a wall from a warrior and the one to his left. Given each next warrior's kind, the walk
    /// tells the stance of the one before, wide auras apart.
    #[inline]
    pub(crate) fn walk(&self, left: u8, first: u8) -> impl FnMut(u8) -> Stance {
        let stances = self.stances.as_slice();
        let base = self.base();
        let mut three = usize::from(left) * base + usize::from(first);
        move |right| {
            three = (three * base + usize::from(right)) & (stances.len() - 1);
            stances[three]
        }
    }

    #[cfg(feature = "reader")]
    pub(crate) fn shares_letters(&self, other: &Roster) -> bool {
        self.units.iter().any(|unit| other.kind(unit.letter) != 0)
    }

    /// Some of the letters, in the order of the units.
    pub(crate) fn spell(&self, letters: Letters) -> String {
        self.units.iter().filter(|unit| letters.contains(unit.letter)).map(Unit::letter).collect()
    }

    /// The letters, for a message: `J, B, C, M, S`.
    pub(crate) fn letters(&self) -> String {
        list(&self.units)
    }

    /// The names, for a message: `Jarl (J), Berserker (B)`.
    pub(crate) fn names(&self) -> String {
        let name = |unit: &Unit| match unit.name() {
            Some(name) => format!("{} ({})", clip(name, 40), unit.letter()),
            None => unit.letter().into(),
        };
        self.units.iter().map(name).collect::<Vec<_>>().join(", ")
    }
}

pub(super) fn list(units: &[Unit]) -> String {
    units.iter().map(|unit| unit.letter().to_string()).collect::<Vec<_>>().join(", ")
}

impl fmt::Debug for Roster {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Roster { name, units, auras, .. } = self;
        f.debug_struct("Roster")
            .field("name", name)
            .field("units", units)
            .field("auras", auras)
            .finish_non_exhaustive()
    }
}
