//! The referee's side of a supervisor.

use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{io, thread};

use super::disk::DiskMeter;
use super::wire::{Inbox, Order, Reply, send};
use super::{processes, supervisor};
use crate::system::message::{Handle, OnExit, Sample, Setup, Spawn};

/// How long a supervisor may take to say that it is ready.
const PATIENCE: Duration = Duration::from_secs(60);

/// Starts one process at a time. When it is dropped, all that it started is gone.
pub(crate) struct Launcher {
    supervisor: Child,
    socket: UnixStream,
    exits: Sender<OnExit>,
    /// Present if its processes are confined.
    disk: Option<DiskMeter>,
}

impl Launcher {
    pub fn start(mut setup: Setup) -> io::Result<Self> {
        // Many systems and containers let no user mount anything.
        static CAN_MOUNT: AtomicBool = AtomicBool::new(true);
        if setup.sandbox.is_some() && CAN_MOUNT.load(Relaxed) {
            match Self::set_up(&setup) {
                Ok(launcher) => return Ok(launcher),
                Err(_) => CAN_MOUNT.store(false, Relaxed),
            }
        }
        setup.sandbox.iter_mut().for_each(|sandbox| sandbox.root = None);
        Self::set_up(&setup)
    }

    fn set_up(setup: &Setup) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        let supervisor = Command::new("/proc/self/exe")
            .arg0("niblick")
            .arg("--supervise-an-answer")
            .env(supervisor::MARK, "1")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            // It gets its own process group, so that it survives Ctrl-C and can clean up.
            .process_group(0)
            .spawn()?;
        let (exits, waiting) = mpsc::channel::<OnExit>();
        let disk = setup.sandbox.as_ref().map(DiskMeter::new);
        let mut launcher = Self { supervisor, socket, exits, disk };

        let mut inbox = Inbox::new(launcher.socket.try_clone()?);
        send(&launcher.socket, setup, &[])?;
        launcher.socket.set_read_timeout(Some(PATIENCE))?;
        let ready =
            inbox.receive::<Result<(), String>>().inspect_err(|_| drop(launcher.supervisor.kill()))?;
        ready.map_err(io::Error::other)?;
        launcher.socket.set_read_timeout(None)?;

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
        let sample = processes::sample(self.supervisor.id())?;
        Some(Sample { are_too_many: sample.are_too_many && self.disk.is_some(), ..sample })
    }

    /// Whether the running process has any descendants.
    pub fn has_descendants(&self) -> bool {
        processes::descendants(self.supervisor.id()).nth(1).is_some()
    }

    /// Whether the files of its processes take too much space. Unless it is urgent, they are measured only so often.
    pub fn is_over_disk_limit(&mut self, is_urgent: bool) -> bool {
        self.disk.as_mut().is_some_and(|disk| disk.is_over_limit(self.supervisor.id(), is_urgent))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.supervisor.wait();
    }
}
