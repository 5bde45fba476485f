//! The broker: a thread of the supervisor that decides the system calls which the filter cannot.
//!
//! A program can change a path, or a link on the way to it, after the broker has looked. So the broker never lets
//! the kernel make a call because its path looked safe. It opens the file itself, checks where that file really is,
//! and acts on the open file.

mod attributes;
mod listener;
mod open;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, mpsc};
use std::thread;

use rustix::io::Errno;

use self::listener::{Listener, Notification, Response};
use super::filter::{Call, Filter, PathArgument};
use super::processes;
use crate::sandbox::Access;
use crate::sandbox::trace::{self, Request};

/// The most paths that one broker records.
const MOST_TRACED: usize = 50_000;

/// Whether a broker can run on this system.
pub(crate) fn can_trace() -> bool {
    static CAN_TRACE: LazyLock<bool> = LazyLock::new(|| {
        // From this level on, a parent may not read its child's memory, where the paths are.
        let level = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
        // A filter binds only its own thread, so it can be tried for real.
        let install = || Filter::default().install().is_ok();
        !level.starts_with(['2', '3']) && matches!(thread::spawn(install).join(), Ok(true))
    });
    *CAN_TRACE
}

pub(super) struct Broker {
    /// What the program may do, if it is confined. The paths are those in the supervisor's root.
    pub access: Option<Access>,
    /// The folder that stands in for `/tmp` and `/dev/shm`, if it could not be mounted there.
    pub tmp: Option<OwnedFd>,
    pub trace: Trace,
}

pub(super) struct Trace {
    file: File,
    recorded: HashSet<(PathBuf, Request)>,
}

impl Trace {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { file: File::options().create(true).append(true).open(path)?, recorded: HashSet::new() })
    }

    fn record(&mut self, path: &Path, request: Request) {
        let is_full = self.recorded.len() >= MOST_TRACED;
        let (path, request) = if is_full { (Path::new("/"), Request::Unknown) } else { (path, request) };
        if self.recorded.insert((path.into(), request)) {
            let _ = self.file.write_all(&trace::record(path, request));
        }
    }
}

impl Broker {
    /// Puts the calling thread under the filter, and serves it and all that it starts from another thread.
    pub fn start(mut self, filter: Filter) -> io::Result<()> {
        let (sender, listeners) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let Ok(listener) = listeners.recv().map(Listener::new) else { return };
            let supervisor = std::process::id();
            while let Ok(call) = listener.receive() {
                let response =
                    if call.thread == supervisor { Ok(Response::Continue) } else { self.decide(&call) };
                listener.respond(&call, response.unwrap_or_else(|error| Response::Return(Err(error))));
            }
        })?;
        sender.send(filter.install()?).map_err(io::Error::other)
    }

    fn decide(&mut self, call: &Notification) -> Result<Response, Errno> {
        let done = |()| Response::Return(Ok(()));
        match Call::of(call.architecture, call.number).ok_or(Errno::NOSYS)? {
            Call::Open(form) => {
                let flags = call.int(form.next_argument());
                Ok(self.open(call, form, flags, call.int(form.next_argument() + 1)))
            }
            Call::Create => Ok(self.open(
                call,
                PathArgument::Path,
                libc::O_CREAT | libc::O_WRONLY | libc::O_TRUNC,
                call.int(1),
            )),
            Call::Execute => Ok(self.record(call, PathArgument::Path, Request::Read)),
            Call::Look(form) => Ok(self.record(call, form, Request::Look)),
            Call::Link(form) => Ok(self.link(call, form)),
            Call::Unlink(form) => Ok(self.unlink(call, form)),
            Call::ChangeMode(form) => self.change_mode(call, form).map(done),
            // The program has no right to give a file away, so its own files stay as they are.
            Call::ChangeOwner(form) => self.own_file(call, form, false).map(drop).map(done),
            Call::ChangeTimes => self.change_times(call).map(done),
            // A negative id is that of a process group, and of its first process.
            Call::Control | Call::Signal => own_process(call.int(0).unsigned_abs()),
            Call::Prioritize(process) if call.arguments[0] != process => Err(Errno::PERM),
            Call::Prioritize(_) if call.int(1) == 0 => Ok(Response::Continue),
            Call::Prioritize(_) => own_process(call.int(1).unsigned_abs()),
            Call::Socket | Call::SocketPair | Call::Ioctl | Call::Fcntl | Call::Denied(_) => Err(Errno::PERM),
        }
    }

    fn record(&mut self, call: &Notification, form: PathArgument, request: Request) -> Response {
        match path(call, form) {
            Ok(path) => self.trace.record(&path, request),
            Err(_) => self.trace.record(Path::new("/"), Request::Unknown),
        }
        Response::Continue
    }
}

impl PathArgument {
    /// The first argument after those that name the file.
    fn next_argument(self) -> usize {
        if self == Self::At { 2 } else { 1 }
    }
}

/// Lets a call go on if its target is one of the program's own processes or threads.
fn own_process(id: u32) -> Result<Response, Errno> {
    match processes::is_descendant(id) {
        Some(true) => Ok(Response::Continue),
        Some(false) => Err(Errno::PERM),
        None => Err(Errno::SRCH),
    }
}

/// The absolute path that a call names.
fn path(call: &Notification, form: PathArgument) -> Result<PathBuf, Errno> {
    path_at(call, form, 0)
}

/// The absolute path that a call names, starting at this argument.
fn path_at(call: &Notification, form: PathArgument, first: usize) -> Result<PathBuf, Errno> {
    let (folder, path) = match form {
        PathArgument::Path => (libc::AT_FDCWD, call.text(first)?),
        PathArgument::At if call.arguments[first + 1] != 0 => (call.int(first), call.text(first + 1)?),
        PathArgument::At | PathArgument::File => (call.int(first), PathBuf::new()),
    };
    if path.is_absolute() {
        return Ok(path);
    }
    // The folder's own path may be too long to tell.
    let folder = fs::read_link(folder_link(call, folder)).unwrap_or_else(|_| folder_link(call, folder));
    Ok(if path.as_os_str().is_empty() { folder } else { folder.join(path) })
}

/// The link in `/proc` to one of the caller's open files, or to its working directory.
fn folder_link(call: &Notification, file: i32) -> PathBuf {
    match file {
        libc::AT_FDCWD => format!("/proc/{}/cwd", call.thread).into(),
        _ => format!("/proc/{}/fd/{file}", call.thread).into(),
    }
}

/// The link in `/proc` to one of our open files. It leads to that very file, whatever has become of its path.
fn own_link(file: &OwnedFd) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_raw_fd()).into()
}
