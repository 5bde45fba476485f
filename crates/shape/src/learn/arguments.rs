//! Finds the shape of a function's arguments: literals, one a line.

use std::collections::HashMap;

use super::column::{Cell, Learner, Role, integers};
use super::evidence::{Property, Stance};
use super::words::different;
use crate::expr::{Expr, Range};
use crate::rule::{Item, Line, Part, Rule, Shape, Word};
use niblick_formats::literal::{self, Literal};

/// Lists below this depth are only ever those of the samples.
const MOST_DEPTH: usize = 6;

/// The samples whose arguments have the types that most have. One `[]` among strings would else leave nothing to learn.
pub(super) fn of_usual_types(samples: Vec<&str>) -> Vec<&str> {
    let kind = |line: &str| line.chars().next().filter(|first| matches!(first, '[' | '"'));
    let kinds = |sample: &str| Vec::from_iter(sample.lines().map(kind));
    let mut groups: HashMap<_, Vec<&str>> = HashMap::new();
    samples.iter().for_each(|sample| groups.entry(kinds(sample)).or_default().push(sample));
    groups.into_values().find(|group| 3 * group.len() > 2 * samples.len()).unwrap_or(samples)
}

pub(super) fn shape(samples: &[&str], stance: Stance, words: &[String]) -> Option<Shape> {
    let calls: Vec<Vec<&str>> = samples.iter().map(|sample| sample.lines().collect()).collect();
    let arity = calls.first()?.len();
    if arity == 0 || calls.iter().any(|call| call.len() != arity) {
        return None;
    }
    let mut learner = Learner::new(stance, words);
    let mut known = vec![Vec::new(); calls.len()];
    let mut rules = Vec::new();
    for at in 0..arity {
        let texts: Vec<&str> = calls.iter().map(|call| call[at]).collect();
        for sizes in dimensions(&texts) {
            let is_known =
                |at: usize| known.iter().zip(&sizes).all(|(known, size): (&Vec<i64>, _)| known[at] == *size);
            if !(0..learner.variables.len()).any(|at| is_known(at) && learner.shares_length(at, calls.len()))
            {
                let range = learner.free_length(sizes.iter().map(|&size| size as usize));
                rules.push(Rule::Let(learner.define(&sizes, true, None), range));
                known.iter_mut().zip(sizes).for_each(|(known, size)| known.push(size));
            }
        }
        let cells: Vec<Cell> = texts.iter().zip(&known).map(|(text, known)| Cell { text, known }).collect();
        let values = integers(&cells);
        let (item, conditions) = match &values {
            Some(values) => learner.variable(&cells, values, Role::Field),
            None => (learner.literal(&cells), Vec::new()),
        };
        known.iter_mut().zip(values.unwrap_or_default()).for_each(|(known, value)| known.push(value));
        rules.push(Rule::Line(Line { items: vec![item], conditions }));
    }
    Some(without_idle_lets(learner.finish(rules)))
}

/// The texts of a list's items.
fn items(text: &str) -> Option<Vec<&str>> {
    let inner = text.strip_prefix('[')?.strip_suffix(']')?;
    Some(literal::parse_all(inner).ok()?.into_iter().map(|item| &inner[item.span]).collect())
}

fn string(text: &str) -> Option<String> {
    match text.starts_with('"').then(|| literal::parse(text))? {
        Ok(Literal::String(string)) => Some(string),
        _ => None,
    }
}

fn length(text: &str) -> Option<i64> {
    items(text)
        .map(|items| items.len())
        .or_else(|| Some(string(text)?.chars().count()))
        .map(|length| length as i64)
}

/// An argument's length in each sample, and its width too if it is a matrix. Those that never vary are left out.
fn dimensions(texts: &[&str]) -> Vec<Vec<i64>> {
    let lengths: Option<Vec<i64>> = texts.iter().map(|text| length(text)).collect();
    let width = |text: &&str| {
        let widths: Vec<i64> = items(text)?.into_iter().map(length).collect::<Option<_>>()?;
        widths.iter().all(|&width| width == widths[0]).then(|| widths.first().copied().unwrap_or(0))
    };
    let has_rows = lengths.iter().flatten().any(|&length| length > 1);
    let widths: Option<Vec<i64>> = texts.iter().map(width).collect();
    let varies = |sizes: &Vec<i64>| sizes.iter().any(|&size| size != sizes[0]);
    let varies_where_seen =
        |sizes: &Vec<i64>| varies(&sizes.iter().copied().filter(|&size| size > 0).collect());
    lengths
        .filter(varies)
        .into_iter()
        .chain(widths.filter(|widths| has_rows && varies_where_seen(widths)))
        .collect()
}

/// Puts the range of a `let` in its place if it is only the length of one argument.
fn without_idle_lets(mut shape: Shape) -> Shape {
    let uses = shape.uses();
    for rule in std::mem::take(&mut shape.rules).into_iter().rev() {
        if let Rule::Let(name, range) = &rule {
            let is_it = |length: &Range| uses[*name] == 1 && length.exact() == Some(&Expr::Name(*name));
            let mut is_placed = uses[*name] == 0;
            let mut place = |item: &mut Item| {
                if let Some(length) = Part::Item(item).length_mut().filter(|length| is_it(length)) {
                    *length = range.clone();
                    is_placed = true;
                }
            };
            for rule in &mut shape.rules {
                match rule {
                    Rule::Line(Line { items, .. }) => match &mut items[0] {
                        Item::Brackets(inner) => inner.iter_mut().for_each(&mut place),
                        item => place(item),
                    },
                    _ => continue,
                }
            }
            if is_placed {
                continue;
            }
        }
        shape.rules.insert(0, rule);
    }
    shape
}

impl Learner<'_> {
    fn shares_length(&self, variable: usize, samples: usize) -> bool {
        self.variables[variable].depth == 0 && self.stance.believes(Property::EqualLengths(samples))
    }

    /// The latest variable that is the length of them all.
    fn stated_length(&self, cells: &[Cell], lengths: &[usize]) -> Option<Range> {
        let is_length = |&at: &usize| {
            (self.variables[at].is_count || self.shares_length(at, cells.len()))
                && cells.iter().zip(lengths).all(|(cell, &length)| cell.known[at] == length as i64)
        };
        let found = (0..self.variables.len()).rfind(is_length)?;
        Some(Range::exactly(Expr::Name(self.variables[found].name)))
    }

    fn literal(&mut self, cells: &[Cell]) -> Item {
        let as_seen = || Item::Choice(different(cells.iter().map(|cell| cell.text)));
        if let Some(strings) = cells.iter().map(|cell| string(cell.text)).collect::<Option<Vec<_>>>() {
            let texts: Vec<&str> = strings.iter().map(String::as_str).collect();
            if 3 * different(texts.iter().copied()).len() <= texts.len() {
                return as_seen();
            }
            let lengths: Vec<usize> = texts.iter().map(|text| text.chars().count()).collect();
            return Item::Word(Word {
                quoted: true,
                ..self.letters(&texts, self.stated_length(cells, &lengths))
            });
        }
        let list = |cell: &Cell<'_>| items(cell.text).map(|items| items.len());
        let Some(lengths) =
            cells.iter().map(list).collect::<Option<Vec<usize>>>().filter(|_| self.depth < MOST_DEPTH)
        else {
            let is_plain = cells.iter().all(|cell| super::outline::is_number(cell.text));
            return match is_plain.then(|| self.item(cells)) {
                Some(number @ (Item::Integer(..) | Item::Real(_))) => number,
                _ => as_seen(),
            };
        };
        let lists: Vec<Vec<Cell>> = cells
            .iter()
            .map(|cell| items(cell.text).into_iter().flatten().map(|text| Cell { text, ..*cell }).collect())
            .collect();
        let kind = |cell: &Cell| cell.text.chars().next().filter(|c| matches!(c, '[' | '"'));
        let is_mixed = lists[0].iter().any(|cell| kind(cell) != kind(&lists[0][0]));
        let is_even = lengths.iter().all(|&length| length == lengths[0]);
        if is_even && (lengths[0] == 0 || lengths[0] <= 4 && (is_mixed || lists.len() > 2)) {
            let column = |at: usize| self.literal(&lists.iter().map(|list| list[at]).collect::<Vec<_>>());
            return Item::Brackets((0..lengths[0]).map(column).collect());
        }
        let length = match self.stated_length(cells, &lengths) {
            Some(stated) => stated,
            None if is_even && lists.len() > 2 => Range::between(lengths[0] as i64, lengths[0] as i64),
            None => self.free_length(lengths),
        };
        Item::Brackets(vec![Item::List(self.list(length, &lists, Self::literal))])
    }
}
