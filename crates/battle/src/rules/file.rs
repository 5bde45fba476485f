//! Rules files: from TOML to checked rules, with every error at its place.

use std::fmt;

use niblick_text::MAX_BYTES;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Rules;
use super::builder::{AuraBuilder, Flaw, RulesBuilder, SideBuilder, UnitBuilder, not_a_letter};
use super::figure::{ARMOR, BONUS, COST, DAMAGE, Figure, HEALTH, RADIUS, REACH, SHIELD};
use crate::Error;
use crate::words::quoted;

/// `default` gives the rosters of a file that names none.
pub(super) fn read(text: &str, default: fn() -> Rules) -> Result<Rules, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(1, 1, "a rules file may take at most 16 MiB"));
    }
    let text = &plain_toml(text);
    let root = DeTable::parse(text).map_err(|error| syntax_error(text, &error))?;
    let root = Spanned::new(root.span(), DeValue::Table(root.into_inner()));
    let file = Value { text, key: "the file", value: &root };
    rules(file)?.check(default).map_err(|flaw| file.locate(&flaw).error(&flaw.message))
}

/// TOML takes a mistyped number for a string, and would advise quotes around it.
fn syntax_error(text: &str, error: &toml::de::Error) -> Error {
    let span = error.span().unwrap_or_default();
    let found = text.get(span.clone()).unwrap_or_default();
    let is_number = found.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit());
    if is_number && error.message().contains("must be quoted") {
        return Error::at_offset(
            text,
            span.start,
            format!("expected a whole number, found {}", quoted(found)),
        );
    }
    Error::at_offset(text, span.start, error.message().trim_end())
}

/// Undoes what editors and web pages do to text and TOML does not allow, and keeps every line and column.
fn plain_toml(text: &str) -> String {
    let text =
        text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let is_fence = |line: &str| ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
    text.split('\n').map(|line| if is_fence(line) { "" } else { line }).collect::<Vec<_>>().join("\n")
}

fn rules(file: Value) -> Result<RulesBuilder, Error> {
    let file = file.table(&["reach", "close_ranks", "units", "auras", "sides"])?;
    let mut rules = file.with_figure(RulesBuilder::default(), REACH, RulesBuilder::reach)?;
    if let Some(close_ranks) = file.get("close_ranks") {
        rules = rules.close_ranks(close_ranks.boolean()?);
    }
    if let Some(units) = file.get("units").filter(|units| units.list().is_ok_and(|list| list.is_empty())) {
        return Err(units.error("expected at least one unit"));
    }
    rules = file.entries("units", unit)?.into_iter().fold(rules, RulesBuilder::unit);
    rules = file.entries("auras", aura)?.into_iter().fold(rules, RulesBuilder::aura);
    let Some(sides) = file.get("sides") else { return Ok(rules) };
    let list = sides.list()?;
    let &[first, second] = list.as_slice() else {
        return Err(list.get(2).unwrap_or(&sides).error(format!("expected two sides, found {}", list.len())));
    };
    Ok(rules.sides(side(first)?, side(second)?))
}

/// A side is a table or, where the sides share a roster, may be its name alone.
fn side(value: Value) -> Result<SideBuilder, Error> {
    if let Ok(name) = value.string() {
        return Ok(SideBuilder::new(name));
    }
    let table = value.table(&["name", "adjective", "units", "auras"])?;
    let mut side = SideBuilder::new(table.require("name")?.string()?);
    if let Some(adjective) = table.get("adjective") {
        side = side.adjective(adjective.string()?);
    }
    side = table.entries("units", unit)?.into_iter().fold(side, SideBuilder::unit);
    Ok(table.entries("auras", aura)?.into_iter().fold(side, SideBuilder::aura))
}

fn unit(value: Value) -> Result<UnitBuilder, Error> {
    let table = value.table(&["letter", "name", "health", "damage", "cost", "armor", "reach"])?;
    let letter = table.require("letter")?;
    let text = letter.string()?;
    let mut unit = UnitBuilder::new(
        text.parse().map_err(|_| letter.error(not_a_letter(text)))?,
        table.require("health")?.figure(HEALTH)?,
        table.require("damage")?.figure(DAMAGE)?,
    );
    if let Some(name) = table.get("name") {
        unit = unit.name(name.string()?);
    }
    unit = table.with_figure(unit, COST, UnitBuilder::cost)?;
    unit = table.with_figure(unit, ARMOR, UnitBuilder::armor)?;
    table.with_figure(unit, REACH, UnitBuilder::reach)
}

fn aura(value: Value) -> Result<AuraBuilder, Error> {
    let table = value.table(&["from", "to", "damage", "shield", "radius"])?;
    let mut aura = AuraBuilder::new(table.require("from")?.string()?, table.require("to")?.string()?);
    aura = table.with_figure(aura, BONUS, AuraBuilder::damage)?;
    aura = table.with_figure(aura, SHIELD, AuraBuilder::shield)?;
    table.with_figure(aura, RADIUS, AuraBuilder::radius)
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
            "reach" | "close_ranks" => "; that key goes above the first `[[sides]]` or `[[units]]`",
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

    fn figure<T: TryFrom<i64>>(self, figure: Figure) -> Result<T, Error> {
        let integer = self.value.get_ref().as_integer().ok_or_else(|| self.expected("a whole number"))?;
        let value = i64::from_str_radix(integer.as_str(), integer.radix()).ok();
        figure.accept(value, &integer.to_string()).map_err(|message| self.error(message))
    }

    /// Gives a builder an optional figure of this table.
    fn with_figure<B, T: TryFrom<i64>>(
        self,
        builder: B,
        figure: Figure,
        set: fn(B, T) -> B,
    ) -> Result<B, Error> {
        match self.get(figure.key) {
            Some(value) => Ok(set(builder, value.figure(figure)?)),
            None => Ok(builder),
        }
    }

    /// Reads each entry of an optional list in this table.
    fn entries<T>(self, key: &'static str, read: fn(Value) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        self.get(key).map_or(Ok(Vec::new()), Value::list)?.into_iter().map(read).collect()
    }

    /// The value that has a flaw or, if that is missing, the table that lacks it.
    fn locate(self, flaw: &Flaw) -> Self {
        let entry = |table: Self, &(list, index)| table.get(list)?.list().ok()?.into_iter().nth(index);
        let table = flaw.path.iter().try_fold(self, entry).unwrap_or(self);
        table.get(flaw.key).unwrap_or(table)
    }
}
