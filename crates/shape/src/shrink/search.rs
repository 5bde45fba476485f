//! What every way of shrinking shares: one order, and the search for slices to remove.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use crate::Oracle;

/// The smallest failing input so far, and the means to improve on it.
pub(super) struct Search<'a> {
    oracle: &'a mut dyn Oracle<String>,
    pub best: String,
    /// Whether the oracle has stopped drawing candidates.
    pub out_of_time: bool,
}

impl<'a> Search<'a> {
    pub fn new(best: String, oracle: &'a mut dyn Oracle<String>) -> Self {
        Self { oracle, best, out_of_time: false }
    }

    /// Takes the first candidate that is simpler and fails, and gives its label. Simpler is shorter, or as long
    /// and earlier in the alphabet, so shrinking always ends.
    pub fn first<T>(&mut self, candidates: impl Iterator<Item = (T, String)>) -> Option<T> {
        if self.out_of_time {
            return None;
        }
        let key = |text: &str| BuildHasherDefault::<DefaultHasher>::new().hash_one(text);
        let mut drawn = Vec::new();
        let mut exhausted = false;
        let mut simpler = candidates.filter(|(_, text)| (text.len(), text) < (self.best.len(), &self.best));
        let found = self.oracle.first_failing(&mut std::iter::from_fn(|| {
            let next = simpler.next();
            exhausted = next.is_none();
            let (label, text) = next?;
            drawn.push((key(&text), label));
            Some(text)
        }));
        drop(simpler);
        self.out_of_time = found.is_none() && !exhausted;
        self.best = found?;
        let wanted = key(&self.best);
        drawn.into_iter().find(|(key, _)| *key == wanted).map(|(_, label)| label)
    }
}

/// The slices to try to remove from a sequence: halves, then quarters, and so on down to single items.
#[derive(Clone, Copy)]
pub(super) struct Slices {
    width: i64,
    start: i64,
    thorough: bool,
}

impl Slices {
    /// How many slices of one width may fail in a row, unless the search is thorough.
    const PATIENCE: usize = 12;

    /// A thorough search tries every slice of each width, and in a short sequence narrow slices anywhere.
    pub fn new(length: i64, thorough: bool) -> Self {
        Self { width: length, start: 0, thorough }
    }

    /// Those still to try in a sequence of this length, each with the search that goes on once it is removed.
    pub fn remaining(self, length: i64) -> impl Iterator<Item = (Self, Range<i64>)> {
        let Self { width: widest, start, thorough } = self;
        let narrower = move |&width: &i64| match width {
            ..=1 => None,
            2..=4 if thorough => Some(width - 1),
            _ => Some(width - width / 2),
        };
        std::iter::successors(Some(widest.max(1)), narrower).flat_map(move |width| {
            let step = if thorough && width <= 4 && length <= 32 { 1 } else { width };
            let starts = (if width == widest { start } else { 0 }..length).step_by(step as usize);
            let slices =
                starts.map(move |start| (Self { width, start, thorough }, start..length.min(start + width)));
            slices.take(if thorough { usize::MAX } else { Self::PATIENCE })
        })
    }
}
