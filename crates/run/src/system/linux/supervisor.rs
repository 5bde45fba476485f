//! The supervisor: starts one process at a time, and leaves nothing behind.

use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::Arc;
use std::{env, io};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGTERM};

use super::wire::{Inbox, Order, Reply, send};
use super::{confine, landlock, processes, resources};
use crate::system::{Setup, Spawn};

/// The variable that makes a copy of the running executable a supervisor.
pub(super) const MARK: &str = "NIBLICK_SUPERVISOR";

/// The loader calls this before `main`, so a program or a test that links the referee needs to do nothing.
#[allow(unsafe_code)]
#[used]
#[unsafe(link_section = ".init_array")]
static ENTRY: extern "C" fn() = {
    extern "C" fn enter() {
        if env::var_os(MARK).is_some() {
            // It ends only when the referee has hung up.
            let _ = serve();
            signal_hook::low_level::exit(0);
        }
    }
    enter
};

struct Supervisor {
    inbox: Inbox,
    /// Becomes readable when a child has ended.
    deaths: UnixStream,
    landlock: Option<OwnedFd>,
    is_confined: bool,
}

fn serve() -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut supervisor = match Supervisor::new(Inbox::new(socket.try_clone()?)) {
        Ok(supervisor) => supervisor,
        Err(error) => return send(&socket, &Err::<(), _>(error.to_string()), &[]),
    };
    send(&socket, &Ok::<(), String>(()), &[])?;
    loop {
        if let Order::Start(spawn) = supervisor.inbox.receive()? {
            let reply: Reply =
                supervisor.run(&spawn).map_err(|error| error.raw_os_error().unwrap_or(libc::EINVAL));
            send(&socket, &reply, &[])?;
        }
    }
}

impl Supervisor {
    fn new(mut inbox: Inbox) -> io::Result<Self> {
        let setup: Setup = inbox.receive()?;
        process::set_child_subreaper(Some(process::getpid()))?;
        // A signal sent to every process of this name must end the referee alone: we follow, after cleaning
        // up. Unlike an ignored signal, a caught one is not inherited.
        for signal in [SIGHUP, SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::default())?;
        }
        let (deaths, writer) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(SIGCHLD, writer)?;

        let is_confined = setup.sandbox.is_some();
        Ok(Self { inbox, deaths, landlock: confine::prepare(setup)?, is_confined })
    }

    fn run(&mut self, spawn: &Spawn) -> io::Result<crate::system::Exit> {
        let streams =
            std::mem::take(&mut self.inbox.files).try_into().map_err(|_| rustix::io::Errno::MFILE)?;
        let mut command = spawn.command(streams);
        self.restrain(command.env_remove(MARK), spawn);
        let child = Pid::from_child(&command.spawn()?);
        // Our copies of its streams must close, or nobody would see them end.
        drop(command);

        let waited = self.wait(child);
        // The leader of a session cannot leave its process group.
        let _ = process::kill_process_group(child, Signal::KILL);
        let exit = processes::reap(child);
        processes::kill_children();
        waited.and(exit)
    }

    /// Waits until the child has ended, or the referee has something to say: to kill it, or goodbye.
    fn wait(&mut self, child: Pid) -> io::Result<()> {
        while !self.inbox.has_more() {
            let mut sources =
                [&self.inbox.socket, &self.deaths].map(|source| PollFd::new(source, PollFlags::IN));
            retry_on_intr(|| poll(&mut sources, None))?;
            if !sources[0].revents().is_empty() {
                break;
            }
            retry_on_intr(|| rustix::io::read(&self.deaths, &mut [0; 256]))?;
            // Look without reaping, so that its id stays ours until its group has been killed.
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            if process::waitid(WaitId::Pid(child), options)?.is_some() {
                break;
            }
        }
        Ok(())
    }

    #[allow(unsafe_code)]
    fn restrain(&self, command: &mut Command, spawn: &Spawn) {
        let landlock = self.landlock.as_ref().map(AsRawFd::as_raw_fd);
        let subreaper = spawn.subreaper;
        let limits = resources::limits(spawn.memory, self.is_confined);
        let before_exec = move || {
            // A session of its own has no terminal to write to, and a process group to kill in one blow.
            let id = process::setsid()?;
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            limits.iter().try_for_each(|&(resource, limit)| process::setrlimit(resource, limit))?;
            if subreaper {
                process::set_child_subreaper(Some(id))?;
            }
            landlock.map_or(Ok(()), landlock::enter)
        };
        // SAFETY: between fork and exec the closure only makes system calls. It allocates and locks nothing.
        unsafe { command.pre_exec(before_exec) };
    }
}
