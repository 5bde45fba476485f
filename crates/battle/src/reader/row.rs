//! What one line of a battles file is.

use std::fmt;
use std::ops::Range;

use niblick_text::Line;

use super::split::{self, Gap, is_separator};
use crate::{Error, Rules, Side, wall};

/// What may stand around a word without changing it.
const WRAPPING: &[char] = &['"', '\'', '“', '”', '‘', '’', ' ', '\t'];

pub(super) enum Shape {
    /// A header row, a rule of dashes, an `O:` line or an empty row of a spreadsheet.
    Filler,
    /// A side's name alone.
    Name(Side),
    /// A wall after `V:`, `S:` or its side's name and a colon.
    Labelled(Side, Range<usize>),
    One(Range<usize>),
    Two([Range<usize>; 2]),
    /// More than two words, and where the third starts.
    Many(usize),
    /// A lone comma that may part two walls or two warriors, and where it is.
    Ambiguous(usize),
    /// A header row with the second side first.
    Reversed,
}

/// A line's content with its spaces made plain.
pub(super) struct Row<'a> {
    rules: &'a Rules,
    text: String,
    line: usize,
    column: usize,
    pub shape: Shape,
}

impl<'a> Row<'a> {
    pub fn new(rules: &'a Rules, line: &Line) -> Self {
        let text: String = line.chars().map(|(_, c)| c).collect();
        Row { shape: shape(rules, &text), rules, text, line: line.number(), column: line.column(0) }
    }

    pub fn wall(&self, side: Side, range: &Range<usize>) -> Result<String, Error> {
        let text = &self.text[range.clone()];
        if self.rules.side(text).is_some() {
            return Err(
                self.error(range.start, format!("expected a wall, found the name of a side, `{text}`"))
            );
        }
        wall::read(self.rules, side, text).map_err(|fault| self.error(range.start + fault.at, fault.message))
    }

    /// Whether a wall can only be the first side's, and so starts a battle.
    pub fn is_only_first(&self, range: &Range<usize>) -> bool {
        self.wall(Side::First, range).is_ok() && self.wall(Side::Second, range).is_err()
    }

    pub fn is_json(&self) -> bool {
        self.text.starts_with('{')
    }

    /// Whether the line cannot be a mistyped battle.
    pub fn is_title(&self) -> bool {
        let is_word = |range: &Range<usize>| {
            let word = self.text[range.clone()].trim_matches(WRAPPING);
            word.chars().all(char::is_alphanumeric) && word.ends_with(char::is_alphabetic)
        };
        let could_be_battle = match &self.shape {
            Shape::Two([first, second]) => {
                is_word(first) && is_word(second) || self.wall(Side::Second, second).is_ok()
            }
            Shape::Ambiguous(_) => self.text.split(',').all(|word| !word.trim().contains(' ')),
            Shape::One(_) | Shape::Many(_) => false,
            _ => true,
        };
        // A row of a table whose first cell is spoilt.
        let last_cell = self.text.rfind([',', ';', '\t']).map(|at| at + 1..self.text.len());
        let ends_with_wall = last_cell.is_some_and(|cell| self.wall(Side::Second, &cell).is_ok());
        !could_be_battle && !ends_with_wall && !self.starts_with_list() && !self.starts_with_wall()
    }

    /// Whether the line starts as a list of letters does, whatever the letters.
    fn starts_with_list(&self) -> bool {
        self.text.starts_with('[') && self.first_word().chars().count() <= 1
    }

    fn starts_with_wall(&self) -> bool {
        let letters = || self.first_word().chars().filter(|c| !c.is_ascii_digit());
        let of = |side| letters().all(|c| self.rules.roster(side).unit(c.to_ascii_uppercase()).is_some());
        letters().next().is_some() && Side::BOTH.into_iter().any(of)
    }

    fn first_word(&self) -> &str {
        let text = self.text.trim_start_matches(|c| c == '[' || is_separator(c) || WRAPPING.contains(&c));
        text.split(|c| c == ']' || is_separator(c)).next().unwrap_or("").trim_end_matches(WRAPPING)
    }

    fn error(&self, at: usize, message: impl fmt::Display) -> Error {
        Error::new(self.line, self.column + self.text[..at].chars().count(), message)
    }

    pub fn error_at_end(&self, message: impl fmt::Display) -> Error {
        self.error(self.text.len(), message)
    }

    /// Why the line's shape cannot start a battle.
    pub fn misshapen(&self) -> Error {
        let [first, second] = Side::BOTH.map(|side| self.rules.roster(side).name());
        match self.shape {
            Shape::Many(third) => {
                self.hint(self.error(third, "expected two walls on a line, found more words"))
            }
            Shape::Ambiguous(comma) => self.hint(self.error(
                comma,
                "the rosters share letters, so a lone comma is ambiguous: put `vs` between two walls, or \
                 brackets around one",
            )),
            _ => self.error(0, format!("expected the {first} first, and then the {second}")),
        }
    }

    /// Adds how to write a title to the error of a line that may be one.
    pub fn hint(&self, error: Error) -> Error {
        let is_prose = !self.starts_with_wall()
            || self.text.split("vs").any(|part| part.contains(char::is_lowercase))
            || matches!(self.shape, Shape::Many(_));
        if !is_prose || self.starts_with_list() || matches!(self.shape, Shape::Labelled(..)) {
            return error;
        }
        Error::new(
            error.line(),
            error.column(),
            format!("{} (a title or a note must start with `#`)", error.message()),
        )
    }
}

fn shape(rules: &Rules, text: &str) -> Shape {
    if text.chars().all(|c| is_separator(c) || matches!(c, '-' | '–' | '—' | '=' | '"')) {
        return Shape::Filler;
    }
    labelled(rules, text).or_else(|| names(rules, text)).unwrap_or_else(|| walls(rules, text))
}

fn labelled(rules: &Rules, text: &str) -> Option<Shape> {
    let (label, wall) = text.split_once(':')?;
    let side = match label.trim_end() {
        "V" | "v" => Side::First,
        "S" | "s" => Side::Second,
        "O" | "o" => return Some(Shape::Filler),
        name => rules.side(name)?,
    };
    Some(if wall.is_empty() {
        Shape::Name(side)
    } else {
        Shape::Labelled(side, text.len() - wall.trim_start().len()..text.len())
    })
}

/// A line of one side's name or both. A name may be several words itself.
fn names(rules: &Rules, text: &str) -> Option<Shape> {
    let side = |name: &str| rules.side(name.trim_matches(|c| is_separator(c) || WRAPPING.contains(&c)));
    if let Some(side) = side(text) {
        return Some(Shape::Name(side));
    }
    let longest = rules.rosters().iter().map(|roster| roster.name().len()).max()?;
    let mut breaks = split::words(text)
        .zip(split::words(text).skip(1))
        .take_while(|(word, _)| word.end <= 2 * longest + 8);
    breaks.find_map(|(before, after)| match (side(&text[..before.end])?, side(&text[after.start..])?) {
        (Side::First, Side::Second) => Some(Shape::Filler),
        _ => Some(Shape::Reversed),
    })
}

fn walls(rules: &Rules, text: &str) -> Shape {
    let (parts, gap) = split::parts(text);
    match (&parts[..], gap) {
        ([], _) => Shape::Filler,
        ([first, second], Some(Gap::Comma)) => at_lone_comma(rules, text, [first.clone(), second.clone()]),
        ([first, second], _) => Shape::Two([first.clone(), second.clone()]),
        ([_, _, third], Some(gap)) if gap != Gap::Comma => Shape::Many(third.start),
        // With whatever stands around it, so that half a battle such as `MMJ vs` is no wall.
        _ => Shape::One(0..text.trim_end_matches(',').len()),
    }
}

/// `MMJ,FFE` is two walls and `M,J` is one. Only the rosters can tell, unless there are brackets.
fn at_lone_comma(rules: &Rules, text: &str, parts: [Range<usize>; 2]) -> Shape {
    let [first, second] = rules.rosters();
    let words = parts.clone().map(|part| &text[part]);
    if words.iter().all(|word| word.starts_with('[')) {
        return Shape::Two(parts);
    }
    if first.shares_letters(second) {
        return Shape::Ambiguous(parts[0].end + text[parts[0].end..].find(',').unwrap_or(0));
    }
    let letters =
        words.map(|word| word.trim_matches(WRAPPING).trim_start_matches(|c: char| c.is_ascii_digit()));
    let is_list = [first, second].iter().any(|roster| {
        letters.iter().all(
            |letter| matches!(letter.as_bytes(), [letter] if roster.kind(letter.to_ascii_uppercase()) != 0),
        )
    });
    if is_list { Shape::One(parts[0].start..parts[1].end) } else { Shape::Two(parts) }
}
