//! Where one player may build.

use crate::graph::{Graph, Link};
use crate::junctions::{End, Occupant, Way};
use crate::pieces::Pieces;

/// A position as one player sees it.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub map: &'a Graph,
    pub pieces: &'a Pieces,
    pub player: u32,
}

impl<'a> Seat<'a> {
    /// The road or ship on a side.
    pub fn piece(self, corner: u32, link: Link) -> Option<&'a End> {
        self.pieces.junctions.get(corner).end_to(link.far)
    }

    /// How many roads, or ships, the player has.
    pub fn count(self, way: Way) -> usize {
        self.pieces.junctions.sides().filter(|(_, end)| end.player == self.player && end.way == way).count()
    }

    /// Whether no opponent stands on a corner.
    pub fn is_open(self, corner: u32) -> bool {
        self.pieces.junctions.get(corner).lets_pass(self.player, Way::Road, Way::Road)
    }

    /// Whether the player may build a road out of a corner.
    pub fn is_foothold(self, corner: u32) -> bool {
        let junction = self.pieces.junctions.get(corner);
        let goes_on =
            |end: &End| end.player == self.player && junction.lets_pass(self.player, end.way, Way::Road);
        junction.occupant() == Some(Occupant::Building(self.player)) || junction.ends().iter().any(goes_on)
    }

    /// Whether the player may build on a side, given a road in hand.
    pub fn may_build(self, [a, b]: [u32; 2]) -> bool {
        self.pieces.junctions.get(a).end_to(b).is_none() && (self.is_foothold(a) || self.is_foothold(b))
    }

    pub fn may_settle(self, corner: u32) -> bool {
        let junction = self.pieces.junctions.get(corner);
        junction.occupant().is_none()
            && junction.ends().iter().any(|end| end.player == self.player)
            && self.map.around(corner).iter().all(|link| !self.pieces.junctions.get(link.far).has_building())
    }
}
