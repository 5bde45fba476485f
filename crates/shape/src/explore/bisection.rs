//! Finds two neighbouring values of one number in an input that give different outputs.
//!
//! A program that rounds in the wrong way, or that has `<` for `<=`, is wrong only at such a place.

use super::{Outputs, key};
use crate::dice::Dice;
use crate::edit::Edit;
use crate::rule::{Effect, Shape};
use crate::write::write;

/// How many values are tried at once.
const PROBES: u32 = 7;

/// A number with fewer values than this meets its boundaries by chance.
const LEAST_VALUES: u64 = 200;

pub(super) struct Bisection {
    input: String,
    leaf: usize,
    output: u64,
    /// A value that gives the output, and one in the direction of the search.
    near: i64,
    far: i64,
    /// Whether `far` is known to give another output.
    has_change: bool,
    /// The values between the two that were last tried, each with the key of its input.
    tried: Vec<(i64, u64)>,
}

impl Bisection {
    /// Picks a number of an input that gave this output.
    pub fn new(shape: &Shape, input: &str, output: u64, dice: &mut Dice) -> Option<Self> {
        let reading = shape.read(input)?;
        let counts = reading.root.counts();
        let is_wide = |at: &usize| {
            let leaf = reading.leaves[*at];
            leaf.unit.is_some() && leaf.high.abs_diff(leaf.low) >= LEAST_VALUES && !counts.contains(at)
        };
        let wide = Vec::from_iter((0..reading.leaves.len()).filter(is_wide));
        let leaf = *wide.get(dice.below(wide.len().max(1)))?;
        let far = *dice.pick(&[reading.leaves[leaf].low, reading.leaves[leaf].high]);
        let near = reading.leaves[leaf].value;
        Some(Self { input: input.into(), leaf, output, near, far, has_change: false, tried: Vec::new() })
    }

    /// The inputs to try next. Their steps grow until a change is known, so that the nearest change is found.
    pub fn probes(&mut self, shape: &Shape, effects: &[Effect]) -> Vec<String> {
        let distance = self.near.abs_diff(self.far);
        let step = |nth: u32| match self.has_change {
            true => (u128::from(distance) * u128::from(nth) / u128::from(PROBES + 1)) as u64,
            false => distance >> (distance.max(1).ilog2() * (PROBES - nth) / (PROBES - 1)),
        };
        let value = |step| {
            if self.near < self.far {
                self.near.saturating_add_unsigned(step)
            } else {
                self.near.saturating_sub_unsigned(step)
            }
        };
        let values = Vec::from_iter((1..=PROBES).map(step).map(value));
        let Some(reading) = shape.read(&self.input).filter(|it| self.leaf < it.leaves.len()) else {
            return Vec::new();
        };
        let changed = |value: i64| {
            let edit = Edit::new(&reading).with([(self.leaf, value)]);
            Some((
                value,
                write(shape, effects, Some(&edit), &mut Dice::default()).filter(|it| shape.fits(it))?,
            ))
        };
        let probes = Vec::from_iter(values.into_iter().filter_map(changed));
        self.tried = probes.iter().map(|(value, input)| (*value, key(input))).collect();
        probes.into_iter().map(|(_, input)| input).collect()
    }

    /// Takes in the outputs of the last probes. False if nothing is left to find.
    pub fn narrow(&mut self, outputs: &Outputs) -> bool {
        let before = self.near.abs_diff(self.far);
        for (value, key) in self.tried.drain(..) {
            match outputs.get(&key).copied().flatten() {
                Some(output) if output == self.output => self.near = value,
                Some(_) => {
                    (self.far, self.has_change) = (value, true);
                    break;
                }
                None => return false,
            }
        }
        self.has_change && (2..before).contains(&self.near.abs_diff(self.far))
    }
}
