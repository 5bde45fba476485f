use std::fmt;

use niblick_text::escape_terminal;

use crate::{Cell, Island, MAX_ROADS};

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
    /// The position is on a map of the caller's own, so it cannot be drawn or advised on.
    NoCoordinates,
    /// The position breaks one of the challenge's promises about pieces.
    #[non_exhaustive]
    BrokenPromise {
        /// A cell at fault, if the position is board text.
        cell: Option<Cell>,
        /// Which promise, and where.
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
                 that takes board text, or a Catanatron export on the standard map"
            ),
            Self::BrokenPromise { message, .. } => f.write_str(&escape_terminal(message)),
        }
    }
}

impl std::error::Error for Refusal {}
