//! What the operating system can do to start, measure and hold a program. Each kind of system has the same items.

#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
mod linux;
mod message;

#[cfg(not(target_os = "linux"))]
use self::elsewhere as native;
#[cfg(target_os = "linux")]
use self::linux as native;
pub(crate) use self::message::{Exit, Handle, Sample, Sandbox, Setup, Spawn, Status};
pub(crate) use self::native::{Launcher, can_trace, disk_usage};
pub use self::native::{missing_confinement, missing_limits, virtual_memory_limit};
