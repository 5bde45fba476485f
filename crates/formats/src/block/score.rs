//! The cost of a candidate parse. The lowest cost wins.
//!
//! Each line of a test costs the weakness of the layout, and more if its cells are not values. Any other line costs
//! more the more it looks like a test.

use std::collections::HashMap;

use super::candidate::{Candidate, Entry};
use super::line::Kind;
use super::separator::{Separator, is_sign};
use super::text::{Text, find_remark, is_literals, mask};
use super::{inputs, outputs};

/// A cell of bare text.
const TEXT: usize = 2;
/// More for text that holds a separator, at which the line might better be cut.
const HOLDS_SEPARATOR: usize = 4;
/// More for text that starts with a whole value, as `12 <` does.
const STARTS_WITH_VALUE: usize = 2;
/// A line of words that is skipped.
const WORDS: usize = 6;
/// A line that fits nowhere.
const UNREAD: usize = 16;
/// Two candidates nearly tie if they differ by less than this, for each test that they read differently.
const MARGIN: usize = 2;

/// The cheapest candidate, and then those that nearly tie with it.
pub(super) fn cheapest(candidates: Vec<Candidate>) -> Vec<Candidate> {
    let mut candidates: Vec<_> =
        candidates.into_iter().map(|candidate| (cost(&candidate), candidate)).collect();
    candidates.sort_by_key(|(cost, _)| *cost);
    let mut candidates = candidates.into_iter();
    let Some((least, best)) = candidates.next() else { return Vec::new() };
    let by_line: HashMap<_, _> = best.entries.iter().map(|entry| (entry.output.line(), entry)).collect();
    let is_near = |(cost, candidate): &(usize, Candidate)| {
        let is_shared = |entry: &&Entry| by_line.get(&entry.output.line()) == Some(entry);
        let shared = candidate.entries.iter().filter(is_shared).count();
        candidate.unread <= best.unread
            && cost - least < MARGIN * (candidate.entries.len().max(best.entries.len()) - shared)
    };
    let mut near: Vec<_> = candidates.filter(is_near).map(|(_, candidate)| candidate).collect();
    near.insert(0, best);
    near
}

fn cost(candidate: &Candidate) -> usize {
    let rivals: Vec<_> = Separator::all()
        .filter(|it| it.weakness() < candidate.weakness.min(5) && *it != Separator::Bar)
        .collect();
    let text = |cell: &Text| {
        let cell = &cell[..find_remark(cell).map_or(cell.len(), |(at, _)| at)];
        let masked = mask(cell);
        let plain = [Separator::Arrow, Separator::Tab, Separator::Sign(" | "), Separator::Spaces];
        let ends = [cell.split_once(' ').map(|it| it.0), cell.rsplit_once(' ').map(|it| it.1)];
        let holds = ends.into_iter().flatten().any(is_sign) && !cell.contains('\n') && candidate.weakness > 0
            || plain.iter().chain(&rivals).any(|separator| !separator.find_in(&masked).is_empty());
        let starts = cell.split_once(' ').is_some_and(|(first, _)| is_literals(first));
        TEXT + HOLDS_SEPARATOR * usize::from(holds) + STARTS_WITH_VALUE * usize::from(starts && !holds)
    };
    let test = |Entry { inputs, output }: &Entry| {
        let input = inputs.iter().filter(|cell| !inputs::is_value(cell)).map(text).max().unwrap_or(0);
        let output_cost = if outputs::is_value(output) { 0 } else { text(output) };
        let is_one_line = inputs[0].line() + inputs[0].lines().count() > output.line();
        let [above, below] =
            [&inputs[0], output].map(|cell| cell.lines().filter(|it| !it.is_empty()).count().max(1));
        // The lines of a picture are one value, so their number adds little.
        (candidate.weakness + input + output_cost) * if is_one_line { 1 } else { 2 }
            + (above + below - 2) * (candidate.weakness + 1)
    };
    let words = candidate
        .skipped
        .iter()
        .filter(|line| line.kind >= Kind::Sentence && !candidate.marked.contains(&line.line()))
        .map(|line| line.numbers().len());
    candidate.entries.iter().map(test).sum::<usize>()
        + WORDS * words.sum::<usize>()
        + UNREAD * candidate.unread
}
