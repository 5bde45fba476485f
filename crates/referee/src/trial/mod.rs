//! The one loop that judges every problem: run the cases, confirm a failure, and shrink it.

mod confirm;
mod runner;
mod search;
mod settings;
mod shrink;
mod tester;
mod workers;

use self::runner::Runner;
pub use self::settings::Settings;
use crate::{Error, Findings, Observer, Problem, Program};

/// Judges an answer to a problem.
pub fn judge<P: Problem>(
    problem: &P,
    answer: &dyn Program,
    settings: Settings,
    observer: &mut dyn Observer,
) -> Result<Findings<P::Case>, Error> {
    let mut runner = Runner::new(problem, answer, settings, observer)?;
    let mut findings = loop {
        match search::search(&mut runner)? {
            Some(findings) => break findings,
            // Warm starts do not serve this answer, so nothing that they showed counts.
            None => runner.cold = true,
        }
    };
    if problem.policy().shrinks {
        shrink::shrink(&mut runner, &mut findings)?;
    }
    Ok(findings)
}
