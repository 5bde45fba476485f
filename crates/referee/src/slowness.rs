//! Learns which inputs are too slow for a reference, so that a brute force does not use up a run's time.

use std::time::Duration;

use niblick_base::Execution;

/// A run is slow if it takes this much longer than the quickest.
const SLOW: Duration = Duration::from_millis(200);

/// An input is skipped once inputs no heavier than it have taken this long in slow runs, or one has exceeded a limit.
const BUDGET: Duration = Duration::from_secs(3);

/// An input of more words than this is slow by its size, whatever its numbers.
const FEW_WORDS: usize = 1000;

/// What the time of a brute force grows with.
#[derive(Clone, Copy)]
pub(crate) struct Weight {
    /// The number of words, or the length of the longest.
    size: usize,
    /// The digits of the longest number.
    digits: usize,
}

impl Weight {
    pub fn of(input: &[u8]) -> Self {
        let words = || input.split(|byte| byte.is_ascii_whitespace() || *byte == b',');
        let digits = input.split(|byte| !byte.is_ascii_digit()).map(<[u8]>::len).max().unwrap_or(0);
        Self { size: words().count().max(words().map(<[u8]>::len).max().unwrap_or(0)), digits }
    }

    pub fn is_large(self) -> bool {
        self.size > FEW_WORDS
    }

    fn is_at_least(self, other: Self) -> bool {
        self.size >= other.size && (self.digits >= other.digits || other.is_large())
    }
}

#[derive(Default)]
pub(crate) struct Slowness {
    quickest: Option<Duration>,
    /// The heaviest inputs that were quick.
    quick: Vec<Weight>,
    slow: Vec<(Weight, Duration)>,
    /// How many inputs have been over the budget.
    skipped: u32,
}

impl Slowness {
    /// The time limit for an input that is likely to be slow. It is usually zero, which skips the input. A decreasing
    /// share of such inputs gets a short try, since the earlier slow runs may have had another cause.
    pub fn allowance(&mut self, weight: Weight) -> Option<Duration> {
        let lighter = self.slow.iter().filter(|(other, _)| weight.is_at_least(*other));
        let is_over = lighter.map(|(_, time)| *time).sum::<Duration>() >= BUDGET;
        (is_over && !self.quick.iter().any(|quick| quick.is_at_least(weight))).then(|| {
            self.skipped += 1;
            let is_tried = self.skipped >= 4 && self.skipped.is_power_of_two() && !weight.is_large();
            if is_tried { self.quickest.unwrap_or_default() + SLOW } else { Duration::ZERO }
        })
    }

    pub fn record(&mut self, weight: Weight, run: &Execution) {
        let time = run.usage.processor.unwrap_or(run.usage.wall);
        if !run.end.is_exit() {
            return self.slow.push((weight, BUDGET));
        }
        let quickest = *self.quickest.insert(self.quickest.map_or(time, |quickest| quickest.min(time)));
        if time > quickest + SLOW {
            self.slow.push((weight, time));
        } else if !self.quick.iter().any(|quick| quick.is_at_least(weight)) {
            self.quick.retain(|quick| !weight.is_at_least(*quick));
            self.quick.push(weight);
            self.slow.retain(|(slow, _)| !weight.is_at_least(*slow));
        }
    }
}
