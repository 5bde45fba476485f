//! An answer, or any other program that a user names.

mod c_function;
mod code;
mod named_files;
mod posted;
mod shebang;
mod solution;
mod source;

use std::ffi::OsString;

pub(crate) use c_function::{CFunction, CType};
pub(crate) use named_files::NamedFiles;
pub(crate) use solution::Solution;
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
