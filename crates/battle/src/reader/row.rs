//! What one line of a battles file is.

use std::fmt;
use std::ops::Range;

use niblick_text::Line;

use super::split::{self, Gap, is_separator};
use super::table::SEPARATORS;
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

/// A line's content with its spaces made plain, and without its bullets and backticks.
pub(super) struct Row<'a> {
    rules: &'a Rules,
    text: String,
    line: usize,
    column: usize,
    pub shape: Shape,
    pub starts_with_tab: bool,
    pub ends_with_tab: bool,
}

impl<'a> Row<'a> {
    pub fn new(rules: &'a Rules, line: &Line) -> Self {
        let whole: String = line.chars().map(|(_, c)| if c == '`' { ' ' } else { c }).collect();
        let item = whole.trim_start();
        let item = &item[wall::marker(item.as_bytes())..];
        let before = &whole[..whole.len() - item.len()];
        let raw = line.raw();
        let content = line.content();
        let (indent, rest) = raw.split_at(content.as_ptr().addr() - raw.as_ptr().addr());
        let text = item.trim_end().to_owned();
        Row {
            shape: shape(rules, &text),
            rules,
            text,
            line: line.number(),
            column: line.column(0) + before.chars().count(),
            starts_with_tab: indent.contains(&b'\t'),
            ends_with_tab: rest[content.len()..]
                .iter()
                .take_while(|&&byte| byte != b'#')
                .any(|&byte| byte == b'\t'),
        }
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
                is_word(first) && is_word(second)
                    || self.wall(Side::Second, second).is_ok()
                    || self.lists_units()
            }
            Shape::Ambiguous(_) => self.text.split(',').all(|word| !word.trim().contains(' ')),
            Shape::One(wall) => self.lacks_space(&self.text[wall.clone()]),
            Shape::Many(_) => false,
            _ => true,
        };
        // A wall in any cell marks a damaged row of a table, which must not be skipped as a title.
        let has_wall_in_cell = self.cells().any(|cells| cells.iter().any(|cell| self.is_wall(cell)));
        !could_be_battle
            && !has_wall_in_cell
            && !self.starts_with_list()
            && !self.starts_with_wall()
            && !self.has_walls()
    }

    /// Whether the line ends with a wall or has two next to each other, whatever stands around them. An initial,
    /// as in `by A. B. C.`, counts only after another wall, and a unit's name only beside one.
    fn has_walls(&self) -> bool {
        let words: Vec<&str> = self.words().collect();
        let is_initial = |word: &str| {
            word.len() == 1
                && self.text[word.as_ptr().addr() - self.text.as_ptr().addr() + 1..].starts_with('.')
        };
        words.last().is_some_and(|last| self.is_letters(last) && !is_initial(last))
            || words.windows(2).any(|pair| pair.iter().all(|word| self.is_wall(word)) && !is_initial(pair[0]))
    }

    /// The runs of letters and digits, but `vs`.
    fn words(&self) -> impl Iterator<Item = &str> {
        let words = self.text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '\'' | '’'));
        words.filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("vs"))
    }

    fn is_wall_of(&self, side: Side, text: &str) -> bool {
        self.rules.side(text.trim_matches(WRAPPING)).is_none() && wall::read(self.rules, side, text).is_ok()
    }

    fn is_wall(&self, text: &str) -> bool {
        Side::BOTH.into_iter().any(|side| self.is_wall_of(side, text))
    }

    /// Whether a word is a wall, and not by a unit's name.
    fn is_letters(&self, word: &str) -> bool {
        self.is_wall(word)
            && Side::BOTH.into_iter().any(|side| wall::read_letters(self.rules, side, word).is_ok())
    }

    /// The line's cells, by each separator that it has.
    fn cells(&self) -> impl Iterator<Item = Vec<&str>> {
        let separators = SEPARATORS.into_iter().map(char::from).filter(|&mark| self.text.contains(mark));
        separators.map(|mark| self.text.split(mark).map(str::trim).collect())
    }

    /// Whether each side has a wall in a cell, and there are more cells. A list such as `M,M,F` is no such row.
    pub fn is_table_row(&self) -> bool {
        self.cells().any(|cells| {
            let is_list = self.text.contains('[') || cells[0].len() == 1 && self.is_wall(cells[0]);
            let first = cells.iter().position(|cell| self.is_wall_of(Side::First, cell));
            let second = cells.iter().rposition(|cell| self.is_wall_of(Side::Second, cell));
            let has_more = cells.len() > 2 || self.text.contains('|');
            has_more && !is_list && first.is_some() && second.is_some() && first != second
        })
    }

    /// Whether the line is no more than the sides' names, in their order.
    pub fn is_plain_header(&self) -> bool {
        matches!(self.shape, Shape::Filler)
    }

    /// Whether a line whose cells name both sides cannot be a battle with notes. Where a header `is_expected`, a
    /// column's name may happen to spell a wall. `raw` is the line with its comment.
    pub fn may_be_header(&self, is_expected: bool, raw: &[u8]) -> bool {
        labelled(self.rules, &self.text).is_none()
            && (!self.words().any(|word| self.is_letters(word))
                || is_expected && !raw.contains(&b'#') && !self.is_table_row())
    }

    /// Whether the line counts or lists units by name, however the rest is spelt.
    fn lists_units(&self) -> bool {
        let text = self.text.to_lowercase();
        let units = Side::BOTH.into_iter().flat_map(|side| self.rules.roster(side).units());
        let mut names =
            units.filter_map(|unit| Some(unit.name()?.to_lowercase())).filter(|name| name.len() > 1);
        text.contains(" vs")
            && text.contains(|c: char| c == ',' || c.is_ascii_digit())
            && names.any(|name| text.contains(&name))
    }

    /// Whether a word in capitals is two walls run together, as `MMJFFE` and `MMJvsFFE` are.
    fn lacks_space(&self, word: &str) -> bool {
        let has = |side, letter: char| self.rules.roster(side).unit(letter).is_some();
        let after_first = word.trim_start_matches(|c: char| c.is_ascii_digit() || has(Side::First, c));
        let second = after_first.trim_start_matches("vs");
        after_first.len() < word.len()
            && second.contains(char::is_alphabetic)
            && second.chars().all(|c| c.is_ascii_digit() || has(Side::Second, c))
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
                let is_numbered = self.first_word().bytes().all(|byte| byte.is_ascii_digit());
                self.hint(if is_numbered {
                    self.error(0, "expected two walls on a line: a list's number ends in `.` or `)`")
                } else {
                    self.error(third, "expected two walls on a line, found more words")
                })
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
    pub fn hint(&self, error: Error) -> Error {
        if self.is_table_row() {
            let [first, second] = Side::BOTH.map(|side| self.rules.roster(side).name());
            let message = format!(
                "expected a header above this table, with a column named `{first}` and one named `{second}`"
            );
            return self.error(0, message);
        }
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
        words.map(|word| word.trim_matches(WRAPPING).trim_start_matches(|c: char| c.is_ascii_digit()));
    let is_list = [first, second].iter().any(|roster| {
        letters.iter().all(
            |letter| matches!(letter.as_bytes(), [letter] if roster.kind(letter.to_ascii_uppercase()) != 0),
        )
    });
    if is_list { Shape::One(parts[0].start..parts[1].end) } else { Shape::Two(parts) }
}
