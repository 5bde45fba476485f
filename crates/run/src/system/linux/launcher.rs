//! The referee's side of a supervisor.

use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{io, thread};

use super::wire::{Inbox, Order, Reply, Setup, send};
use super::{confine, mounts, processes, supervisor};
use crate::system::message::{Handle, OnExit, Sample, Spawn};

/// How long a supervisor may take to say that it is ready.
const PATIENCE: Duration = Duration::from_secs(60);

/// Starts one process at a time. When it is dropped, all that it started is gone.
pub(crate) struct Launcher {
    supervisor: Child,
    socket: UnixStream,
    exits: Sender<OnExit>,
    /// How many files the stand-ins had at first, if there are any.
    stand_in_files: Option<u64>,
}

impl Launcher {
    /// Its processes are confined if there is a list of folders that they may write to.
    pub fn start(writable: Option<&[PathBuf]>) -> io::Result<Self> {
        let setup = |stand_ins| Setup {
            writable: writable.map(|folders| folders.iter().map(Into::into).collect()),
            stand_ins,
        };
        // Many systems and containers let no user mount anything.
        let needs_stand_ins = writable.is_some() && confine::has_landlock();
        let with_stand_ins = needs_stand_ins.then(|| Self::set_up(&setup(true)).ok()).flatten();
        with_stand_ins.map_or_else(|| Self::set_up(&setup(false)), Ok)
    }

    fn set_up(setup: &Setup) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let supervisor = Command::new("/proc/self/exe")
            .arg0("niblick")
            .arg("--supervise-an-answer")
            .env(supervisor::MARK, "1")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            // Out of reach of the terminal's Ctrl-C, so that it lives to clean up.
            .process_group(0)
            .spawn()?;
        let (exits, waiting) = mpsc::channel::<OnExit>();
        let mut launcher = Self { supervisor, socket, exits, stand_in_files: None };

        let mut inbox = Inbox::new(launcher.socket.try_clone()?);
        send(&launcher.socket, setup, &[])?;
        launcher.socket.set_read_timeout(Some(PATIENCE))?;
        let ready =
            inbox.receive::<Result<(), String>>().inspect_err(|_| drop(launcher.supervisor.kill()))?;
        ready.map_err(io::Error::other)?;
        launcher.socket.set_read_timeout(None)?;
        launcher.stand_in_files = setup.stand_ins.then(|| mounts::count_files(launcher.supervisor.id()));

        thread::Builder::new().spawn(move || {
            for on_exit in waiting {
                let reply = inbox.receive::<Reply>();
                on_exit(reply.and_then(|exit| exit.map_err(io::Error::from_raw_os_error)));
            }
        })?;
        Ok(launcher)
    }

    /// Starts a process with these standard streams.
    pub fn spawn(&mut self, spawn: &Spawn, streams: [Handle; 3], on_exit: OnExit) -> io::Result<()> {
        send(&self.socket, &Order::Start(spawn), &streams.each_ref().map(AsFd::as_fd))?;
        self.exits.send(on_exit).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    pub fn kill(&mut self) {
        // If the supervisor is gone, its process has died with it.
        let _ = send(&self.socket, &Order::<()>::Kill, &[]);
    }

    pub fn sample(&self) -> Option<Sample> {
        processes::sample(self.supervisor.id())
    }

    /// Whether its processes have left nothing in the stand-ins for `/tmp` and `/dev/shm`.
    pub fn is_clean(&self) -> bool {
        self.stand_in_files.is_none_or(|files| files == mounts::count_files(self.supervisor.id()))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.supervisor.wait();
    }
}
