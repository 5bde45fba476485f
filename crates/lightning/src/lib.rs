#![doc = include_str!("../README.md")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod block;
mod bolt;
mod bolts;
mod branch;
mod check;
mod depth;
#[doc(hidden)]
pub mod draws;
mod grow;
mod law;
mod picture;
#[doc(hidden)]
pub mod plain;
mod print;
mod probability;
mod random;
#[cfg(feature = "serde")]
mod serialize;
mod tips;

pub use bolt::Bolt;
pub use bolts::Bolts;
pub use branch::Branch;
#[doc(hidden)]
pub use check::Checker;
pub use check::{Report, check};
pub use depth::{DepthError, MAX_DEPTH};
pub use law::{Law, UnknownLaw};
pub use niblick_text::Error;
pub use picture::{Phase, Tint};
pub use probability::{MAX_EXACT_DEPTH, Probability};
pub use tips::{Move, Tip};
