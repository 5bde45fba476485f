//! The referee on trial: it must pass answers that follow the rules, and catch each misreading of them.
//!
//! The answers here are written from the rules, without the engines, and run in this process.

mod battle;
mod lightning;
mod road;

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::time::Duration;

use niblick_base::Limits;
use niblick_referee::{Host, Program, Settings};

use crate::referee::Subject;
use crate::{Case, Challenge, Details, Progress, Referee, Report, Verdict};

/// Time stands still for it, so no test depends on the machine's speed.
struct Patient;

impl Host for Patient {
    fn settings(&self) -> Settings {
        Settings::default()
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn progress(&mut self, _: Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

/// A program must own what it uses. So the answer, which may borrow, runs on a thread that serves it.
fn judge(referee: &Referee, mut answer: impl FnMut(&str) -> String + Send) -> Report {
    let (sender, requests) = mpsc::channel::<(String, mpsc::Sender<String>)>();
    let ask = move |input: &str| {
        let (reply, output) = mpsc::channel();
        sender.send((input.into(), reply)).unwrap();
        output.recv().unwrap()
    };
    std::thread::scope(|scope| {
        scope.spawn(move || requests.iter().for_each(|(input, reply)| reply.send(answer(&input)).unwrap()));
        #[allow(irrefutable_let_patterns, reason = "without processes there is no other subject")]
        let Subject::BuiltIn(challenge) = &referee.subject else { unreachable!() };
        challenge
            .judge(&Program::new(ask, Limits::default()), referee.seed, referee.count, &mut Patient)
            .unwrap()
    })
}

fn law(report: &Report) -> Option<&'static str> {
    if let Details::Law(law) = report.details() { Some(law) } else { None }
}

/// The seeds to try: `usual` many, or as many as `NIBLICK_SEEDS` says.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("NIBLICK_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// The cases that show a mutant are counted only this far.
const ENOUGH: usize = 20;

/// Checks that on every seed some case of a default run shows each mutant, and prints how many do.
fn assert_caught<M: std::fmt::Debug>(
    challenge: Challenge,
    mutants: &[M],
    answer: impl Fn(&M, &str) -> String,
) {
    let runs: Vec<Vec<Case>> =
        seeds(3).map(|seed| Referee::new(challenge, seed).cases().unwrap().collect()).collect();
    let mut missed = Vec::new();
    for mutant in mutants {
        let shows = |case: &&Case| answer(mutant, case.input()) != case.expected();
        let counts: Vec<_> =
            runs.iter().map(|cases| cases.iter().filter(shows).take(ENOUGH).count()).collect();
        let fewest = *counts.iter().min().unwrap();
        let mean = counts.iter().sum::<usize>() / counts.len();
        println!("{mutant:?}: shown by at least {fewest} cases on every seed, and {mean} on average");
        missed.extend((fewest == 0).then_some(mutant));
    }
    assert!(missed.is_empty(), "missed {missed:?}");
}

/// The input of the counterexample to a wrong answer, which must indeed be wrong on it.
fn shrunk(referee: &Referee, answer: impl Fn(&str) -> String + Sync) -> String {
    let report = judge(referee, &answer);
    assert_eq!(report.verdict(), Verdict::Wrong);
    let case = report.counterexample().unwrap();
    assert_eq!(case.actual(), answer(case.input()));
    assert_ne!(case.actual(), case.expected());
    case.input().into()
}

#[test]
fn a_tossed_coin_is_flaky() {
    for seed in seeds(20) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let report = judge(&Referee::new(Challenge::Battle, seed), |_| ["V", "S"][rng.usize(..2)].into());
        assert_eq!(report.verdict(), Verdict::Flaky);
    }
}

#[test]
fn a_wrong_answer_in_changing_spellings_is_not_flaky() {
    let mut spellings = ["R B 99", "BR_99\r\n"].into_iter().cycle();
    let report = judge(&Referee::new(Challenge::Road, 0), |_| spellings.next().unwrap().into());
    assert_eq!(report.verdict(), Verdict::Wrong);
}

#[test]
fn the_first_cases_depend_on_the_seed_and_not_on_the_count() {
    for challenge in [Challenge::Road, Challenge::Battle] {
        let cases =
            |seed, count| Referee::new(challenge, seed).count(count).cases().unwrap().collect::<Vec<_>>();
        assert_eq!(cases(1, 20), cases(1, 40)[..20]);
        assert_ne!(cases(1, 20), cases(2, 20));
    }
}
