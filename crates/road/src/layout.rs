//! The value that every reader of a program's own board fills.

use crate::forest::{self, LOOSE, Road};
use crate::graph::Graph;
use crate::junctions::{Junctions, Occupant, Way};
use crate::limits::MAX_ROADS;
use crate::moves::Move;
use crate::pieces::Pieces;
use crate::refusal::Refusal;

/// Pieces and, if it is known, the map that they lie on. Players and corners are numbered from 0.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(crate) junctions: Junctions,
    /// How many roads and ships each player has.
    pub(crate) roads: Vec<u8>,
    pub(crate) map: Option<Graph>,
}

impl Layout {
    /// No pieces and no map, with room for those of a whole game.
    pub fn new() -> Self {
        Self { junctions: Junctions(Vec::with_capacity(80)), roads: Vec::with_capacity(8), map: None }
    }

    /// No pieces and no map, without allocating.
    #[cfg(feature = "json")]
    pub(crate) fn unreserved() -> Self {
        Self { junctions: Junctions::default(), roads: Vec::new(), map: None }
    }

    /// Says that there is a map, even if no side follows.
    pub fn start_map(&mut self) {
        self.map.get_or_insert_default();
    }

    /// Adds a side to the map. All of them come before the first piece.
    pub fn add_side(&mut self, ends: [u32; 2]) -> Result<(), Refusal> {
        self.map.get_or_insert_default().add(ends)
    }

    /// Places a piece. A building or a knight that is there already may be placed again, and a refusal changes
    /// nothing.
    #[inline(always)]
    pub fn place(&mut self, piece: Move<u32, u32>) -> Result<(), Refusal> {
        match piece {
            Move::BuildRoad(player, a, b) => self.lay(player, Way::Road, [a, b]),
            Move::BuildShip(player, a, b) => self.lay(player, Way::Ship, [a, b]),
            Move::BuildSettlement(player, corner) => self.occupy(corner, Occupant::Building(player)),
            Move::PlaceKnight(player, corner) => self.occupy(corner, Occupant::Knight(player)),
            // A layout is built from a list of pieces, so there is never one to remove.
            Move::RemoveRoad(..) => Err(Refusal::NoRoad),
            Move::RemoveShip(..) => Err(Refusal::NoShip),
            Move::RemoveKnight(..) => Err(Refusal::NoKnight),
        }
    }

    #[inline(always)]
    pub(crate) fn lay(&mut self, player: u32, way: Way, ends: [u32; 2]) -> Result<(), Refusal> {
        if ends[0] != ends[1] && self.map.as_ref().is_some_and(|map| !map.has_side(ends)) {
            return Err(Refusal::OffMap);
        }
        self.junctions.check_side(ends)?;
        let roads = self.enrol(player);
        let road = *roads;
        if usize::from(road) == MAX_ROADS {
            return Err(Refusal::TooManyRoads);
        }
        *roads += 1;
        self.junctions.lay(player, way, road, ends);
        Ok(())
    }

    #[inline]
    pub(crate) fn occupy(&mut self, corner: u32, occupant: Occupant) -> Result<(), Refusal> {
        if self.map.as_ref().is_some_and(|map| map.around(corner).is_empty()) {
            return Err(Refusal::OffMap);
        }
        self.junctions.occupy(corner, occupant)?;
        self.enrol(occupant.player());
        Ok(())
    }

    /// Gives the count of the player's roads.
    #[inline(always)]
    fn enrol(&mut self, player: u32) -> &mut u8 {
        if player as usize >= self.roads.len() {
            self.roads.resize(player as usize + 1, 0);
        }
        &mut self.roads[player as usize]
    }

    /// Each piece, as the change that places it.
    pub fn pieces(&self) -> impl Iterator<Item = Move<u32, u32>> {
        self.junctions.pieces()
    }

    /// The length of each player, up to the last one with a piece.
    pub fn lengths(&self) -> impl Iterator<Item = u32> + use<> {
        let mut lengths = vec![0; self.roads.len()];
        if forest::lengths(&self.forest(), self.junctions.0.len(), &mut lengths).is_none() {
            lengths = self.joined().networks.iter().map(|network| network.length().into()).collect();
        }
        lengths.into_iter()
    }

    /// Each road and ship, with the joints at its ends.
    fn forest(&self) -> Vec<Road> {
        let mut roads = Vec::with_capacity(self.roads.iter().map(|&count| usize::from(count)).sum());
        let mut firsts = Vec::with_capacity(self.roads.len());
        for (player, &count) in (0..).zip(&self.roads) {
            firsts.push(roads.len());
            roads.resize(roads.len() + usize::from(count), Road { player, ends: [LOOSE; 2] });
        }
        for (joint, junction) in (1..).zip(&self.junctions.0) {
            let Some(player) = junction.passer() else { continue };
            let own = &mut roads[firsts[player as usize]..];
            for end in junction.joined_ends() {
                own[usize::from(end.number / 2)].ends[usize::from(end.number % 2)] = joint;
            }
        }
        roads
    }

    /// The pieces with each player's network, for trails and for changes.
    pub(crate) fn joined(&self) -> Pieces {
        Pieces::joined(self.junctions.clone(), &self.roads)
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self::new()
    }
}
