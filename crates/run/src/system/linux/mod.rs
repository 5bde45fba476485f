//! Linux: every program is started by a supervisor, which confines it and outlives it.
//!
//! `confine` sets up four layers. The first three need no privileges, and are enough to keep files private.
//!
//! | Module | Job |
//! |---|---|
//! | `landlock` | Allows reading and writing only below the listed paths |
//! | `filter` | Denies system calls that reach the network, other programs or a file's attributes |
//! | `broker` | Decides the calls that depend on a path or a process, and traces them |
//! | `root` | Where mounting is allowed, hides all other files and gives the program a whole `/tmp` of its own |

mod broker;
mod confine;
mod disk;
mod filter;
mod landlock;
mod launcher;
mod memory;
mod processes;
mod resources;
mod root;
mod supervisor;
mod wire;

pub(crate) use self::broker::can_trace;
pub(crate) use self::disk::disk_usage;
pub(crate) use self::launcher::Launcher;
pub use self::resources::virtual_memory_limit;

/// A sentence for each part of confinement that this system lacks.
pub fn missing_confinement() -> Vec<&'static str> {
    let parts = [
        (
            landlock::is_available(),
            "Landlock (ABI 3, Linux 6.2) is unavailable, so the answer may read and write your files",
        ),
        (
            can_trace(),
            "seccomp's user notifications are unavailable, so the answer may read every file beside its source, \
             and change the modes of your files and the limits of your programs",
        ),
    ];
    parts.into_iter().filter(|(is_available, _)| !is_available).map(|(_, sentence)| sentence).collect()
}

/// A sentence for each limit that this system cannot keep.
pub fn missing_limits() -> Vec<&'static str> {
    Vec::new()
}
