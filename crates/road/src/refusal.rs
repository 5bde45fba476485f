use std::fmt;

use niblick_text::escape_terminal;

use crate::island::{Cell, Island};
use crate::limits::{MAX_ROADS, PIECES_IN_BOX};

/// Why a move or a question was refused. Whatever refused it is left as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// A road or a ship would run from a corner to itself.
    SameCorner,
    /// The side has a road or a ship already.
    SideTaken,
    /// Three roads and ships meet at one of the corners already.
    CornerFull,
    /// The corner has another player's building.
    CornerTaken,
    /// The player has [`MAX_ROADS`] roads and ships already.
    TooManyRoads,
    /// The player has no ship on that side.
    NoShip,
    /// The island has no such cell.
    NoSuchCell(Island, Cell),
    /// No player has this name. On a board, players are the letters `A` to `Z`.
    NoSuchPlayer(String),
    /// The position is on a map that it does not list, so it cannot be drawn or advised on.
    NoCoordinates,
    /// The position breaks one of the challenge's promises about pieces.
    #[non_exhaustive]
    BrokenPromise {
        /// A cell at fault, if the position is board text.
        cell: Option<Cell>,
        /// Which promise, and where.
        message: String,
    },
    /// The player has no road on that side.
    NoRoad,
    /// The player has no knight on that corner.
    NoKnight,
    /// A knight would share a corner with a building or with another knight.
    CornerOccupied,
    /// The piece is on a side or a corner that the position's map does not have.
    OffMap,
    /// The position's map is neither of the two islands, so it cannot be drawn.
    NoIsland,
    /// The player has more ships than the box holds, and cannot be advised.
    TooManyShips,
    /// A map has no sides.
    EmptyMap,
    /// One of a map's sides cannot be.
    #[non_exhaustive]
    BadSide {
        /// Its index among the sides, from 0.
        index: usize,
        /// What is wrong with it, in words that follow "the side".
        reason: &'static str,
    },
    /// The sizes of the arrays for a [`Map`](crate::Map), or the number of players, do not fit.
    #[non_exhaustive]
    BadShape {
        /// What was expected.
        message: String,
    },
    /// In the arrays for a [`Map`](crate::Map), an owner is no player or has too many roads.
    #[non_exhaustive]
    BadOwner {
        /// The index of the state, from 0.
        state: usize,
        /// What is wrong, and where in the state.
        message: String,
    },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::SameCorner => write!(f, "a side cannot run from a corner to itself"),
            Self::SideTaken => write!(f, "that side already has a road or a ship"),
            Self::CornerFull => write!(f, "at most three roads and ships may meet at a corner"),
            Self::CornerTaken => write!(f, "that corner already has another player's building"),
            Self::TooManyRoads => write!(f, "one player may have at most {MAX_ROADS} roads and ships"),
            Self::NoShip => write!(f, "the player has no ship on that side"),
            Self::NoSuchCell(island, cell) => {
                let widths = island.chart().widths;
                write!(f, "there is no cell {cell}: ")?;
                match widths.get(cell.line().wrapping_sub(1)) {
                    Some(width) => write!(f, "line {} of this island has columns 1 to {width}", cell.line()),
                    None => write!(f, "this island has lines 1 to {}", widths.len()),
                }
            }
            Self::NoSuchPlayer(name) => write!(f, "there is no player `{}`", escape_terminal(name)),
            Self::NoCoordinates => write!(
                f,
                "this position has no coordinates, so it cannot be drawn or advised on: \
                 that takes board text, a `map` of all sides, or a Catanatron export on the standard map"
            ),
            Self::BrokenPromise { message, .. } => f.write_str(&escape_terminal(message)),
            Self::NoRoad => write!(f, "the player has no road on that side"),
            Self::NoKnight => write!(f, "the player has no knight on that corner"),
            Self::CornerOccupied => write!(f, "a corner holds only one building or one knight"),
            Self::OffMap => write!(f, "that piece is off the map"),
            Self::NoIsland => write!(
                f,
                "this map cannot be drawn: its sides form neither the base island nor that for five to six players"
            ),
            Self::TooManyShips => write!(f, "advice is for a player with at most {PIECES_IN_BOX} ships"),
            Self::EmptyMap => write!(f, "a map needs at least one side"),
            Self::BadSide { index, reason } => write!(f, "the map's side at index {index} {reason}"),
            Self::BadShape { message } => f.write_str(message),
            Self::BadOwner { state, message } => write!(f, "state {state}: {message}"),
        }
    }
}

impl std::error::Error for Refusal {}
