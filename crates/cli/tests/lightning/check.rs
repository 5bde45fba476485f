//! `lightning check`

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::lightning;

#[test]
fn the_known_cases_agree_in_one_file() {
    let cases = include_str!("../../../lightning/tests/cases/bolts.jsonl").lines();
    let cases: Vec<Value> = cases.map(|line| serde_json::from_str(line).unwrap()).collect();
    let text: String = cases.iter().map(|case| format!("{}\n\n", case["bolt"].as_str().unwrap())).collect();
    let run = lightning("check --json", text);
    assert_eq!((run.status, run.json().len()), (1, cases.len()));
    for (report, case) in run.json().iter().zip(&cases) {
        assert_eq!(report["probability"], case["probability"]);
    }
    // Positions count within the file.
    assert_eq!([&run.json()[3]["error"]["line"], &run.json()[3]["error"]["column"]], [40, 2]);
}

#[test]
fn each_invalid_bolt_shows_its_own_fault_escaped() {
    let run = lightning("check", "/\\\n\\/\n/\n\n  /\u{1b}[2J\n\n/");
    assert_eq!((run.status, &*run.stderr), (1, ""));
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!(lines[1..3], ["  \\/", "   ^"]);
    assert!(lines[3].starts_with("invalid: line 5, column 4") && lines[3].contains("`#`"));
    assert_eq!(lines[4..7], ["    /\\u{1b}[2J", "     ^", "valid: depth 1"]);
}

#[test]
fn a_tab_is_bad_input_and_the_results_around_it_are_kept() {
    let text = "/\n\n/\n\t\\\n\t/\n\n\\\n";
    let run = lightning("check --json", text);
    assert_eq!(run.json().len(), 1);
    assert!(run.refused().contains(":4:1"));

    let run = lightning("check --json --keep-going", text);
    let verdicts: Vec<_> = run.json().iter().map(|line| line["valid"].clone()).collect();
    assert_eq!((run.status, verdicts), (2, vec![json!(true), Value::Null, json!(true)]));
}

#[test]
fn no_text_is_no_error_but_text_without_a_bolt_is() {
    assert_eq!(lightning("check", " \n\n").ok(), "");
    assert!(lightning("check", "# only a comment\n").refused().contains("expected a bolt"));
}

#[test]
fn a_bolt_larger_than_any_buffer_is_streamed() {
    let text = lightning("40000 --seed 1", "").ok();
    assert!(text.len() > 20 << 20);
    let report = &lightning("check --json", text).json()[0];
    assert_eq!([&report["depth"], &report["probability"]], [&json!(40000), &Value::Null]);
    assert!(report["log2"]["classic"].as_f64() > report["log2"]["mirrored"].as_f64());
}

#[test]
fn on_a_pipe_a_blank_line_brings_the_answer() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_niblick"))
        .args(["lightning", "check", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (bolt, valid) in [("/\n\\\n\n", true), ("/ /\r\n\r\n", false)] {
        child.stdin.as_mut().unwrap().write_all(bolt.as_bytes()).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()["valid"], valid);
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
