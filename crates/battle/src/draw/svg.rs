//! Rounds in SVG.
