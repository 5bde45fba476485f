//! What answers print, and how they end.

use serde_json::json;

use crate::{Desk, first_battle, judge};

#[test]
fn line_ends_trailing_space_and_the_exit_status_never_matter() {
    let endings = [r"printf V", r"printf 'V \r\n'", r"printf 'V\r'", r"printf 'V  \n\n \r\n'"];
    for script in endings.into_iter().chain(["echo V; exit 3", "echo V; kill -SEGV $$"]) {
        assert_eq!(first_battle(&[], script)["verdict"], "pass", "{script}");
    }
    let bolt = r"for i in $(seq $(cat)); do printf '%*s\\  \r\n' $i; done";
    assert_eq!(
        judge(&["lightning", "--law", "any", "--cases", "3", "--", "bash", "-c", bolt])["verdict"],
        "pass"
    );
}

#[test]
fn nothing_else_is_forgiven() {
    for script in ["echo ' V'", "echo; echo V", "echo V; echo V", "echo S; exit 1", "true"] {
        assert_eq!(first_battle(&[], script)["verdict"], "wrong", "{script}");
    }
}

#[test]
fn an_error_before_any_answer_is_a_crash() {
    let report = first_battle(&[], "echo oops >&2; exit 3");
    assert_eq!((&report["verdict"], &report["counterexample"]["stderr"]), (&json!("crash"), &json!("oops")));
}

#[test]
fn both_streams_may_hold_more_than_a_pipe() {
    let script = "printf '%300000s' >&2; printf 'V%300000s'; printf '%300000s' >&2";
    assert_eq!(first_battle(&[], script)["verdict"], "pass");
}

#[test]
fn a_flood_on_either_stream_is_stopped() {
    for script in ["yes", "yes >&2"] {
        let report = first_battle(&[], script);
        assert_eq!(report["verdict"], "output-limit");
        assert!(report.to_string().len() < 120_000);
    }
}

#[test]
fn an_answer_need_not_read_its_input() {
    assert_eq!(first_battle(&[], "exec <&-; echo V")["verdict"], "pass");
}

#[test]
fn an_answer_that_sleeps_times_out_even_with_its_streams_closed() {
    for script in ["echo V; sleep 600", "exec >&- 2>&-; sleep 600"] {
        let report = first_battle(&["--timeout", "0.2"], script);
        assert_eq!(report["verdict"], "timeout");
        assert_eq!(report["counterexample"]["input"].as_str().unwrap().len(), 4, "{report}");
    }
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let report = first_battle(&[], "read v; ((${#v} < 3)) && echo nonsense || exit 1");
    assert_eq!(report["verdict"], "crash");
    assert_eq!(report["counterexample"]["input"].as_str().unwrap().find('\n'), Some(3));
}

#[test]
fn an_answer_that_does_not_repeat_itself_is_flaky() {
    let desk = Desk::new();
    let only_once = format!("mkdir '{}' && echo S || echo V", desk.path("once"));
    for script in [&only_once, "((RANDOM % 2)) && echo V || echo S"] {
        assert_eq!(
            judge(&["battle", "--threads", "1", "--", "bash", "-c", script])["verdict"],
            "flaky",
            "{script}"
        );
    }
}

#[test]
fn a_fixed_seed_is_biased() {
    let answer = [env!("CARGO_BIN_EXE_niblick"), "lightning", "--seed", "1"];
    let report = judge(&[&["lightning", "--cases", "20", "--input", "args", "--"], &answer[..]].concat());
    assert_eq!((&report["verdict"], &report["counterexample"]), (&json!("biased"), &json!(null)));
}
