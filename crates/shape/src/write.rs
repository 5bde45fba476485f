//! Writes an input of a shape. Values come from an edit where it has them and from dice where it does not, so
//! the one walk both generates inputs and fixes changed ones.

use std::collections::HashSet;
use std::fmt::Write;

use super::decimal;
use super::dice::Dice;
use super::edges::{Edge, EdgeSet};
use super::edit::Edit;
use super::expr::{Expr, Name, Range};
use super::read::{Gap, Node, row_key, same_words};
use super::rule::{
    Effect, Graph, GraphOption, Item, Line, List, Order, Repeat, Rule, Shape, Word, all_distinct,
};

/// How often a line or a row is drawn again when it breaks a condition.
const TRIES: usize = 30;

/// An edit's node for the part of the shape at hand.
type Hint<'a> = Option<&'a Node>;

/// `effects` is [`Shape::effects`]. `None` if the draws or the edit led to a promise that cannot be kept.
pub(super) fn write(
    shape: &Shape,
    effects: &[Effect],
    edit: Option<&Edit>,
    dice: &mut Dice,
) -> Option<String> {
    let mut writer = Writer {
        effects,
        edit,
        dice,
        text: String::new(),
        gap: Gap::Space,
        fresh: true,
        values: vec![0; shape.names.len()],
        retries: 0,
        allowances: Vec::new(),
    };
    writer.block(&shape.rules, edit.map(|edit| &edit.reading.root))?;
    Some(writer.text)
}

struct Writer<'a> {
    effects: &'a [Effect],
    edit: Option<&'a Edit<'a>>,
    dice: &'a mut Dice,
    text: String,
    gap: Gap,
    /// Whether no gap is due, as at the start of a line.
    fresh: bool,
    values: Vec<i64>,
    /// Retries nest, so they share one allowance.
    retries: usize,
    /// The most that each summed term may be in the rows that are being written.
    allowances: Vec<(Expr, i64)>,
}

fn child(hint: Hint<'_>, at: usize) -> Hint<'_> {
    hint?.children().get(at)
}

impl<'a> Writer<'a> {
    fn drafted(&self, hint: Hint) -> Option<i64> {
        Some(self.edit?.values[hint?.leaf()?])
    }

    /// Writes something, and tries again if it fails. An edit would only give the same again.
    fn retry<T>(&mut self, hint: Hint, mut write: impl FnMut(&mut Self) -> Option<T>) -> Option<T> {
        let length = self.text.len();
        let gap = self.gap;
        let fresh = self.fresh;
        for _ in 0..if hint.is_some() || self.dice.is_counting() { 1 } else { TRIES } {
            if let Some(done) = write(self) {
                return Some(done);
            }
            self.retries += 1;
            self.dice.note_refusal();
            if self.retries > 300 + 4 * length {
                break;
            }
            self.text.truncate(length);
            self.gap = gap;
            self.fresh = fresh;
        }
        None
    }

    fn drafted_rows(&self, hint: Hint<'a>) -> Option<Vec<&'a Node>> {
        match (self.edit?, hint?) {
            (edit, Node::Series(series)) => Some(edit.rows(series)),
            _ => None,
        }
    }

    /// The bounds of a length, unless it cannot be met or would make the input too large.
    fn length_bounds(&self, length: &Range) -> Option<(i64, i64)> {
        let (low, high) = length.bounds(&self.values);
        (low.max(0) <= high && low <= self.dice.most_bytes - self.text.len() as i64)
            .then_some((low.max(0), high))
    }

    /// A hint for each row of a series.
    fn rows(
        &mut self,
        length: &Range,
        hint: Hint<'a>,
    ) -> Option<impl ExactSizeIterator<Item = Hint<'a>> + use<'a>> {
        let (low, high) = self.length_bounds(length)?;
        let drafted = self.drafted_rows(hint);
        let count = match &drafted {
            _ if low == high => low,
            Some(rows) => (rows.len() as i64).clamp(low, high),
            None => self.dice.length(low, high, self.text.len()),
        };
        Some((0..count as usize).map(move |at| drafted.as_ref()?.get(at).copied()))
    }

    fn block(&mut self, rules: &[Rule], hint: Hint<'a>) -> Option<()> {
        rules.iter().enumerate().try_for_each(|(at, rule)| self.rule(rule, child(hint, at)))
    }

    fn rule(&mut self, rule: &Rule, hint: Hint<'a>) -> Option<()> {
        match rule {
            Rule::Line(line) => self.line(line, hint, 0),
            Rule::Let(name, range) => self.integer(Some(*name), range, hint).map(drop),
            Rule::Repeat(repeat) => self.repeat(repeat, hint),
            Rule::Graph(graph) => self.graph(graph, hint),
            Rule::Either(rules) => self.retry(hint, |writer| match hint {
                Some(Node::Branch(which, node)) => writer.rule(&rules[*which], Some(node)),
                _ => {
                    let which = writer.dice.option(rules.len());
                    writer.rule(&rules[which], None)
                }
            }),
        }
    }

    /// The line's items are the hint's children from `first` on.
    fn line(&mut self, line: &Line, hint: Hint<'a>, first: usize) -> Option<()> {
        self.retry(hint, |writer| {
            line.items.iter().zip(first..).try_for_each(|(item, at)| writer.item(item, child(hint, at)))?;
            line.conditions.iter().all(|condition| condition.holds(&writer.values)).then_some(())
        })?;
        self.text.push('\n');
        self.fresh = true;
        (self.text.len() as i64 <= self.dice.most_bytes).then_some(())
    }

    fn repeat(&mut self, repeat: &Repeat, hint: Hint<'a>) -> Option<()> {
        let start = self.text.len();
        let mut keys = HashSet::new();
        let mut rows = Vec::new();
        let hints = self.rows(&repeat.count, hint)?;
        let count = hints.len();
        let outer = (self.allowances.len(), self.dice.position);
        let mut left = repeat.sums.clone();
        for (at, hint) in hints.enumerate() {
            let row_start = self.text.len();
            self.allowances.truncate(outer.0);
            self.allowances
                .extend(left.iter().map(|(term, left)| (term.clone(), self.dice.share(*left, count - at))));
            self.retry(hint, |writer| {
                writer.dice.position = (at, count);
                writer.block(&repeat.body, hint)?;
                left.iter().all(|(term, left)| term.value(&writer.values) <= *left).then_some(())?;
                let first_line = writer.text[row_start..].lines().next().unwrap_or_default();
                let is_last = repeat.until.as_ref().is_some_and(|last| same_words(last, first_line));
                let mut key = repeat.distinct.iter().map(|names| row_key(names, &writer.values, first_line));
                (!is_last && key.all(|key| keys.insert(key))).then_some(())
            })?;
            rows.extend(repeat.sorted.map(|name| (self.values[name], self.text[row_start..].to_owned())));
            left.iter_mut().for_each(|(term, left)| *left = left.saturating_sub(term.value(&self.values)));
        }
        self.allowances.truncate(outer.0);
        self.dice.position = outer.1;
        if repeat.sorted.is_some() {
            rows.sort_by_key(|(key, _)| *key);
            self.text.truncate(start);
            self.text.extend(rows.into_iter().map(|(_, row)| row));
        }
        if !repeat.once.is_empty() {
            self.place_marks(repeat, start)?;
        }
        self.text.extend(repeat.until.iter().flat_map(|last| [last, "\n"]));
        Some(())
    }

    /// Leaves exactly one of each mark in the grid that starts here.
    fn place_marks(&mut self, repeat: &Repeat, start: usize) -> Option<()> {
        let mut others = repeat.grid_row()?.alphabet.clone();
        others.retain(|letter| !repeat.once.contains(letter));
        let mut cells: Vec<char> = self.text.drain(start..).collect();
        let mut order: Vec<usize> = (0..cells.len()).filter(|&at| cells[at] != '\n').collect();
        self.dice.shuffle(&mut order);
        let mut missing = repeat.once.clone();
        for &at in &order {
            if let Some(found) = missing.iter().position(|&mark| mark == cells[at]) {
                missing.remove(found);
            } else if repeat.once.contains(&cells[at]) {
                cells[at] = others[self.dice.option(others.len())];
            }
        }
        for mark in missing {
            let free = order.iter().find(|&&at| others.contains(&cells[at]))?;
            cells[*free] = mark;
        }
        self.text.extend(cells);
        (repeat.distinct.is_none() || all_distinct(self.text[start..].lines())).then_some(())
    }

    fn graph(&mut self, graph: &Graph, hint: Hint<'a>) -> Option<()> {
        let (low, high) = graph.vertices.bounds(&self.values);
        let count = self.rows(&graph.edge_count(), hint)?.len();
        let mut set = EdgeSet::new(graph, (low, high));
        if set.missing() > count as i64 || low > high && count > 0 {
            return None;
        }
        let mut edges: Vec<(Edge, Hint)> = Vec::new();
        let mut offer = |edge: Edge, hint: Hint<'a>| {
            let edge = set.turned(edge);
            // The last free places are kept for edges that connect.
            let connects = set.missing() > 0 && set.components.root(edge.0) != set.components.root(edge.1);
            if (connects || ((count - edges.len()) as i64) > set.missing()) && set.add(edge) {
                edges.push((edge, hint));
            }
            edges.len() == count
        };
        let mut full = count == 0;
        for row in self.drafted_rows(hint).unwrap_or_default() {
            let end = |which| self.drafted(child(Some(row), which)).map(|end| end.min(high));
            full = full || offer((end(0)?, end(1)?), Some(row));
        }
        if !full && graph.has(GraphOption::Connected) {
            full = self.dice.tree(low, high).into_iter().any(|edge| offer(edge, None));
        }
        let mut tries = 0..if self.dice.is_counting() { count } else { TRIES * (count + 1) };
        while !full {
            tries.next()?;
            full = offer((self.dice.between(low, high), self.dice.between(low, high)), None);
        }
        if hint.is_none() && self.dice.one_in(2) {
            self.dice.shuffle(&mut edges);
        }
        edges.into_iter().enumerate().try_for_each(|(at, ((from, to), hint))| {
            self.dice.position = (at, count);
            self.put(from);
            self.put(to);
            self.line(&graph.rest, hint, 2)
        })
    }

    fn put(&mut self, item: impl std::fmt::Display) {
        let gap = match self.gap {
            _ if self.fresh => "",
            Gap::Nothing => "",
            Gap::Space => " ",
            Gap::Comma => ", ",
        };
        self.fresh = false;
        // Writing to a string cannot fail.
        let _ = write!(self.text, "{gap}{item}");
    }

    fn integer(&mut self, name: Option<Name>, range: &Range, hint: Hint) -> Option<i64> {
        let (low, high) = range.bounds(&self.values);
        (low <= high).then_some(())?;
        let value = match (self.drafted(hint), name) {
            (Some(value), _) => value.clamp(low, high),
            (None, None) => self.dice.number(low, high),
            (None, Some(name)) => {
                let high = self.affordable(name, low, high);
                match self.effects[name] {
                    Effect::None => self.dice.number(low, high),
                    Effect::Length => self.dice.length(low.max(high.min(0)), high, self.text.len()),
                    Effect::Tests => self.dice.tests(low.max(high.min(0)), high, self.text.len()),
                }
            }
        };
        name.inspect(|&name| self.values[name] = value);
        Some(value)
    }

    /// The greatest value of a name that keeps each sum within its allowance, if the names after it are 1.
    fn affordable(&self, name: Name, low: i64, mut high: i64) -> i64 {
        for (term, most) in &self.allowances {
            let mut is_summed = false;
            term.each_name(&mut |other| is_summed |= other == name);
            let mut values = self.values.clone();
            values[name..].fill(1);
            let mut least = if is_summed { low } else { high };
            while least < high {
                values[name] = least.midpoint(high).max(least + 1);
                if term.value(&values) <= *most { least = values[name] } else { high = values[name] - 1 }
            }
        }
        high
    }

    fn item(&mut self, item: &Item, hint: Hint<'a>) -> Option<()> {
        match item {
            Item::Integer(name, range) => {
                let value = self.integer(*name, range, hint)?;
                self.put(value);
            }
            Item::Real(real) => {
                let units = self.drafted(hint).unwrap_or_else(|| self.dice.real(real));
                self.put(decimal::format(units.clamp(real.low, real.high), real.places));
            }
            Item::Choice(options) => {
                let which =
                    self.drafted(hint).map_or_else(|| self.dice.option(options.len()), |at| at as usize);
                self.put(options.get(which)?);
            }
            Item::Word(word) => self.word(word, hint)?,
            Item::List(list) => {
                let outer = self.dice.position;
                self.list(list, hint)?;
                self.dice.position = outer;
            }
            Item::Join(items) => self.enclosed(items, Gap::Nothing, ["", ""], hint)?,
            Item::Brackets(items) => self.enclosed(items, Gap::Comma, ["[", "]"], hint)?,
        }
        (self.text.len() as i64 <= self.dice.most_bytes).then_some(())
    }

    fn enclosed(
        &mut self,
        items: &[Item],
        gap: Gap,
        [opening, closing]: [&str; 2],
        hint: Hint<'a>,
    ) -> Option<()> {
        self.put(opening);
        let outer = std::mem::replace(&mut self.gap, gap);
        self.fresh = true;
        items.iter().enumerate().try_for_each(|(at, item)| self.item(item, child(hint, at)))?;
        self.text.push_str(closing);
        self.gap = outer;
        self.fresh = false;
        Some(())
    }

    fn word(&mut self, word: &Word, hint: Hint<'a>) -> Option<()> {
        let mut letters: Vec<char> = if hint.is_some() {
            let letter = |hint| word.alphabet.get(self.drafted(hint).unwrap_or(0) as usize).copied();
            let (low, high) = self.length_bounds(&word.length)?;
            let rows = self.drafted_rows(hint)?;
            let length = rows.len().clamp(low as usize, high as usize);
            (0..length).map(|at| letter(rows.get(at).copied())).collect::<Option<_>>()?
        } else {
            let (low, high) = self.length_bounds(&word.length)?;
            self.dice.word(word, low, high, self.text.len())
        };
        if word.has_spaces() && !letters.is_empty() {
            let plain = *word.alphabet.iter().find(|&&letter| letter != ' ')?;
            for end in [0, letters.len() - 1] {
                letters[end] = if letters[end] == ' ' { plain } else { letters[end] };
            }
        }
        let text = String::from_iter(letters);
        if word.quoted {
            self.put(serde_json::Value::from(text));
        } else {
            self.put(text);
        }
        Some(())
    }

    fn list(&mut self, list: &List, hint: Hint<'a>) -> Option<()> {
        let rows = self.rows(&list.length, hint)?;
        if let (Item::Integer(name, range), false) = (&*list.item, list.order == Order::Any) {
            for value in self.ordered(list.order, range, rows)? {
                name.inspect(|&name| self.values[name] = value);
                list.conditions.iter().all(|condition| condition.holds(&self.values)).then_some(())?;
                self.put(value);
            }
            return Some(());
        }
        let mut seen = HashSet::new();
        let count = rows.len();
        for (at, hint) in rows.enumerate() {
            let start = self.text.len();
            self.retry(hint, |writer| {
                writer.dice.position = (at, count);
                writer.item(&list.item, hint)?;
                list.conditions.iter().all(|condition| condition.holds(&writer.values)).then_some(())?;
                let text = writer.text[start..].trim_start_matches([' ', ',']);
                (list.order == Order::Any || seen.insert(text.to_owned())).then_some(())
            })?;
        }
        Some(())
    }

    fn ordered(
        &mut self,
        order: Order,
        range: &Range,
        rows: impl ExactSizeIterator<Item = Hint<'a>>,
    ) -> Option<Vec<i64>> {
        let (low, high) = range.bounds(&self.values);
        let is_distinct = matches!(order, Order::Distinct | Order::Increasing | Order::Decreasing);
        let count = rows.len();
        if is_distinct && count as u64 > high.abs_diff(low).saturating_add(1) {
            return None;
        }
        let mut seen = HashSet::new();
        let mut values = Vec::new();
        for (hint, at) in rows.zip(0..) {
            self.dice.position = (at as usize, count);
            let mut value = match (order, self.drafted(hint)) {
                (Order::Permutation, Some(rank)) => rank,
                (Order::Parents, Some(parent)) => parent.clamp(low, low + at),
                (Order::Parents, None) => self.dice.number(low, low + at),
                _ => self.integer(None, range, hint)?,
            };
            // A value that is already in the list is raised by one a few times, and after that drawn at random.
            let mut steps = 0..TRIES;
            while is_distinct && !seen.insert(value) {
                (hint.is_none() && !self.dice.is_counting()).then_some(())?;
                value = if value < high && steps.next().is_some() {
                    value + 1
                } else {
                    self.dice.between(low, high)
                };
            }
            values.push(value);
        }
        match order {
            Order::Sorted | Order::Increasing => values.sort_unstable(),
            Order::Reversed | Order::Decreasing => values.sort_unstable_by(|a, b| b.cmp(a)),
            Order::Permutation => {
                let mut places: Vec<usize> = (0..values.len()).collect();
                if self.edit.is_none() && !self.dice.one_in(4) {
                    self.dice.shuffle(&mut places);
                }
                places.sort_by_key(|&place| values[place]);
                places.into_iter().zip(0..).for_each(|(place, rank)| values[place] = low + rank);
            }
            _ => {}
        }
        Some(values)
    }
}
