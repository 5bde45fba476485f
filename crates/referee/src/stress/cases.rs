//! A stress run as a source of cases.

use niblick_base::{Data, Error, Stop};
use niblick_formats::Test;
use niblick_shape::Oracle;

use super::arguments::{Form, Spelling};
use super::case::{Case, Provenance};
use super::maker::Maker;
use super::{Origin, Stress, generator};
use crate::{Cases, Dropped, Extent, Outcome, Policy, Search, listed};

/// How many inputs are made before the search learns their results.
const BATCH: usize = 64;

/// The search ends when this many inputs in a row are too large for the references.
const MOST_SKIPPED: usize = 2000;

pub(super) struct StressCases {
    pub stress: Stress,
    pub maker: Maker,
    /// The samples as shapes and validators see them.
    texts: Vec<Data>,
    /// How a case's text stands for literals, and how the block writes those, if the samples are a block.
    literals: Option<(Form, Spelling)>,
}

impl StressCases {
    pub fn new(stress: Stress, maker: Maker) -> Self {
        let literals = stress.samples.block.as_ref().map(|block| (Form::of(block), Spelling::of(block)));
        Self { texts: stress.texts(), stress, maker, literals }
    }

    pub fn sample(&self, case: &Case) -> Option<&Test> {
        if let Provenance::Sample(index) = case.provenance {
            self.stress.samples.all.get(index)
        } else {
            None
        }
    }

    /// The name of a sample that does not fit the user's shape.
    pub fn misfit(&self) -> Option<String> {
        let Origin::Shape(shape) = &self.stress.origin else { return None };
        let index = self.texts.iter().position(|text| text.text().is_ok_and(|text| !shape.fits(&text)))?;
        Some(self.stress.samples.all[index].title())
    }

    /// The input as the block of tests would write it.
    pub fn written(&self, case: &Case) -> Option<Vec<String>> {
        let text = case.text.text().ok()?;
        match self.literals? {
            (Form::Text, _) => Some(vec![text.trim_end_matches('\n').into()]),
            (form, spelling) => {
                Some(form.arguments(&text)?.iter().map(|value| spelling.write(value)).collect())
            }
        }
    }
}

impl Cases for StressCases {
    type Case = Case;

    fn policy(&self) -> Policy {
        Policy::new(Extent::DistinctInputs, self.stress.seed)
    }

    fn search(&self) -> impl Search<Case> {
        let sample = |(index, text): (usize, &Data)| Case {
            text: text.clone(),
            provenance: Provenance::Sample(index),
        };
        StressSearch {
            samples: self.texts.iter().enumerate().map(sample).collect(),
            made: self.maker.cases(&self.stress),
            left: self.stress.count.saturating_sub(self.texts.len()),
            largest_finished: 0,
            too_large: Vec::new(),
        }
    }

    fn complete(&self, case: Case, stop: &Stop) -> Result<Option<Case>, Error> {
        match (&case.provenance, &self.stress.origin) {
            (Provenance::Order(order), Origin::Generator(program)) => generator::run(program, order, stop),
            _ => Ok(Some(case)),
        }
    }

    fn test(&self, case: &Case) -> Test {
        match (self.sample(case), self.literals) {
            (Some(sample), _) => sample.clone(),
            (None, None) => Test { input: case.text.clone(), ..Test::default() },
            (None, Some((form, spelling))) => {
                let arguments =
                    case.text.text().ok().and_then(|text| form.arguments(&text)).unwrap_or_default();
                let literals = Some(listed::literals(&arguments).into());
                Test { input: spelling.lines(&arguments).into(), literals, ..Test::default() }
            }
        }
    }

    fn is_valid(&self, case: &Case, stop: &Stop) -> Result<bool, Error> {
        let has_literals =
            |(form, _): (Form, _)| case.text.text().is_ok_and(|text| form.arguments(&text).is_some());
        Ok(self.literals.is_none_or(has_literals) && self.stress.objection(&case.text, stop)?.is_none())
    }

    fn shrink(&self, case: Case, oracle: &mut dyn Oracle<Case>) {
        self.maker.shrink(&self.stress, case, oracle);
    }
}

/// The samples, and then new inputs that are not too large for the references.
struct StressSearch<'a> {
    samples: Vec<Case>,
    made: Box<dyn Iterator<Item = Case> + 'a>,
    /// How many more inputs are to be made.
    left: usize,
    /// The bytes of the largest input that the references finished, and of those on which they passed a limit.
    largest_finished: u64,
    too_large: Vec<u64>,
}

impl Search<Case> for StressSearch<'_> {
    fn next_batch(&mut self) -> Vec<Case> {
        if !self.samples.is_empty() {
            return std::mem::take(&mut self.samples);
        }
        let is_feasible = |case: &Case| {
            let bytes = case.text.size();
            bytes <= self.largest_finished
                || self.too_large.iter().filter(|&&large| large <= bytes).count() < 2
        };
        let feasible = std::iter::from_fn(|| self.made.by_ref().take(MOST_SKIPPED).find(is_feasible));
        let batch: Vec<_> = feasible.take(self.left.min(BATCH)).collect();
        self.left = if batch.len() < BATCH { 0 } else { self.left - BATCH };
        batch
    }

    fn record(&mut self, outcome: &Outcome<Case>) -> Result<(), Error> {
        match outcome {
            // A sample may have come with its output.
            Outcome::Passed(case, test, _) if test.name.is_none() => {
                self.largest_finished = self.largest_finished.max(case.text.size());
            }
            Outcome::Dropped(case, _, Dropped::NoOutput { is_too_large: true, .. }) => {
                self.too_large.push(case.text.size())
            }
            _ => {}
        }
        Ok(())
    }
}
