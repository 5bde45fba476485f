//! `niblick judge` and `niblick cases`, on real processes.
#![cfg(unix)]

mod answers;
mod blocks;
mod cases;
mod checkers;
mod companion;
#[cfg(target_os = "linux")]
mod compiled;
#[cfg(target_os = "linux")]
mod confinement;
mod conventions;
mod folders;
mod functions;
mod golf;
mod interactors;
mod languages;
mod leetcode;
#[cfg(target_os = "linux")]
mod links;
mod listen;
#[cfg(target_os = "linux")]
mod machine;
#[cfg(target_os = "linux")]
mod machinery;
mod named_files;
mod output;
#[cfg(target_os = "linux")]
mod packages;
mod posts;
#[cfg(target_os = "linux")]
mod privacy;
#[cfg(target_os = "linux")]
mod processes;
mod reports;
#[cfg(target_os = "linux")]
mod right_answers;
mod stress;
#[path = "../support/mod.rs"]
mod support;
#[cfg(target_os = "linux")]
mod warm;

use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use support::niblick;

const NIBLICK: &str = env!("CARGO_BIN_EXE_niblick");

/// A scratch folder for a test's files.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A desk with these files, each given by its name and its text.
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        files.iter().for_each(|(name, text)| drop(desk.file(name, text)));
        desk
    }

    /// The JSON report of `niblick` here. Spaces separate its arguments.
    #[track_caller]
    fn report(&self, arguments: &str) -> Value {
        let run = self.niblick(&arguments.replacen(' ', " --json --seed 1 ", 1));
        run.json().pop().unwrap_or_else(|| panic!("{run:?}"))
    }

    /// Runs `niblick` here. Spaces separate its arguments.
    fn niblick(&self, arguments: &str) -> support::Execution {
        let mut command = Command::new(NIBLICK);
        command.args(arguments.split(' ')).envs(support::own_folders()).current_dir(self.0.path());
        command.output().unwrap().into()
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn file(&self, name: &str, text: &str) -> String {
        fs::create_dir_all(self.0.path().join(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn script(&self, name: &str, text: &str) -> String {
        // Written by another process, since a file that any of our threads has open for writing cannot be run.
        let draft = self.file(&format!("{name}.draft"), text);
        let installed = Command::new("sh")
            .args(["-c", "install \"$0\" \"$1\" && rm \"$0\"", &draft, &self.path(name)])
            .status();
        assert!(installed.unwrap().success());
        self.path(name)
    }

    /// Runs `niblick judge` here, with these variables.
    fn judge(&self, variables: &[(&str, &str)], args: &[&str]) -> support::Execution {
        referee(args).current_dir(self.0.path()).envs(variables.iter().copied()).output().unwrap().into()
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

/// Checks that a source passes the first battle, which the Vikings win.
#[track_caller]
fn passes(source: &str, options: &[&str]) {
    let report = judge(&[&["battle", source, "--cases", "1"], options].concat());
    assert_eq!(report["verdict"], "pass", "{source}: {report}");
}

/// `niblick judge`, for tests that act while it runs.
fn referee(args: &[&str]) -> Command {
    let mut command = Command::new(NIBLICK);
    command.arg("judge").args(args).envs(support::own_folders());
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
