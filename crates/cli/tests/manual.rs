//! Runs the examples in the manual and in every `--help`.
#![cfg(unix)]

mod support;

use std::fs;
use std::path::PathBuf;

use support::console::{self, shell};
use support::{niblick, root};

/// A scratch folder that has the repository's `examples/` and an empty `docs/images/`.
fn workplace() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(root().join("examples"), folder.path().join("examples")).unwrap();
    fs::create_dir_all(folder.path().join("docs/images")).unwrap();
    folder
}

#[test]
fn console_blocks_show_what_the_commands_print() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|end| end == "md"));
    let check = |page: PathBuf| console::check(&page, workplace().path());
    let commands: usize = pages.chain([root().join("README.md")]).map(check).sum();
    assert!(commands > 0);
}

/// The lines under a heading of a help text.
fn section<'a>(help: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    help.split(heading)
        .nth(1)
        .unwrap_or_default()
        .lines()
        .take_while(|line| !line.starts_with(char::is_alphabetic))
}

/// These fill the terminal or never end, and have tests of their own.
fn needs_a_person(line: &str) -> bool {
    line.contains("--watch") || line.contains(" storm") || line.contains(" listen")
}

/// An example that names one of these must end with the status of a wrong answer, and any other must succeed.
const WRONG_ON_PURPOSE: [&str; 4] = ["-wrong.", "pairs/fast.py", "median.py", "echo Viking"];

fn check_help(command: &[&str], parent_help: &str) {
    let help = niblick(&[command, &["--help"]].concat(), "").ok();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let summary = words(help.split("\n\n").next().unwrap());
    assert!(command.is_empty() || words(parent_help).contains(&summary), "{command:?} says `{summary}`");
    let examples: Vec<_> = section(&help, "Examples:\n").filter(|line| line.contains("niblick")).collect();
    assert!(!examples.is_empty(), "{command:?} has no examples");
    for line in examples.into_iter().filter(|line| !needs_a_person(line)) {
        let (status, output) = shell(workplace().path(), line);
        let expected = i32::from(WRONG_ON_PURPOSE.iter().any(|name| line.contains(name)));
        assert!(status == Some(expected) && !output.contains("error:"), "`{line}` gave {status:?}\n{output}");
    }
    let names = section(&help, "Commands:\n").filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for name in names.filter(|name| !["", "help"].contains(name)) {
        check_help(&[command, &[name]].concat(), &help);
    }
}

#[test]
fn every_help_ends_with_examples_that_work() {
    check_help(&[], "");
}

#[test]
fn the_short_help_has_only_the_common_options() {
    for command in ["judge", "stress", "golf"] {
        let [short, long] = ["-h", "--help"].map(|flag| niblick(&[command, flag], "").ok());
        assert!(
            short.contains("--timeout") && !short.contains("--cold") && long.contains("--cold"),
            "{short}"
        );
        // An option that no group lists would stand here.
        let ungrouped = section(&long, "\nOptions:\n").filter(|line| line.trim_start().starts_with('-'));
        assert_eq!(ungrouped.collect::<Vec<_>>(), ["  -h, --help"], "{command}");
    }
}
