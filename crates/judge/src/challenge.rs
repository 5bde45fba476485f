//! The built-in challenges.

use std::str::FromStr;

use niblick_base::Error;
use niblick_lightning::Law;

/// The puzzle that an answer solves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Challenge {
    /// Longest Road.
    Road,
    /// Shield Wall.
    Battle,
    /// Lightning.
    Lightning,
}

impl Challenge {
    /// Its name on the command line, such as `road`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Road => "road",
            Self::Battle => "battle",
            Self::Lightning => "lightning",
        }
    }
}

/// A challenge with its own settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BuiltIn {
    /// Longest Road.
    Road {
        /// Whether to add the boards that the challenge leaves open.
        beyond: bool,
    },
    /// Shield Wall.
    Battle {
        /// Whether to add the battles that the challenge leaves open.
        beyond: bool,
        /// Two more words that an answer may print, for a Viking and for a Saxon victory.
        verdicts: Option<[String; 2]>,
    },
    /// Lightning.
    Lightning(Randomness),
}

impl From<Challenge> for BuiltIn {
    fn from(challenge: Challenge) -> Self {
        match challenge {
            Challenge::Road => Self::Road { beyond: false },
            Challenge::Battle => Self::Battle { beyond: false, verdicts: None },
            Challenge::Lightning => Self::Lightning(Randomness::default()),
        }
    }
}

/// What is asked of a lightning answer, besides legal bolts that do not repeat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Randomness {
    /// It follows one of the known laws.
    #[default]
    SomeLaw,
    /// It follows this law.
    Law(Law),
    /// Nothing more.
    Any,
}

impl FromStr for Randomness {
    type Err = Error;

    /// Reads a law's name, or `any`.
    fn from_str(name: &str) -> Result<Self, Error> {
        if name.eq_ignore_ascii_case("any") {
            return Ok(Self::Any);
        }
        name.parse().map(Self::Law).map_err(|error| Error::Usage(format!("{error}, or any")))
    }
}
