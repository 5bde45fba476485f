//! Command lines as a user types them, and the `console` blocks that show them.

use std::path::Path;

/// Runs a command line as a user would type it, and gives its status and both its streams.
pub fn shell(folder: &Path, line: &str) -> (Option<i32>, String) {
    let binaries = Path::new(env!("CARGO_BIN_EXE_niblick")).parent().unwrap();
    let output = assert_cmd::Command::new("bash")
        .args(["-c", &format!("exec 2>&1\n{}", line.replace("cargo run --release --", "niblick"))])
        .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()))
        .envs(super::own_folders())
        .current_dir(folder)
        .write_stdin("")
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stdout).into_owned())
}

/// A line `...` stands for any lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [first, rest @ ..] => actual.first() == Some(first) && matches(rest, &actual[1..]),
    }
}

fn trimmed(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// Runs the `console` blocks of a page in a folder, and gives how many commands printed what it shows.
pub fn check(page: &Path, folder: &Path) -> usize {
    let text = std::fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
        let (_, actual) = shell(folder, line);
        assert!(matches(&trimmed(expected), &trimmed(&actual)), "{page:?}: `{line}` printed\n{actual}");
    }
    examples.len()
}
