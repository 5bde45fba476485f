//! Shapes as text.

mod items;
mod print;
mod rules;
mod scanner;
