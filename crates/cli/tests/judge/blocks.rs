//! Blocks of tests, with programs as answers.

use serde_json::{Value, json};

use crate::support::niblick;
use crate::{Desk, judge};

fn on(block: &str, script: &str, options: &[&str]) -> Value {
    judge(&[&[&*Desk::new().file("tests.txt", block)], options, &["--", "bash", "-c", script]].concat())
}

#[test]
fn every_test_runs_and_failures_are_named_by_their_lines() {
    let block = "a, b -> a + b\n\n1, 2 -> 3\n10, 20 -> 30\n2, 2 -> 4\n0, 5 -> 5";
    let report = on(block, "read a; read b; echo $((a * b))", &[]);
    assert_eq!(
        (&report["passed"], &report["failures"], &report["skipped"]),
        (&json!(1), &json!([3, 4, 6]), &json!(1))
    );
    assert_eq!(report["counterexample"]["input"], "1\n2\n");
    assert_eq!(on(block, "read a; read b; echo $((a + b)); exit 1", &[])["verdict"], "pass");
    assert_eq!(on(block, "exit 1", &[])["verdict"], "crash");
}

#[test]
fn options_change_what_is_right() {
    let desk = Desk::new();
    let checker = desk.file("check.sh", "[ \"$(cat \"$1\" \"$2\" \"$3\")\" = $'1\\nx\\n[1, 0.5]' ]");
    for (printed, options, verdict) in [
        ("1 0.50", &[][..], "pass"),
        ("1 0.50", &["--exact"], "wrong"),
        ("0.5 1", &[], "wrong"),
        ("0.5 1", &["--unordered"], "pass"),
        ("1.01 0.5", &["--tolerance", "0.1"], "pass"),
        ("x", &["--checker", &checker], "pass"),
        ("[1, 0.5]", &["--checker", &checker], "wrong"),
    ] {
        assert_eq!(
            on("1 -> [1, 0.5]", &format!("echo '{printed}'"), options)["verdict"],
            verdict,
            "{printed} {options:?}"
        );
    }
}

#[test]
fn a_decision_is_any_two_outputs_that_are_kept_apart() {
    for (even, odd, verdict) in [
        ("1", "0", "pass"),
        ("True", "false", "pass"),
        ("yes", "no", "pass"),
        ("even", "", "pass"),
        ("0", "1", "wrong"),
        ("yes", "yes", "wrong"),
        ("$n$n", "no", "wrong"),
    ] {
        let script = format!("read n; ((n % 2)) && echo {odd} || echo {even}");
        assert_eq!(on("Truthy\n2\n4\nFalsy\n3\n5", &script, &[])["verdict"], verdict, "{script}");
    }
}

#[test]
fn cases_shows_how_a_block_was_read() {
    let run = niblick(&["cases", &Desk::new().file("t", "```\n[1, 2], \"a b\" -> \"x\"  // why\n```")], "");
    assert_eq!(
        run.json(),
        [
            json!({"input": "[1, 2]\na b\n", "expected": "x", "types": ["list of integers", "string", "string"]})
        ]
    );
    assert!(run.stderr.replace('\n', " ").contains("1 remark left out. Skipped 2 lines (1, 3)."), "{run:?}");
}

#[test]
fn a_block_that_is_unclear_is_refused_with_its_remedy() {
    let desk = Desk::new();
    for (block, words, remedy, input) in [
        ("a -> b => c", "`a` gives `b => c`, or `a -> b` gives `c`", &["--separator", "=>"][..], "a -> b\n"),
        ("'a' -> 1\n2 -> 2\nx -> 3", "t:3:1", &["--text"], "'a'\n"),
    ] {
        let tests = desk.file("t", block);
        let error = niblick(&["cases", &tests], "").refused();
        assert!(error.contains(words) && error.contains(remedy[0]) && error.contains('^'), "{error}");
        assert_eq!(niblick(&[&["cases", &tests], remedy].concat(), "").json()[0]["input"], input);
    }
}
