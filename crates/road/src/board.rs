use std::fmt;

use crate::bitboard;
use crate::island::{Cell, Chart, EMPTY, Island, MAX_TEXT};
use crate::lengths::Lengths;
use crate::limits::MAX_ROADS;
use crate::network::{NO_END, Network};
use crate::refusal::Refusal;
use crate::trails::Trails;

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
        // Only the larger island has enough sides for a player to pass the limit on roads.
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

    pub(crate) fn keeps_promises(&self) -> bool {
        bitboard::keeps_promises(self.island, &self.text)
    }

    /// The board that `text` starts with. The caller has checked that it is tidy.
    pub(crate) fn from_tidy(island: Island, text: &[u8]) -> Self {
        let mut board = Self::new(island);
        let size = island.chart().size;
        board.text[..size].copy_from_slice(&text[..size]);
        board.text.make_ascii_uppercase();
        board
    }

    pub(crate) fn chart(&self) -> &'static Chart {
        self.island.chart()
    }

    pub(crate) fn owner(&self, at: usize) -> Option<u8> {
        Some(self.text[at]).filter(|&letter| letter != EMPTY)
    }

    /// The board with one more piece. The caller keeps to the limit on roads.
    #[cfg(any(feature = "json", feature = "sample"))]
    pub(crate) fn with(&self, at: usize, letter: u8) -> Self {
        let mut board = self.clone();
        board.text[at] = letter;
        board
    }

    /// Whether a player, as a capital, has a piece.
    pub(crate) fn has(&self, player: char) -> bool {
        self.text.contains(&(player as u8))
    }

    pub(crate) fn roads(&self, letter: u8) -> impl Iterator<Item = usize> {
        self.chart().sides().filter(move |&side| self.text[side] == letter)
    }

    /// Whether a player's trail may pass through a corner.
    fn is_open(&self, corner: usize, letter: u8) -> bool {
        self.owner(corner).is_none_or(|owner| owner == letter)
    }

    /// Each player with the corners of their longest trail.
    pub(crate) fn paths(&self) -> impl Iterator<Item = (u8, Vec<usize>)> {
        let mut trails = self.trails();
        self.lengths().iter().map(move |(letter, length)| {
            let mut path = Vec::new();
            self.follow(&mut trails, letter as u8, length, |corner| path.push(corner));
            (letter as u8, path)
        })
    }

    #[inline]
    pub(crate) fn trails(&self) -> Trails {
        Trails::new(self.island, &self.text)
    }

    /// Visits the corners of a player's longest trail, given its length.
    #[inline]
    pub(crate) fn follow(&self, trails: &mut Trails, letter: u8, length: u32, visit: impl FnMut(usize)) {
        match trails.corners(letter, length as usize) {
            Some(corners) => corners.for_each(visit),
            None => self.path_in_network(letter, length).into_iter().for_each(visit),
        }
    }

    fn path_in_network(&self, letter: u8, length: u32) -> Vec<usize> {
        let (network, corners) = self.network(letter);
        network.route(length as u8).ends().map(|end| corners[usize::from(end)].into()).collect()
    }

    /// A player's roads in reading order, and the corner at each of their ends.
    fn network(&self, letter: u8) -> (Network, [u8; 2 * MAX_ROADS]) {
        let mut network = Network::default();
        let mut corners = [0; 2 * MAX_ROADS];
        let mut ends_at = [[NO_END; 3]; MAX_TEXT];
        for side in self.roads(letter) {
            let Some(road) = network.add() else { break };
            for (end, corner) in (2 * road..).zip(self.chart().ends(side)) {
                corners[usize::from(end)] = corner as u8;
                let [a, b, _] = ends_at[corner];
                ends_at[corner][usize::from(a != NO_END) + usize::from(b != NO_END)] = end;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sample;

    #[test]
    fn the_trails_on_the_text_are_those_of_the_networks() {
        let mut rng = fastrand::Rng::with_seed(1);
        for seed in 0..3000 {
            let island = [Island::Base, Island::Extended][seed as usize % 2];
            let mut board = sample::board(island, rng.usize(2..7), seed);
            // Scattered roads make rings, and networks of more than a few roads.
            let extra = rng.u8(..80) * u8::from(seed % 3 == 0);
            let player = rng.choice(['R', 'Z']);
            island.cells().filter(|_| rng.u8(..) < extra).for_each(|cell| _ = board.set(cell, player));
            for (letter, path) in board.paths() {
                assert_eq!(
                    path,
                    board.path_in_network(letter, board.lengths().get(letter.into())),
                    "{board:?}"
                );
            }
        }
    }
}
