//! What one line of a battles file is.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use memchr::memchr;
use niblick_text::Line;

use super::split::{self, Gap, is_separator};
use super::{Walls, title};
use crate::wall::{self, Reading};
use crate::{Error, Rules, Side};

/// Whether a character may stand around a word without changing it.
pub(super) fn is_wrapping(c: char) -> bool {
    matches!(c, '"' | '\'' | '“' | '”' | '‘' | '’' | ' ' | '\t')
}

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

/// A line's content with its spaces made plain, and without its backticks.
pub(super) struct Row<'a> {
    rules: &'a Rules,
    line: Line<'a>,
    content: Cow<'a, str>,
    /// What is left of the content without the bullets before it and the spaces around it.
    item: Range<usize>,
    pub shape: Shape,
}

impl<'a> Row<'a> {
    pub fn new(rules: &'a Rules, line: &Line<'a>) -> Self {
        let mut content = wall::plain_spaces(line.content());
        if memchr(b'`', content.as_bytes()).is_some() {
            content = content.replace('`', " ").into();
        }
        let indent = content.len() - content.trim_start().len();
        let start = indent + wall::marker(content[indent..].as_bytes());
        let item = start..content.trim_end().len().max(start);
        Row { shape: shape(rules, &content[item.clone()]), rules, line: line.clone(), content, item }
    }

    /// The text that the ranges of the [`Shape`] are in.
    pub fn text(&self) -> &str {
        &self.content[self.item.clone()]
    }

    /// The battle on this line, if it has two parts.
    pub fn pair(&self) -> Option<Result<Walls, Error>> {
        let Shape::Two([first, second]) = &self.shape else { return None };
        let wall = |side, range| self.wall(side, range).map_err(|error| self.hint(error));
        let walls = || Ok([wall(Side::First, first)?, wall(Side::Second, second)?]);
        Some(walls().and_then(|walls| join([(self, first), (self, second)], walls)))
    }

    /// The wall that is alone on this line.
    pub fn lone_wall(&self, side: Side, range: &Range<usize>) -> Result<Reading, Error> {
        let wall = self.wall(side, range).map_err(|error| self.hint(error))?;
        let (roster, enemy) = (self.rules.roster(side), self.rules.roster(side.enemy()));
        if matches!(self.shape, Shape::One(_))
            && roster.shares_letters(enemy)
            && wall::names::lists_walls(roster, &self.text()[range.clone()])
        {
            let message = format!(
                "the rosters share letters, so this list may be one wall or a battle: put `vs` between two walls, or \
                 `{}:` before one",
                roster.name()
            );
            return Err(self.error(range.start, message));
        }
        Ok(wall)
    }

    fn wall(&self, side: Side, range: &Range<usize>) -> Result<Reading, Error> {
        let text = &self.text()[range.clone()];
        let wall = title::refuse_side(self.rules, text).and_then(|()| wall::reading(self.rules, side, text));
        wall.map_err(|fault| self.error(range.start + fault.at, fault.message))
    }

    fn is_wall_of(&self, side: Side) -> bool {
        matches!(&self.shape, Shape::One(range) if self.wall(side, range).is_ok())
    }

    /// Whether the line is a wall that can only be the first side's.
    pub fn starts_battle(&self) -> bool {
        !self.is_wall_of(Side::Second) && self.is_wall_of(Side::First)
    }

    /// Whether the line is a second wall, or a word that may be a mistyped one.
    pub fn may_end_battle(&self) -> bool {
        let is_word = matches!(self.shape, Shape::One(_)) && self.text().chars().all(char::is_alphabetic);
        self.is_wall_of(Side::Second) || is_word && !self.is_wall_of(Side::First)
    }

    pub fn is_table_row(&self) -> bool {
        title::is_table_row(self.rules, self.text())
    }

    /// Whether a tab, which may follow an empty cell, stands before the content.
    pub fn starts_with_tab(&self) -> bool {
        self.line.raw().iter().take_while(|byte| byte.is_ascii_whitespace()).any(|&byte| byte == b'\t')
    }

    /// Whether a tab, which may start an empty cell, stands after a wall without a label.
    pub fn ends_with_tab(&self) -> bool {
        let cells = self.line.raw().split(|&byte| byte == b'#').next().unwrap_or_default();
        matches!(self.shape, Shape::One(_)) && cells[cells.trim_ascii_end().len()..].contains(&b'\t')
    }

    fn error(&self, at: usize, message: impl fmt::Display) -> Error {
        let before = self.content[..self.item.start + at].chars().count();
        Error::new(self.line.number(), self.line.column(0) + before, message)
    }

    pub fn error_at_end(&self, message: impl fmt::Display) -> Error {
        self.error(self.item.len(), message)
    }

    /// Why the line's shape cannot start a battle.
    pub fn misshapen(&self) -> Error {
        let [first, second] = Side::BOTH.map(|side| self.rules.roster(side).name());
        let first_word = self.text().split(is_separator).next().unwrap_or_default();
        match self.shape {
            Shape::Many(_) if first_word.parse::<u64>().is_ok() => self
                .hint(self.error(0, "expected `vs` between two walls; a list's number ends in `.` or `)`")),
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

    /// Adds how to write a title to the error of a line that may be one, or asks for a table's header.
    fn hint(&self, error: Error) -> Error {
        if self.is_table_row() {
            let [first, second] = Side::BOTH.map(|side| self.rules.roster(side).name());
            let message = format!(
                "expected a header above this table, with a column named `{first}` and one named `{second}`"
            );
            return self.error(0, message);
        }
        let is_prose = self.text().replace("vs", "").contains(char::is_lowercase);
        if !is_prose || self.text().starts_with('[') || matches!(self.shape, Shape::Labelled(..)) {
            return error;
        }
        let message = format!("{} (a title or a note must start with `#`)", error.message());
        Error::new(error.line(), error.column(), message)
    }
}

/// The battle of two walls that were read from these parts of lines.
pub(super) fn join(parts: [(&Row, &Range<usize>); 2], walls: [Reading; 2]) -> Result<Walls, Error> {
    let texts = parts.map(|(row, range)| &row.text()[range.clone()]);
    wall::join(parts[0].0.rules, texts, walls).map_err(|(side, fault)| {
        let (row, range) = parts[side as usize];
        row.error(range.start + fault.at, fault.message)
    })
}

fn shape(rules: &Rules, text: &str) -> Shape {
    if text.chars().all(|c| is_separator(c) || matches!(c, '-' | '–' | '—' | '=' | '"')) {
        return Shape::Filler;
    }
    labelled(rules, text).or_else(|| names(rules, text)).unwrap_or_else(|| walls(rules, text))
}

fn labelled(rules: &Rules, text: &str) -> Option<Shape> {
    let colon = memchr(b':', text.as_bytes())?;
    let (label, wall) = (&text[..colon], &text[colon + 1..]);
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
    let side = |name: &str| rules.side(name.trim_matches(|c| is_separator(c) || is_wrapping(c)));
    if let Some(side) = side(text) {
        return Some(Shape::Name(side));
    }
    title::names_both_sides(rules, text).then_some(())?;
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
        // The wall is the whole line, so that half a battle such as `MMJ vs` is an error.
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
        words.map(|word| word.trim_matches(is_wrapping).trim_start_matches(|c: char| c.is_ascii_digit()));
    let is_list = [first, second].iter().any(|roster| {
        letters.iter().all(
            |letter| matches!(letter.as_bytes(), [letter] if roster.kind(letter.to_ascii_uppercase()) != 0),
        )
    });
    if is_list { Shape::One(parts[0].start..parts[1].end) } else { Shape::Two(parts) }
}
