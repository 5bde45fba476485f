//! A game on an island, move by move.

use std::fmt;

use crate::board;
use crate::game::Game;
use crate::island::{Cell, Island};
use crate::lengths::Lengths;
use crate::refusal::Refusal;

/// A [`Game`] whose moves are cells of an island.
///
/// ```
/// use niblick_road::{Cell, Island, Replay};
///
/// let mut replay = Replay::new(Island::Base, 1);
/// replay.play('B', Cell::new(1, 1))?;
/// assert_eq!(replay.play('R', Cell::new(1, 2))?.to_string(), "B 0  R 1  card: R");
/// # Ok::<(), niblick_road::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    island: Island,
    game: Game<u8, u8>,
    /// That of the move list, if it is a table.
    pub(crate) header: Option<Header>,
}

/// How the rows of a table hold moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub separator: char,
    pub width: usize,
    /// Which cells are the player, the line and the column.
    pub indices: [usize; 3],
}

/// The lengths and the card after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Standing {
    lengths: Lengths,
    award: Option<char>,
}

impl Replay {
    /// An empty island, on which the card needs a length of `minimum`.
    pub fn new(island: Island, minimum: u32) -> Self {
        Self { island, game: Game::with_minimum(minimum), header: None }
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.game.moves().len() > 0
    }

    /// Builds on a cell that is empty or, for a city, the player's own corner.
    pub fn play(&mut self, player: char, cell: Cell) -> Result<Standing, Refusal> {
        let chart = self.island.chart();
        let letter = board::letter(player)?;
        let at = chart.at(cell).ok_or(Refusal::NoSuchCell(self.island, cell))?;
        if cell.is_corner() {
            self.game.build_settlement(letter, at as u8)?;
        } else {
            let [a, b] = chart.ends(at);
            self.game.build_road(letter, a as u8, b as u8)?;
        }
        let mut lengths = Lengths::default();
        self.game.lengths().for_each(|(&letter, length)| lengths.add(letter, true, length as u8));
        Ok(Standing { lengths, award: self.game.holder().map(|&letter| letter.into()) })
    }
}

impl Standing {
    /// The lengths of the players who have moved.
    pub fn lengths(&self) -> &Lengths {
        &self.lengths
    }

    /// Who has the card.
    pub fn award(&self) -> Option<char> {
        self.award
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lengths.iter().try_for_each(|(player, length)| write!(f, "{player} {length}  "))?;
        match self.award {
            Some(holder) => write!(f, "card: {holder}"),
            None => write!(f, "card: nobody"),
        }
    }
}
