//! Answers that read and write files in place of their standard streams.

use serde_json::json;

use crate::Desk;

const COW: &str = r#"#include <stdio.h>
int main() { int n = 0; freopen("cow.in", "r", stdin); freopen("cow.out", "w", stdout); scanf("%d", &n); printf("%d", 2 * n); }"#;

/// Enough tests that some start warm.
fn doubling() -> Desk {
    let desk = Desk::new();
    for number in 1..25 {
        desk.file(&format!("test/{number}.in"), &number.to_string());
        desk.file(&format!("test/{number}.out"), &(2 * number).to_string());
    }
    desk
}

#[test]
fn the_files_that_a_source_names_stand_for_its_streams() {
    let desk = doubling();
    for (name, source) in [
        ("a.c", COW),
        (
            "b.py",
            "task = 'cow'\nprint('debug')\nprint(2 * int(open(task + '.in').read()), file=open(task + '.out', 'w'))",
        ),
        (
            "c.sh",
            "if [ -e 'input.txt' ]; then exec < 'input.txt' > 'output.txt'; fi; read n; echo $((2 * n))",
        ),
        ("log.py", "open('debug.out', 'w').write('x')\nprint(2 * int(input()))"),
    ] {
        desk.file(name, source);
        assert_eq!(desk.report(&format!("judge test {name}"))["verdict"], "pass", "{name}");
    }
    assert_eq!(desk.report("judge test a.c")["notes"], json!(["Its output was read from the file cow.out."]));
    desk.file("wrong.c", &COW.replace("2 * n", "n == 23 ? 0 : 2 * n"));
    assert_eq!(desk.report("judge test wrong.c")["failures"], json!(["23"]));
    assert_eq!(desk.report("stress wrong.c a.c")["counterexample"]["expected"], "46");
}

#[test]
fn the_files_that_the_problem_names_are_the_only_ones() {
    let problem = json!({
        "tests": [{"input": "4", "output": "8"}],
        "input": {"type": "file", "fileName": "milk.in"},
        "output": {"type": "file", "fileName": "milk.out"},
    });
    let desk = Desk::with(&[
        ("p.json", &problem.to_string()),
        ("milk.sh", "read n < milk.in; echo $((2 * n)) > milk.out"),
        ("cow.c", COW),
        ("plain.sh", "echo 8"),
    ]);
    desk.niblick("judge p.json milk.sh").ok();
    assert_eq!(desk.report("judge p.json cow.c")["verdict"], "wrong");
    assert!(
        desk.niblick("judge p.json plain.sh").ok().contains("The problem reads the output from milk.out.")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn an_output_file_is_no_link_and_has_the_output_limit() {
    let desk = Desk::with(&[("test/1.in", ""), ("test/1.out", "decoy")]);
    desk.file("link.sh", &format!("ln -s {} 'cow.out'", desk.path("test/1.out")));
    assert_eq!(desk.report("judge test link.sh")["reason"], "it printed nothing");
    desk.file("long.sh", "head -c 17M /dev/zero > 'cow.out'");
    assert_eq!(desk.report("judge test long.sh")["verdict"], "output-limit");
}
