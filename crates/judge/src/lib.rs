#![doc = include_str!("../README.md")]

mod answer;
mod error;
mod puzzle;
mod referee;
mod report;
mod run;
#[cfg(test)]
mod tests;
mod trial;

pub use answer::{Answer, CodePage, Source};
pub use error::Error;
pub use referee::{Challenge, Progress, Randomness, Referee, Stage};
pub use report::{Case, Counterexample, Report, Verdict};
pub use run::init;
