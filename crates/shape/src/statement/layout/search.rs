//! A best-first search for the layouts that fit the samples and depart least from the statement's hints.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::matching::{Matcher, Sample, Step, parts};
use super::{Aspect, Column, Layout, Slot, Structure};
use crate::expr::{Expr, Operator};
use crate::statement::fields::{Field, MENTIONED, Type, UNDESCRIBED};
use crate::statement::formula::Term;

/// How many layouts are wanted, and how much dearer than the best one they may be.
const WANTED: usize = 8;
const MARGIN: u32 = 4;

/// A dearer layout is too unlike the statement to be believed.
const MOST_COST: u32 = 24;

/// The work after which the search gives up: layouts that it has tried, and words that it has looked at.
const MOST_STATES: usize = 150_000;
const FUEL: usize = 10_000_000;

/// How many fields a layout may have that the statement does not introduce, and what each costs.
const MOST_EXTRA: usize = 3;
const EXTRA_COST: u32 = 7;

/// What such a field costs in a line that the statement does not describe.
const UNDESCRIBED_COST: u32 = 3;

/// The start of a layout.
#[derive(Clone, Default)]
struct State {
    steps: Vec<Step>,
    /// The next field of the statement, and how many others have been added.
    next: usize,
    extra: usize,
    /// How many of the next field's hints of rows have been used.
    rows_used: usize,
    /// The single values that later counts may use.
    visible: Vec<usize>,
    /// For each open repeat: its count, how many values were visible before it, and whether it repeats tests.
    open: Vec<(Option<Expr>, usize, bool)>,
    cost: u32,
}

impl State {
    fn with(&self, step: Step, cost: u32) -> Self {
        let mut next = Self { cost: self.cost + cost, ..self.clone() };
        next.steps.push(step);
        next
    }

    fn is_in_line(&self) -> bool {
        matches!(self.steps.last(), Some(Step::Slot(_)))
    }
}

impl Layout {
    /// The cheapest first. The error is the sentence of the first field that no layout gets past.
    pub fn search(mut fields: Vec<Field>, samples: &[&str]) -> Result<Vec<Self>, usize> {
        let stated = fields.len();
        let place = fields.last().map_or((0, 0), |last| last.place);
        fields.resize(stated + MOST_EXTRA, Field { place, ..Field::default() });
        let samples: Vec<Sample> = samples.iter().map(|sample| Sample::new(sample)).collect();
        let search = Search { fields: &fields, stated };
        let mut fuel = FUEL;
        let mut states = vec![State::default()];
        // Of equally cheap states, the one that has come furthest is first.
        let mut queue = BinaryHeap::from([(Reverse(0), 0, Reverse(0))]);
        let mut layouts: Vec<Self> = Vec::new();
        let mut furthest = 0;
        while let Some((Reverse(cost), _, Reverse(index))) = queue.pop() {
            if layouts.len() == WANTED
                || layouts.first().is_some_and(|best| cost > best.cost + MARGIN)
                || states.len() > MOST_STATES
            {
                break;
            }
            let state = std::mem::take(&mut states[index]);
            let mut matcher = Matcher { fields: &fields, columns: None, fuel: &mut fuel };
            let Some(ends) =
                samples.iter().take(8).map(|it| matcher.follow(&state.steps, it)).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            furthest = if cost < 5 { furthest.max(state.next) } else { furthest };
            if state.next == stated
                && !state.is_in_line()
                && state.open.is_empty()
                && ends.iter().all(|&is_whole| is_whole)
            {
                let mut columns = vec![Column::default(); fields.len()];
                let mut matcher = Matcher { fields: &fields, columns: Some(&mut columns), fuel: &mut fuel };
                if samples.iter().all(|sample| matcher.follow(&state.steps, sample) == Some(true)) {
                    layouts.push(Self {
                        fields: fields.clone(),
                        parts: parts(&mut state.steps.iter()),
                        columns,
                        cost,
                    });
                }
                continue;
            }
            for next in search.successors(&state).into_iter().filter(|next| next.cost <= MOST_COST) {
                queue.push((Reverse(next.cost), next.steps.len(), Reverse(states.len())));
                states.push(next);
            }
        }
        if layouts.is_empty() { Err(fields[furthest].place.0) } else { Ok(layouts) }
    }
}

struct Search<'a> {
    fields: &'a [Field],
    /// How many of the fields are the statement's.
    stated: usize,
}

impl Search<'_> {
    fn successors(&self, state: &State) -> Vec<State> {
        let mut all = Vec::new();
        let field = self.fields[..self.stated].get(state.next);
        // What follows is judged by the next field that is more than a mention.
        let sure = self.fields[state.next..self.stated]
            .iter()
            .find(|it| it.certainty > MENTIONED || it.starts_line && it.certainty > 0);
        let starts_line = sure.is_none_or(|it| it.starts_line);
        if state.is_in_line() {
            all.push(state.with(Step::EndLine, u32::from(!starts_line)));
        } else if let Some((_, visible, is_tests)) =
            state.open.last().filter(|_| !matches!(state.steps.last(), Some(Step::Begin(_))))
        {
            let mut closed =
                state.with(Step::End, if *is_tests && sure.is_some() { 4 } else { u32::from(!starts_line) });
            closed.visible.truncate(*visible);
            closed.open.pop();
            all.push(closed);
        }
        // Rows mostly have one line each.
        let is_second_line = !state.is_in_line()
            && state.open.last().is_some_and(|it| !it.2)
            && !matches!(state.steps.last(), Some(Step::Begin(_)));
        let state = &State { cost: state.cost + u32::from(is_second_line), ..state.clone() };
        if let Some(field) = field {
            all.extend((state.rows_used == 0).then(|| State {
                next: state.next + 1,
                cost: state.cost + field.certainty,
                ..state.clone()
            }));
            self.place(state, state.next, &mut all);
        }
        if state.extra < MOST_EXTRA {
            self.place(state, self.stated + state.extra, &mut all);
        }
        all
    }

    /// The ways to go on with a field: to begin its rows, or to read it.
    fn place(&self, state: &State, index: usize, all: &mut Vec<State>) {
        let field = &self.fields[index];
        let is_extra = index >= self.stated;
        let length = field.length.as_ref().and_then(|length| self.expr(length, state));
        let rows = &field.rows[state.rows_used.min(field.rows.len())..];
        if !state.is_in_line() && state.open.len() < 3 && state.rows_used < 2 {
            let stated = rows.first().and_then(|rows| self.expr(rows, state));
            let is_series = field.is_indexed || field.length.is_some() || !rows.is_empty();
            let hinted = [(stated, 0), (length.clone(), 1)]
                .into_iter()
                .filter_map(|(count, cost)| Some((Some(count?), cost)));
            let guessed = self
                .counts(state)
                .into_iter()
                .map(|(count, cost)| (Some(count), cost + if is_series { 2 } else { 4 }));
            let fixed = (2..=10).map(|count| (Some(Expr::Number(count)), 7));
            let mut tried = Vec::new();
            for (count, cost) in
                hinted.chain(guessed).chain(fixed).chain(state.open.is_empty().then_some((None, 9)))
            {
                if !tried.contains(&count) {
                    let mut next = state.with(Step::Begin(count.clone()), cost);
                    next.open.push((
                        count.clone(),
                        state.visible.len(),
                        field.starts_test && state.rows_used == 0,
                    ));
                    next.rows_used += 1;
                    all.push(next);
                    tried.push(count);
                }
            }
        }

        // `The input has three lines` is no hint of rows.
        let unused = rows.iter().map(|rows| if rows.integer().is_some() { 0 } else { 3 }).sum::<u32>();
        let follows_unknown = matches!(state.steps.last(), Some(Step::Slot(last)) if last.form == Structure::Value && (last.field >= self.stated || self.fields[last.field].certainty == UNDESCRIBED));
        let extra = if follows_unknown { UNDESCRIBED_COST } else { EXTRA_COST };
        let cost = unused
            + 2 * u32::from(field.starts_line && state.is_in_line())
            + if is_extra { extra } else { 0 };
        let advance = |step: Step, more: u32, fields: usize| {
            let mut next = state.with(step, cost + more);
            *(if is_extra { &mut next.extra } else { &mut next.next }) += fields;
            next.rows_used = 0;
            next
        };
        if field.key.is_some() {
            let run = self.fields[index..self.stated].iter().take_while(|it| it.key.is_some()).count();
            let mut branches: Vec<(String, Vec<Slot>)> = Vec::new();
            for (index, field) in self
                .fields
                .iter()
                .enumerate()
                .skip(index)
                .take(run)
                .filter(|(_, it)| it.certainty > MENTIONED)
            {
                if branches.last().map(|(key, _)| key) != field.key.as_ref() {
                    branches.push((field.key.clone().unwrap_or_default(), Vec::new()));
                }
                branches
                    .last_mut()
                    .into_iter()
                    .for_each(|(_, slots)| slots.push(Slot { field: index, form: Structure::Value }));
            }
            all.extend(
                (!state.is_in_line() && !branches.is_empty())
                    .then(|| advance(Step::Either(branches), 0, run)),
            );
        }
        let is_own_count = length.is_some() && state.open.last().is_some_and(|(count, ..)| *count == length);
        let is_text = matches!(field.kind, Type::Text | Type::Letters);
        let is_series =
            field.length.is_some() && !is_own_count || field.is_indexed && state.open.iter().all(|it| it.2);
        let mut forms = vec![(
            Structure::Value,
            if field.kind == Type::Letters {
                1
            } else {
                3 * u32::from(is_series && (!is_text || field.length.is_some()))
            },
        )];
        forms.extend(
            length
                .clone()
                .map(|length| (Structure::List(Some(length)), u32::from(field.kind == Type::Letters))),
        );
        forms.extend(
            length
                .clone()
                .map(|length| (Structure::Word(length), if field.kind == Type::Letters { 0 } else { 2 })),
        );
        let others = self.counts(state).into_iter().filter(|(count, _)| Some(count) != length.as_ref());
        forms.extend(
            others
                .clone()
                .filter(|(_, cost)| *cost == 0)
                .map(|(count, _)| (Structure::Word(count), if is_text { 1 } else { 2 })),
        );
        let doubt = if is_series || field.name.is_empty() && field.certainty <= UNDESCRIBED { 2 } else { 5 };
        forms.extend(others.map(|(count, cost)| (Structure::List(Some(count)), cost + doubt)));
        forms.extend([(Structure::Text, if is_text { 2 } else { 7 }), (Structure::List(None), 9)]);
        for (form, more) in forms {
            let is_value = form == Structure::Value && !is_text;
            let mut next = advance(Step::Slot(Slot { field: index, form }), more, 1);
            next.visible.extend(is_value.then_some(index));
            all.push(next);
        }
    }

    /// The counts that the visible values could give, each with how unlikely it is.
    fn counts(&self, state: &State) -> Vec<(Expr, u32)> {
        let value = |field: &usize| Expr::Name(Aspect::Value.of(*field));
        let mut counts = Vec::new();
        for (at, field) in
            state.visible.iter().enumerate().filter(|(at, _)| *at < 4 || at + 3 >= state.visible.len())
        {
            let double = Expr::Number(2).with(Operator::Multiply, value(field));
            counts.extend([
                (value(field), 0),
                (value(field).plus(-1), 2),
                (value(field).plus(1), 3),
                (double, 3),
            ]);
            counts.extend(
                state
                    .visible
                    .get(at + 1)
                    .map(|other| (value(field).with(Operator::Multiply, value(other)), 4)),
            );
        }
        counts
    }

    /// A hint as an expression, if all its names are visible.
    fn expr(&self, term: &Term, state: &State) -> Option<Expr> {
        let find =
            |is_it: &dyn Fn(&Field) -> bool| state.visible.iter().rfind(|&&field| is_it(&self.fields[field]));
        Some(match term {
            Term::Integer(value) => Expr::Number((*value).try_into().ok()?),
            Term::Name(name) => {
                let spelled =
                    |field: &Field| field.name.replace('_', "").eq_ignore_ascii_case(&name.replace('_', ""));
                Expr::Name(Aspect::Value.of(*find(&|field| field.name == *name).or_else(|| find(&spelled))?))
            }
            Term::Binary(operator, left, right) => {
                match (self.expr(left, state)?, operator, self.expr(right, state)?) {
                    (Expr::Binary(Operator::Subtract, inner, less), Operator::Add, more) if *less == more => {
                        *inner
                    }
                    (left, operator, right) => left.with(*operator, right),
                }
            }
            _ => return None,
        })
    }
}
