//! The file in which a supervisor records the paths that a program asks for.
//!
//! A record is a byte for its kind, an absolute path and a NUL.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// What a program wanted with a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Request {
    /// To know whether it exists, and its size or times.
    Look,
    /// To read or run a file, or to list a folder.
    Read,
    /// To write it, or to change its mode, owner or times.
    Write,
    /// Nothing is known: the trace is incomplete.
    Unknown,
}

/// The records in a trace, each once.
pub(crate) fn read(trace: &Path) -> BTreeSet<(PathBuf, Request)> {
    const KINDS: [Request; 3] = [Request::Look, Request::Read, Request::Write];
    let record = |record: &[u8]| {
        let (&kind, path) = record.split_first()?;
        let request = KINDS.into_iter().find(|&request| request as u8 + b'0' == kind);
        Some(match (str::from_utf8(path), request) {
            (Ok(path), Some(request)) => (path.into(), request),
            _ => (PathBuf::new(), Request::Unknown),
        })
    };
    fs::read(trace).unwrap_or_default().split(|&byte| byte == 0).filter_map(record).collect()
}

#[cfg(target_os = "linux")]
pub(crate) fn record(path: &Path, request: Request) -> Vec<u8> {
    let path = path.strip_prefix(super::REAL).map_or(path.into(), |rest| Path::new("/").join(rest));
    [&[request as u8 + b'0'], path.as_os_str().as_encoded_bytes(), &[0]].concat()
}
