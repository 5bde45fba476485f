//! No process outlives its case or the referee, and none takes more than its memory.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use crate::{Desk, first_battle, judge, referee, signal, wait_until};

/// Starts a child, and a child and a grandchild in a session of their own, and notes them with itself.
fn family(desk: &Desk) -> String {
    let ids = desk.path("ids");
    format!(
        "sleep 600 & echo $$ $! >> '{ids}'
         read ids < <(setsid bash -c 'sleep 600 & echo $$ $!; wait')
         echo $ids >> '{ids}'"
    )
}

fn living(desk: &Desk) -> Vec<String> {
    let ids = desk.read("ids");
    assert!(ids.split_whitespace().count() >= 4, "{ids}");
    ids.split_whitespace().filter(|id| Path::new("/proc").join(id).exists()).map(String::from).collect()
}

#[test]
fn orphans_are_gone_before_the_next_case() {
    let desk = Desk::new();
    let check = format!("for id in $(cat '{}'); do [ -e /proc/$id ] && exit 1; done", desk.path("ids"));
    let script = format!("{check}\n{}\n\"$0\" battle", family(&desk));
    let answer = ["--", "bash", "-c", &script, env!("CARGO_BIN_EXE_niblick")];
    assert_eq!(
        judge(&[&["battle", "--cases", "4", "--threads", "1"], &answer[..]].concat())["verdict"],
        "pass"
    );
    assert_eq!(living(&desk), [""; 0]);
}

#[test]
fn one_case_ending_spares_the_orphans_of_another() {
    // The first battle's answer comes late, from an orphan, while the other worker finishes case after case.
    let script = r#"input=$(cat)
        [[ $input = MMMBB* ]] && { (setsid bash -c 'sleep 0.3; echo V' &) | cat; exit; }
        "$0" battle <<< "$input""#;
    let answer = ["--", "bash", "-c", script, env!("CARGO_BIN_EXE_niblick")];
    assert_eq!(
        judge(&[&["battle", "--cases", "8", "--threads", "2"], &answer[..]].concat())["verdict"],
        "pass"
    );
}

#[test]
fn orphans_are_gone_after_a_timeout() {
    let desk = Desk::new();
    assert_eq!(first_battle(&["--timeout", "0.5"], &(family(&desk) + "; wait"))["verdict"], "timeout");
    assert_eq!(living(&desk), [""; 0]);
}

#[test]
fn orphans_and_files_are_gone_after_a_signal() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1), ("KILL", 9)] {
        let (desk, temporary) = (Desk::new(), Desk::new());
        let script = family(&desk) + "; wait";
        let mut referee =
            referee(&["battle", "--cases", "1", "--timeout", "600", "--", "bash", "-c", &script]);
        let mut referee = referee.env("TMPDIR", temporary.path("")).spawn().unwrap();
        wait_until("the answer has children", || desk.read("ids").lines().count() == 2);
        assert_eq!(living(&desk).len(), 4);
        signal(name, &referee);
        assert_eq!(referee.wait().unwrap().signal(), Some(number));
        if matches!(name, "HUP" | "KILL") {
            wait_until("the supervisor has noticed", || living(&desk).is_empty());
        } else {
            assert_eq!(living(&desk), [""; 0]);
            assert_eq!(std::fs::read_dir(temporary.path("")).unwrap().count(), 0);
        }
    }
}

#[test]
fn memory_is_limited() {
    let script = "perl -e '$n = 50e6; $x = 1 x $n; print q(V)'";
    assert_eq!(first_battle(&["--memory", "32"], script)["verdict"], "crash");
    assert_eq!(first_battle(&[], script)["verdict"], "pass");
}
