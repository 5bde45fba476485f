//! A root folder that shows only what a program may read, with a private `/tmp` and `/dev/shm`.
//!
//! C's `tmpfile()` and Python's `multiprocessing` write to those two whatever `TMPDIR` says. A Landlock rule covers
//! everything below its folder, so nothing else may be mounted below them. Allowed paths in the real ones are mounted
//! below [`REAL`], and the private folder has symbolic links to there.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::CString;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use rustix::mount::{MountFlags, MountPropagationFlags, mount, mount_bind_recursive, mount_change};
use rustix::thread::UnshareFlags;

use crate::sandbox::{Access, REAL};

/// The folders for temporary files.
pub(super) const TEMPORARY: [&str; 2] = ["/tmp", "/dev/shm"];

/// One mount each is quicker than one for each allowed part. Landlock still guards their files.
const SYSTEM: [&str; 5] = ["/usr", "/etc", "/dev", "/proc", "/sys"];

/// The kernel follows no more symbolic links in one path.
const MOST_LINKS: usize = 40;

/// Builds the root in the empty folder `root`, and enters it. `tmp` is a writable folder that becomes `/tmp`.
pub(super) fn enter(access: &Access, root: &Path, tmp: &Path) -> io::Result<()> {
    let here = env::current_dir().unwrap_or_else(|_| "/".into());
    let mut seen = BTreeMap::new();
    let mut mounts = BTreeSet::new();
    for path in SYSTEM.iter().map(Path::new).chain(access.paths().map(PathBuf::as_path)) {
        mounts.extend(resolve(path, &mut seen, MOST_LINKS));
    }
    if mounts.remove(Path::new("/")) {
        for entry in fs::read_dir("/")?.flatten() {
            mounts.extend(resolve(&entry.path(), &mut seen, MOST_LINKS));
        }
    }
    let places: BTreeSet<_> = mounts.iter().map(|path| moved(path)).collect();
    let is_covered = |path: &Path| moved(path).ancestors().skip(1).any(|folder| places.contains(folder));
    let inside = |path: &Path| root.join(path.strip_prefix("/").unwrap_or(path));

    leave_namespace()?;
    mount("niblick", root, "tmpfs", MountFlags::NOSUID, None)?;
    fs::create_dir_all(inside(&moved(&here)))?;
    fs::create_dir_all(inside("/tmp".as_ref()))?;
    for (link, target) in seen.iter().filter(|(path, real)| path != real && !is_covered(path)) {
        crate::folder::link(target, &inside(&moved(link)))?;
    }
    for path in mounts.iter().filter(|path| !is_covered(path)) {
        let place = inside(&moved(path));
        if path.is_dir() { fs::create_dir_all(&place) } else { crate::folder::write(&place, b"") }?;
        mount_bind_recursive(path, place)?;
    }
    make_read_only(root)?;
    for folder in &access.writable {
        mount_bind_recursive(folder, inside(&moved(folder)))?;
    }
    for place in TEMPORARY.map(Path::new).into_iter().filter(|place| inside(place).is_dir()) {
        mount_bind_recursive(tmp, inside(place))?;
        for entry in fs::read_dir(inside(&moved(place))).into_iter().flatten().flatten() {
            let _ = symlink(moved(place).join(entry.file_name()), tmp.join(entry.file_name()));
        }
    }
    rustix::process::chroot(root)?;
    env::set_current_dir(here).or_else(|_| env::set_current_dir("/"))
}

/// Where a path of the real system is in the new root.
pub(super) fn moved(path: &Path) -> PathBuf {
    match path.strip_prefix("/") {
        Ok(rest) if TEMPORARY.iter().any(|folder| path.starts_with(folder)) => Path::new(REAL).join(rest),
        _ => path.into(),
    }
}

/// The path without symbolic links, if it exists. Each folder and link on the way is added to `seen`, with where it
/// leads.
fn resolve(path: &Path, seen: &mut BTreeMap<PathBuf, PathBuf>, depth: usize) -> Option<PathBuf> {
    let mut real = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        let next = real.join(part);
        real = match seen.get(&next) {
            Some(known) => known.clone(),
            None if !next.symlink_metadata().ok()?.is_symlink() => next.clone(),
            None => resolve(&real.join(next.read_link().ok()?), seen, depth.checked_sub(1)?)?,
        };
        seen.insert(next, real.clone());
    }
    Some(real)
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
