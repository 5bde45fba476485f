//! How far a stress run searches, and what it says of that.

use std::process::Stdio;

use serde_json::json;

use super::{LARGEST, input, problem};
use crate::{Desk, signal, wait_until};

#[test]
fn a_failure_beyond_the_samples_is_a_lead() {
    let desk = problem();
    desk.file("a.py", &LARGEST.replace(")))\n", ")) % 256)\n"));
    let report = desk.stress("a.py brute.py");
    assert_eq!((input(&report), &report["lead"]), ("1\n256\n", &json!(true)));
    let text = desk.run("stress a.py brute.py --seed 1").stdout;
    assert!(text.starts_with("LEAD") && text.contains("70"), "{text}");
    assert_eq!(desk.stress("a.py brute.py --within-samples --cases 900")["verdict"], "pass");
}

#[test]
fn an_input_below_the_samples_comes_with_one_that_is_not() {
    let report = problem().stress("a.py brute.py");
    assert_eq!((input(&report), &report["lead"]), ("2\n10 2\n", &json!(false)));
    assert!(report["alternative"]["input"].as_str().unwrap().starts_with("3\n"), "{report}");
}

#[test]
fn the_place_where_an_output_changes_is_found() {
    let desk = Desk::with(&[
        ("shape.txt", "1..1e18"),
        ("a.py", "print(int(int(input()) ** .5))"),
        ("b.py", "import math\nprint(math.isqrt(int(input())))"),
    ]);
    let report = desk.stress("a.py b.py --shape shape.txt --cases 3000 --shrink-time 0");
    assert!(input(&report).trim().parse::<u64>().unwrap() > 1 << 52);
}

#[test]
fn a_large_failing_input_is_saved_in_a_file() {
    let desk = Desk::with(&[
        ("shape.txt", "n=1..5000\nlist(n, 1..9)"),
        ("a.sh", "read n; [ $n -lt 5000 ] && echo 1"),
        ("b.sh", "echo 1"),
    ]);
    let mut command = desk.command("stress a.sh b.sh --shape shape.txt --seed 1 --shrink-time 0");
    let run = command.env("TMPDIR", desk.0.path()).output().unwrap();
    let message = String::from_utf8(run.stderr).unwrap();
    let path = message.trim().trim_start_matches("Saved in ").trim_end_matches('.');
    assert_eq!(std::fs::read_to_string(path).expect(&message).split_whitespace().count(), 5001);
}

#[test]
fn a_pass_says_what_it_covered() {
    let desk = Desk::with(&[("shape.txt", "a=1..3 b=-2..2"), ("a.sh", "echo 1")]);
    let report = desk.stress("a.sh a.sh --shape shape.txt");
    assert_eq!((&report["cases"], &report["exhaustive"]), (&json!(15), &json!(true)));
    assert_eq!(
        report["covered"],
        json!([{"name": "a", "least": 1, "most": 3}, {"name": "b", "least": -2, "most": 2}])
    );
}

#[test]
fn a_run_that_shows_little_is_no_pass() {
    let desk = Desk::with(&[("shape.txt", "1..1e9"), ("a.sh", "echo 1"), ("v.sh", "read n; [ $n -le 4 ]")]);
    desk.refuses(
        "a.sh a.sh --shape shape.txt --validator v.sh --cases 90",
        "only 4 new inputs, with 86 dropped",
    );
}

#[test]
fn an_interrupted_search_says_its_count_and_seed() {
    let desk = problem();
    desk.file("a.py", &format!("{LARGEST}open({:?}, 'a').write('x')", desk.path("mark")));
    let mut command = desk.command("stress a.py brute.py --no-sandbox --time 600 --seed 5");
    let referee = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("it has tried some inputs", || desk.read("mark").len() > 100);
    signal("INT", &referee);
    let run = referee.wait_with_output().unwrap();
    let said = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    assert!(said.contains("Interrupted after") && said.contains(" cases, seed 5"), "{said}");
    assert!(!run.status.success());
}
