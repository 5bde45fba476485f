//! The messages between a launcher and its supervisor: JSON, a line each, with open files alongside.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Every message after the first, which is a `Setup` and gets a `Result<(), String>`.
/// `Start` comes with three streams, and gets a [`Reply`].
#[derive(Serialize, Deserialize)]
pub(super) enum Order<S> {
    Start(S),
    /// Ends the running process, if there is one.
    Kill,
}

/// How the process ended, or the number of the error that kept it from starting.
pub(super) type Reply = Result<crate::system::Exit, i32>;

/// Room for the three streams of a process.
const SPACE: usize = rustix::cmsg_space!(ScmRights(3));

pub(super) fn send(
    socket: &UnixStream,
    message: &impl Serialize,
    mut files: &[BorrowedFd],
) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    let mut rest = &line[..];
    while !rest.is_empty() {
        let mut space = [MaybeUninit::uninit(); SPACE];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !files.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(std::mem::take(&mut files)));
        }
        let sent =
            retry_on_intr(|| sendmsg(socket, &[IoSlice::new(rest)], &mut control, SendFlags::NOSIGNAL))?;
        rest = &rest[sent..];
    }
    Ok(())
}

/// The receiving end of a socket.
pub(super) struct Inbox {
    pub socket: UnixStream,
    bytes: Vec<u8>,
    /// The files that have come, in order.
    pub files: Vec<OwnedFd>,
}

impl Inbox {
    pub fn new(socket: UnixStream) -> Self {
        Self { socket, bytes: Vec::new(), files: Vec::new() }
    }

    /// Whether a part of the next message is already here.
    pub fn has_more(&self) -> bool {
        !self.bytes.is_empty()
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        loop {
            if let Some(end) = memchr::memchr(b'\n', &self.bytes) {
                let message = serde_json::from_slice(&self.bytes[..end]);
                self.bytes.drain(..=end);
                return Ok(message?);
            }
            let mut buffer = [0; 16 << 10];
            let mut space = [MaybeUninit::uninit(); SPACE];
            let mut control = RecvAncillaryBuffer::new(&mut space);
            let received = retry_on_intr(|| {
                recvmsg(
                    &self.socket,
                    &mut [IoSliceMut::new(&mut buffer)],
                    &mut control,
                    RecvFlags::CMSG_CLOEXEC,
                )
            })?;
            if received.bytes == 0 {
                return Err(io::Error::other("the process that supervises it was killed"));
            }
            self.bytes.extend(&buffer[..received.bytes]);
            for message in control.drain() {
                if let RecvAncillaryMessage::ScmRights(files) = message {
                    self.files.extend(files);
                }
            }
        }
    }
}
