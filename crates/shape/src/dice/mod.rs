//! The choices that make one input.
//!
//! Random choices favour what breaks programs: small values, repeats, ties and extremes. A [`Scale`] says how large the
//! input gets. With an [`Odometer`], the choices are counted through in place of being drawn.
//!
//! A seed gives the same inputs on every machine, so every draw is of a fixed width.

mod numbers;
mod odometer;
mod words;

use std::sync::Arc;

use fastrand::Rng;

use self::numbers::Spread;
pub(super) use self::odometer::Odometer;
use crate::edges::Edge;
use crate::rule::MOST_BYTES;

/// A large input is given up at so many bytes.
const MOST_LARGE_BYTES: i64 = 16 << 20;

/// Numbers and words that a statement or a source mentions. An input often has to hold one to show a fault.
#[derive(Clone, Default)]
pub(super) struct Dictionary {
    pub numbers: Vec<i64>,
    pub words: Vec<String>,
}

/// How large an input gets.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// How far above its lower bound a length may go.
    pub size: i64,
    /// How many bits a number may have, unless its range has no such number.
    pub bits: u32,
    /// For an input whose lengths are as great as `size` allows, which of the worst cases it is.
    pub worst_case: Option<usize>,
}

impl Scale {
    /// How many worst cases there are before they repeat.
    pub const WORST_CASES: usize = numbers::WORST.len();

    /// The scale of the small inputs at this place in a run. Numbers grow slowly, since a brute force may take time in
    /// proportion to them.
    pub fn at(place: u64) -> Self {
        Self {
            size: 2 + (place / 4).isqrt().min(40) as i64,
            bits: (6 + place / 5).min(63) as u32,
            worst_case: None,
        }
    }
}

/// The choices for one input.
pub(super) struct Dice {
    rng: Rng,
    scale: Scale,
    /// Picks what stays the same through the input for each range and alphabet.
    distribution_seed: u64,
    /// In eighths, how often a value is made from earlier ones.
    echo: u8,
    /// How many draws have been refused. After some, the numbers of a range are no longer alike.
    refusals: u32,
    numbers: Vec<i64>,
    words: Vec<Vec<char>>,
    pub dictionary: Option<Arc<Dictionary>>,
    pub odometer: Option<Odometer>,
    /// Which row or item is being written, and of how many.
    pub position: (usize, usize),
    pub most_bytes: i64,
}

impl Default for Dice {
    fn default() -> Self {
        Self::new(0, 0, Scale::at(0))
    }
}

impl Dice {
    /// The dice for one attempt at an input.
    pub fn new(seed: u64, attempt: u64, mut scale: Scale) -> Self {
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ Rng::with_seed(!attempt).u64(..));
        let mut echo = 0;
        if scale.worst_case.is_none() {
            scale.size = [scale.size, scale.size.min(5), rng.i64(2..=scale.size)][usize::from(rng.u8(..3))];
            echo = [0, 0, 1, 4][usize::from(rng.u8(..4))];
        }
        Self {
            distribution_seed: rng.u64(..),
            rng,
            scale,
            echo,
            refusals: 0,
            numbers: Vec::new(),
            words: Vec::new(),
            dictionary: None,
            odometer: None,
            position: (0, 1),
            most_bytes: if scale.worst_case.is_some() { MOST_LARGE_BYTES } else { MOST_BYTES },
        }
    }

    /// Whether the choices are counted through, so that a refused one is not drawn again.
    pub fn is_counting(&self) -> bool {
        self.odometer.is_some()
    }

    pub fn note_refusal(&mut self) {
        self.refusals = self.refusals.saturating_add(1);
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        !self.is_counting() && self.rng.u32(..times) == 0
    }

    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        match &mut self.odometer {
            Some(odometer) => odometer.number(low, high),
            None => self.rng.i64(low..=high),
        }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i64 - 1) as usize
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.below(options.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        match &mut self.odometer {
            Some(odometer) => odometer.is_complete = false,
            None => (1..items.len()).for_each(|at| items.swap(at, self.below(at + 1))),
        }
    }

    /// Random numbers that are the same all through the input for one key. In half the inputs all keys share them.
    fn habit(&self, key: i64) -> Rng {
        let seed = self.distribution_seed;
        Rng::with_seed(if seed.is_multiple_of(2) { seed } else { seed ^ key as u64 })
    }

    /// A length. They get shorter once much is `written`, so that nesting does not multiply them.
    pub fn length(&mut self, low: i64, high: i64, written: usize) -> i64 {
        let Scale { size, worst_case, .. } = self.scale;
        let is_full =
            written as i64 > if worst_case.is_some() { 24 * size } else { 12 * size.pow(2).min(400) };
        let high = if self.is_counting() {
            high
        } else {
            high.min(low.saturating_add(if is_full { 2 } else { size }))
        };
        let length = match worst_case {
            _ if self.is_counting() => self.between(low, high),
            // Two lengths may have a bound on their product, which neither then reaches alone.
            Some(case) if case >= Scale::WORST_CASES && self.one_in(2) || self.refusals > 2 => {
                self.spread(Spread::Magnitude, low, high)
            }
            Some(_) => high,
            None if self.one_in(2) => self.between(low, high).max(self.between(low, high)),
            None => self.between(low, high),
        };
        self.numbers.push(length);
        length
    }

    /// A number of tests. A large input mostly has one large test, and sometimes very many.
    pub fn tests(&mut self, low: i64, high: i64, written: usize) -> i64 {
        let worst_case = self.scale.worst_case;
        match worst_case {
            Some(case) if case % 4 != 3 => 1.clamp(low, high),
            None if self.one_in(2) => self.between(low, high.min(low.saturating_add(1))),
            _ => self.length(low, high, written),
        }
    }

    /// How much of what is left of a sum the next of some rows may take.
    pub fn share(&self, left: i64, rows: usize) -> i64 {
        if self.scale.worst_case.is_some() {
            left / rows as i64
        } else {
            left.saturating_sub(rows as i64 - 1)
        }
    }

    /// The edges of a tree on these vertices: a path, a star, a binary tree or any other.
    pub fn tree(&mut self, low: i64, high: i64) -> Vec<Edge> {
        let mut vertices: Vec<i64> = (low..=high).collect();
        let scrambled = self.is_counting() || self.one_in(2);
        if scrambled {
            self.shuffle(&mut vertices);
        }
        let kind = match self.scale.worst_case {
            _ if self.is_counting() => 4,
            Some(case) => case % 5,
            None => self.below(8),
        };
        let edge = |at: usize| {
            let parent = match kind {
                0 => at - 1,
                1 => 0,
                2 => (at - 1) / 2,
                3 => at - 1 - self.below(at.min(2)),
                _ => self.below(at),
            };
            let (parent, child) = (vertices[parent], vertices[at]);
            if scrambled && self.one_in(2) { (child, parent) } else { (parent, child) }
        };
        (1..vertices.len()).map(edge).collect()
    }
}
