use std::hash::{BuildHasherDefault, Hash};

use rustc_hash::FxHasher;

use crate::award::award;
use crate::map::{self, Map, Way};
use crate::names::Names;
use crate::{DEFAULT_MINIMUM, Refusal};

/// Room for a whole game of six, so that its moves allocate nothing.
const PLAYERS: usize = 6;
const CORNERS: usize = 112;
const MOVES: usize = 192;

/// The lengths and the card of a game in progress, on any map.
///
/// `P` and `C` are the caller's own types for players and corners. A move recounts only a player whose trail it
/// can change, and a refused move changes nothing. Where pieces may be built is the caller's business.
///
/// ```
/// use niblick_road::Game;
///
/// let mut game = Game::new();
/// for corner in 0..5 {
///     game.build_road("red", corner, corner + 1)?;
/// }
/// assert_eq!(game.holder(), Some(&"red"));
/// assert_eq!(game.length_with_road("red", 5, 6)?, 6);
///
/// game.build_settlement("blue", 2)?;
/// assert_eq!((game.length("red"), game.holder()), (3, None));
/// game.undo();
/// assert_eq!((game.length("red"), game.holder()), (5, Some(&"red")));
/// # Ok::<(), niblick_road::Refusal>(())
/// ```
#[derive(Debug)]
pub struct Game<P, C> {
    players: Vec<(P, u8)>,
    corners: Names<C, BuildHasherDefault<FxHasher>>,
    map: Map,
    holder: Option<u32>,
    minimum: u32,
    history: Vec<Past>,
}

/// A move of a [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Move<P, C> {
    /// A player builds a road between two corners.
    BuildRoad(P, C, C),
    /// A player builds a ship between two corners.
    BuildShip(P, C, C),
    /// A player takes their ship off the side between two corners.
    RemoveShip(P, C, C),
    /// A player builds a settlement, or on their own corner a city.
    BuildSettlement(P, C),
}

/// A move, and what undoing it must bring back.
#[derive(Clone, Copy, Debug)]
struct Past {
    played: Move<u32, u32>,
    /// The player whose length it may have changed, and that length before.
    recounted: Option<(u32, u8)>,
    holder: Option<u32>,
    first_of_player: bool,
    city: bool,
}

impl<P: PartialEq, C: Clone + Eq + Hash> Game<P, C> {
    /// A game without pieces, in which the card needs a length of 5.
    pub fn new() -> Self {
        Self::with_minimum(DEFAULT_MINIMUM)
    }

    /// A game without pieces, in which the card needs a length of `minimum`.
    pub fn with_minimum(minimum: u32) -> Self {
        Self {
            players: Vec::with_capacity(PLAYERS),
            corners: Names::with_capacity(CORNERS),
            map: Map { junctions: Vec::with_capacity(CORNERS), networks: Vec::with_capacity(PLAYERS) },
            holder: None,
            minimum,
            history: Vec::with_capacity(MOVES),
        }
    }

    /// Builds a road between two corners.
    pub fn build_road(&mut self, player: P, a: C, b: C) -> Result<(), Refusal> {
        self.play(Move::BuildRoad(player, a, b))
    }

    /// Builds a ship between two corners. A trail changes between road and ship only at its own building.
    pub fn build_ship(&mut self, player: P, a: C, b: C) -> Result<(), Refusal> {
        self.play(Move::BuildShip(player, a, b))
    }

    /// Takes one of the player's ships off the map. This is a move of its own, after which the card may pass.
    pub fn remove_ship(&mut self, player: P, a: C, b: C) -> Result<(), Refusal> {
        self.play(Move::RemoveShip(player, a, b))
    }

    /// Builds on a corner that is empty or, for a city, the player's own.
    pub fn build_settlement(&mut self, player: P, corner: C) -> Result<(), Refusal> {
        self.play(Move::BuildSettlement(player, corner))
    }

    /// Plays any move.
    #[inline]
    pub fn play(&mut self, played: Move<P, C>) -> Result<(), Refusal> {
        let known = self.players.len();
        let played =
            played.map(|player| enrol(&mut self.players, player), |corner| self.corners.number(corner));
        self.map.fit(self.players.len(), self.corners.names.len());
        let city =
            matches!(played, Move::BuildSettlement(_, at) if self.map.junctions[at as usize].owner.is_some());
        let counted = self.apply(played).inspect_err(|_| self.keep_players(known))?;
        let recounted = counted.map(|(player, length)| (player, self.set_length(player, length)));
        let first_of_player = self.players.len() > known;
        self.history.push(Past { played, recounted, holder: self.holder, first_of_player, city });
        if recounted != counted {
            let lengths = self.players.iter().map(|&(_, length)| length.into());
            self.holder = award((0..).zip(lengths), self.holder, self.minimum);
        }
        Ok(())
    }

    /// Takes back the last move, with the card. It gives `false` if there is none.
    pub fn undo(&mut self) -> bool {
        let Some(past) = self.history.pop() else { return false };
        match past.played {
            Move::BuildRoad(_, a, b) | Move::BuildShip(_, a, b) => self.map.clear(a, b),
            // The side is as the ship left it, so this cannot be refused.
            Move::RemoveShip(player, a, b) => _ = self.map.build(player, Way::Ship, a, b),
            Move::BuildSettlement(player, corner) => self.map.set_owner(corner, past.city.then_some(player)),
        }
        if let Some((player, length)) = past.recounted {
            self.set_length(player, length);
        }
        self.keep_players(self.players.len() - usize::from(past.first_of_player));
        self.holder = past.holder;
        true
    }

    /// A player's length, which is 0 for anyone without a road.
    #[inline]
    pub fn length(&self, player: P) -> u32 {
        self.players.iter().find(|(known, _)| *known == player).map_or(0, |&(_, length)| length.into())
    }

    /// Each player who has moved and their length, in the order of their first moves.
    pub fn lengths(&self) -> impl ExactSizeIterator<Item = (&P, u32)> {
        self.players.iter().map(|(player, length)| (player, (*length).into()))
    }

    /// Who has the card.
    pub fn holder(&self) -> Option<&P> {
        self.holder.map(|holder| &self.players[holder as usize].0)
    }

    /// The length that the card needs.
    pub fn minimum(&self) -> u32 {
        self.minimum
    }

    /// What the player's length would be with one more road.
    pub fn length_with_road(&self, player: P, a: C, b: C) -> Result<u32, Refusal> {
        if a == b {
            return Err(Refusal::SameCorner);
        }
        let player =
            self.players.iter().position(|(known, _)| *known == player).unwrap_or(self.players.len());
        let mut network = self.map.networks.get(player).copied().unwrap_or_default();
        // A corner that the game has not met is empty, and has no number yet.
        let (a, b) = (self.corners.get(&a).unwrap_or(u32::MAX), self.corners.get(&b).unwrap_or(u32::MAX));
        let junction = |corner: u32| self.map.junctions.get(corner as usize).copied().unwrap_or_default();
        let (mut at_a, mut at_b) = (junction(a), junction(b));
        let road = map::lay(&mut network, [(a, &mut at_a), (b, &mut at_b)], player as u32, Way::Road)?;
        Ok(network.length_with(road, self.players.get(player).map_or(0, |&(_, length)| length)).into())
    }

    /// The corners of one of the player's longest trails, in order.
    pub fn path(&self, player: P) -> Vec<C> {
        let Some(player) = self.players.iter().position(|(known, _)| *known == player) else {
            return Vec::new();
        };
        let corners = &self.map.corners_of_ends()[player];
        let route = self.map.networks[player].route(self.players[player].1);
        route.ends().map(|end| self.corners.names[corners[usize::from(end)] as usize].clone()).collect()
    }

    /// The moves so far. Playing them in a new game gives the same game.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move<&P, &C>> {
        let (players, corners) = (&self.players, &self.corners.names);
        let named = |past: &Past| past.played.map(|p| &players[p as usize].0, |c| &corners[c as usize]);
        self.history.iter().map(named)
    }

    /// Changes the map, and gives the new length of the one player whom that can affect.
    #[inline]
    fn apply(&mut self, played: Move<u32, u32>) -> Result<Option<(u32, u8)>, Refusal> {
        let recount = match played {
            Move::BuildRoad(player, a, b) | Move::BuildShip(player, a, b) => {
                let way = if matches!(played, Move::BuildRoad(..)) { Way::Road } else { Way::Ship };
                let road = self.map.build(player, way, a, b)?;
                let before = self.players[player as usize].1;
                return Ok(Some((player, self.map.networks[player as usize].length_with(road, before))));
            }
            Move::RemoveShip(player, a, b) => {
                let piece = self.map.piece(a, b);
                piece
                    .filter(|piece| (piece.player, piece.way) == (player, Way::Ship))
                    .ok_or(Refusal::NoShip)?;
                self.map.clear(a, b);
                Some(player)
            }
            Move::BuildSettlement(player, corner) => {
                self.map.settle(player, corner)?;
                self.map.swayed_by(corner, player)
            }
        };
        Ok(recount.map(|player| (player, self.map.networks[player as usize].length())))
    }

    /// Gives the length that it replaces.
    fn set_length(&mut self, player: u32, length: u8) -> u8 {
        std::mem::replace(&mut self.players[player as usize].1, length)
    }

    fn keep_players(&mut self, count: usize) {
        self.players.truncate(count);
        self.map.networks.truncate(count);
    }
}

#[inline]
fn enrol<P: PartialEq>(players: &mut Vec<(P, u8)>, player: P) -> u32 {
    let known = players.iter().position(|(known, _)| *known == player);
    known.unwrap_or_else(|| {
        players.push((player, 0));
        players.len() - 1
    }) as u32
}

impl<P, C> Move<P, C> {
    #[inline]
    fn map<Q, D>(self, player: impl FnOnce(P) -> Q, mut corner: impl FnMut(C) -> D) -> Move<Q, D> {
        match self {
            Self::BuildRoad(p, a, b) => Move::BuildRoad(player(p), corner(a), corner(b)),
            Self::BuildShip(p, a, b) => Move::BuildShip(player(p), corner(a), corner(b)),
            Self::RemoveShip(p, a, b) => Move::RemoveShip(player(p), corner(a), corner(b)),
            Self::BuildSettlement(p, at) => Move::BuildSettlement(player(p), corner(at)),
        }
    }
}

impl<P: PartialEq, C: Clone + Eq + Hash> Default for Game<P, C> {
    fn default() -> Self {
        Self::new()
    }
}

/// A copy has as much room as a new game, and `clone_from` reuses the room of the game that it overwrites.
impl<P: Clone + PartialEq, C: Clone + Eq + Hash> Clone for Game<P, C> {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        self.players.clone_from(&other.players);
        self.corners.numbers.clone_from(&other.corners.numbers);
        self.corners.names.clone_from(&other.corners.names);
        self.map.junctions.clone_from(&other.map.junctions);
        self.map.networks.clone_from(&other.map.networks);
        self.history.clone_from(&other.history);
        (self.holder, self.minimum) = (other.holder, other.minimum);
    }
}
