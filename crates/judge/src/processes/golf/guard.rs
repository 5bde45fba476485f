//! The guard of a golf run: the original is the reference, on the tests and on inputs like those of a stress run.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use niblick_base::{Data, Error, Stop, Verdict};
use niblick_formats::Test;
use niblick_golf::{Depth, Guard, Language, Observations};
use niblick_referee::Program;
use serde_json::{Value, json};

use super::GolfProgress;
use super::screen::Screen;
use crate::processes::{Answer, Builder, Given, Source, drivers};
use crate::referee::Subject;
use crate::{BuiltIn, Referee};

/// A search for inputs ends with the second count, or with its part of the time once it has the first.
const INPUTS: [usize; 2] = [300, 4000];
const INPUT_TIME: f64 = 0.07;

/// Larger inputs would slow every check, and seldom refute what small ones do not.
const MOST_INPUT_BYTES: u64 = 8 << 10;

/// The least time that the original gets for a new input, in seconds.
const PATIENCE: f64 = 0.01;

/// How many inputs the referee tries for a quick check and for a full one, where the screen cannot be used.
const JUDGED: [usize; 2] = [60, 1000];

pub(super) struct GolfGuard<'a> {
    /// It states the original's convention.
    referee: &'a Referee,
    source: &'a Source,
    builder: Builder,
    original: Program,
    /// `None` if the original is random, or needs a process of its own.
    screen: Option<Screen>,
    patience: f64,
    /// The seed of the latest search for inputs.
    seed: u64,
    pub shape: Option<String>,
    start: Instant,
    time: Duration,
    report: &'a mut dyn FnMut(GolfProgress) -> ControlFlow<()>,
    progress: GolfProgress,
    is_stopped: bool,
}

impl<'a> GolfGuard<'a> {
    pub fn new(
        referee: &'a Referee,
        source: &'a Source,
        (start, time): (Instant, Duration),
        report: &'a mut dyn FnMut(GolfProgress) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        let (builder, host) =
            (Builder::new(&referee.options)?, &mut referee.options.host(|_| ControlFlow::Continue(())));
        let mut original = builder.solution(&Answer::Source(source.clone()), referee.style(), host)?;
        if let Some(suite) = referee.suite() {
            referee.options.conventions.settle(
                &mut original,
                &suite.tests,
                &*suite.tests.grader(Default::default(), None),
                host,
            )?;
        }
        let progress = GolfProgress { score: source.score()?, candidates: 0 };
        Ok(Self {
            referee,
            source,
            builder,
            original,
            screen: None,
            patience: PATIENCE,
            seed: referee.seed,
            shape: None,
            start,
            time,
            report,
            progress,
            is_stopped: false,
        })
    }

    /// The name of the original's function, which is empty for an anonymous one, if it is a function.
    pub fn function(&self) -> Option<String> {
        self.original.function.as_ref().map(|function| function.name.clone())
    }

    /// How many inputs a result has been checked on.
    pub fn inputs(&self) -> usize {
        self.screen.as_ref().map_or(JUDGED[1], Screen::count)
    }

    fn encode(&self, test: &Test) -> Result<Value, Error> {
        let input = self.original.input(test);
        Ok(match self.original.request(input)? {
            Some(request) => String::from_utf8_lossy(&request).into(),
            None => self
                .original
                .feed(input)
                .and_then(|(input, arguments)| Ok(json!([input.text()?, arguments])))?,
        })
    }

    /// Starts the screen, if the original does there what it does in a process of its own. `code` is the original as a
    /// guard gets it.
    pub fn start_screen(&mut self, language: Language, code: String) -> Result<(), Error> {
        let tests: Vec<Test> = match (&self.referee.subject, self.referee.suite()) {
            (_, Some(suite)) => suite.tests.all.to_vec(),
            (Subject::BuiltIn(BuiltIn::Lightning(_)), _) => return Ok(()),
            _ => self
                .referee
                .cases()?
                .take(20)
                .map(|case| Test { input: case.input.into(), ..Test::default() })
                .collect(),
        };
        if self.original.convention().is_endless() && self.original.function.is_none() {
            return Ok(());
        }
        let driver = self.source.with_recipe(|recipe| {
            self.builder.compile(drivers::screen(language, recipe), &Stop::default())
        })?;
        let (is_function, limits) = (self.original.function.is_some(), self.original.limits);
        let mut screen = Screen::new(&driver, is_function, code, self.threads(), limits);
        let inputs: Vec<Value> = tests.iter().map(|test| self.encode(test)).collect::<Result<_, _>>()?;
        let mut results = screen.run(&inputs, limits.wall.as_secs_f64())?;
        let Some(outputs) = results.iter().map(|result| Some(result.clone()?.0)).collect::<Option<Vec<_>>>()
        else {
            return Ok(());
        };
        for (test, output) in tests
            .iter()
            .zip(&outputs)
            .take(if is_function || self.original.convention().uses_status() { 0 } else { 3 })
        {
            let real = self.original.run_once(&self.original.call_for(test, &Stop::default()))?;
            if real.stdout.text()?.trim_end() != &output[1..] {
                return Ok(());
            }
        }
        // If both of a decision's words are truthy, as `yes` and `no` are, its values count.
        let decides = self.original.function.as_ref().is_some_and(|function| function.signature.decides);
        if decides && ["0", "1"].iter().all(|truth| outputs.iter().any(|output| output.starts_with(truth))) {
            screen.is_decision = true;
            results = screen.run(&inputs, limits.wall.as_secs_f64())?;
        }
        let slowest = results.iter().flatten().map(|(_, seconds)| *seconds).fold(0.0, f64::max);
        self.patience = if self.referee.suite().is_some() {
            PATIENCE.max(10.0 * slowest)
        } else {
            limits.wall.as_secs_f64()
        };
        screen.add(inputs, &results, true);
        self.screen = Some(screen);
        self.search_inputs()
    }

    fn search_inputs(&mut self) -> Result<(), Error> {
        let (start, mut count) = (Instant::now(), 0);
        let (referee, seed, builder) = (self.referee, self.seed, self.builder.clone());
        let code = String::from_utf8_lossy(&self.source.whole_text()).into_owned();
        let mut visit = |tests: &[Test]| -> Result<Option<Vec<Option<Data>>>, Error> {
            let is_late = |part: f64| {
                start.elapsed()
                    > self.time.mul_f64(part * INPUT_TIME).max(Duration::from_secs_f64(part / 2.0))
            };
            if count >= INPUTS[1] || is_late(if count >= INPUTS[0] { 1.0 } else { 5.0 }) {
                return Ok(None);
            } else if self.progress(self.progress.score).is_infinite() {
                return Err(Error::Interrupted);
            }
            let is_small = |test: &&Test| test.input.size() <= MOST_INPUT_BYTES;
            let inputs: Vec<Value> =
                tests.iter().filter(is_small).map(|test| self.encode(test)).collect::<Result<_, _>>()?;
            let is_function = self.original.function.is_some() || self.original.convention().uses_status();
            let Some(screen) = &mut self.screen else { return Ok(None) };
            let mut results = screen.run(&inputs, self.patience)?;
            // A program that fails before it prints was not written for that input.
            results
                .iter_mut()
                .for_each(|result| drop(result.take_if(|(output, _)| !is_function && output == "1")));
            screen.add(inputs, &results, false);
            count += tests.len();
            let mut outputs = results.into_iter().map(|result| Some(result?.0.into()));
            Ok(Some(tests.iter().map(|test| is_small(&test).then(|| outputs.next()?).flatten()).collect()))
        };
        let shape = match &referee.subject {
            Subject::BuiltIn(challenge) => {
                let mut tests = challenge
                    .cases(seed, usize::MAX)?
                    .map(|case| Test { input: case.input.into(), ..Test::default() });
                while visit(&Vec::from_iter(tests.by_ref().take(32)))?.is_some() {}
                None
            }
            Subject::Given(Given::Stress(stress)) => stress.explore(seed, code, &builder, &mut visit)?,
            Subject::Given(Given::Suite(_)) => None,
        };
        self.shape = shape;
        Ok(())
    }

    fn candidate(&self, code: &str) -> Answer {
        Answer::Source(self.source.with_code(code))
    }

    /// Whether the referee passes some code. If it has not been screened, it also faces the original on so many new inputs.
    fn passes(&self, code: &str, count: usize) -> Result<bool, Error> {
        let subject = match &self.referee.subject {
            Subject::Given(Given::Stress(stress)) if self.screen.is_none() => Subject::Given(Given::Stress(
                stress.clone().reference(Answer::Source(self.source.clone())).into(),
            )),
            _ => self.referee.with_tests_alone().subject,
        };
        let mut referee = Referee { subject, seed: self.seed, count, options: self.referee.options.clone() };
        referee.options.settings.ends_at_failure = true;
        match referee.judge(&self.candidate(code), |_| ControlFlow::Continue(())) {
            Ok(report) => Ok(report.verdict() == Verdict::Pass),
            Err(Error::Compilation { .. } | Error::Usage(_) | Error::Problem(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }
}

impl Guard for GolfGuard<'_> {
    fn check(&mut self, candidates: &[String], depth: Depth) -> Result<Vec<bool>, Error> {
        self.progress.candidates += candidates.len();
        if let Some(screen) = &self.screen {
            return screen.check(candidates, depth);
        }
        let mut verdicts = Vec::new();
        for code in candidates.iter().map(|code| code.split("\nniblick_answer=").next().unwrap_or_default()) {
            // Each takes long, so the time is looked at between them.
            let is_late = depth == Depth::Quick && self.progress(self.progress.score) >= 1.0;
            verdicts.push(!is_late && self.passes(code, JUDGED[usize::from(depth == Depth::Full)])?);
        }
        Ok(verdicts)
    }

    fn observe(&mut self, code: &str) -> Result<Option<Observations>, Error> {
        let seconds = (2.0 * INPUT_TIME * self.time.as_secs_f64()).max(1.0);
        self.screen.as_ref().map_or(Ok(None), |screen| screen.observe(code, seconds))
    }

    fn add_inputs(&mut self) -> Result<(), Error> {
        self.seed = self.seed.wrapping_add(1);
        match self.screen {
            _ if self.is_stopped => Err(Error::Interrupted),
            Some(_) => self.search_inputs(),
            None => Ok(()),
        }
    }

    fn confirm(&mut self, code: &str) -> Result<bool, Error> {
        self.seed = self.seed.wrapping_add(1);
        self.passes(code, JUDGED[usize::from(!self.is_stopped)])
    }

    fn progress(&mut self, score: usize) -> f64 {
        self.progress.score = score;
        self.is_stopped |= (self.report)(self.progress).is_break();
        if self.is_stopped { f64::INFINITY } else { self.start.elapsed().div_duration_f64(self.time) }
    }

    fn threads(&self) -> usize {
        self.referee.options.host(()).settings.threads
    }
}
