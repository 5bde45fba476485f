//! Limits on an answer's processes, and killing every one of them.

use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::{fs, io};

use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::confine;
use crate::run::Launch;

pub(crate) fn missing_limits() -> Vec<&'static str> {
    Vec::new()
}

/// A supervisor's hold on the answers that it starts.
pub(crate) struct Keeper {
    memory: Option<u64>,
    landlock: Option<OwnedFd>,
}

impl Keeper {
    /// Makes this process the parent of all its descendants' orphans, and prepares their confinement.
    pub fn new(launch: &Launch, scratch: &Path) -> io::Result<Self> {
        process::set_child_subreaper(Some(process::getpid()))?;
        // A signal sent to every process of this name must end the referee alone: we follow, after cleaning
        // up. Unlike an ignored signal, a caught one is not inherited.
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::default())?;
        }
        let landlock = if launch.confined { confine::prepare(scratch)? } else { None };
        // Only a privileged process may raise its ceiling.
        let ceiling = process::getrlimit(Resource::Data).maximum.unwrap_or(u64::MAX);
        Ok(Self { memory: launch.memory.map(|bytes| bytes.min(ceiling)), landlock })
    }

    #[allow(unsafe_code)]
    pub fn restrain(&self, command: &mut Command) {
        let (memory, landlock) = (self.memory, self.landlock.as_ref().map(AsRawFd::as_raw_fd));
        let limit = |resource, most| process::setrlimit(resource, Rlimit { current: most, maximum: most });
        let before_exec = move || {
            // A session of its own has no terminal to write to, and a process group to kill in one blow.
            process::setsid()?;
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            limit(Resource::Core, Some(0))?;
            if memory.is_some() {
                // Not the address space, of which Node.js reserves gigabytes that it never uses.
                limit(Resource::Data, memory)?;
            }
            landlock.map_or(Ok(()), confine::enter)
        };
        // SAFETY: between fork and exec the closure only makes system calls. It allocates and locks nothing.
        unsafe { command.pre_exec(before_exec) };
    }

    /// Kills the answer's process group, which the leader of a session cannot leave.
    pub fn kill(&self, answer: u32, _finished: bool) {
        if let Some(group) = Pid::from_raw(answer.cast_signed()) {
            let _ = process::kill_process_group(group, Signal::KILL);
        }
    }

    /// Kills whatever left the group. Each death hands us the next generation, until we have no children.
    pub fn kill_orphans(&self) {
        while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
            if reaped.is_some() {
                continue;
            }
            let orphans = children();
            let mut refused = 0;
            for &orphan in &orphans {
                let _ = process::kill_process_group(orphan, Signal::KILL);
                refused += usize::from(process::kill_process(orphan, Signal::KILL) == Err(Errno::PERM));
            }
            // What remains has become another user's, as under sudo, and waiting for it could last for ever.
            if refused == orphans.len() {
                return;
            }
            std::thread::yield_now();
        }
    }
}

/// Our children. Their ids are safe to use, since none is given out again until we have waited for it.
fn children() -> Vec<Pid> {
    let us = std::process::id().to_string();
    let child = |entry: fs::DirEntry| {
        let id = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        // "id (name) state parent …", where the name may hold any bytes.
        let stat = fs::read(entry.path().join("stat")).ok()?;
        let parent = stat.rsplit(|&byte| byte == b')').next()?.split(|&byte| byte == b' ').nth(2)?;
        (parent == us.as_bytes()).then_some(id)
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
}
