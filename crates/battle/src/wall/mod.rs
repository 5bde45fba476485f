//! One wall as text, in [`letters`] (`MMMJB`, `[M,M,M,J,B]`, `3MJB`) or in [`names`] (`Jarl, 2 Berserker`).
//!
//! Some texts read both ways: `Orc`, where O, R and C are all units. Their case then decides. Capitals are letters,
//! mixed case is names, and where the case does not tell, the text is refused with both readings.

pub(crate) mod letters;
pub(crate) mod names;

use std::borrow::Cow;

use crate::words::{brief, quoted};
use crate::{Error, Rules, Side, Unit};

pub(crate) const MAX_WARRIORS: usize = 100_000;

impl Rules {
    /// Reads one side's wall and gives it as plain letters. A wall is `MMMJB`, `[M,M,M,J,B]`, `M,M,M,J,B`,
    /// `["M", "J"]` or `3MJB`, where a count repeats the next letter, in upper or lower case. It may also list
    /// units by name: `Jarl, 2 Berserker`. Where a name is spelled with the roster's letters, `Orc` is the unit,
    /// `ORC` is three warriors, and `orc` is an error that shows both readings.
    ///
    /// # Errors
    ///
    /// A letter or a name that is not in the side's roster, an empty wall, or one of more than
    /// [`Battle::MAX_WARRIORS`](crate::Battle::MAX_WARRIORS).
    pub fn wall(&self, side: Side, text: &str) -> Result<String, Error> {
        read(self, side, text).map_err(|fault| Error::at_offset(text, fault.at, fault.message))
    }
}

/// What is wrong, at a byte offset of the text.
#[derive(Debug)]
pub(crate) struct Fault {
    pub at: usize,
    pub message: String,
}

impl Fault {
    pub fn new(at: usize, message: impl Into<String>) -> Fault {
        Fault { at, message: message.into() }
    }
}

/// The mark that closes a bracket or a quotation.
pub(crate) fn closer(opener: char) -> Option<char> {
    match opener {
        '"' | '\'' => Some(opener),
        '[' => Some(']'),
        '“' => Some('”'),
        '‘' => Some('’'),
        _ => None,
    }
}

/// The length of what marks the start of a line as a list's item or a quotation, with the spaces after it:
/// `- `, `12. `, `3) ` or `> `, or several of those.
pub(crate) fn marker(line: &[u8]) -> usize {
    let mut rest = line;
    loop {
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let after = match &rest[digits..] {
            [b'.' | b')', after @ ..] if digits > 0 && !after.first().is_some_and(u8::is_ascii_digit) => {
                after
            }
            _ if digits > 0 => break,
            [b'>', after @ ..] | [b'-' | b'*' | b'+', b' ' | b'\t', after @ ..] => after,
            _ => match ["•", "◦", "–", "—"].iter().find_map(|bullet| rest.strip_prefix(bullet.as_bytes()))
            {
                Some(after) => after,
                None => break,
            },
        };
        rest = &after[after.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..];
    }
    line.len() - rest.len()
}

/// Some bytes as text, in which every kind of space but the tab is `' '`. Each character keeps its column.
pub(crate) fn plain_spaces(bytes: &[u8]) -> Cow<'_, str> {
    let is_odd = |c: char| !c.is_ascii() && c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    match str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => text.into(),
        _ => String::from_utf8_lossy(bytes).replace(is_odd, " ").into(),
    }
}

/// Whether a line starts with a number such as `#1`, which is not the start of a comment.
pub(crate) fn starts_with_id(line: &str) -> bool {
    let Some(number) = line.strip_prefix('#') else { return false };
    let after = number.trim_start_matches(|c: char| c.is_ascii_digit());
    after.len() < number.len() && !after.starts_with(char::is_alphabetic)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Case {
    Upper,
    Lower,
    Mixed,
}

impl Case {
    fn of(text: &str) -> Case {
        let has = |in_ascii: fn(&u8) -> bool, in_any: fn(char) -> bool| match text.is_ascii() {
            // Without an early exit, this loop is vectorized.
            true => text.bytes().fold(false, |has, byte| has | in_ascii(&byte)),
            false => text.contains(in_any),
        };
        match has(u8::is_ascii_lowercase, char::is_lowercase) {
            false => Case::Upper,
            true if has(u8::is_ascii_uppercase, char::is_uppercase) => Case::Mixed,
            true => Case::Lower,
        }
    }
}

/// A wall's letters, and whether its text named the units.
pub(crate) struct Reading {
    letters: String,
    is_by_name: bool,
}

pub(crate) fn read(rules: &Rules, side: Side, text: &str) -> Result<String, Fault> {
    Ok(reading(rules, side, text)?.letters)
}

/// Reads the two walls of a battle.
pub(crate) fn read_both(rules: &Rules, texts: [&str; 2]) -> Result<[String; 2], (Side, Fault)> {
    let read = |side: Side| reading(rules, side, texts[side as usize]).map_err(|fault| (side, fault));
    join(rules, texts, [read(Side::First)?, read(Side::Second)?])
}

/// Makes a battle of the readings of two texts. Beside a wall of names, capitals no longer show that the other wall is
/// of letters.
pub(crate) fn join(
    rules: &Rules,
    texts: [&str; 2],
    walls: [Reading; 2],
) -> Result<[String; 2], (Side, Fault)> {
    for side in Side::BOTH {
        let (text, wall) = (texts[side as usize], &walls[side as usize]);
        if walls[side.enemy() as usize].is_by_name
            && let Ok(named) = names::read(rules, side, text)
            && named != wall.letters
        {
            return Err((side, ambiguous(rules, side, text, &wall.letters, &named)));
        }
    }
    Ok(walls.map(|wall| wall.letters))
}

pub(crate) fn reading(rules: &Rules, side: Side, text: &str) -> Result<Reading, Fault> {
    let by_name = || Ok(Reading { letters: names::read(rules, side, text)?, is_by_name: true });
    match letters::read(rules, side, text) {
        Err(_) if names::is_likely(rules, text) => by_name(),
        Ok(letters) if names::is_meant(rules, text) => match by_name()? {
            named if named.letters == letters || Case::of(text) == Case::Mixed => Ok(named),
            named => Err(ambiguous(rules, side, text, &letters, &named.letters)),
        },
        letters => Ok(Reading { letters: letters?, is_by_name: false }),
    }
}

/// Shows both readings of a text, each written so that it has only one.
fn ambiguous(rules: &Rules, side: Side, text: &str, letters: &str, named: &str) -> Fault {
    let entry = |run: &[u8]| {
        let unit = rules.roster(side).of_letter(run[0]);
        format!("{} {}", run.len(), unit.name().map_or(unit.letter().into(), String::from))
    };
    let entries: Vec<String> = named.as_bytes().chunk_by(u8::eq).take(20).map(entry).collect();
    let list: Vec<String> = letters.chars().take(20).map(String::from).collect();
    let message = format!(
        "{} is ambiguous: it reads by name as the wall {}, and letter by letter as {}. Write {} or {}",
        quoted(text.trim()),
        brief(named),
        brief(letters),
        quoted(&entries.join(", ")),
        quoted(&format!("[{}]", list.join(","))),
    );
    Fault::new(text.len() - text.trim_start().len(), message)
}

/// Adds warriors of one unit to a wall. `digits` is their count, which stands at `at`, or empty for one.
fn enlist(wall: &mut String, unit: &Unit, digits: &str, at: usize) -> Result<(), Fault> {
    let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
    if count == 0 {
        return Err(Fault::new(at, "expected a count of at least 1"));
    }
    if count > MAX_WARRIORS - wall.len() {
        return Err(Fault::new(at, "too many warriors: the limit is 100,000 in a wall"));
    }
    wall.extend(std::iter::repeat_n(unit.letter(), count));
    Ok(())
}
