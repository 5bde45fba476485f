//! Private stand-ins for `/tmp` and `/dev/shm`.
//!
//! C's `tmpfile()` and Python's `multiprocessing` write there whatever `TMPDIR` says. The stand-ins are empty
//! file systems in memory, which only one supervisor's programs see. All that was in the real `/tmp` shows
//! through, read-only, since the user's own files may lie there.

use std::ffi::CString;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::mount::{MountFlags, MountPropagationFlags, mount, mount_bind_recursive, mount_change};
use rustix::thread::{CapabilitySet, UnshareFlags};

const PLACES: [&str; 2] = ["/tmp", "/dev/shm"];

/// Covers the places, for this process and all that it starts, and returns them. `writable` stays so.
pub(super) fn make_stand_ins(writable: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    leave_namespace()?;
    let places: Vec<_> = PLACES.iter().flat_map(fs::canonicalize).collect();
    for place in &places {
        cover(place, writable)?;
    }
    // Even root's programs must not make the mounts writable again.
    rustix::thread::remove_capability_from_bounding_set(CapabilitySet::SYS_ADMIN)?;
    Ok(places)
}

/// How many files a supervisor's stand-ins hold.
pub(super) fn count_files(supervisor: u32) -> u64 {
    let usage =
        PLACES.iter().flat_map(|place| rustix::fs::statvfs(format!("/proc/{supervisor}/root{place}")));
    usage.map(|usage| usage.f_files - usage.f_ffree).sum()
}

#[allow(unsafe_code)]
fn leave_namespace() -> io::Result<()> {
    let user = rustix::process::geteuid().as_raw();
    let group = rustix::process::getegid().as_raw();
    // SAFETY: the call is unsafe only where it parts threads from their table of open files, as these flags do not.
    let unshare = |flags| unsafe { rustix::thread::unshare_unsafe(flags) };
    if unshare(UnshareFlags::NEWNS).is_err() {
        unshare(UnshareFlags::NEWUSER | UnshareFlags::NEWNS)?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    }
    Ok(mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?)
}

fn cover(place: &Path, writable: &[PathBuf]) -> io::Result<()> {
    let real = fs::File::open(place)?;
    // The open folder stays in reach when its path is covered.
    let covered = PathBuf::from(format!("/proc/self/fd/{}", real.as_raw_fd()));
    let entries: Vec<_> = fs::read_dir(place)?.flatten().collect();
    mount("niblick", place, "tmpfs", MountFlags::NOSUID | MountFlags::NODEV, c"size=1g")?;

    for entry in entries {
        let original = covered.join(entry.file_name());
        let shown = place.join(entry.file_name());
        match entry.file_type() {
            Ok(kind) if kind.is_dir() => fs::create_dir(&shown)?,
            Ok(kind) if kind.is_file() => fs::write(&shown, "")?,
            Ok(kind) if kind.is_symlink() => {
                let _ = fs::read_link(&original).map(|target| std::os::unix::fs::symlink(target, &shown));
                continue;
            }
            _ => continue,
        }
        // An entry that has since been deleted, or that we may not read, stays empty.
        if mount_bind_recursive(&original, &shown).is_ok() {
            make_read_only(&shown)?;
        }
    }
    for folder in writable {
        if let Ok(inside) = folder.strip_prefix(place) {
            mount_bind_recursive(covered.join(inside), folder)?;
        }
    }
    Ok(())
}

#[allow(unsafe_code)]
fn make_read_only(mount: &Path) -> io::Result<()> {
    /// The kernel's `mount_attr`: the attributes to set, here `MOUNT_ATTR_RDONLY`, and three unused fields.
    const READ_ONLY: [u64; 4] = [1, 0, 0, 0];
    let path = CString::new(mount.as_os_str().as_bytes())?;
    let attributes = READ_ONLY;
    // SAFETY: the path ends with a NUL and the attributes have the stated size. The call only reads them.
    let result = unsafe {
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            path.as_ptr(),
            libc::AT_RECURSIVE,
            attributes.as_ptr(),
            size_of_val(&attributes),
        )
    };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
