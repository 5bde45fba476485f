//! Finding, measuring and killing a supervisor's descendants.

use std::collections::{HashSet, VecDeque};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;
use std::{fs, io, thread};

use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitOptions};

use super::memory;
use crate::sandbox::{PROCESS_LIMIT, THREAD_LIMIT};
use crate::system::{Exit, Sample};

/// A run with more processes or threads than this gets the lowest priority, or a fork bomb would starve the referee.
const CROWD: Count = Count { processes: 32, threads: 256 };

const MOST: Count = Count { processes: PROCESS_LIMIT, threads: THREAD_LIMIT };

#[derive(Clone, Copy, Default)]
struct Count {
    processes: usize,
    threads: usize,
}

impl Count {
    fn exceeds(self, limit: Self) -> bool {
        self.processes > limit.processes || self.threads > limit.threads
    }
}

/// The fields of a `stat` file that come after the name, which may hold any bytes.
pub(super) struct Stat(Vec<String>);

impl Stat {
    const PARENT: usize = 1;
    const GROUP: usize = 2;
    /// Its own processor time, and that of the children that it has waited for.
    const TICKS: [usize; 4] = [11, 12, 13, 14];
    const THREADS: usize = 17;
    pub const VIRTUAL_BYTES: usize = 20;
    pub const PAGES: usize = 21;

    pub fn read(folder: &Path) -> Option<Self> {
        let stat = fs::read(folder.join("stat")).ok()?;
        let fields = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        Some(Self(fields.split_whitespace().map(String::from).collect()))
    }

    pub fn number(&self, field: usize) -> u64 {
        self.0.get(field).and_then(|text| text.parse().ok()).unwrap_or(0)
    }

    pub fn parent(&self) -> u32 {
        self.number(Self::PARENT) as u32
    }

    pub fn resident_bytes(&self) -> u64 {
        self.number(Self::PAGES) * rustix::param::page_size() as u64
    }

    /// Whether it is running or could be, or is waiting for a disk.
    fn is_runnable(&self) -> bool {
        self.0.first().is_some_and(|state| state == "R" || state == "D")
    }
}

pub(super) fn folder(id: u32) -> PathBuf {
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
        .filter(|&other| Stat::read(&folder(other)).is_some_and(|stat| stat.parent() == id))
        .collect()
}

/// The kernel names the function in which a thread sleeps.
fn is_reading(thread: PathBuf) -> bool {
    fs::read_to_string(thread.join("wchan")).is_ok_and(|function| function.ends_with("pipe_read"))
}

/// The descendants of a process, each after its parent. They are looked for only as they are taken.
pub(super) fn descendants(id: u32) -> impl Iterator<Item = u32> {
    let mut unsearched = VecDeque::from([id]);
    let mut found = Vec::new();
    let next = move || {
        while found.is_empty() {
            found = children(unsearched.pop_front()?);
        }
        found.pop().inspect(|&id| unsearched.push_back(id))
    };
    std::iter::from_fn(next).take(PROCESS_LIMIT + 1)
}

/// The descendants of a supervisor, and their number. The search ends once they are too many.
fn census(supervisor: u32) -> (Vec<(u32, Stat)>, Count) {
    let mut processes = Vec::new();
    let mut count = Count::default();
    let mut lowered = HashSet::new();
    for (id, stat) in descendants(supervisor).filter_map(|id| Some((id, Stat::read(&folder(id))?))) {
        count = Count {
            processes: count.processes + 1,
            threads: count.threads + stat.number(Stat::THREADS) as usize,
        };
        if count.exceeds(CROWD)
            && let Some(group) = Pid::from_raw(stat.number(Stat::GROUP) as i32)
            && lowered.insert(group)
        {
            let _ = process::setpriority_pgrp(Some(group), 19);
        }
        processes.push((id, stat));
        if count.exceeds(MOST) {
            break;
        }
    }
    (processes, count)
}

/// Whether a process or a thread descends from this process. `None` if it does not exist.
pub(super) fn is_descendant(id: u32) -> Option<bool> {
    let parent = |&id: &u32| Stat::read(&folder(id)).map(|stat| stat.parent());
    Some(std::iter::successors(Some(parent(&id)?), parent).any(|ancestor| ancestor == std::process::id()))
}

/// The process to which a thread belongs.
pub(super) fn of_thread(thread: u32) -> Option<u32> {
    figure(&folder(thread).join("status"), "Tgid:")?.try_into().ok()
}

/// The number after a label, in a file that has one on each line.
pub(super) fn figure(file: &Path, label: &str) -> Option<u64> {
    let text = fs::read(file).ok()?;
    let text = String::from_utf8_lossy(&text);
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

/// A look at all the descendants of a supervisor.
pub(super) fn sample(supervisor: u32) -> Option<Sample> {
    let is_runnable =
        |id| threads(id).any(|thread| Stat::read(&thread).is_some_and(|stat| stat.is_runnable()));
    // The supervisor too may be waiting for a processor, to start the program or to report its end.
    let mut runnable = Stat::read(&folder(supervisor)).map(|_| is_runnable(supervisor))?;
    let (processes, count) = census(supervisor);
    let total = |field| processes.iter().map(|(_, stat)| stat.number(field)).sum::<u64>();
    let ticks: u64 = Stat::TICKS.map(total).iter().sum();
    runnable = runnable || processes.iter().any(|&(id, _)| is_runnable(id));
    Some(Sample {
        processor: Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second()),
        memory: memory::in_use(&processes),
        are_too_many: count.exceeds(MOST),
        runnable,
        reading: !runnable && processes.iter().any(|&(id, _)| threads(id).any(is_reading)),
    })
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
        thread::yield_now();
    }
}
