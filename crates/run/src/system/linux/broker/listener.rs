//! The kernel's interface for receiving a program's system calls and answering them.
#![allow(unsafe_code)]

use std::ffi::OsStr;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use rustix::io::Errno;

// The `SECCOMP_IOCTL_NOTIF_*` requests.
const RECEIVE: u32 = 0xc050_2100;
const SEND: u32 = 0xc018_2101;
const ADD_FILE: u32 = 0x4018_2103;
const SET_FLAGS: u32 = 0x4008_2104;

/// A system call that waits for its answer.
pub(super) struct Notification {
    id: u64,
    /// The thread that made it.
    pub thread: u32,
    pub architecture: u32,
    pub number: u32,
    pub arguments: [u64; 6],
}

pub(super) enum Response {
    /// The kernel makes the call, and Landlock decides. The program may change the path meanwhile, so no path is a
    /// reason to allow more than Landlock does.
    Continue,
    /// The call returns 0, or fails.
    Return(Result<(), Errno>),
    /// The call returns a copy of this file.
    File { file: OwnedFd, close_on_exec: bool },
}

pub(super) struct Listener(OwnedFd);

impl Listener {
    pub fn new(file: OwnedFd) -> Self {
        // Since Linux 6.6 this has the kernel switch straight between the program and the broker, on one core.
        // SAFETY: the request takes a number, and touches no memory.
        unsafe { libc::ioctl(file.as_raw_fd(), SET_FLAGS as _, 1_u64) };
        Self(file)
    }

    /// # Safety
    ///
    /// `T` must be the struct that the request takes.
    unsafe fn request<T>(&self, request: u32, argument: &mut T) -> Result<(), Errno> {
        // SAFETY: the pointer is to a live value, of the type that the caller has promised.
        match unsafe { libc::ioctl(self.0.as_raw_fd(), request as _, std::ptr::from_mut(argument)) } {
            0.. => Ok(()),
            _ => Err(Errno::from_io_error(&io::Error::last_os_error()).unwrap_or(Errno::IO)),
        }
    }

    pub fn receive(&self) -> Result<Notification, Errno> {
        loop {
            // SAFETY: it is a struct of integers, which the kernel wants zeroed.
            let mut raw: libc::seccomp_notif = unsafe { std::mem::zeroed() };
            // SAFETY: the request fills a `seccomp_notif`.
            match unsafe { self.request(RECEIVE, &mut raw) } {
                // A signal came, or the caller has died.
                Err(Errno::INTR | Errno::NOENT) => {}
                result => {
                    return result.map(|()| Notification {
                        id: raw.id,
                        thread: raw.pid,
                        architecture: raw.data.arch,
                        number: raw.data.nr.cast_unsigned(),
                        arguments: raw.data.args,
                    });
                }
            }
        }
    }

    pub fn respond(&self, call: &Notification, response: Response) {
        let (result, flags) = match response {
            Response::Continue => (Ok(()), libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Response::Return(result) => (result, 0),
            Response::File { file, close_on_exec } => {
                let mut raw = libc::seccomp_notif_addfd {
                    id: call.id,
                    flags: libc::SECCOMP_ADDFD_FLAG_SEND as u32,
                    srcfd: file.as_raw_fd().cast_unsigned(),
                    newfd: 0,
                    newfd_flags: if close_on_exec { libc::O_CLOEXEC.cast_unsigned() } else { 0 },
                };
                // SAFETY: the request reads a `seccomp_notif_addfd`.
                match unsafe { self.request(ADD_FILE, &mut raw) } {
                    Ok(()) => return,
                    failure => (failure, 0),
                }
            }
        };
        let error = result.map_or_else(|error| -error.raw_os_error(), |()| 0);
        // It fails only if the caller has died.
        // SAFETY: the request reads a `seccomp_notif_resp`.
        let _ = unsafe {
            self.request(SEND, &mut libc::seccomp_notif_resp { id: call.id, val: 0, error, flags })
        };
    }
}

impl Notification {
    /// An argument of the C type `int`.
    pub fn int(&self, argument: usize) -> i32 {
        self.arguments[argument] as i32
    }

    /// Copies the caller's memory from where an argument points, up to the first page that is not mapped.
    pub fn read<'a>(&self, argument: usize, buffer: &'a mut [u8]) -> Result<&'a [u8], Errno> {
        let vector = |start, iov_len| libc::iovec { iov_base: start as *mut libc::c_void, iov_len };
        let ours = vector(buffer.as_mut_ptr() as usize, buffer.len());
        let theirs = vector(self.arguments[argument] as usize, buffer.len());
        // SAFETY: the call writes only to `buffer`, and no more than its length.
        let length = unsafe { libc::process_vm_readv(self.thread.cast_signed(), &ours, 1, &theirs, 1, 0) };
        usize::try_from(length).map(|length| &buffer[..length]).map_err(|_| Errno::FAULT)
    }

    /// The text at which an argument points.
    pub fn text(&self, argument: usize) -> Result<PathBuf, Errno> {
        // Most paths are short.
        for size in [256, libc::PATH_MAX as usize] {
            let mut buffer = vec![0; size];
            if let Some(end) = memchr::memchr(0, self.read(argument, &mut buffer)?) {
                return Ok(OsStr::from_bytes(&buffer[..end]).into());
            }
        }
        Err(Errno::NAMETOOLONG)
    }
}
