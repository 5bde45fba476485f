//! Folders that programs have had their way with.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, io};

/// A temporary folder, which is removed with all that is in it when this is dropped.
#[derive(Debug)]
pub(crate) struct Temporary {
    path: PathBuf,
    names: AtomicU64,
}

impl Temporary {
    pub fn new() -> io::Result<Self> {
        let path = tempfile::Builder::new().prefix("niblick-").tempdir()?.keep();
        // Confinement compares paths, so they must have no links in them. Windows would add a prefix that
        // many compilers refuse.
        let path = if cfg!(unix) { path.canonicalize()? } else { path };
        Ok(Self { path, names: AtomicU64::new(1) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes a folder in it whose name starts so.
    pub fn folder(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.path.join(format!("{name}-{}", self.names.fetch_add(1, Relaxed)));
        fs::create_dir(&folder).map(|()| folder)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = remove(&self.path);
    }
}

/// Removes a folder with all that is in it.
pub(crate) fn remove(folder: &Path) -> io::Result<()> {
    empty(folder).and_then(|()| fs::remove_dir(folder))
}

/// Removes all that is in a folder, however it is nested and whatever its modes are.
///
/// Paths have a greatest length and open folders a greatest number, so it never goes two levels down: it moves
/// what it finds there to the top.
pub(crate) fn empty(folder: &Path) -> io::Result<()> {
    unlock(folder);
    let mut entries: Vec<_> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    while let Some(path) = entries.pop() {
        if !path.symlink_metadata()?.is_dir() {
            remove_file(&path)?;
            continue;
        }
        unlock(&path);
        for entry in fs::read_dir(&path)? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                let moved = folder.join(format!("{:x}", fastrand::u128(..)));
                unlock(&entry.path());
                fs::rename(entry.path(), &moved)?;
                entries.push(moved);
            } else {
                remove_file(&entry.path())?;
            }
        }
        fs::remove_dir(&path)?;
    }
    Ok(())
}

/// On Windows a link to a folder is removed as a folder.
fn remove_file(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| fs::remove_dir(path).map_err(|_| error))
}

/// Lets the owner read, write and run it.
pub(crate) fn unlock(path: &Path) {
    #[cfg(unix)]
    let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    #[cfg(not(unix))]
    let _ = path;
}

/// Makes `link` stand for `original`. Windows lets few users make links, so there files are copied.
pub(crate) fn link(original: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(original, link);
    #[cfg(not(unix))]
    return fs::copy(original, link).map(drop);
}

/// Writes a file, and the folders that lead to it.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(path, bytes)
}

/// What a copy does with links, which may lead anywhere.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Links {
    Refuse,
    /// Those to files, that is. A link to a folder could lead in a circle.
    Follow,
}

/// Copies a folder's files, and returns their size.
pub(crate) fn copy(from: &Path, to: &Path, links: Links) -> io::Result<u64> {
    fs::create_dir_all(to)?;
    let mut size = 0;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        size += match entry.file_type()? {
            kind if kind.is_dir() => copy(&entry.path(), &target, links)?,
            kind if kind.is_file() || links == Links::Follow && entry.path().is_file() => {
                fs::copy(entry.path(), target)?
            }
            _ => return Err(io::Error::other(format!("{} is no plain file", entry.path().display()))),
        };
    }
    Ok(size)
}
