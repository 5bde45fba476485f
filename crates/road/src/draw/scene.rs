//! What a picture shows, and in which colours.

use crate::corner::Corner;
use crate::graph::Placement;
use crate::island::{Chart, MAX_TEXT};
use crate::moves::Move;
use crate::position::{Charted, Named, Position, Representation};
use crate::refusal::Refusal;

/// A player's colour goes by their initial alone, so that it stays as others join. The box's six come first.
const COLORS: [(char, [u8; 3]); 26] = [
    ('R', [0xd6, 0x2f, 0x2f]),
    ('B', [0x24, 0x63, 0xd1]),
    ('O', [0xf5, 0x8f, 0x1e]),
    ('W', [0xfa, 0xfa, 0xf5]),
    ('G', [0x23, 0x82, 0x41]),
    ('Y', [0xf7, 0xd7, 0x2b]),
    ('P', [0x86, 0x42, 0xbd]),
    ('C', [0x35, 0xc4, 0xd6]),
    ('M', [0xc9, 0x2f, 0x94]),
    ('K', [0x2e, 0x30, 0x38]),
    ('N', [0x80, 0x52, 0x2c]),
    ('L', [0xa5, 0xd6, 0x3f]),
    ('A', [0xf4, 0xc2, 0x8b]),
    ('D', [0x14, 0x3d, 0x6b]),
    ('E', [0x0f, 0x9d, 0x8a]),
    ('F', [0xff, 0x7a, 0x66]),
    ('H', [0xb9, 0xa3, 0xf0]),
    ('I', [0x4b, 0x2a, 0x9b]),
    ('J', [0x14, 0x53, 0x2d]),
    ('Q', [0x8f, 0xb8, 0xf5]),
    ('S', [0xa9, 0xae, 0xb5]),
    ('T', [0x0b, 0x66, 0x72]),
    ('U', [0x7a, 0x7a, 0x1e]),
    ('V', [0xf7, 0xa8, 0xcf]),
    ('X', [0x7d, 0x12, 0x30]),
    ('Z', [0xb4, 0xf0, 0xcf]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    Road,
    Ship,
    Building,
    Knight,
}

/// An island with its players, the longest first.
pub struct Scene {
    pub chart: &'static Chart,
    pub players: Vec<Player>,
    /// Each corner, and the position's name for it.
    pub corners: Vec<(usize, Corner)>,
    /// The piece on each cell, and its player's `id`.
    cells: [Option<(u32, Piece)>; MAX_TEXT],
}

pub struct Player {
    id: u32,
    pub name: String,
    /// The capital that marks the player's pieces.
    pub initial: char,
    pub color: [u8; 3],
    /// The sides of the longest trail, in order.
    pub trail: Vec<usize>,
    pub path: Vec<usize>,
    pub has_card: bool,
}

impl Scene {
    pub fn new(position: &Position) -> Result<Self, Refusal> {
        let mut scene = match &position.form {
            Representation::Island(charted) => Self::of_board(charted),
            Representation::Own(named) => {
                let map = named.layout.map.as_ref().ok_or(Refusal::NoCoordinates)?;
                Self::of_map(named, &map.placement().ok_or(Refusal::NoIsland)?)
            }
        };
        let players = &mut scene.players;
        let award = position.award(players.iter().map(|player| (&player.name, player.trail.len() as u32)));

        for player in players.iter_mut() {
            let own = COLORS.iter().find(|(initial, _)| *initial == player.initial);
            player.color = own.map_or([0; 3], |&(_, color)| color);
            player.has_card = award.as_ref() == Some(&player.name);
        }
        players.sort_by_key(|player| (std::cmp::Reverse(player.trail.len()), !player.has_card));
        Ok(scene)
    }

    fn of_board(charted: &Charted) -> Self {
        let board = &charted.board;
        let chart = charted.board.chart();
        let corners = chart.corners().map(|at| (at, charted.corner(at))).collect();
        let mut scene = Self { chart, players: Vec::new(), corners, cells: [None; MAX_TEXT] };
        let sides = chart.sides().map(|at| (at, Piece::Road));
        for (at, piece) in sides.chain(chart.corners().map(|at| (at, Piece::Building))) {
            scene.cells[at] = board.owner(at).map(|letter| (letter.into(), piece));
        }
        board.paths().for_each(|(letter, path)| scene.add_player(letter.into(), charted.name(letter), path));
        scene
    }

    fn of_map(named: &Named, placement: &Placement) -> Self {
        let corners = placement.corners.iter().copied().zip(named.corners.iter().cloned()).collect();
        let mut scene =
            Self { chart: placement.island.chart(), players: Vec::new(), corners, cells: [None; MAX_TEXT] };
        let corner = |corner: u32| placement.corners[corner as usize];
        for piece in named.layout.pieces() {
            let (player, piece, at) = match piece {
                Move::BuildRoad(player, a, b) => (player, Piece::Road, placement.side([a, b])),
                Move::BuildShip(player, a, b) => (player, Piece::Ship, placement.side([a, b])),
                Move::BuildSettlement(player, at) => (player, Piece::Building, Some(corner(at))),
                Move::PlaceKnight(player, at) => (player, Piece::Knight, Some(corner(at))),
                Move::RemoveRoad(..) | Move::RemoveShip(..) | Move::RemoveKnight(..) => continue,
            };
            at.into_iter().for_each(|at| scene.cells[at] = Some((player, piece)));
        }
        for ((id, name), path) in (0..).zip(&named.players).zip(named.layout.joined().paths()) {
            scene.add_player(id, name.clone(), path.into_iter().map(corner).collect());
        }
        scene
    }

    fn add_player(&mut self, id: u32, name: String, path: Vec<usize>) {
        let capitals = name.chars().map(|c| c.to_ascii_uppercase()).filter(char::is_ascii_uppercase);
        let is_free = |initial: &char| self.players.iter().all(|player| player.initial != *initial);
        let initial = capitals.chain('A'..='Z').find(is_free).unwrap_or('?');
        let trail = path.windows(2).filter_map(|ends| self.chart.side_between(ends[0], ends[1])).collect();
        self.players.push(Player { id, name, initial, color: [0; 3], trail, path, has_card: false });
    }

    pub fn piece_at(&self, at: usize) -> Option<(&Player, Piece)> {
        let (id, piece) = self.cells[at]?;
        Some((self.players.iter().find(|player| player.id == id)?, piece))
    }

    /// The sides with a player's roads and ships.
    pub fn sides_of(&self, player: &Player) -> impl Iterator<Item = (usize, Piece)> {
        let own = |at: usize| self.cells[at].filter(|&(id, _)| id == player.id).map(|(_, piece)| (at, piece));
        self.chart.sides().filter_map(own)
    }

    pub fn has(&self, piece: Piece) -> bool {
        self.cells.iter().flatten().any(|&(_, other)| other == piece)
    }
}

impl Player {
    /// Whether the initial is not the whole name.
    pub fn has_long_name(&self) -> bool {
        !self.name.chars().eq([self.initial])
    }
}

/// Whether dark text reads better on a colour than light text.
pub fn is_light([red, green, blue]: [u8; 3]) -> bool {
    299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) > 140_000
}
