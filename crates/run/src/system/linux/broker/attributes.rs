//! Changing the mode and the times of a program's own files. Landlock would let it change those of any file.

use std::fs;
use std::os::fd::OwnedFd;
use std::path::Path;

use rustix::fs::{AtFlags, CWD, Mode, OFlags, Timespec, Timestamps, UTIME_NOW};
use rustix::io::Errno;

use super::listener::Notification;
use super::{Broker, folder_link, own_link};
use crate::sandbox::trace::Request;
use crate::system::linux::filter::PathArgument;

impl Broker {
    pub(super) fn change_mode(&mut self, call: &Notification, form: PathArgument) -> Result<(), Errno> {
        // Nothing needs to run as our user when another starts it.
        let mode = Mode::from_bits_truncate(call.int(form.next_argument()).cast_unsigned())
            - Mode::SUID
            - Mode::SGID;
        rustix::fs::chmod(own_link(&self.own_file(call, form, true)?), mode)
    }

    /// Serves `utimensat`.
    pub(super) fn change_times(&mut self, call: &Notification) -> Result<(), Errno> {
        let mut bytes = [0; 32];
        let mut times = [Timespec { tv_sec: 0, tv_nsec: UTIME_NOW }; 2];
        if call.arguments[2] != 0 {
            let numbers =
                call.read(2, &mut bytes)?.as_chunks().0.iter().map(|&number| i64::from_ne_bytes(number));
            for (time, pair) in times.iter_mut().zip(Vec::from_iter(numbers).chunks_exact(2)) {
                *time = Timespec { tv_sec: pair[0], tv_nsec: pair[1] as _ };
            }
        }
        let file = self.own_file(call, PathArgument::At, call.int(3) & libc::AT_SYMLINK_NOFOLLOW == 0)?;
        // The referee tells by the time of a scratch folder whether it must be emptied.
        let real = fs::read_link(own_link(&file)).map_err(|_| Errno::PERM)?;
        if self.access.iter().any(|access| access.writable.contains(&real)) {
            return Ok(());
        }
        let times = Timestamps { last_access: times[0], last_modification: times[1] };
        rustix::fs::utimensat(CWD, own_link(&file), &times, AtFlags::empty())
    }

    /// Opens the file that a call names, if it lies in a folder that the program may change.
    pub(super) fn own_file(
        &mut self,
        call: &Notification,
        form: PathArgument,
        follows_link: bool,
    ) -> Result<OwnedFd, Errno> {
        let (folder, path) = match form {
            PathArgument::Path => (libc::AT_FDCWD, call.text(0)?),
            PathArgument::At if call.arguments[1] != 0 => (call.int(0), call.text(1)?),
            PathArgument::At | PathArgument::File => (call.int(0), "".into()),
        };
        let is_link_kept = !follows_link && !path.as_os_str().is_empty();
        let flags =
            OFlags::PATH | OFlags::CLOEXEC | if is_link_kept { OFlags::NOFOLLOW } else { OFlags::empty() };
        // The C library reaches an open file through `/proc/self`, which here would be the broker.
        let path = match path.strip_prefix("/proc/self") {
            Ok(rest) => Path::new("/proc").join(call.thread.to_string()).join(rest),
            Err(_) => folder_link(call, folder).join(path).components().collect(),
        };
        let file = rustix::fs::open(&path, flags, Mode::empty())?;
        let real = fs::read_link(own_link(&file)).map_err(|_| Errno::PERM)?;
        if self.access.iter().flat_map(|access| &access.writable).any(|folder| real.starts_with(folder)) {
            return Ok(file);
        }
        self.trace.record(&real, Request::Write);
        Err(Errno::PERM)
    }
}
