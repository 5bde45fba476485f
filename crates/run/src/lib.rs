#![doc = include_str!("../README.md")]

mod build;
mod call;
mod dialogue;
mod environment;
mod error;
mod folder;
mod language;
mod process;
mod program;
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
pub use server::Server;
pub use system::{missing_confinement, missing_limits};

/// Asked many times a second while a process runs. `true` ends it, with [`Error::Stopped`].
pub type Stop<'a> = &'a mut dyn FnMut() -> bool;
