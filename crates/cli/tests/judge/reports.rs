use std::fs::File;
use std::process::Command;

use serde_json::json;

use crate::support::niblick;
use crate::{Desk, judge, referee, signal, wait_until};

/// Bad UTF-8, terminal escapes, a NUL and XML markup, on both streams.
const HOSTILE: &str = r"printf '\xff\e[2J\e]0;x\a\0</failure>]]>&\xc2\x9b/' | tee /dev/stderr";

#[test]
fn the_report_is_the_same_for_any_number_of_threads() {
    let report = |threads| judge(&["road", "--threads", threads, "--", "echo", "B", "13"]);
    assert_eq!(report("1"), report("5"));
    let report = report("2");
    assert_eq!((&report["cases"], &report["seed"], &report["bytes"]), (&json!(2), &json!(1), &json!(null)));
    assert_eq!(
        (&report["counterexample"]["expected"], &report["counterexample"]["actual"]),
        (&json!("R 1"), &json!("B 13"))
    );
}

#[test]
fn the_command_in_a_report_repeats_it() {
    let first = niblick(&["judge", "battle", "--", "bash", "-c", "echo 'V'"], "").stdout;
    let command = first.rsplit_once("Repeat: niblick").unwrap().1;
    let again = Command::new("bash")
        .args(["-c", &format!("\"$0\" {command}"), env!("CARGO_BIN_EXE_niblick")])
        .output();
    assert_eq!(String::from_utf8(again.unwrap().stdout).unwrap(), first);
    assert!(first.contains("Round 1"), "{first}");
}

#[test]
fn an_illegal_bolt_is_drawn_with_a_caret() {
    let script = r"read n; ((n > 1)) && printf '    /\\\n    \\/' || echo /";
    let report = niblick(&["judge", "lightning", "--", "bash", "-c", script], "").stdout;
    assert!(
        report.contains("Input     2\n") && report.contains("  1 | /\\\n  2 | \\/\n    |  ^"),
        "{report}"
    );
}

#[test]
fn hostile_output_stays_text_in_every_report() {
    let desk = Desk::new();
    for challenge in ["road", "battle", "lightning"] {
        let junit = desk.path("report.xml");
        let run = niblick(&["judge", challenge, "--junit", &junit, "--", "bash", "-c", HOSTILE], "");
        assert!(
            run.stdout.contains(r"\u{1b}[2J") && !run.stdout.contains(|c: char| c.is_control() && c != '\n'),
            "{run:?}"
        );

        let read = "import sys,xml.etree.ElementTree as T;f=T.parse(sys.argv[1]).find('.//failure');print(f.get('type'),f.text)";
        let failure =
            Command::new("python3").args(["-X", "utf8", "-c", read, &junit]).output().unwrap().stdout;
        assert_eq!(String::from_utf8(failure).unwrap(), format!("wrong {}\n", run.stdout));

        let report = judge(&[challenge, "--", "bash", "-c", HOSTILE]);
        assert_eq!(report["counterexample"]["actual"], "\u{fffd}\x1b[2J\x1b]0;x\x07\0</failure>]]>&\u{9b}/");
    }
}

#[test]
fn a_pass_is_a_junit_test_without_a_failure() {
    let desk = Desk::new();
    judge(&["battle", "--cases", "1", "--junit", &desk.path("report.xml"), "--", "echo", "V"]);
    let xml = desk.read("report.xml");
    assert!(xml.contains(r#"tests="1" failures="0""#) && !xml.contains("<failure"), "{xml}");
}

#[test]
fn watching_judges_each_version_and_drops_one_that_is_replaced() {
    let desk = Desk::new();
    let source = desk.file("a.sh", "echo S");
    let mut referee = referee(&[
        "battle",
        &source,
        "--watch",
        "--json",
        "--cases",
        "1",
        "--timeout",
        "600",
        "--no-sandbox",
    ]);
    let log = |name| File::create(desk.path(name)).unwrap();
    let mut referee = referee.stdout(log("reports")).stderr(log("messages")).spawn().unwrap();
    let save = |text: &str| std::fs::rename(desk.file("draft", text), &source).unwrap();

    wait_until("it is wrong", || desk.read("reports").contains("\"wrong\""));
    save(&format!("echo started > '{}'; sleep 600", desk.path("mark")));
    wait_until("it hangs", || !desk.read("mark").is_empty());
    save("echo vikings");
    wait_until("it passes", || desk.read("reports").contains("\"pass\""));
    signal("INT", &referee);
    referee.wait().unwrap();
    assert_eq!(desk.read("reports").lines().count(), 2);
}
