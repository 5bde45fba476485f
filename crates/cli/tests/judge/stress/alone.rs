//! Stress runs without a reference, and sanitizers.

use serde_json::json;

use super::{LARGEST, input, problem};
use crate::Desk;

#[test]
fn a_pass_without_a_reference_says_that_outputs_were_not_checked() {
    let desk = problem();
    let report = desk.stress("a.py --cases 40");
    assert_eq!((&report["verdict"], &report["outputs_checked"]), (&json!("pass"), &json!(false)));
    assert!(desk.run("stress a.py --cases 40").ok().contains("There is no reference"));
}

#[test]
fn a_crash_and_a_changing_output_need_no_reference() {
    let desk = problem();
    desk.file("a.py", &LARGEST.replace("input()\n", "assert input() != '1'\n"));
    let report = desk.stress("a.py");
    assert_eq!((&report["verdict"], input(&report)), (&json!("crash"), "1\n1\n"));
    desk.file(
        "a.py",
        &format!("import os\nif input() == '1': print(os.urandom(9).hex())\n{}", &LARGEST[8..]),
    );
    assert_eq!(desk.stress("a.py")["verdict"], "flaky");
}

#[test]
fn state_that_leaks_between_tests_is_found() {
    let leaking = "best = 0\nfor _ in range(int(input())):\n input()\n best = max(best, *map(int, input().split()))\n print(best)";
    let desk = Desk::with(&[
        ("shape.txt", "t=1..9\nrepeat(t):\n  n=1..5\n  list(n, 1..9)\n"),
        ("1.in", "2\n1\n3\n2\n1 8\n"),
        ("1.out", "3\n8\n"),
        ("a.py", leaking),
        ("right.py", &leaking.replace("max(best,", "max(0,")),
    ]);
    assert_eq!(input(&desk.stress("a.py --shape shape.txt")), "2\n1\n2\n1\n1\n");
    assert_eq!(desk.stress("right.py --shape shape.txt --cases 60")["verdict"], "pass");
}

const DOUBLE: &str = "#include <stdio.h>
int main() {
  int n;
  scanf(\"%d\", &n);
  printf(\"%d\\n\", n * 3);
}";

#[test]
fn sanitizers_find_a_fault_or_explain_one() {
    let desk = Desk::with(&[("shape.txt", "1..1e9"), ("a.c", DOUBLE), ("b.sh", "read n; echo $((n * 3))")]);
    let alone = desk.stress("a.c --shape shape.txt --shrink-time 0");
    assert!(alone["verdict"] == "crash" && alone.to_string().contains(" at a.c:5"), "{alone}");
    let explained = desk.stress("a.c b.sh --shape shape.txt --shrink-time 0");
    assert!(
        explained["verdict"] == "wrong" && explained["notes"].to_string().contains("overflow"),
        "{explained}"
    );

    assert_eq!(desk.stress("a.c a.c --shape shape.txt --cases 500")["verdict"], "pass");
    assert_eq!(desk.stress("a.c a.c --shape shape.txt --sanitize --shrink-time 0")["verdict"], "crash");
}

#[test]
fn the_librarys_assertions_fail_a_test_that_passes_by_luck() {
    let lucky = "#include <cstdio>\n#include <vector>\nint main() {\n  std::vector<int> v(1);\n  v.reserve(9);\n  v[1] = 7;\n  printf(\"%d\", v[1]);\n}";
    let desk = Desk::with(&[("test/1.in", "1"), ("test/1.out", "7"), ("a.cpp", lucky)]);
    desk.niblick("judge test a.cpp").ok();
    let report = desk.report("judge test a.cpp --sanitize");
    assert!(report["verdict"] == "crash" && report.to_string().contains("a.cpp:6"), "{report}");
}

#[test]
fn an_error_is_a_crash_unless_the_answer_also_ends_the_tests_by_one() {
    let desk = Desk::with(&[
        ("t", "[1, 2] -> 2\n[3] -> 3"),
        ("a.py", "lambda l: 1 / 0 if len(l) > 3 else max(l)"),
        ("b.py", "print(max(eval(input())))\n1 / 0"),
    ]);
    assert_eq!(desk.report("stress a.py --like t")["verdict"], "crash");
    assert_eq!(desk.report("stress b.py --like t --cases 30")["verdict"], "pass");
}

#[test]
fn an_input_that_hangs_when_the_time_ends_is_waited_for() {
    let desk = Desk::with(&[("shape", "1..1"), ("a.py", "import time\ntime.sleep(600)")]);
    assert_eq!(desk.report("stress a.py --shape shape --time 6 --timeout 7")["verdict"], "timeout");
}
