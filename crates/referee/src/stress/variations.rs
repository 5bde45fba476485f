//! Inputs that differ from a test in a few values, and that a learned shape would not make.
//!
//! A question may forbid them, so no answer is blamed for one. But an answer that gets shorter must stay right on them.

use std::ops::Range;

use fastrand::Rng;
use niblick_formats::literal::Literal;

use super::maker::{literal_numbers, quoted_texts};

/// Changes arguments by the numbers, the words and the letters that some sources spell out.
pub(super) struct Variations {
    numbers: Vec<i64>,
    words: Vec<String>,
    letters: Vec<char>,
    random: Rng,
}

impl Variations {
    pub fn new(sources: &[String], seed: u64) -> Self {
        let mut numbers =
            Vec::from_iter(sources.iter().flat_map(|source| literal_numbers(source)).chain([1, 2]));
        let mut words = Vec::from_iter(sources.iter().flat_map(|source| quoted_texts(source)));
        let mut letters = Vec::from_iter(words.concat().chars().filter(|&it| it >= ' '));
        words.retain(|word| word.len() > 1 && word.chars().all(char::is_alphanumeric));
        numbers.sort_unstable();
        numbers.dedup();
        letters.sort_unstable();
        letters.dedup();
        Self { numbers, words, letters, random: Rng::with_seed(seed) }
    }

    /// The same arguments, with up to three changes.
    pub fn of(&mut self, arguments: &[Literal]) -> Vec<Literal> {
        let mut arguments = arguments.to_vec();
        for _ in 0..self.random.usize(1..=3) {
            self.change_one(&mut arguments);
        }
        arguments
    }

    fn change_one(&mut self, values: &mut [Literal]) {
        let empties = self.random.usize(..12) == 0;
        match self.random.choice(values) {
            Some(Literal::List(items)) if empties => items.clear(),
            Some(Literal::List(items)) if self.random.usize(..4) == 0 && !items.is_empty() => {
                let at = self.random.usize(..items.len());
                items.insert(at, items[at].clone());
            }
            Some(Literal::List(items)) => self.change_one(items),
            Some(Literal::Dictionary(entries)) if !entries.is_empty() => {
                let at = self.random.usize(..entries.len());
                let (key, value) = entries.remove(at);
                let mut entry = [key, value];
                self.change_one(&mut entry);
                if self.random.usize(..4) > 0 && entries.iter().all(|(key, _)| *key != entry[0]) {
                    entries.insert(at, entry.into());
                }
            }
            Some(Literal::String(text)) if empties => text.clear(),
            Some(Literal::String(text)) => self.change_text(text),
            Some(Literal::Number(number)) if number.is_integer() => *number = self.number().into(),
            _ => {}
        }
    }

    fn number(&mut self) -> i128 {
        i128::from(self.numbers[self.random.usize(..self.numbers.len())]) + self.random.i128(-1..=1)
    }

    /// The place of one of a text's runs of some ASCII characters.
    fn any_run(&mut self, text: &str, is_wanted: fn(&u8) -> bool) -> Option<Range<usize>> {
        let mut end = 0;
        let runs = text.as_bytes().chunk_by(|one, other| is_wanted(one) == is_wanted(other));
        self.random.choice(Vec::from_iter(runs.filter_map(|run| {
            end += run.len();
            is_wanted(&run[0]).then(|| end - run.len()..end)
        })))
    }

    fn change_text(&mut self, text: &mut String) {
        if let Some(span) = self.any_run(text, u8::is_ascii_digit).filter(|_| self.random.usize(..3) > 0) {
            let width = if text[span.clone()].starts_with('0') { span.len() } else { 0 };
            return text.replace_range(span, &format!("{:0width$}", self.number().abs()));
        }
        if let Some(span) =
            self.any_run(text, u8::is_ascii_alphabetic).filter(|_| self.random.usize(..3) == 0)
            && let Some(word) = self.random.choice(&self.words)
        {
            return text.replace_range(span, word);
        }
        let mut letters = Vec::from_iter(text.chars());
        // A text with words may have any letter, in either case, and any sign.
        let is_prose = letters.iter().any(char::is_ascii_lowercase);
        let letter = match self.random.usize(..4) {
            0 if is_prose => Some(self.random.char(' '..='~')),
            0 | 1 => self.random.choice(&letters).copied(),
            _ => self.random.choice(&self.letters).or(letters.first()).copied(),
        };
        let start = self.random.usize(..=letters.len());
        let end = (start + self.random.usize(..=1)).min(letters.len());
        letters.splice(start..end, letter.filter(|_| self.random.usize(..6) > 0));
        *text = String::from_iter(letters);
    }
}
