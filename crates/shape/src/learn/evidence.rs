//! How often chance alone would give a property, and how much that takes to believe it.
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

/// A chance that counts as seldom.
pub(super) const SELDOM: f64 = 0.04;

/// People write examples in order without meaning to, so order takes more evidence.
pub(super) const RARELY: f64 = 0.002;

impl Stance {
    pub(super) fn believes(self, chance: f64, threshold: f64) -> bool {
        self != Self::Likely || chance < threshold
    }

    /// The lower bound for values down to `least`. Positive ones may go down to `floor`.
    pub(super) fn low(self, least: i64, floor: i64) -> i64 {
        if self == Self::Tight { least } else { least.min(floor) }
    }
}

/// That an event of this chance happens so many times running.
pub(super) fn running(chance: f64, times: usize) -> f64 {
    (0..times.min(200)).map(|_| chance).product()
}

/// That so many draws from so many values all differ.
pub(super) fn distinct(draws: usize, values: f64) -> f64 {
    (0..draws).map(|taken| (1.0 - taken as f64 / values).max(0.0)).product()
}

/// That the different values of a list are in order.
pub(super) fn sorted(list: &[i64]) -> f64 {
    (1..=list.chunk_by(|a, b| a == b).count().min(30)).map(|count| 1.0 / count as f64).product()
}

/// Whether a list is like `1 2 3 4`, which people write for want of anything better, and which shows nothing.
pub(super) fn is_filler(list: &[i64]) -> bool {
    list.len() <= 10 && list.windows(2).all(|pair| pair[1].abs_diff(pair[0]) == list[1].abs_diff(list[0]))
}

/// That no vertex of a random graph is alone, which is most of being connected.
pub(super) fn connected(vertices: i64, edges: usize) -> f64 {
    let alone = (0..edges).map(|_| 1.0 - 2.0 / vertices.max(2) as f64).product::<f64>();
    (0..vertices).map(|_| 1.0 - alone).product()
}

/// How many integers there are from the least of these to the greatest.
pub(super) fn spread(values: impl Iterator<Item = i64> + Clone) -> f64 {
    values.clone().max().unwrap_or(0).abs_diff(values.min().unwrap_or(0).min(1)) as f64 + 1.0
}
