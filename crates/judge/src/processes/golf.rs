//! Shortening a source file, with processes to run the candidates.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use niblick_base::{End, Error, Limits, Stop, Verdict};
use niblick_formats::literal::{self, Literal};
use niblick_golf::Language;
use niblick_golf::formula::{self, Goal, Input, Target};
use niblick_golf::parser::parse;
use niblick_referee::{Dialect, Program, Report, Settings, Visit};

use super::{Answer, Builder, Given, Source, drivers};
use crate::golf::{Check, GolfHost, Question, Server, Task};
use crate::referee::Subject;
use crate::{GolfProgress, Referee, Shortened};

/// How many of a built-in challenge's cases an original must pass before the search begins.
const FIRST_CASES: usize = 100;

/// What became of an answer that was to be shortened.
#[derive(Debug)]
pub enum Golf {
    /// It fails its own tests, as this report shows.
    Wrong(Box<Report>),
    /// It is right. The source is the shortest that was found.
    Done(Box<Source>, Box<Shortened>),
}

struct Processes<'a> {
    /// It states the original's convention.
    referee: &'a Referee,
    builder: &'a Builder,
    source: &'a Source,
    original: &'a Program,
    start: Instant,
}

impl GolfHost for Processes<'_> {
    const NEEDS_TICKS: bool = false;

    fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    fn threads(&self) -> usize {
        self.referee.options.host(()).settings.threads
    }

    fn servers(&self) -> Result<Vec<Box<dyn Server>>, Error> {
        let language = self.source.golf_language()?;
        let driver = self.source.with_recipe(|recipe| {
            self.builder.compile(drivers::screen(language, recipe), &Stop::default())
        })?;
        let mode = if self.original.function.is_some() { "function" } else { "program" };
        let limits = Limits { processor: None, output: 256 << 20, ..self.original.limits };
        let server =
            |_| Box::new(Process { server: driver.serve(&["", mode].map(OsString::from)), limits }) as _;
        Ok((0..self.threads()).map(server).collect())
    }

    fn explore(&self, seed: u64, visit: &mut Visit) -> Result<Option<String>, Error> {
        let Subject::Given(Given::Stress(stress)) = &self.referee.subject else { return Ok(None) };
        stress.explore(seed, String::from_utf8_lossy(&self.source.whole_text()).into(), self.builder, visit)
    }

    fn judge(&self, check: &Check) -> Result<Report, Error> {
        let subject = match &self.referee.subject {
            Subject::Given(Given::Stress(stress)) if check.is_stress => Subject::Given(Given::Stress(
                stress.clone().reference(Answer::Source(self.source.clone())).into(),
            )),
            _ => self.referee.with_tests_alone().subject,
        };
        let mut options = self.referee.options.clone();
        options.settings = Settings { threads: options.settings.threads, ..check.settings };
        options.timeout = Some(check.timeout);
        let referee = Referee { subject, seed: check.seed, count: check.count, options };
        referee.judge(&Answer::Source(self.source.with_code(check.code)), |_| ControlFlow::Continue(()))
    }
}

struct Process {
    server: niblick_run::Server,
    limits: Limits,
}

impl Server for Process {
    fn ask(&mut self, request: &str, wall: Duration) -> Result<Option<Vec<u8>>, Error> {
        let limits = Limits { wall, ..self.limits };
        let run = self.server.run(format!("{request}\n").as_bytes(), &limits, &Stop::default())?;
        // A candidate may have written to the stream, so a reply starts with a zero byte.
        let bytes = run.stdout.bytes()?;
        Ok(bytes.rsplit(|&byte| byte == 0).next().filter(|_| run.end == End::Success).map(<[u8]>::to_vec))
    }

    fn end(&mut self) {
        self.server.end();
    }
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
        language.check(&code, parse).map_err(|error| Error::bad_text(&source.path, code.clone(), error))?;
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
        let (builder, host) =
            (Builder::new(&referee.options)?, &mut referee.options.host(|_| ControlFlow::Continue(())));
        let mut program = builder.solution(&Answer::Source(source.clone()), referee.style(), host)?;
        let question = match (&referee.subject, referee.suite()) {
            (Subject::BuiltIn(challenge), _) => Question::BuiltIn(challenge),
            (_, suite) => Question::Tests(&suite.expect("any other subject has tests").tests),
        };
        if let Question::Tests(tests) = question {
            let grader = tests.grader(Default::default(), None);
            referee.options.conventions.settle(&mut program, tests, &*grader, host)?;
        }
        let task = Task { language, parse, code: &code, program: &program, question, seed: self.seed, time };
        let host = Processes { referee: &referee, builder: &builder, source, original: &program, start };
        let shortened = task.shorten(&host, &mut progress)?;
        Ok(Golf::Done(source.with_code(&shortened.code).into(), shortened.into()))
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
        let limits =
            formula::Limits { threads: self.options.host(()).settings.threads, ..Default::default() };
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
