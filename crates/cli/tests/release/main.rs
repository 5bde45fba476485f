//! What was written for a release, or stored with one, still works.
#![cfg(unix)]

mod api;
#[path = "../support/mod.rs"]
mod support;

use support::{console, niblick, root};

#[test]
fn stored_files_and_seeds_give_what_they_gave() {
    let release = root().join("crates/cli/tests/release");
    assert!(console::check(&release.join("commands.md"), &release.join("files")) > 0);
}

/// Each line is a command and then its flags.
#[test]
fn every_command_and_flag_is_still_there() {
    for line in include_str!("flags.txt").lines() {
        let (flags, command): (Vec<_>, Vec<_>) = line.split(' ').partition(|word| word.starts_with('-'));
        let help = niblick(&[&command[..], &["--help"]].concat(), "").ok();
        let options = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
        let offered: Vec<_> = options.flat_map(|line| line.split([' ', ',']).take(3)).collect();
        for flag in flags {
            assert!(offered.contains(&flag), "{command:?} has lost {flag}");
        }
    }
}
