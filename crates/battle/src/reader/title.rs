//! Tells a title or a header from a battle that is mistyped.
//!
//! A title is skipped in silence, so a line counts as one only if next to nothing in it suggests a battle.

use super::row::is_wrapping;
use super::split::is_separator;
use super::table::SEPARATORS;
use crate::wall::{self, Fault};
use crate::{Rules, Side};

/// Whether a line that reads as no battle cannot be a mistyped one either.
pub(super) fn is_title(rules: &Rules, text: &str) -> bool {
    let parts: Vec<&str> = text.split(is_separator).filter(|part| !part.is_empty()).collect();
    let is_word = |part: &&str| {
        let word = part.trim_matches(is_wrapping).trim_matches(['[', ']']);
        word.chars().all(char::is_alphanumeric) && word.ends_with(char::is_alphabetic)
    };
    let is_versus = |word: &str| ["vs", "versus"].iter().any(|vs| word.eq_ignore_ascii_case(vs));
    let has_shape = parts.len() == 2 && parts.iter().all(is_word)
        || words(text).any(is_versus) && !names_both_sides(rules, text)
        || text.starts_with('[') && words(text).all(|word| word.len() == 1);
    !has_shape && !has_walls(rules, text)
}

/// Whether the words of a line suggest a battle. A word that is a wall or resembles one gives a point. A wall at an end
/// of the line or in a cell gives another, and so does a name after a count. Two points suffice, or one for every word.
pub(super) fn has_walls(rules: &Rules, text: &str) -> bool {
    let words: Vec<&str> = words(text).collect();
    let points = |(index, word): (usize, &&str)| {
        if is_letters(rules, word) {
            1 + usize::from(index == 0 || index + 1 == words.len())
        } else if wall::names::resembles_name(rules, word) {
            1 + usize::from(index > 0 && is_number(words[index - 1]))
        } else {
            usize::from(resembles_letters(rules, word))
        }
    };
    let points: usize = words.iter().enumerate().map(points).sum();
    let is_wall = |cell: &&str| Side::BOTH.into_iter().any(|side| is_wall_of(rules, side, cell));
    let in_cells = usize::from(cells(text).any(|cells| cells.iter().any(is_wall)));
    points + in_cells >= words.iter().filter(|word| !is_number(word)).count().clamp(1, 2)
}

/// Whether a line whose cells name both sides cannot be a battle with notes. Where a header `is_expected`, a column's
/// name may happen to spell a wall.
pub(super) fn is_header(rules: &Rules, text: &str, is_expected: bool) -> bool {
    !words(text).any(|word| is_letters(rules, word)) || is_expected && !is_table_row(rules, text)
}

/// Whether each side has a wall in a cell, and there are more cells. A list such as `M,M,F` is no such row.
pub(super) fn is_table_row(rules: &Rules, text: &str) -> bool {
    cells(text).any(|cells| {
        let is_list = text.contains('[') || cells[0].len() == 1 && is_letters(rules, cells[0]);
        let first = cells.iter().position(|cell| is_wall_of(rules, Side::First, cell));
        let second = cells.iter().rposition(|cell| is_wall_of(rules, Side::Second, cell));
        let has_more = cells.len() > 2 || text.contains('|');
        has_more && !is_list && first.is_some() && second.is_some() && first != second
    })
}

/// Whether the names of both sides occur in a text, in any case.
pub(super) fn names_both_sides(rules: &Rules, text: &str) -> bool {
    let occurs = |name: &str| match name.as_bytes() {
        name @ [first, ..] if text.is_ascii() && name.is_ascii() => {
            let text = text.as_bytes();
            let mut starts =
                memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), text);
            starts.any(|at| text[at..].get(..name.len()).is_some_and(|part| part.eq_ignore_ascii_case(name)))
        }
        _ => text.to_lowercase().contains(&name.to_lowercase()),
    };
    rules.rosters().iter().all(|roster| occurs(roster.name()))
}

/// Refuses a side's name in the place of a wall, even if the roster's letters spell it.
pub(super) fn refuse_side(rules: &Rules, text: &str) -> Result<(), Fault> {
    match rules.side(text.trim_matches(is_wrapping)) {
        Some(_) => Err(Fault::new(0, format!("expected a wall, found the name of a side, `{text}`"))),
        None => Ok(()),
    }
}

/// The runs of letters and digits. Initials such as `A.B.` keep their dots, so that they are no walls.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '\'' | '’' | '.'));
    let words = runs.flat_map(|run| {
        let is_initials =
            run.ends_with('.') && run.split('.').all(|part| part.len() <= 1 && !is_number(part));
        run.split(move |c| c == '.' && !is_initials)
    });
    words.map(|word| word.trim_matches(is_wrapping)).filter(|word| !word.is_empty())
}

/// A line's cells, by each separator that it has.
fn cells(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let separators = SEPARATORS.into_iter().map(char::from).filter(|&mark| text.contains(mark));
    separators.map(|mark| text.split(mark).map(str::trim).collect())
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_wall_of(rules: &Rules, side: Side, text: &str) -> bool {
    refuse_side(rules, text).is_ok() && wall::read(rules, side, text).is_ok()
}

fn is_letters(rules: &Rules, word: &str) -> bool {
    refuse_side(rules, word).is_ok()
        && Side::BOTH.into_iter().any(|side| wall::letters::read(rules, side, word).is_ok())
}

/// Whether a word is in capitals, most of which are units: a mistyped wall, or two that have run together.
fn resembles_letters(rules: &Rules, word: &str) -> bool {
    let letters = word.replace("vs", "").replace(|c: char| c.is_ascii_digit(), "");
    let units = letters.chars().filter(|&c| rules.rosters().iter().any(|roster| roster.unit(c).is_some()));
    !letters.contains(char::is_lowercase) && 2 * units.count() > letters.len() && rules.side(word).is_none()
}
