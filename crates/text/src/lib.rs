#![doc = include_str!("../README.md")]

mod error;
mod escape;
mod json;
mod line;
mod lines;

pub use error::{Error, Stop};
pub use escape::{escape_terminal, escape_xml};
pub use json::Json;
pub use line::Line;
pub use lines::Lines;

/// The most bytes in one line, one JSON case or one rules file.
pub const MAX_BYTES: usize = 16 << 20;
