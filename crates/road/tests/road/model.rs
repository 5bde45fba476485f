//! Pieces as plain lists, to hold games, maps and advice to.

use niblick_road::plain::{self, Piece};
use niblick_road::{Island, Move, Position, PositionBuilder};

pub type Change = Move<u8, u8>;

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// In the order of their first pieces.
    pub players: Vec<u8>,
    pub pieces: Vec<(u8, Piece<u8>)>,
    /// Each is a player and a corner.
    pub buildings: Vec<(u8, u8)>,
    pub knights: Vec<(u8, u8)>,
}

impl Model {
    /// The pieces after a change, unless it is refused.
    pub fn after(&self, change: Change) -> Option<Self> {
        let mut next = self.clone();
        let is_full = |at| self.pieces.iter().filter(|(_, piece)| piece.ends.contains(&at)).count() == 3;
        let ship = matches!(change, Move::BuildShip(..) | Move::RemoveShip(..));
        let player = match change {
            Move::BuildRoad(player, a, b) | Move::BuildShip(player, a, b) => {
                next.pieces.push((player, Piece { ends: [a, b], ship }));
                (a != b && self.on(a, b).is_none() && !is_full(a) && !is_full(b)).then_some(player)?
            }
            Move::RemoveRoad(player, a, b) | Move::RemoveShip(player, a, b) => {
                let (owner, piece) = next.pieces.remove(self.on(a, b)?);
                (owner == player && piece.ship == ship).then_some(player)?
            }
            Move::BuildSettlement(player, at) => {
                next.buildings.push((player, at));
                (self.owner(at).is_none() || self.buildings.contains(&(player, at))).then_some(player)?
            }
            Move::PlaceKnight(player, at) => {
                next.knights.push((player, at));
                self.owner(at).is_none().then_some(player)?
            }
            Move::RemoveKnight(player, at) => {
                next.knights.remove(self.knights.iter().position(|&knight| knight == (player, at))?).0
            }
            _ => unreachable!(),
        };
        next.players.extend((!self.players.contains(&player)).then_some(player));
        Some(next)
    }

    /// The index of the piece on a side.
    pub fn on(&self, a: u8, b: u8) -> Option<usize> {
        self.pieces.iter().position(|(_, piece)| piece.ends == [a, b] || piece.ends == [b, a])
    }

    pub fn owner(&self, corner: u8) -> Option<u8> {
        self.buildings.iter().chain(&self.knights).find(|&&(_, at)| at == corner).map(|&(owner, _)| owner)
    }

    pub fn length(&self, player: u8) -> u32 {
        let own = self.pieces.iter().filter(|(owner, _)| *owner == player).map(|(_, piece)| piece.clone());
        let building = |&at: &u8| {
            self.owner(at).filter(|_| !self.knights.contains(&(player, at))).map(|owner| owner == player)
        };
        plain::length(&own.collect::<Vec<_>>(), &building)
    }

    pub fn lengths(&self) -> Vec<(u8, u32)> {
        self.players.iter().map(|&player| (player, self.length(player))).collect()
    }

    pub fn position(&self, map: &[(u8, u8)]) -> Position {
        let mut builder = PositionBuilder::on_map(map.iter().copied()).unwrap();
        for &(player, Piece { ends: [a, b], ship }) in &self.pieces {
            let add = if ship { PositionBuilder::ship } else { PositionBuilder::road };
            add(&mut builder, &player.to_string(), a, b).unwrap();
        }
        self.buildings
            .iter()
            .for_each(|&(player, at)| _ = builder.building(&player.to_string(), at).unwrap());
        self.knights.iter().for_each(|&(player, at)| _ = builder.knight(&player.to_string(), at).unwrap());
        builder.build()
    }
}

/// An island's sides, with its corners numbered in reading order.
pub fn sides_of(island: Island) -> Vec<(u8, u8)> {
    let corners: Vec<_> = island.cells().filter(|cell| cell.is_corner()).collect();
    let number = |corner| corners.binary_search(&corner).unwrap() as u8;
    island.cells().filter_map(|cell| island.ends(cell)).map(|ends| ends.map(number).into()).collect()
}

/// The sides of a map and the island that they form. By the seed, it is either island under shuffled names and
/// in a shuffled order, or a random map on which up to three sides meet at a corner.
pub fn any_map(seed: u64) -> (Vec<(u8, u8)>, Option<Island>) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let island = [Some(Island::Base), Some(Island::Extended), None][seed as usize % 3];
    let mut sides = island.map_or_else(Vec::new, sides_of);
    if island.is_none() {
        let mut ends: Vec<u8> = (0..3 * rng.u8(4..24)).map(|end| end / 3).collect();
        rng.shuffle(&mut ends);
        sides.extend(ends.chunks_exact(2).map(|pair| (pair[0].min(pair[1]), pair[0].max(pair[1]))));
        sides.retain(|(a, b)| a != b);
        sides.sort();
        sides.dedup();
    }
    let mut names: Vec<u8> = (0..=255).collect();
    rng.shuffle(&mut names);
    rng.shuffle(&mut sides);
    let renamed = sides.iter().map(|&(a, b)| if rng.bool() { [a, b] } else { [b, a] });
    (renamed.map(|ends| ends.map(|end| names[usize::from(end)]).into()).collect(), island)
}
