//! Lists all the small inputs of a shape.

use std::collections::BTreeSet;

use crate::dice::{Dice, Odometer};
use crate::rule::{Effect, Shape};
use crate::write::write;

/// A list is given up after so many attempts, or so many bytes.
const MOST_ATTEMPTS: usize = 4000;
const MOST_BYTES: usize = 1 << 20;

/// All the inputs whose choices are among the plainest few, for as many as can be counted, the smallest first. True if
/// they are all that the shape has.
pub(super) fn inputs(shape: &Shape, effects: &[Effect]) -> (Vec<String>, bool) {
    let mut all = Vec::new();
    let mut seen = BTreeSet::new();
    let mut breadth = 1;
    while let Some((inputs, is_complete)) = within(shape, effects, breadth) {
        all.extend(inputs.into_iter().filter(|it| seen.insert(it.clone())).map(|(_, input)| input));
        if is_complete || breadth > MOST_ATTEMPTS as u64 {
            return (all, is_complete);
        }
        breadth += 1 + breadth / 4;
    }
    (all, false)
}

/// The inputs, with their lengths, in which each choice has one of `breadth` values.
fn within(shape: &Shape, effects: &[Effect], breadth: u64) -> Option<(BTreeSet<(usize, String)>, bool)> {
    let mut inputs = BTreeSet::new();
    let mut dice = Dice::default();
    dice.odometer = Some(Odometer::new(breadth));
    dice.most_bytes = MOST_BYTES as i64;
    let mut bytes = 0;
    for _ in 0..MOST_ATTEMPTS {
        let input = write(shape, effects, None, &mut dice);
        bytes += input.as_ref().map_or(0, String::len);
        (bytes <= MOST_BYTES).then_some(())?;
        inputs.extend(input.filter(|it| shape.fits(it)).map(|it| (it.len(), it)));
        let odometer = dice.odometer.as_mut()?;
        if !odometer.advance() {
            let is_complete = odometer.is_complete && !inputs.is_empty();
            return Some((inputs, is_complete));
        }
    }
    None
}
