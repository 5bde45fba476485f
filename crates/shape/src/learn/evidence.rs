//! The properties that samples may have, how often chance alone gives each, and when one is believed.
//!
//! Only `*` and `/` are used, since they round alike everywhere and a seed must keep its inputs.

/// How readily a property of all the samples is taken for a promise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    /// Only if chance would seldom give it.
    Likely,
    /// Always. Its inputs are the least likely to break a promise, so they are tried first.
    Cautious,
    /// Always, and no value goes below those seen.
    Tight,
}

/// Something that holds in all the samples, with what its chance depends on.
#[derive(Clone, Copy)]
pub(super) enum Property<'a> {
    /// A value that varies has equalled an earlier one so many times. Arguments have had one length so many times.
    Equal(usize),
    EqualLengths(usize),
    /// A value has been at or above an earlier one so many times, or strictly above.
    AtLeast(usize),
    Above(usize),
    /// A value has been at or below an earlier one so many times, and a count has.
    AtMost(usize),
    CountAtMost(usize),
    /// A field of a row, or an item of a list, has kept within the count of them, which is this chance.
    FieldWithinCount(f64),
    ItemWithinCount(f64),
    /// These lists are permutations.
    Permutation(&'a [Vec<i64>]),
    /// These lists are in order. A later column of rows is less often promised to be.
    Sorted(&'a [Vec<i64>]),
    LaterColumnSorted(&'a [Vec<i64>]),
    /// Series of these lengths have no repeats, with so many values to draw from.
    Distinct(&'a [usize], f64),
    DistinctIfSorted(&'a [usize], f64),
    /// So many edges have their smaller end first.
    Ordered(usize),
    /// Graphs of so many vertices and edges are connected.
    Connected(&'a [(i64, usize)]),
    /// No letter comes in two positions of these short words.
    Classes {
        words: usize,
        letters: usize,
    },
}

impl Property<'_> {
    /// The chance that random samples have it, and the odds that a problem promises it. People write examples in order
    /// without meaning to, so order has low odds.
    fn chance_and_odds(self) -> (f64, f64) {
        let of_all =
            |lists: &[Vec<i64>], chance: fn(&[i64]) -> f64| lists.iter().map(|list| chance(list)).product();
        let differ =
            |lengths: &[usize], values| lengths.iter().map(|&length| distinct(length, values)).product();
        match self {
            Self::Equal(times) => (running(0.4, times), 0.04),
            Self::EqualLengths(times) => (running(0.3, times), 0.04),
            Self::AtLeast(times) | Self::AtMost(times) => (running(0.5, times), 0.04),
            Self::Above(times) => (running(0.7, times), 0.04),
            Self::CountAtMost(times) | Self::Ordered(times) => (running(0.5, times), 0.002),
            Self::FieldWithinCount(chance) => (chance, 0.04),
            Self::ItemWithinCount(chance) => (chance, 0.002),
            Self::Permutation(lists) => (of_all(lists, permutation), 0.04),
            Self::Sorted(lists) => (of_all(lists, sorted), 0.002),
            Self::LaterColumnSorted(lists) => (of_all(lists, sorted), 0.000_004),
            Self::Distinct(lengths, values) => (differ(lengths, values), 0.01),
            Self::DistinctIfSorted(lengths, values) => (differ(lengths, values), 0.5),
            Self::Connected(graphs) => {
                (graphs.iter().map(|&(vertices, edges)| connected(vertices, edges)).product(), 0.04)
            }
            Self::Classes { words, letters } => (running(1.0 - 1.0 / letters as f64, words * words), 0.2),
        }
    }
}

impl Stance {
    /// The one rule for accepting a property: a promise explains it better than chance does.
    pub(super) fn believes(self, property: Property) -> bool {
        let (chance, odds) = property.chance_and_odds();
        self != Self::Likely || chance < odds
    }

    /// The lower bound for values down to `least`. Positive ones may go down to `floor`.
    pub(super) fn low(self, least: i64, floor: i64) -> i64 {
        if self == Self::Tight { least } else { least.min(floor) }
    }
}

/// That an event of this chance happens so many times running.
fn running(chance: f64, times: usize) -> f64 {
    (0..times.min(200)).map(|_| chance).product()
}

/// That so many draws from so many values all differ.
fn distinct(draws: usize, values: f64) -> f64 {
    (0..draws).map(|taken| (1.0 - taken as f64 / values).max(0.0)).product()
}

/// That a list of small numbers has each number up to its length once.
fn permutation(list: &[i64]) -> f64 {
    distinct(list.len(), list.len() as f64 + 1.0) / (list.len() + 1) as f64
}

/// That the different values of a list are in order.
fn sorted(list: &[i64]) -> f64 {
    (1..=list.chunk_by(|a, b| a == b).count().min(30)).map(|count| 1.0 / count as f64).product()
}

/// Whether a list is like `1 2 3 4`, which people write for want of anything better, and which shows nothing.
pub(super) fn is_filler(list: &[i64]) -> bool {
    list.len() <= 10 && list.windows(2).all(|pair| pair[1].abs_diff(pair[0]) == list[1].abs_diff(list[0]))
}

/// That no vertex of a random graph is alone, which is most of being connected.
fn connected(vertices: i64, edges: usize) -> f64 {
    let alone = (0..edges).map(|_| 1.0 - 2.0 / vertices.max(2) as f64).product::<f64>();
    (0..vertices).map(|_| 1.0 - alone).product()
}

/// How many integers there are from the least of these to the greatest.
pub(super) fn spread(values: impl Iterator<Item = i64> + Clone) -> f64 {
    values.clone().max().unwrap_or(0).abs_diff(values.min().unwrap_or(0).min(1)) as f64 + 1.0
}
