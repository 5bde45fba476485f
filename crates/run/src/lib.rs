#![doc = include_str!("../README.md")]

mod build;
mod call;
mod dialogue;
mod environment;
mod error;
mod folder;
mod language;
mod launch;
mod process;
mod program;
mod sandbox;
mod server;
mod system;
mod warm;
mod worker;

pub use build::{Recipe, Workspace};
pub use call::{Argument, Call, Input};
pub use dialogue::{Dialogue, converse};
pub use error::Error;
pub use language::Language;
pub use process::{End, Execution, Limits, Output};
pub use program::Program;
pub use sandbox::{DISK_LIMIT, Denial, Denied, PROCESS_LIMIT, Permissions, THREAD_LIMIT};
pub use server::Server;
pub use system::{missing_confinement, missing_limits, virtual_memory_limit};

/// Asked many times a second while a process runs. `true` ends it, with [`Error::Stopped`].
pub type Stop<'a> = &'a mut dyn FnMut() -> bool;
