//! The kernel's own limits on a process.

use std::fs;
use std::sync::LazyLock;

use rustix::process::{Resource, Rlimit, getrlimit};

use crate::sandbox::{DISK_LIMIT, THREAD_LIMIT};

/// How many threads the whole machine had when the supervisor started its first process.
static OTHER_THREADS: LazyLock<Option<u64>> = LazyLock::new(|| {
    fs::read_to_string("/proc/loadavg").ok()?.split_once('/')?.1.split(' ').next()?.parse().ok()
});

/// The limits to set for a process that may use this many bytes of memory.
pub(super) fn limits(memory: Option<u64>, is_confined: bool) -> Vec<(Resource, Rlimit)> {
    // Only a privileged process may raise a hard limit.
    let within_hard =
        |resource, wanted: Option<u64>| wanted.into_iter().chain(getrlimit(resource).maximum).min();
    let soft = |resource, wanted| {
        (resource, Rlimit { current: within_hard(resource, wanted), ..getrlimit(resource) })
    };
    let hard = |resource, wanted| {
        let limit = within_hard(resource, wanted);
        (resource, Rlimit { current: limit, maximum: limit })
    };
    let mut limits = vec![hard(Resource::Core, Some(0)), soft(Resource::Stack, stack(memory))];
    // The referee measures these itself, and says which was passed.
    limits.extend([Resource::As, Resource::Data, Resource::Cpu].map(|resource| soft(resource, None)));
    if is_confined {
        // These hold between two of the referee's measurements. The second counts all of a user's threads.
        limits.push(hard(Resource::Fsize, Some(DISK_LIMIT)));
        limits.push(hard(Resource::Nproc, OTHER_THREADS.map(|others| others + 2 * THREAD_LIMIT as u64)));
    }
    limits
}

/// The most bytes that a process may reserve, if our own parent has set a limit that cannot be lifted.
pub fn virtual_memory_limit() -> Option<u64> {
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).maximum).min()
}

/// The size to which a stack may grow.
fn stack(memory: Option<u64>) -> Option<u64> {
    // A little short of the memory limit, so that endless recursion is a crash.
    let wanted = memory.map(|bytes| bytes / 16 * 15);
    // Each thread reserves a stack of this size. Where reserved memory is limited, many must fit.
    let Some(reserved) = virtual_memory_limit() else { return wanted };
    let affordable = getrlimit(Resource::Stack).current?.max(reserved / 64);
    Some(wanted.map_or(affordable, |wanted| wanted.min(affordable)))
}
