use std::fs::File;
use std::process::Command;

use serde_json::json;

use crate::support::niblick;
use crate::{Desk, judge, referee, signal, wait_until};

/// Bad UTF-8, terminal escapes, a NUL and XML markup, on both streams.
const HOSTILE: &str = r"printf '\xff\e[2J\e]0;x\a\0</failure>]]>&\xc2\x9b/' | tee /dev/stderr";

#[test]
fn the_report_is_the_same_for_any_number_of_threads() {
    let report = |threads| {
        let mut report = judge(&["road", "--threads", threads, "--", "echo", "B", "13"]);
        report.as_object_mut().unwrap().retain(|key, _| key != "seconds" && key != "megabytes");
        report
    };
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
fn a_run_that_cannot_judge_replaces_an_earlier_junit_file() {
    let desk = Desk::new();
    let junit = desk.path("report.xml");
    for broken in [desk.file("a.c", "int main( {"), desk.path("missing.py")] {
        judge(&["battle", "--cases", "1", "--junit", &junit, "--", "echo", "V"]);
        niblick(&["judge", "battle", &broken, "--junit", &junit], "").refused();
        assert!(desk.read("report.xml").contains(r#"errors="1""#), "{}", desk.read("report.xml"));
    }
}

/// Right on walls of up to three warriors, and else does this.
fn unless_small(action: &str) -> String {
    format!(
        "read v; read s; if ((${{#v}} > 3)); then {action}; else '{}' battle $v $s; fi",
        env!("CARGO_BIN_EXE_niblick")
    )
}

#[test]
fn a_report_says_how_shrinking_ended() {
    assert_eq!(crate::first_battle(&[], &unless_small("echo no"))["shrinking"], "finished");
    let hangs =
        crate::first_battle(&["--timeout", "0.3", "--shrink-time", "0.2"], &unless_small("sleep 600"));
    assert_eq!((&hangs["verdict"], &hangs["shrinking"]), (&json!("timeout"), &json!("out-of-time")));
}

#[test]
fn ctrl_c_during_shrinking_prints_the_smallest_failure_so_far() {
    let desk = Desk::new();
    // Wrong on long walls. It hangs on short ones, which only shrinking tries.
    let script =
        format!("read v; ((${{#v}} > 3)) && echo no && exit; echo > '{}'; sleep 600", desk.path("mark"));
    let mut referee =
        referee(&["battle", "--timeout", "600", "--shrink-time", "600", "--", "bash", "-c", &script]);
    let referee = referee.stdout(std::process::Stdio::piped()).spawn().unwrap();
    wait_until("it shrinks", || !desk.read("mark").is_empty());
    signal("INT", &referee);
    let report = String::from_utf8(referee.wait_with_output().unwrap().stdout).unwrap();
    assert!(report.starts_with("WRONG") && report.contains("Shrinking was interrupted"), "{report}");
}

#[test]
fn a_script_with_the_line_ends_of_windows_is_told_of_them() {
    let source = Desk::new();
    let report = judge(&["battle", &source.file("a.sh", "if true\r\nthen echo V\r\nfi\r\n"), "--cases", "1"]);
    assert!(report["hint"].as_str().unwrap().contains("CRLF"), "{report}");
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

#[test]
fn a_junit_report_replaces_only_an_earlier_one() {
    let desk = Desk::new();
    let source = desk.file("a.py", "print('V')");
    assert!(niblick(&["judge", "battle", "--junit", &source], "").refused().contains("would replace"));
    assert_eq!(desk.read("a.py"), "print('V')");
    let pom = "<?xml version='1.0'?>\n<!-- <testsuite> -->\n<project/>";
    assert!(
        niblick(&["judge", "battle", &source, "--junit", &desk.file("pom.xml", pom)], "")
            .refused()
            .contains("would replace")
    );
    assert_eq!(desk.read("pom.xml"), pom);
    let report = desk.file("report", "");
    for _ in 0..2 {
        judge(&["battle", &source, "--cases", "1", "--junit", &report]);
    }
}

#[test]
fn written_cases_replace_no_other_test() {
    let desk = Desk::with(&[("mine/0001.ans", "my own\n")]);
    assert!(desk.niblick("cases battle --count 2 --out mine").refused().contains("holds another test"));
    assert!(desk.read("mine/0001.ans") == "my own\n" && !desk.0.path().join("mine/0001.in").exists());
    for _ in 0..2 {
        desk.niblick("cases battle --count 20 --seed 1 --out new").ok();
    }
}
