//! Shapes as text.

mod items;
mod print;
mod rules;
mod scanner;

pub(crate) use print::short;
