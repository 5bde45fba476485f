#![doc = include_str!("../README.md")]

// Bytes are cut into blocks of lines, and a feeder gives them to the step in order. Other threads may work ahead on
// later blocks.
mod blocks;
mod error;
mod feeder;
mod line_ends;
mod parallel;
mod sink;
mod spin;
mod stream;
mod ticket_lock;

pub use error::{Answered, BadCase, Error, Halt};
pub use sink::Sink;
pub use stream::Stream;
pub use ticket_lock::TicketLock;
