//! Draws words, and one of several options.

use super::Dice;
use crate::rule::Word;

impl Dice {
    /// One of `count` letters, options or alternatives. An input often uses only a few, or mostly one.
    pub fn option(&mut self, count: usize) -> usize {
        if self.is_counting() {
            return self.below(count);
        }
        if self.scale.worst_case.is_some() {
            let spread = self.usual_spread(count as i64);
            return self.spread(spread, 0, count as i64 - 1) as usize;
        }
        let mut habit = self.habit(count as i64);
        let few = match habit.u8(..6) {
            _ if self.refusals > 3 => count,
            0 | 1 => 2,
            2 => 3,
            3 if !self.one_in(5) => 1,
            _ => count,
        };
        // The few are neighbours, or any.
        let nth = self.below(few.min(count));
        match habit.u8(..3) {
            _ if few == count => nth,
            0 => nth,
            1 => (habit.u64(..count as u64) as usize + nth) % count,
            _ => std::iter::repeat_with(|| habit.u64(..count as u64) as usize).nth(nth).unwrap_or(0),
        }
    }

    /// The letters of a word whose length may be from `low` to `high`.
    pub fn word(&mut self, word: &Word, low: i64, high: i64, written: usize) -> Vec<char> {
        let length = self.length(low, high, written) as usize;
        self.numbers.pop();
        let is_plain = self.is_counting() || self.scale.worst_case.is_some();
        let mut letters = if is_plain { Vec::new() } else { self.borrowed(word, length, high) };
        let length =
            if letters.is_empty() { length } else { letters.len() }.clamp(low as usize, high as usize);
        letters.truncate(length);
        let outer = self.position;
        while letters.len() < length {
            self.position = (letters.len(), length);
            letters.push(word.alphabet[self.option(word.alphabet.len())]);
        }
        self.position = outer;
        if self.one_in(12) {
            (0..length / 2).for_each(|at| letters[length - 1 - at] = letters[at]);
        }
        self.words.extend((!is_plain).then(|| letters.clone()));
        letters
    }

    /// An earlier word of the input, or one made of favourites. It is empty if a new word is to be drawn.
    fn borrowed(&mut self, word: &Word, length: usize, key: i64) -> Vec<char> {
        let is_letter = |letter: &char| word.alphabet.binary_search(letter).is_ok();
        if !self.words.is_empty() && self.rng.u8(..8) < self.echo {
            let earlier = self.below(self.words.len());
            let mut letters: Vec<char> = self.words[earlier].iter().copied().filter(is_letter).collect();
            if self.one_in(2) {
                self.slip(word, &mut letters);
            }
            return letters;
        }
        let kind = self.habit(key).u8(..8);
        let dictionary = self.dictionary.clone();
        let mentioned =
            dictionary.iter().flat_map(|it| &it.words).filter(|it| it.chars().all(|c| is_letter(&c)));
        let favourites: Vec<&String> =
            word.favourites.iter().chain(mentioned).filter(|it| !it.is_empty()).collect();
        if favourites.is_empty() || kind >= if word.favourites.is_empty() { 4 } else { 6 } {
            return Vec::new();
        }
        let mut letters: Vec<char> = favourites[self.option(favourites.len())].chars().collect();
        if kind == 0 || kind >= 4 && !self.one_in(6) {
            return letters;
        }
        while letters.len() < length {
            letters.extend(favourites[self.option(favourites.len())].chars());
        }
        (0..self.between(0, 3)).for_each(|_| self.slip(word, &mut letters));
        letters
    }

    /// Loses, doubles, swaps, changes or adds a letter.
    fn slip(&mut self, word: &Word, letters: &mut Vec<char>) {
        let at = self.below(letters.len() + 1);
        match self.rng.u8(..5) {
            0 if at < letters.len() => drop(letters.remove(at)),
            1 if at < letters.len() => letters.insert(self.below(letters.len()), letters[at]),
            2 if at + 1 < letters.len() => letters.swap(at, at + 1),
            3 if at < letters.len() => letters[at] = *self.pick(&word.alphabet),
            _ => letters.insert(at, *self.pick(&word.alphabet)),
        }
    }
}
