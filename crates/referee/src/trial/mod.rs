//! The one loop that judges every problem: run the cases, confirm a failure, and shrink it.
//!
//! A `Tester` gives one case its verdict. A `Runner` does that for many, on `Workers` that report in order. `search`
//! makes the pass over the cases, `confirm` checks a failure again, and `shrink` makes it smaller.

mod confirm;
mod runner;
mod search;
mod shrink;
mod tester;
mod workers;

use niblick_base::Error;

use self::runner::Runner;
pub use self::workers::run_cancellable;
use crate::{Cases, Extent, Findings, Host, Problem, Program};

pub(crate) fn judge<C: Cases>(
    problem: &Problem<C>,
    answer: &Program,
    host: &mut dyn Host,
) -> Result<Findings<C::Case>, Error> {
    let mut runner = Runner::new(problem, answer, host)?;
    let mut findings = loop {
        match search::search(&mut runner)? {
            Some(findings) => break findings,
            // This answer behaves differently when it is forked, so those results do not count.
            None => runner.cold = true,
        }
    };
    if problem.cases.policy().extent != Extent::EveryCase && !runner.settings.ends_at_failure {
        shrink::shrink(&mut runner, &mut findings)?;
    }
    Ok(findings)
}
