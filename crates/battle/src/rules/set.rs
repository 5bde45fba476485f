//! Changing one figure: `J.health=14`.

use std::ops::RangeInclusive;

use super::{Book, FIGURE, HEALTH, REACH, out_of_range};
use crate::wall::quoted;
use crate::{Error, Side};

pub(super) fn apply(book: &mut Book, change: &str) -> Result<(), Error> {
    let Some((key, value)) = change.split_once('=') else {
        return Err(Error::new(1, 1, "expected a key, `=` and a value, as in `J.health=14` or `reach=0`"));
    };
    let bad_value = |message| Error::at_offset(change, change.len() - value.trim_start().len(), message);
    let (key, value) = (key.trim(), value.trim());
    if key.eq_ignore_ascii_case("close_ranks") {
        let expected = format!("expected `true` or `false` for `close_ranks`, found {}", quoted(value));
        book.close_ranks = value.to_lowercase().parse().map_err(|_| bad_value(expected))?;
        return Ok(());
    }
    let (figure, range) = figure(book, key).map_err(|message| Error::new(1, 1, message))?;
    let value = value.parse().ok().filter(|value| range.contains(value)).ok_or(value);
    *figure = value.map_err(|value| bad_value(out_of_range(key, &range, value)))?;
    book.rosters.iter_mut().for_each(|roster| roster.work_out_stances());
    Ok(())
}

/// The figure that a key names, and the values that it may take.
fn figure<'a>(book: &'a mut Book, key: &str) -> Result<(&'a mut u16, RangeInclusive<u16>), String> {
    let unknown = || {
        let side = book.rosters[0].name();
        let unit = book.rosters[0].units[0].letter();
        format!(
            "unknown key {}: expected `reach`, `close_ranks`, or one like `{unit}.health`, `{side}.{unit}.damage` \
             or `{side}.auras.1.shield`",
            quoted(key)
        )
    };
    let (owner, field) = key.rsplit_once('.').unwrap_or(("", key));
    let (path, last) = owner.rsplit_once('.').unwrap_or(("", owner));
    let field = field.to_lowercase();
    match (field.as_str(), path.strip_suffix(".auras"), last.as_bytes()) {
        ("reach", _, []) => Ok((&mut book.reach, REACH)),
        ("damage" | "shield", Some(side), _) => {
            let roster = &mut book.rosters[named(book, side)? as usize];
            let missing = format!("the {} have {} auras, numbered from 1", roster.name(), roster.auras.len());
            let index = last.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let aura = index.and_then(|index| roster.auras.get_mut(index));
            let aura = aura.ok_or_else(|| format!("there is no aura {}: {missing}", quoted(last)))?;
            Ok((if field == "damage" { &mut aura.damage } else { &mut aura.shield }, FIGURE))
        }
        ("health" | "damage", None, [letter]) => {
            let letter = letter.to_ascii_uppercase();
            let roster = &mut book.rosters[owner_of(book, path, letter, &field)? as usize];
            let index = usize::from(roster.kind(letter)) - 1;
            let unit = &mut roster.units[index];
            Ok(if field == "health" { (&mut unit.health, HEALTH) } else { (&mut unit.damage, FIGURE) })
        }
        _ => Err(unknown()),
    }
}

fn named(book: &Book, side: &str) -> Result<Side, String> {
    let [first, second] = book.rosters.each_ref().map(|roster| roster.name());
    book.side(side)
        .ok_or_else(|| format!("there is no side {}: expected `{first}` or `{second}`", quoted(side)))
}

/// The one side that has a letter, among both or, if it is not empty, the one called `side`.
fn owner_of(book: &Book, side: &str, letter: u8, field: &str) -> Result<Side, String> {
    let sides = if side.is_empty() { Side::BOTH.to_vec() } else { vec![named(book, side)?] };
    let roster = |side: Side| &book.rosters[side as usize];
    let owners: Vec<Side> = sides.iter().copied().filter(|&side| roster(side).kind(letter) != 0).collect();
    let letter = char::from(letter);
    match owners[..] {
        [owner] => Ok(owner),
        [] => {
            let letters: Vec<_> = sides.iter().map(|&side| roster(side).letters()).collect();
            Err(format!("there is no unit `{letter}`: expected {}", letters.join(", or ")))
        }
        _ => {
            let [first, second] =
                Side::BOTH.map(|side| format!("`{}.{letter}.{field}`", roster(side).name()));
            Err(format!("both sides have a unit `{letter}`: expected {first} or {second}"))
        }
    }
}
