//! Finds a shape that parses every sample.
//!
//! First a search settles the outline: which lines repeat, and by which counts. It prefers the outline that is
//! shortest to state and leaves the least unexplained. Then each column of values gets its bounds and properties.

mod arguments;
mod column;
mod describe;
mod evidence;
mod layout;
mod outline;
mod search;
mod words;

pub(super) use evidence::Stance;
pub(super) use words::familiar_code;

use super::rule::{Item, Shape};

/// Samples with more bytes than this, all together, are not all learned from.
const MOST_BYTES: usize = 16 << 20;

/// The shapes that one reading of the samples gives.
#[derive(Clone)]
pub(super) struct Hypothesis {
    pub likely: Shape,
    pub cautious: Shape,
    pub tight: Shape,
}

impl Hypothesis {
    fn new(samples: &[&str], describe: impl Fn(Stance) -> Option<Shape>) -> Option<Self> {
        let shape = |stance| describe(stance).filter(|shape| samples.iter().all(|sample| shape.fits(sample)));
        let likely = shape(Stance::Likely)?;
        let cautious = shape(Stance::Cautious).unwrap_or_else(|| likely.clone());
        Some(Self { tight: shape(Stance::Tight).unwrap_or_else(|| cautious.clone()), likely, cautious })
    }
}

/// As many of the samples as are within the limit, the smallest first.
fn within_limit(samples: &[String]) -> Vec<&str> {
    let mut samples: Vec<&str> = samples.iter().map(|sample| sample.trim_start_matches('\u{feff}')).collect();
    samples.sort_by_key(|sample| sample.len());
    let mut total = 0;
    samples.retain(|sample| {
        total += sample.len();
        total <= MOST_BYTES
    });
    samples
}

/// The readings of some inputs, the best first. `words` are worth trying wherever a word is.
pub(super) fn from_inputs(samples: &[String], words: &[String]) -> Vec<Hypothesis> {
    let samples = within_limit(samples);
    let text = outline::Text::new(&samples);
    // Large samples take long to describe, and leave little to coincidence.
    let wanted = if samples.iter().any(|sample| sample.len() > 10_000) { 1 } else { 4 };
    let mut found: Vec<Hypothesis> = Vec::new();
    for parts in search::outlines(&text) {
        for ties in [layout::Ties::Earlier, layout::Ties::Later] {
            if found.len() < wanted
                && let Some(plans) = layout::plan_all(&text, &parts, ties)
                && let Some(next) =
                    Hypothesis::new(&samples, |stance| describe::shape(&text, &plans, stance, words))
                && found.iter().all(|earlier| earlier.likely.to_string() != next.likely.to_string())
            {
                found.push(next);
            }
        }
    }
    found
}

/// The same for a function's arguments, which are literals, one a line.
pub(super) fn from_arguments(samples: &[String], words: &[String]) -> Vec<Hypothesis> {
    let samples = arguments::of_usual_types(within_limit(samples));
    Vec::from_iter(Hypothesis::new(&samples, |stance| arguments::shape(&samples, stance, words)))
}

/// What some words in one place of an input are: keywords, codes, or words of an alphabet.
pub(super) fn text(texts: &[String]) -> Item {
    let cells = Vec::from_iter(texts.iter().map(|text| column::Cell { text, known: &[] }));
    column::Learner::new(Stance::Likely, &[]).word(&cells)
}
