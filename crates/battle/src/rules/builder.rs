//! Rules as they are put together, and the one check that makes them [`Rules`].

use std::fmt;

use super::figure::{ARMOR, BONUS, COST, DAMAGE, Figure, HEALTH, RADIUS, REACH, SHIELD};
use super::roster::{self, Aura, Letters, Roster, Unit};
use super::{Book, Rules};
use crate::words::{quoted, same_word};

/// Rules in the making, with the keys of a rules file. What is left out keeps its classic value.
///
/// ```
/// use niblick_battle::{AuraBuilder, Battle, Rules, UnitBuilder};
///
/// let rules = Rules::builder()
///     .unit(UnitBuilder::new('K', 20, 3).name("Knight").cost(4).armor(1))
///     .unit(UnitBuilder::new('A', 6, 3).name("Archer").cost(2).reach(3))
///     .aura(AuraBuilder::new("K", "A").shield(1).radius(2))
///     .build()?;
/// assert_eq!(Battle::new(&rules, "Knight", "2 Archer")?.fight().verdict(), "red victory.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder {
    reach: u32,
    close_ranks: bool,
    shared: Troops,
    sides: Option<[SideBuilder; 2]>,
}

/// One side of a [`RulesBuilder`]: its name and, unless the sides share a roster, its own.
#[derive(Clone, Debug)]
#[must_use]
pub struct SideBuilder {
    name: String,
    adjective: Option<String>,
    troops: Troops,
}

/// A unit for a [`RulesBuilder`] or a [`SideBuilder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct UnitBuilder {
    letter: char,
    name: Option<String>,
    health: u32,
    damage: u32,
    cost: u32,
    armor: u32,
    reach: Option<u32>,
}

/// An aura for a [`RulesBuilder`] or a [`SideBuilder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct AuraBuilder {
    from: String,
    to: String,
    damage: i32,
    shield: i32,
    radius: u32,
}

#[derive(Clone, Debug, Default)]
struct Troops {
    units: Vec<UnitBuilder>,
    auras: Vec<AuraBuilder>,
}

impl Default for RulesBuilder {
    fn default() -> RulesBuilder {
        RulesBuilder { reach: 1, close_ranks: true, shared: Troops::default(), sides: None }
    }
}

impl RulesBuilder {
    /// How far sideways a warrior finds a target: 0 to 100.
    pub fn reach(self, reach: u32) -> Self {
        Self { reach, ..self }
    }

    /// Whether the dead leave and the walls are centred again after each round.
    pub fn close_ranks(self, close_ranks: bool) -> Self {
        Self { close_ranks, ..self }
    }

    /// Adds a unit to the one roster of both sides, which are `red` and `blue` unless
    /// [`sides`](Self::sides) names them.
    pub fn unit(mut self, unit: UnitBuilder) -> Self {
        self.shared.units.push(unit);
        self
    }

    /// Adds an aura to the one roster of both sides.
    pub fn aura(mut self, aura: AuraBuilder) -> Self {
        self.shared.auras.push(aura);
        self
    }

    /// The two sides.
    pub fn sides(self, first: SideBuilder, second: SideBuilder) -> Self {
        Self { sides: Some([first, second]), ..self }
    }

    /// `default` gives the rosters, if none were named.
    pub(super) fn check(&self, default: fn() -> Rules) -> Result<Rules, Flaw> {
        let shared = !self.shared.units.is_empty();
        if !shared && !self.shared.auras.is_empty() {
            return Err(Flaw::at("auras", "`auras` for both sides need `units` for both sides beside them"));
        }
        let rosters = match &self.sides {
            Some(sides) => self.rosters(sides)?,
            None if shared => self.rosters(&["red", "blue"].map(SideBuilder::new))?,
            None => default().rosters().clone(),
        };
        let reach = figure(REACH, self.reach)?;
        Ok(Rules::of(Book { reach, close_ranks: self.close_ranks, shared, rosters }))
    }

    fn rosters(&self, sides: &[SideBuilder; 2]) -> Result<[Roster; 2], Flaw> {
        let shared = (!self.shared.units.is_empty()).then(|| self.shared.check("both sides")).transpose()?;
        let roster = |index: usize| {
            let taken = (index == 1).then_some(sides[0].name.as_str());
            sides[index].check(taken, shared.as_ref()).map_err(|flaw| flaw.within("sides", index))
        };
        Ok([roster(0)?, roster(1)?])
    }
}

impl SideBuilder {
    /// A side with this name, which is neither `draw` nor `stalemate`.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), adjective: None, troops: Troops::default() }
    }

    /// The word before `victory`; the side's name by default.
    pub fn adjective(self, adjective: impl Into<String>) -> Self {
        Self { adjective: Some(adjective.into()), ..self }
    }

    /// Adds a unit.
    pub fn unit(mut self, unit: UnitBuilder) -> Self {
        self.troops.units.push(unit);
        self
    }

    /// Adds an aura.
    pub fn aura(mut self, aura: AuraBuilder) -> Self {
        self.troops.auras.push(aura);
        self
    }

    fn check(&self, taken: Option<&str>, shared: Option<&(Vec<Unit>, Vec<Aura>)>) -> Result<Roster, Flaw> {
        let name = text("name", &self.name)?;
        if ["draw", "stalemate"].iter().any(|outcome| same_word(name, outcome)) {
            return Err(Flaw::at("name", format!("a side cannot be named `{name}`, which is an outcome")));
        }
        if taken == Some(name) {
            let message = format!("both sides are named {}: expected different names", quoted(name));
            return Err(Flaw::at("name", message));
        }
        let adjective = text("adjective", self.adjective.as_deref().unwrap_or(name))?;
        let twice =
            |key| Flaw::at(key, format!("the sides share one roster, so a side has no `{key}` of its own"));
        let (units, auras) = match shared {
            Some(_) if !self.troops.units.is_empty() => return Err(twice("units")),
            Some(_) if !self.troops.auras.is_empty() => return Err(twice("auras")),
            Some(shared) => shared.clone(),
            None => self.troops.check(&format!("the {name}"))?,
        };
        Ok(Roster::new(name.into(), adjective.into(), units, auras))
    }
}

impl Troops {
    fn check(&self, owner: &str) -> Result<(Vec<Unit>, Vec<Aura>), Flaw> {
        let mut units = Vec::new();
        for (index, unit) in self.units.iter().enumerate() {
            units.push(unit.check(&units).map_err(|flaw| flaw.within("units", index))?);
        }
        if units.is_empty() {
            return Err(Flaw::at("units", "expected `units`, with at least one unit"));
        }
        let auras = self.auras.iter().enumerate();
        let auras =
            auras.map(|(index, aura)| aura.check(owner, &units).map_err(|flaw| flaw.within("auras", index)));
        let auras = auras.collect::<Result<_, _>>()?;
        Ok((units, auras))
    }
}

impl UnitBuilder {
    /// A unit with a letter from A to Z, health from 1 to 10,000 and damage from 0 to 10,000.
    pub fn new(letter: char, health: u32, damage: u32) -> Self {
        Self { letter, name: None, health, damage, cost: 1, armor: 0, reach: None }
    }

    /// Its name, which a wall may use in place of its letter.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// What it takes from an army's points: 1 to 10,000, and 1 by default.
    pub fn cost(self, cost: u32) -> Self {
        Self { cost, ..self }
    }

    /// What comes off each blow at it: 0 to 10,000.
    pub fn armor(self, armor: u32) -> Self {
        Self { armor, ..self }
    }

    /// Its own reach, in place of that of the rules: 0 to 100.
    pub fn reach(self, reach: u32) -> Self {
        Self { reach: Some(reach), ..self }
    }

    fn check(&self, earlier: &[Unit]) -> Result<Unit, Flaw> {
        let letter = self.letter.to_ascii_uppercase();
        if !letter.is_ascii_uppercase() {
            return Err(Flaw::at("letter", not_a_letter(&letter.to_string())));
        }
        if earlier.iter().any(|unit| unit.letter() == letter) {
            return Err(Flaw::at(
                "letter",
                format!("this roster already has a unit with the letter `{letter}`"),
            ));
        }
        Ok(Unit {
            letter: letter as u8,
            name: self.name.as_deref().map(|name| text("name", name)).transpose()?.map(String::from),
            health: figure(HEALTH, self.health)?,
            damage: figure(DAMAGE, self.damage)?,
            cost: figure(COST, self.cost)?,
            armor: figure(ARMOR, self.armor)?,
            reach: self.reach.map(|reach| figure(REACH, reach)).transpose()?,
        })
    }
}

impl AuraBuilder {
    /// An aura that acts once on each warrior with one of the letters `to` who has a living friend with one
    /// of the letters `from` near him.
    pub fn new(from: impl Into<String>, to: impl Into<String>) -> Self {
        Self { from: from.into(), to: to.into(), damage: 0, shield: 0, radius: 1 }
    }

    /// What it adds to his blow: -10,000 to 10,000.
    pub fn damage(self, damage: i32) -> Self {
        Self { damage, ..self }
    }

    /// What it takes off the total of a round's blows at him: -10,000 to 10,000.
    pub fn shield(self, shield: i32) -> Self {
        Self { shield, ..self }
    }

    /// How many places away the friend may stand: 1 to 100, and 1 by default.
    pub fn radius(self, radius: u32) -> Self {
        Self { radius, ..self }
    }

    fn check(&self, owner: &str, units: &[Unit]) -> Result<Aura, Flaw> {
        let letters = |key, given| {
            let mut letters = Letters::default();
            for c in text(key, given)?.chars() {
                let Some(unit) = units.iter().find(|unit| unit.letter() == c.to_ascii_uppercase()) else {
                    let known = roster::list(units);
                    return Err(Flaw::at(
                        key,
                        format!("`{c}` is not in the roster of {owner}: expected {known}"),
                    ));
                };
                letters.insert(unit.letter);
            }
            Ok(letters)
        };
        Ok(Aura {
            from: letters("from", &self.from)?,
            to: letters("to", &self.to)?,
            damage: figure(BONUS, self.damage)?,
            shield: figure(SHIELD, self.shield)?,
            radius: figure(RADIUS, self.radius)?,
        })
    }
}

pub(super) fn not_a_letter(text: &str) -> String {
    format!("expected one letter from A to Z, found {}", quoted(text))
}

fn figure<T: TryFrom<i64>>(figure: Figure, value: impl Into<i64>) -> Result<T, Flaw> {
    figure.check(value.into()).map_err(|message| Flaw::at(figure.key, message))
}

fn text<'a>(key: &'static str, text: &'a str) -> Result<&'a str, Flaw> {
    if text.trim().is_empty() { Err(Flaw::at(key, format!("`{key}` cannot be empty"))) } else { Ok(text) }
}

/// A broken rule, and where a rules file would have it.
pub(super) struct Flaw {
    /// The lists that lead to it, the outermost first, each with an index.
    pub path: Vec<(&'static str, usize)>,
    pub key: &'static str,
    pub message: String,
}

impl Flaw {
    fn at(key: &'static str, message: impl Into<String>) -> Flaw {
        Flaw { path: Vec::new(), key, message: message.into() }
    }

    fn within(mut self, list: &'static str, index: usize) -> Flaw {
        self.path.insert(0, (list, index));
        self
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path.iter().try_for_each(|(list, index)| write!(f, "{list}[{index}]."))?;
        write!(f, "{}: {}", self.key, self.message)
    }
}
