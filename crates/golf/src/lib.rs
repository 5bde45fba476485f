#![doc = include_str!("../README.md")]

pub mod formula;
mod guard;
mod language;
mod original;
pub mod parser;
mod pattern;
mod probes;
mod search;
mod steps;
mod tree;

pub use guard::{Depth, Guard, Observations};
pub use language::Language;
pub use original::Original;
pub use search::{Golfed, Step, shorten};
