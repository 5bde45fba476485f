//! The limit on depth.

use std::fmt;

use niblick_text::Error;

/// The greatest depth of a bolt. One of this depth is about 200 MB of text.
pub const MAX_DEPTH: usize = 100_000;

/// A depth of 0, or beyond [`MAX_DEPTH`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DepthError(pub(crate) usize);

impl fmt::Display for DepthError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the depth of a bolt must be from 1 to the limit of 100,000, not {}", self.0)
    }
}

impl std::error::Error for DepthError {}

pub(crate) fn too_deep(line: usize) -> Error {
    Error::new(line, 1, "this bolt is deeper than the limit of 100,000 rows")
}
