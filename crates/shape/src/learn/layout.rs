//! How the lines that one part of an outline meets are divided, and what that leaves unexplained.
//!
//! A cost is a rough measure of surprise: 2 for each thing that a shape must state, and more for each line that
//! is irregular.

use std::collections::BTreeMap;

use super::outline::{
    Count, MOST_COLUMNS, Part, Place, Relation, Row, Text, Times, Trace, Visit, Walker, is_number,
};

pub(super) enum Plan {
    Line(Layout, Vec<Visit>),
    Repeat(Times, Vec<Visit>, Vec<Plan>),
}

pub(super) enum Layout {
    /// Single values, and then perhaps a list.
    Fields(Vec<Field>, Option<Tail>),
    /// Words and spaces, all as one text.
    Text,
    /// The first word says what follows.
    Keyed(Vec<(Layout, Vec<Visit>)>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Integer,
    /// A word whose length is a count, such as a row of a grid.
    Measured(Count),
    Other,
}

#[derive(Clone, Copy)]
pub(super) enum Tail {
    Counted(Count),
    Free,
}

/// Which of two counts governs a line, when they are equal in every sample.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    Earlier,
    Later,
}

/// What is known at one point of an outline.
#[derive(Clone)]
pub(super) struct Context {
    /// The integers in scope.
    pub places: Vec<Place>,
    /// Those of them that already count something.
    used: Vec<Place>,
    pub slots: usize,
    /// The first slot inside the innermost repeat, and that repeat's count.
    inner: Option<(usize, Option<Count>)>,
    /// The count of the latest rows that look like edges.
    edges: Option<Count>,
    ties: Ties,
}

/// The plans of a whole outline, from all the lines of the samples.
pub(super) fn plan_all(text: &Text, parts: &[Part], ties: Ties) -> Option<Vec<Plan>> {
    let mut walker = Walker { text, skims: false, steps: 0 };
    let mut cursors = text.starts.clone();
    let mut context = Context::new(ties);
    parts.iter().map(|part| Some(context.plan(text, part, walker.trace(part, &mut cursors)?)?.0)).collect()
}

impl Context {
    pub fn new(ties: Ties) -> Self {
        Self { places: Vec::new(), used: Vec::new(), slots: 0, inner: None, edges: None, ties }
    }

    pub fn inside(&self, count: Option<Count>) -> Self {
        Self { inner: Some((self.slots, count)), ..self.clone() }
    }

    /// The lengths that the integers in scope could give.
    pub fn counts(&self) -> Vec<Count> {
        // Sizes stand at the start of an input, or just before what they count.
        let is_near = |at: usize| at < 6 || at + 6 >= self.places.len();
        let mut counts = Vec::new();
        for (at, &place) in self.places.iter().enumerate().filter(|(at, _)| is_near(*at)) {
            let mut forms = vec![
                Relation::Plus(0),
                Relation::Plus(-1),
                Relation::Plus(1),
                Relation::Double(0),
                Relation::Double(-1),
            ];
            if let Some(&next) = self.places.get(at + 1).filter(|next| next.slot == place.slot) {
                forms.extend([Relation::Times(next), Relation::Sum(next)]);
            }
            counts.extend(forms.into_iter().map(|form| Count { place, form }));
        }
        if self.ties == Ties::Later {
            counts.reverse();
        }
        counts
    }

    fn count_cost(&self, count: Count) -> u32 {
        let form = match count.form {
            Relation::Plus(0) => 0,
            Relation::Plus(-1) => 3,
            Relation::Plus(_) | Relation::Double(0) => 5,
            Relation::Double(_) => 6,
            Relation::Times(_) | Relation::Sum(_) => 7,
        };
        form + u32::from(self.used.contains(&count.place)) + u32::from(count.place.column > 2)
    }

    /// Lays out a part and gives its cost, unless it takes a count from a word that is no single integer.
    pub fn plan(&mut self, text: &Text, part: &Part, trace: Trace) -> Option<(Plan, u32)> {
        let Part::Repeat(times, parts) = part else {
            let (layout, cost) = self.layout(text, &trace.visits, false)?;
            if let Layout::Fields(fields, _) = &layout {
                self.places.extend(self.integers(fields));
            }
            self.used.extend(layout.counts().iter().flat_map(|count| count.places()));
            self.slots += 1;
            return Some((Plan::Line(layout, trace.visits), 4 + cost));
        };
        let count = if let Times::Count(count) = *times { Some(count) } else { None };
        let mut cost = match *times {
            Times::Count(count) if count.places().all(|place| self.places.contains(&place)) => {
                let is_overtaken =
                    self.used.iter().any(|used| used.slot == count.place.slot && *used > count.place);
                // A small number that never varies is a poor count, the more so the more often it is seen.
                let is_constant = trace.visits.iter().all(|visit| visit.run == trace.visits[0].run.min(3));
                let doubt = if is_constant {
                    (trace.visits.len().clamp(1, 5) as u32 - 1) * self.count_cost(count)
                } else {
                    0
                };
                2 + self.count_cost(count) + u32::from(is_overtaken) + doubt
            }
            Times::Count(_) => return None,
            Times::Fixed(_) => 10,
            Times::ToEnd => 11 + 2 * trace.visits.len().min(8) as u32,
            Times::ToSentinel => 8,
        };
        self.used.extend(count.iter().flat_map(|count| count.places()));
        let mut inner = self.inside(count);
        let mut body = Vec::new();
        for (part, trace) in parts.iter().zip(trace.body) {
            let (plan, more) = inner.plan(text, part, trace)?;
            body.push(plan);
            cost += more;
        }
        self.used.extend(inner.used.into_iter().filter(|place| place.slot < self.slots));
        cost += u32::from(count.is_some_and(|count| self.counts_vertices(text, count, &body)));
        // A second graph on the same vertices adds little to the first.
        let edges = count.filter(|&count| self.counts_edges(text, count, &body));
        if edges.is_some() && std::mem::replace(&mut self.edges, edges) == edges {
            cost = 2;
        }
        Some((Plan::Repeat(*times, trace.visits, body), cost))
    }

    /// Whether the rows look like edges, and their count is the `m` of `n m`.
    fn counts_edges(&self, text: &Text, count: Count, body: &[Plan]) -> bool {
        let vertices = count.place.column.checked_sub(1).map(|column| Place { column, ..count.place });
        vertices
            .filter(|place| self.places.contains(place))
            .is_some_and(|place| self.are_edges(text, body, place))
    }

    /// Whether each row starts with two different numbers up to the one at `vertices`.
    fn are_edges(&self, text: &Text, body: &[Plan], vertices: Place) -> bool {
        let [Plan::Line(Layout::Fields(fields, None), visits)] = body else { return false };
        fields.starts_with(&[Field::Integer; 2])
            && visits.iter().all(|Visit { scope, .. }| {
                let [from, to] = [0, 1].map(|column| text.integer(scope, Place { slot: self.slots, column }));
                from != to && from.max(to) <= text.integer(scope, vertices)
            })
    }

    /// Whether the rows look like edges, and their count like the `n` of `n m` where the two are equal.
    fn counts_vertices(&self, text: &Text, count: Count, body: &[Plan]) -> bool {
        let [Plan::Line(_, visits)] = body else { return false };
        let next = Place { column: count.place.column + 1, ..count.place };
        self.places.contains(&next)
            && self.are_edges(text, body, count.place)
            && visits
                .iter()
                .all(|Visit { scope, .. }| text.integer(scope, count.place) == text.integer(scope, next))
    }

    fn integers(&self, fields: &[Field]) -> Vec<Place> {
        let columns = (0..fields.len()).filter(|&column| fields[column] == Field::Integer);
        columns.map(|column| Place { slot: self.slots, column }).collect()
    }

    /// The cheapest layout. Below a key, the first word is known to be the same in all the lines.
    fn layout(&self, text: &Text, visits: &[Visit], below_key: bool) -> Option<(Layout, u32)> {
        let rows: Vec<&Row> = visits.iter().map(|visit| &text.rows[visit.scope.latest()]).collect();
        let narrowest = rows.iter().map(|row| row.words.len()).min()?;
        let is_even = rows.iter().all(|row| row.words.len() == narrowest);
        let is_uniform = |first: usize| {
            rows.iter().all(|row| row.words_end <= first) || rows.iter().all(|row| row.numbers_end <= first)
        };
        let mut fields = Vec::new();
        let mut costs = vec![0];
        let mut context = self.clone();
        let mut options = Vec::new();
        for column in 0..=narrowest.min(MOST_COLUMNS) {
            let cost = costs[column];
            if column <= 3 && column >= usize::from(below_key) && is_uniform(column) {
                let counted = context.governing(text, visits, |row| row.words.len() - column);
                let mut counted =
                    counted.filter(|&count| !is_even || self.is_no_accident(text, visits, count));
                if let Some(count) = counted.next() {
                    let layout = Layout::Fields(fields.clone(), Some(Tail::Counted(count)));
                    // A value before a list that does not count it is more often the list's first item.
                    let is_odd = column > usize::from(below_key) && count.place.slot < self.slots;
                    options.push((layout, cost + 3 + self.count_cost(count) + 4 * u32::from(is_odd)));
                }
                let unexplained = if is_even { 0 } else { 3 * rows.len() as u32 };
                options.push((Layout::Fields(fields.clone(), Some(Tail::Free)), cost + 11 + unexplained));
            }
            if column == narrowest && is_even {
                options.insert(0, (Layout::Fields(fields.clone(), None), cost));
            } else if column < narrowest {
                let (field, more) = context.field(text, visits, column);
                context
                    .places
                    .extend((field == Field::Integer).then_some(Place { slot: self.slots, column }));
                fields.push(field);
                costs.push(cost + more);
            }
        }
        if !below_key {
            let numeric = rows.iter().filter(|row| row.numbers_end > 0).count() as u32;
            let is_prose = numeric == 0 && (!is_even || narrowest > 4);
            options.push((Layout::Text, if is_prose { 6 } else { 12 + 2 * rows.len() as u32 + 6 * numeric }));
            options.extend(self.keyed(text, visits).filter(|_| narrowest > 0));
        }
        options.into_iter().min_by_key(|(_, cost)| *cost)
    }

    /// The counts that give a length of every line, the cheapest first.
    fn governing(
        &self,
        text: &Text,
        visits: &[Visit],
        length: impl Fn(&Row) -> usize,
    ) -> impl Iterator<Item = Count> {
        let mut counts = self.counts();
        counts.retain(|&count| {
            visits.iter().all(|visit| {
                text.count(&visit.scope, count) == Some(length(&text.rows[visit.scope.latest()]) as i64)
            })
        });
        counts.sort_by_key(|&count| self.count_cost(count));
        counts.into_iter()
    }

    /// Whether lines of one width are better taken as a list. Pairs and triples often match a count by chance.
    fn is_no_accident(&self, text: &Text, visits: &[Visit], count: Count) -> bool {
        let length = text.count(&visits[0].scope, count).unwrap_or(0);
        match self.inner {
            _ if count.place.slot == self.slots => length >= 3,
            Some((first, rows)) if count.place.slot < first && length == 3 => {
                rows.is_some_and(|rows| visits.iter().any(|visit| text.count(&visit.scope, rows) != Some(3)))
            }
            Some((first, _)) if count.place.slot < first => length > 3,
            _ => length >= 2,
        }
    }

    fn field(&self, text: &Text, visits: &[Visit], column: usize) -> (Field, u32) {
        let words = || visits.iter().map(|visit| text.rows[visit.scope.latest()].words[column]);
        let numbers = words().filter(|word| is_number(word)).count();
        let longest = words().map(str::len).max().unwrap_or(0);
        let is_varied = words().any(|word| word.len() < longest);
        let is_binary = words().all(|word| word.bytes().all(|byte| matches!(byte, b'0' | b'1')));
        let place = Place { slot: self.slots, column };
        let is_integer = visits.iter().all(|visit| text.integer(&visit.scope, place).is_some());
        // A number seldom has as many digits as a count says, unless it is a string of digits.
        let may_be_word = match is_integer {
            true => longest >= 5 || longest >= 3 && (is_binary || is_varied && visits.len() > 2),
            false => longest >= 2 && (numbers < visits.len() || words().all(|word| !word.contains('.'))),
        };
        let measured =
            may_be_word.then(|| self.governing(text, visits, |row| row.words[column].chars().count()));
        let announced =
            || visits.iter().filter(|visit| text.is_announced(visit.scope.latest())).count() as u32;
        match measured.into_iter().flatten().find(|count| is_varied || count.form == Relation::Plus(0)) {
            Some(count) => (Field::Measured(count), 1 + self.count_cost(count).min(1)),
            None if is_integer => (Field::Integer, 2 + 4 * announced()),
            None => (Field::Other, 2 + 4 * announced() + 5 * numbers.min(visits.len() - numbers) as u32),
        }
    }

    fn keyed(&self, text: &Text, visits: &[Visit]) -> Option<(Layout, u32)> {
        let mut groups = BTreeMap::<&str, Vec<Visit>>::new();
        for visit in visits {
            groups.entry(text.rows[visit.scope.latest()].words.first()?).or_default().push(*visit);
            (groups.len() <= 8).then_some(())?;
        }
        let is_numbered = groups.keys().all(|key| key.len() == 1 && is_number(key));
        let is_named = groups.keys().all(|key| !is_number(key));
        let has_values = visits.iter().any(|visit| text.rows[visit.scope.latest()].numbers_end > 1);
        let is_recurring = 2 * groups.len() <= visits.len();
        if self.inner.is_none()
            || groups.len() < 2
            || !(is_numbered || is_named)
            || !(has_values || is_recurring)
        {
            return None;
        }
        // Queries start with their kind, which stays at 1, 2 or 3 while the values after it go higher.
        let kinds = groups.len() as i64;
        let higher = |visit: &&Visit| {
            (1..3).any(|column| {
                text.integer(&visit.scope, Place { slot: self.slots, column }) > Some(kinds + 1)
            })
        };
        let are_kinds = groups.keys().copied().eq(["1", "2", "3"].into_iter().take(groups.len()))
            && self.slots >= 2
            && visits.len() as i64 > kinds + 1
            && 2 * visits.iter().filter(higher).count() >= visits.len();
        let mut cost = if is_named { 2 } else { 4 + visits.len().min(6) as u32 };
        let mut branches = Vec::new();
        for visits in groups.into_values() {
            let (layout, more) = self.layout(text, &visits, true)?;
            branches.push((layout, visits));
            cost += more - u32::from(is_named);
        }
        if are_kinds {
            cost /= 2 * kinds as u32;
        }
        Some((Layout::Keyed(branches), cost))
    }
}

impl Layout {
    pub fn counts(&self) -> Vec<Count> {
        match self {
            Self::Fields(fields, tail) => {
                let words = fields.iter().filter_map(|field| match field {
                    Field::Measured(count) => Some(*count),
                    _ => None,
                });
                words.chain(if let Some(Tail::Counted(count)) = tail { Some(*count) } else { None }).collect()
            }
            Self::Text => Vec::new(),
            Self::Keyed(branches) => branches.iter().flat_map(|(layout, _)| layout.counts()).collect(),
        }
    }
}

impl Plan {
    /// The counts that it and its parts go by.
    pub fn counts(&self) -> Vec<Count> {
        match self {
            Self::Line(layout, _) => layout.counts(),
            Self::Repeat(times, _, body) => {
                let own = if let Times::Count(count) = times { Some(*count) } else { None };
                own.into_iter().chain(body.iter().flat_map(Self::counts)).collect()
            }
        }
    }
}
