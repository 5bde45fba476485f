#![doc = include_str!("../README.md")]

pub mod block;
mod data;
mod error;
mod findings;
pub mod literal;
mod oracle;
pub mod post;
mod problem;
mod program;
mod progress;
pub mod shape;
mod trial;
mod verdict;
pub mod words;

pub use data::{Data, trim_lines};
pub use error::Error;
pub use findings::{Failure, Findings, Shrinking, TestResult};
pub use niblick_text::clip;
pub use oracle::Oracle;
pub use problem::{Audit, Conclusion, Fault, Policy, Problem, Search, Test};
pub use program::{Argument, Call, End, Execution, Program, Start, Stop, Usage};
pub use progress::{Observer, Progress, Stage};
pub use trial::{Settings, judge};
pub use verdict::Verdict;
