//! Measuring the disk space that a program takes while it runs.

use std::collections::HashSet;
use std::ffi::CString;
use std::fs;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rustix::fs::{AtFlags, CWD, Dir, FileType, Mode, OFlags, openat, statat};
use rustix::io::Errno;

use super::processes;
use crate::system::Sandbox;

/// The least that a file counts for, so that the limit also bounds their number.
const BLOCK: u64 = 4096;

/// The shortest time between two measurements.
const INTERVAL: Duration = Duration::from_millis(20);

pub(super) struct DiskMeter {
    folders: Vec<PathBuf>,
    limit: u64,
    due: Instant,
}

impl DiskMeter {
    pub fn new(sandbox: &Sandbox) -> Self {
        Self {
            folders: sandbox.access.writable.clone(),
            limit: sandbox.disk_limit,
            due: Instant::now() + INTERVAL,
        }
    }

    pub fn is_over_limit(&mut self, supervisor: u32, is_urgent: bool) -> bool {
        let start = Instant::now();
        if start < self.due && !is_urgent {
            return false;
        }
        let unnamed = in_unnamed_files(processes::descendants(supervisor));
        let bytes = in_folders(&self.folders, self.limit).saturating_add(unnamed);
        // Measuring takes no more than a fifth of the time.
        self.due = start + INTERVAL.max(5 * start.elapsed());
        bytes >= self.limit
    }
}

/// The bytes below these folders.
pub(crate) fn disk_usage(folders: &[PathBuf]) -> u64 {
    in_folders(folders, u64::MAX)
}

/// The bytes below these folders. Counting ends once they are more than `most`.
///
/// The program may be changing them, so each is opened through its parent, and no symbolic link is followed.
fn in_folders(folders: &[PathBuf], most: u64) -> u64 {
    let names = folders.iter().flat_map(|folder| CString::new(folder.as_os_str().as_bytes()));
    let mut waiting: Vec<(Option<Rc<OwnedFd>>, CString)> = names.map(|name| (None, name)).collect();
    let mut bytes = 0;
    while let Some((parent, name)) = waiting.pop().filter(|_| bytes <= most) {
        let folder = match open(parent.as_deref(), &name) {
            Ok(folder) => Rc::new(folder),
            // Only a tree that is built to hide files needs this many open folders.
            Err(Errno::MFILE) => return u64::MAX,
            Err(_) => continue,
        };
        let entries = Dir::read_from(&*folder).into_iter().flatten().map_while(Result::ok);
        for entry in entries.filter(|entry| ![c".", c".."].contains(&entry.file_name())) {
            let Ok(about) = statat(&*folder, entry.file_name(), AtFlags::SYMLINK_NOFOLLOW) else { continue };
            bytes += BLOCK.max(512 * about.st_blocks as u64);
            if FileType::from_raw_mode(about.st_mode) == FileType::Directory {
                waiting.push((Some(Rc::clone(&folder)), entry.file_name().into()));
            }
        }
    }
    bytes
}

/// Opens a folder for listing, whatever mode the program has given it.
fn open(parent: Option<&OwnedFd>, name: &CString) -> Result<OwnedFd, Errno> {
    let parent = parent.map_or(CWD, std::os::fd::AsFd::as_fd);
    let flags = OFlags::PATH | OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC;
    let folder = openat(parent, name, flags, Mode::empty())?;
    let list = || openat(&folder, c".", OFlags::RDONLY | OFlags::CLOEXEC, Mode::empty());
    list().or_else(|_| {
        let _ = fs::set_permissions(
            format!("/proc/self/fd/{}", folder.as_raw_fd()),
            PermissionsExt::from_mode(0o700),
        );
        list()
    })
}

/// The bytes of the files that these processes have open, and that have no name.
fn in_unnamed_files(processes: impl Iterator<Item = u32>) -> u64 {
    let open = processes.flat_map(|id| fs::read_dir(format!("/proc/{id}/fd"))).flatten().flatten();
    let mut seen = HashSet::new();
    open.flat_map(|entry| fs::metadata(entry.path()))
        .filter(|about| about.is_file() && about.nlink() == 0 && seen.insert((about.dev(), about.ino())))
        .map(|about| 512 * about.blocks())
        .sum()
}
