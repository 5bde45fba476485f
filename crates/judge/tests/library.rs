//! The library as a program uses it, from a test that has no `main` of its own.
#![cfg(all(unix, feature = "processes"))]

use std::ops::ControlFlow;
use std::panic::UnwindSafe;
use std::time::Duration;

use niblick_judge::{
    Answer, Challenge, CodePage, Error, Randomness, Referee, Report, Source, Stage, Verdict,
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
    assert_eq!(source.post().unwrap(), b"# Bash -u, 7 bytes\n\n```\necho $v\n```\n");

    let referee = Referee::new(Challenge::Battle, 7).count(5).beyond(false).verdicts("1", "0");
    let referee =
        referee.randomness(Randomness::SomeLaw).input_as_arguments(true).timeout(Duration::from_secs(9));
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
    assert_eq!(
        (report.verdict(), report.cases(), report.bytes(), report.law()),
        (Verdict::Wrong, 2, Some(7), None)
    );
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
        judge(battle().randomness(Randomness::Any), source()).unwrap_err(),
        judge(battle().verdicts("1", "1"), source()).unwrap_err(),
        judge(battle().tolerance(0.1), source()).unwrap_err(),
        judge(Referee::new(Challenge::Lightning, 1).beyond(true), source()).unwrap_err(),
        judge(Referee::new(Challenge::Road, 1).verdicts("1", "0"), source()).unwrap_err(),
    ];
    for error in errors {
        assert!(matches!(&error, Error::Usage(message) if !message.contains("--")), "{error}");
    }
}
