//! What makes a stress run's inputs, and makes a failing one smaller.

use std::sync::Mutex;

use niblick_base::{Error, Stop, lock};
use niblick_shape::{Inputs, Oracle};

use super::arguments::Form;
use super::case::{Case, Provenance};
use super::generator::{self, order};
use super::{Origin, Stress, draws};

/// Larger samples are not learned from.
const MOST_LEARNED_BYTES: u64 = 16 << 20;

pub(super) struct Maker {
    /// What the samples give.
    learned: Inputs,
    /// What the user's shape gives.
    given: Option<Inputs>,
    /// Many outputs of the generator, if its inputs are shrunk through a learned shape.
    outputs: Vec<String>,
    /// What the last failure was shrunk through, if that was learned.
    guess: Mutex<Option<Inputs>>,
}

/// What the samples give, as far as the validators vouch for it.
pub(super) fn learn(stress: &Stress, stop: &Stop) -> Result<Inputs, Error> {
    let texts = stress.texts().into_iter().filter(|text| text.size() <= MOST_LEARNED_BYTES);
    let texts = texts.map(|text| text.text()).collect::<Result<Vec<_>, _>>()?;
    let words = quoted_texts(&stress.sources);
    let mut inputs = match stress.samples.block.as_deref().map(Form::of) {
        Some(Form::Arguments | Form::Varying) => Inputs::learn_arguments(texts, &words),
        Some(Form::Text) | None => Inputs::learn(texts, &words),
    };
    let mut failed = None;
    if !stress.validators.is_empty() && matches!(stress.origin, Origin::Samples) {
        inputs.widen(&mut |input| {
            failed.is_none()
                && stress.objection(&input.into(), stop).map_err(|error| failed = Some(error)) == Ok(None)
        });
    }
    failed.map_or(Ok(inputs), Err)
}

fn quoted_texts(sources: &[String]) -> Vec<String> {
    let mut texts = Vec::new();
    for line in sources.iter().flat_map(|source| source.lines()).filter(|line| !line.contains("__main__")) {
        for quote in ['"', '\''] {
            let mut pieces: Vec<&str> = line.split(quote).collect();
            pieces.pop();
            texts.extend(pieces.into_iter().skip(1).step_by(2).map(String::from));
        }
    }
    texts
}

impl Maker {
    pub fn new(stress: &Stress, stop: &Stop) -> Result<Self, Error> {
        let (outputs, given) = match &stress.origin {
            Origin::Generator(program) => {
                (generator::probe(program, stress.seed, stress.is_loose, stop)?, None)
            }
            Origin::Shape(shape) => (Vec::new(), Some(shape.clone().into())),
            Origin::Samples => (Vec::new(), None),
        };
        Ok(Self { learned: learn(stress, stop)?, given, outputs, guess: Mutex::default() })
    }

    /// What makes the inputs, unless a generator does.
    fn inputs(&self, stress: &Stress) -> Option<&Inputs> {
        (!matches!(stress.origin, Origin::Generator(_))).then(|| self.given.as_ref().unwrap_or(&self.learned))
    }

    /// What a failing case, or else every case, came from, and whether that was learned.
    pub fn provenance(&self, stress: &Stress, failure: Option<&Case>) -> (Option<Inputs>, bool) {
        let guess = lock(&self.guess).take();
        let is_made = failure.is_none_or(|case| matches!(case.provenance, Provenance::Made));
        let is_learned = is_made && (guess.is_some() || matches!(stress.origin, Origin::Samples));
        (guess.filter(|_| is_learned).or_else(|| self.inputs(stress).cloned()), is_learned)
    }

    pub fn cases(&self, stress: &Stress) -> Box<dyn Iterator<Item = Case> + '_> {
        let seed = stress.seed;
        match self.inputs(stress) {
            Some(inputs) => Box::new(inputs.generate(seed).map(Case::made)),
            None => Box::new((0..).map(move |place| Case::ordered(order(seed, place)))),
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
}
