//! Interactors that are called as testlib's are.

use serde_json::json;

use crate::Desk;

/// The answer must guess the input, and hears `more`, `less` or `yes`.
pub const INTERACTOR: &str = "import sys
n = int(open(sys.argv[1]).read())
for _ in range(7):
    guess = int(input())
    print('yes' if guess == n else 'more' if guess < n else 'less', flush=True)
    if guess == n:
        exit()
exit('too many guesses')";

pub const SEARCH: &str = "l=0 h=128; until [ \"$r\" = yes ]; do m=$(((l + h) / 2)); echo $m; read r; [ $r = more ] && l=$m || h=$m; done";

fn guessing() -> Desk {
    Desk::with(&[("test/1.in", "37"), ("test/2.in", "100"), ("i.py", INTERACTOR), ("right.sh", SEARCH)])
}

#[test]
fn an_interactor_judges_inputs_that_have_no_outputs() {
    let desk = guessing();
    desk.niblick("judge test right.sh --interactor i.py").ok();
    desk.file("low.sh", &SEARCH.replace("128", "64"));
    assert_eq!(desk.report("judge test low.sh --interactor i.py")["failures"], json!(["2"]));
    let text = desk.niblick("judge test low.sh --interactor i.py").stdout;
    assert!(
        text.contains("the interactor says: too many guesses") && text.contains("Dialogue  > 32\n"),
        "{text}"
    );
    for (command, verdict) in [("true", "wrong"), ("false", "crash")] {
        assert_eq!(desk.report(&format!("judge test --interactor i.py -- {command}"))["verdict"], verdict);
    }
}

#[test]
fn an_interactors_own_failure_is_not_the_answers() {
    let desk = guessing();
    for (name, text) in [("crash.py", "1 / 0"), ("fail.sh", "exit 3")] {
        desk.file(name, text);
        let error = desk.niblick(&format!("judge test right.sh --interactor {name}")).refused();
        assert!(error.contains("the interactor ended with status"), "{error}");
    }
}

#[test]
fn what_an_interactor_leaves_for_a_checker_is_checked() {
    let desk = Desk::with(&[
        ("test/01", "1"),
        ("test/01.a", "1"),
        ("i.sh", "cat $1; read reply; echo $reply > $2"),
        ("check.sh", "cmp -s $2 $3"),
    ]);
    desk.niblick("judge test --interactor i.sh -- head -1").ok();
    assert!(
        desk.niblick("judge test --interactor i.sh -- echo 2")
            .refused()
            .contains("give the problem's checker")
    );
    assert_eq!(desk.report("judge test --interactor i.sh --checker check.sh -- echo 2")["verdict"], "wrong");
    desk.niblick("judge test --interactor i.sh --checker check.sh -- head -1").ok();
}
