#![doc = include_str!("../README.md")]

mod decimal;
mod dice;
mod draft;
mod edges;
mod expr;
mod inputs;
mod language;
mod learn;
mod mutate;
mod oracle;
mod read;
mod rule;
mod shrink;
mod widen;
mod write;

pub use inputs::Inputs;
pub use oracle::Oracle;
pub use rule::Shape;
