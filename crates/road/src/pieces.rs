//! Pieces on any map, with each player's network kept joined as they come and go.

use std::hint::select_unpredictable;

use crate::junctions::{End, Junction, Junctions, Occupant, Way};
use crate::limits::MAX_ROADS;
use crate::moves::Move;
use crate::network::{NO_END, Network};
use crate::refusal::Refusal;

/// What a change did, as far as lengths and undoing go.
#[derive(Clone, Copy, Debug)]
pub enum Effect {
    /// Nothing changed, as when a settlement becomes a city.
    None,
    /// The player's network has this road more.
    Laid { player: u32, road: u8 },
    /// The length of this player, if any, may have changed.
    Other(Option<u32>),
}

#[derive(Clone, Debug)]
pub struct Pieces {
    pub junctions: Junctions,
    pub networks: Vec<Network>,
}

/// Joins a player's ends at a corner anew.
#[inline(always)]
fn join(junction: &Junction, player: u32, network: &mut Network) {
    let own = |slot: usize| {
        let end = &junction.slots[slot];
        select_unpredictable(end.player == player, end.number, NO_END)
    };
    network.join([own(0), own(1), own(2)], |a, b| junction.joins(a, b));
}

impl Pieces {
    /// Joins the networks of players whose roads are numbered from 0, given how many each has.
    pub fn joined(junctions: Junctions, roads: &[u8]) -> Self {
        let mut networks: Vec<_> = roads.iter().map(|&roads| Network::with_roads(roads)).collect();
        for junction in &junctions.0 {
            if let Some(player) = junction.passer() {
                join(junction, player, &mut networks[player as usize]);
            }
        }
        Self { junctions, networks }
    }

    /// Changes one piece. A refusal changes none, though it may leave room made for a new player.
    #[inline(always)]
    pub fn apply(&mut self, change: Move<u32, u32>) -> Result<Effect, Refusal> {
        match change {
            Move::BuildRoad(player, a, b) => self.build(player, Way::Road, [a, b]),
            Move::BuildShip(player, a, b) => self.build(player, Way::Ship, [a, b]),
            Move::RemoveRoad(player, a, b) => self.remove(player, Way::Road, [a, b]),
            Move::RemoveShip(player, a, b) => self.remove(player, Way::Ship, [a, b]),
            Move::BuildSettlement(player, corner) => self.occupy(corner, Occupant::Building(player)),
            Move::PlaceKnight(player, corner) => self.occupy(corner, Occupant::Knight(player)),
            Move::RemoveKnight(player, corner) => match self.junctions.get(corner).occupant() {
                Some(Occupant::Knight(owner)) if owner == player => Ok(self.vacate(corner, player)),
                _ => Err(Refusal::NoKnight),
            },
        }
    }

    /// Takes back the last change, which had an effect.
    #[inline]
    pub fn revert(&mut self, change: Move<u32, u32>) {
        // The place is as a removed piece left it, so putting that back cannot be refused.
        match change {
            Move::BuildRoad(_, a, b) | Move::BuildShip(_, a, b) => self.clear([a, b]),
            Move::RemoveRoad(player, a, b) => _ = self.build(player, Way::Road, [a, b]),
            Move::RemoveShip(player, a, b) => _ = self.build(player, Way::Ship, [a, b]),
            Move::BuildSettlement(player, at) | Move::PlaceKnight(player, at) => _ = self.vacate(at, player),
            Move::RemoveKnight(player, at) => _ = self.occupy(at, Occupant::Knight(player)),
        }
    }

    #[inline]
    fn enrol(&mut self, player: u32) {
        if player as usize >= self.networks.len() {
            self.networks.resize_with(player as usize + 1, Network::default);
        }
    }

    #[inline]
    fn build(&mut self, player: u32, way: Way, ends: [u32; 2]) -> Result<Effect, Refusal> {
        self.junctions.check_side(ends)?;
        self.enrol(player);
        let network = &mut self.networks[player as usize];
        let Some(road) = network.add() else { return Err(Refusal::TooManyRoads) };
        self.junctions.lay(player, way, road, ends);
        ends.iter().for_each(|&corner| join(self.junctions.get(corner), player, network));
        Ok(Effect::Laid { player, road })
    }

    fn remove(&mut self, player: u32, way: Way, [a, b]: [u32; 2]) -> Result<Effect, Refusal> {
        if self.junctions.get(a).end_to(b).is_none_or(|end| end.player != player || end.way != way) {
            return Err(if way == Way::Road { Refusal::NoRoad } else { Refusal::NoShip });
        }
        self.clear([a, b]);
        Ok(Effect::Other(Some(player)))
    }

    /// Empties a side that has a piece.
    #[inline]
    fn clear(&mut self, [a, b]: [u32; 2]) {
        for (corner, far) in [(a, b), (b, a)] {
            let junction = self.junctions.get_mut(corner);
            let End { player, number, .. } = junction.take(far);
            let network = &mut self.networks[player as usize];
            network.remove(number / 2);
            join(junction, player, network);
        }
    }

    fn occupy(&mut self, corner: u32, occupant: Occupant) -> Result<Effect, Refusal> {
        self.enrol(occupant.player());
        match (self.junctions.occupy(corner, occupant)?, occupant) {
            (true, _) => Ok(self.rejoin(corner, occupant.player())),
            (false, Occupant::Building(_)) => Ok(Effect::None),
            (false, Occupant::Knight(_)) => Err(Refusal::CornerOccupied),
        }
    }

    fn vacate(&mut self, corner: u32, player: u32) -> Effect {
        self.junctions.get_mut(corner).set_occupant(None);
        self.rejoin(corner, player)
    }

    /// Joins a corner anew after a player's building or knight has come or gone.
    fn rejoin(&mut self, corner: u32, player: u32) -> Effect {
        let junction = self.junctions.get(corner);
        let Some(passer) = junction.passer() else { return Effect::Other(None) };
        join(junction, passer, &mut self.networks[passer as usize]);
        // A player's own building changes only whether a road joins a ship.
        let has_ship = junction.ends().iter().any(|end| end.way == Way::Ship);
        Effect::Other((passer != player || has_ship).then_some(passer))
    }

    /// What a player's length, which is now `before`, would be with one more road.
    #[inline]
    pub fn length_with_road(&self, player: u32, [a, b]: [u32; 2], before: u8) -> Result<u8, Refusal> {
        self.junctions.check_side([a, b])?;
        let Some(network) = self.networks.get(player as usize) else { return Ok(1) };
        let joined = |corner: u32| {
            let junction = self.junctions.get(corner);
            let joins = |end: &End| (end.player == player) & junction.lets_pass(player, Way::Road, end.way);
            let number = |end: &End| select_unpredictable(joins(end), end.number, NO_END);
            [number(&junction.slots[0]), number(&junction.slots[1])]
        };
        if let Some(length) = network.length_if_joined([joined(a), joined(b)], before) {
            return Ok(length);
        }
        let mut network = *network;
        let Some(road) = network.add() else { return Err(Refusal::TooManyRoads) };
        for (corner, far, number) in [(a, b, 2 * road), (b, a, 2 * road + 1)] {
            let mut junction = *self.junctions.get(corner);
            junction.push(End { player, far, way: Way::Road, number });
            join(&junction, player, &mut network);
        }
        Ok(network.length_with(road, before))
    }

    /// The corners along one longest trail of a player whose length is known.
    pub fn path(&self, player: u32, length: u8) -> Vec<u32> {
        let mut corners = [0; 2 * MAX_ROADS];
        let own = self.junctions.ends().filter(|(_, end)| end.player == player);
        own.for_each(|(corner, end)| corners[usize::from(end.number)] = corner);
        self.networks[player as usize].route(length).ends().map(|end| corners[usize::from(end)]).collect()
    }

    /// The corners along one longest trail of each player.
    pub fn paths(&self) -> Vec<Vec<u32>> {
        let mut corners = vec![[0; 2 * MAX_ROADS]; self.networks.len()];
        for (corner, end) in self.junctions.ends() {
            corners[end.player as usize][usize::from(end.number)] = corner;
        }
        let path = |(network, corners): (&Network, [u32; 2 * MAX_ROADS])| {
            network.longest().ends().map(|end| corners[usize::from(end)]).collect()
        };
        self.networks.iter().zip(corners).map(path).collect()
    }
}
