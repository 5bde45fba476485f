//! What the operating system can do to hold an answer. Each kind of system has the same three items.

#[cfg(target_os = "linux")]
mod confine;
#[cfg(not(target_os = "linux"))]
mod elsewhere;
#[cfg(target_os = "linux")]
mod linux;

#[cfg(not(target_os = "linux"))]
pub(crate) use elsewhere::{Keeper, missing_confinement, missing_limits};
#[cfg(target_os = "linux")]
pub(crate) use {
    confine::missing_confinement,
    linux::{Keeper, missing_limits},
};
