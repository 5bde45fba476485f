//! `niblick judge` and `niblick cases`, on real processes.
#![cfg(unix)]

mod answers;
mod cases;
#[cfg(target_os = "linux")]
mod confinement;
mod output;
#[cfg(target_os = "linux")]
mod processes;
mod reports;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use support::niblick;

/// A scratch folder for a test's files.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn file(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }
}

/// The JSON report of `niblick judge`, whose status must agree with it.
#[track_caller]
fn judge(args: &[&str]) -> Value {
    let run = niblick(&[&["judge", "--json", "--seed", "1"], args].concat(), "");
    let report = run.json().pop().unwrap_or_else(|| panic!("{run:?}"));
    assert_eq!(run.status, i32::from(report["verdict"] != "pass"), "{run:?}");
    report
}

/// Judges a shell script on the first battle alone, which the Vikings win.
#[track_caller]
fn first_battle(options: &[&str], script: &str) -> Value {
    judge(&[&["battle", "--cases", "1"], options, &["--", "bash", "-c", script]].concat())
}

/// `niblick judge`, for tests that act while it runs.
fn referee(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_niblick"));
    command.arg("judge").args(args);
    command
}

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn signal(name: &str, process: &std::process::Child) {
    let kill = format!("kill -{name} {}", process.id());
    assert!(Command::new("bash").args(["-c", &kill]).status().unwrap().success());
}
