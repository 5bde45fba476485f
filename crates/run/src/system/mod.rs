//! What the operating system can do to start, measure and hold a program. Each kind of system has the same items.

#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
mod linux;
mod message;

#[cfg(not(target_os = "linux"))]
pub(crate) use self::elsewhere::Launcher;
#[cfg(not(target_os = "linux"))]
pub use self::elsewhere::{missing_confinement, missing_limits};
#[cfg(target_os = "linux")]
pub(crate) use self::linux::Launcher;
#[cfg(target_os = "linux")]
pub use self::linux::{missing_confinement, missing_limits};
pub(crate) use self::message::{Exit, Handle, Sample, Spawn, Status};
