//! `Game` and `Map` for C, on integer names. The comments on what is exported are those of `niblick.h`.
//!
//! Safety: every function has the one contract that heads the header. A pointer is null or good for its count,
//! and a handle is one that this library made and has not freed.
#![allow(unsafe_code, clippy::missing_safety_doc)]

pub mod game;
pub mod map;
mod pointers;
pub mod status;
