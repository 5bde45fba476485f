#![doc = include_str!("../README.md")]

mod advice;
mod award;
mod bitboard;
mod board;
mod draw;
mod game;
mod island;
mod lengths;
mod map;
mod names;
mod network;
#[doc(hidden)]
pub mod plain;
mod position;
mod promises;
mod read;
mod refusal;
mod replay;
#[cfg(feature = "sample")]
pub mod sample;
mod solution;

pub use advice::{Advice, Build, Cut, Run};
#[doc(hidden)]
pub use award::award;
pub use board::Board;
pub use draw::{Sketch, Span};
pub use game::{Game, Move};
pub use island::{Cell, Island};
pub use lengths::Lengths;
pub use niblick_text::Error;
pub use position::{Corner, Position, Side};
pub use read::Reader;
pub use refusal::Refusal;
pub use replay::{Replay, Standing};
pub use solution::{Solution, Trail};

/// The most roads and ships that one player may have.
pub const MAX_ROADS: usize = 72;

/// The length that the card needs unless a house rule says otherwise.
pub const DEFAULT_MINIMUM: u32 = 5;

/// The roads, and the ships, that the box holds for each player.
const PIECES_IN_BOX: usize = 15;
