use std::fmt;
use std::str::FromStr;

use crate::island::{Chart, MAX_TEXT};
use crate::network::Network;
use crate::{Cell, Error, Island, Lengths, MAX_ROADS, Refusal, bitboard, read};

pub(crate) const EMPTY: u8 = b'_';

/// Pieces on one of the two islands, with the letters `A` to `Z` as players.
///
/// It parses from board text and displays as board text.
///
/// ```
/// use niblick_road::{Board, Cell, Island};
///
/// let mut board = Board::new(Island::Base);
/// board.set(Cell::new(1, 2), Some('R'))?;
/// board.set(Cell::new(1, 4), Some('R'))?;
/// assert_eq!(board.lengths().get('R'), 2);
/// assert!(board.to_string().starts_with("_R_R_________\n____\n"));
/// # Ok::<(), niblick_road::Refusal>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    island: Island,
    /// The board is its own text, which is what the tuned path reads.
    text: [u8; MAX_TEXT],
}

impl Board {
    /// An island without pieces.
    pub fn new(island: Island) -> Self {
        Self { island, text: island.chart().empty }
    }

    /// The board's island.
    pub fn island(&self) -> Island {
        self.island
    }

    /// The player whose piece is on a cell.
    pub fn get(&self, cell: Cell) -> Option<char> {
        self.owner(self.chart().at(cell)?).map(char::from)
    }

    /// Puts a player's piece on a cell, whatever was there, or with `None` empties it.
    pub fn set(&mut self, cell: Cell, player: Option<char>) -> Result<(), Refusal> {
        let at = self.chart().at(cell).ok_or(Refusal::NoSuchCell(self.island, cell))?;
        let letter = player.map_or(Ok(EMPTY), letter)?;
        // The base island has no room for too many.
        let may_pass_limit = self.island != Island::Base && !cell.is_corner() && letter != EMPTY;
        if may_pass_limit && self.text[at] != letter && self.roads(letter).count() == MAX_ROADS {
            return Err(Refusal::TooManyRoads);
        }
        self.text[at] = letter;
        Ok(())
    }

    /// Every player's length. It allocates nothing.
    pub fn lengths(&self) -> Lengths {
        // A board's own text is always tidy.
        bitboard::lengths(self.island, &self.text).unwrap_or_default()
    }

    /// The board that `text` starts with. The caller has checked that it is tidy.
    pub(crate) fn from_tidy(island: Island, text: &[u8]) -> Self {
        let (mut board, size) = (Self::new(island), island.chart().size);
        board.text[..size].copy_from_slice(&text[..size]);
        board
    }

    pub(crate) fn chart(&self) -> &'static Chart {
        self.island.chart()
    }

    pub(crate) fn owner(&self, at: usize) -> Option<u8> {
        Some(self.text[at]).filter(|&letter| letter != EMPTY)
    }

    /// The board with one more piece. The caller keeps to the limit on roads.
    pub(crate) fn with(&self, at: usize, letter: u8) -> Self {
        let mut board = self.clone();
        board.text[at] = letter;
        board
    }

    pub(crate) fn roads(&self, letter: u8) -> impl Iterator<Item = usize> {
        self.chart().sides().filter(move |&side| self.text[side] == letter)
    }

    /// Whether a player's trail may pass through a corner.
    pub(crate) fn is_open(&self, corner: usize, letter: u8) -> bool {
        self.owner(corner).is_none_or(|owner| owner == letter)
    }

    /// A player's roads in reading order, and the corner at each of their ends.
    pub(crate) fn network(&self, letter: u8) -> (Network, [u8; 2 * MAX_ROADS]) {
        let (mut network, mut corners) = (Network::default(), [0; 2 * MAX_ROADS]);
        let mut ends_at = [[None; 3]; MAX_TEXT];
        for side in self.roads(letter) {
            let Some(road) = network.add() else { break };
            for (end, corner) in (2 * road..).zip(self.chart().ends(side)) {
                corners[usize::from(end)] = corner as u8;
                ends_at[corner] = match ends_at[corner] {
                    [None, ..] => [Some(end), None, None],
                    [a, None, _] => [a, Some(end), None],
                    [a, b, _] => [a, b, Some(end)],
                };
                network.join(ends_at[corner], |_, _| self.is_open(corner, letter));
            }
        }
        (network, corners)
    }
}

/// A player on a board, from a letter in either case.
pub(crate) fn letter(player: char) -> Result<u8, Refusal> {
    let letter = player.is_ascii_alphabetic().then(|| player.to_ascii_uppercase() as u8);
    letter.ok_or_else(|| Refusal::NoSuchPlayer(player.into()))
}

impl FromStr for Board {
    type Err = Error;

    /// Reads one board, saved or pasted in any of the usual ways.
    fn from_str(text: &str) -> Result<Self, Error> {
        read::one_board(text)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.text[..self.chart().size]))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Board(\n{self}\n)")
    }
}
