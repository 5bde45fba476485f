//! One command that judges, as its reports need to know it.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use niblick_judge::{Challenge, Report};

use super::options::{Limits, Reports};
use super::words;
use crate::common::Common;

pub struct Job<'a> {
    pub common: &'a Common,
    pub reports: &'a Reports,
    pub limits: &'a Limits,
    /// What reports call the answer.
    pub answer: String,
    /// What they call the challenge.
    pub challenge: String,
    pub built_in: Option<Challenge>,
    /// Whether a report points at the first word of an output that differs.
    pub marks_difference: bool,
    pub seed: u64,
    /// Whether the command line has the seed.
    pub has_own_seed: bool,
    /// If the clock ends the search: how many cases it is sure to try.
    pub least_cases: Option<usize>,
    /// The signal that asked us to stop, or 0.
    pub signal: Arc<AtomicUsize>,
}

impl Job<'_> {
    /// The command line that was typed, with the seed if it had none, and with enough cases to reach the failure.
    pub fn repetition(&self, report: &Report) -> String {
        let mut words: Vec<_> = std::env::args_os().skip(1).collect();
        let mut add = |flag: &str, value: String| {
            let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
            words.splice(end..end, [flag.into(), value.into()]);
        };
        if !self.has_own_seed {
            add("--seed", self.seed.to_string());
        }
        let tried = report.cases() + report.stress().map_or(0, |stress| stress.dropped);
        if self.least_cases.is_some_and(|least| tried > least) {
            // A generator's repeated inputs are not among those tried.
            add("--cases", (2 * tried).next_multiple_of(1000).to_string());
        }
        format!("niblick {}", words::quoted(&words))
    }
}
