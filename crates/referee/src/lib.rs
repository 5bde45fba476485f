#![doc = include_str!("../README.md")]

mod convention;
mod counterexample;
mod findings;
mod grader;
mod hint;
mod host;
mod listed;
mod policy;
mod problem;
mod program;
mod references;
mod report;
mod slowness;
mod spelling;
mod stress;
mod trial;

pub use convention::{Convention, Conventions, Freedom};
pub use counterexample::Counterexample;
pub use findings::{Failure, Findings, Shrinking, TestResult};
pub use grader::{Checker, Comparison, Decision, Fault, Grader, Literals, Tokens, Words};
pub use hint::Hint;
pub use host::{Host, Progress, Settings, Stage};
pub use listed::{Listed, Tests};
pub use policy::{Extent, Policy};
pub use problem::{Cases, Conclusion, Outcome, Problem, Search};
pub use program::{
    Dialect, Executable, Function, Listing, Loaded, Passing, Program, Signature, Trace, has_doubles,
};
pub use references::{Dropped, References};
pub use report::{Details, Report};
pub use stress::{
    Basis, Coverage, Origin, SAVED_PREFIX, Stress, StressProblem, StressReport, Validator, Visit,
};
pub use trial::run_cancellable;
