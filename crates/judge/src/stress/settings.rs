//! The settings of a stress run.

use niblick_referee::shape::Shape;

use super::samples::Samples;
use crate::Answer;

/// What a stress run compares an answer with, and where its inputs come from.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    pub(super) samples: Samples,
    pub(super) references: Vec<Answer>,
    pub(super) validators: Vec<Answer>,
    pub(super) origin: Origin,
    pub(super) loose: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    Samples,
    Shape(Shape),
    Generator(Answer),
}

impl Stress {
    /// Tries the samples, and then inputs like them.
    pub fn new(samples: Samples) -> Self {
        Self {
            samples,
            references: Vec::new(),
            validators: Vec::new(),
            origin: Origin::Samples,
            loose: false,
        }
    }

    /// Adds a right answer. An input on which two of them disagree is dropped.
    pub fn reference(mut self, reference: Answer) -> Self {
        self.references.push(reference);
        self
    }

    /// Adds a program that reads an input, and ends with status 0 or 42 if it is valid.
    pub fn validator(mut self, validator: Answer) -> Self {
        self.validators.push(validator);
        self
    }

    /// Makes inputs by the shape in this file, in place of a learned one.
    #[cfg(feature = "processes")]
    pub fn shape(self, path: impl AsRef<std::path::Path>) -> Result<Self, crate::Error> {
        let text = crate::suite::read_text(path.as_ref())?;
        match text.parse() {
            Ok(shape) => Ok(Self { origin: Origin::Shape(shape), ..self }),
            Err(error) => Err(crate::Error::BadText {
                name: path.as_ref().display().to_string(),
                text,
                error,
                hint: None,
            }),
        }
    }

    /// Makes inputs with a program that is given a seed as its argument.
    pub fn generator(self, generator: Answer) -> Self {
        Self { origin: Origin::Generator(generator), ..self }
    }

    /// Whether a generator's input may shrink further than the generator would go.
    pub fn loose(self, loose: bool) -> Self {
        Self { loose, ..self }
    }

    /// The short texts in quotes in the references' sources. An input often has to hold one.
    pub(super) fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        for reference in &self.references {
            let Answer::Source(source) = reference else { continue };
            let text = source.whole_text();
            for line in String::from_utf8_lossy(&text).lines().filter(|line| !line.contains("__main__")) {
                for quote in ['"', '\''] {
                    let mut pieces: Vec<&str> = line.split(quote).collect();
                    pieces.pop();
                    words.extend(pieces.into_iter().skip(1).step_by(2).map(String::from));
                }
            }
        }
        words
    }
}
