#![doc = include_str!("../README.md")]
// Much of what the embedded referee shares with the other serves only files and processes.
#![cfg_attr(not(feature = "processes"), allow(dead_code))]

mod answer;
mod challenge;
mod dialect;
#[cfg(not(feature = "processes"))]
#[doc(hidden)]
pub mod embedded;
mod error;
mod judging;
mod puzzle;
mod referee;
mod report;
mod stress;
mod stress_report;
#[cfg_attr(not(feature = "processes"), path = "embedded/suite.rs")]
mod suite;
#[cfg(test)]
mod tests;

#[cfg(not(feature = "processes"))]
use answer::Answer;
#[cfg(feature = "processes")]
pub use answer::{Answer, Source};
pub use challenge::{Challenge, Randomness};
pub use error::Error;
pub use niblick_referee::post::CodePage;
pub use niblick_referee::{Progress, Shrinking, Stage, Verdict};
pub use referee::Referee;
pub use report::{Case, Counterexample, Report, TestResult};
#[cfg(not(feature = "processes"))]
use stress::Stress;
#[cfg(feature = "processes")]
pub use stress::{Samples, Stress};
pub use stress_report::StressReport;
#[cfg(not(feature = "processes"))]
use suite::Suite;
#[cfg(feature = "processes")]
pub use suite::{Submission, Suite, Verification};
