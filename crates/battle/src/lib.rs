#![doc = include_str!("../README.md")]

mod arena;
mod battle;
mod draw;
mod fighter;
mod front;
#[cfg(feature = "serde")]
mod json;
mod many;
#[doc(hidden)]
pub mod plain;
mod progress;
#[cfg(feature = "reader")]
mod reader;
mod refusal;
mod report;
mod rules;
#[cfg(feature = "sample")]
pub mod sample;
mod side;
mod trace;
mod vector;
mod wall;
mod words;

pub use niblick_text::Error;

pub use crate::arena::Arena;
#[doc(hidden)]
pub use crate::arena::Batch;
pub use crate::battle::Battle;
pub use crate::draw::Ink;
pub use crate::fighter::Fighter;
pub use crate::many::{Armies, Arrangement, Contender, Effort, Odds, Ranking, Sweep, SweepRow, Swept, Table};
#[cfg(feature = "draft")]
pub use crate::many::{Draft, Equilibrium, Unused};
pub use crate::progress::Progress;
#[cfg(feature = "reader")]
#[doc(hidden)]
pub use crate::reader::Reader;
pub use crate::refusal::Refusal;
pub use crate::report::{Report, Warrior};
pub use crate::rules::{AuraBuilder, Roster, Rules, RulesBuilder, SideBuilder, Unit, UnitBuilder};
pub use crate::side::{Outcome, Side};
pub use crate::trace::{Round, Trace};
