//! What Competitive Companion and CPH say of a problem, besides its tests.

use serde_json::{Value, json};

use crate::Desk;

/// A problem with one test, and these keys besides.
fn problem(mut keys: Value, output: &str) -> String {
    keys["tests"] = json!([{"input": "1\n", "output": output}]);
    keys.to_string()
}

#[test]
#[cfg(target_os = "linux")]
fn its_limits_hold_unless_the_user_gives_others() {
    let desk = Desk::with(&[
        ("time.json", &problem(json!({"timeLimit": 200, "memoryLimit": null}), "1")),
        ("memory.json", &problem(json!({"timeLimit": 0, "memoryLimit": 32}), "1")),
        ("slow.pl", "1 until (times)[0] + (times)[1] > 0.5; print 1"),
        ("large.pl", "$n = 1e8; $a = 'x' x $n; print 1"),
    ]);
    let report = desk.report("judge time.json slow.pl");
    assert!(
        report["verdict"] == "timeout" && report["hint"].as_str().unwrap().contains("--timeout"),
        "{report}"
    );
    assert_eq!(desk.report("judge time.json slow.pl --timeout 60")["verdict"], "pass");
    assert_eq!(desk.report("judge memory.json large.pl")["verdict"], "memory-limit");
    assert_eq!(desk.report("judge memory.json large.pl --memory 999")["verdict"], "pass");
}

#[test]
fn cphs_checker_gets_the_input_and_the_output() {
    let desk =
        Desk::with(&[("odd.py", "import sys\n_,i,o=sys.argv\nprint(0)\nexit(1-int(open(o).read())%2)")]);
    desk.file("a.prob", &problem(json!({"customCheckerPath": desk.path("odd.py")}), ""));
    desk.niblick("judge a.prob -- echo 7").ok();
    assert_eq!(desk.niblick("judge a.prob -- echo 8").status, 1);
    std::fs::remove_file(desk.path("odd.py")).unwrap();
    assert!(desk.niblick("judge a.prob -- echo 7").refused().contains("names a checker: cannot read"));
}

#[test]
fn of_several_files_for_one_name_the_sources_own_counts() {
    let desk = Desk::with(&[("a.sh", "echo 2"), ("old/a.sh", ""), ("right.sh", "echo 2")]);
    desk.file(".cph/.a.sh_1f.prob", &problem(json!({"srcPath": desk.path("old/a.sh")}), "1"));
    desk.file(".cph/.a.sh_2e.prob", &problem(json!({"srcPath": desk.path("a.sh")}), "2"));
    desk.file(".cph/.b.sh_3d.prob", &problem(json!({}), "3"));
    desk.niblick("judge .cph a.sh").ok();
    desk.file("shape", "1..9");
    desk.niblick("stress a.sh right.sh --shape shape --cases 5").ok();

    desk.file(".cph/.a.sh_2e.prob", &problem(json!({"srcPath": "/moved/a.sh"}), "2"));
    for command in ["judge .cph a.sh", "stress a.sh right.sh"] {
        assert!(desk.niblick(command).refused().contains("several problems"));
    }
}

#[test]
fn an_interactive_problem_needs_an_interactor() {
    let desk = Desk::with(&[
        ("a.json", &problem(json!({"interactive": true}), "1")),
        ("i.sh", "read n; ((n == 1))"),
    ]);
    assert!(desk.niblick("judge a.json -- echo 1").refused().contains("needs an interactor"));
    desk.niblick("judge a.json --interactor i.sh -- echo 1").ok();
}
