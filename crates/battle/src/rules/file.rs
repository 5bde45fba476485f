//! Rules files: from TOML to checked rules, with every error at its place.

use std::fmt;
use std::ops::RangeInclusive;

use niblick_text::MAX_BYTES;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Aura, Book, FIGURE, HEALTH, Letters, REACH, Roster, Rules, Unit, out_of_range, same_word};
use crate::Error;
use crate::wall::quoted;

pub(super) fn read(text: &str) -> Result<Book, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(1, 1, "a rules file may take at most 16 MiB"));
    }
    let text = &plain_toml(text);
    let root = DeTable::parse(text).map_err(|error| {
        Error::at_offset(text, error.span().map_or(0, |span| span.start), error.message().trim_end())
    })?;
    let root = Spanned::new(root.span(), DeValue::Table(root.into_inner()));
    let file = Value { text, key: "the file", value: &root }.table(&["reach", "close_ranks", "sides"])?;
    Ok(Book {
        reach: file.get("reach").map_or_else(|| Ok(Rules::classic().0.reach), |reach| reach.figure(REACH))?,
        close_ranks: file
            .get("close_ranks")
            .map_or_else(|| Ok(Rules::classic().close_ranks()), Value::boolean)?,
        rosters: file.get("sides").map_or_else(|| Ok(Rules::classic().rosters().clone()), rosters)?,
    })
}

/// Undoes what editors and web pages do to text and TOML does not allow, and keeps every line and column.
fn plain_toml(text: &str) -> String {
    let text =
        text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let is_fence = |line: &str| ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
    text.split('\n').map(|line| if is_fence(line) { "" } else { line }).collect::<Vec<_>>().join("\n")
}

fn rosters(sides: Value) -> Result<[Roster; 2], Error> {
    let list = sides.list()?;
    let &[first, second] = list.as_slice() else {
        return Err(list.get(2).unwrap_or(&sides).error(format!("expected two sides, found {}", list.len())));
    };
    let first = roster(first, None)?;
    let second = roster(second, Some(first.name()))?;
    Ok([first, second])
}

fn roster(side: Value, taken_name: Option<&str>) -> Result<Roster, Error> {
    let side = side.table(&["name", "adjective", "units", "auras"])?;
    let (name_value, unit_list) = (side.require("name")?, side.require("units")?);
    let name = name_value.name()?;
    if ["draw", "stalemate"].iter().any(|outcome| same_word(name, outcome)) {
        return Err(name_value.error(format!("a side cannot be named `{name}`, which is an outcome")));
    }
    if taken_name == Some(name) {
        return Err(
            name_value.error(format!("both sides are named {}: expected different names", quoted(name)))
        );
    }
    let adjective = side.get("adjective").map_or(Ok(name), Value::name)?;

    let mut units = Vec::new();
    for value in unit_list.list()? {
        units.push(unit(value, &units)?);
    }
    if units.is_empty() {
        return Err(unit_list.error("expected at least one unit"));
    }
    let auras = side.get("auras").map_or(Ok(Vec::new()), Value::list)?;
    let auras = auras.into_iter().map(|value| aura(value, name, &units)).collect::<Result<_, _>>()?;
    Ok(Roster::new(name.into(), adjective.into(), units, auras))
}

fn unit(unit: Value, earlier: &[Unit]) -> Result<Unit, Error> {
    let unit = unit.table(&["letter", "name", "health", "damage"])?;
    let value = unit.require("letter")?;
    let letter = match value.string()? {
        text if text.len() == 1 && text.as_bytes()[0].is_ascii_alphabetic() => {
            text.as_bytes()[0].to_ascii_uppercase()
        }
        text => return Err(value.error(format!("expected one letter from A to Z, found {}", quoted(text)))),
    };
    if earlier.iter().any(|unit| unit.letter == letter) {
        return Err(
            value.error(format!("this side already has a unit with the letter `{}`", char::from(letter)))
        );
    }
    Ok(Unit {
        letter,
        name: unit.get("name").map(Value::name).transpose()?.map(String::from),
        health: unit.require("health")?.figure(HEALTH)?,
        damage: unit.require("damage")?.figure(FIGURE)?,
    })
}

fn aura(aura: Value, side: &str, units: &[Unit]) -> Result<Aura, Error> {
    let aura = aura.table(&["from", "to", "damage", "shield"])?;
    let letters = |key| {
        let (value, mut letters) = (aura.require(key)?, Letters::default());
        for c in value.name()?.chars() {
            let Some(unit) = units.iter().find(|unit| unit.letter() == c.to_ascii_uppercase()) else {
                let roster = super::roster::list(units);
                return Err(
                    value.error(format!("`{c}` is not in the roster of the {side}: expected {roster}"))
                );
            };
            letters.insert(unit.letter);
        }
        Ok(letters)
    };
    let figure = |key| aura.get(key).map_or(Ok(0), |value| value.figure(FIGURE));
    Ok(Aura {
        from: letters("from")?,
        to: letters("to")?,
        damage: figure("damage")?,
        shield: figure("shield")?,
    })
}

/// A TOML value, with what an error about it needs.
#[derive(Clone, Copy)]
struct Value<'a> {
    text: &'a str,
    key: &'static str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    fn error(self, message: impl fmt::Display) -> Error {
        Error::at_offset(self.text, self.value.span().start, message)
    }

    fn expected(self, what: &str) -> Error {
        self.error(format!(
            "expected {what} for `{}`, found this {}",
            self.key,
            self.value.get_ref().type_str()
        ))
    }

    /// Checks that it is a table with no other keys than these.
    fn table(self, keys: &[&str]) -> Result<Self, Error> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.expected("a table"))?;
        let unknown = table.keys().filter(|key| !keys.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(self) };
        let hint = match key.get_ref().as_ref() {
            "reach" | "close_ranks" => "; that key goes above the first `[[sides]]`",
            _ => "",
        };
        let message =
            format!("unknown key {}: expected `{}`{hint}", quoted(key.get_ref()), keys.join("`, `"));
        Err(Error::at_offset(self.text, key.span().start, message))
    }

    fn get(self, key: &'static str) -> Option<Self> {
        self.value.get_ref().get(key).map(|value| Value { key, value, ..self })
    }

    fn require(self, key: &'static str) -> Result<Self, Error> {
        self.get(key)
            .ok_or_else(|| self.error(format!("expected the key `{key}` in this entry of `{}`", self.key)))
    }

    fn list(self) -> Result<Vec<Self>, Error> {
        let list = self.value.get_ref().as_array().ok_or_else(|| self.expected("a list of tables"))?;
        Ok(list.iter().map(|value| Value { value, ..self }).collect())
    }

    fn boolean(self) -> Result<bool, Error> {
        self.value.get_ref().as_bool().ok_or_else(|| self.expected("`true` or `false`"))
    }

    fn string(self) -> Result<&'a str, Error> {
        self.value.get_ref().as_str().ok_or_else(|| self.expected("a string"))
    }

    fn name(self) -> Result<&'a str, Error> {
        let name = self.string()?;
        if name.trim().is_empty() {
            Err(self.error(format!("`{}` cannot be empty", self.key)))
        } else {
            Ok(name)
        }
    }

    fn figure(self, range: RangeInclusive<u16>) -> Result<u16, Error> {
        let integer = self.value.get_ref().as_integer().ok_or_else(|| self.expected("a whole number"))?;
        let figure = u16::from_str_radix(integer.as_str(), integer.radix())
            .ok()
            .filter(|figure| range.contains(figure));
        figure.ok_or_else(|| self.error(out_of_range(self.key, &range, &integer.to_string())))
    }
}
