//! Temporary folders, and removing or copying whatever a program has left in them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::SystemTime;
use std::{env, io};

const PREFIX: &str = "niblick-";

/// A file in each temporary folder, which is locked for as long as the folder is in use.
const LOCK: &str = "niblick-workspace.lock";

/// A temporary folder, which is removed with all that is in it when this is dropped.
#[derive(Debug)]
pub(crate) struct Temporary {
    path: PathBuf,
    names: AtomicU64,
    lock: Option<File>,
}

impl Temporary {
    /// Also removes the folders of earlier runs that were killed.
    pub fn new() -> io::Result<Self> {
        let path = tempfile::Builder::new().prefix(PREFIX).tempdir()?.keep();
        // Confinement compares paths, so they must have no links in them. Windows would add a prefix that
        // many compilers refuse.
        let path = if cfg!(unix) { path.canonicalize()? } else { path };
        unlock(&path);
        remove_abandoned();
        // The file gets its name only once it is locked. Some file systems have no locks.
        let lock =
            tempfile::NamedTempFile::new_in(&path).ok().filter(|file| file.as_file().try_lock().is_ok());
        let lock = lock.and_then(|file| file.persist(path.join(LOCK)).ok());
        Ok(Self { path, names: AtomicU64::new(1), lock })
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
        // Windows removes no open file.
        self.lock.take_if(|_| cfg!(windows));
        let _ = remove(&self.path);
    }
}

fn remove_abandoned() {
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|about| about.is_dir() && is_ours(&about))
            && File::open(entry.path().join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
        {
            let _ = remove(&entry.path());
        }
    }
}

#[cfg(unix)]
fn is_ours(about: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::uid(about) == rustix::process::geteuid().as_raw()
}

/// Each user has a temporary folder of their own.
#[cfg(not(unix))]
fn is_ours(_: &fs::Metadata) -> bool {
    true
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
        if fs::remove_dir(&path).is_ok() {
            continue;
        }
        unlock(&path);
        for entry in fs::read_dir(&path)? {
            let entry = entry?;
            if !entry.file_type()?.is_dir() {
                remove_file(&entry.path())?;
            } else if fs::remove_dir(entry.path()).is_err() {
                let moved = folder.join(format!("{:x}", fastrand::u128(..)));
                unlock(&entry.path());
                fs::rename(entry.path(), &moved)?;
                entries.push(moved);
            }
        }
        fs::remove_dir(&path)?;
    }
    Ok(())
}

/// Gives a folder or a file a time that any change to it replaces. Looking at that is quicker than listing it.
pub(crate) fn mark_untouched(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.set_modified(SystemTime::UNIX_EPOCH));
}

/// Takes that mark back, after a change to a file that the folder's time would not show.
pub(crate) fn mark_touched(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.set_modified(SystemTime::now()));
}

/// The regular files in and below a folder. No link is followed.
pub(crate) fn files(folder: &Path) -> Vec<PathBuf> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            match entry.file_type() {
                Ok(kind) if kind.is_dir() => folders.push(entry.path()),
                Ok(kind) if kind.is_file() => files.push(entry.path()),
                _ => {}
            }
        }
    }
    files
}

/// Whether a folder has the entries and the mode that it had at [`mark_untouched`].
pub(crate) fn is_untouched(folder: &Path) -> bool {
    let Ok(about) = folder.metadata() else { return false };
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&about) & 0o700 != 0o700 {
        return false;
    }
    about.modified().is_ok_and(|time| time == SystemTime::UNIX_EPOCH)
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
    link.parent().map_or(Ok(()), fs::create_dir_all)?;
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
    if links == Links::Refuse && from.is_symlink() {
        return Err(io::Error::other(format!("{} is a link", from.display())));
    }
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
