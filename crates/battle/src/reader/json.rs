//! A battle as JSON: `{"vikings": "MMJ", "saxons": ["F", "F", "E"]}`. Other keys are ignored.

use std::borrow::Cow;
use std::fmt;

use niblick_text::Json;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Walls;
use crate::{Error, Rules, Side, wall};

pub(super) fn walls(rules: &Rules, json: &Json) -> Result<Walls, Error> {
    let values = serde_json::Deserializer::from_str(json.text())
        .deserialize_map(Sides(rules))
        .map_err(|error| json.parser_error(0, error.line(), error.column(), &error))?;
    let value = |side: Side| {
        let missing =
            || json.error_at(0, format!("expected the key `{}` with a wall", rules.roster(side).name()));
        let value = values[side as usize].ok_or_else(missing)?.get();
        let start = value.as_ptr().addr() - json.text().as_ptr().addr();
        let text = wall_text(value)
            .map_err(|_| json.error_at(start, "expected a wall: a string, or a list of strings"))?;
        Ok::<_, Error>((start, text))
    };
    let values = [value(Side::First)?, value(Side::Second)?];
    wall::read_both(rules, values.each_ref().map(|(_, text)| &**text)).map_err(|(side, fault)| {
        let (start, text) = &values[side as usize];
        json.error_at(start + if matches!(text, Cow::Borrowed(_)) { fault.at } else { 0 }, fault.message)
    })
}

/// A value as the text of a wall. Without escapes that is the value itself, so an error can point at a letter.
fn wall_text(value: &str) -> serde_json::Result<Cow<'_, str>> {
    Ok(match (value.starts_with('"'), value.contains('\\')) {
        (true, false) => value.into(),
        (true, true) => serde_json::from_str::<String>(value)?.into(),
        (false, false) => serde_json::from_str::<Vec<&str>>(value).map(|_| value)?.into(),
        (false, true) => serde_json::from_str::<Vec<String>>(value)?.join(",").into(),
    })
}

/// Picks the value of each side out of an object.
struct Sides<'a>(&'a Rules);

impl<'de> Visitor<'de> for Sides<'_> {
    type Value = [Option<&'de RawValue>; 2];

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object with a wall for each side")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut values = [None; 2];
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            if self.0.side(&key).is_some_and(|side| values[side as usize].replace(value).is_some()) {
                return Err(serde::de::Error::custom(format!("expected the key `{key}` only once")));
            }
        }
        Ok(values)
    }
}
