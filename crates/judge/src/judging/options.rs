//! What the user asked of one judgement.

use std::time::Duration;

use niblick_referee::Settings;
#[cfg(feature = "processes")]
use niblick_run::{Limits, Permissions};

use crate::{Answer, Error};

/// How a source is compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Without optimisation, on which golfed code leans.
    Golf,
    /// As contest judges do it.
    Contest,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub seed: u64,
    /// How many cases are made.
    pub count: usize,
    pub settings: Settings,
    pub input_as_arguments: bool,
    /// What the user asked for, which overrides what a problem states.
    pub timeout: Option<Duration>,
    pub megabytes: Option<u64>,
    pub sandbox: Option<bool>,
    #[cfg(feature = "processes")]
    pub permissions: Permissions,
    pub threads: Option<usize>,
    pub cold: bool,
    pub exact: bool,
    pub tolerance: Option<f64>,
    pub unordered: bool,
    pub checker: Option<Answer>,
}

impl Options {
    pub fn confines(&self, program: &Answer) -> bool {
        self.sandbox.unwrap_or(matches!(program, Answer::Source(_)))
    }

    /// Refuses to run a stranger's code where it cannot be confined, unless the user has asked for that.
    #[cfg(feature = "processes")]
    pub fn require_confinement(&self, what: &str) -> Result<(), Error> {
        match &niblick_run::missing_confinement()[..] {
            missing @ [_, ..] if self.sandbox != Some(false) => Err(Error::Usage(format!(
                "this system cannot confine the code of {what}: {}. If you trust that code, add --no-sandbox",
                missing.join("; ")
            ))),
            _ => Ok(()),
        }
    }

    /// The limits on an answer.
    #[cfg(feature = "processes")]
    pub fn limits(&self) -> Limits {
        let usual = Limits::default();
        let memory = self.megabytes.map(|megabytes| megabytes.saturating_mul(1 << 20));
        Limits {
            wall: self.timeout.unwrap_or(usual.wall),
            memory: memory.or(usual.memory).filter(|&it| it > 0),
            ..usual
        }
    }

    /// Refuses settings that could not be honoured.
    pub fn check(&self, is_puzzle: bool) -> Result<(), Error> {
        #[cfg(feature = "processes")]
        if self.sandbox == Some(true)
            && let missing @ [_, ..] = &niblick_run::missing_confinement()[..]
        {
            return Err(Error::Usage(format!("the answer cannot be confined: {}", missing.join("; "))));
        }
        let loose = self.tolerance.is_some() || self.unordered;
        let problem = if is_puzzle && (loose || self.exact || self.checker.is_some()) {
            "a built-in challenge has its own way to compare outputs"
        } else if self.checker.is_some() && (loose || self.exact) {
            "a checker alone decides what is right, so no other comparison can go with it"
        } else if self.exact && loose {
            "an exact comparison has no tolerance, and keeps the order"
        } else if self.tolerance.is_some_and(|tolerance| !tolerance.is_finite() || tolerance < 0.0) {
            "a tolerance is a number of at least 0"
        } else {
            return Ok(());
        };
        Err(Error::Usage(problem.into()))
    }
}
