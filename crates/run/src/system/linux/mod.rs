//! Linux: every program is started by a supervisor, which confines it and outlives it.

mod confine;
mod launcher;
mod mounts;
mod processes;
mod supervisor;
mod wire;

pub use self::confine::missing_confinement;
pub(crate) use self::launcher::Launcher;

/// A sentence for each limit that this system cannot keep.
pub fn missing_limits() -> Vec<&'static str> {
    Vec::new()
}
