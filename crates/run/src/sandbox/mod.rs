//! What a confined program may read and write. This is policy: `system` enforces it.
//!
//! [`Access`] lists the paths. It starts with the system's programs and libraries, and gains the installation of each
//! tool that the program needs, the [`Modules`] beside its source, and what the user allows in [`Permissions`].
//! Everything else is denied. The paths that a program asks for go into a [`trace`], from which each denial is
//! found after a failure.

mod denial;
mod installation;
mod modules;
pub(crate) mod trace;

use std::env;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(crate) use self::denial::denials;
pub(crate) use self::modules::Modules;

/// The most processes that a confined program may have at once.
pub(crate) const PROCESS_LIMIT: usize = 512;

/// The most threads that they may have together.
pub(crate) const THREAD_LIMIT: usize = 4096;

/// The most bytes that a confined program's files may take.
pub(crate) const DISK_LIMIT: u64 = 1 << 30;

/// A confined program has a private `/tmp`, so it finds the allowed parts of the real one below this folder.
pub(crate) const REAL: &str = "/.real";

/// What the user gives to every confined program, beyond the defaults.
#[derive(Clone, Debug, Default)]
pub struct Permissions {
    /// Files and folders that it may read.
    pub readable: Vec<PathBuf>,
    /// Environment variables that it gets.
    pub variables: Vec<(OsString, OsString)>,
}

/// What one confined program may do with files. Every path is absolute.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Access {
    /// Files and folders that it may read and run.
    #[serde(with = "paths")]
    pub readable: Vec<PathBuf>,
    /// Folders that it may also change.
    #[serde(with = "paths")]
    pub writable: Vec<PathBuf>,
    /// Folders in which it may read only code.
    pub modules: Vec<Modules>,
}

impl Access {
    /// Lets it read a file or a folder, if that exists.
    pub fn allow(&mut self, path: impl AsRef<Path>) {
        if let Ok(path) = std::path::absolute(path)
            && !self.readable.contains(&path)
            && path.exists()
        {
            self.readable.push(path);
        }
    }

    /// Whether it may read a path, which has no symbolic links in it.
    pub fn can_read(&self, real: &Path) -> bool {
        let mut folders = self.readable.iter().chain(&self.writable).flat_map(|path| path.canonicalize());
        folders.any(|folder| real.starts_with(folder)) || self.modules.iter().any(|it| it.contains(real))
    }

    /// The same, with each path changed.
    #[cfg(target_os = "linux")]
    pub fn map(self, change: fn(&Path) -> PathBuf) -> Self {
        let all = |paths: &[PathBuf]| paths.iter().map(|path| change(path)).collect();
        let modules = self.modules.into_iter().map(|it| Modules { roots: all(&it.roots), ..it }).collect();
        Self { readable: all(&self.readable), writable: all(&self.writable), modules }
    }

    /// Every path at or below which it may read something.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.readable
            .iter()
            .chain(&self.writable)
            .chain(self.modules.iter().flat_map(|modules| &modules.roots))
    }
}

/// Whether a folder holds unrelated things, as the home folder and `/tmp` do, and so is no project or installation.
pub(crate) fn is_shared(folder: &Path) -> bool {
    let home = env::home_dir().unwrap_or_default();
    let shared = [home.join(".local"), env::temp_dir(), "/tmp".into(), "/var/tmp".into(), "/dev/shm".into()];
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let folder = real(folder);
    shared.iter().chain([&home]).any(|path| real(path).starts_with(&folder))
}

/// The path without `.` and `..`.
pub(crate) fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(part);
        }
    }
    normal
}

/// Serializes paths that need not be UTF-8.
mod paths {
    use super::{Deserialize, Deserializer, OsString, PathBuf, Serializer};

    pub fn serialize<S: Serializer>(paths: &[PathBuf], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(paths.iter().map(|path| path.as_os_str()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<PathBuf>, D::Error> {
        Ok(Vec::<OsString>::deserialize(deserializer)?.into_iter().map(Into::into).collect())
    }
}
