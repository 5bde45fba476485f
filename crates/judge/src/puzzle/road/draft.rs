//! A board that is being generated or shrunk, and may not be a valid input yet.

use std::ops::{Index, IndexMut};

use niblick_road::{Board, Island, Position, sample};

use super::map::MAP;

pub(super) const EMPTY: u8 = b'_';

/// Board text. A cell is an offset into it.
#[derive(Clone)]
pub(crate) struct DraftBoard(Vec<u8>);

impl Index<usize> for DraftBoard {
    type Output = u8;

    fn index(&self, cell: usize) -> &u8 {
        &self.0[cell]
    }
}

impl IndexMut<usize> for DraftBoard {
    fn index_mut(&mut self, cell: usize) -> &mut u8 {
        &mut self.0[cell]
    }
}

impl DraftBoard {
    pub(super) fn of(text: &str) -> Self {
        Self(text.into())
    }

    pub(super) fn empty() -> Self {
        Self::of(&MAP.text)
    }

    pub(super) fn text(&self) -> String {
        String::from_utf8_lossy(&self.0).into_owned()
    }

    /// The end of a game between this many players.
    pub(super) fn realistic(seed: u64, players: usize) -> Self {
        Self::of(&format!("{}\n", sample::board(Island::Base, players, seed)))
    }

    fn board(&self) -> Board {
        self.text().parse().expect("a draft changes only the cells of board text")
    }

    pub(super) fn length(&self, player: u8) -> usize {
        self.board().lengths().get(player.into()) as usize
    }

    pub(super) fn answer(&self) -> String {
        self.board().lengths().to_string()
    }

    /// The promises about pieces, and unless `beyond` that some road exists. No draft has too many players.
    pub(super) fn keeps_promises(&self, beyond: bool) -> bool {
        let board = self.board();
        (beyond || board.lengths().longest() > 0) && Position::from(board).check_promises().is_ok()
    }

    /// The cells that hold a piece, in reading order.
    pub(super) fn pieces(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&cell| self[cell].is_ascii_uppercase())
    }

    pub(super) fn players(&self) -> Vec<u8> {
        let mut players: Vec<_> = self.pieces().map(|cell| self[cell]).collect();
        players.sort_unstable();
        players.dedup();
        players
    }

    /// Who has built on a corner.
    pub(super) fn owner(&self, corner: usize) -> u8 {
        self[MAP.corners[corner].cell]
    }

    /// The sides at a corner that hold this piece.
    pub(super) fn sides_at(&self, corner: usize, piece: u8) -> impl Iterator<Item = usize> {
        MAP.corners[corner].sides.iter().copied().filter(move |&side| self[MAP.sides[side].cell] == piece)
    }

    pub(super) fn degree(&self, player: u8, corner: usize) -> usize {
        self.sides_at(corner, player).count()
    }

    pub(super) fn roads(&self, player: u8) -> usize {
        MAP.sides.iter().filter(|side| self[side.cell] == player).count()
    }

    /// The corners that a player's roads touch.
    pub(super) fn corners_of(&self, player: u8) -> Vec<usize> {
        (0..MAP.corners.len()).filter(|&corner| self.degree(player, corner) > 0).collect()
    }

    /// The cells of a player's roads that lead nowhere.
    pub(super) fn loose_ends(&self, player: u8) -> Vec<usize> {
        let loose = |corner: &usize| self.degree(player, *corner) == 1;
        let sides = MAP.sides.iter().filter(|side| self[side.cell] == player && side.ends.iter().any(loose));
        sides.map(|side| side.cell).collect()
    }

    /// The corners of each of a player's networks.
    pub(super) fn networks(&self, player: u8) -> Vec<Vec<usize>> {
        let mut unseen = self.corners_of(player);
        let mut networks = Vec::new();
        while let Some(start) = unseen.pop() {
            let mut network = vec![start];
            let mut next = 0;
            while let Some(&corner) = network.get(next) {
                let joined = |other: &mut usize| {
                    self.sides_at(corner, player).any(|side| MAP.sides[side].across(corner) == *other)
                };
                network.extend(unseen.extract_if(.., joined));
                next += 1;
            }
            networks.push(network);
        }
        networks
    }

    /// Whether neither this corner nor a neighbouring one has a building.
    pub(super) fn has_room(&self, corner: usize) -> bool {
        MAP.corners[corner]
            .sides
            .iter()
            .flat_map(|&side| MAP.sides[side].ends)
            .all(|end| self.owner(end) == EMPTY)
    }

    pub(super) fn without(&self, goes: impl Fn(usize) -> bool) -> Self {
        let mut rest = self.clone();
        self.pieces().filter(|&cell| goes(cell)).for_each(|cell| rest[cell] = EMPTY);
        rest
    }

    /// Every board on which a player has one more road, which touches its others or the corner `start`.
    pub(super) fn with_one_more_road(&self, player: u8, start: usize) -> Vec<Self> {
        let corners = self.corners_of(player).into_iter().chain([start]);
        let build = |side: usize| {
            let mut board = self.clone();
            board[MAP.sides[side].cell] = player;
            board
        };
        corners.flat_map(|corner| self.sides_at(corner, EMPTY)).map(build).collect()
    }

    pub(super) fn renamed(&self, player: u8, name: u8) -> Self {
        Self(self.0.iter().map(|&piece| if piece == player { name } else { piece }).collect())
    }

    /// Gives a building to each network that has lost its own, moving one that has lost its roads if it can.
    pub(super) fn repair(&mut self) {
        for player in self.players() {
            for network in self.networks(player) {
                if network.iter().any(|&corner| self.owner(corner) == player) {
                    continue;
                }
                let stranded =
                    |&corner: &usize| self.owner(corner) == player && self.degree(player, corner) == 0;
                if let Some(corner) = (0..MAP.corners.len()).find(stranded) {
                    self[MAP.corners[corner].cell] = EMPTY;
                }
                if let Some(&corner) = network.iter().find(|&&corner| self.has_room(corner)) {
                    self[MAP.corners[corner].cell] = player;
                }
            }
        }
    }
}
