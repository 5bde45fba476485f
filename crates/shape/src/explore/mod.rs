//! The order in which a stress run tries inputs.
//!
//! An [`Explorer`] mixes five sources, so that a run of any length has had some of each: every small input in turn,
//! random inputs, changes to inputs whose output was rare, `bisection` towards the places where the output changes, and
//! worst cases that grow to the largest size.

mod bisection;
mod small;

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use self::bisection::Bisection;
use crate::dice::{Dice, Scale};
use crate::inputs::{CAUTIOUS_INPUTS, Inputs};
use crate::mutate::{mutate_values, mutate_words};
use crate::ranges::{Extent, Ranges};
use crate::rule::{Effect, Shape};
use crate::write::write;

/// A run ends when this many attempts in a row give nothing new, or give this many bytes that are not new.
const MOST_MISSES: u64 = 3000;
const MOST_WASTED_BYTES: usize = 1 << 24;

/// Inputs that are changed or bisected have at most so many bytes.
const MOST_PARENT_BYTES: usize = 2048;

/// How many outputs have their inputs kept as parents, and how many inputs each has.
const OUTPUTS_KEPT: usize = 200;
const PARENTS_KEPT: usize = 8;

/// The worst cases start at this place in a run, and come after every so many inputs. After the first round they
/// come ten times as seldom.
const FIRST_LARGE: u64 = 300;
const LARGE_GAP: u64 = 12;

/// The sizes of the first worst cases. The rest have the last.
const LADDER: [i64; 5] = [300, 2000, 15_000, 100_000, 2_000_000];

/// The outputs so far, by the keys of their inputs. `None` is for an input that has no output yet, or got none.
type Outputs = HashMap<u64, Option<u64>>;

fn key(input: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(input)
}

struct Stage {
    first_place: u64,
    shape: Shape,
    effects: Vec<Effect>,
}

/// Different inputs, as an iterator that learns from their outputs. It ends only when hardly any more are to be found.
pub struct Explorer<'a> {
    inputs: &'a Inputs,
    samples: Vec<&'a str>,
    stages: Vec<Stage>,
    seed: u64,
    attempts: u64,
    /// How many inputs it has given, and how many of them were worst cases.
    place: u64,
    large: usize,
    next_large: u64,
    outputs: Outputs,
    /// The small inputs that are still to come, and whether they are all that the shape has.
    small: VecDeque<String>,
    is_countable: bool,
    /// Some inputs for each of some outputs.
    parents: Vec<(u64, VecDeque<String>)>,
    bisections: Vec<Bisection>,
    probes: VecDeque<String>,
    /// The bits of the largest number that has had an output, once some input has had none.
    answered_bits: u32,
    has_unanswered: bool,
    covered: Option<Ranges>,
}

impl Inputs {
    /// A search through different inputs. A seed gives the same ones as long as it is told the same outputs.
    pub fn explore(&self, seed: u64) -> Explorer<'_> {
        Explorer::new(self, seed)
    }
}

impl<'a> Explorer<'a> {
    pub(super) fn new(inputs: &'a Inputs, seed: u64) -> Self {
        let stage =
            |(first_place, shape): (u64, Shape)| Stage { first_place, effects: shape.effects(), shape };
        let stages: Vec<Stage> = inputs.stages().into_iter().map(stage).collect();
        // Beyond the samples, the small inputs are those of the widest stage that has no zeros of its own making.
        let counted = stages.iter().rfind(|stage| stage.first_place <= CAUTIOUS_INPUTS);
        let (small, is_complete) =
            counted.map(|it| small::inputs(&it.shape, &it.effects)).unwrap_or_default();
        Self {
            inputs,
            samples: inputs.small_samples(),
            covered: stages.last().map(|widest| Ranges::new(&widest.shape, [])),
            is_countable: is_complete
                && stages.last().is_some_and(|last| last.first_place <= CAUTIOUS_INPUTS),
            stages,
            seed,
            attempts: 0,
            place: 0,
            large: 0,
            next_large: FIRST_LARGE,
            outputs: HashMap::new(),
            small: small.into(),
            parents: Vec::new(),
            bisections: Vec::new(),
            probes: VecDeque::new(),
            answered_bits: 0,
            has_unanswered: false,
        }
    }

    /// Learns the output of an input: a number that is the same for equal outputs, or `None` if it got none.
    pub fn record(&mut self, input: &str, output: Option<u64>) {
        self.outputs.insert(key(input), output);
        self.has_unanswered |= output.is_none() && input.len() <= MOST_PARENT_BYTES;
        let Some(output) = output else { return };
        self.covered.iter_mut().for_each(|covered| covered.add(input));
        if input.len() > MOST_PARENT_BYTES {
            return;
        }
        let digits = input.split(|c: char| !c.is_ascii_digit()).map(str::len).max().unwrap_or(0);
        self.answered_bits = self.answered_bits.max(digits.min(18) as u32 * 10 / 3);
        let known = self.parents.iter().position(|(other, _)| *other == output);
        let at = known.unwrap_or_else(|| {
            // The first outputs stay, since they are of the smallest inputs.
            let at = match self.parents.len() {
                OUTPUTS_KEPT => OUTPUTS_KEPT / 2 + (output % (OUTPUTS_KEPT as u64 / 2)) as usize,
                length => length,
            };
            self.parents.splice(at..(at + 1).min(self.parents.len()), [(output, VecDeque::new())]);
            at
        });
        let parents = &mut self.parents[at].1;
        parents.push_front(input.into());
        parents.truncate(PARENTS_KEPT);
    }

    /// Takes the next step of each bisection. Call it when all the inputs so far have been recorded.
    pub fn reflect(&mut self) {
        const BISECTIONS: usize = 2;
        let Some(stage) = self.stages.iter().rfind(|stage| stage.first_place <= self.place) else { return };
        if !self.probes.is_empty() || self.place < FIRST_LARGE / 2 || self.parents.is_empty() {
            return;
        }
        self.bisections.retain_mut(|bisection| bisection.narrow(&self.outputs));
        let mut dice = Dice::new(!self.seed, self.place, Scale::at(self.place));
        for _ in self.bisections.len()..BISECTIONS {
            let (output, parents) = dice.pick(&self.parents);
            self.bisections.extend(Bisection::new(&stage.shape, &parents[0], *output, &mut dice));
        }
        for bisection in &mut self.bisections {
            self.probes.extend(bisection.probes(&stage.shape, &stage.effects));
        }
    }

    /// The values and lengths of the inputs that have had an output.
    pub fn covered(&self) -> Vec<Extent> {
        self.covered.as_ref().map_or(Vec::new(), Ranges::extents)
    }

    /// Whether it has given every input that the shape has.
    pub fn is_exhausted(&self) -> bool {
        self.is_countable && self.small.is_empty()
    }

    /// `misses` counts the attempts since the last new input. They make the sizes grow, in case the small inputs have
    /// run out.
    fn attempt(&mut self, misses: u64, is_large: bool) -> Option<String> {
        self.attempts += 1;
        let progress = self.place + misses;
        let mut scale = Scale::at(progress);
        let mut chooser = Dice::new(!self.seed, !self.attempts, scale);
        let open = self.stages.iter().take_while(|stage| stage.first_place <= progress).count();
        let counts = !is_large && (self.inputs.is_vouched() || progress >= CAUTIOUS_INPUTS);
        if let Some(probe) = self.probes.pop_front() {
            return Some(probe);
        } else if counts && (misses > 20 || chooser.one_in(4) || self.is_countable) && !self.small.is_empty()
        {
            // Few enough inputs are tried from both ends, since the largest are the likeliest to fail.
            let from_end = self.is_countable && self.place > 100 && chooser.one_in(3);
            return if from_end { self.small.pop_back() } else { self.small.pop_front() };
        } else if open == 0 {
            return (!self.samples.is_empty()).then(|| mutate_words(&self.samples, &mut chooser));
        }
        let Stage { shape, effects, .. } =
            &self.stages[if chooser.one_in(3) { chooser.below(open) } else { open - 1 }];

        if is_large {
            // A size that gave no input may have been too much.
            let size = (LADDER[self.large.min(LADDER.len() - 1)] >> (5 * misses)).max(2);
            let case = (self.large + 1).saturating_sub(LADDER.len());
            scale = Scale { size, bits: 63, worst_case: Some(case) };
        } else if progress >= 100 && chooser.one_in(12) {
            let size = *chooser.pick(&[30, 100, 100, 200]);
            scale = Scale { size, worst_case: Some(chooser.below(4 * Scale::WORST_CASES)), ..scale };
        }
        if self.has_unanswered && !is_large && !chooser.one_in(8) {
            scale.bits = scale.bits.min(self.answered_bits.max(4));
        }
        let mut dice = Dice::new(self.seed, self.attempts, scale);
        dice.dictionary = Some(self.inputs.dictionary.clone());
        let parent = match chooser.below(12) {
            _ if scale.worst_case.is_some() || progress < 50 => None,
            0 if !self.samples.is_empty() => Some(*chooser.pick(&self.samples)),
            1..4 if !self.parents.is_empty() => {
                let (_, parents) = chooser.pick(&self.parents);
                Some(&*parents[chooser.below(parents.len())])
            }
            _ => None,
        };
        let input = match parent {
            Some(parent) => {
                write(shape, effects, Some(&mutate_values(&shape.read(parent)?, &mut dice)?), &mut dice)
            }
            None => write(shape, effects, None, &mut dice),
        };
        // A shape can be ambiguous, and an input that it reads otherwise could not be shrunk.
        input.filter(|input| input.len() > 1 << 16 || shape.fits(input))
    }
}

impl Iterator for Explorer<'_> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let mut wasted = 0;
        let is_large_due =
            self.inputs.is_vouched() && self.place >= self.next_large && self.probes.is_empty();
        for misses in 0..MOST_MISSES {
            if self.is_exhausted() || wasted > MOST_WASTED_BYTES {
                break;
            }
            let Some(input) = self.attempt(misses, is_large_due && misses < 3) else { continue };
            if self.outputs.contains_key(&key(&input)) {
                wasted += input.len();
                continue;
            }
            self.outputs.insert(key(&input), None);
            self.place += 1;
            if is_large_due {
                self.large += 1;
                let is_first_round = self.large < LADDER.len() + Scale::WORST_CASES;
                self.next_large = self.place + if is_first_round { LARGE_GAP } else { 10 * LARGE_GAP };
            }
            return Some(input);
        }
        None
    }
}
