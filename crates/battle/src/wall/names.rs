//! A wall as a list of units by name: `Jarl, 2 Berserkers`.

use strsim::osa_distance;

use super::{Case, Fault, MAX_WARRIORS, closer, enlist};
use crate::words::{quoted, same_word};
use crate::{Roster, Rules, Side, Unit};

/// One entry of a list of names, such as `2 Archer`.
struct Entry<'a> {
    at: usize,
    text: &'a str,
    digits: &'a str,
    name: &'a str,
}

impl Entry<'_> {
    /// The entry's unit and count. A name may start with digits itself, and after a count may be plural.
    fn find<'r>(&self, roster: &'r Roster) -> Result<Option<(&'r Unit, &str)>, String> {
        let singular =
            self.name.strip_suffix(['s', 'S']).filter(|name| name.len() > 1 && !self.digits.is_empty());
        let readings =
            [(self.text, ""), (self.name, self.digits), (singular.unwrap_or(self.name), self.digits)];
        for (name, digits) in readings {
            if let Some(index) = roster.find(name)? {
                return Ok(Some((&roster.units()[index], digits)));
            }
        }
        Ok(None)
    }
}

/// The entries between the commas of a text, without the brackets around all and the quotes around each.
fn entries(whole: &str) -> impl Iterator<Item = Entry<'_>> {
    fn unwrapped(text: &str) -> &str {
        let text = text.trim();
        let mut inside = text.chars();
        match (inside.next().and_then(closer), inside.next_back()) {
            (Some(closer), Some(last)) if closer == last && !inside.as_str().contains(closer) => {
                inside.as_str().trim()
            }
            _ => text,
        }
    }
    let list = unwrapped(unwrapped(whole));
    list.strip_suffix(',').unwrap_or(list).split(',').map(unwrapped).map(move |text| {
        let (digits, name) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        Entry { at: text.as_ptr().addr() - whole.as_ptr().addr(), text, digits, name: name.trim_start() }
    })
}

/// Whether a list has several entries, one of which could be a wall by itself, as in `["KKK", "OO"]`.
#[cfg(feature = "reader")]
pub(crate) fn lists_walls(roster: &Roster, text: &str) -> bool {
    let is_quoted = text.contains(|c| c != '[' && closer(c).is_some());
    let is_wall = |entry: Entry| match entry.find(roster) {
        Ok(Some((_, digits))) => is_quoted && !digits.is_empty(),
        _ => true,
    };
    entries(text).nth(1).is_some() && entries(text).any(is_wall)
}

fn all(rules: &Rules) -> impl Iterator<Item = &str> {
    rules.rosters().iter().flat_map(Roster::units).filter_map(Unit::name).map(str::trim)
}

/// The runs of two or more letters.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1)
}

/// How many typing mistakes part a word from a name or its plural, if they are few enough for it to be that name.
fn mistakes(word: &str, name: &str) -> Option<usize> {
    let allowed = match name.chars().count() {
        ..3 => 0,
        3..8 => 1,
        _ => 2,
    };
    (word.len().abs_diff(name.len()) <= allowed + 1).then_some(())?;
    let (word, name) = (word.to_lowercase(), name.to_lowercase());
    let singular = word.strip_suffix('s').unwrap_or(&word);
    Some(osa_distance(&word, &name).min(osa_distance(singular, &name))).filter(|&count| count <= allowed)
}

/// Whether a word is a unit's name or a word of one, perhaps mistyped.
pub(crate) fn resembles_name(rules: &Rules, word: &str) -> bool {
    word.len() > 1 && all(rules).flat_map(words).any(|name| mistakes(word, name).is_some())
}

/// Whether a text that reads as letters has a name in it. The less that its case suggests one, the closer the match
/// must be.
pub(super) fn is_meant(rules: &Rules, text: &str) -> bool {
    let has = |is_name: &dyn Fn(&str, &str) -> bool| {
        let parts = entries(text).flat_map(|entry| [entry.text, entry.name]).chain(words(text));
        parts.filter(|part| part.len() > 1).any(|part| all(rules).any(|name| is_name(part, name)))
    };
    match Case::of(text) {
        Case::Upper => rules.rosters().iter().any(|roster| roster.has_name_in_capitals) && has(&str::eq),
        Case::Lower => has(&|part, name| {
            same_word(part, name) || same_word(part.strip_suffix('s').unwrap_or(part), name)
        }),
        Case::Mixed => {
            has(&same_word)
                || words(text).any(|word| Case::of(word) == Case::Mixed && resembles_name(rules, word))
        }
    }
}

/// Whether a text that does not read as letters has a unit's name in it, or a word that is written like one.
pub(super) fn is_likely(rules: &Rules, text: &str) -> bool {
    let is_name = |entry: Entry| {
        let is_known = || rules.rosters().iter().any(|roster| entry.find(roster) != Ok(None));
        let mut letters = entry.name.chars();
        let is_capitalised =
            letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase);
        entry.text.len() > 1 && (entry.name.len() != 1 || entry.text.contains(' ')) && is_known()
            || entry.name.len() > 2 && (is_capitalised || resembles_name(rules, entry.name))
    };
    all(rules).next().is_some() && entries(text).take(MAX_WARRIORS).any(is_name)
}

/// `. Did you mean …?` with the roster's nearest name, or nothing.
fn suggestion(roster: &Roster, word: &str) -> String {
    let names = roster.units().iter().filter_map(Unit::name);
    let nearest = names.filter_map(|name| Some((mistakes(word, name.trim())?, name))).min();
    nearest.map_or(String::new(), |(_, name)| format!(". Did you mean {}?", quoted(name)))
}

pub(super) fn read(rules: &Rules, side: Side, text: &str) -> Result<String, Fault> {
    let (roster, enemy) = (rules.roster(side), rules.roster(side.enemy()));
    let mut wall = String::new();
    for entry in entries(text) {
        let Some((unit, digits)) = entry.find(roster).map_err(|message| Fault::new(entry.at, message))?
        else {
            let found = quoted(entry.name);
            let name = roster.name();
            let known = roster.names();
            let message = match entry.find(enemy) {
                _ if entry.name.is_empty() => format!("expected the name of a unit: {known}"),
                Ok(None) => {
                    let suggestion = suggestion(roster, entry.name);
                    format!("{found} is not in the roster of the {name}: expected {known}{suggestion}")
                }
                _ => format!(
                    "{found} is from the other side's roster, the {}, and this is the wall of the {name}: expected {known}",
                    enemy.name()
                ),
            };
            return Err(Fault::new(entry.at + entry.text.len() - entry.name.len(), message));
        };
        enlist(&mut wall, unit, digits, entry.at)?;
    }
    Ok(wall)
}
