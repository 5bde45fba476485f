//! Checkers, as each judge writes them.

use crate::Desk;

/// A test that asks for any proper divisor of 12.
fn divisors() -> Desk {
    Desk::with(&[("test/1.in", "12"), ("test/1.ans", "3")])
}

/// The statuses that a shell script as the checker gives another right output, a wrong one and an empty one.
///
/// Its function `divides` takes the file that holds an output.
fn statuses(script: &str) -> [i32; 3] {
    let desk = divisors();
    desk.file("check.sh", &format!("divides() {{ read d < $1; ((d > 1 && 12 % d == 0)); }}\n{script}"));
    ["4", "5", ""]
        .map(|output| desk.judge(&[], &["test", "--checker", "check.sh", "--", "echo", output]).status)
}

#[test]
fn a_checker_decides_and_its_crash_is_not_the_answers_fault() {
    let desk = divisors();
    desk.file(
        "divides.py",
        "import sys\nn,d,_=(int(open(f).read()) for f in sys.argv[1:])\nif n%d:exit('no divisor')",
    );
    let check = |output| desk.judge(&[], &["test", "--checker", "divides.py", "--", "echo", output]);
    check("4").ok();
    assert!(check("5").stdout.contains("the checker says: no divisor"));
    assert!(check("0").refused().contains("the checker ended with status 1"));
}

#[test]
fn a_broken_checker_is_told_from_a_refusal_in_any_language() {
    let desk = divisors();
    let check = |checker: &str| desk.judge(&[], &["test", "--checker", checker, "--", "echo", "3"]);
    for (name, text) in
        [("a.py", "if True print(1)"), ("a.js", "null.x"), ("a.rb", "pust 1"), ("a.sh", "if (")]
    {
        assert!(check(&desk.file(name, text)).refused().contains("the checker ended with status"), "{name}");
    }
    assert!(check("python3 missing.py").refused().contains("can't open file"));
    for (name, text) in [("b.py", "assert 0, 'too odd'"), ("b.js", "require('assert')(0, 'too odd')")] {
        let run = check(&desk.file(name, text));
        assert!(run.status == 1 && run.stdout.contains("too odd"), "{run:?}");
    }
}

#[test]
fn the_statuses_42_and_43_are_understood_however_the_output_is_passed() {
    for script in [
        "divides $2 && exit 42; exit 43",
        "test -f $3 && divides $2 && exit 42; exit 43",
        "divides /dev/stdin && exit 42; exit 43",
        "echo > $3/judgemessage.txt || kill -ABRT $$; divides /dev/stdin && exit 42; exit 43",
        "test -d $3 || exit 1; divides /dev/stdin && exit 42; exit 43",
    ] {
        assert_eq!(statuses(script), [0, 1, 1], "{script}");
    }
    assert_eq!(statuses("read own; read right < $2; exit $((42 + (own != right)))"), [1, 1, 1]);
}

#[test]
fn a_kattis_validator_may_be_a_folder_and_gives_its_message() {
    let desk = divisors();
    desk.file("v/README.md", "A validator");
    desk.file(
        "v/v.py",
        "import sys\nopen(sys.argv[3]+'judgemessage.txt','w').write('no '+input())\nexit(43)",
    );
    assert_eq!(desk.report("judge test --checker v -- echo 5")["reason"], "the checker says: no 5");
}

#[test]
fn points_count_as_right_only_if_they_are_all() {
    let cms = "read best < $2; divides $3 && ((best == 3)) && echo 1.0 && exit; echo 0.0";
    for (script, expected) in [
        ("divides $2 && echo points 10 >&2 || echo points 0 >&2; exit 7", [0, 1, 1]),
        ("divides $2 && echo points 1 fine >&2 || echo points 0.5 >&2; exit 7", [0, 1, 1]),
        ("read d < $2; echo points $((d + 1)) >&2; exit 7", [2, 2, 2]),
        ("divides $2 && exit; echo 'partially correct (0) no' >&2", [0, 1, 1]),
        ("divides $2 && p=100 || p=30; echo \"partially correct ($p) \" >&2; exit $p", [0, 1, 1]),
        ("divides $3 && echo 1.0 || echo 0.0", [0, 1, 1]),
        ("divides $2 && echo 1 || echo 0", [0, 1, 1]),
        (&format!("echo translate:any >&2; {cms}"), [0, 1, 1]),
        ("echo 0.0", [2, 2, 2]),
    ] {
        assert_eq!(statuses(script), expected, "{script}");
    }
}

#[test]
fn a_checkers_own_failure_never_blames_the_answer() {
    for script in ["divdes $2 || exit 1", "diff $2 missing", "cmp --quite $2 $3", "[ 1 -eq ] || exit 1"] {
        assert_eq!(statuses(script), [2, 2, 2], "{script}");
    }
    assert_eq!(statuses("divides $2 || { echo error: no divisor >&2; exit 1; }"), [0, 1, 1]);
    let desk = divisors();
    desk.file("a.py", "int('x')  # the assertion comes later");
    assert!(desk.niblick("judge test --checker a.py -- echo 3").refused().contains("ValueError"));
}
