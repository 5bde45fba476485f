//! A battle as JSON: `{"vikings": "MMJ", "saxons": ["F", "F", "E"]}`. Other keys are ignored.

use std::fmt;

use niblick_text::Json;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::{Error, Rules, Side, wall};

pub(super) fn walls(rules: &Rules, json: &Json) -> Result<[String; 2], Error> {
    let values = serde_json::Deserializer::from_str(json.text())
        .deserialize_map(Sides(rules))
        .map_err(|error| json.parser_error(0, error.line(), error.column(), &error))?;
    let wall = |side: Side| {
        let missing =
            || json.error_at(0, format!("expected the key `{}` with a wall", rules.roster(side).name()));
        wall(rules, side, json, values[side as usize].ok_or_else(missing)?.get())
    };
    Ok([wall(Side::First)?, wall(Side::Second)?])
}

/// Reads a value that is a part of the JSON's text.
fn wall(rules: &Rules, side: Side, json: &Json, value: &str) -> Result<String, Error> {
    let start = value.as_ptr().addr() - json.text().as_ptr().addr();
    let unescaped = if value.starts_with('"') {
        serde_json::from_str::<String>(value)
    } else {
        serde_json::from_str::<Vec<String>>(value).map(|letters| letters.join(","))
    };
    let unescaped =
        unescaped.map_err(|_| json.error_at(start, "expected a wall: a string, or a list of strings"))?;
    // Without escapes the value is a wall as it stands, and an error can point at the very letter.
    let escaped = value.contains('\\');
    wall::read(rules, side, if escaped { &unescaped } else { value })
        .map_err(|fault| json.error_at(start + if escaped { 0 } else { fault.at }, fault.message))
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
