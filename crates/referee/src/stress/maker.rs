//! What makes a stress run's inputs, and makes a failing one smaller.

use std::sync::Mutex;

use niblick_base::{Error, Stop, lock};
use niblick_shape::{Described, Inputs, Oracle, Unreadable};

use super::arguments::InputKind;
use super::case::{Case, Provenance};
use super::{Basis, Origin, Stress, draws, generator};

/// Larger samples are not learned from.
pub(super) const MOST_LEARNED_BYTES: u64 = 16 << 20;

pub(super) struct Maker {
    /// What the samples give.
    learned: Inputs,
    /// What the user's shape or the statement gives.
    given: Option<Inputs>,
    /// How the statement was read, if there is one.
    pub reading: Option<Result<Described, Unreadable>>,
    /// Many outputs of the generator, if its inputs are shrunk through a learned shape.
    outputs: Vec<String>,
    /// What the last failure was shrunk through, if that was learned.
    guess: Mutex<Option<Inputs>>,
}

pub(super) fn quoted_texts(source: &str) -> Vec<String> {
    let mut texts = Vec::new();
    for line in source.lines().filter(|line| !line.contains("__main__")) {
        for quote in ['"', '\''] {
            let mut pieces: Vec<&str> = line.split(quote).collect();
            pieces.pop();
            texts.extend(pieces.into_iter().skip(1).step_by(2).map(String::from));
        }
    }
    texts
}

/// The numbers that a source spells out, but for those that small inputs have anyway.
pub(super) fn literal_numbers(source: &str) -> impl Iterator<Item = i64> {
    let words = source.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words
        .filter_map(|word| word.trim_end_matches(['l', 'L', 'u', 'U']).parse().ok())
        .filter(|&number| number > 3)
}

impl Maker {
    pub fn new(stress: &Stress, stop: &Stop) -> Result<Self, Error> {
        let texts = stress.texts().into_iter().filter(|text| text.size() <= MOST_LEARNED_BYTES);
        let texts = texts.map(|text| text.text()).collect::<Result<Vec<_>, _>>()?;
        let are_arguments = matches!(
            stress.samples.block.as_deref().map(InputKind::of),
            Some(InputKind::Arguments | InputKind::Varying)
        );
        let words = Vec::from_iter(stress.sources.iter().flat_map(|source| quoted_texts(source)));
        let learn = if are_arguments { Inputs::learn_arguments } else { Inputs::learn };
        let mut maker = Self {
            learned: learn(texts.clone(), &words),
            given: None,
            reading: None,
            outputs: Vec::new(),
            guess: Mutex::default(),
        };
        let mut mentions = (Vec::new(), Vec::new());
        match &stress.origin {
            Origin::Generator(program) => {
                maker.outputs = generator::probe(program, stress.seed, stress.is_loose, stop)?
            }
            Origin::Shape(shape) => maker.given = Some(Inputs::given(shape.clone(), texts)),
            Origin::Samples => maker.widen(stress, stop)?,
            Origin::Statement(statement) => {
                maker.widen(stress, stop)?;
                mentions = statement.mentions();
                if let Ok(described) = maker.reading.insert(statement.describe(&texts, are_arguments)) {
                    let given = maker.given.insert(Inputs::given(described.shape.clone(), texts));
                    // The learned shape may have a constraint that the statement's shape lacks.
                    if maker.learned.is_vouched()
                        && !(described.unread.is_empty() && described.guesses.is_empty())
                    {
                        given.mix(&maker.learned);
                    }
                }
            }
        }
        let numbers = Vec::from_iter(
            stress.sources.iter().flat_map(|source| literal_numbers(source)).chain(mentions.0),
        );
        for inputs in maker.given.iter_mut().chain([&mut maker.learned]) {
            inputs.favour(numbers.iter().copied(), mentions.1.iter().chain(&words).cloned());
        }
        Ok(maker)
    }

    /// Widens the learned shape as far as the validators allow. Without validators, widens it beyond the samples.
    fn widen(&mut self, stress: &Stress, stop: &Stop) -> Result<(), Error> {
        let mut failed = None;
        if !stress.validators.is_empty() {
            self.learned.widen(&mut |input| {
                failed.is_none()
                    && stress.objection(&input.into(), stop).map_err(|error| failed = Some(error)) == Ok(None)
            });
        } else if !stress.is_within_samples {
            self.learned.go_beyond_samples();
        }
        failed.map_or(Ok(()), Err)
    }

    /// What makes the inputs, unless a generator does.
    pub fn inputs(&self, stress: &Stress) -> Option<&Inputs> {
        (!matches!(stress.origin, Origin::Generator(_))).then(|| self.given.as_ref().unwrap_or(&self.learned))
    }

    pub fn described(&self) -> Option<&Described> {
        self.reading.as_ref()?.as_ref().ok()
    }

    /// What a failing case, or else every case, came from.
    pub fn provenance(&self, stress: &Stress, failure: Option<&Case>) -> (Option<Inputs>, Basis) {
        let guess = lock(&self.guess).take();
        let inputs = self.inputs(stress).cloned();
        match failure.map(|case| &case.provenance) {
            None | Some(Provenance::Made) if guess.is_some() => (guess, Basis::Examples),
            None | Some(Provenance::Made) if self.described().is_some() => (inputs, Basis::Statement),
            None | Some(Provenance::Made) if inputs.is_some() && self.given.is_none() => {
                (inputs, Basis::Examples)
            }
            _ => (inputs, Basis::User),
        }
    }

    pub fn shrink(&self, stress: &Stress, mut case: Case, oracle: &mut dyn Oracle<Case>) {
        let is_generated = matches!(case.provenance, Provenance::Generated(..));
        if matches!(&case.provenance, Provenance::Generated(_, draws) if !draws.is_empty()) {
            case = draws::shrink(case, oracle);
        }
        let Ok(text) = case.text.text() else { return };
        let fits = |given: &&Inputs| {
            matches!(case.provenance, Provenance::Made)
                || given.shape().is_some_and(|shape| shape.fits(&text))
        };
        let guess = match self.given.as_ref().filter(fits) {
            Some(given) => return drop(given.shrink(&text, &mut Texts(oracle))),
            None if is_generated && self.outputs.is_empty() => return,
            None if is_generated => {
                let mut inputs =
                    Inputs::learn([&self.outputs[..], std::slice::from_ref(&text)].concat(), &[]);
                if !stress.is_loose && stress.validators.is_empty() {
                    inputs.tighten();
                }
                inputs
            }
            None => self.learned.clone(),
        };
        guess.shrink(&text, &mut Texts(oracle));
        *lock(&self.guess) = Some(guess);
    }
}

/// Lets an oracle of cases judge texts.
struct Texts<'a>(&'a mut dyn Oracle<Case>);

impl Oracle<String> for Texts<'_> {
    fn first_failing(&mut self, candidates: &mut dyn Iterator<Item = String>) -> Option<String> {
        self.0.first_failing(&mut candidates.map(Case::made))?.text.text().ok()
    }

    fn keep(&mut self) {
        self.0.keep();
    }
}
