//! A battle as JSON: `{"vikings": "MMJ", "saxons": ["F", "F", "E"]}`. Other keys are ignored.

use std::borrow::Cow;
use std::fmt;

use niblick_text::{Json, Lines};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Walls;
use crate::wall::{self, Fault};
use crate::{Error, Rules, Side};

/// Why an object is no battle.
enum Bad {
    Syntax(serde_json::Error),
    Wall(Fault),
}

pub(super) fn walls(rules: &Rules, json: &Json) -> Result<Walls, Error> {
    read(rules, json.text()).map_err(|bad| match bad {
        Bad::Syntax(error) => json.parser_error(0, error.line(), error.column(), &error),
        Bad::Wall(fault) => json.error_at(fault.at, fault.message),
    })
}

/// Takes a good battle that fills a short line, as most do. Such a one need not be cut out of the text first.
pub(super) fn take_line(rules: &Rules, lines: &mut Lines) -> Option<Walls> {
    let mut after = lines.clone();
    let line = after.next_line().ok()??.raw();
    // Only `Json` knows the limits on size and nesting.
    let is_small = || line.len() <= 4096 && memchr::memchr2_iter(b'{', b'[', line).nth(8).is_none();
    (lines.offset_in_line() == 0 && is_small()).then_some(())?;
    let walls = read(rules, str::from_utf8(line).ok()?).ok()?;
    *lines = after;
    Some(walls)
}

fn read(rules: &Rules, object: &str) -> Result<Walls, Bad> {
    let mut parser = serde_json::Deserializer::from_str(object);
    let values = parser.deserialize_map(Sides(rules)).map_err(Bad::Syntax)?;
    parser.end().map_err(Bad::Syntax)?;
    let value = |side: Side| {
        let missing =
            || Fault::new(0, format!("expected the key `{}` with a wall", rules.roster(side).name()));
        let value = values[side as usize].ok_or_else(missing)?.get();
        let start = value.as_ptr().addr() - object.as_ptr().addr();
        let text = wall_text(value)
            .map_err(|_| Fault::new(start, "expected a wall: a string, or a list of strings"))?;
        Ok((start, text))
    };
    let values = [value(Side::First).map_err(Bad::Wall)?, value(Side::Second).map_err(Bad::Wall)?];
    wall::read_both(rules, values.each_ref().map(|(_, text)| &**text)).map_err(|(side, fault)| {
        let (start, text) = &values[side as usize];
        Bad::Wall(Fault { at: start + if matches!(text, Cow::Borrowed(_)) { fault.at } else { 0 }, ..fault })
    })
}

/// A value as the text of a wall. Without escapes that is the value itself, so an error can point at a letter.
fn wall_text(value: &str) -> serde_json::Result<Cow<'_, str>> {
    Ok(match (value.starts_with('"'), memchr::memchr(b'\\', value.as_bytes()).is_some()) {
        (true, false) => value.into(),
        (true, true) => serde_json::from_str::<String>(value)?.into(),
        (false, false) => serde_json::from_str::<Vec<&str>>(value).map(|_| value)?.into(),
        (false, true) => serde_json::from_str::<Vec<String>>(value)?.join(",").into(),
    })
}

/// A key, which is copied only if it has escapes.
#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// Picks the value of each side out of an object.
struct Sides<'a>(&'a Rules);

impl<'de> Visitor<'de> for Sides<'_> {
    type Value = [Option<&'de RawValue>; 2];

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object with a wall for each side")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut values = [None; 2];
        while let Some((Key(key), value)) = map.next_entry::<Key, &RawValue>()? {
            if self.0.side(&key).is_some_and(|side| values[side as usize].replace(value).is_some()) {
                return Err(serde::de::Error::custom(format!("expected the key `{key}` only once")));
            }
        }
        Ok(values)
    }
}
