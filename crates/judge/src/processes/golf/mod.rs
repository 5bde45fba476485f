//! Shortening an answer. `niblick-golf` proposes candidates, and the `guard` runs them.

mod guard;
mod screen;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use niblick_base::{Error, Verdict};
use niblick_formats::literal::{self, Literal};
use niblick_golf::formula::{Goal, Input, Limits, Target};
use niblick_golf::{Language, Original, Step};
use niblick_referee::{Convention, Dialect, Report};

use self::guard::GolfGuard;
use super::{Answer, Given, Source};
use crate::Referee;
use crate::referee::Subject;

/// How many of a built-in challenge's cases an original must pass before the search begins.
const FIRST_CASES: usize = 100;

/// How far a search for a shorter answer has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GolfProgress {
    /// The best score so far.
    pub score: usize,
    /// How many candidates have been run.
    pub candidates: usize,
}

/// What became of an answer that was to be shortened.
#[derive(Debug)]
pub enum Golf {
    /// It fails its own tests, as this report shows.
    Wrong(Box<Report>),
    /// It is right.
    Done(Box<Shortened>),
}

/// The shortest answer that was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shortened {
    /// The answer. It is the original if nothing shorter is right.
    pub source: Source,
    /// Its text.
    pub code: String,
    /// The kinds of step that led to it.
    pub steps: Vec<Step>,
    /// The convention that it shares with the original.
    pub convention: Convention,
    /// On how many inputs it does what the original does.
    pub inputs: usize,
    /// The shape of the inputs that were made, if they had one.
    pub shape: Option<String>,
    /// Whether some of those inputs were new to it.
    pub is_confirmed: bool,
    /// How many of the original's branches no input reached. They are left as they are.
    pub unreached: usize,
    /// How many candidates were run.
    pub candidates: usize,
}

impl Source {
    fn golf_language(&self) -> Result<Language, Error> {
        match self.dialect().filter(|_| self.is_plain()) {
            Some(Dialect::Python) => Ok(Language::Python),
            Some(Dialect::JavaScript) => Ok(Language::JavaScript),
            _ => Err(Error::Usage(
                "only Python 3 and JavaScript can be shortened, without a header, a footer or flags".into(),
            )),
        }
    }
}

impl Referee {
    /// The same referee, but with only the listed tests of a stress run.
    fn with_tests_alone(&self) -> Self {
        let subject = self
            .suite()
            .map_or_else(|| self.subject.clone(), |suite| Subject::Given(Given::Suite(suite.clone().into())));
        Self { subject, ..self.clone() }
    }

    /// Makes an answer in Python or JavaScript shorter, for about this long.
    ///
    /// The result does what the original does on the tests, and on the inputs that the challenge or the stress run makes.
    /// If `progress` stops the search, the result is the best so far.
    pub fn golf(
        &self,
        source: &Source,
        time: Duration,
        mut progress: impl FnMut(GolfProgress) -> ControlFlow<()>,
    ) -> Result<Golf, Error> {
        let (start, language, code) = (Instant::now(), source.golf_language()?, source.scored_text()?);
        language.check(&code).map_err(|error| Error::bad_text(&source.path, code.clone(), error))?;
        let waiting = GolfProgress { score: source.score()?, candidates: 0 };
        let report = self
            .with_tests_alone()
            .count(FIRST_CASES)
            .judge(&Answer::Source(source.clone()), |_| progress(waiting))?;
        if report.verdict() != Verdict::Pass {
            return Ok(Golf::Wrong(report.into()));
        }
        let mut referee = self.clone();
        referee.options.conventions.stated = Some(report.convention().clone());
        let mut guard = GolfGuard::new(&referee, source, (start, time), &mut progress)?;
        let function = guard.function();
        let original = Original { language, code: &code, function: function.as_deref() };
        guard.start_screen(language, original.runnable()?)?;
        let golfed = niblick_golf::shorten(&original, &mut guard, self.seed)?;
        Ok(Golf::Done(Box::new(Shortened {
            source: source.with_code(&golfed.code),
            code: golfed.code,
            steps: golfed.steps,
            convention: report.convention().clone(),
            inputs: guard.inputs(),
            shape: guard.shape,
            is_confirmed: golfed.is_confirmed,
            unreached: golfed.unreached,
            candidates: golfed.candidates,
        })))
    }

    /// Looks for the shortest function that is one formula and passes a block of tests on integers. `empty` is a source of
    /// the language. Nothing says that the result is right on any other input.
    pub fn formula(
        &self,
        empty: &Source,
        time: Duration,
        mut goes_on: impl FnMut() -> bool,
    ) -> Result<Option<Source>, Error> {
        let (start, language) = (Instant::now(), empty.golf_language()?);
        let (goal, names) = self.goal(language).ok_or_else(|| {
            Error::Usage("a formula needs a block of tests whose inputs and outputs are integers of 32 bits, or truths".into())
        })?;
        let limits = Limits { threads: self.options.host(()).settings.threads, ..Limits::default() };
        let Some(formula) = goal.search(&limits, &mut || start.elapsed() < time && goes_on()) else {
            return Ok(None);
        };
        let code = match (language, &names[..]) {
            (Language::Python, _) => format!("lambda {}:{formula}", names.join(",")),
            (Language::JavaScript, _) => format!("{}=>{formula}", names.join("=>")),
        };
        // A comparison gives a Boolean, which some tests do not take for a number.
        let as_number = |code: &str| code.replace(&formula, &format!("+({formula})"));
        for source in [&code, &as_number(&code)].map(|code| empty.with_code(code)) {
            if self
                .with_tests_alone()
                .judge(&Answer::Source(source.clone()), |_| ControlFlow::Continue(()))?
                .verdict()
                == Verdict::Pass
            {
                return Ok(Some(source));
            }
        }
        Ok(None)
    }

    /// What a formula must do for the tests, and the names of its inputs.
    fn goal(&self, language: Language) -> Option<(Goal, Vec<String>)> {
        let block = self.suite()?.tests.block.as_ref()?;
        let integer = |value: &Literal| {
            if let Literal::Number(number) = value { number.as_str().parse::<i32>().ok() } else { None }
        };
        let count = Some(block.tests()[0].arguments().len()).filter(|&count| (1..=26).contains(&count))?;
        block.tests().iter().all(|test| test.arguments().len() == count).then_some(())?;
        let names: Vec<String> =
            if count == 1 { vec!["n".into()] } else { ('a'..='z').take(count).map(String::from).collect() };
        let input = |(index, name): (usize, &String)| {
            let values =
                block.tests().iter().map(|test| integer(&test.arguments()[index])).collect::<Option<_>>()?;
            Some(Input { text: name.clone(), values })
        };
        let output = |text: String| {
            block.truth(&text).map(i32::from).or_else(|| integer(&literal::parse(&text).ok()?))
        };
        let outputs =
            block.tests().iter().map(|test| output(test.expected().example())).collect::<Option<_>>()?;
        let target = if block.is_decision() { Target::Truths } else { Target::Values };
        Some((
            Goal::new(
                language,
                names.iter().enumerate().map(input).collect::<Option<_>>()?,
                outputs,
                target,
            )?,
            names,
        ))
    }
}
