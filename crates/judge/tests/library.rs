//! The library as a program uses it, from a test that has no `main` of its own.
#![cfg(all(unix, feature = "processes"))]

use std::ops::ControlFlow;
use std::panic::UnwindSafe;
use std::time::Duration;

use niblick_judge::{
    Answer, BuiltIn, Challenge, CodePage, Comparison, Error, Randomness, Referee, Report, Samples, Source,
    Stage, Stress, Verdict,
};

fn judge(referee: Referee, source: Source) -> Result<Report, Error> {
    referee.judge(&Answer::Source(source), |_| ControlFlow::Continue(()))
}

#[test]
fn a_source_is_scored_judged_and_shrunk() {
    fn is_portable<T: Clone + Send + Sync + UnwindSafe + 'static>(_: &T) {}

    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let source = Source::read(file("a.txt", "echo $v")).unwrap().header(file("header", "v=1")).unwrap();
    let source = source.footer(file("footer", "exit")).unwrap().language("bash").unwrap();
    let source = source.run_with("bash -u").unwrap().code_page(CodePage::Apl);
    assert_eq!(source.score().unwrap(), 7);
    assert_eq!(
        source.post().unwrap(),
        b"# [Bash](https://www.gnu.org/software/bash/) -u, 7 bytes\n\n```\necho $v\n```\n"
    );

    let battle = BuiltIn::Battle { beyond: false, verdicts: Some(["1".into(), "0".into()]) };
    let referee = Referee::new(battle, 7).count(5).input_as_arguments(true).timeout(Duration::from_secs(9));
    let referee = referee.memory(512).sandbox(false).threads(2);
    let answer = Answer::Source(source);
    assert_eq!(referee.missing_protections(&answer).is_empty(), cfg!(target_os = "linux"));
    let mut stages = Vec::new();
    let report = referee.judge(&answer, |progress| {
        stages.push((progress.stage(), progress.done()));
        ControlFlow::Continue(())
    });
    let report = report.unwrap();
    assert!(stages.contains(&(Stage::Judging, 1)) && stages.contains(&(Stage::Shrinking, 1)));
    assert_eq!((report.verdict(), report.cases(), report.bytes()), (Verdict::Wrong, 2, Some(7)));
    assert!(report.reason().is_some() && report.hint().is_none());
    let case = report.counterexample().unwrap();
    assert_eq!(
        [case.input(), case.expected(), case.actual(), case.stderr()],
        ["M\nK\n", "Saxon victory.", "1", ""]
    );

    assert_eq!(("any".parse::<Randomness>().unwrap(), Challenge::Road.name()), (Randomness::Any, "road"));
    let sleeper = Answer::Command(vec!["sleep".into(), "600".into()]);
    assert!(matches!(referee.judge(&sleeper, |_| ControlFlow::Break(())), Err(Error::Interrupted)));
    is_portable(&referee);
    is_portable(&answer);
    is_portable(&report);
}

#[test]
fn errors_name_no_flag_of_the_command_line() {
    let battle = || Referee::new(Challenge::Battle, 1);
    let source = || Source::new("a.sh", "echo V");
    let errors = [
        source().language("cobol").unwrap_err(),
        judge(battle(), Source::new("a.golf", "V")).unwrap_err(),
        judge(
            Referee::new(BuiltIn::Battle { beyond: false, verdicts: Some(["1".into(), "1".into()]) }, 1),
            source(),
        )
        .unwrap_err(),
        Comparison::new(true, Some(0.1), false).unwrap_err(),
        judge(Referee::with_stress(Stress::default(), 1), source()).unwrap_err(),
    ];
    for error in errors {
        assert!(matches!(&error, Error::Usage(message) if !message.contains("--")), "{error}");
    }
}

#[test]
fn a_prepared_problem_judges_many_answers() {
    let folder = tempfile::tempdir().unwrap();
    let tests = folder.path().join("tests.txt");
    std::fs::write(&tests, "1 -> 2\n5 -> 10\n40 -> 80\n").unwrap();
    let function = |code: &str| Answer::Source(Source::new("f.py", code));
    let stress = Stress::new(Samples::read(tests).unwrap()).reference(function("lambda n:n+n"));
    let prepared = Referee::with_stress(stress, 1).count(100).prepare(|_| ControlFlow::Continue(())).unwrap();
    let verdict = |code| prepared.judge(&function(code), |_| ControlFlow::Continue(())).unwrap().verdict();
    let answers = ["lambda n:n*2", "lambda n:n*2-(n==2)", "lambda n:n<<1"];
    assert_eq!(answers.map(verdict), [Verdict::Pass, Verdict::Wrong, Verdict::Pass]);
}
