#![doc = include_str!("../README.md")]

mod challenge;
#[doc(hidden)]
pub mod golf;
#[cfg(feature = "processes")]
mod processes;
mod puzzle;
mod referee;
#[cfg(test)]
mod tests;

pub use challenge::{BuiltIn, Challenge, Randomness};
pub use golf::{GolfProgress, Shortened};
pub use niblick_base::{Denial, Denied, End, Error, Remedy, Usage, Verdict};
pub use niblick_formats::TestName;
#[cfg(feature = "processes")]
pub use niblick_formats::files::{Lookup, companion::Task, read_text};
pub use niblick_formats::post::CodePage;
pub use niblick_golf::Step;
pub use niblick_referee::{
    Basis, Comparison, Convention, Conventions, Counterexample, Coverage, Details, Freedom, Hint, Progress,
    Report, Shrinking, Stage, StressReport, TestResult,
};
#[cfg(feature = "processes")]
pub use processes::{
    Answer, Golf, Grading, Prepared, Samples, Source, Stress, Submission, Suite, Verification, save,
};
pub use referee::{Case, Referee};
