//! Shortening an answer. `niblick-golf` proposes candidates, and the `guard` runs them through a [`GolfHost`], which has
//! processes on the command line and workers in a browser.

mod guard;
mod screen;

use std::ops::ControlFlow;
use std::time::Duration;

use niblick_base::Error;
use niblick_golf::parser::Parse;
use niblick_golf::{Language, Original, Step};
use niblick_referee::{Convention, Program, Report, Tests, Visit};

use self::guard::GolfGuard;
pub use self::screen::Server;
use crate::BuiltIn;

/// What a search needs from its caller.
pub trait GolfHost {
    /// Whether its servers can end a loop only when that calls `niblick_tick()`.
    const NEEDS_TICKS: bool;

    /// The time since the search began.
    fn elapsed(&self) -> Duration;

    /// How many candidates may run at once.
    fn threads(&self) -> usize;

    /// A server for each thread.
    fn servers(&self) -> Result<Vec<Box<dyn Server>>, Error>;

    /// Hands new inputs like the tests to `visit`, and gives their shape.
    fn explore(&self, seed: u64, visit: &mut Visit) -> Result<Option<String>, Error>;

    /// Judges a candidate as a user would.
    fn judge(&self, check: &Check) -> Result<Report, Error>;
}

/// One candidate for the referee to judge.
pub struct Check<'a> {
    /// Its text.
    pub code: &'a str,
    /// Whether it faces the original on new inputs, besides the tests.
    pub is_stress: bool,
    /// The seed of new inputs.
    pub seed: u64,
    /// The most inputs to make.
    pub count: usize,
    /// The time limit for one input.
    pub timeout: Duration,
    /// The referee's settings for time and for stopping.
    pub settings: niblick_referee::Settings,
}

/// What an answer is for.
#[derive(Clone, Copy)]
pub enum Question<'a> {
    /// A built-in challenge.
    BuiltIn(&'a BuiltIn),
    /// Some tests.
    Tests(&'a Tests),
}

/// An answer to shorten. It has passed its tests.
pub struct Task<'a> {
    /// Its language.
    pub language: Language,
    /// The parser for that.
    pub parse: Parse,
    /// Its text, which [`Language::check`] accepts.
    pub code: &'a str,
    /// The answer, ready to run under its convention.
    pub program: &'a Program,
    /// What it answers.
    pub question: Question<'a>,
    /// The inputs and the steps follow from this.
    pub seed: u64,
    /// About how long to search.
    pub time: Duration,
}

/// How far a search for a shorter answer has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GolfProgress {
    /// The best score so far.
    pub score: usize,
    /// How many candidates have been run.
    pub candidates: usize,
}

/// The shortest answer that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shortened {
    /// Its text. It is the original if nothing shorter is right.
    pub code: String,
    /// The kinds of step that led to it.
    pub steps: Vec<Step>,
    /// The convention that it shares with the original.
    pub convention: Convention,
    /// On how many inputs it does what the original does.
    pub inputs: usize,
    /// The shape of the inputs that were made, if they had one.
    pub shape: Option<String>,
    /// How many of the inputs were made after its last change. `None` if the search ended before it could make any.
    pub new_inputs: Option<usize>,
    /// How many of the original's branches no input reached. They are left as they are.
    pub unreached: usize,
    /// How many candidates were run.
    pub candidates: usize,
}

impl Task<'_> {
    /// Searches for a shorter answer. If `progress` stops the search, the result is the best so far.
    pub fn shorten<H: GolfHost>(
        &self,
        host: &H,
        progress: &mut dyn FnMut(GolfProgress) -> ControlFlow<()>,
    ) -> Result<Shortened, Error> {
        let function = self.program.function.as_ref().map(|function| &*function.name);
        let mut original = Original {
            language: self.language,
            parse: self.parse,
            code: self.code,
            function,
            has_ticks: H::NEEDS_TICKS,
        };
        let mut guard = GolfGuard::new(self, host, progress);
        if !guard.start_screen(original.runnable()?)? {
            original.has_ticks = false;
            guard.measure_original()?;
        }
        let golfed = niblick_golf::shorten(&original, &mut guard, self.seed)?;
        Ok(Shortened {
            code: golfed.code,
            steps: golfed.steps,
            convention: self.program.convention().clone(),
            inputs: guard.inputs(),
            new_inputs: golfed.is_confirmed.then(|| guard.new_inputs()),
            shape: guard.shape,
            unreached: golfed.unreached,
            candidates: golfed.candidates,
        })
    }
}

impl Shortened {
    /// Sentences on how the result was checked.
    pub fn checks(&self) -> String {
        let inputs = if self.inputs == 1 { "input" } else { "inputs" };
        let search = match self.new_inputs {
            Some(0) => "A second search found no others.".into(),
            Some(count) => format!("A second search made {count} of them after its last change."),
            None => "The search ended before it could be tried on new ones.".into(),
        };
        let unreached = match self.unreached {
            0 => String::new(),
            1 => " No input reached 1 branch of the original, so that code was kept.".into(),
            count => format!(" No input reached {count} branches of the original, so that code was kept."),
        };
        format!("It does what the original does on {} {inputs}. {search}{unreached}", self.inputs)
    }
}
