//! Lightning: every bolt must be legal, and all of them together must fit a law.

mod evidence;
mod sample;

use niblick_lightning::{Bolt, Error};
use niblick_referee::Fault;

use self::sample::Sample;
use super::{Audit, Puzzle};
use crate::Randomness;

pub(crate) struct Lightning {
    randomness: Randomness,
}

impl Lightning {
    pub fn new(randomness: Randomness) -> Self {
        Self { randomness }
    }
}

impl Puzzle for Lightning {
    /// The depth.
    type Case = usize;

    const RANDOM: bool = true;
    const HANDFUL: usize = usize::MAX;
    const OUTPUT_KEPT: usize = 200_000;

    fn cases(&self, seed: u64) -> Box<dyn Iterator<Item = usize>> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let depth = move |number: usize| match number % 50 {
            0 => 100,
            24 => rng.u8(1..=5),
            49 => rng.u8(6..50),
            _ => rng.u8(50..=100),
        };
        Box::new([15, 1, 2].into_iter().chain((0..).map(depth)).map(usize::from))
    }

    fn input(depth: &usize) -> String {
        format!("{depth}\n")
    }

    fn expected(depth: &usize) -> String {
        format!("a legal bolt of depth {depth}")
    }

    fn check(&self, input: &str, _: &str, output: &str) -> Result<(), Fault> {
        let depth: usize = input.trim().parse().unwrap_or_default();
        let bolt: Bolt = output.parse().map_err(|error: Error| match output.contains(['/', '\\']) {
            true => Fault::wrong("an illegal bolt", format!("the bolt is illegal at {error}")),
            false => Fault::Unreadable("expected rows of `/`, `\\` and spaces".into()),
        })?;
        let reason = || format!("the bolt's depth is {}, not {depth}", bolt.depth());
        match bolt.depth().cmp(&depth) {
            // Unreadable and not wrong, so that a program that died halfway down is reported as a crash.
            std::cmp::Ordering::Less => Err(Fault::Unreadable(reason())),
            std::cmp::Ordering::Greater => Err(Fault::wrong("a deeper bolt", reason())),
            std::cmp::Ordering::Equal => Ok(()),
        }
    }

    fn audit(&self) -> Option<Box<dyn Audit<usize>>> {
        Some(Box::new(Sample::new(self.randomness)))
    }

    fn size(&depth: &usize) -> usize {
        depth
    }

    fn smaller(&self, &depth: &usize) -> Vec<usize> {
        let ladder = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, depth - 1];
        ladder.into_iter().filter(|rung| (1..depth).contains(rung)).collect()
    }
}
