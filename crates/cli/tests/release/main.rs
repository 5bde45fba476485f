//! What was stored with a release still opens.
#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

use support::{console, root};

#[test]
fn stored_files_and_seeds_give_what_they_gave() {
    let release = root().join("crates/cli/tests/release");
    assert!(console::check(&release.join("commands.md"), &release.join("files")) > 0);
}
