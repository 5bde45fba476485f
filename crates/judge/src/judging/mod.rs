//! From an answer to its report. Without processes, the host and the process are the embedded ones.

mod checker;
#[cfg(feature = "processes")]
mod diagnosis;
#[cfg(feature = "processes")]
mod entry;
mod function;
#[cfg_attr(not(feature = "processes"), path = "../embedded/host.rs")]
mod host;
#[cfg(feature = "processes")]
mod link;
mod options;
#[cfg_attr(not(feature = "processes"), path = "../embedded/process.rs")]
mod process;

pub(crate) use self::checker::Checker;
pub(crate) use self::function::{Convention, Function, Listing, Passing, Reply, parts};
#[cfg(feature = "processes")]
pub(crate) use self::host::HELPER_LIMITS;
pub(crate) use self::host::Host;
pub(crate) use self::options::Options;
pub(crate) use self::process::Process;
#[cfg(feature = "processes")]
pub(crate) use self::process::run_arguments;
#[cfg(not(feature = "processes"))]
pub use self::process::{Driver, Start};
use crate::referee::Subject;
use crate::{Answer, Challenge, Error, Referee, Report, Suite};

/// How a source is compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Without optimisation, on which golfed code leans.
    Golf,
    /// As contest judges do it.
    Contest,
}

impl Referee {
    /// A referee for somebody else's tests. The seed matters only if a failure is shrunk.
    pub fn with_suite(suite: Suite, seed: u64) -> Self {
        Self::of(Subject::Suite(suite), seed)
    }

    pub(crate) fn judge_subject(&self, answer: &Answer, host: &mut Host) -> Result<Report, Error> {
        match &self.subject {
            Subject::Puzzle(challenge) => {
                let mut program = host.build_answer(answer, Style::Golf)?;
                program.call_by(convention(*challenge));
                let report = self.judge_puzzle(*challenge, &program, host.settings(), host)?;
                Ok(report.of_function(program.function.is_some()))
            }
            Subject::Suite(suite) => suite.judge(answer, host),
            Subject::Stress(stress) => stress.judge(answer, host),
        }
    }
}

/// How a built-in challenge calls a function.
fn convention(challenge: Challenge) -> Convention {
    let (input, output) = match challenge {
        Challenge::Road => (Passing::Text, Listing::Words),
        Challenge::Battle => (Passing::Lines, Listing::Words),
        Challenge::Lightning => (Passing::Literals, Listing::Lines),
    };
    Convention { input, output, decides: false }
}
