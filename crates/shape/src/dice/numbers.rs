//! Draws numbers.

use super::Dice;
use crate::decimal;
use crate::rule::Real;

/// How the numbers of one range are spread in one input.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spread {
    /// Within 2 of the plainest.
    Tiny,
    Small,
    Uniform,
    /// With any number of bits equally likely.
    Magnitude,
    Extreme,
    /// Just below the upper bound.
    High,
    /// Next to a power of two or ten, a square or a cube.
    Round,
    /// Next to a number of the dictionary.
    Mentioned,
    /// Close to each other, anywhere in the range.
    Close,
    Highest,
    Lowest,
    /// From the lowest to the highest, along a list or down the rows.
    Rising,
    Falling,
    Alternating,
    /// Any of the first kinds, for each number anew.
    Mixed,
}

use Spread::*;

const SINGLE: [Spread; 12] =
    [Tiny, Small, Small, Uniform, Uniform, Magnitude, Magnitude, Extreme, High, Round, Mentioned, Close];

/// The spreads that make programs slow, or their sums large.
pub(super) const WORST: [Spread; 8] = [Uniform, Highest, Lowest, Uniform, Rising, Falling, Alternating, Tiny];

impl Dice {
    pub fn number(&mut self, low: i64, high: i64) -> i64 {
        if self.is_counting() {
            return self.between(low, high);
        }
        let (plainest, reach) = (0.clamp(low, high), i64::MAX >> (63 - self.scale.bits));
        let (low, high) = match self.scale.bits {
            63 => (low, high),
            _ => (low.max(plainest.saturating_sub(reach)), high.min(plainest.saturating_add(reach))),
        };
        let echoes = !self.numbers.is_empty() && self.rng.u8(..8) < self.echo;
        let echoed = echoes.then(|| self.echoed()).flatten().filter(|value| (low..=high).contains(value));
        let spread = self.usual_spread(low ^ high);
        let value = echoed.unwrap_or_else(|| self.spread(spread, low, high));
        self.numbers.push(value);
        value
    }

    /// The spread that this input has for the range with this key.
    pub(super) fn usual_spread(&mut self, key: i64) -> Spread {
        let mut habit = self.habit(key);
        let spread = match (self.scale.worst_case, habit.u8(..16)) {
            (Some(case), _) if case < WORST.len() => WORST[case],
            (_, 0) | (Some(_), ..8) => WORST[usize::from(habit.u8(..WORST.len() as u8))],
            (_, 12..) => Mixed,
            _ => SINGLE[usize::from(habit.u8(..SINGLE.len() as u8))],
        };
        let is_pattern = matches!(spread, Rising | Falling | Alternating);
        match spread {
            _ if self.refusals > 3 && self.one_in(2) => Uniform,
            _ if is_pattern && self.position.1 == 1 => Mixed,
            _ => spread,
        }
    }

    /// A value that has a simple relation to earlier ones.
    fn echoed(&mut self) -> Option<i64> {
        let [one, other] = [(); 2].map(|()| self.rng.u64(..self.numbers.len() as u64) as usize);
        let (one, other) = (self.numbers[one], self.numbers[other]);
        let value = match self.rng.u8(..12) {
            0 => one.checked_add(other),
            1 => one.checked_sub(other),
            2 => one.checked_mul(other),
            3 => one.checked_mul(*self.pick(&[2, 2, 3, 10, -1])),
            4 => Some(one / 2),
            _ => Some(one),
        };
        value?.checked_add(*self.pick(&[0, 0, 0, 0, 1, -1]))
    }

    pub(super) fn spread(&mut self, spread: Spread, low: i64, high: i64) -> i64 {
        let plainest = 0.clamp(low, high);
        let most_bits = high.abs_diff(low).max(1).ilog2().min(61) + 1;
        let (at, count) = self.position;
        let along = |steps: usize| {
            (i128::from(low) + i128::from(high.abs_diff(low)) * steps as i128 / (count.max(2) - 1) as i128)
                as i64
        };
        let (centre, reach) = match spread {
            Tiny => (plainest, 2),
            Small => (plainest, 3 + 2 * self.scale.size),
            Uniform => (plainest, i64::MAX),
            Magnitude => (plainest, 1 << self.rng.u32(..=most_bits)),
            Extreme => (*self.pick(&[low, high, high, plainest]), i64::from(self.one_in(4))),
            High => (high, self.scale.size),
            Round => {
                let top: i64 = 1 << self.rng.u32(..=most_bits);
                let value = self.rng.i64(top / 2..=top).max(1);
                let cube = self.rng.i64(1..=1 << (top.ilog2() / 3)).pow(3);
                let round = *self.pick(&[top, top, 10i64.pow(value.ilog10()), value.isqrt().pow(2), cube]);
                (if low < 0 && self.one_in(2) { -round } else { round }, 1)
            }
            Mentioned => match self.dictionary.clone().filter(|it| !it.numbers.is_empty()) {
                Some(dictionary) => (*self.pick(&dictionary.numbers), i64::from(self.one_in(2))),
                None => return self.spread(Round, low, high),
            },
            Close => {
                let mut habit = self.habit(low ^ high ^ 1);
                let top = plainest.saturating_add(1 << habit.u32(..=most_bits)).min(high);
                (habit.i64(plainest..=top), habit.i64(0..=3))
            }
            Highest => (high, 0),
            Lowest => (low, 0),
            Rising => (along(at), 0),
            Falling => (along(count - 1 - at), 0),
            Alternating => ([low, high][at % 2], 0),
            Mixed => {
                let spread = *self.pick(&SINGLE);
                return self.spread(spread, low, high);
            }
        };
        let (least, most) = (centre.saturating_sub(reach).max(low), centre.saturating_add(reach).min(high));
        if least <= most { self.between(least, most) } else { self.spread(Magnitude, low, high) }
    }

    /// A real, often with fewer places than it may have.
    pub fn real(&mut self, real: &Real) -> i64 {
        let places = match &mut self.odometer {
            Some(odometer) => {
                odometer.is_complete = false;
                0
            }
            None => self.habit(real.high).u32(..=real.places.1),
        };
        let step = decimal::unit(real.places.1 - places);
        let low = real.low.div_euclid(step) + i64::from(real.low.rem_euclid(step) > 0);
        let high = real.high.div_euclid(step);
        if low <= high { self.number(low, high) * step } else { self.number(real.low, real.high) }
    }
}
