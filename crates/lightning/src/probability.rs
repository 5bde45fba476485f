//! How likely a bolt is. Each choice is among equals, so the answer is one over a product of small counts.

use std::{f64::consts::LOG10_2, fmt};

use num_bigint::BigUint;

use crate::{Law, Move, Tip};

/// The greatest depth at which a [`Probability`] has its exact fraction.
pub const MAX_EXACT_DEPTH: usize = 1000;

/// The chance that a law gives a bolt, among all bolts of its depth.
///
/// It displays as the fraction if it has one. `{:e}` gives three figures, however small it is.
///
/// ```
/// use niblick_lightning::{Bolt, Law};
///
/// let probability = "/\\\n /\\".parse::<Bolt>()?.probability(Law::Uniform);
/// assert_eq!(probability.fraction().unwrap(), "1/33");
/// assert_eq!(format!("{probability:e}"), "3.03e-2");
/// assert!((probability.log2() + 5.044).abs() < 0.001);
/// # Ok::<(), niblick_lightning::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Probability {
    denominator: Option<BigUint>,
    log2: f64,
}

impl Probability {
    /// The exact value, such as `1/36`. `None` beyond [`MAX_EXACT_DEPTH`].
    pub fn fraction(&self) -> Option<String> {
        self.denominator.as_ref().map(|denominator| format!("1/{denominator}"))
    }

    /// The fraction's denominator, least significant byte first, for any library of big integers. The
    /// numerator is always 1.
    pub fn denominator_le_bytes(&self) -> Option<Vec<u8>> {
        self.denominator.as_ref().map(BigUint::to_bytes_le)
    }

    /// The logarithm to base 2, which is negative.
    pub fn log2(&self) -> f64 {
        self.log2
    }
}

impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fraction().unwrap_or_else(|| format!("about {self:e}")))
    }
}

impl fmt::LowerExp for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let log10 = self.log2 * LOG10_2;
        let figures = (100.0 * 10f64.powf(log10 - log10.floor())).round() as u32;
        let (figures, carry) = if figures == 1000 { (100, 1) } else { (figures, 0) };
        f.pad(&format!("{}.{:02}e{}", figures / 100, figures % 100, log10.floor() as i64 + carry))
    }
}

/// The probability under one law of the rows so far.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    law: Law,
    depth: usize,
    /// The latest counts, multiplied. The earlier ones are in `settled`.
    pending: u64,
    settled: Probability,
}

impl Tally {
    pub fn new(law: Law) -> Self {
        Self { law, depth: 0, pending: 1, settled: Probability { denominator: Some(1u8.into()), log2: 0.0 } }
    }

    pub fn add_row(&mut self, tips: &[Tip]) {
        self.depth += 1;
        if self.depth > MAX_EXACT_DEPTH {
            self.settled.denominator = None;
        }
        let neighbours = tips.windows(2).filter(|pair| pair[0].x() + 2 == pair[1].x());
        let all_end = |tips: &[Tip]| tips.iter().all(|tip| tip.choice() == Move::End);
        let law = self.law;
        let coins = 2 * tips.len();
        // A blocked tip tosses one coin of its two, and a forced tip has three moves in place of both.
        let mut in_turn = |blocked: usize, forced: bool| {
            self.divide(coins - blocked - 2 * usize::from(forced), usize::from(forced), 0);
        };
        match law {
            Law::Classic => in_turn(
                neighbours.filter(|pair| pair[0].choice().goes_right()).count(),
                all_end(&tips[..tips.len() - 1]),
            ),
            Law::Mirrored => {
                in_turn(neighbours.filter(|pair| pair[1].choice().goes_left()).count(), all_end(&tips[1..]))
            }
            // A shared corner has three states and any other two, and the empty row is not legal.
            Law::Uniform => {
                let shared = neighbours.count();
                self.divide(coins - 2 * shared, shared, 1);
            }
        }
    }

    pub fn finish(mut self) -> Probability {
        self.settle();
        self.settled
    }

    /// Divides the probability by `2^twos * 3^threes - less`.
    #[inline]
    fn divide(&mut self, twos: usize, threes: usize, less: u8) {
        if twos + 2 * threes < 64 {
            let count = (3u64.pow(threes as u32) << twos) - u64::from(less);
            self.pending = self.pending.checked_mul(count).unwrap_or_else(|| {
                self.settle();
                count
            });
        } else {
            // The count is over 2^50, so `less` is lost in the logarithm's rounding.
            self.settled.log2 -= twos as f64 + threes as f64 * 3f64.log2();
            if let Some(denominator) = &mut self.settled.denominator {
                *denominator *= (BigUint::from(3u8).pow(threes as u32) << twos) - less;
            }
        }
    }

    fn settle(&mut self) {
        self.settled.log2 -= (self.pending as f64).log2();
        if let Some(denominator) = &mut self.settled.denominator {
            *denominator *= self.pending;
        }
        self.pending = 1;
    }
}
