//! Compares candidates with the original inside a few long-lived processes, which is far quicker than judging each.
//!
//! A request is a line of JSON: a command and its arguments. A reply is JSON too.
//!
//! | Command | Arguments | Reply |
//! |---|---|---|
//! | `add` | Tests: each an input, its output, its seconds, and whether a quick check takes it | |
//! | `run` | Code, whether only truth counts, inputs, the seconds for each | For each, its output or null, and its seconds |
//! | `check` | The same two, the tests to try first and next, whether to try all the rest, the seconds for the first and for the others | The test that fails, or null |
//! | `observe` | Code with probes, seconds | The rows of each probe |
//!
//! A function's input is its driver's request, and a program's is its standard input and its arguments. An output starts with
//! a digit for a function's truth or a program's failure.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use niblick_base::{Error, lock};
use niblick_golf::{Depth, Observations};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// A candidate may take this many times as long as the original, and this many seconds more.
const SLOWDOWN: f64 = 3.0;
const GRACE: f64 = 0.01;

/// How many of the tests that refuted the latest candidates come first, and how many of those even before the others.
const KILLERS: usize = 200;
const FIRST: usize = 16;

/// Each batch of new inputs adds tests of at most so many seconds to a quick check.
const QUICK_SECONDS: f64 = 0.0001;

/// A test is slow if it takes this many times as long as the listed ones, and a millisecond. A few of those show a
/// candidate's speed, and more would only cost time.
const SLOW: f64 = 10.0;
const SLOW_SECONDS: f64 = 0.04;

/// A process or a browser's worker that runs `screen.py` or `screen.cjs`. It starts at its first request.
pub trait Server: Send {
    /// The reply to a request, unless it ends or takes longer than this.
    fn ask(&mut self, request: &str, limit: Duration) -> Result<Option<Vec<u8>>, Error>;

    /// Ends it, so that the next request starts it anew.
    fn end(&mut self);
}

struct Test {
    input: Value,
    output: String,
    seconds: f64,
    is_quick: bool,
}

struct Worker {
    server: Box<dyn Server>,
    /// How many tests its process has.
    tests: usize,
}

pub(super) struct Screen {
    workers: Vec<Mutex<Worker>>,
    original: String,
    /// Whether only the truth of a function's value counts.
    pub is_decision: bool,
    tests: Vec<Test>,
    seen: HashSet<String>,
    /// The median time of the listed tests, and the total time of the slow ones.
    usual_seconds: f64,
    slow_seconds: f64,
    /// The indices of the tests that have refuted a candidate, the latest first.
    killers: Mutex<Vec<usize>>,
}

impl Screen {
    /// `original` is code as a guard gets it.
    pub fn new(servers: Vec<Box<dyn Server>>, original: String) -> Self {
        Self {
            workers: servers.into_iter().map(|server| Mutex::new(Worker { server, tests: 0 })).collect(),
            original,
            is_decision: false,
            tests: Vec::new(),
            seen: HashSet::new(),
            usual_seconds: 0.0,
            slow_seconds: 0.0,
            killers: Mutex::default(),
        }
    }

    pub fn count(&self) -> usize {
        self.tests.len()
    }

    /// The reply to a request, unless the process ends or takes too long. `seconds` is what the work may take.
    fn ask<T: DeserializeOwned>(
        &self,
        worker: &mut Worker,
        request: &Value,
        seconds: f64,
    ) -> Result<Option<T>, Error> {
        let mut send = |request: &Value, limit| worker.server.ask(&request.to_string(), limit);
        // A new process gets its tests first, so that its start is not charged to a candidate.
        if worker.tests == 0 || worker.tests < self.tests.len() {
            let test = |test: &Test| json!([test.input, test.output, test.seconds, test.is_quick]);
            send(
                &json!(["add", Vec::from_iter(self.tests[worker.tests..].iter().map(test))]),
                Duration::from_secs(60),
            )?;
        }
        let reply = send(request, Duration::from_secs_f64(2.0 * seconds + 0.3))?;
        let reply = reply.and_then(|reply| serde_json::from_slice(&reply).ok());
        worker.tests = if reply.is_some() { self.tests.len() } else { 0 };
        if reply.is_none() {
            worker.server.end();
        }
        Ok(reply)
    }

    /// The original's output and time for each input on which it succeeds within some seconds.
    pub fn run(&self, inputs: &[Value], seconds: f64) -> Result<Vec<Option<(String, f64)>>, Error> {
        let request = json!(["run", self.original, self.is_decision, inputs, seconds]);
        let reply: Option<Vec<(Option<String>, f64)>> =
            self.ask(&mut lock(&self.workers[0]), &request, seconds * inputs.len() as f64)?;
        let results = reply.unwrap_or_else(|| vec![(None, 0.0); inputs.len()]);
        Ok(results.into_iter().map(|(output, seconds)| Some((output?, seconds))).collect())
    }

    /// Adds tests with the results of [`run`](Self::run). A quick check takes more of those that are listed.
    pub fn add(&mut self, inputs: Vec<Value>, results: &[Option<(String, f64)>], are_listed: bool) {
        let mut budget =
            if are_listed { 30.0 * QUICK_SECONDS } else { QUICK_SECONDS.max(self.usual_seconds / 2.0) };
        let mut results = Vec::from_iter(
            inputs.into_iter().zip(results).filter_map(|(input, result)| Some((input, result.clone()?))),
        );
        if are_listed {
            // The first test is a part of every check.
            results.sort_by(|one, other| one.1.1.total_cmp(&other.1.1));
            self.usual_seconds = results.get(results.len() / 2).map_or(0.0, |(_, (_, seconds))| *seconds);
        }
        for (input, (output, seconds)) in results {
            let is_slow = !are_listed && seconds > (SLOW * self.usual_seconds).max(0.001);
            if is_slow && self.slow_seconds > SLOW_SECONDS || !self.seen.insert(input.to_string()) {
                continue;
            }
            self.slow_seconds += if is_slow { seconds } else { 0.0 };
            let is_quick = seconds <= budget;
            budget -= if is_quick { seconds } else { 0.0 };
            self.tests.push(Test { input, output, seconds, is_quick });
        }
    }

    /// Tells for each candidate whether it gives the original's outputs.
    pub fn check(&self, candidates: &[String], depth: Depth) -> Result<Vec<bool>, Error> {
        let is_full = depth == Depth::Full;
        let rest: f64 =
            self.tests.iter().filter(|test| is_full || test.is_quick).map(|test| test.seconds).sum();
        let (next, verdicts) = (AtomicUsize::new(0), Mutex::new(vec![false; candidates.len()]));
        let work = |worker: &Mutex<Worker>| loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(code) = candidates.get(index) else { return Ok::<_, Error>(()) };
            let failure = self.first_failure(&mut lock(worker), code, is_full, rest)?;
            lock(&verdicts)[index] = failure == Some(None);
            if let Some(Some(test)) = failure {
                let mut killers = lock(&self.killers);
                killers.retain(|&other| other != test);
                killers.insert(0, test);
                killers.truncate(KILLERS);
            }
        };
        std::thread::scope(|scope| {
            let others = Vec::from_iter(
                self.workers.iter().take(candidates.len()).skip(1).map(|worker| scope.spawn(|| work(worker))),
            );
            others.into_iter().fold(work(&self.workers[0]), |result, other| {
                result.and(other.join().expect("a worker does not panic"))
            })
        })?;
        Ok(std::mem::take(&mut *lock(&verdicts)))
    }

    /// The test that a candidate fails, if any. The outer `None` is for one that ended or stalled its process.
    fn first_failure(
        &self,
        worker: &mut Worker,
        code: &str,
        is_full: bool,
        rest: f64,
    ) -> Result<Option<Option<usize>>, Error> {
        let mut first = lock(&self.killers).clone();
        let later = first.split_off(FIRST.min(first.len()));
        first.insert(0, 0);
        first.sort_by_key(|&index| self.tests[index].seconds > SLOW * self.usual_seconds);
        let time = |indices: &[usize]| indices.iter().map(|&index| self.tests[index].seconds).sum::<f64>();
        let seconds = [time(&first), time(&later) + rest].map(|seconds| SLOWDOWN * seconds + GRACE);
        self.ask(
            worker,
            &json!(["check", code, self.is_decision, first, later, is_full, seconds]),
            seconds[0] + seconds[1],
        )
    }

    /// Runs code with probes on the tests, for at most some seconds.
    pub fn observe(&self, code: &str, seconds: f64) -> Result<Option<Observations>, Error> {
        Ok(self
            .ask(&mut lock(&self.workers[0]), &json!(["observe", code, seconds]), 2.0 * seconds)?
            .flatten())
    }
}
