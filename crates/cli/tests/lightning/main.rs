//! `niblick lightning`, as a process.

mod check;
mod grow;
mod pictures;
#[cfg(unix)]
mod storm;
#[path = "../support/mod.rs"]
mod support;

/// Runs `niblick lightning` with arguments that hold no spaces.
fn lightning(args: &str, stdin: impl AsRef<[u8]>) -> support::Execution {
    support::niblick(&["lightning"].into_iter().chain(args.split_whitespace()).collect::<Vec<_>>(), stdin)
}
