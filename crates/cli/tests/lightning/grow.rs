//! Printing bolts.

use std::io::Read;
use std::process::{Command, Stdio};

use niblick_lightning::{Bolts, Law};

use crate::lightning;

#[test]
fn a_seed_gives_the_engines_bolts_as_text_and_json() {
    for &law in Law::ALL {
        let bolts = Bolts::new(15, law, 7).unwrap();
        let args = format!("15 --law {law} --seed 7 --count 2");
        assert_eq!(lightning(&args, "").ok(), format!("{}\n\n{}\n", bolts.get(0), bolts.get(1)));
        assert_eq!(
            lightning(&format!("{args} --json"), "").json(),
            [0, 1].map(|n| serde_json::json!(bolts.get(n)))
        );
    }
}

#[test]
fn without_a_seed_every_run_differs() {
    assert_ne!(lightning("60", "").ok(), lightning("60", "").ok());
}

#[test]
fn threads_change_nothing_and_the_count_only_adds_bolts() {
    for (bolts, count) in [("15", 30_000), ("15 --json", 30_000), ("300 --law uniform", 400), ("5000", 3)] {
        let run = |count, threads| {
            lightning(&format!("{bolts} --seed 1 --count {count} --threads {threads}"), "").ok()
        };
        let one = run(count, 1);
        assert!([2, 7, 1000].iter().all(|&threads| run(count, threads) == one), "{bolts}");
        assert!(one.starts_with(&run(count / 2, 2)), "{bolts}");
    }
    assert_eq!(lightning("15 --count 0", "").ok(), "");
}

#[test]
fn bad_usage_is_refused_with_what_was_expected() {
    for (args, expected) in [
        ("0", "from 1 to the limit of 100,000"),
        ("100001", "100,000"),
        ("99999999999999999999999", "100,000"),
        ("-3", "100,000"),
        ("chek", "`check`"),
        ("5 --law fair", "mirrored"),
        ("--seed 1", "<DEPTH>"),
        ("5 check", "either a depth or a command"),
        ("--seed 1 storm", "options come after it"),
        ("5 -o bolt.jpg", ".gif"),
        ("5 -o bolt.svg --count 2", "--count"),
        ("storm --speed NaN", "from 0.1 to 10"),
        ("storm --duration=-1", "from 0 to"),
        ("storm", "`niblick lightning DEPTH`"),
    ] {
        let message = lightning(args, "").refused();
        assert!(message.contains(expected), "{args}: {message}");
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    for threads in ["1", "3"] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_niblick"))
            .args(["lightning", "15", "--count", &u64::MAX.to_string(), "--threads", threads])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}
