//! Measuring the memory of several processes together.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::processes::{Stat, figure, folder};
use crate::sandbox::PROCESS_LIMIT;

/// Counting pages slows a program down, so it is not done for a shell or a zygote of this many bytes beside it.
const NEGLIGIBLE: u64 = 16 << 20;

/// The longest that one count of pages may take.
const COUNTING_TIME: Duration = Duration::from_millis(100);

/// The bytes that processes have in use together. A page that several of them share counts once.
pub(super) fn in_use(processes: &[(u32, Stat)]) -> u64 {
    let largest = processes.iter().map(|(_, stat)| stat.resident_bytes()).max().unwrap_or(0);
    let all: u64 = processes.iter().map(|(_, stat)| stat.resident_bytes()).sum();
    if all - largest <= NEGLIGIBLE || processes.len() > PROCESS_LIMIT {
        return largest;
    }
    let parent = |stat: &Stat| processes.iter().find(|(id, _)| *id == stat.parent());
    let owners = processes.iter().filter(|child| !parent(&child.1).is_some_and(|it| share_memory(it, child)));
    let owners: Vec<_> = owners.map(|&(id, _)| id).collect();
    let total = || sum_of_shares(owners.clone());
    // When a process ends during the count, its shared pages count twice.
    Some(total()).filter(|&first| first > largest).map_or(largest, |first| first.min(total()).max(largest))
}

/// The bytes of these processes, where each has an equal share of a page that several use.
///
/// Counting a process's pages waits while it forks, which takes seconds in a fork bomb. So another thread counts, and
/// after [`COUNTING_TIME`] its sum so far is used.
fn sum_of_shares(processes: Vec<u32>) -> u64 {
    let share = |id| {
        // A process may hide its pages from us, but not their number.
        let resident = || Some(Stat::read(&folder(id))?.resident_bytes());
        figure(&folder(id).join("smaps_rollup"), "Pss:").map(|it| it << 10).or_else(resident).unwrap_or(0)
    };
    let (sender, shares) = mpsc::channel();
    let _ =
        thread::Builder::new().spawn(move || processes.into_iter().try_for_each(|id| sender.send(share(id))));
    let deadline = Instant::now() + COUNTING_TIME;
    std::iter::from_fn(|| shares.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()).sum()
}

/// Whether two processes have the very same memory, as a parent and its child do between `vfork` and `exec`.
#[allow(unsafe_code)]
fn share_memory((first, first_stat): &(u32, Stat), (second, second_stat): &(u32, Stat)) -> bool {
    const KCMP_VM: libc::c_int = 1;
    // SAFETY: the call takes five integers and touches no memory.
    match unsafe { libc::syscall(libc::SYS_kcmp, *first, *second, KCMP_VM, 0, 0) } {
        order @ 0.. => order == 0,
        // Containers often deny the call.
        _ => [Stat::VIRTUAL_BYTES, Stat::PAGES]
            .iter()
            .all(|&it| first_stat.number(it) == second_stat.number(it)),
    }
}
