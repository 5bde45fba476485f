//! `niblick battle`, as a process.

mod balance;
mod fight;
#[cfg(unix)]
mod live;
mod many;
#[path = "../support/mod.rs"]
mod support;
mod tips;

/// Runs `niblick battle` with arguments that hold no spaces.
fn battle(args: &str, stdin: impl AsRef<[u8]>) -> support::Execution {
    support::niblick(&["battle"].into_iter().chain(args.split_whitespace()).collect::<Vec<_>>(), stdin)
}
