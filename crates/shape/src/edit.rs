//! An input that is being changed: new values for its leaves, and slices cut from what its counts govern.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::edges::Components;
use super::read::{Node, Reading, Series};

/// Positions that go, as ranges in order.
#[derive(Clone, Default)]
pub(super) struct Cut {
    /// Each with how many positions go before it.
    ranges: Vec<(Range<i64>, i64)>,
}

impl FromIterator<Range<i64>> for Cut {
    fn from_iter<I: IntoIterator<Item = Range<i64>>>(ranges: I) -> Self {
        let mut cut = Self::default();
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            cut.ranges.push((range, cut.size()));
        }
        cut
    }
}

impl Cut {
    fn size(&self) -> i64 {
        self.ranges.last().map_or(0, |(range, before)| before + (range.end - range.start))
    }

    fn contains(&self, position: i64) -> bool {
        let after = self.ranges.partition_point(|(range, _)| range.end <= position);
        self.ranges.get(after).is_some_and(|(range, _)| range.contains(&position))
    }

    /// Where a position is afterwards. One that goes falls on the next that stays.
    fn renumber(&self, position: i64) -> i64 {
        match self.ranges.get(self.ranges.partition_point(|(range, _)| range.end <= position)) {
            Some((range, before)) => position.min(range.start) - before,
            None => position - self.size(),
        }
    }
}

/// What becomes of the values that point at positions, when some positions go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pointers {
    /// They follow their positions, and a row that points at one that goes is dropped.
    Drop,
    /// They follow their positions, or move to a neighbour. A graph's vertices merge along its edges.
    Merge,
    /// They stay as they are, if their bounds still allow it.
    Stay,
}

pub(super) struct Edit<'a> {
    pub reading: &'a Reading,
    pub values: Vec<i64>,
    /// By the leaf of the count.
    cuts: BTreeMap<usize, Cut>,
}

impl<'a> Edit<'a> {
    pub fn new(reading: &'a Reading) -> Self {
        Self {
            reading,
            values: reading.leaves.iter().map(|leaf| leaf.value).collect(),
            cuts: BTreeMap::new(),
        }
    }

    pub fn with(mut self, changes: impl IntoIterator<Item = (usize, i64)>) -> Self {
        changes.into_iter().for_each(|(leaf, value)| self.values[leaf] = value);
        self
    }

    /// The rows of a series that no cut takes. Edges are not in the order of vertices, so theirs all stay.
    pub fn rows(&self, series: &'a Series) -> Vec<&'a Node> {
        let length = series.rows.len() as i64;
        let is_cut = |row: i64| {
            series.counts.iter().any(|count| {
                let value = self.reading.leaves[*count].value;
                let position = match length {
                    _ if length == value => row,
                    _ if series.is_graph => return false,
                    _ if length + 1 == value => row + 1,
                    _ if value > 0 && length % value == 0 => row / (length / value),
                    _ => row,
                };
                self.cuts.get(count).is_some_and(|cut| cut.contains(position))
            })
        };
        series.rows.iter().zip(0..).filter(|(_, row)| !is_cut(*row)).map(|(node, _)| node).collect()
    }

    /// Removes the same positions from everything that a count governs. `None` if the count gets too small.
    pub fn cut(mut self, count: usize, cut: Cut, pointers: Pointers) -> Option<Self> {
        if pointers != Pointers::Stay {
            let mut dropped = BTreeMap::new();
            match pointers {
                Pointers::Merge => self.merge_vertices(count, &cut, &mut dropped),
                _ => drop(self.find_orphans(&self.reading.root, count, &cut, &mut dropped)),
            }
            for (leaf, value) in self.reading.leaves.iter().zip(&mut self.values) {
                if let Some((_, first)) = leaf.index.filter(|(to, _)| *to as usize == count) {
                    *value = cut.renumber(*value - i64::from(first)) + i64::from(first);
                }
            }
            for (count, mut rows) in dropped {
                rows.sort_unstable();
                rows.dedup();
                self.shorten(count, rows.iter().map(|&row| row..row + 1).collect())?;
            }
        }
        self.shorten(count, cut).map(|()| self)
    }

    fn shorten(&mut self, count: usize, cut: Cut) -> Option<()> {
        let leaf = self.reading.leaves[count];
        self.values[count] = leaf.value - cut.size();
        self.cuts.insert(count, cut);
        // A lower bound that depends on another count may have gone down with it.
        (self.values[count] >= leaf.low.min(1)).then_some(())
    }

    /// The position that a leaf points at, if it counts up to `count`.
    fn position(&self, leaf: usize, count: usize) -> Option<i64> {
        let (_, first) = self.reading.leaves[leaf].index.filter(|(to, _)| *to as usize == count)?;
        Some(self.values[leaf] - i64::from(first))
    }

    /// The count that lets a series lose rows without a change in `count`.
    fn own_count(&self, series: &Series, count: usize) -> Option<usize> {
        let &[own] = &series.counts[..] else { return None };
        let is_length = self.reading.leaves[own].value == series.rows.len() as i64;
        (own != count && series.first_leaf > count && is_length).then_some(own)
    }

    /// Notes the rows that point at positions that go. True if the node has such a pointer outside any such row.
    fn find_orphans(
        &self,
        node: &Node,
        count: usize,
        cut: &Cut,
        dropped: &mut BTreeMap<usize, Vec<i64>>,
    ) -> bool {
        if let Node::Leaf(leaf) = node {
            return self.position(*leaf, count).is_some_and(|position| cut.contains(position));
        }
        let rows = node.children().iter().zip(0..);
        let orphans: Vec<i64> =
            rows.filter(|(row, _)| self.find_orphans(row, count, cut, dropped)).map(|(_, at)| at).collect();
        if let Node::Series(series) = node
            && let Some(own) = self.own_count(series, count)
        {
            dropped.entry(own).or_default().extend(orphans);
            return false;
        }
        !orphans.is_empty()
    }

    /// Merges each vertex that goes into a neighbour, which keeps a tree a tree and a graph connected.
    fn merge_vertices(&mut self, count: usize, cut: &Cut, dropped: &mut BTreeMap<usize, Vec<i64>>) {
        let mut graphs = Vec::new();
        self.reading.root.each_series(&mut |series| graphs.extend(series.is_graph.then_some(series)));
        for graph in graphs {
            let ends = |row: &Node| {
                let [from, to] = [0, 1].map(|end| row.children()[end].leaf());
                Some([(from?, self.position(from?, count)?), (to?, self.position(to?, count)?)])
            };
            let Some(edges) = graph.rows.iter().map(ends).collect::<Option<Vec<_>>>() else { continue };
            // Each vertex that is cut is merged into a neighbour. A merged set has at most one uncut vertex, as its
            // root.
            let mut merged = Components::default();
            for &[(_, from), (_, to)] in &edges {
                let (from, to) = (merged.root(from), merged.root(to));
                if cut.contains(from) {
                    merged.join((from, to));
                } else if cut.contains(to) {
                    merged.join((to, from));
                }
            }
            let mut seen = HashSet::new();
            for (edge, row) in edges.iter().zip(0..) {
                let [from, to] = edge.map(|(leaf, position)| {
                    let root = merged.root(position);
                    self.values[leaf] += root - position;
                    root
                });
                let is_new = seen.insert((from.min(to), from.max(to))) && from != to;
                if !is_new
                    && [from, to] != edge.map(|(_, position)| position)
                    && let Some(own) = self.own_count(graph, count)
                {
                    dropped.entry(own).or_default().push(row);
                }
            }
        }
    }
}
