//! Stress runs by a problem's statement.

use serde_json::json;

use super::{LARGEST, WRONG, input};
use crate::Desk;
use crate::support::niblick;

const STATEMENT: &str = "time limit per test 30 seconds
Input
The first line contains an integer n (3 ≤ n ≤ 105). The second line contains n integers a1, a2, …, an (1 ≤ ai ≤ 109).
Output
Print the largest.
Example
Input
4
5 7 6 2
Output
7
";

fn problem(statement: &str) -> Desk {
    Desk::with(&[("s.txt", statement), ("a.py", WRONG), ("brute.py", LARGEST)])
}

#[test]
fn one_paste_and_two_programs_are_enough() {
    let desk = problem("");
    let (answer, reference) = (desk.path("a.py"), desk.path("brute.py"));
    let run =
        niblick(&["stress", &answer, &reference, "--statement", "-", "--json", "--seed", "1"], STATEMENT);
    let report = run.json().remove(0);
    assert_eq!((input(&report), &report["checked"]), ("3\n1 10 2\n", &json!(true)), "{report}");
    assert!(report["notes"].to_string().contains("105 as 10^5"), "{report}");
}

#[test]
fn the_printed_shape_has_the_statements_names_and_bounds() {
    let desk = problem(STATEMENT);
    let shape = desk.run("shape --statement s.txt").ok();
    assert!(shape.starts_with("n=3..1e5 ") && shape.contains("# 1 <= ai <= 10^9"), "{shape}");
    desk.file("shape.txt", &shape);
    assert_eq!(desk.stress("a.py brute.py --shape shape.txt")["verdict"], "wrong");
}

#[test]
fn a_sentence_that_was_not_understood_stands_beside_the_counterexample() {
    let promise = "It is guaranteed that the numbers are lucky.";
    let desk = problem(&STATEMENT.replacen("Output", &format!("{promise}\nOutput"), 1));
    let report = desk.stress("a.py brute.py --statement s.txt");
    assert_eq!((&report["checked"], &report["unread"]), (&json!(false), &json!([promise])));
    let text = desk.run("stress a.py brute.py --statement s.txt --seed 1").stdout;
    assert!(text.starts_with("LEAD") && text.contains(promise), "{text}");
}

#[test]
fn a_statement_that_cannot_be_read_leaves_the_samples() {
    let desk = super::problem();
    desk.file("s.txt", "Find the largest number.");
    let report = desk.stress("a.py brute.py --statement s.txt");
    assert_eq!((&report["verdict"], &report["learned"]), (&json!("wrong"), &json!(true)));
    assert!(report["notes"].to_string().contains("it has no section"), "{report}");
    desk.file("s.txt", &"x".repeat(2 << 20));
    desk.refuses("a.py brute.py --statement s.txt", "at most 1 MiB");
}

#[test]
fn another_output_is_not_wrong_where_several_are_allowed() {
    let desk =
        problem(&STATEMENT.replace("the largest.", "a number. If there are several, print any of them."));
    desk.refuses("a.py brute.py --statement s.txt --cases 100", "print any of them");
    desk.file("any.sh", "exit 0");
    assert_eq!(
        desk.stress("a.py brute.py --statement s.txt --cases 100 --checker any.sh")["verdict"],
        "pass"
    );
}

#[test]
fn the_statement_sets_the_tolerance_the_case_and_the_time_limit() {
    for (sentence, output) in
        [("The error must be under 10^-3.", "7.0001"), ("Print letters in any case.", "nO")]
    {
        let expected = if output == "nO" { "No" } else { "7.0" };
        let plain = STATEMENT.replace("\n7\n", &format!("\n{expected}\n"));
        for (statement, verdict) in
            [(plain.replace("Print the largest.", sentence), "pass"), (plain, "wrong")]
        {
            let desk = problem(&statement);
            desk.file("a.sh", &format!("echo {output}"));
            desk.file("b.sh", &format!("echo {expected}"));
            assert_eq!(
                desk.stress("a.sh b.sh --statement s.txt --cases 40")["verdict"],
                verdict,
                "{sentence}"
            );
        }
    }
    let desk = problem(&STATEMENT.replace("30 seconds", "0.1 seconds"));
    desk.file("a.sh", "while :; do :; done");
    let report = desk.stress("a.sh --statement s.txt --shrink-time 0");
    assert!(report["verdict"] == "timeout" && report.to_string().contains("100ms"), "{report}");
}

#[test]
fn a_packages_own_statement_is_used() {
    let desk = Desk::with(&[
        ("p/problem.yaml", "name: Largest\n"),
        (
            "p/problem_statement/problem.en.tex",
            "\\section*{Input}\nThe first line has an integer $n$ ($3 \\le n \\le 9$). The second line has $n$ integers \
             $a_i$ ($1 \\le a_i \\le 50$).\n\\section*{Output}\nPrint the largest.",
        ),
        ("p/data/sample/1.in", "4\n5 7 6 2\n"),
        ("p/data/sample/1.ans", "7\n"),
        ("p/submissions/accepted/brute.py", LARGEST),
        ("a.py", WRONG),
    ]);
    let report = desk.stress("a.py --like p --no-sandbox");
    assert_eq!(
        (&report["verdict"], &report["shape"]),
        (&json!("wrong"), &json!("n=3..9\nlist(n, a=1..50)\n"))
    );
}
