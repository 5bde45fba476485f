//! Parses an input by a shape, and notes which counts govern what.

use std::collections::BTreeSet;

use super::decimal;
use super::edges::EdgeSet;
use super::expr::{Expr, Name, Range};
use super::rule::{Graph, Item, Line, List, Order, Repeat, Rule, Shape, Word, all_distinct};

/// An input with more values than this fits no shape, so that reading it cannot fill the memory.
const MOST_LEAVES: usize = 1 << 22;

/// An input as a shape sees it. The nodes mirror the shape's rules and items.
pub(super) struct Reading {
    pub root: Node,
    pub leaves: Vec<Leaf>,
}

pub(super) enum Node {
    /// A place in the list of leaves.
    Leaf(usize),
    Group(Vec<Node>),
    Series(Box<Series>),
    /// Which alternative of an `either`, and what it read.
    Branch(usize, Box<Node>),
}

/// The rows of a repeat or a graph, the items of a list, or the letters of a word.
pub(super) struct Series {
    pub rows: Vec<Node>,
    /// The leaves that its length follows from.
    pub counts: Vec<usize>,
    /// All the leaves in its rows come from here on.
    pub first_leaf: usize,
    /// Whether each row starts with the two ends of an edge.
    pub is_graph: bool,
}

/// One number, letter or choice, as an integer between two bounds. A length that the input does not state is one too.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub value: i64,
    pub low: i64,
    pub high: i64,
    /// The same for all the leaves of one item. It is the item's address, so its order means nothing.
    pub site: usize,
    /// For a number, how many of its units make 1.
    pub unit: Option<i64>,
    /// For a value that counts from 0 or 1 up to another leaf: that leaf, and the 0 or 1.
    pub index: Option<(u32, u8)>,
}

impl Leaf {
    /// The value nearest to 0.
    pub fn plainest(&self) -> i64 {
        0.clamp(self.low, self.high)
    }
}

pub(super) fn site<T>(part: &T) -> usize {
    std::ptr::from_ref(part).addr()
}

/// The site of a length that the input does not state. Its address may be that of its word or list too.
pub(super) fn length_site(length: &Range) -> usize {
    site(length) + 1
}

impl Node {
    pub fn children(&self) -> &[Node] {
        match self {
            Self::Leaf(_) => &[],
            Self::Group(nodes) => nodes,
            Self::Series(series) => &series.rows,
            Self::Branch(_, node) => std::slice::from_ref(node),
        }
    }

    pub fn leaf(&self) -> Option<usize> {
        if let Self::Leaf(leaf) = self { Some(*leaf) } else { None }
    }

    /// The leaves that govern a series within it.
    pub fn counts(&self) -> BTreeSet<usize> {
        let mut counts = BTreeSet::new();
        self.each_series(&mut |series| counts.extend(&series.counts));
        counts
    }

    pub fn each_series<'a>(&'a self, visit: &mut impl FnMut(&'a Series)) {
        if let Self::Series(series) = self {
            visit(series);
        }
        self.children().iter().for_each(|child| child.each_series(visit));
    }
}

/// What stands between the items of a line, of `join` and of brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Gap {
    Space,
    Nothing,
    Comma,
}

impl Shape {
    /// Whether the input has this shape. Line ends, the width of spaces and blank lines at the end do not matter.
    pub fn fits(&self, input: &str) -> bool {
        self.read(input).is_some()
    }

    pub(super) fn read(&self, input: &str) -> Option<Reading> {
        let mut reader = Reader {
            rest: input.trim_start_matches('\u{feff}').trim_ascii_end(),
            gap: Gap::Space,
            fresh: true,
            leaves: Vec::new(),
            values: vec![0; self.names.len()],
            sources: vec![0; self.names.len()],
            unmeasured: vec![false; self.names.len()],
            fuel: 10_000 + 16 * input.len(),
        };
        let nodes = reader.sequence(&self.rules, Reader::rule, |reader| reader.rest.is_empty())?;
        Some(Reading { root: Node::Group(nodes), leaves: reader.leaves })
    }
}

struct Reader<'a> {
    rest: &'a str,
    gap: Gap,
    /// Whether no gap is due, as at the start of a line.
    fresh: bool,
    leaves: Vec<Leaf>,
    /// For each name: its value, its leaf, and whether it still waits for a length to give it a value.
    values: Vec<i64>,
    sources: Vec<usize>,
    unmeasured: Vec<bool>,
    /// Steps left. It stops rows that take no text, and backtracking that would take too long.
    fuel: usize,
}

/// A place to go back to.
#[derive(Clone, Copy)]
struct Mark<'a> {
    rest: &'a str,
    gap: Gap,
    fresh: bool,
    leaves: usize,
}

impl<'a> Reader<'a> {
    fn mark(&self) -> Mark<'a> {
        Mark { rest: self.rest, gap: self.gap, fresh: self.fresh, leaves: self.leaves.len() }
    }

    fn go_back(&mut self, mark: Mark<'a>) {
        self.rest = mark.rest;
        self.gap = mark.gap;
        self.fresh = mark.fresh;
        self.leaves.truncate(mark.leaves);
    }

    /// Reads each part in turn. If what follows a series of free length does not fit, the series gives up a row.
    fn sequence<T>(
        &mut self,
        parts: &[T],
        read: fn(&mut Self, &T, usize) -> Option<Node>,
        is_complete: fn(&mut Self) -> bool,
    ) -> Option<Vec<Node>> {
        let mut nodes = Vec::with_capacity(parts.len());
        let mut retries: Vec<(usize, Mark, usize)> = Vec::new();
        let mut most_rows = usize::MAX;
        loop {
            self.fuel = self.fuel.checked_sub(1)?;
            let mark = self.mark();
            match parts.get(nodes.len()).map(|part| read(self, part, most_rows)) {
                Some(Some(node)) => {
                    if let Node::Series(series) = &node
                        && series.counts == [mark.leaves]
                        && !series.rows.is_empty()
                    {
                        retries.push((nodes.len(), mark, series.rows.len() - 1));
                    }
                    nodes.push(node);
                    most_rows = usize::MAX;
                }
                None if is_complete(self) => return Some(nodes),
                _ => {
                    let (at, mark, fewer) = retries.pop()?;
                    nodes.truncate(at);
                    self.go_back(mark);
                    most_rows = fewer;
                }
            }
        }
    }

    fn series(
        &mut self,
        length: &Range,
        most_rows: usize,
        mut read_row: impl FnMut(&mut Self) -> Option<Node>,
    ) -> Option<Series> {
        let mut counts = Vec::new();
        let (mut low, mut high) = length.bounds(&self.values);
        let mut measures = None;
        match length.exact() {
            Some(&Expr::Name(name)) if self.unmeasured[name] => {
                let leaf = self.leaves.get(self.sources[name])?;
                (low, high) = (leaf.low, leaf.high);
                measures = Some(name);
                counts.push(self.sources[name]);
            }
            Some(exact) => exact.each_name(&mut |name| counts.push(self.sources[name])),
            None => counts.push(self.push(low, (low, high), length_site(length))?),
        }
        counts.dedup();
        let first_leaf = self.leaves.len();
        let mut rows = Vec::new();
        while (rows.len() as i64) < high && rows.len() < most_rows {
            self.fuel = self.fuel.checked_sub(1)?;
            let mark = self.mark();
            match read_row(self) {
                Some(row) if self.rest.len() < mark.rest.len() || (rows.len() as i64) < low => rows.push(row),
                _ => {
                    self.go_back(mark);
                    break;
                }
            }
        }
        let found = rows.len() as i64;
        if length.exact().is_none() || measures.is_some() {
            self.leaves[counts[0]].value = found;
        }
        if let Some(name) = measures {
            self.values[name] = found;
            self.unmeasured[name] = false;
        }
        (low..=high).contains(&found).then_some(Series { rows, counts, first_leaf, is_graph: false })
    }

    fn push(&mut self, value: i64, (low, high): (i64, i64), site: usize) -> Option<usize> {
        ((low..=high).contains(&value) && self.leaves.len() < MOST_LEAVES).then(|| {
            self.leaves.push(Leaf { value, low, high, site, unit: None, index: None });
            self.leaves.len() - 1
        })
    }

    fn bind(&mut self, name: Name, leaf: usize) {
        self.values[name] = self.leaves[leaf].value;
        self.sources[name] = leaf;
    }

    fn rule(&mut self, rule: &Rule, most_rows: usize) -> Option<Node> {
        match rule {
            Rule::Line(line) => self.line(line).map(Node::Group),
            Rule::Let(name, range) => {
                let (low, high) = range.bounds(&self.values);
                let leaf = self.push(low, (low, high), site(range))?;
                self.bind(*name, leaf);
                self.unmeasured[*name] = true;
                Some(Node::Leaf(leaf))
            }
            Rule::Repeat(repeat) => self.repeat(repeat, most_rows).map(|series| Node::Series(series.into())),
            Rule::Graph(graph) => self.graph(graph, most_rows).map(|series| Node::Series(series.into())),
            Rule::Either(rules) => {
                let mark = self.mark();
                rules.iter().enumerate().find_map(|(which, rule)| {
                    self.go_back(mark);
                    Some(Node::Branch(which, self.rule(rule, usize::MAX)?.into()))
                })
            }
        }
    }

    fn this_line(&self) -> &'a str {
        self.rest.split(['\n', '\r']).next().unwrap_or_default()
    }

    fn repeat(&mut self, repeat: &Repeat, most_rows: usize) -> Option<Series> {
        let is_last =
            |reader: &Self| repeat.until.as_ref().is_some_and(|last| same_words(last, reader.this_line()));
        let start = self.rest;
        let mut keys = Vec::new();
        let mut order = Vec::new();
        let mut terms = vec![Vec::new(); repeat.sums.len()];
        let series = self.series(&repeat.count, most_rows, |reader| {
            if is_last(reader) {
                return None;
            }
            let first_line = reader.this_line().trim_ascii();
            let row = reader.sequence(&repeat.body, Self::rule, |_| true)?;
            keys.extend(repeat.distinct.iter().map(|names| row_key(names, &reader.values, first_line)));
            order.extend(repeat.sorted.map(|name| reader.values[name]));
            for ((term, _), values) in repeat.sums.iter().zip(&mut terms) {
                values.push(i128::from(term.value(&reader.values)));
            }
            Some(Node::Group(row))
        })?;
        let keeps_sums = repeat.sums.iter().zip(terms).all(|((_, most), values)| {
            values.iter().take(series.rows.len()).sum::<i128>() <= i128::from(*most)
        });
        keys.truncate(series.rows.len());
        order.truncate(series.rows.len());
        let text = &start[..start.len() - self.rest.len()];
        if repeat.until.is_some() {
            is_last(self).then(|| self.rest = &self.rest[self.this_line().len()..])?;
            self.end_line();
        }
        let has_marks = repeat.once.iter().all(|&mark| text.matches(mark).count() == 1);
        (has_marks && keeps_sums && order.is_sorted() && all_distinct(keys)).then_some(series)
    }

    fn graph(&mut self, graph: &Graph, most_rows: usize) -> Option<Series> {
        let mut series = self.series(&graph.edge_count(), most_rows, |reader| {
            let mut row = Vec::new();
            for _ in 0..2 {
                row.push(Node::Leaf(reader.integer(&graph.vertices, site(graph))?));
            }
            row.extend(reader.line(&graph.rest)?);
            Some(Node::Group(row))
        })?;
        series.is_graph = true;
        let mut edges = EdgeSet::new(graph, graph.vertices.bounds(&self.values));
        for row in &series.rows {
            let end = |which: usize| Some(self.leaves[row.children()[which].leaf()?].value);
            edges.add((end(0)?, end(1)?)).then_some(())?;
        }
        (edges.missing() == 0).then_some(series)
    }

    fn line(&mut self, line: &Line) -> Option<Vec<Node>> {
        let nodes = self.sequence(&line.items, Self::item, Self::end_line)?;
        line.conditions.iter().all(|condition| condition.holds(&self.values)).then_some(nodes)
    }

    fn skip_spaces(&mut self) -> bool {
        let before = self.rest.len();
        self.rest = self.rest.trim_start_matches([' ', '\t']);
        self.rest.len() < before
    }

    fn take(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).inspect(|rest| self.rest = rest).is_some()
    }

    fn end_line(&mut self) -> bool {
        self.skip_spaces();
        self.fresh = true;
        self.take("\r\n") || self.take("\n") || self.take("\r") || self.rest.is_empty()
    }

    /// Takes the gap before an item.
    fn start_item(&mut self) -> Option<()> {
        let fresh = std::mem::replace(&mut self.fresh, false);
        let found = match self.gap {
            Gap::Nothing => true,
            Gap::Space => {
                self.skip_spaces() || fresh || self.rest.is_empty() || self.rest.starts_with(['\n', '\r'])
            }
            Gap::Comma => {
                self.skip_spaces();
                let found = fresh || self.take(",");
                self.skip_spaces();
                found
            }
        };
        found.then_some(())
    }

    fn number(&mut self, places: u32, bounds: (i64, i64), site: usize) -> Option<usize> {
        self.start_item()?;
        let digits = decimal::prefix(self.rest, places > 0);
        self.rest = &self.rest[digits.len()..];
        let leaf = self.push(decimal::parse(digits, places)?, bounds, site)?;
        self.leaves[leaf].unit = Some(decimal::unit(places));
        Some(leaf)
    }

    fn integer(&mut self, range: &Range, site: usize) -> Option<usize> {
        let (low, high) = range.bounds(&self.values);
        let leaf = self.number(0, (low, high), site)?;
        range.high.each_name(&mut |name| {
            let first = u8::from(high >= self.values[name] && low != 0);
            self.leaves[leaf].index = (low >= 0).then_some((self.sources[name] as u32, first));
        });
        Some(leaf)
    }

    fn item(&mut self, item: &Item, most_rows: usize) -> Option<Node> {
        Some(match item {
            Item::Integer(name, range) => {
                let leaf = self.integer(range, site(item))?;
                name.inspect(|&name| self.bind(name, leaf));
                Node::Leaf(leaf)
            }
            Item::Real(real) => Node::Leaf(self.number(real.places.1, (real.low, real.high), site(item))?),
            Item::Choice(options) => {
                self.start_item()?;
                let found = options.iter().zip(0..).filter(|(option, _)| self.rest.starts_with(*option));
                let (option, which) = found.max_by_key(|(option, _)| option.len())?;
                self.take(option);
                Node::Leaf(self.push(which, (0, options.len() as i64 - 1), site(item))?)
            }
            Item::Word(word) => Node::Series(self.word(word, most_rows, site(item))?.into()),
            Item::List(list) => Node::Series(self.list(list, most_rows)?.into()),
            Item::Join(items) => self.enclosed(items, Gap::Nothing, "", |_| true)?,
            Item::Brackets(items) => self.enclosed(items, Gap::Comma, "[", |reader| {
                reader.skip_spaces();
                reader.take("]")
            })?,
        })
    }

    fn enclosed(
        &mut self,
        items: &[Item],
        gap: Gap,
        opening: &str,
        close: fn(&mut Self) -> bool,
    ) -> Option<Node> {
        self.start_item()?;
        self.take(opening).then_some(())?;
        let outer = std::mem::replace(&mut self.gap, gap);
        self.fresh = true;
        let nodes = self.sequence(items, Self::item, close)?;
        self.gap = outer;
        self.fresh = false;
        Some(Node::Group(nodes))
    }

    fn word(&mut self, word: &Word, most_rows: usize, site: usize) -> Option<Series> {
        self.start_item()?;
        (!word.quoted || self.take("\"")).then_some(())?;
        // Spaces at the end of the line are no part of a text.
        let spare =
            if word.has_spaces() { self.rest.len() - self.this_line().trim_ascii_end().len() } else { 0 };
        let series = self.series(&word.length, most_rows, |reader| {
            let letter = reader.letter(word.quoted).filter(|_| reader.rest.len() >= spare)?;
            let which = word.alphabet.binary_search(&letter).ok()? as i64;
            reader.push(which, (0, word.alphabet.len() as i64 - 1), site).map(Node::Leaf)
        })?;
        (!word.quoted || self.take("\"")).then_some(series)
    }

    fn letter(&mut self, quoted: bool) -> Option<char> {
        let letter = self.rest.chars().next()?;
        match letter {
            '"' if quoted => None,
            '\\' if quoted => {
                let (escape, rest) =
                    self.rest.split_at_checked(if self.rest.starts_with("\\u") { 6 } else { 2 })?;
                self.rest = rest;
                serde_json::from_str(&format!("\"{escape}\"")).ok()
            }
            _ => {
                self.rest = &self.rest[letter.len_utf8()..];
                Some(letter)
            }
        }
    }

    fn list(&mut self, list: &List, most_rows: usize) -> Option<Series> {
        let mut texts = Vec::new();
        let series = self.series(&list.length, most_rows, |reader| {
            let start = reader.rest;
            let row = reader.item(&list.item, usize::MAX)?;
            list.conditions.iter().all(|condition| condition.holds(&reader.values)).then_some(())?;
            if list.order == Order::Distinct {
                texts.push(start[..start.len() - reader.rest.len()].trim_start_matches([' ', '\t', ',']));
            }
            Some(row)
        })?;
        let leaves = &mut self.leaves[series.first_leaf..];
        if list.order == Order::Permutation {
            // Shrinking renumbers a permutation by rank, so its values must not be renumbered as positions too.
            leaves.iter_mut().for_each(|leaf| leaf.index = None);
        }
        let holds = match list.order {
            Order::Any => true,
            Order::Distinct => all_distinct(&texts[..series.rows.len()]),
            order => {
                let values: Vec<i64> = leaves.iter().map(|leaf| leaf.value).collect();
                order.holds(&values, leaves.first().map_or(0, |leaf| leaf.low))
            }
        };
        holds.then_some(series)
    }
}

pub(super) fn same_words(one: &str, other: &str) -> bool {
    one.split_ascii_whitespace().eq(other.split_ascii_whitespace())
}

/// What no two rows of a `distinct` repeat share.
pub(super) fn row_key(names: &[Name], values: &[i64], first_line: &str) -> (Vec<i64>, String) {
    let text = if names.is_empty() { first_line.into() } else { String::new() };
    (names.iter().map(|&name| values[name]).collect(), text)
}
