//! Seeded games that look like real ones and keep the challenge's promises about pieces.
//!
//! The same seed gives the same game within one release. They may become more lifelike in a later one.

use fastrand::Rng;

use crate::board::Board;
use crate::island::{Cell, Island};
use crate::limits::PIECES_IN_BOX;

/// The colours of the box and its extension.
const PLAYERS: &[u8] = b"RBOWGY";

/// The moves of one game between two to six players.
pub fn moves(island: Island, players: usize, seed: u64) -> Vec<(char, Cell)> {
    let mut table = Table { board: Board::new(island), moves: Vec::new(), rng: Rng::with_seed(seed) };
    let players = &PLAYERS[..players.clamp(2, PLAYERS.len())];
    for &player in players.iter().chain(players.iter().rev()) {
        table.open(player);
    }
    // Some players draw far more brick and lumber than others.
    let incomes: Vec<u8> = players.iter().map(|_| table.rng.u8(5..100)).collect();
    for _ in 0..table.rng.u64(8..24) {
        for (&player, &income) in players.iter().zip(&incomes) {
            if table.rng.u8(..100) < income {
                table.build(player);
            }
        }
    }
    table.moves
}

/// The last position of the game that [`moves`] plays.
pub fn board(island: Island, players: usize, seed: u64) -> Board {
    let pieces = moves(island, players, seed).into_iter();
    pieces.fold(Board::new(island), |board, (player, cell)| match island.chart().at(cell) {
        Some(at) => board.with(at, player as u8),
        None => board,
    })
}

struct Table {
    board: Board,
    moves: Vec<(char, Cell)>,
    rng: Rng,
}

impl Table {
    /// A first settlement and its road.
    fn open(&mut self, player: u8) {
        let chart = self.board.chart();
        let sites = chart.corners().filter(|&corner| self.board.has_room_at(corner)).collect();
        if let Some(corner) = self.place(player, sites) {
            self.place(player, chart.around(corner).map(|(side, _)| side).collect());
        }
    }

    fn build(&mut self, player: u8) {
        let sites: Vec<_> = self.board.settlement_sites(player).collect();
        if !sites.is_empty() && self.rng.u8(..4) == 0 {
            self.place(player, sites);
        } else if self.board.roads(player).count() < PIECES_IN_BOX {
            self.place(player, self.board.road_sites(player).collect());
        }
    }

    fn place(&mut self, player: u8, sites: Vec<usize>) -> Option<usize> {
        // A draw of a `usize` would give other games in WebAssembly.
        let at = (!sites.is_empty()).then(|| sites[self.rng.u64(..sites.len() as u64) as usize])?;
        self.board = self.board.with(at, player);
        self.moves.push((player.into(), self.board.chart().cell(at)));
        Some(at)
    }
}

impl Board {
    /// Whether a player may build a road out of this corner.
    fn is_foothold(&self, corner: usize, letter: u8) -> bool {
        self.owner(corner).map_or_else(|| self.has_road_at(corner, letter), |owner| owner == letter)
    }

    fn has_road_at(&self, corner: usize, letter: u8) -> bool {
        self.chart().around(corner).any(|(side, _)| self.owner(side) == Some(letter))
    }

    /// The sides on which a player may build, given a road in hand.
    fn road_sites(&self, letter: u8) -> impl Iterator<Item = usize> {
        let reached = move |side| self.chart().ends(side).iter().any(|&end| self.is_foothold(end, letter));
        self.chart().sides().filter(move |&side| self.owner(side).is_none() && reached(side))
    }

    /// Whether a corner and its neighbours are all empty.
    fn has_room_at(&self, corner: usize) -> bool {
        self.owner(corner).is_none() && self.chart().around(corner).all(|(_, far)| self.owner(far).is_none())
    }

    fn settlement_sites(&self, letter: u8) -> impl Iterator<Item = usize> {
        self.chart()
            .corners()
            .filter(move |&corner| self.has_room_at(corner) && self.has_road_at(corner, letter))
    }
}
