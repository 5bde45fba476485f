//! Where the inputs of a stress run come from, and how a failing one gets smaller.

use std::collections::HashSet;
use std::sync::Arc;

use super::dice::{Dice, Dictionary, Scale};
use super::edit::{Cut, Edit, Pointers};
use super::expr::Expr;
use super::learn::{self, Hypothesis};
use super::ranges::{Excess, Floor, Ranges, Reach};
use super::rule::{Rule, Shape};
use super::shrink::{shrink_by_shape, shrink_text};
use super::widen::{drawn, widen};
use super::write::write;
use crate::Oracle;

/// How many of the first inputs keep every property that the samples have, however likely it is to be chance.
pub(super) const CAUTIOUS_INPUTS: u64 = 150;

/// How far a search goes beyond the samples, and from which input on. The likelier a step is to break a promise of
/// the statement, the later it comes.
const STEPS: [(u64, Reach); 8] = [
    (0, Reach { top: 0, floor: Floor::Samples }),
    (50, Reach { top: 20, floor: Floor::Samples }),
    (100, Reach { top: 20, floor: Floor::One }),
    (CAUTIOUS_INPUTS, Reach { top: 100, floor: Floor::One }),
    (450, Reach { top: 1000, floor: Floor::One }),
    (650, Reach { top: 1_000_000_000, floor: Floor::One }),
    (800, Reach { top: 1_000_000_000, floor: Floor::Zero }),
    (950, Reach { top: 1_000_000_000, floor: Floor::Negative }),
];

/// A failure of at most so many bytes is not shrunk further at the risk of breaking a promise.
const SMALL_ENOUGH: usize = 60;

/// Larger samples are learned from, but not mutated.
const MOST_MUTATED_BYTES: usize = 4096;

/// The most numbers, and the most words, that are taken from sources and statements.
const MOST_MENTIONS: usize = 64;

/// Makes inputs like some samples or of a shape, and shrinks those that fail.
///
/// ```
/// use niblick_shape::Inputs;
///
/// let inputs = Inputs::learn(vec!["3\n5 9 5\n".into(), "4\n7 2 2 8\n".into()], &[]);
/// assert_eq!(inputs.shape().unwrap().to_string(), "n=1..4\nlist(n, 1..9)\n");
/// assert_eq!(inputs.explore(7).take(100).count(), 100);
/// ```
#[derive(Clone, Default)]
pub struct Inputs {
    samples: Vec<String>,
    shape: Option<Shape>,
    /// A second shape. Of a guess it is a narrower one, whose inputs are less likely to break a promise.
    cautious: Option<Shape>,
    hypotheses: Vec<Hypothesis>,
    trust: Trust,
    pub(super) dictionary: Arc<Dictionary>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Trust {
    /// The shape is learned, and nothing goes above the samples.
    #[default]
    WithinSamples,
    BeyondSamples,
    /// A user or a statement gave the shape, or a validator guards its inputs.
    Vouched,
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
        Self { samples, shape, cautious, hypotheses, ..Self::default() }
    }

    /// Makes inputs by a shape that is known to be right, and by changing these samples.
    pub fn given(shape: Shape, samples: Vec<String>) -> Self {
        Self { samples, shape: Some(shape), trust: Trust::Vouched, ..Self::default() }
    }

    /// Makes some of the inputs by another's shape. A validator must guard them.
    pub fn mix(&mut self, other: &Self) {
        self.cautious = other.shape.clone();
    }

    /// Favours the numbers and the quoted texts of a source or a statement.
    pub fn favour(
        &mut self,
        numbers: impl IntoIterator<Item = i64>,
        words: impl IntoIterator<Item = String>,
    ) {
        fn add<T: PartialEq>(list: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
            for item in more {
                if list.len() < MOST_MENTIONS && !list.contains(&item) {
                    list.push(item);
                }
            }
        }
        let dictionary = Arc::make_mut(&mut self.dictionary);
        add(&mut dictionary.numbers, numbers);
        add(&mut dictionary.words, words);
    }

    /// Lets the later inputs of a learned shape have larger and smaller values than the samples.
    pub fn go_beyond_samples(&mut self) {
        if self.trust == Trust::WithinSamples {
            self.trust = Trust::BeyondSamples;
        }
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
            self.trust = Trust::Vouched;
        }
    }

    /// The shape, unless the samples fit none. They are then mutated word by word.
    pub fn shape(&self) -> Option<&Shape> {
        self.shape.as_ref()
    }

    /// Whether its largest inputs can be trusted to be valid.
    pub fn is_vouched(&self) -> bool {
        self.trust == Trust::Vouched
    }

    pub(super) fn small_samples(&self) -> Vec<&str> {
        self.samples.iter().map(String::as_str).filter(|sample| sample.len() <= MOST_MUTATED_BYTES).collect()
    }

    fn ranges(&self, shape: &Shape) -> Ranges {
        Ranges::new(shape, self.samples.iter().map(String::as_str))
    }

    /// The shapes that make inputs, each with the place in a run from which it is used. The widest is the last.
    pub(super) fn stages(&self) -> Vec<(u64, Shape)> {
        let Some(shape) = &self.shape else { return Vec::new() };
        let cautious = self.cautious.as_ref();
        match self.trust {
            Trust::Vouched => cautious.into_iter().chain([shape]).map(|shape| (0, shape.clone())).collect(),
            Trust::WithinSamples => {
                [0, CAUTIOUS_INPUTS].into_iter().zip(cautious.into_iter().chain([shape]).cloned()).collect()
            }
            Trust::BeyondSamples => {
                let [cautious, likely] = [cautious.unwrap_or(shape), shape].map(|shape| self.ranges(shape));
                let ranges = |place| if place < CAUTIOUS_INPUTS { &cautious } else { &likely };
                STEPS.iter().map(|&(place, reach)| (place, ranges(place).stretched(reach))).collect()
            }
        }
    }

    /// The values of an input that go beyond those of the samples.
    pub fn excesses(&self, input: &str) -> Vec<Excess> {
        self.stages().last().map_or(Vec::new(), |(_, widest)| self.ranges(widest).excesses(input))
    }

    /// The smallest failure that the oracle leads to. An input that fits no shape loses lines, words and characters.
    pub fn shrink(&self, input: &str, oracle: &mut dyn Oracle<String>) -> String {
        let mut input = input.to_owned();
        if self.trust == Trust::Vouched {
            let small = self
                .shape
                .iter()
                .chain(&self.cautious)
                .find_map(|shape| shrink_by_shape(shape, &input, oracle));
            return small.unwrap_or_else(|| shrink_text(input, oracle));
        }
        // Each shape is tried with the narrowest bounds that hold the input.
        let steps = if self.trust == Trust::BeyondSamples { &STEPS[..] } else { &STEPS[..1] };
        let shrink = |shape: &Option<Shape>,
                      lowest: Floor,
                      highest: Floor,
                      input: &str,
                      oracle: &mut dyn Oracle<String>| {
            let ranges = self.ranges(shape.as_ref()?);
            let mut reaches =
                steps.iter().map(|&(_, it)| Reach { floor: it.floor.clamp(highest, lowest), ..it });
            reaches.find_map(|reach| shrink_by_shape(&ranges.stretched(reach), input, oracle))
        };
        // First comes a failure that is no smaller than the samples, if such a one can be short.
        let has_short_sample = self.samples.iter().any(|sample| sample.len() <= 5 * SMALL_ENOUGH);
        let mut above =
            [&self.cautious, &self.shape].into_iter().filter(|_| has_short_sample && steps.len() > 1);
        if let Some(small) =
            above.find_map(|shape| shrink(shape, Floor::Samples, Floor::Samples, &input, oracle))
        {
            oracle.keep();
            input = small;
        }
        match shrink(&self.cautious, Floor::One, Floor::One, &input, oracle) {
            Some(small) if small.len() <= SMALL_ENOUGH => return small,
            Some(smaller) => input = smaller,
            None => {}
        }
        shrink(&self.shape, Floor::Negative, Floor::One, &input, oracle)
            .unwrap_or_else(|| shrink_text(input, oracle))
    }

    /// The input with each of its long lists and series of rows cut to half its length.
    pub fn halved(&self, input: &str) -> Option<String> {
        let (shape, reading) =
            self.shape.iter().chain(&self.cautious).find_map(|it| Some((it, it.read(input)?)))?;
        let mut edit = Edit::new(&reading);
        for count in reading.root.counts().into_iter().filter(|&count| reading.leaves[count].value > 20) {
            let length = reading.leaves[count].value;
            edit = edit.cut(count, Cut::from_iter(std::iter::once(length / 2..length)), Pointers::Stay)?;
        }
        write(shape, &shape.effects(), Some(&edit), &mut Dice::default())
            .filter(|half| half.len() < input.len())
    }

    /// An input that starts with a number of tests, as an input for each test alone.
    pub fn split(&self, input: &str) -> Option<Vec<String>> {
        let (_, shape) = self.stages().pop()?;
        let [Rule::Line(first), Rule::Repeat(repeat)] = &shape.rules[..] else { return None };
        let (reading, effects) = (shape.read(input)?, shape.effects());
        let tests = reading.root.children()[1].children().len() as i64;
        // Rows of one line are tests only if the statement calls their count so.
        let are_tests = matches!(repeat.count.exact(), Some(&Expr::Name(name)) if repeat.body.len() > 1 || shape.names[name].eq_ignore_ascii_case("t"));
        (first.items.len() == 1 && are_tests && reading.leaves[0].value == tests).then_some(())?;
        let alone = |test: i64| {
            let edit =
                Edit::new(&reading).cut(0, Cut::from_iter([0..test, test + 1..tests]), Pointers::Stay)?;
            write(&shape, &effects, Some(&edit), &mut Dice::default()).filter(|it| it.starts_with("1\n"))
        };
        (0..tests).map(alone).collect()
    }
}

impl From<Shape> for Inputs {
    fn from(shape: Shape) -> Self {
        Self::given(shape, Vec::new())
    }
}

impl Shape {
    /// Different small inputs of this shape, which slowly grow. A seed always gives the same ones.
    pub fn inputs(&self, seed: u64) -> impl Iterator<Item = String> {
        let effects = self.effects();
        let mut seen = HashSet::new();
        let mut attempts = 0..;
        std::iter::from_fn(move || {
            let place = seen.len() as u64;
            (0..3000).zip(&mut attempts).find_map(|(misses, attempt)| {
                let mut dice = Dice::new(seed, attempt, Scale::at(place + misses));
                write(self, &effects, None, &mut dice).filter(|it| self.fits(it) && seen.insert(it.clone()))
            })
        })
    }
}
