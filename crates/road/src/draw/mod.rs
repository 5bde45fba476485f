//! Pictures of a position.

mod notes;
mod scene;
mod sketch;
mod svg;

pub use self::sketch::{Sketch, Span};
