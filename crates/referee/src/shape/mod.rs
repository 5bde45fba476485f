//! Shapes, which describe an input as a problem statement does.
//!
//! A [`Shape`] generates inputs, parses them and so shrinks them. [`Inputs`] learns one from samples, and falls
//! back on changing words where they fit none.

mod decimal;
mod dice;
mod draft;
mod edges;
mod expr;
mod inputs;
mod language;
mod learn;
mod mutate;
mod read;
mod rule;
mod shrink;
mod widen;
mod write;

pub use inputs::Inputs;
pub use rule::Shape;
