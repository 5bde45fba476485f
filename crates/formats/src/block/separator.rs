//! What stands between an input and its output on one line.

use std::ops::Range;

use super::line::Line;
use super::text::{arrows, find_remark, gaps, is_literals};
use super::words::has_word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator<'a> {
    /// `->`, `=>`, `→` and their kin.
    Arrow,
    /// `Output:` after the input.
    Label,
    Tab,
    Bar,
    /// A sign or a word that values may hold too.
    Sign(&'a str),
    /// Two spaces or more.
    Spaces,
    Comma,
    Space,
    /// The user's own.
    Given(&'a str),
}

const SIGNS: &str = " gives | becomes | returns | yields | outputs | into | should return | should output | should give \
    | produces output |, return |, output |, the output is |, the output should be |, the expected output is \
    | === | == | :: | = |: | > | >> | -- | - | — | – | / |; |=|:";

impl Separator<'_> {
    pub fn all() -> impl Iterator<Item = Self> {
        let signs = SIGNS.split('|').map(Self::Sign);
        [Self::Arrow, Self::Label, Self::Tab, Self::Bar].into_iter().chain(signs).chain([
            Self::Spaces,
            Self::Comma,
            Self::Space,
        ])
    }

    /// How easily it stands in a line by chance.
    pub fn weakness(self) -> usize {
        match self {
            Self::Arrow | Self::Label | Self::Given(_) => 0,
            Self::Tab => 1,
            Self::Bar => 2,
            Self::Sign(sign) if sign.trim().contains(' ') => 2,
            Self::Sign(sign) if sign.len() > 1 && sign != " / " => 3,
            Self::Spaces => 4,
            Self::Sign(_) | Self::Comma => 5,
            Self::Space => 6,
        }
    }

    /// Where it stands in a line, outside values and before any remark that follows the first.
    pub fn find(self, line: &Line) -> Vec<Range<usize>> {
        let mut found = self.find_in(&line.masked);
        // The brackets of `:( -> :)` make no value.
        if found.is_empty() && self.weakness() <= 1 && !line.contains('\n') {
            found = self.find_in(line);
            found.truncate(if found.is_empty() || is_literals(line) { 0 } else { usize::MAX });
        }
        if let [first, _, ..] = &found[..]
            && let Some((at, mark)) = find_remark(&line[first.end..])
            && (mark == "//"
                || has_word(&line[first.end + at..]) && line[first.end + at..].contains(' ')
                || self.weakness() <= 2 && mark == "#")
        {
            let end = line[..first.end + at].trim_end().len();
            found.retain(|place| place.start < end || self == Self::Bar);
        }
        found
    }

    /// Wherever it stands in a text.
    pub fn find_in(self, text: &str) -> Vec<Range<usize>> {
        let matches = |sign| text.match_indices(sign).map(|(at, sign)| at..at + sign.len());
        let is_beside_comma =
            |gap: &Range<usize>| text[..gap.start].ends_with(',') || text[gap.end..].starts_with(',');
        match self {
            Self::Arrow => arrows(text),
            Self::Label => labels(text),
            Self::Tab => gaps(text).filter(|gap| text[gap.clone()].contains('\t')).collect(),
            Self::Bar => {
                let bars = text.match_indices(['|', '│', '║']).filter(|&(at, _)| !text[..at].ends_with('\\'));
                bars.map(|(at, bar)| at..at + bar.len()).collect()
            }
            Self::Spaces => gaps(text).filter(|gap| gap.len() > 1 && !is_beside_comma(gap)).collect(),
            Self::Space => gaps(text).filter(|gap| !is_beside_comma(gap)).collect(),
            Self::Comma => matches(",").collect(),
            Self::Given(sign) if sign.trim().is_empty() => {
                let indent = text.len() - text.trim_start().len();
                matches(sign).filter(|place| place.start > indent).collect()
            }
            Self::Sign(sign) | Self::Given(sign) => matches(sign).collect(),
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Arrow => "an arrow".into(),
            Self::Label => "`Output`".into(),
            Self::Tab => "a tab".into(),
            Self::Bar => "`|`".into(),
            Self::Spaces => "spaces".into(),
            Self::Space => "a space".into(),
            Self::Comma => "a comma".into(),
            Self::Sign(sign) => format!("`{}`", sign.trim()),
            Self::Given(sign) => format!("`{sign}`"),
        }
    }
}

/// Whether a word may be a separator, or a part of one.
pub(super) fn is_sign(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| ":=<>~-|/@".contains(c))
}

/// `Output:` in the middle of a line, with whatever joins it to the input, as in `3, gives output 9`.
fn labels(text: &str) -> Vec<Range<usize>> {
    let label = |(at, _): (usize, &str)| {
        let before = text[..at].strip_suffix(['O', 'o'])?.trim_end_matches('*');
        let rest = text[at + 2..]
            .strip_prefix("put")
            .or(text.trim_start().starts_with("In:").then(|| &text[at + 2..]))?;
        let mut before = before.strip_suffix([' ', '\t'])?.trim_end();
        for joint in ["Expected", "expected", "gives", "produces", "->", "=>", "→", ",", ";", "|", "."] {
            before = before.strip_suffix(joint).unwrap_or(before).trim_end();
        }
        let after = rest.trim_start_matches(' ');
        let value = [":**", ":", "=>", "->", "="].iter().find_map(|mark| after.strip_prefix(mark));
        let is_labelled = text.trim_start().starts_with("Input ") || text[..at - 1].ends_with(" gives ");
        let value = value.or(rest.strip_prefix(' ').filter(|_| is_labelled))?;
        (!before.is_empty()).then_some(before.len()..text.len() - value.len())
    };
    text.match_indices("ut").find_map(label).into_iter().collect()
}
