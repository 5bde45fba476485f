//! Opening the files that no Landlock rule can describe: modules, a program's own part of `/proc`, and a `/tmp` that
//! could not be mounted.

use std::fs;
use std::os::fd::{AsFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, FileType, Mode, OFlags, ResolveFlags, fcntl_setfl, fstat, openat2};
use rustix::io::Errno;

use super::listener::{Notification, Response};
use super::{Broker, own_link, path, path_at};
use crate::sandbox::Modules;
use crate::sandbox::trace::Request;
use crate::system::linux::filter::PathArgument;
use crate::system::linux::processes;
use crate::system::linux::root::TEMPORARY;

/// The parts of `/proc` that describe the machine, which runtimes read to size themselves.
const MACHINE: [&str; 12] = [
    "cpuinfo",
    "meminfo",
    "stat",
    "uptime",
    "loadavg",
    "version",
    "cgroups",
    "filesystems",
    "sys/vm",
    "sys/crypto",
    "sys/kernel/random",
    "sys/kernel/osrelease",
];

/// Links that stay inside a folder are not needed, and others must not be followed.
const INSIDE: ResolveFlags = ResolveFlags::BENEATH.union(ResolveFlags::NO_SYMLINKS);

impl Broker {
    pub(super) fn open(
        &mut self,
        call: &Notification,
        form: PathArgument,
        flags: i32,
        mode: i32,
    ) -> Response {
        let Ok(path) = path(call, form) else {
            self.trace.record(Path::new("/"), Request::Unknown);
            return Response::Continue;
        };
        let flags = OFlags::from_bits_retain(flags.cast_unsigned());
        let writes = flags.intersects(OFlags::WRONLY | OFlags::RDWR | OFlags::CREATE | OFlags::TRUNC);
        let opened = match self.open_temporary(&path, flags, Mode::from_bits_truncate(mode.cast_unsigned())) {
            Some(result) => Some(result),
            None => {
                self.trace.record(&path, if writes { Request::Write } else { Request::Read });
                let may_serve = !writes && !flags.contains(OFlags::PATH) && self.access.is_some();
                may_serve
                    .then(|| open_in_proc(call, &path, flags).or_else(|| self.open_module(&path, flags)))
                    .flatten()
                    .map(Ok)
            }
        };
        match opened {
            Some(Ok(file)) => Response::File { file, close_on_exec: flags.contains(OFlags::CLOEXEC) },
            Some(Err(error)) => Response::Return(Err(error)),
            None => Response::Continue,
        }
    }

    fn open_module(&self, path: &Path, flags: OFlags) -> Option<OwnedFd> {
        let modules = &self.access.as_ref()?.modules;
        // Every program opens a few files here as it starts, and Landlock allows them.
        let is_system = ["/lib", "/usr/lib", "/etc"].iter().any(|folder| path.starts_with(folder));
        if is_system || modules.iter().all(Modules::is_empty) {
            return None;
        }
        let only_path = OFlags::PATH | OFlags::CLOEXEC | flags & (OFlags::DIRECTORY | OFlags::NOFOLLOW);
        let found = openat2(CWD, path, only_path, Mode::empty(), ResolveFlags::NO_MAGICLINKS).ok()?;
        let real = fs::read_link(own_link(&found)).ok()?;
        let kind = FileType::from_raw_mode(fstat(&found).ok()?.st_mode);
        let is_module = matches!(kind, FileType::RegularFile | FileType::Directory)
            && modules.iter().any(|modules| modules.contains(&real));
        is_module.then(|| fs::File::open(own_link(&found)).ok().map(Into::into))?
    }

    /// Opens a file that lies directly in `/tmp` or `/dev/shm`, unless the stand-in has no such file.
    fn open_temporary(&self, path: &Path, flags: OFlags, mode: Mode) -> Option<Result<OwnedFd, Errno>> {
        let tmp = self.tmp.as_ref()?;
        let is_unnamed = flags.contains(OFlags::TMPFILE) && TEMPORARY.iter().any(|folder| path == *folder);
        let name = if is_unnamed { ".".into() } else { temporary_name(path)? };
        let mode = if is_unnamed || flags.contains(OFlags::CREATE) { mode } else { Mode::empty() };
        // Opening a named pipe must not hold up the broker.
        let file = openat2(tmp, name, flags | OFlags::NONBLOCK | OFlags::CLOEXEC, mode, INSIDE);
        Some(file.and_then(|file| fcntl_setfl(&file, flags).map(|()| file)))
            .filter(|file| !matches!(file, Err(Errno::NOENT)))
    }

    /// The C library makes a semaphore by linking a file in `/dev/shm`.
    pub(super) fn link(&self, call: &Notification, form: PathArgument) -> Response {
        let link = || {
            let tmp = self.tmp.as_ref()?.as_fd();
            let [old, new] =
                [0, form.next_argument()].map(|first| temporary_name(&path_at(call, form, first).ok()?));
            Some(rustix::fs::linkat(tmp, old?, tmp, new?, AtFlags::empty()))
        };
        link().map_or(Response::Continue, Response::Return)
    }

    pub(super) fn unlink(&self, call: &Notification, form: PathArgument) -> Response {
        let unlink = || {
            let name = temporary_name(&path(call, form).ok()?)?;
            Some(rustix::fs::unlinkat(self.tmp.as_ref()?, name, AtFlags::empty()))
        };
        unlink().map_or(Response::Continue, Response::Return)
    }
}

fn temporary_name(path: &Path) -> Option<PathBuf> {
    let is_temporary = TEMPORARY.iter().any(|folder| path.parent() == Some(folder.as_ref()));
    path.file_name().filter(|_| is_temporary).map(Into::into)
}

/// Opens a file in `/proc` that describes the machine, or one of the program's own processes.
fn open_in_proc(call: &Notification, path: &Path, flags: OFlags) -> Option<OwnedFd> {
    let path = crate::sandbox::normal(path);
    let inside = path.strip_prefix("/proc").ok()?;
    let mut parts = inside.iter();
    let owner = match parts.next()?.to_str()? {
        _ if MACHINE.iter().any(|part| inside.starts_with(part)) => None,
        "self" => Some(processes::of_thread(call.thread)?),
        "thread-self" => Some(call.thread),
        id => Some(id.parse().ok().filter(|&id| processes::is_descendant(id) == Some(true))?),
    };
    // This folder lists the connections of the whole machine.
    if inside.iter().any(|part| part == "net") {
        return None;
    }
    let inside = owner.map_or(inside.into(), |id| Path::new(&id.to_string()).join(parts.as_path()));
    let flags = OFlags::RDONLY | OFlags::CLOEXEC | flags & OFlags::DIRECTORY;
    let inside: PathBuf = inside.components().collect();
    openat2(fs::File::open("/proc").ok()?, inside, flags, Mode::empty(), INSIDE).ok()
}
