//! A stress run as a source of cases.

use niblick_base::{Data, Error, Stop};
use niblick_formats::Test;
use niblick_shape::{Explorer, Inputs, Oracle};

use super::arguments::InputKind;
use super::case::{Case, Provenance};
use super::maker::{MOST_LEARNED_BYTES, Maker};
use super::variations::Variations;
use super::{Origin, Stress, generator};
use crate::spelling::Spelling;
use crate::{Cases, Coverage, Dropped, Extent, Failure, Outcome, Policy, Search, Words, listed};

/// How many inputs are made before the search learns their results.
const BATCH: usize = 64;

/// An input of more bytes than this that exceeds a limit is assumed to do so because of its size.
pub(super) const LARGE_BYTES: u64 = 4096;

pub(super) struct StressCases {
    pub stress: Stress,
    pub maker: Maker,
    /// The samples as shapes and validators see them.
    texts: Vec<Data>,
    /// How a case's text stands for literals, and how the block writes those, if the samples are a block.
    literals: Option<(InputKind, Spelling)>,
}

impl StressCases {
    /// Some [`Variations`] of a block's tests, unless the user has described the inputs.
    pub fn variations(&self, stop: &Stop) -> Result<Vec<Test>, Error> {
        const COUNT: usize = 2000;
        let is_guessed = matches!(self.stress.origin, Origin::Samples) && !self.stress.is_within_samples;
        let Some(block) = self.stress.samples.block.as_ref().filter(|_| is_guessed) else {
            return Ok(Vec::new());
        };
        let (mut variations, form) =
            (Variations::new(&self.stress.sources, self.stress.seed), InputKind::of(block));
        let mut tests = Vec::new();
        for test in block.tests().iter().cycle().take(COUNT) {
            let case = Case::made(form.text(&variations.of(test.arguments())));
            if self.is_valid(&case, stop)? {
                tests.push(self.test(&case));
            }
        }
        Ok(tests)
    }

    pub fn new(stress: Stress, maker: Maker) -> Self {
        let literals = stress.samples.block.as_ref().map(|block| (InputKind::of(block), Spelling::of(block)));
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
            (InputKind::Text, _) => Some(vec![text.trim_end_matches('\n').into()]),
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
            explorer: self.maker.inputs(&self.stress).map(|inputs| inputs.explore(self.stress.seed)),
            stress: &self.stress,
            made: 0,
            coverage: Coverage::default(),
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
            |(form, _): (InputKind, _)| case.text.text().is_ok_and(|text| form.arguments(&text).is_some());
        Ok(self.literals.is_none_or(has_literals) && self.stress.objection(&case.text, stop)?.is_none())
    }

    fn needs_no_output(&self, case: &Case) -> bool {
        matches!(case.provenance, Provenance::Made)
            && self.maker.inputs(&self.stress).is_some_and(Inputs::is_vouched)
    }

    fn is_worth_shrinking(&self, failure: &Failure<Case>) -> bool {
        // Small inputs have been tried already, and an input that is just over a limit would not fail reliably.
        failure.run.end.is_exit()
            || failure.test.input.size() <= LARGE_BYTES
            || !self.needs_no_output(&failure.case)
    }

    fn shrink(&self, case: Case, oracle: &mut dyn Oracle<Case>) {
        self.maker.shrink(&self.stress, case, oracle);
    }
}

/// The samples, and then new inputs.
struct StressSearch<'a> {
    stress: &'a Stress,
    samples: Vec<Case>,
    /// What makes the inputs, unless a generator does.
    explorer: Option<Explorer<'a>>,
    /// How many inputs have been made.
    made: usize,
    coverage: Coverage,
}

impl Search<Case> for StressSearch<'_> {
    fn next_batch(&mut self) -> Vec<Case> {
        if !self.samples.is_empty() {
            return std::mem::take(&mut self.samples);
        }
        let count = self.stress.count.saturating_sub(self.stress.samples.all.len() + self.made).min(BATCH);
        let batch: Vec<Case> = match &mut self.explorer {
            Some(explorer) => {
                explorer.reflect();
                explorer.take(count).map(Case::made).collect()
            }
            None => (self.made..)
                .take(count)
                .map(|place| Case::ordered(generator::order(self.stress.seed, place)))
                .collect(),
        };
        self.made += batch.len();
        // Every input that was made before has been judged by now.
        self.coverage.is_exhaustive =
            batch.is_empty() && self.explorer.as_ref().is_some_and(Explorer::is_exhausted);
        batch
    }

    fn record(&mut self, outcome: &Outcome<Case>) -> Result<(), Error> {
        let coverage = &mut self.coverage;
        let (case, output) = match outcome {
            Outcome::Passed(case, Test { expected: None, .. }, _) if self.stress.has_references => {
                coverage.unanswered += 1;
                coverage.most_unanswered_bytes = coverage.most_unanswered_bytes.max(case.text.size());
                (case, None)
            }
            Outcome::Passed(case, test, run) => {
                coverage.most_bytes = coverage.most_bytes.max(case.text.size());
                if let Some(expected) =
                    test.expected.as_ref().filter(|_| self.stress.several_outputs.is_some())
                    && Words::default().compare(expected, &run.stdout)?.is_some()
                {
                    let (count, smallest) = coverage.differences.get_or_insert((0, test.input.clone()));
                    *count += 1;
                    if test.input.size() < smallest.size() {
                        *smallest = test.input.clone();
                    }
                }
                (case, Some(test.expected.as_ref().unwrap_or(&run.stdout).key()))
            }
            Outcome::Dropped(case, _, Dropped::NoOutput { is_too_large: true, .. }) => (case, None),
            _ => return Ok(()),
        };
        if let Some(explorer) = self.explorer.as_mut().filter(|_| case.text.size() <= MOST_LEARNED_BYTES) {
            explorer.record(&case.text.text()?, output);
        }
        Ok(())
    }

    fn coverage(&self) -> Coverage {
        Coverage {
            extents: self.explorer.as_ref().map_or(Vec::new(), Explorer::covered),
            ..self.coverage.clone()
        }
    }
}
