#![doc = include_str!("../README.md")]

pub mod block;
#[cfg(feature = "files")]
pub mod files;
pub mod literal;
pub mod post;
mod test;

pub use test::{Test, TestName};
