//! Systems other than Linux: an answer's process group, or its tree on Windows, is killed, and that is all.

use std::io;
use std::path::Path;
use std::process::Command;

use crate::run::Launch;

pub(crate) fn missing_confinement() -> Vec<&'static str> {
    vec![
        "Landlock needs Linux, so the answer can write to your files",
        "seccomp needs Linux, so the answer can use the network",
    ]
}

pub(crate) fn missing_limits() -> Vec<&'static str> {
    vec!["outside Linux, memory is not limited, and a process that detaches itself can outlive its case"]
}

pub(crate) struct Keeper;

impl Keeper {
    pub fn new(_: &Launch, _: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    #[cfg(unix)]
    pub fn restrain(&self, command: &mut Command) {
        std::os::unix::process::CommandExt::process_group(command, 0);
    }

    #[cfg(not(unix))]
    pub fn restrain(&self, _: &mut Command) {}

    #[cfg(unix)]
    pub fn kill(&self, answer: u32, finished: bool) {
        use rustix::process::{Pid, Signal, kill_process, kill_process_group};
        let Some(answer) = Pid::from_raw(answer.cast_signed()) else { return };
        let _ = kill_process_group(answer, Signal::KILL);
        if !finished {
            let _ = kill_process(answer, Signal::KILL);
        }
    }

    #[cfg(not(unix))]
    pub fn kill(&self, answer: u32, finished: bool) {
        if !finished {
            let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &answer.to_string()]).output();
        }
    }

    pub fn kill_orphans(&self) {}
}
