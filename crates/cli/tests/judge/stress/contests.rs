//! Stress runs with what contest programmers bring: interactors, packages, headers and LeetCode's classes.

use serde_json::json;

use super::{LARGEST, WRONG, input};
use crate::Desk;
use crate::interactors::{INTERACTOR, SEARCH};

#[test]
fn an_interactor_needs_no_reference() {
    let desk =
        Desk::with(&[("test/1.in", "37"), ("test/2.in", "100"), ("i.py", INTERACTOR), ("right.sh", SEARCH)]);
    desk.file("wrong.sh", &SEARCH.replace("l=0", "l=2"));
    assert_eq!(input(&desk.stress("wrong.sh --interactor i.py --within-samples")), "1\n");
    let report = desk.stress("right.sh --interactor i.py --cases 30 --within-samples");
    assert_eq!((&report["verdict"], &report["outputs_checked"]), (&json!("pass"), &json!(true)));
}

#[test]
fn an_interactive_package_is_stressed() {
    let interactor = INTERACTOR.replace("exit()", "exit(42)").replace("'too many guesses'", "43");
    let desk = Desk::with(&[
        ("p/problem.yaml", "validation: custom interactive\n"),
        ("p/output_validators/i.py", &interactor),
        ("p/data/sample/1.in", "100\n"),
        ("p/data/sample/1.ans", ""),
        ("wrong.sh", &SEARCH.replace("l=0", "l=2")),
    ]);
    assert_eq!(input(&desk.stress("wrong.sh --like p --within-samples --no-sandbox")), "1\n");
}

#[test]
fn a_scoring_package_is_stressed() {
    let desk = Desk::with(&[
        ("p/problem.yaml", "type: scoring\n"),
        ("p/data/sample/1.in", "3\n5 70 60\n"),
        ("p/data/sample/1.ans", "70\n"),
        ("p/submissions/accepted/brute.py", LARGEST),
        ("a.py", WRONG),
    ]);
    assert_eq!(input(&desk.stress("a.py --like p --no-sandbox")), "2\n10 2\n");
}

#[test]
fn an_empty_output_beside_a_loose_input_is_filled_in() {
    let desk = Desk::with(&[("1.in", "3\n5 70 60\n"), ("1.out", ""), ("a.py", LARGEST)]);
    assert_eq!(desk.stress("a.py a.py --cases 30")["verdict"], "pass");
}

#[test]
fn a_header_reaches_the_reference() {
    let desk = Desk::with(&[("1.in", "9\n"), ("a.py", "print(n + n)"), ("b.py", "print(2 * n)")]);
    assert_eq!(desk.stress("a.py b.py --header-text n=int(input()); --cases 30")["verdict"], "pass");
}

#[test]
fn competitive_companions_time_limit_holds() {
    let problem = r#"{"timeLimit": 100, "tests": [{"input": "1\n", "output": "1\n"}]}"#;
    let desk = Desk::with(&[(".cph/.a.sh_1f.prob", problem), ("a.sh", "while :; do :; done")]);
    let report = desk.stress("a.sh --shrink-time 0");
    assert!(report["verdict"] == "timeout" && report.to_string().contains("100ms"), "{report}");
}

#[test]
fn a_leetcode_page_is_a_statement() {
    let method =
        |body| format!("class Solution:\n  def best(self, nums: List[int]) -> int:\n    return {body}");
    let desk = Desk::with(&[
        (
            "page.txt",
            "Return the largest.\n\nExample 1:\n\nInput: nums = [2,7,4]\nOutput: 7\n\nConstraints:\n\n\
             2 <= nums.length <= 104\n-100 <= nums[i] <= 100\n",
        ),
        ("a.py", &method("max(0, *nums)")),
        ("b.py", &method("max(nums)")),
    ]);
    let report = desk.stress("a.py b.py --statement page.txt");
    assert_eq!((input(&report), &report["checked"]), ("[-1, -1]\n", &json!(true)));
}
