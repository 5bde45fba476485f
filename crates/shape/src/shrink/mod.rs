//! Makes a failing input small and plain.

mod search;
mod shaped;
mod text;

pub(super) use shaped::shrink_by_shape;
pub(super) use text::shrink_text;
