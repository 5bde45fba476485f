//! The loop's rules, tried on programs that are Rust functions and with a clock that the test moves.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use niblick_base::{Call, End, Error, Execution, Limits, Start, Usage, Verdict};
use niblick_formats::Test;
use niblick_referee::{
    Cases, Comparison, Executable, Extent, Host, Listed, Origin, Outcome, Policy, Problem, Program, Progress,
    References, Report, Search, Settings, Shrinking, Stress, StressProblem, Tests,
};

/// Its clock moves only when a program says so.
#[derive(Default)]
struct FakeHost {
    settings: Settings,
    seconds: Arc<AtomicU64>,
}

impl Host for FakeHost {
    fn settings(&self) -> Settings {
        self.settings
    }

    fn now(&self) -> Duration {
        Duration::from_secs(self.seconds.load(Relaxed))
    }

    fn progress(&mut self, _: Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// A program that reads a number. It is told whether it starts cold, and may end at a limit.
struct Fake<F>(Start, F);

impl<F: Fn(u64, bool) -> Result<u64, End> + Send + Sync + 'static> Executable for Fake<F> {
    fn run(&self, call: &Call) -> Result<Execution, Error> {
        let start = if call.cold { Start::Cold } else { self.0 };
        let run = Execution { start, usage: Usage::default(), ..Execution::default() };
        Ok(match self.1(call.input.text()?.trim().parse().unwrap(), start == Start::Cold) {
            Ok(number) => Execution { stdout: number.to_string().into(), ..run },
            Err(end) => Execution { end, ..run },
        })
    }

    fn start(&self) -> Start {
        self.0
    }

    fn cold_cases(&self) -> usize {
        3
    }
}

fn program(start: Start, run: impl Fn(u64, bool) -> Result<u64, End> + Send + Sync + 'static) -> Program {
    Program::new(Fake(start, run), Limits::default())
}

/// Tests whose output is their input.
fn echoes(count: u64) -> Tests {
    let test = |number: u64| {
        Test::named(number.to_string(), format!("{number}\n").into(), Some(number.to_string().into()))
    };
    Vec::from_iter((0..count).map(test)).into()
}

fn judge_listed(answer: &Program, host: &mut FakeHost) -> Report {
    let tests = echoes(10);
    Problem::new(Listed::all(&tests, 0), tests.grader(Comparison::default(), None))
        .judge(answer, host)
        .unwrap()
}

/// A stress run on numbers up to 1,000.
fn stress(reference: Program, host: &mut FakeHost) -> StressProblem {
    let grader = Tests::default().grader(Comparison::default(), None);
    let stress = Stress {
        origin: Origin::Shape("0..1000\n".parse().unwrap()),
        count: 300,
        seed: 1,
        ..Stress::default()
    };
    stress.prepare(References::new(vec![reference], grader.clone(), false), grader, host).unwrap()
}

const TIMEOUT: End = End::Timeout(Duration::from_secs(10));

#[test]
fn a_case_that_is_slow_only_once_passes() {
    for (slow_runs, verdict) in [(1, Verdict::Pass), (2, Verdict::Timeout)] {
        let runs = AtomicUsize::new(0);
        let is_slow = move |number| number == 5 && runs.fetch_add(1, Relaxed) < slow_runs;
        let answer =
            program(Start::Cold, move |number, _| if is_slow(number) { Err(TIMEOUT) } else { Ok(number) });
        assert_eq!(judge_listed(&answer, &mut FakeHost::default()).verdict(), verdict);
    }
}

#[test]
fn only_a_cold_start_can_fail_an_answer_and_the_first_cases_are_cold() {
    let verdict = |is_wrong: fn(bool) -> bool| {
        let answer = program(Start::Warm, move |number, cold| Ok(number + u64::from(is_wrong(cold))));
        judge_listed(&answer, &mut FakeHost::default()).verdict()
    };
    assert_eq!([verdict(|cold| !cold), verdict(|cold| cold)], [Verdict::Pass, Verdict::Wrong]);
}

#[test]
fn a_reference_that_fails_only_when_forked_drops_nothing() {
    let host = &mut FakeHost::default();
    let reference = program(Start::Warm, |number, cold| if cold { Ok(number) } else { Err(End::Status(1)) });
    let report = stress(reference, host).judge(&program(Start::Cold, |number, _| Ok(number)), host).unwrap();
    assert_eq!((report.verdict(), report.stress().unwrap().dropped), (Verdict::Pass, 0));
}

#[test]
fn searching_and_shrinking_end_when_their_time_is_up() {
    let seconds = Arc::<AtomicU64>::default();
    let slow = |wrong_from: u64| {
        let seconds = Arc::clone(&seconds);
        program(Start::Cold, move |number, _| {
            seconds.fetch_add(1, Relaxed);
            Ok(number.min(wrong_from))
        })
    };
    let settings = Settings { shrink_time: Duration::from_secs(10_000), ..Settings::default() };
    let host = &mut FakeHost { settings, seconds: Arc::clone(&seconds) };
    let problem = stress(program(Start::Cold, |number, _| Ok(number)), host);
    let report = problem.judge(&slow(700), host).unwrap();
    assert_eq!(
        (report.shrinking(), report.counterexample().unwrap().input()),
        (Some(Shrinking::Finished), "701\n")
    );

    host.settings.shrink_time = Duration::from_secs(2);
    assert_eq!(problem.judge(&slow(700), host).unwrap().shrinking(), Some(Shrinking::OutOfTime));
    host.settings.search_time = Some(Duration::from_secs(20));
    assert_eq!(problem.judge(&slow(u64::MAX), host).unwrap().cases(), 20);
}

#[test]
fn a_prepared_problem_keeps_its_expected_outputs_and_can_end_at_a_failure() {
    let host = &mut FakeHost {
        settings: Settings { ends_at_failure: true, ..Settings::default() },
        ..FakeHost::default()
    };
    let runs = Arc::<AtomicUsize>::default();
    let counter = Arc::clone(&runs);
    let problem = stress(
        program(Start::Cold, move |number, _| Ok(number).inspect(|_| _ = counter.fetch_add(1, Relaxed))),
        host,
    );
    let right = program(Start::Cold, |number, _| Ok(number));
    let cases = problem.judge(&right, host).unwrap().cases();
    assert_eq!((problem.judge(&right, host).unwrap().cases(), runs.load(Relaxed)), (cases, cases));

    let wrong = program(Start::Cold, |number, _| Ok(number.min(3)));
    let report = problem.judge(&wrong, host).unwrap();
    assert_eq!((report.verdict(), report.shrinking()), (Verdict::Wrong, None));
    assert_eq!(judge_listed(&wrong, host).tests().len(), 5);
}

/// Makes each batch from the outputs of the batch before, and has no right outputs.
struct Follower(Mutex<Vec<u64>>);

impl Cases for Follower {
    type Case = u64;

    fn policy(&self) -> Policy {
        Policy::new(Extent::DistinctInputs, 0)
    }

    fn search(&self) -> impl Search<u64> {
        Following(vec![1, 2, 3, 4], self)
    }

    fn test(&self, number: &u64) -> Test {
        Test { input: number.to_string().into(), ..Test::default() }
    }
}

struct Following<'a>(Vec<u64>, &'a Follower);

impl Search<u64> for Following<'_> {
    fn next_batch(&mut self) -> Vec<u64> {
        std::mem::take(&mut self.0)
    }

    fn record(&mut self, outcome: &Outcome<u64>) -> Result<(), Error> {
        if let Outcome::Passed(number, _, run) = outcome {
            self.1.0.lock().unwrap().push(*number);
            self.0.push(run.stdout.text()?.parse().unwrap());
        }
        Ok(())
    }
}

#[test]
fn a_search_learns_from_results_in_the_same_way_on_any_number_of_threads() {
    let search = |threads| {
        let problem =
            Problem::new(Follower(Mutex::default()), Tests::default().grader(Comparison::default(), None));
        let answer =
            program(
                Start::Cold,
                |number, _| if number > 1000 { Err(End::Status(1)) } else { Ok(3 * number + 1) },
            );
        let host =
            &mut FakeHost { settings: Settings { threads, ..Settings::default() }, ..FakeHost::default() };
        let report = problem.judge(&answer, host).unwrap();
        assert_eq!((report.verdict(), report.counterexample().unwrap().input()), (Verdict::Crash, "1093"));
        problem.cases.0.into_inner().unwrap()
    };
    assert_eq!(search(0)[..7], [1, 2, 3, 4, 7, 10, 13]);
    assert_eq!(search(0), search(3));
}
