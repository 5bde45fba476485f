#![doc = include_str!("../README.md")]

mod arena;
mod battle;
mod draw;
mod front;
#[cfg(feature = "serde")]
mod json;
mod many;
#[doc(hidden)]
pub mod plain;
mod progress;
#[cfg(feature = "reader")]
mod reader;
mod report;
mod rules;
#[cfg(feature = "sample")]
pub mod sample;
mod side;
mod trace;
mod wall;

pub use niblick_text::Error;

pub use crate::arena::Arena;
pub use crate::battle::Battle;
pub use crate::draw::Ink;
pub use crate::many::{Arrangement, Effort, Odds};
pub use crate::progress::Progress;
#[cfg(feature = "reader")]
#[doc(hidden)]
pub use crate::reader::Reader;
pub use crate::report::{Report, Warrior};
pub use crate::rules::{Roster, Rules, Unit};
pub use crate::side::{Outcome, Side};
pub use crate::trace::{Fighter, Round, Trace};
