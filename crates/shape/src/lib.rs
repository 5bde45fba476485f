#![doc = include_str!("../README.md")]

mod decimal;
mod dice;
mod edges;
mod edit;
mod explore;
mod expr;
mod inputs;
mod language;
mod learn;
mod mutate;
mod oracle;
mod ranges;
mod read;
mod rule;
mod shrink;
mod statement;
mod widen;
mod write;

pub use explore::Explorer;
pub use inputs::Inputs;
pub use oracle::Oracle;
pub use ranges::{Excess, Extent};
pub use rule::Shape;
pub use statement::{Described, Example, Statement, Unreadable};
