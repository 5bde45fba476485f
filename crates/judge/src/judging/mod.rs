//! Building, calling and checking programs. Without processes, the host and the process are the embedded ones.

mod checker;
mod function;
#[cfg_attr(not(feature = "processes"), path = "../embedded/host.rs")]
mod host;
mod options;
#[cfg_attr(not(feature = "processes"), path = "../embedded/process.rs")]
mod process;

pub(crate) use self::checker::Checker;
pub(crate) use self::function::{Convention, Function, Listing, Passing, Reply, parts};
#[cfg(feature = "processes")]
pub(crate) use self::host::HELPER_LIMITS;
pub(crate) use self::host::Host;
pub(crate) use self::options::{Options, Style};
pub(crate) use self::process::Process;
#[cfg(feature = "processes")]
pub(crate) use self::process::run_arguments;
#[cfg(not(feature = "processes"))]
pub use self::process::{Driver, Start};
