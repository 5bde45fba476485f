//! The referee's settings for processes and for comparing outputs.

use std::time::Duration;

#[cfg(feature = "processes")]
use niblick_run::Limits;

use crate::{Answer, Error, Referee};

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub input_as_arguments: bool,
    /// What the user asked for, which overrides what a problem states.
    pub timeout: Option<Duration>,
    pub megabytes: Option<u64>,
    pub sandbox: Option<bool>,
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

impl Referee {
    /// Whether each line of a case is passed as an argument, in place of standard input.
    pub fn input_as_arguments(mut self, input_as_arguments: bool) -> Self {
        self.options.input_as_arguments = input_as_arguments;
        self
    }

    /// The wall time for one case: 10 seconds by default.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.options.timeout = Some(timeout);
        self
    }

    /// The memory that each process may use, in MiB: 1,024 by default. 0 lifts the limit.
    pub fn memory(mut self, megabytes: u64) -> Self {
        self.options.megabytes = Some(megabytes);
        self
    }

    /// Confines every answer, and refuses to judge where that cannot be done; or confines none. By default
    /// source files are confined as far as the system allows, and commands are not.
    pub fn sandbox(mut self, sandbox: bool) -> Self {
        self.options.sandbox = Some(sandbox);
        self
    }

    /// How many cases run at once: by default one for each core. The verdict does not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = Some(threads);
        self
    }

    /// Whether every case starts an interpreter of its own. By default Python is started once and forked.
    pub fn cold(mut self, cold: bool) -> Self {
        self.options.cold = cold;
        self
    }

    /// Whether an output's lines must be exactly the expected ones, but for trailing spaces.
    pub fn exact(mut self, exact: bool) -> Self {
        self.options.exact = exact;
        self
    }

    /// Lets a number be off by this much, absolutely or relatively.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.options.tolerance = Some(tolerance);
        self
    }

    /// Whether the items of an output may come in any order.
    pub fn unordered(mut self, unordered: bool) -> Self {
        self.options.unordered = unordered;
        self
    }

    /// Lets a program decide whether an output is right. It is called as testlib's checkers are, with the paths
    /// of the input, the output and the expected output, and ends with status 0 for right.
    #[cfg(feature = "processes")]
    pub fn checker(mut self, checker: Answer) -> Self {
        self.options.checker = Some(checker);
        self
    }
}
