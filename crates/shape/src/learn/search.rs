//! A beam search for the cheapest outlines that take in every line of every sample.

use std::collections::BTreeMap;

use super::layout::{Context, Ties};
use super::outline::{Cursor, Part, Relation, Text, Times, Walker, is_number};

/// How many outlines are kept of those that have read the same lines.
const BEAM: usize = 5;

/// An outline that costs this much more than the best is no rival to it.
const MARGIN: u32 = 4;

/// The work after which the search settles for what it has, in visits to lines. It takes under a second.
const MOST_STEPS: usize = 3_000_000;

/// The start of an outline.
#[derive(Clone)]
struct State {
    parts: Vec<Part>,
    cursors: Vec<Cursor>,
    context: Context,
    cost: u32,
}

/// The best first.
pub(super) fn outlines(text: &Text) -> Vec<Vec<Part>> {
    let mut search = Search { walker: Walker { text, skims: true, steps: 0 }, bound: u32::MAX };
    let start = State {
        parts: Vec::new(),
        cursors: text.starts.clone(),
        context: Context::new(Ties::Earlier),
        cost: 0,
    };
    let mut complete: Vec<State> = Vec::new();
    // Each round allows deeper repeats, and is cut short by the best of the rounds before.
    for nesting in 0..3 {
        for state in search.explore(start.clone(), nesting, true) {
            if state.is_complete() && complete.iter().all(|other| other.parts != state.parts) {
                complete.push(state);
            }
        }
    }
    complete.sort_by_key(|state| state.cost);
    complete.into_iter().filter(|state| state.cost <= search.bound).map(|state| state.parts).take(4).collect()
}

impl State {
    fn is_complete(&self) -> bool {
        !self.parts.is_empty() && self.cursors.iter().all(|cursor| cursor.at >= cursor.end)
    }

    /// In an order that puts every state after those that lead to it.
    fn position(&self) -> (usize, Vec<usize>) {
        let places: Vec<usize> = self.cursors.iter().map(|cursor| cursor.at).collect();
        (places.iter().sum(), places)
    }
}

struct Search<'a> {
    walker: Walker<'a>,
    /// No dearer outline is wanted.
    bound: u32,
}

impl Search<'_> {
    /// The ways to go on from a state, with up to `nesting` repeats within a repeat.
    fn explore(&mut self, start: State, nesting: u32, is_outermost: bool) -> Vec<State> {
        let most_parts = if is_outermost { 14 } else { 4 + 2 * nesting as usize + 2 };
        let mut frontier = BTreeMap::from([(start.position(), vec![start])]);
        let mut found = Vec::new();
        while let Some((position, mut states)) = frontier.pop_first() {
            states.sort_by_key(|state| state.cost);
            for state in states.into_iter().take(BEAM) {
                let goes_on =
                    state.parts.len() < most_parts && state.cost < self.bound && !state.is_complete();
                for part in if goes_on { self.next_parts(&state, nesting, is_outermost) } else { Vec::new() }
                {
                    if let Some(next) = self.advance(&state, part).filter(|next| next.position() > position) {
                        if is_outermost && next.is_complete() {
                            self.bound = self.bound.min(next.cost + MARGIN);
                        }
                        frontier.entry(next.position()).or_default().push(next);
                    }
                }
                found.push(state);
            }
        }
        found
    }

    fn advance(&mut self, state: &State, part: Part) -> Option<State> {
        (self.walker.steps < MOST_STEPS).then_some(())?;
        let mut cursors = state.cursors.clone();
        self.walker.steps += 4 + cursors.len();
        let trace = self.walker.trace(&part, &mut cursors)?;
        let mut context = state.context.clone();
        self.walker.steps += 100 + 4 * trace.body.iter().map(|line| 25 + line.visits.len()).sum::<usize>();
        let cost = state.cost + context.plan(self.walker.text, &part, trace)?.1;
        let parts = state.parts.iter().cloned().chain([part]).collect();
        (cost <= self.bound).then_some(State { parts, cursors, context, cost })
    }

    fn next_parts(&mut self, state: &State, nesting: u32, is_outermost: bool) -> Vec<Part> {
        let text = self.walker.text;
        let mut all_times: Vec<Times> = state.context.counts().into_iter().map(Times::Count).collect();
        if is_outermost {
            all_times.extend(self.uncounted(state));
        }
        let mut parts = vec![Part::Line];
        let mut bodies = BTreeMap::new();
        for times in all_times {
            let has_rows = |cursor: &Cursor| match times {
                Times::Count(count) => {
                    let rows = text.count(&cursor.scope, count)?;
                    (rows <= (cursor.end + 1 - cursor.at) as i64).then_some(rows > 0)
                }
                _ => Some(cursor.at + usize::from(times == Times::ToSentinel) < cursor.end),
            };
            let Some(active) = state.cursors.iter().map(has_rows).collect::<Option<Vec<bool>>>() else {
                continue;
            };
            let (most_lines, nests) = match times {
                Times::Count(count) if count.form == Relation::Plus(0) => {
                    (3, count.place.slot + 2 >= state.context.slots)
                }
                Times::ToEnd | Times::ToSentinel => (3, state.parts.len() < 3),
                _ => (1, false),
            };
            parts.extend((1..=most_lines).map(|lines| Part::Repeat(times, vec![Part::Line; lines])));
            if nests && nesting > 0 && active.contains(&true) {
                let bodies =
                    bodies.entry(active).or_insert_with_key(|active| self.bodies(state, active, nesting));
                parts.extend(bodies.iter().map(|body| Part::Repeat(times, body.clone())));
            }
        }
        parts
    }

    /// The longer bodies that fit the first row of a repeat, in the samples where it has one.
    fn bodies(&mut self, state: &State, active: &[bool], nesting: u32) -> Vec<Vec<Part>> {
        let cursors =
            state.cursors.iter().zip(active).filter(|(_, active)| **active).map(|(cursor, _)| *cursor);
        let context = state.context.inside(None);
        let start = State { parts: Vec::new(), cursors: cursors.collect(), context, cost: state.cost + 2 };
        let bodies = self.explore(start, nesting - 1, false).into_iter().map(|state| state.parts);
        bodies.filter(|parts| parts.len() > 3 || parts.iter().any(|part| *part != Part::Line)).collect()
    }

    /// The repeats that no count announces.
    fn uncounted(&self, state: &State) -> Vec<Times> {
        let rows = &self.walker.text.rows;
        let left = |cursor: &Cursor| &rows[cursor.at.min(cursor.end)..cursor.end];
        let Some(first) = state.cursors.first().map(left) else { return Vec::new() };
        let mut times = Vec::new();
        let alike = state.cursors.iter().map(left).map(|rows| {
            rows.iter().take(1000).take_while(|row| row.words.len() == rows[0].words.len()).count()
        });
        let alike: Vec<usize> = alike.collect();
        // A few lines of numbers are more often separate values than a list, so it takes more of them to count as
        // one.
        let fewest = if first.iter().take(3).all(|row| row.words_end == 0) { 5 } else { 3 };
        let is_fixed = alike[0] >= fewest && alike.iter().all(|&count| count == alike[0]);
        // A single sample cannot show that a list which runs to its end has a fixed length.
        if is_fixed && (alike.len() > 1 || alike[0] < first.len()) {
            times.push(Times::Fixed(alike[0] as i64));
        }
        if first.len() >= fewest || state.cursors.iter().any(|cursor| left(cursor).len() != first.len()) {
            times.push(Times::ToEnd);
        }
        if let [body @ .., last] = first
            && is_sentinel(&last.words)
            && body.first().is_none_or(|row| row.words != last.words)
            && state
                .cursors
                .iter()
                .all(|cursor| left(cursor).last().is_some_and(|row| row.words == last.words))
        {
            times.push(Times::ToSentinel);
        }
        times
    }
}

/// Zeros, `-1`, a sign such as `#` or a word such as `END`.
fn is_sentinel(words: &[&str]) -> bool {
    let closes = |word: &&str| {
        ["0", "-1", "end", "stop", "quit", "exit"].iter().any(|known| word.eq_ignore_ascii_case(known))
            || word.len() == 1 && !is_number(word) && !word.starts_with(char::is_alphabetic)
    };
    words.len() <= 6 && words.iter().all(closes)
}
