//! Finds the bounds and the order of a column: the values that the samples have in one place.

use super::evidence::{self, Property, Stance};
use crate::decimal::{self, MOST_PLACES};
use crate::expr::{Condition, Expr, Name, Operator, Range};
use crate::rule::{Item, List, Order, Part, Real, Rule, Shape, all_distinct};

/// One value of a column.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    /// What each of the learner's variables was at that point.
    pub known: &'a [i64],
}

/// An earlier integer that later ones may depend on.
pub(super) struct Variable {
    pub name: Name,
    /// How many repeats and lists it is within.
    pub depth: usize,
    pub line: usize,
    pub is_count: bool,
    /// Whether it counts the rows or the list being described.
    pub is_own: bool,
    /// Whether it counts whole tests, which says nothing about their values.
    pub counts_tests: bool,
    /// The variable that it counts up to.
    pub points_into: Option<usize>,
    /// For one that others count up to, whether they count from 0 or from 1.
    first: Option<i64>,
    least: i64,
    most: i64,
}

impl Variable {
    fn is_size(&self) -> bool {
        self.is_count || self.first.is_some()
    }
}

/// A column of integers.
struct Column<'a> {
    cells: &'a [Cell<'a>],
    role: Role,
    least: i64,
    most: i64,
    /// For each variable, the least and the most by which it is above them.
    gaps: Vec<(i64, i64)>,
}

/// What an integer is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// With the least value that leaves it something to count.
    Count(i64),
    Field,
    /// An item of a list, or a part of a word.
    Element,
}

pub(super) struct Learner<'a> {
    pub stance: Stance,
    /// Words that are worth trying wherever they fit.
    pub words: &'a [String],
    pub variables: Vec<Variable>,
    pub depth: usize,
    pub line: usize,
    /// For each name so far, the letters to spell it from.
    pub spellings: Vec<&'static str>,
}

pub(super) const TESTS: &str = "t";
pub(super) const SIZES: &str = "nmkqphw";
const VALUES: &str = "abcdfgxyzuv";

pub(super) fn integers(cells: &[Cell]) -> Option<Vec<i64>> {
    cells.iter().map(|cell| decimal::parse(cell.text, 0)).collect()
}

pub(super) fn extremes(values: impl IntoIterator<Item = i64>) -> (i64, i64) {
    let both = values.into_iter().map(|value| (value, value));
    both.reduce(|(least, most), (value, _)| (least.min(value), most.max(value))).unwrap_or((0, 0))
}

impl<'a> Learner<'a> {
    pub fn new(stance: Stance, words: &'a [String]) -> Self {
        Self { stance, words, variables: Vec::new(), depth: 0, line: 0, spellings: Vec::new() }
    }

    /// The range of lengths that nothing else explains.
    pub fn free_length(&self, lengths: impl IntoIterator<Item = usize>) -> Range {
        let (least, most) = extremes(lengths.into_iter().map(|length| length as i64));
        Range::between(self.stance.low(least, 1), most)
    }

    pub fn define(&mut self, values: &[i64], is_count: bool, points_into: Option<usize>) -> Name {
        let (least, most) = extremes(values.iter().copied());
        let name = self.spellings.len();
        let Self { depth, line, .. } = *self;
        self.spellings.push(if is_count { SIZES } else { VALUES });
        self.variables.push(Variable {
            name,
            depth,
            line,
            is_count,
            is_own: false,
            counts_tests: false,
            points_into,
            first: None,
            least,
            most,
        });
        name
    }

    /// An integer that later ones may depend on.
    pub fn variable(&mut self, cells: &[Cell], values: &[i64], role: Role) -> (Item, Vec<Condition>) {
        let (range, points_into) = self.range(cells, values, role);
        let (least, most) = extremes(values.iter().copied());
        let differs = |(at, other): &(usize, &Variable)| {
            let are_ends =
                points_into.is_some() && other.points_into == points_into && other.line == self.line;
            let are_alike =
                !other.is_count && role == Role::Field && other.most >= least && other.least <= most;
            other.depth == self.depth
                && range.low != Expr::Name(other.name).plus(1)
                && (are_ends || are_alike && self.stance != Stance::Likely)
                && cells.iter().zip(values).all(|(cell, &value)| cell.known[*at] != value)
        };
        let others = self.variables.iter().enumerate().rev().take(4).filter(differs);
        let others: Vec<Name> = others.map(|(_, other)| other.name).collect();
        let name = self.define(values, role != Role::Field, points_into);
        let unequal = |other| Condition { left: Expr::Name(other), sign: "!=", right: Expr::Name(name) };
        (Item::Integer(Some(name), range), others.into_iter().map(unequal).collect())
    }

    /// The bounds of some integers, and the variable that they count up to.
    fn range(&mut self, cells: &[Cell], values: &[i64], role: Role) -> (Range, Option<usize>) {
        let (least, most) = extremes(values.iter().copied());
        let gap = |at: usize| {
            extremes(cells.iter().zip(values).map(|(cell, value)| cell.known[at].saturating_sub(*value)))
        };
        let column = Column { cells, role, least, most, gaps: (0..self.variables.len()).map(gap).collect() };
        if let Some(twin) = self.twin(&column) {
            return (Range::exactly(Expr::Name(twin)), None);
        }
        let ceiling =
            (0..self.variables.len()).filter(|&at| self.is_ceiling(at, &column)).min_by_key(|&at| {
                let other = &self.variables[at];
                (
                    other.is_own,
                    other.depth == self.depth && !other.is_size(),
                    !self.is_reached(at, &column),
                    !other.is_size(),
                )
            });
        let is_position = |&at: &usize| self.variables[at].depth < self.depth || self.variables[at].is_size();
        let points_into = ceiling.filter(is_position);
        let mut range = Range { low: self.floor(&column, points_into), high: Expr::Number(most) };
        if let Some(at) = ceiling {
            let other = &mut self.variables[at];
            let short = i64::from((least == 0 || other.first == Some(0)) && column.gaps[at].0 > 0);
            let bound = Expr::Name(other.name).plus(-short);
            range.high =
                if most >= other.most - short { bound } else { bound.with(Operator::Min, range.high) };
            if other.depth < self.depth {
                other.first.get_or_insert(1 - short);
                self.spellings[other.name] = SIZES;
            }
        }
        (range, points_into)
    }

    /// The variables of this row, the latest first, each with its gaps.
    fn peers(&self, column: &Column) -> impl Iterator<Item = (&Variable, (i64, i64))> {
        let all = self.variables.iter().zip(column.gaps.iter().copied());
        all.rev().filter(|(other, _)| other.depth == self.depth)
    }

    fn twin(&self, column: &Column) -> Option<Name> {
        let (twin, _) = self.peers(column).find(|(_, gaps)| *gaps == (0, 0))?;
        let is_telling = column.least < column.most || twin.is_count || matches!(column.role, Role::Count(_));
        let times = if column.least < column.most { column.cells.len() } else { 0 };
        (is_telling && self.stance.believes(Property::Equal(times))).then_some(twin.name)
    }

    /// The lower bound: a number, or an earlier value of the line, as in an interval.
    fn floor(&self, column: &Column, points_into: Option<usize>) -> Expr {
        let low = self.stance.low(column.least, if let Role::Count(least) = column.role { least } else { 1 });
        let times = column.cells.len();
        let floor = self.peers(column).find(|(other, gaps)| {
            let is_interval = points_into.is_some() && column.cells.len() >= 2;
            let is_alike = other.points_into == points_into && !other.is_count && column.role == Role::Field;
            let is_close =
                other.most >= column.least || 4 * other.most.saturating_abs().min(1 << 60) > column.most;
            other.line == self.line
                && is_alike
                && gaps.1 <= 0
                && (is_interval || is_close && self.stance.believes(Property::AtLeast(times)))
        });
        let Some((other, gaps)) = floor else { return Expr::Number(low) };
        let step = i64::from(gaps.1 < 0 && self.stance.believes(Property::Above(times)));
        let floor = Expr::Name(other.name).plus(step);
        if self.stance.low(other.least, 1) + step < low {
            floor.with(Operator::Max, Expr::Number(low))
        } else {
            floor
        }
    }

    fn is_reached(&self, at: usize, column: &Column) -> bool {
        column.gaps[at].0 <= i64::from(column.least == 0 || self.variables[at].first == Some(0))
    }

    /// Whether a variable is the upper bound. Statements so often bound a position by a size that this needs
    /// little evidence.
    fn is_ceiling(&self, at: usize, column: &Column) -> bool {
        let other = &self.variables[at];
        let Column { cells, role, least, most, .. } = *column;
        let is_count = matches!(role, Role::Count(_));
        if other.counts_tests || least < 0 || column.gaps[at].0 < 0 {
            false
        } else if other.depth == self.depth {
            let is_believed = other.is_size()
                || other.points_into.is_none() && self.stance.believes(Property::AtMost(cells.len()));
            if is_count {
                Stance::Likely.believes(Property::CountAtMost(cells.len()))
            } else {
                is_believed && self.stance.low(other.least, 1) < most
            }
        } else if other.is_own {
            let chance =
                cells.iter().map(|cell| (cell.known[at] as f64 / most.max(7) as f64).min(1.0)).product();
            let property = if role == Role::Field {
                Property::FieldWithinCount(chance)
            } else {
                Property::ItemWithinCount(chance)
            };
            self.is_reached(at, column) && most > 2 && !is_count && self.stance.believes(property)
        } else if most <= 2 || is_count {
            // Flags and kinds are small whatever the size.
            self.is_reached(at, column) && (is_count || other.most <= 3)
        } else {
            // Values that the other column bounds come near that bound, and the nearer the more of them there are.
            most >= other.most / if other.is_size() && cells.len() < 20 { 5 } else { 2 }
        }
    }

    /// Anything but a variable.
    pub fn item(&mut self, cells: &[Cell]) -> Item {
        match integers(cells) {
            Some(values) => Item::Integer(None, self.range(cells, &values, Role::Element).0),
            None => self.real(cells).map_or_else(|| self.word(cells), Item::Real),
        }
    }

    fn real(&self, cells: &[Cell]) -> Option<Real> {
        let (fewest, most) = extremes(cells.iter().map(|cell| decimal::places(cell.text).into()));
        let places = u32::try_from(most).ok().filter(|places| (1..=MOST_PLACES).contains(places))?;
        let units: Option<Vec<i64>> = cells.iter().map(|cell| decimal::parse(cell.text, places)).collect();
        let (least, high) = extremes(units?);
        Some(Real {
            low: self.stance.low(least, decimal::unit(places)),
            high,
            places: (fewest as u32, places),
        })
    }

    /// Goes into rows or a list of this length, and gives what [`leave`](Self::leave) needs.
    pub fn enter(&mut self, length: &Range) -> Vec<bool> {
        let outer = self.variables.iter().map(|variable| variable.is_own).collect();
        for variable in &mut self.variables {
            variable.is_own |= length.exact() == Some(&Expr::Name(variable.name));
        }
        self.depth += 1;
        outer
    }

    pub fn leave(&mut self, outer: Vec<bool>) {
        self.depth -= 1;
        self.variables.truncate(outer.len());
        self.variables.iter_mut().zip(outer).for_each(|(variable, was)| variable.is_own = was);
    }

    pub fn list(&mut self, length: Range, lists: &[Vec<Cell>], item: fn(&mut Self, &[Cell]) -> Item) -> List {
        let outer = self.enter(&length);
        let item = item(self, &lists.concat());
        self.leave(outer);
        let numbers: Option<Vec<Vec<i64>>> = lists.iter().map(|list| integers(list)).collect();
        let (Some(numbers), Item::Integer(..)) = (numbers, &item) else {
            let is_distinct = lists.iter().all(|list| all_distinct(list.iter().map(|cell| cell.text)));
            let is_believed = is_distinct && self.stance != Stance::Likely && matches!(item, Item::Word(_));
            return List::new(if is_believed { Order::Distinct } else { Order::Any }, length, item);
        };
        let (order, vertices) = self.order(&length, &numbers);
        vertices.map_or(List::new(order, length, item), |vertices| List::of_vertices(order, vertices))
    }

    /// With the vertices, for a permutation or parents.
    fn order(&self, length: &Range, lists: &[Vec<i64>]) -> (Order, Option<Range>) {
        let (first, _) = extremes(lists.iter().flatten().copied());
        let all = |order: Order| lists.iter().all(|list| order.holds(list, first));
        let telling = Vec::from_iter(lists.iter().filter(|list| !evidence::is_filler(list)).cloned());
        if lists.iter().all(|list| list.len() < 2) {
            return (Order::Any, None);
        }
        if let Some(count) = length.exact().filter(|_| first == 0 || first == 1) {
            let vertices =
                |count: &Expr| Range { low: Expr::Number(first), high: count.clone().plus(first - 1) };
            let is_full =
                lists.iter().all(|list| list.iter().all(|&value| value < first + list.len() as i64));
            if is_full && all(Order::Distinct) && self.stance.believes(Property::Permutation(&telling)) {
                return (Order::Permutation, Some(vertices(count)));
            }
            if let Expr::Binary(Operator::Subtract, count, _) = count
                && all(Order::Parents)
            {
                return (Order::Parents, Some(vertices(count)));
            }
        }
        let values = evidence::spread(lists.iter().flatten().copied());
        let is_sorted = all(Order::Sorted) && self.stance.believes(Property::Sorted(&telling));
        let lengths = Vec::from_iter(telling.iter().map(Vec::len));
        let distinct = if is_sorted { Property::DistinctIfSorted } else { Property::Distinct };
        let is_distinct = all(Order::Distinct) && self.stance.believes(distinct(&lengths, values));
        let order = match (is_sorted, is_distinct) {
            (true, true) => Order::Increasing,
            (true, false) => Order::Sorted,
            (false, true) => Order::Distinct,
            (false, false) => Order::Any,
        };
        (order, None)
    }

    /// Drops the names that nothing uses, and spells the rest.
    pub fn finish(self, rules: Vec<Rule>) -> Shape {
        let mut shape = Shape { rules, names: vec![String::new(); self.spellings.len()] };
        let uses = shape.uses();
        shape.walk(&mut |part| {
            if let Part::Item(Item::Integer(name, _)) = part {
                name.take_if(|name| uses[*name] == 0);
            }
        });
        for name in (0..uses.len()).filter(|&name| uses[name] > 0) {
            let letters = self.spellings[name];
            let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
            let mut spellings = letters.chars().map(String::from).chain(numbered);
            shape.names[name] =
                spellings.find(|spelling| !shape.names.contains(spelling)).unwrap_or_default();
        }
        shape
    }
}
