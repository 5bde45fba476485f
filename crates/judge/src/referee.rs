//! The settings of a run, and the way from an answer to its report.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::str::FromStr;
use std::thread;
use std::time::Duration;

use niblick_lightning::Law;

use crate::answer::{Workshop, without_folder};
use crate::puzzle::{Lightning, Puzzle, Road, ShieldWall};
use crate::run::{self, Launch, Pool, Runner};
use crate::trial::Trial;
use crate::{Answer, Case, Error, Report};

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

/// What the referee is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Compiling the answer, or finding its interpreter.
    Preparing,
    /// Running the cases.
    Judging,
    /// Shrinking a failure, and confirming it.
    Shrinking,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub(crate) stage: Stage,
    pub(crate) done: usize,
}

impl Progress {
    /// What the referee is doing.
    pub fn stage(self) -> Stage {
        self.stage
    }

    /// How many processes have finished in this stage.
    pub fn done(self) -> usize {
        self.done
    }
}

/// Judges answers to one challenge.
#[derive(Clone, Debug)]
#[must_use]
pub struct Referee {
    challenge: Challenge,
    pub(crate) seed: u64,
    pub(crate) count: usize,
    pub(crate) timeout: Duration,
    beyond: bool,
    verdicts: Option<[String; 2]>,
    randomness: Randomness,
    input_as_arguments: bool,
    megabytes: u64,
    sandbox: Option<bool>,
    threads: Option<usize>,
}

impl Referee {
    /// A referee whose cases follow from `seed`.
    pub fn new(challenge: Challenge, seed: u64) -> Self {
        Self {
            challenge,
            seed,
            count: 1000,
            timeout: Duration::from_secs(10),
            beyond: false,
            verdicts: None,
            randomness: Randomness::default(),
            input_as_arguments: false,
            megabytes: 1024,
            sandbox: None,
            threads: None,
        }
    }

    /// How many cases there are: 1,000 by default. The first cases are the same whatever the count.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Whether to add the boards and battles that the challenge leaves open.
    pub fn beyond(self, beyond: bool) -> Self {
        Self { beyond, ..self }
    }

    /// Two more words that a battle answer may print, for a Viking and for a Saxon victory.
    pub fn verdicts(self, vikings: &str, saxons: &str) -> Self {
        Self { verdicts: Some([vikings.into(), saxons.into()]), ..self }
    }

    /// What is asked of a lightning answer.
    pub fn randomness(self, randomness: Randomness) -> Self {
        Self { randomness, ..self }
    }

    /// Whether each line of a case is passed as an argument, in place of standard input.
    pub fn input_as_arguments(self, input_as_arguments: bool) -> Self {
        Self { input_as_arguments, ..self }
    }

    /// The wall time for one case: 10 seconds by default.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The memory for each process, in MiB: 1,024 by default.
    pub fn memory(self, megabytes: u64) -> Self {
        Self { megabytes, ..self }
    }

    /// Confines every answer, and refuses to judge where that cannot be done; or confines none. By default
    /// source files are confined as far as the system allows, and commands are not.
    pub fn sandbox(self, sandbox: bool) -> Self {
        Self { sandbox: Some(sandbox), ..self }
    }

    /// How many cases run at once: by default one for each core. The report does not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The cases that [`judge`](Self::judge) runs. Lightning has none with one right answer, which is an error.
    pub fn cases(&self) -> Result<impl Iterator<Item = Case> + use<>, Error> {
        fn list<P: Puzzle + 'static>(puzzle: P, seed: u64) -> Box<dyn Iterator<Item = Case>> {
            let case = |case| Case { input: P::input(&case), expected: P::expected(&case) };
            Box::new(puzzle.cases(seed).map(case))
        }
        let cases = match self.challenge {
            Challenge::Road => list(Road::new(self.beyond), self.seed),
            Challenge::Battle => list(ShieldWall::new(self.beyond, None), self.seed),
            Challenge::Lightning => {
                return Err(Error::Usage("a bolt has no one right answer to list".into()));
            }
        };
        Ok(cases.take(self.count))
    }

    /// A sentence for each protection that this answer would have, but that this system lacks.
    pub fn missing_protections(&self, answer: &Answer) -> Vec<&'static str> {
        let mut missing = if self.confines(answer) { run::missing_confinement() } else { Vec::new() };
        missing.extend(run::missing_limits());
        missing
    }

    /// Runs the answer on the cases, and shrinks its first failure. The program must have called
    /// [`init`](crate::init).
    ///
    /// `progress` is called many times a second, and may stop the run. However the run ends, its processes
    /// and files are gone when this returns.
    pub fn judge(
        &self,
        answer: &Answer,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        self.check()?;
        let bytes = match answer {
            Answer::Source(source) => Some(source.score()?),
            Answer::Command(_) => None,
        };
        let temporary = tempfile::Builder::new().prefix("niblick-").tempdir();
        let temporary = temporary.map_err(|cause| Error::io("cannot make a scratch folder", cause))?;
        let (folder, confined) = (temporary.path().join("program"), self.confines(answer));
        let launch = Launch {
            words: Workshop { folder: folder.clone(), confined, progress: &mut progress }.prepare(answer)?,
            input_as_arguments: self.input_as_arguments,
            in_scratch: bytes.is_some(),
            interpreter: matches!(answer, Answer::Source(source) if source.has_own_command()),
            confined,
            memory: Some(self.megabytes.saturating_mul(1 << 20)),
        };
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let workers = self.threads.unwrap_or_else(cores).clamp(1, self.count);
        let scratches = (1..=workers).map(|worker| temporary.path().join(format!("scratch-{worker}")));

        let mut report = self.judge_with(&mut Pool::start(&launch, scratches, &mut progress)?)?;
        if let Some(case) = &mut report.counterexample {
            case.stderr = without_folder(&case.stderr, &folder);
        }
        Ok(Report { bytes, ..report })
    }

    pub(crate) fn judge_with(&self, runner: &mut impl Runner) -> Result<Report, Error> {
        match self.challenge {
            Challenge::Road => Trial::hold(self, Road::new(self.beyond), runner),
            Challenge::Battle => {
                Trial::hold(self, ShieldWall::new(self.beyond, self.verdicts.clone()), runner)
            }
            Challenge::Lightning => Trial::hold(self, Lightning::new(self.randomness), runner),
        }
    }

    fn confines(&self, answer: &Answer) -> bool {
        self.sandbox.unwrap_or(matches!(answer, Answer::Source(_)))
    }

    /// Refuses settings under which a pass would not mean what it says.
    fn check(&self) -> Result<(), Error> {
        let is = |challenge| self.challenge == challenge;
        let missing = if self.sandbox == Some(true) { run::missing_confinement() } else { Vec::new() };
        let problem = match &self.verdicts {
            _ if self.count == 0 => "at least one case must be judged".into(),
            _ if self.beyond && is(Challenge::Lightning) => "--beyond is for road and battle".into(),
            _ if self.randomness != Randomness::default() && !is(Challenge::Lightning) => {
                "--law is for lightning".into()
            }
            Some(_) if !is(Challenge::Battle) => "--verdicts is for battle".into(),
            Some([vikings, saxons]) if vikings == saxons => "--verdicts needs two different words".into(),
            _ if !missing.is_empty() => format!("--sandbox cannot be honoured: {}", missing.join("; ")),
            _ => return Ok(()),
        };
        Err(Error::Usage(problem))
    }
}
