//! Random choices that favour what breaks programs: small values, repeats, ties and extremes.
//!
//! A seed keeps its inputs for good, so every draw is of a fixed width and their order must not change.

use fastrand::Rng;

use super::decimal;
use super::edges::Edge;
use super::rule::{Real, Word};

/// How the numbers of one range are spread in one input.
#[derive(Clone, Copy)]
enum Spread {
    /// Within 2 of the plainest.
    Tiny,
    Small,
    Uniform,
    /// With any number of bits equally likely.
    Magnitude,
    Extreme,
    /// Just below the upper bound.
    High,
    /// Any of those, for each number anew.
    Mixed,
}

const SPREADS: [Spread; 10] = {
    use Spread::*;
    [Tiny, Small, Small, Uniform, Uniform, Magnitude, Extreme, High, Mixed, Mixed]
};

/// The choices for one input.
pub(super) struct Dice {
    rng: Rng,
    /// How far above its lower bound a length may go.
    size: i64,
    /// Picks what stays the same through the input for each range and alphabet.
    temper: u64,
    /// In eighths, how often a value repeats an earlier one.
    echo: u8,
    numbers: Vec<i64>,
    words: Vec<Vec<char>>,
}

impl Dice {
    /// The dice for one attempt at the input at this place in a run. Later inputs are larger.
    pub fn new(seed: u64, attempt: u64, place: u64) -> Self {
        let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ Rng::with_seed(!attempt).u64(..));
        let most = 2 + (place / 4).isqrt() as i64;
        let size = match rng.u8(..16) {
            0 if place >= 500 => 6 * most,
            0..8 => most,
            _ => rng.i64(2..=most),
        };
        let echo = [0, 0, 1, 4][usize::from(rng.u8(..4))];
        Self { temper: rng.u64(..), rng, size, echo, numbers: Vec::new(), words: Vec::new() }
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.rng.u32(..times) == 0
    }

    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        self.rng.i64(low..=high)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.rng.u64(..count as u64) as usize
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        &options[self.below(options.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|at| items.swap(at, self.below(at + 1)));
    }

    /// Random numbers that are the same all through the input for one key. In half the inputs all keys share them.
    fn habit(&self, key: i64) -> Rng {
        Rng::with_seed(if self.temper.is_multiple_of(2) { self.temper } else { self.temper ^ key as u64 })
    }

    /// A length. They get shorter once much is `written`, so that nesting does not multiply them.
    pub fn length(&mut self, low: i64, high: i64, written: usize) -> i64 {
        let room = if written as i64 > 12 * self.size.pow(2).min(400) { 2 } else { self.size };
        let high = high.min(low.saturating_add(room));
        let length = self.between(low, high);
        let length = if self.one_in(2) { length.max(self.between(low, high)) } else { length };
        self.numbers.push(length);
        length
    }

    pub fn number(&mut self, low: i64, high: i64) -> i64 {
        let mut echoed = None;
        if !self.numbers.is_empty() && self.rng.u8(..8) < self.echo {
            let earlier = self.below(self.numbers.len());
            let step = *self.pick(&[0, 0, 0, 0, 1, -1]);
            echoed = self.numbers[earlier].checked_add(step).filter(|value| (low..=high).contains(value));
        }
        let spread = SPREADS[usize::from(self.habit(low ^ high).u8(..SPREADS.len() as u8))];
        let value = echoed.unwrap_or_else(|| self.spread(spread, low, high));
        self.numbers.push(value);
        value
    }

    fn spread(&mut self, spread: Spread, low: i64, high: i64) -> i64 {
        let plainest = 0.clamp(low, high);
        let (centre, reach) = match spread {
            Spread::Tiny => (plainest, 2),
            Spread::Small => (plainest, 3 + 2 * self.size),
            Spread::Uniform => (plainest, i64::MAX),
            Spread::Magnitude => (plainest, 1 << self.rng.u32(..=high.abs_diff(low).max(1).ilog2().min(62))),
            Spread::Extreme => (*self.pick(&[low, high, high, plainest]), i64::from(self.one_in(4))),
            Spread::High => (high, self.size),
            Spread::Mixed => {
                let spread = *self.pick(&SPREADS[..8]);
                return self.spread(spread, low, high);
            }
        };
        self.between(centre.saturating_sub(reach).max(low), centre.saturating_add(reach).min(high))
    }

    /// A real, often with fewer places than it may have.
    pub fn real(&mut self, real: &Real) -> i64 {
        let step = decimal::unit(self.habit(real.high).u32(..=real.places.1));
        let low = real.low.div_euclid(step) + i64::from(real.low.rem_euclid(step) > 0);
        let high = real.high.div_euclid(step);
        if low <= high { self.number(low, high) * step } else { self.number(real.low, real.high) }
    }

    /// One of `count` letters, options or alternatives. An input often uses only a few, or mostly one.
    pub fn option(&mut self, count: usize) -> usize {
        let mut habit = self.habit(count as i64);
        let few = match habit.u8(..6) {
            0 | 1 => 2,
            2 => 3,
            3 if !self.one_in(5) => 1,
            _ => count,
        };
        let first = if habit.bool() { 0 } else { habit.u64(..count as u64) as usize };
        (first + self.below(few.min(count))) % count
    }

    /// The letters of a word whose length may be from `low` to `high`.
    pub fn word(&mut self, word: &Word, low: i64, high: i64, written: usize) -> Vec<char> {
        let length = self.length(low, high, written) as usize;
        self.numbers.pop();
        let mut letters: Vec<char> = Vec::new();
        let mut pieces = false;
        if !self.words.is_empty() && self.rng.u8(..8) < self.echo {
            let earlier = self.below(self.words.len());
            letters.extend(self.words[earlier].iter().filter(|c| word.alphabet.binary_search(c).is_ok()));
        } else if !word.favourites.is_empty() && self.habit(high).u8(..4) > 0 {
            pieces = self.habit(high).u8(..4) == 1 || self.one_in(6);
            letters.extend(self.favourite(word).chars());
        }
        let length = if letters.is_empty() || pieces { length } else { letters.len() };
        if pieces {
            letters = self.patchwork(word, length);
        }
        let length = length.max(letters.len()).clamp(low as usize, high as usize);
        letters.resize_with(length, || word.alphabet[self.option(word.alphabet.len())]);
        if low < high && self.one_in(12) {
            (0..length / 2).for_each(|at| letters[length - 1 - at] = letters[at]);
        }
        self.words.push(letters.clone());
        letters
    }

    fn favourite<'a>(&mut self, word: &'a Word) -> &'a str {
        &word.favourites[self.option(word.favourites.len())]
    }

    /// Favourites with slips in them: letters lost, doubled, swapped or added.
    fn patchwork(&mut self, word: &Word, length: usize) -> Vec<char> {
        let mut letters: Vec<char> = self.favourite(word).chars().collect();
        for _ in 0..length / 6 {
            letters.extend(self.favourite(word).chars());
        }
        for _ in 0..self.between(1, 3) {
            let at = self.below(letters.len() + 1);
            match self.rng.u8(..5) {
                0 if at < letters.len() => drop(letters.remove(at)),
                1 if at < letters.len() => letters.insert(self.below(letters.len()), letters[at]),
                2 if at + 1 < letters.len() => letters.swap(at, at + 1),
                3 if at < letters.len() => letters[at] = *self.pick(&word.alphabet),
                _ => letters.insert(at, *self.pick(&word.alphabet)),
            }
        }
        letters
    }

    /// The edges of a tree on these vertices: a path, a star, a binary tree or any other.
    pub fn tree(&mut self, low: i64, high: i64) -> Vec<Edge> {
        let mut vertices: Vec<i64> = (low..=high).collect();
        let scrambled = self.one_in(2);
        if scrambled {
            self.shuffle(&mut vertices);
        }
        let kind = self.rng.u8(..8);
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
