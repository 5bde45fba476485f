//! An answer, or any other program that a user names.

mod heading;
#[cfg(feature = "processes")]
mod posted;
#[cfg(feature = "processes")]
mod shebang;
#[cfg_attr(not(feature = "processes"), path = "../embedded/source.rs")]
mod source;
mod text;

use std::ffi::OsString;

#[cfg(feature = "processes")]
pub(crate) use source::Reading;
pub use source::Source;

/// What is judged, or helps to judge.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a run has one answer, and the variants are public")]
pub enum Answer {
    /// Source code, which is compiled if need be, confined, and scored.
    Source(Source),
    /// A program and its arguments, which run as they are.
    Command(Vec<OsString>),
}
