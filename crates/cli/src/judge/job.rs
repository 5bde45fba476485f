//! One command that judges, as its reports need to know it.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use niblick_judge::Challenge;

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
    /// The signal that asked us to stop, or 0.
    pub signal: Arc<AtomicUsize>,
}

impl Job<'_> {
    /// The command line that was typed, with the seed if it had none.
    pub fn repetition(&self) -> String {
        let mut words: Vec<_> = std::env::args_os().skip(1).collect();
        if !self.has_own_seed {
            let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
            words.splice(end..end, ["--seed".into(), self.seed.to_string().into()]);
        }
        format!("niblick {}", words::quoted(&words))
    }
}
