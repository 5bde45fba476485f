//! The files that a compiler read or looked for, each with its state, so that a change to any can be noticed.
//!
//! The text has a record for each: a letter for the [`Check`], the state, a space, the path and a NUL. An empty record
//! ends it.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use sha2::{Digest, Sha256};

use crate::sandbox::trace::{self, Request};

/// These describe the moment, and not a program.
const VOLATILE: [&str; 4] = ["/proc", "/sys", "/dev", "/run"];

/// Some file systems keep times no more exactly, so a newer file could change again and keep its time.
const TIME_RESOLUTION: Duration = Duration::from_secs(2);

/// How a path's state is found.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Check {
    /// Only whether it is a folder.
    Kind = b'k',
    Times = b't',
    Contents = b'c',
}

pub(super) struct Manifest(String);

impl Manifest {
    /// Lists the paths in the trace of a compiler that started at `start`, except those in its own folders. `None` if
    /// the trace is incomplete, or if a file has changed since then.
    pub fn new(trace: &Path, own_folders: &[&Path], start: SystemTime) -> Option<Self> {
        let is_own = |path: &Path| own_folders.iter().any(|folder| path.starts_with(folder));
        let mut paths = BTreeMap::<PathBuf, Request>::new();
        for (path, request) in trace::read(trace) {
            // A symbolic link may lead out of those folders.
            let path = if is_own(&path) { path.canonicalize().unwrap_or(path) } else { path };
            match request {
                Request::Unknown => return None,
                _ if is_own(&path) || VOLATILE.iter().any(|folder| path.starts_with(folder)) => {}
                // A path's requests come in order, so the last is the strongest.
                _ => drop(paths.insert(path, request)),
            }
        }
        let mut text = String::new();
        for (path, request) in paths.iter().filter(|(_, request)| **request != Request::Write) {
            let is_listed =
                || *request == Request::Read && !own_folders.iter().any(|own| own.starts_with(path));
            let check = match fs::metadata(path) {
                Ok(about) if about.is_dir() && !is_listed() => Check::Kind,
                Ok(about) if changed(&about)? > start => return None,
                Ok(about) if about.is_file() && changed(&about)? + TIME_RESOLUTION > start => Check::Contents,
                _ => Check::Times,
            };
            text += &format!("{}{} {}\0", char::from(check as u8), check.state(path), path.to_str()?);
        }
        (!text.is_empty()).then(|| Self(text + "\0"))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    /// Whether every path in a manifest's text is as it was.
    pub fn is_up_to_date(text: &str) -> bool {
        let holds = |record: &str| {
            let checks = [Check::Kind, Check::Times, Check::Contents];
            let check = checks.into_iter().find(|&check| record.starts_with(char::from(check as u8)))?;
            let (state, path) = record[1..].split_once(' ')?;
            Some(check.state(path.as_ref()) == state)
        };
        text.strip_suffix("\0\0").is_some_and(|records| records.split('\0').all(|it| holds(it) == Some(true)))
    }
}

impl Check {
    /// A text without spaces, which is empty for a path that does not exist.
    fn state(self, path: &Path) -> String {
        let Ok(about) = fs::metadata(path) else { return String::new() };
        match self {
            Self::Contents if about.is_file() => {
                format!("{:x}", Sha256::digest(fs::read(path).unwrap_or_default()))
            }
            Self::Kind | Self::Contents => about.is_dir().to_string(),
            Self::Times => {
                let since_1970 = |time: Option<SystemTime>| time?.duration_since(SystemTime::UNIX_EPOCH).ok();
                let times =
                    [changed(&about), about.modified().ok()].map(|it| since_1970(it).unwrap_or_default());
                format!("{},{},{}", about.len(), times[0].as_nanos(), times[1].as_nanos())
            }
        }
    }
}

/// When a file last changed. Unlike its time of modification, no program can set this.
#[cfg(unix)]
fn changed(about: &Metadata) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    Some(SystemTime::UNIX_EPOCH + Duration::new(about.ctime().try_into().ok()?, about.ctime_nsec() as u32))
}

#[cfg(not(unix))]
fn changed(about: &Metadata) -> Option<SystemTime> {
    about.modified().ok()
}
