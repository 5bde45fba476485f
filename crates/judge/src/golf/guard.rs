//! The guard of a golf run: the original is the reference, on the tests and on inputs like those of a stress run.

use std::ops::ControlFlow;
use std::time::Duration;

use niblick_base::{Data, Error, Stop, Verdict};
use niblick_formats::Test;
use niblick_golf::{Depth, Guard, Observations};
use niblick_referee::{Report, Settings};
use serde_json::{Value, json};

use super::screen::Screen;
use super::{Check, GolfHost, GolfProgress, Question, Task};
use crate::BuiltIn;

/// A search for inputs ends with the second count, or with its part of the time once it has the first.
const INPUTS: [usize; 2] = [500, 5000];
const INPUT_TIME: f64 = 0.07;

/// Larger inputs would slow every check, and seldom refute what small ones do not.
const MOST_INPUT_BYTES: u64 = 8 << 10;

/// The least time that the original gets for a new input, in seconds.
const PATIENCE: f64 = 0.01;

/// How many inputs the referee tries for a quick check and for a full one, where the screen cannot be used.
const QUICK_JUDGED: usize = 60;
const MOST_JUDGED: usize = 1000;

pub(super) struct GolfGuard<'a, H> {
    task: &'a Task<'a>,
    host: &'a H,
    /// `None` if the original is random, or needs a process of its own.
    screen: Option<Screen>,
    patience: f64,
    /// The seed of the latest search for inputs.
    seed: u64,
    /// How many inputs the screen had before that search.
    old_inputs: usize,
    /// How many inputs the referee tries in a full check, and the time limit for each.
    judged: usize,
    timeout: Duration,
    pub shape: Option<String>,
    report: &'a mut dyn FnMut(GolfProgress) -> ControlFlow<()>,
    progress: GolfProgress,
    is_stopped: bool,
}

impl<'a, H: GolfHost> GolfGuard<'a, H> {
    pub fn new(
        task: &'a Task,
        host: &'a H,
        report: &'a mut dyn FnMut(GolfProgress) -> ControlFlow<()>,
    ) -> Self {
        Self {
            task,
            host,
            screen: None,
            patience: PATIENCE,
            seed: task.seed,
            old_inputs: 0,
            judged: QUICK_JUDGED,
            timeout: task.program.limits.wall,
            shape: None,
            report,
            progress: GolfProgress { score: task.code.len(), candidates: 0 },
            is_stopped: false,
        }
    }

    /// How many inputs a result has been checked on.
    pub fn inputs(&self) -> usize {
        self.screen.as_ref().map_or(self.judged, Screen::count)
    }

    /// How many of those were made by the latest search.
    pub fn new_inputs(&self) -> usize {
        let listed = if let Question::Tests(tests) = self.task.question { tests.all.len() } else { 0 };
        self.inputs().saturating_sub(if self.screen.is_some() { self.old_inputs } else { listed })
    }

    fn encode(&self, test: &Test) -> Result<Value, Error> {
        let input = self.task.program.input(test);
        Ok(match self.task.program.request(input)? {
            Some(request) => String::from_utf8_lossy(&request).into(),
            None => self
                .task
                .program
                .feed(input)
                .and_then(|(input, arguments)| Ok(json!([input.text()?, arguments])))?,
        })
    }

    /// Starts the screen, if the original does there what it does in a process of its own, and tells whether it has. `code`
    /// is the original as a guard gets it.
    pub fn start_screen(&mut self, code: String) -> Result<bool, Error> {
        let tests: Vec<Test> = match self.task.question {
            Question::Tests(tests) => tests.all.to_vec(),
            Question::BuiltIn(BuiltIn::Lightning(_)) => return Ok(false),
            Question::BuiltIn(challenge) => cases(challenge, self.seed)?.take(20).collect(),
        };
        let (is_function, limits) = (self.task.program.function.is_some(), self.task.program.limits);
        if self.task.program.convention().is_endless() && !is_function {
            return Ok(false);
        }
        let mut screen = Screen::new(self.host.servers()?, code);
        let inputs: Vec<Value> = tests.iter().map(|test| self.encode(test)).collect::<Result<_, _>>()?;
        let mut results = screen.run(&inputs, limits.wall.as_secs_f64())?;
        let Some(outputs) = results.iter().map(|result| Some(result.clone()?.0)).collect::<Option<Vec<_>>>()
        else {
            return Ok(false);
        };
        for (test, output) in tests
            .iter()
            .zip(&outputs)
            .take(if is_function || self.task.program.convention().uses_status() { 0 } else { 3 })
        {
            let real = self.task.program.run_once(&self.task.program.call_for(test, &Stop::default()))?;
            if real.stdout.text()?.trim_end() != &output[1..] {
                return Ok(false);
            }
        }
        // If both of a decision's words are truthy, as `yes` and `no` are, its values count.
        let decides = self.task.program.function.as_ref().is_some_and(|function| function.signature.decides);
        if decides && ["0", "1"].iter().all(|truth| outputs.iter().any(|output| output.starts_with(truth))) {
            screen.is_decision = true;
            results = screen.run(&inputs, limits.wall.as_secs_f64())?;
        }
        let slowest = results.iter().flatten().map(|(_, seconds)| *seconds).fold(0.0, f64::max);
        self.patience = if matches!(self.task.question, Question::Tests(_)) {
            PATIENCE.max(10.0 * slowest)
        } else {
            limits.wall.as_secs_f64()
        };
        screen.add(inputs, &results, true);
        self.screen = Some(screen);
        self.search_inputs().map(|()| true)
    }

    fn search_inputs(&mut self) -> Result<(), Error> {
        self.old_inputs = self.inputs();
        let (task, host, seed) = (self.task, self.host, self.seed);
        let (start, mut count) = (host.elapsed(), 0);
        let mut visit = |tests: &[Test]| -> Result<Option<Vec<Option<Data>>>, Error> {
            let is_late = |part: f64| {
                host.elapsed() - start
                    > task.time.mul_f64(part * INPUT_TIME).max(Duration::from_secs_f64(part / 2.0))
            };
            if count >= INPUTS[1] || is_late(if count >= INPUTS[0] { 1.0 } else { 5.0 }) {
                return Ok(None);
            } else if self.progress(self.progress.score).is_infinite() {
                return Err(Error::Interrupted);
            }
            let is_small = |test: &&Test| test.input.size() <= MOST_INPUT_BYTES;
            let inputs: Vec<Value> =
                tests.iter().filter(is_small).map(|test| self.encode(test)).collect::<Result<_, _>>()?;
            let is_function =
                self.task.program.function.is_some() || self.task.program.convention().uses_status();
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
        self.shape = match task.question {
            Question::BuiltIn(challenge) => {
                let mut tests = cases(challenge, seed)?;
                while visit(&Vec::from_iter(tests.by_ref().take(32)))?.is_some() {}
                None
            }
            Question::Tests(_) => host.explore(seed, &mut visit)?,
        };
        Ok(())
    }

    /// Without a screen, each candidate is judged. This finds how many inputs there is time for, and how long one may take.
    pub fn measure_original(&mut self) -> Result<(), Error> {
        // The chances of bolts show only in many of them.
        let is_fixed = matches!(self.task.question, Question::BuiltIn(_));
        let search_time = (!is_fixed).then(|| self.task.time.mul_f64(INPUT_TIME).max(Duration::from_secs(1)));
        let settings = Settings { least_cases: QUICK_JUDGED, search_time, ..Settings::default() };
        let report = self.judge(self.task.code, MOST_JUDGED, settings)?;
        self.judged = report.cases();
        self.timeout = self.timeout.min(report.usage().wall * 10 + Duration::from_millis(500));
        if report.verdict() == Verdict::Pass {
            return Ok(());
        }
        let reason = report.reason().unwrap_or("it failed");
        Err(Error::Usage(format!(
            "the answer cannot be shortened, since it is not reliable on new inputs: {reason}"
        )))
    }

    /// If some code has not been screened, it faces the original on new inputs too.
    fn judge(&self, code: &str, count: usize, settings: Settings) -> Result<Report, Error> {
        let (is_stress, settings) = (self.screen.is_none(), Settings { ends_at_failure: true, ..settings });
        self.host.judge(&Check { code, is_stress, seed: self.seed, count, timeout: self.timeout, settings })
    }

    fn passes(&self, code: &str, depth: Depth) -> Result<bool, Error> {
        let count = if depth == Depth::Full { self.judged } else { self.judged.min(QUICK_JUDGED) };
        match self.judge(code, count, Settings::default()) {
            Ok(report) => Ok(report.verdict() == Verdict::Pass),
            Err(Error::Compilation { .. } | Error::Usage(_) | Error::Problem(_)) => Ok(false),
            Err(error) => Err(error),
        }
    }
}

fn cases(challenge: &BuiltIn, seed: u64) -> Result<impl Iterator<Item = Test> + use<>, Error> {
    Ok(challenge.cases(seed, usize::MAX)?.map(|case| Test { input: case.input.into(), ..Test::default() }))
}

impl<H: GolfHost> Guard for GolfGuard<'_, H> {
    fn check(&mut self, candidates: &[String], depth: Depth) -> Result<Vec<bool>, Error> {
        self.progress.candidates += candidates.len();
        if let Some(screen) = &self.screen {
            return screen.check(candidates, depth);
        }
        let mut verdicts = Vec::new();
        for code in candidates.iter().map(|code| code.split("\nniblick_answer=").next().unwrap_or_default()) {
            // Each run is slow, so check the time between them.
            let is_late = depth == Depth::Quick && self.progress(self.progress.score) >= 1.0;
            verdicts.push(!is_late && self.passes(code, depth)?);
        }
        Ok(verdicts)
    }

    fn observe(&mut self, code: &str) -> Result<Option<Observations>, Error> {
        let seconds = (2.0 * INPUT_TIME * self.task.time.as_secs_f64()).max(1.0);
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
        self.passes(code, Depth::Full)
    }

    fn progress(&mut self, score: usize) -> f64 {
        self.progress.score = score;
        self.is_stopped |= (self.report)(self.progress).is_break();
        if self.is_stopped { f64::INFINITY } else { self.host.elapsed().div_duration_f64(self.task.time) }
    }

    fn threads(&self) -> usize {
        self.host.threads()
    }
}
