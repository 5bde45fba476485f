//! What makes a stress run's inputs, and makes a failing one smaller.

use std::sync::OnceLock;

use niblick_referee::shape::Inputs;
use niblick_referee::{Data, Error, Oracle, Stop};

use super::arguments::Form;
use super::case::{Case, Provenance};
use super::draws;
use super::generator::{Generator, order};
use super::jury::Jury;
use super::settings::{Origin, Stress};

/// Larger samples are not learned from.
const MOST_LEARNED_BYTES: u64 = 16 << 20;

pub(super) struct Maker {
    /// What the samples give.
    learned: Inputs,
    /// What the user's shape gives.
    given: Option<Inputs>,
    pub generator: Option<Generator>,
    /// Many outputs of the generator, if its inputs are shrunk through a learned shape.
    outputs: Vec<String>,
    is_loose: bool,
    /// What a failure was shrunk through, if that was learned.
    pub guess: OnceLock<Inputs>,
}

/// What the samples give, as far as the validators vouch for it.
pub(super) fn learn(stress: &Stress, jury: &Jury, stop: &Stop) -> Result<Inputs, Error> {
    let samples = stress.samples.all.iter().filter(|sample| sample.text.size() <= MOST_LEARNED_BYTES);
    let texts = samples.map(|sample| sample.text.text()).collect::<Result<Vec<_>, _>>()?;
    let mut inputs = match stress.samples.block().map(Form::of) {
        Some(Form::Arguments | Form::Varying) => Inputs::learn_arguments(texts, &stress.words()),
        Some(Form::Text) | None => Inputs::learn(texts, &stress.words()),
    };
    let mut failed = None;
    if jury.has_validators() && matches!(stress.origin, Origin::Samples) {
        inputs.widen(&mut |input| {
            failed.is_none()
                && jury.objection(&input.into(), stop).map_err(|error| failed = Some(error)) == Ok(None)
        });
    }
    failed.map_or(Ok(inputs), Err)
}

impl Maker {
    pub fn new(
        stress: &Stress,
        generator: Option<Generator>,
        jury: &Jury,
        seed: u64,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let outputs =
            generator.as_ref().map(|generator| generator.probe(seed, stress.loose, stop)).transpose()?;
        Ok(Self {
            learned: learn(stress, jury, stop)?,
            given: if let Origin::Shape(shape) = &stress.origin { Some(shape.clone().into()) } else { None },
            generator,
            outputs: outputs.unwrap_or_default(),
            is_loose: stress.loose || jury.has_validators(),
            guess: OnceLock::new(),
        })
    }

    /// What makes the inputs, unless a generator does.
    pub fn inputs(&self) -> Option<&Inputs> {
        self.generator.is_none().then(|| self.given.as_ref().unwrap_or(&self.learned))
    }

    /// Whether the inputs are made by a guess.
    pub fn guesses(&self) -> bool {
        self.generator.is_none() && self.given.is_none()
    }

    pub fn cases(&self, seed: u64) -> Box<dyn Iterator<Item = Case> + '_> {
        match self.inputs() {
            Some(inputs) => Box::new(inputs.generate(seed).map(Case::made)),
            None => Box::new((0..).map(move |place| Case::ordered(order(seed, place)))),
        }
    }

    pub fn shrink(&self, mut case: Case, oracle: &mut dyn Oracle<Case>) {
        let is_generated = matches!(case.provenance, Provenance::Generated(..));
        if matches!(&case.provenance, Provenance::Generated(_, draws) if !draws.is_empty()) {
            case = draws::shrink(case, oracle);
        }
        let Ok(text) = case.text.text() else { return };
        let inputs = match &self.given {
            Some(given)
                if matches!(case.provenance, Provenance::Made)
                    || given.shape().is_some_and(|shape| shape.fits(&text)) =>
            {
                given
            }
            _ if is_generated && self.outputs.is_empty() => return,
            _ if is_generated => self.guess.get_or_init(|| {
                let mut inputs =
                    Inputs::learn([&self.outputs[..], std::slice::from_ref(&text)].concat(), &[]);
                if !self.is_loose {
                    inputs.tighten();
                }
                inputs
            }),
            _ => self.guess.get_or_init(|| self.learned.clone()),
        };
        inputs.shrink(&text, &mut Texts(oracle));
    }
}

/// Lets an oracle of cases judge texts.
struct Texts<'a>(&'a mut dyn Oracle<Case>);

impl Oracle<String> for Texts<'_> {
    fn first_failing(&mut self, candidates: &mut dyn Iterator<Item = String>) -> Option<String> {
        let found = self.0.first_failing(&mut candidates.map(Case::made))?;
        Data::text(&found.text).ok()
    }
}
