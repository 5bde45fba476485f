//! What stands between an input and its output.

use std::ops::Range;

use super::draft::{Refusal, Remedy};
use super::prose::{find_remark, has_word};
use super::text::{Text, mask, quote};

/// No table of tests has more.
pub(super) const MAX_COLUMNS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator<'a> {
    /// `->`, `=>`, `→` and their kin.
    Arrow,
    Tab,
    Bar,
    /// Two spaces or more.
    Spaces,
    /// A sign that is as common inside values as between them, so it counts only where every line agrees.
    Sign(&'a str),
    /// The user's own.
    Given(&'a str),
}

pub(super) const SIGNS: [Separator; 18] = [
    Separator::Sign(" gives "),
    Separator::Sign(" becomes "),
    Separator::Sign(" returns "),
    Separator::Sign(" should return "),
    Separator::Sign(" should output "),
    Separator::Sign(" === "),
    Separator::Sign(" == "),
    Separator::Sign(" = "),
    Separator::Sign(": "),
    Separator::Sign(" > "),
    Separator::Sign(" >> "),
    Separator::Sign(" -- "),
    Separator::Sign(" - "),
    Separator::Sign(" — "),
    Separator::Sign(" – "),
    Separator::Sign(" ~> "),
    Separator::Sign(" into "),
    Separator::Sign("="),
];

impl Separator<'_> {
    /// Where it stands in a line, outside values and before any remark that follows the first.
    pub fn find(self, line: &str) -> Vec<Range<usize>> {
        let mut found = self.find_anywhere(&mask(line));
        if let Some(first) = found.first()
            && let Some((at, mark)) = find_remark(&line[first.end..])
            && (mark == "//" || has_word(&line[first.end + at..]) || self == Self::Arrow && mark == "#")
        {
            let end = line[..first.end + at].trim_end().len();
            found.retain(|range| range.start < end);
        }
        found
    }

    /// Where it stands, even inside what looks like a value: `:( -> :)` has no brackets.
    pub fn find_anywhere(self, line: &str) -> Vec<Range<usize>> {
        let indent = line.len() - line.trim_start().len();
        let matches = |text| line.match_indices(text).map(|(at, text)| at..at + text.len());
        match self {
            Self::Arrow => arrows(line),
            Self::Tab => gaps(line).filter(|gap| line[gap.clone()].contains('\t')).collect(),
            Self::Spaces => gaps(line).filter(|gap| gap.len() > 1).collect(),
            Self::Bar => {
                let bars = line.match_indices(['|', '│', '║']).filter(|&(at, _)| !line[..at].ends_with('\\'));
                bars.map(|(at, bar)| at..at + bar.len()).collect()
            }
            Self::Given(text) if text.trim().is_empty() => {
                matches(text).filter(|at| at.start > indent).collect()
            }
            Self::Sign(text) | Self::Given(text) => matches(text).collect(),
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Arrow => "an arrow".into(),
            Self::Tab => "a tab".into(),
            Self::Bar => "`|`".into(),
            Self::Spaces => "spaces that line up".into(),
            Self::Sign(text) => format!("`{}`", text.trim()),
            Self::Given(text) => format!("`{text}`"),
        }
    }
}

/// The runs of spaces and tabs between the words of a line.
pub(super) fn gaps(line: &str) -> impl Iterator<Item = Range<usize>> {
    let is_space = |byte: &u8| matches!(byte, b' ' | b'\t');
    let mut end = 0;
    line.as_bytes().chunk_by(move |left, right| is_space(left) == is_space(right)).filter_map(move |run| {
        end += run.len();
        (is_space(&run[0]) && end > run.len() && end < line.len()).then(|| end - run.len()..end)
    })
}

fn arrows(line: &str) -> Vec<Range<usize>> {
    let heads = line.match_indices(['>', '→', '⇒', '⟶', '⟹', '↦', '⟼', '➞', '➔', '⇨', '↔']);
    let arrow = |(at, head): (usize, &str)| {
        if head != ">" {
            return Some(at..at + head.len());
        }
        let stroke = line[..at].chars().next_back().filter(|stroke| "-=–—−".contains(*stroke))?;
        let before = line[..at].trim_end_matches(stroke);
        let has_tail = before == "<" || [" <", " |", " #"].iter().any(|tail| before.ends_with(tail));
        Some(before.len() - usize::from(has_tail)..at + 1)
    };
    heads.filter_map(arrow).collect()
}

/// The cells of a line between the given places.
pub(super) fn split(line: &Text, places: &[Range<usize>]) -> Result<Vec<Text>, Refusal> {
    if let Some(place) = places.get(MAX_COLUMNS) {
        return Err(line
            .error(place.start, format!("a table of tests may have at most {MAX_COLUMNS} columns"))
            .into());
    }
    let starts = [0].into_iter().chain(places.iter().map(|place| place.end));
    let ends = places.iter().map(|place| place.start).chain([line.len()]);
    Ok(starts.zip(ends).map(|(start, end)| line.cut(start..end)).collect())
}

/// The refusal of a line that could be cut at either of two places.
pub(super) fn two_readings(line: &Text, first: &Range<usize>, second: &Range<usize>) -> Refusal {
    let reading =
        |at: &Range<usize>| format!("{} gives {}", quote(&line[..at.start]), quote(&line[at.end..]));
    let message = format!("this can be read in two ways: {}, or {}", reading(first), reading(second));
    Refusal::with(line.error(second.start, message), Remedy::Separator)
}
