//! The puzzles, as the referee sees them. The rules stay in the engines: here are only the forms of an answer,
//! and the choice of cases.

mod battle;
mod lightning;
mod problem;
mod random;
mod road;

use niblick_base::{Data, Error, clip};
use niblick_referee::{Conclusion, Fault, Hint, Host, Listing, Passing, Program, Report, Signature};

use self::battle::ShieldWall;
use self::lightning::Lightning;
use self::road::Road;
use crate::{BuiltIn, Case};

/// For a caller that runs programs by itself, such as a web page.
#[doc(hidden)]
impl BuiltIn {
    /// How a function is called.
    pub fn signature(&self) -> Signature {
        let (input, output) = match self {
            Self::Road { .. } => (Passing::Text, Listing::Words),
            Self::Battle { .. } => (Passing::Lines, Listing::Words),
            Self::Lightning(_) => (Passing::Literals, Listing::Lines),
        };
        Signature { input, output, decides: false }
    }

    /// Judges an answer on `count` cases that follow from `seed`.
    pub fn judge(
        &self,
        answer: &Program,
        seed: u64,
        count: usize,
        host: &mut dyn Host,
    ) -> Result<Report, Error> {
        match self {
            _ if count == 0 => Err(Error::Usage("at least one case must be judged".into())),
            Self::Battle { verdicts: Some([vikings, saxons]), .. } if vikings == saxons => {
                Err(Error::Usage("the two verdicts need two different words".into()))
            }
            &Self::Road { beyond } => problem::judge(Road::new(beyond), answer, seed, count, host),
            Self::Battle { beyond, verdicts } => {
                problem::judge(ShieldWall::new(*beyond, verdicts.clone()), answer, seed, count, host)
            }
            &Self::Lightning(randomness) => {
                problem::judge(Lightning::new(randomness), answer, seed, count, host)
            }
        }
    }

    pub(crate) fn cases(&self, seed: u64, count: usize) -> Result<Box<dyn Iterator<Item = Case>>, Error> {
        fn list<P: Puzzle>(puzzle: P, seed: u64, count: usize) -> Box<dyn Iterator<Item = Case>> {
            Box::new(puzzle.cases(seed).take(count).map(|case| Case {
                input: P::input(&case),
                expected: P::expected(&case),
                types: Vec::new(),
            }))
        }
        match *self {
            Self::Road { beyond } => Ok(list(Road::new(beyond), seed, count)),
            Self::Battle { beyond, .. } => Ok(list(ShieldWall::new(beyond, None), seed, count)),
            Self::Lightning(_) => Err(Error::Usage("a bolt has no one right answer to list".into())),
        }
    }
}

/// Judges all of an answer's right outputs together.
pub(crate) trait Audit<C> {
    /// Takes one more, in the order of the cases.
    fn record(&mut self, case: &C, output: &Data) -> Result<(), Error>;

    /// What they show.
    fn conclude(&self) -> Conclusion;
}

pub(crate) trait Puzzle: Send + Sync + 'static {
    type Case: Clone + Send + Sync + 'static;

    /// Whether a right answer may print something else each time.
    const RANDOM: bool = false;

    /// The size up to which a counterexample is easy to follow.
    const HANDFUL: usize;

    /// The most characters of an output that a report keeps.
    const OUTPUT_KEPT: usize = 2000;

    /// What may help when the very first output does not have the form of an answer.
    const FORM_HINT: Option<Hint> = None;

    /// Endless cases: the published ones, then those aimed at the rules' edges, then realistic ones.
    fn cases(&self, seed: u64) -> Box<dyn Iterator<Item = Self::Case>>;

    /// What the answer reads.
    fn input(case: &Self::Case) -> String;

    /// What it should print.
    fn expected(case: &Self::Case) -> String;

    /// Judges one output, which has no trailing spaces and no final line end.
    fn check(&self, input: &str, expected: &str, output: &str) -> Result<(), Fault>;

    /// A new judge of all the right outputs together.
    fn audit(&self) -> Option<Box<dyn Audit<Self::Case>>> {
        None
    }

    fn size(case: &Self::Case) -> usize;

    /// The cases that are one step smaller or simpler, and are still valid inputs.
    fn smaller(&self, case: &Self::Case) -> Vec<Self::Case>;

    /// Smaller cases that differ by several steps. They are tried when no single step shrinks a large case.
    fn leaps(&self, _case: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }

    /// The smallest cases that are likely to show a mistake. They are tried when nothing else shrinks a case.
    fn close_calls(&self) -> Vec<Self::Case> {
        Vec::new()
    }
}

/// The check of a puzzle with one right answer.
fn unless_equal(meaning: String, expected: &str) -> Result<(), Fault> {
    if meaning == expected {
        return Ok(());
    }
    let reason = format!("it answered `{}` in place of `{expected}`", clip(&meaning, 60));
    Err(Fault::wrong(meaning, reason))
}

/// Of every thousand cases, this many are aimed and the rest are realistic.
const AIMED: usize = 850;

/// The cases of `make`, in order. Its argument is the index of an aimed case, or `None` for a realistic one. A
/// duplicate is replaced only a few times, since a rare shape may have no other cases.
fn series<P: Puzzle>(
    published: Vec<P::Case>,
    mut make: impl FnMut(Option<usize>) -> Option<P::Case> + 'static,
) -> Box<dyn Iterator<Item = P::Case>> {
    let mut seen = std::collections::HashSet::new();
    let made = (0..).filter_map(move |number: usize| {
        if number.is_multiple_of(1000) {
            seen.clear();
        }
        let aim = Some(number % 1000).filter(|&number| number < AIMED);
        (0..4).find_map(|_| make(aim).filter(|case| seen.insert(P::input(case))))
    });
    Box::new(published.into_iter().chain(made))
}
