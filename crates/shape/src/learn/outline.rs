//! Outlines, which say only which lines of an input repeat and how often.

use crate::decimal;

/// The most lines of an outline that can be in scope at once.
const MOST_SLOTS: usize = 16;

/// A count is looked for among this many words at the start of a line.
pub(super) const MOST_COLUMNS: usize = 12;

/// The lines of all the samples.
pub(super) struct Text<'a> {
    pub rows: Vec<Row<'a>>,
    pub starts: Vec<Cursor>,
}

pub(super) struct Row<'a> {
    pub text: &'a str,
    pub words: Vec<&'a str>,
    /// One past the last word that is a number, and one past the last that is not.
    pub numbers_end: usize,
    pub words_end: usize,
}

pub(super) fn is_number(word: &str) -> bool {
    decimal::prefix(word, true) == word && word.ends_with(|c: char| c.is_ascii_digit())
}

impl<'a> Row<'a> {
    fn new(text: &'a str) -> Self {
        let words: Vec<&str> = text.split_ascii_whitespace().collect();
        let end = |wanted| words.iter().rposition(|word| is_number(word) == wanted).map_or(0, |at| at + 1);
        Self { text: text.trim_ascii(), numbers_end: end(true), words_end: end(false), words }
    }
}

impl<'a> Text<'a> {
    pub fn new(samples: &[&'a str]) -> Self {
        let mut text = Self { rows: Vec::new(), starts: Vec::new() };
        for sample in samples {
            let at = text.rows.len();
            let lines = sample.trim_ascii_end().lines().flat_map(|line| line.split('\r'));
            text.rows.extend(lines.map(Row::new));
            text.starts.push(Cursor { at, end: text.rows.len(), scope: Scope::default() });
            // An empty list or a separator may be missing at the very end.
            text.rows.push(Row::new(""));
        }
        text
    }

    /// Whether a row is a string of bits, or of digits with a leading zero, whose length the row above gives.
    pub fn is_announced(&self, row: usize) -> bool {
        let [word] = self.rows[row].words[..] else { return false };
        let most = if word.starts_with('0') { b'9' } else { b'1' };
        word.len() >= 3
            && word.bytes().all(|byte| (b'0'..=most).contains(&byte))
            && row > 0
            && self.rows[row - 1].words.iter().take(3).any(|count| count.parse() == Ok(word.len()))
    }

    pub fn integer(&self, scope: &Scope, place: Place) -> Option<i64> {
        decimal::parse(self.rows[scope.rows[place.slot] as usize].words.get(place.column)?, 0)
    }

    pub fn count(&self, scope: &Scope, count: Count) -> Option<i64> {
        let value = self.integer(scope, count.place)?;
        let total = match count.form {
            Relation::Plus(amount) => value.checked_add(amount),
            Relation::Double(amount) => value.checked_mul(2).and_then(|double| double.checked_add(amount)),
            Relation::Times(other) => value.checked_mul(self.integer(scope, other)?),
            Relation::Sum(other) => value.checked_add(self.integer(scope, other)?),
        };
        total.filter(|&total| total >= 0 && value >= 0)
    }
}

/// The rows that later lines can take counts from, each in a slot. The last is the latest.
#[derive(Clone, Copy, Default)]
pub(super) struct Scope {
    rows: [u32; MOST_SLOTS],
    slots: u8,
}

impl Scope {
    pub fn latest(&self) -> usize {
        self.rows[usize::from(self.slots) - 1] as usize
    }
}

/// A word of a line that is in scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub slot: usize,
    pub column: usize,
}

/// A length that follows from an earlier integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Count {
    pub place: Place,
    pub form: Relation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Plus(i64),
    /// Twice the value, and then this much more.
    Double(i64),
    Times(Place),
    Sum(Place),
}

impl Count {
    pub fn places(self) -> impl Iterator<Item = Place> {
        let other =
            if let Relation::Times(other) | Relation::Sum(other) = self.form { Some(other) } else { None };
        std::iter::once(self.place).chain(other)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Line,
    Repeat(Times, Vec<Part>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Times {
    Count(Count),
    Fixed(i64),
    ToEnd,
    /// Up to the last line, which closes every sample.
    ToSentinel,
}

/// A place in one sample.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub at: usize,
    pub end: usize,
    pub scope: Scope,
}

/// One time that a part was met.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    /// For a line, the latest row is its own.
    pub scope: Scope,
    /// For a line, which visit to the repeat around it this belongs to. For a repeat, how many rows it had.
    pub run: usize,
}

/// The visits to a part and to the parts within it.
#[derive(Default)]
pub(super) struct Trace {
    pub visits: Vec<Visit>,
    pub body: Vec<Trace>,
}

/// Follows an outline through the samples.
pub(super) struct Walker<'a> {
    pub text: &'a Text<'a>,
    /// Whether a few rows of each long repeat stand for them all.
    pub skims: bool,
    pub steps: usize,
}

impl Walker<'_> {
    const SKIMMED_ROWS: i64 = 40;
    const SKIMMED_VISITS: usize = 400;

    pub fn trace(&mut self, part: &Part, cursors: &mut [Cursor]) -> Option<Trace> {
        let mut trace = Trace::default();
        cursors.iter_mut().try_for_each(|cursor| self.walk(part, cursor, 0, &mut trace))?;
        Some(trace)
    }

    fn note(&mut self, trace: &mut Trace, visit: Visit) {
        self.steps += 1;
        if !self.skims || trace.visits.len() < Self::SKIMMED_VISITS {
            trace.visits.push(visit);
        }
    }

    fn walk(&mut self, part: &Part, cursor: &mut Cursor, run: usize, trace: &mut Trace) -> Option<()> {
        let Part::Repeat(times, body) = part else {
            *cursor.scope.rows.get_mut(usize::from(cursor.scope.slots))? = cursor.at as u32;
            cursor.scope.slots += 1;
            cursor.at += 1;
            self.note(trace, Visit { scope: cursor.scope, run });
            return (cursor.at <= cursor.end + 1).then_some(());
        };
        let (count, stop) = match *times {
            Times::Count(count) => (Some(self.text.count(&cursor.scope, count)?), 0),
            Times::Fixed(count) => (Some(count), 0),
            Times::ToEnd => (None, cursor.end),
            Times::ToSentinel => (None, cursor.end.checked_sub(1)?),
        };
        if count.is_some_and(|count| count > (cursor.end + 1 - cursor.at) as i64) {
            return None;
        }
        trace.body.resize_with(body.len(), Trace::default);
        let scope = cursor.scope;
        let is_flat = body.iter().all(|part| *part == Part::Line);
        let mut rows = 0;
        while count.map_or(cursor.at < stop, |count| rows < count) {
            if self.skims && is_flat && rows == Self::SKIMMED_ROWS {
                let left =
                    count.map_or_else(|| (stop - cursor.at) / body.len(), |count| (count - rows) as usize);
                let skipped = left.saturating_sub(4);
                cursor.at += skipped * body.len();
                rows += skipped as i64;
            }
            let run = trace.visits.len();
            let start = cursor.at;
            body.iter()
                .zip(&mut trace.body)
                .try_for_each(|(part, trace)| self.walk(part, cursor, run, trace))?;
            // A row that takes no line would repeat for ever.
            (cursor.at > start).then_some(())?;
            cursor.scope = scope;
            rows += 1;
        }
        self.note(trace, Visit { scope, run: rows as usize });
        if *times == Times::ToSentinel {
            (cursor.at == stop).then(|| cursor.at += 1)?;
        }
        Some(())
    }
}
