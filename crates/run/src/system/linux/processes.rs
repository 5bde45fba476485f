//! Finding, measuring and killing a supervisor's descendants.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;
use std::{fs, io};

use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitOptions};

use crate::system::{Exit, Sample};

/// A sample looks at no more processes than this, so that a fork bomb cannot hold it up.
const MOST_SAMPLED: usize = 1000;

/// The fields of a `stat` file that come after the name, which may hold any bytes.
struct Stat(Vec<String>);

impl Stat {
    const PARENT: usize = 1;
    /// Its own processor time, and that of the children that it has waited for.
    const TICKS: [usize; 4] = [11, 12, 13, 14];
    const PAGES: usize = 21;

    fn read(folder: &Path) -> Option<Self> {
        let stat = fs::read(folder.join("stat")).ok()?;
        let fields = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        Some(Self(fields.split_whitespace().map(String::from).collect()))
    }

    fn number(&self, field: usize) -> u64 {
        self.0.get(field).and_then(|text| text.parse().ok()).unwrap_or(0)
    }

    /// Whether it is running or could be, or is waiting for a disk.
    fn is_runnable(&self) -> bool {
        self.0.first().is_some_and(|state| state == "R" || state == "D")
    }
}

fn folder(id: u32) -> PathBuf {
    format!("/proc/{id}").into()
}

fn threads(id: u32) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder(id).join("task")).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The children of a process. A few kernels do not list them, and there every process is asked for its parent.
fn children(id: u32) -> Vec<u32> {
    if Path::new("/proc/thread-self/children").exists() {
        let lists: String =
            threads(id).flat_map(|thread| fs::read_to_string(thread.join("children"))).collect();
        return lists.split_whitespace().flat_map(str::parse).collect();
    }
    let all = fs::read_dir("/proc").into_iter().flatten().flatten();
    all.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .filter(|&other| {
            Stat::read(&folder(other)).is_some_and(|stat| stat.number(Stat::PARENT) == u64::from(id))
        })
        .collect()
}

/// The kernel names the function in which a thread sleeps.
fn is_reading(thread: PathBuf) -> bool {
    fs::read_to_string(thread.join("wchan")).is_ok_and(|function| function.ends_with("pipe_read"))
}

/// A look at all the descendants of a supervisor.
pub(super) fn sample(supervisor: u32) -> Option<Sample> {
    let is_runnable =
        |id| threads(id).any(|thread| Stat::read(&thread).is_some_and(|stat| stat.is_runnable()));
    // The supervisor too may be waiting for a processor, to start the program or to report its end.
    let mut sample = Sample { runnable: Stat::read(&folder(supervisor))?.is_runnable(), ..Sample::default() };
    let mut ticks = 0;
    let mut waiting = children(supervisor);
    for _ in 0..MOST_SAMPLED {
        let Some(id) = waiting.pop() else { break };
        let Some(stat) = Stat::read(&folder(id)) else { continue };
        ticks += Stat::TICKS.map(|field| stat.number(field)).iter().sum::<u64>();
        sample.memory = sample.memory.max(stat.number(Stat::PAGES) * rustix::param::page_size() as u64);
        sample.runnable = sample.runnable || is_runnable(id);
        sample.reading = sample.reading || !sample.runnable && threads(id).any(is_reading);
        waiting.extend(children(id));
    }
    sample.processor = Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second());
    Some(sample)
}

/// Waits for a child to end, and tells what it took.
#[allow(unsafe_code)]
pub(super) fn reap(child: Pid) -> io::Result<Exit> {
    let mut status = 0;
    // SAFETY: `rusage` is a struct of integers, for which zeros are valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the types that the call fills.
    while unsafe { libc::wait4(child.as_raw_nonzero().get(), &raw mut status, 0, &raw mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let time = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    Ok(Exit {
        status: ExitStatus::from_raw(status).into(),
        processor: Some(time(usage.ru_utime) + time(usage.ru_stime)),
        memory: Some(usage.ru_maxrss as u64 * 1024),
    })
}

/// Kills all our children. Each death hands us the next generation, until we have none.
pub(super) fn kill_children() {
    while let Ok(reaped) = process::wait(WaitOptions::NOHANG) {
        if reaped.is_some() {
            continue;
        }
        // Their ids are safe to use, since none is given out again until we have waited for it.
        let orphans = children(std::process::id());
        let mut refused = 0;
        for orphan in orphans.iter().filter_map(|&id| Pid::from_raw(id.cast_signed())) {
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
