//! The referee: what it judges an answer on, and how.

#[cfg(feature = "processes")]
mod diagnosis;
#[cfg(feature = "processes")]
mod link;
mod options;
#[cfg(feature = "processes")]
mod processes;

use niblick_referee::{Findings, Observer, Program, Settings};

use crate::judging::{Convention, Host, Listing, Options, Passing, Style};
use crate::puzzle::{Lightning, Puzzle, PuzzleProblem, Road, ShieldWall};
use crate::{Answer, Case, Challenge, Error, Randomness, Report, Stress, Suite};

/// Judges answers to one challenge.
#[derive(Clone, Debug)]
#[must_use]
pub struct Referee {
    pub(crate) subject: Subject,
    beyond: bool,
    verdicts: Option<[String; 2]>,
    randomness: Randomness,
    pub(crate) options: Options,
}

/// What an answer is judged on.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Puzzle(Challenge),
    Suite(Suite),
    Stress(Box<Stress>),
}

impl Referee {
    /// A referee whose cases follow from `seed`.
    pub fn new(challenge: Challenge, seed: u64) -> Self {
        Self::of(Subject::Puzzle(challenge), seed)
    }

    /// A referee for somebody else's tests. The seed matters only if a failure is shrunk.
    pub fn with_suite(suite: Suite, seed: u64) -> Self {
        Self::of(Subject::Suite(suite), seed)
    }

    /// A referee that looks for an input on which an answer differs from the references.
    pub fn with_stress(stress: Stress, seed: u64) -> Self {
        Self::of(Subject::Stress(stress.into()), seed)
    }

    fn of(subject: Subject, seed: u64) -> Self {
        Self {
            subject,
            beyond: false,
            verdicts: None,
            randomness: Randomness::default(),
            options: Options { seed, count: 1000, ..Options::default() },
        }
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

    /// The cases that an answer is judged on. Lightning has none with one right answer, which is an error.
    pub fn cases(&self) -> Result<impl Iterator<Item = Case> + use<>, Error> {
        fn list<P: Puzzle + 'static>(puzzle: P, referee: &Referee) -> Box<dyn Iterator<Item = Case>> {
            let case = |case| Case { input: P::input(&case), expected: P::expected(&case) };
            Box::new(puzzle.cases(referee.options.seed).take(referee.options.count).map(case))
        }
        match &self.subject {
            Subject::Puzzle(Challenge::Road) => Ok(list(Road::new(self.beyond), self)),
            Subject::Puzzle(Challenge::Battle) => Ok(list(ShieldWall::new(self.beyond, None), self)),
            Subject::Puzzle(Challenge::Lightning) => {
                Err(Error::Usage("a bolt has no one right answer to list".into()))
            }
            Subject::Suite(suite) => Ok(Box::new(suite.cases()?.into_iter())),
            Subject::Stress(_) => Err(Error::Usage("a stress run has no cases until it runs".into())),
        }
    }

    /// Judges a built-in challenge's answer that is no process, on this thread.
    #[doc(hidden)]
    pub fn judge_program(&self, answer: &dyn Program, observer: &mut dyn Observer) -> Result<Report, Error> {
        self.check()?;
        let challenge = self.challenge().ok_or_else(|| Error::Usage("these tests need processes".into()))?;
        self.judge_puzzle(challenge, answer, self.options.settings, observer)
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

    fn judge_puzzle(
        &self,
        challenge: Challenge,
        answer: &dyn Program,
        settings: Settings,
        observer: &mut dyn Observer,
    ) -> Result<Report, Error> {
        match challenge {
            Challenge::Road => self.judge_on(Road::new(self.beyond), answer, settings, observer),
            Challenge::Battle => {
                self.judge_on(ShieldWall::new(self.beyond, self.verdicts.clone()), answer, settings, observer)
            }
            Challenge::Lightning => {
                self.judge_on(Lightning::new(self.randomness), answer, settings, observer)
            }
        }
    }

    fn judge_on<P: Puzzle>(
        &self,
        puzzle: P,
        answer: &dyn Program,
        settings: Settings,
        observer: &mut dyn Observer,
    ) -> Result<Report, Error> {
        let problem = PuzzleProblem { puzzle, seed: self.options.seed, count: self.options.count };
        let findings: Findings<P::Case> = niblick_referee::judge(&problem, answer, settings, observer)?;
        let mut report = Report::new(&problem, &findings, self.options.seed, P::OUTPUT_KEPT)?;
        if let Some(first) = findings.first.filter(|first| findings.cases == 1 && first.meaning.is_none())
            && first.verdict == crate::Verdict::Wrong
        {
            report.hint = report.hint.or(P::FORM_HINT.map(String::from));
        }
        Ok(report)
    }

    fn challenge(&self) -> Option<Challenge> {
        match self.subject {
            Subject::Puzzle(challenge) => Some(challenge),
            _ => None,
        }
    }

    /// Refuses settings under which a pass would not mean what it says.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let is = |challenge| self.challenge() == Some(challenge);
        let problem = match &self.verdicts {
            _ if self.options.count == 0 => "at least one case must be judged",
            _ if self.beyond && !is(Challenge::Road) && !is(Challenge::Battle) => {
                "only road and battle have cases beyond the challenge's promises"
            }
            _ if self.randomness != Randomness::default() && !is(Challenge::Lightning) => {
                "only lightning has a law"
            }
            Some(_) if !is(Challenge::Battle) => "only battle has words for its verdicts",
            Some([vikings, saxons]) if vikings == saxons => "the two verdicts need two different words",
            _ => return Ok(()),
        };
        Err(Error::Usage(problem.into()))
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
