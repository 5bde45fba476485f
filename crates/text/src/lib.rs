#![doc = include_str!("../README.md")]

#[cfg(feature = "decode")]
mod decode;
mod error;
mod escape;
mod json;
mod line;
mod lines;
mod list;

#[cfg(feature = "decode")]
#[doc(hidden)]
pub use decode::utf8;
pub use error::{Error, Stop};
#[doc(hidden)]
pub use escape::clip;
pub use escape::{escape_terminal, escape_xml};
pub use json::Json;
#[doc(hidden)]
pub use line::Excerpt;
pub use line::Line;
pub use lines::Lines;
#[doc(hidden)]
pub use list::List;

/// The most bytes in one line, one JSON case or one rules file.
pub const MAX_BYTES: usize = 16 << 20;
