//! Running the binary, for every test crate.
#![allow(dead_code, reason = "each test crate uses a part")]

pub mod console;
#[cfg(unix)]
pub mod terminal;

use std::path::{Path, PathBuf};

/// The repository's root.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// How a run ended.
#[derive(Debug, PartialEq)]
pub struct Execution {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Execution {
    /// The output of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (0, ""), "{}", self.stdout);
        self.stdout
    }

    /// The message of a run that must have been refused.
    #[track_caller]
    pub fn refused(self) -> String {
        assert_eq!(self.status, 2, "{self:?}");
        self.stderr
    }

    /// The lines of `--json` output.
    pub fn json(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs `niblick` in the repository's root.
pub fn niblick(args: &[&str], stdin: impl AsRef<[u8]>) -> Execution {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_niblick"));
    command.args(args).envs(own_folders()).current_dir(root());
    command.write_stdin(stdin.as_ref()).output().unwrap().into()
}

/// The variables that keep the tests away from the user's settings and cache.
pub fn own_folders() -> [(&'static str, PathBuf); 2] {
    ["XDG_CONFIG_HOME", "XDG_CACHE_HOME"]
        .map(|name| (name, Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)))
}

impl From<std::process::Output> for Execution {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}
