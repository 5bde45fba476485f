//! Which sets of edges a graph allows.

use std::collections::{HashMap, HashSet};

use super::rule::{Graph, GraphOption};

pub(super) type Edge = (i64, i64);

/// Sets of vertices that edges have joined. It holds only those vertices, so a range may be huge.
#[derive(Default)]
pub(super) struct Components {
    parents: HashMap<i64, i64>,
    /// How many edges have joined two sets.
    pub joins: i64,
}

impl Components {
    pub fn root(&mut self, mut vertex: i64) -> i64 {
        while let Some(&parent) = self.parents.get(&vertex) {
            let above = self.parents.get(&parent).copied().unwrap_or(parent);
            self.parents.insert(vertex, above);
            vertex = above;
        }
        vertex
    }

    /// Puts the first end's set under the second's root. False if they were one set.
    pub fn join(&mut self, (from, to): Edge) -> bool {
        let (from, to) = (self.root(from), self.root(to));
        if from != to {
            self.parents.insert(from, to);
            self.joins += 1;
        }
        from != to
    }
}

/// The edges of one graph so far.
pub(super) struct EdgeSet<'a> {
    graph: &'a Graph,
    vertices: (i64, i64),
    seen: HashSet<Edge>,
    pub components: Components,
}

impl<'a> EdgeSet<'a> {
    pub fn new(graph: &'a Graph, vertices: (i64, i64)) -> Self {
        Self { graph, vertices, seen: HashSet::new(), components: Components::default() }
    }

    /// The edge with its ends in the order that the graph wants.
    pub fn turned(&self, (from, to): Edge) -> Edge {
        if self.graph.has(GraphOption::Ordered) && from > to { (to, from) } else { (from, to) }
    }

    /// Takes an edge, unless the graph forbids it.
    pub fn add(&mut self, edge: Edge) -> bool {
        let (from, to) = edge;
        let key = if self.graph.has(GraphOption::Directed) { edge } else { (from.min(to), from.max(to)) };
        let allowed = [from, to].iter().all(|end| (self.vertices.0..=self.vertices.1).contains(end))
            && self.turned(edge) == edge
            && (from != to || self.graph.has(GraphOption::Loops))
            && (self.graph.has(GraphOption::Multi) || self.seen.insert(key));
        if allowed && self.graph.has(GraphOption::Connected) {
            self.components.join(edge);
        }
        allowed
    }

    /// How many more edges it takes to connect the graph, if it must be connected.
    pub fn missing(&self) -> i64 {
        let needed = self.vertices.1.saturating_sub(self.vertices.0).max(0);
        if self.graph.has(GraphOption::Connected) { needed - self.components.joins } else { 0 }
    }
}
