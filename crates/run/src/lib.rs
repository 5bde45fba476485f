#![doc = include_str!("../README.md")]

mod build;
mod dialogue;
mod environment;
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

pub use build::{Recipe, WorkingFolder, Workspace};
pub use dialogue::{Dialogue, converse};
pub use language::Language;
pub use program::Program;
pub use sandbox::Permissions;
pub use server::Server;
pub use system::{missing_confinement, missing_limits, virtual_memory_limit};
