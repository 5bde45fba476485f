//! Questions that take many battles to answer.
//!
//! A [`pool`] shares batches of battles among threads. On it, [`count`] tallies how shuffled walls do against
//! each other, which is all that the odds, tables, sweeps and drafts need.

mod arrange;
mod best;
mod climb;
mod count;
#[cfg(feature = "draft")]
mod draft;
mod effort;
mod odds;
mod orders;
mod pool;
mod race;
mod shuffled;
mod sweep;
mod table;

pub use arrange::Arrangement;
#[cfg(feature = "draft")]
pub use draft::{Draft, Equilibrium, Unused};
pub use effort::Effort;
pub use odds::Odds;
pub use race::{Contender, Ranking};
pub use sweep::{Sweep, SweepRow, Swept};
pub use table::{Armies, Table};
