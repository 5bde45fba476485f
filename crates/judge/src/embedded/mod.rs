//! The referee inside a program that runs JavaScript functions itself, such as a web page. It is no stable
//! interface.
//!
//! The other files of this folder take the place of those that need files and processes. How a function is called,
//! how an output is checked and how a stress run goes are the same code as on the command line.

use niblick_referee::Observer;

pub use crate::answer::Source;
use crate::judging::Host;
pub use crate::judging::{Driver, Start};
use crate::referee::Subject;
use crate::stress::{Samples, Stress};
pub use crate::suite::Suite;
use crate::{Answer, Error, Referee, Report};

/// A referee that compares an answer with a trusted function, on inputs like the tests.
pub fn stress(tests: Suite, reference: Source, seed: u64) -> Referee {
    Referee::with_stress(Stress::new(Samples::of_block(tests)).reference(Answer::Source(reference)), seed)
}

/// Judges a function on this thread.
pub fn judge(
    referee: &Referee,
    source: Source,
    start: Start,
    observer: &mut dyn Observer,
) -> Result<Report, Error> {
    referee.check()?;
    referee.options.check(matches!(referee.subject, Subject::Puzzle(_)))?;
    let bytes = Some(source.score());
    let report = referee
        .judge_subject(&Answer::Source(source), &mut Host { options: &referee.options, start, observer })?;
    Ok(Report { bytes, ..report })
}
