//! Changing one figure: `J.health=14`.

use std::sync::Arc;

use super::figure::{ARMOR, BONUS, COST, DAMAGE, Figure, HEALTH, RADIUS, REACH, SHIELD};
use super::roster::{Aura, Unit};
use super::{Book, Rules};
use crate::words::quoted;
use crate::{Error, Side};

const UNIT_FIELDS: [&str; 5] = ["health", "damage", "cost", "armor", "reach"];
const AURA_FIELDS: [&str; 3] = ["damage", "shield", "radius"];

/// One figure of some rules, which can be given any value in its range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Setting {
    target: Target,
    /// A switch has none.
    figure: Option<Figure>,
}

/// What a key names. A unit or an aura is an index into each roster that it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Target {
    Reach,
    CloseRanks,
    Unit(Vec<(Side, usize)>),
    Aura(Vec<(Side, usize)>),
}

impl Rules {
    /// Changes one figure: `reach=0`, `close_ranks=false`, `J.health=14` or `Jarl.cost=3`.
    ///
    /// Where both rosters have the letter, its side goes first: `vikings.J.health=14`. An aura goes by its
    /// side and its number, from 1: `saxons.auras.2.shield=3`. Where the sides share one roster, a key without
    /// a side changes both: `K.armor=1`, `auras.1.radius=2`.
    ///
    /// # Errors
    ///
    /// An unknown key or a value out of range. The rules then stay as they were.
    pub fn set(&mut self, change: &str) -> Result<(), Error> {
        let Some((key, value)) = change.split_once('=') else {
            return Err(Error::new(
                1,
                1,
                "expected a key, `=` and a value, as in `J.health=14` or `reach=0`",
            ));
        };
        let setting = self.setting(key)?;
        let at_value = |message| Error::at_offset(change, change.len() - value.trim_start().len(), message);
        self.assign(&setting, setting.parse(value).map_err(at_value)?);
        Ok(())
    }

    /// The figure that a key names.
    pub(crate) fn setting(&self, key: &str) -> Result<Setting, Error> {
        let key = key.trim();
        let (owner, field) = key.rsplit_once('.').unwrap_or(("", key));
        let field = field.to_lowercase();
        let target = target(&self.0, owner, &field).unwrap_or_else(|| Err(unknown(&self.0, key)));
        let target = target.map_err(|message| Error::new(1, 1, message))?;
        let figures: &[Figure] = match target {
            Target::CloseRanks => &[],
            Target::Reach | Target::Unit(_) => &[HEALTH, DAMAGE, COST, ARMOR, REACH],
            Target::Aura(_) => &[BONUS, SHIELD, RADIUS],
        };
        Ok(Setting { target, figure: figures.iter().copied().find(|figure| figure.key == field) })
    }

    /// Gives a figure a value that lies in its range.
    pub(crate) fn assign(&mut self, setting: &Setting, value: i32) {
        let book = Arc::make_mut(&mut self.0);
        let field = setting.figure.map_or("", |figure| figure.key);
        match &setting.target {
            Target::Reach => book.reach = value as _,
            Target::CloseRanks => book.close_ranks = value != 0,
            Target::Unit(places) => {
                for &(side, index) in places {
                    assign_to_unit(&mut book.rosters[side as usize].units[index], field, value);
                }
            }
            Target::Aura(places) => {
                for &(side, index) in places {
                    assign_to_aura(&mut book.rosters[side as usize].auras[index], field, value);
                }
            }
        }
        book.rosters.iter_mut().for_each(|roster| roster.work_out_stances());
    }
}

impl Setting {
    /// The value that a text gives it, if that is in its range. A switch is 0 or 1.
    pub fn parse(&self, text: &str) -> Result<i32, String> {
        let text = text.trim();
        let expected = |_| format!("expected `true` or `false` for `close_ranks`, found {}", quoted(text));
        match self.figure {
            Some(figure) => figure.parse(text),
            None => text.to_lowercase().parse::<bool>().map(i32::from).map_err(expected),
        }
    }
}

fn assign_to_unit(unit: &mut Unit, field: &str, value: i32) {
    match field {
        "health" => unit.health = value as _,
        "damage" => unit.damage = value as _,
        "cost" => unit.cost = value as _,
        "armor" => unit.armor = value as _,
        _ => unit.reach = Some(value as _),
    }
}

fn assign_to_aura(aura: &mut Aura, field: &str, value: i32) {
    match field {
        "damage" => aura.damage = value as _,
        "shield" => aura.shield = value as _,
        _ => aura.radius = value as _,
    }
}

/// `None` for a key of no known form, and an error for one that names something missing.
fn target(book: &Book, owner: &str, field: &str) -> Option<Result<Target, String>> {
    let (path, last) = owner.rsplit_once('.').unwrap_or(("", owner));
    let side_of_aura = if path == "auras" { Some("") } else { path.strip_suffix(".auras") };
    match (field, side_of_aura) {
        ("reach", _) if owner.is_empty() => Some(Ok(Target::Reach)),
        ("close_ranks", _) if owner.is_empty() => Some(Ok(Target::CloseRanks)),
        (_, Some(side)) if AURA_FIELDS.contains(&field) => {
            Some(auras(book, side, last, field).map(Target::Aura))
        }
        (_, None) if UNIT_FIELDS.contains(&field) && !last.is_empty() => {
            Some(units(book, path, last, field).map(Target::Unit))
        }
        _ => None,
    }
}

fn unknown(book: &Book, key: &str) -> String {
    let side = book.rosters[0].name();
    let unit = book.rosters[0].units[0].letter();
    format!(
        "unknown key {}: expected `reach`, `close_ranks`, or one like `{unit}.health`, `{side}.{unit}.damage` or \
         `{side}.auras.1.shield`; a unit has {}, and an aura {}",
        quoted(key),
        UNIT_FIELDS.join(", "),
        AURA_FIELDS.join(", ")
    )
}

/// The side with this name, or both for no name.
fn sides(book: &Book, name: &str) -> Result<Vec<Side>, String> {
    let [first, second] = book.rosters.each_ref().map(|roster| roster.name());
    match book.side(name) {
        Some(side) => Ok(vec![side]),
        None if name.is_empty() => Ok(Side::BOTH.to_vec()),
        None => Err(format!("there is no side {}: expected `{first}` or `{second}`", quoted(name))),
    }
}

fn auras(book: &Book, side: &str, number: &str, field: &str) -> Result<Vec<(Side, usize)>, String> {
    if side.is_empty() && !book.shared {
        return Err(format!(
            "each side has its own auras: expected {}",
            either(book, &format!("auras.{number}.{field}"))
        ));
    }
    let place = |side: Side| {
        let roster = &book.rosters[side as usize];
        let index = number.parse::<usize>().ok();
        let index =
            index.and_then(|number| number.checked_sub(1)).filter(|&index| index < roster.auras.len());
        index.map(|index| (side, index)).ok_or_else(|| {
            let name = roster.name();
            let count = roster.auras.len();
            format!("there is no aura {}: the {name} have {count} auras, numbered from 1", quoted(number))
        })
    };
    sides(book, side)?.into_iter().map(place).collect()
}

/// The units that go by a letter or a name.
fn units(book: &Book, side: &str, word: &str, field: &str) -> Result<Vec<(Side, usize)>, String> {
    let sides = sides(book, side)?;
    let mut places = Vec::new();
    for &side in &sides {
        places.extend(book.rosters[side as usize].find(word)?.map(|index| (side, index)));
    }
    match places.len() {
        0 => {
            let mut letters: Vec<_> =
                sides.iter().map(|&side| book.rosters[side as usize].letters()).collect();
            letters.dedup();
            Err(format!("there is no unit {}: expected {}", quoted(word), letters.join(", or ")))
        }
        2 if !book.shared => Err(format!(
            "both sides have a unit {}: expected {}",
            quoted(word),
            either(book, &format!("{word}.{field}"))
        )),
        _ => Ok(places),
    }
}

/// A key after each side's name.
fn either(book: &Book, key: &str) -> String {
    book.rosters.each_ref().map(|roster| format!("`{}.{key}`", roster.name())).join(" or ")
}
