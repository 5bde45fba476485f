//! Where the inputs of a stress run come from, and how a failing one gets smaller.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::dice::Dice;
use super::learn::{self, Hypothesis};
use super::mutate::{mutate_values, mutate_words};
use super::rule::Shape;
use super::shrink::{shrink_by_shape, shrink_text};
use super::widen::{drawn, widen};
use super::write::write;
use crate::Oracle;

/// How many of the first inputs keep every property that the samples have, however likely it is to be chance.
const CAUTIOUS_INPUTS: u64 = 150;

/// A failure of at most so many bytes is not shrunk further at the risk of breaking a promise.
const SMALL_ENOUGH: usize = 60;

/// Larger samples are learned from, but not mutated.
const MOST_MUTATED_BYTES: usize = 4096;

/// A run ends when this many attempts in a row give nothing new.
const MOST_MISSES: u64 = 3000;

/// Makes inputs like some samples or of a shape, and shrinks those that fail.
///
/// ```
/// use niblick_shape::Inputs;
///
/// let inputs = Inputs::learn(vec!["3\n5 9 5\n".into(), "4\n7 2 2 8\n".into()], &[]);
/// assert_eq!(inputs.shape().unwrap().to_string(), "n=1..4\nlist(n, 1..9)\n");
/// assert_eq!(inputs.generate(7).take(100).count(), 100);
/// ```
#[derive(Clone)]
pub struct Inputs {
    samples: Vec<String>,
    shape: Option<Shape>,
    /// A narrower shape, whose inputs are less likely to break a promise.
    cautious: Option<Shape>,
    hypotheses: Vec<Hypothesis>,
    /// Whether a validator guards the inputs, so that shrinking needs no caution.
    is_widened: bool,
}

impl Inputs {
    /// Learns a shape from whole inputs. `words` are tried wherever they fit, as the samples' own words are.
    pub fn learn(samples: Vec<String>, words: &[String]) -> Self {
        let hypotheses = learn::from_inputs(&samples, words);
        Self::learned(samples, hypotheses)
    }

    /// Learns from the arguments of calls: one [`Literal`](niblick_formats::literal::Literal) a line, as it displays.
    pub fn learn_arguments(samples: Vec<String>, words: &[String]) -> Self {
        let hypotheses = learn::from_arguments(&samples, words);
        Self::learned(samples, hypotheses)
    }

    fn learned(samples: Vec<String>, hypotheses: Vec<Hypothesis>) -> Self {
        let shape = hypotheses.first().map(|best| best.likely.clone());
        let cautious = hypotheses.first().map(|best| best.cautious.clone());
        Self { samples, shape, cautious, hypotheses, is_widened: false }
    }

    /// Keeps to what the samples show, with no value below theirs, as befits many outputs of one generator.
    pub fn tighten(&mut self) {
        if let Some(best) = self.hypotheses.first() {
            self.shape = Some(best.tight.clone());
            self.cautious = None;
        }
    }

    /// Lets a validator choose among the shapes that fit the samples, and loosens that one as far as it allows.
    /// Inputs may still be invalid afterwards.
    pub fn widen(&mut self, is_valid: &mut dyn FnMut(&str) -> bool) {
        const TRIALS: usize = 12;
        let mut best: Option<(usize, &Shape)> = None;
        for Hypothesis { likely, .. } in &self.hypotheses {
            let is_alone = self.hypotheses.len() == 1;
            let valid = drawn(likely, 50).take(TRIALS).filter(|input| is_alone || is_valid(input)).count();
            // The hypotheses come likeliest first, so a later one must make clearly more valid inputs to win.
            if best.is_none_or(|(most, _)| valid > most + 1) {
                best = Some((valid, likely));
            }
            if valid + 1 >= TRIALS {
                break;
            }
        }
        if let Some((_, likely)) = best {
            let wide = widen(likely.clone(), &self.small_samples(), is_valid);
            self.cautious = Some(likely.clone());
            self.shape = Some(wide);
            self.is_widened = true;
        }
    }

    /// The shape, unless the samples fit none. They are then mutated word by word.
    pub fn shape(&self) -> Option<&Shape> {
        self.shape.as_ref()
    }

    fn small_samples(&self) -> Vec<&str> {
        self.samples.iter().map(String::as_str).filter(|sample| sample.len() <= MOST_MUTATED_BYTES).collect()
    }

    /// Different inputs, small at first and growing. They end only when hardly any more are to be found.
    pub fn generate(&self, seed: u64) -> impl Iterator<Item = String> {
        let samples = self.small_samples();
        let shapes: Vec<(&Shape, Vec<bool>)> =
            self.cautious.iter().chain(&self.shape).map(|shape| (shape, shape.counts())).collect();
        let mut is_cautious = true;
        different(seed, move |dice, place, misses| {
            is_cautious &= place < CAUTIOUS_INPUTS && misses < 30;
            let Some((shape, counts)) =
                (if is_cautious || dice.one_in(8) { shapes.first() } else { shapes.last() })
            else {
                return (!samples.is_empty()).then(|| mutate_words(&samples, dice));
            };
            if samples.is_empty() || place < 50 || !dice.one_in(6) {
                return shape.draw(counts, dice);
            }
            let reading = shape.read(dice.pick::<&str>(&samples))?;
            write(shape, counts, Some(&mutate_values(&reading, dice)?), dice)
                .filter(|input| shape.fits(input))
        })
    }

    /// The smallest failure that the oracle leads to. An input that fits no shape loses lines, words and characters.
    pub fn shrink(&self, input: &str, oracle: &mut dyn Oracle<String>) -> String {
        let cautious = self.cautious.as_ref().filter(|_| !self.is_widened);
        let input = match cautious.and_then(|shape| shrink_by_shape(shape, input, oracle)) {
            Some(small) if small.len() <= SMALL_ENOUGH => return small,
            Some(smaller) => smaller,
            None => input.into(),
        };
        let small = self.shape.as_ref().and_then(|shape| shrink_by_shape(shape, &input, oracle));
        small.unwrap_or_else(|| shrink_text(input, oracle))
    }
}

impl From<Shape> for Inputs {
    fn from(shape: Shape) -> Self {
        Self {
            samples: Vec::new(),
            shape: Some(shape),
            cautious: None,
            hypotheses: Vec::new(),
            is_widened: false,
        }
    }
}

impl Shape {
    /// Different inputs of this shape, small at first and growing. A seed always gives the same ones.
    pub fn inputs(&self, seed: u64) -> impl Iterator<Item = String> {
        let counts = self.counts();
        different(seed, move |dice, _, _| self.draw(&counts, dice))
    }

    fn draw(&self, counts: &[bool], dice: &mut Dice) -> Option<String> {
        // A shape can be ambiguous, and an input that it reads otherwise could not be shrunk.
        write(self, counts, None, dice).filter(|input| input.len() > 1 << 20 || self.fits(input))
    }
}

/// The results of `attempt` that are new. It is told how many there have been, and how many misses since the last.
fn different(
    seed: u64,
    mut attempt: impl FnMut(&mut Dice, u64, u64) -> Option<String>,
) -> impl Iterator<Item = String> {
    let hasher = RandomState::new();
    let mut seen = HashSet::new();
    let mut attempts = 0..;
    std::iter::from_fn(move || {
        let place = seen.len() as u64;
        let mut wasted = 0;
        for (misses, number) in (0..MOST_MISSES).zip(&mut attempts) {
            // Misses make the sizes grow, in case the small inputs have run out.
            match attempt(&mut Dice::new(seed, number, place + misses), place, misses) {
                Some(input) if seen.insert(hasher.hash_one(&input)) => return Some(input),
                Some(_) if wasted > 1 << 24 => break,
                Some(input) => wasted += input.len(),
                None => {}
            }
        }
        None
    })
}
