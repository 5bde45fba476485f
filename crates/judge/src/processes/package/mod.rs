//! Judging by a problem package: its own submissions, another answer, or a stress run.
//!
//! A [`Contest`] is a package whose output validators have been built.

mod contest;
mod programs;
mod stress;
mod validation;
mod verification;

pub(super) use self::contest::Contest;
pub(super) use self::programs::as_submission;
pub use self::verification::{Submission, Verification};
