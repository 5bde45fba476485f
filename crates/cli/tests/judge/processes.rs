//! No process outlives its case or the referee, and none takes more than its memory.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Desk, first_battle, judge, signal, wait_until};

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
    // On a busy machine the time may be up before the family has started, and then there is nothing to see.
    let with_family = ["0.5", "4", "30"].into_iter().find_map(|timeout| {
        let desk = Desk::new();
        let script = format!("{}; touch '{}'; wait", family(&desk), desk.path("started"));
        assert_eq!(first_battle(&["--timeout", timeout], &script)["verdict"], "timeout");
        Path::new(&desk.path("started")).exists().then_some(desk)
    });
    assert_eq!(living(&with_family.unwrap()), [""; 0]);
}

/// The referee on a script, with SIGHUP `DEFAULT` or `IGNORE`d however the tests themselves were started.
fn with_hang_up(action: &str, script: &str) -> Command {
    let mut command = Command::new("perl");
    command.args(["-e", &format!("$SIG{{HUP}} = '{action}'; exec @ARGV"), env!("CARGO_BIN_EXE_niblick")]);
    command.args(["judge", "battle", "--cases", "1", "--timeout", "600", "--", "bash", "-c", script]);
    command
}

#[test]
fn a_hang_up_that_is_ignored_stays_so() {
    let desk = Desk::new();
    let script =
        format!("cd '{}'; echo > started; until [ -e go ]; do sleep 0.01; done; echo V", desk.path(""));
    let mut referee = with_hang_up("IGNORE", &script).stdout(Stdio::null()).spawn().unwrap();
    wait_until("the answer runs", || !desk.read("started").is_empty());
    signal("HUP", &referee);
    desk.file("go", "");
    assert!(referee.wait().unwrap().success());
}

#[test]
fn orphans_and_files_are_gone_after_a_signal() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1), ("KILL", 9)] {
        let desk = Desk::new();
        let temporary = Desk::new();
        let script = family(&desk) + "; wait";
        let mut referee = with_hang_up("DEFAULT", &script).env("TMPDIR", temporary.path("")).spawn().unwrap();
        wait_until("the answer has children", || desk.read("ids").lines().count() == 2);
        assert_eq!(living(&desk).len(), 4);
        signal(name, &referee);
        assert_eq!(referee.wait().unwrap().signal(), Some(number));
        if name == "KILL" {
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
    let report = first_battle(&["--memory", "32", "--shrink-time", "0"], script);
    assert_eq!(report["verdict"], "memory-limit");
    assert!(report["hint"].as_str().unwrap().contains("--memory"), "{report}");
    for options in [&[][..], &["--memory", "0"]] {
        let report = first_battle(options, script);
        assert_eq!(report["verdict"], "pass");
        assert!((48..200).contains(&report["megabytes"].as_u64().unwrap()), "{report}");
    }
}

#[test]
fn a_child_that_never_stops_growing_is_stopped() {
    let script = "perl -e 'push @a, 1 x 1e6 while 1' & wait";
    assert_eq!(first_battle(&["--memory", "64", "--shrink-time", "0"], script)["verdict"], "memory-limit");
}

#[test]
fn the_time_in_a_report_is_processor_time() {
    let report = first_battle(&[], "sleep 0.5; perl -e '1 until (times)[0] + (times)[1] >= 0.1'; echo V");
    assert!((0.1..0.5).contains(&report["seconds"].as_f64().unwrap()), "{report}");
}
