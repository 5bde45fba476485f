//! Systems other than Linux: a program's process group, or its tree on Windows, is killed, and that is all.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{io, thread};

use super::message::{Exit, Handle, OnExit, Sample, Setup, Spawn};

/// A sentence for each part of confinement that this system lacks.
pub fn missing_confinement() -> Vec<&'static str> {
    vec!["confinement needs Linux, so the answer may read and write your files, and use the network"]
}

/// A sentence for each limit that this system cannot keep.
pub fn missing_limits() -> Vec<&'static str> {
    vec!["outside Linux, memory is not limited, and a process that detaches itself can outlive its case"]
}

/// The most bytes that a process may reserve. It is known only on Linux.
pub fn virtual_memory_limit() -> Option<u64> {
    None
}

pub(crate) fn can_trace() -> bool {
    false
}

pub(crate) fn disk_usage(_folders: &[PathBuf]) -> u64 {
    0
}

/// Starts one process at a time.
pub(crate) struct Launcher {
    /// The id of the one that is running, or 0.
    running: Arc<AtomicU32>,
}

impl Launcher {
    pub fn start(_setup: Setup) -> io::Result<Self> {
        Ok(Self { running: Arc::default() })
    }

    pub fn spawn(&mut self, spawn: &Spawn, streams: [Handle; 3], on_exit: OnExit) -> io::Result<()> {
        let mut command = spawn.command(streams);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        self.running.store(child.id(), Relaxed);
        let running = Arc::clone(&self.running);
        let wait = move || {
            let status = child.wait();
            running.store(0, Relaxed);
            if cfg!(unix) {
                kill(child.id());
            }
            on_exit(status.map(|status| Exit { status: status.into(), processor: None, memory: None }));
        };
        thread::Builder::new().spawn(wait).map(drop)
    }

    pub fn kill(&mut self) {
        if let id @ 1.. = self.running.load(Relaxed) {
            kill(id);
        }
    }

    pub fn sample(&self) -> Option<Sample> {
        None
    }

    pub fn has_descendants(&self) -> bool {
        false
    }

    pub fn is_over_disk_limit(&mut self, _is_urgent: bool) -> bool {
        false
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
fn kill(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = Pid::from_raw(id.cast_signed()) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill(id: u32) {
    let _ = std::process::Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}
