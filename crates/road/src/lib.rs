#![doc = include_str!("../README.md")]

// The modules come in layers, and none uses a layer below its own in this list.

// The kernels: geometry, and the search for the longest trail.
mod award;
mod bitboard;
mod island;
mod lengths;
mod limits;
mod network;
mod trails;

// The model: pieces, maps, positions and games.
mod arrays;
mod board;
mod builder;
mod corner;
mod forest;
mod game;
mod graph;
mod junctions;
mod layout;
mod map;
mod moves;
mod names;
mod pieces;
mod position;
mod refusal;
mod replay;
mod spelling;
mod table;
#[cfg(feature = "json")]
mod tally;

// What is asked of the model.
mod advice;
mod draw;
#[doc(hidden)]
pub mod plain;
mod print;
mod promises;
#[cfg(feature = "sample")]
pub mod sample;
mod saved;
mod solution;

// The readers.
mod read;

pub use advice::{Advice, Build, Cut, Run};
#[doc(hidden)]
pub use award::award;
pub use board::Board;
pub use builder::PositionBuilder;
pub use corner::{Corner, Side};
pub use draw::{Sketch, Span};
pub use game::Game;
pub use island::{Cell, Island};
pub use lengths::Lengths;
pub use limits::{DEFAULT_MINIMUM, MAX_ROADS};
pub use map::{Map, Owner};
pub use moves::Move;
pub use niblick_text::Error;
pub use position::Position;
pub use read::Reader;
pub use refusal::Refusal;
pub use replay::{Replay, Standing};
pub use solution::{Solution, Trail};

/// The model on players and corners that are numbered from 0, for bindings, which keep the names themselves.
/// This is not part of the stable API.
#[doc(hidden)]
pub mod numbered {
    pub use crate::layout::Layout;
    pub use crate::table::{Table, UNMET};
}
