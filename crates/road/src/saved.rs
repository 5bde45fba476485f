//! Saved games: from a position to a game and back, and a position as JSON.

use std::fmt::Display;
use std::hash::Hash;

use crate::builder::PositionBuilder;
use crate::corner::Corner;
use crate::game::Game;
use crate::moves::Move;
use crate::position::Position;
use crate::refusal::Refusal;

impl Game<String, Corner> {
    /// A game that starts from a position, with its holder and its minimum. For types of your own, there is
    /// [`from_pieces`](Self::from_pieces).
    pub fn from_position(position: &Position) -> Self {
        let named = position.named();
        let pieces = named.pieces().map(|piece| piece.map(String::clone, Corner::clone));
        // This cannot fail: a position has already passed every check that a game makes.
        Self::from_pieces(pieces, position.holder().cloned(), position.minimum).unwrap_or_default()
    }
}

impl<P: PartialEq + Display, C: Clone + Eq + Hash + Into<Corner>> Game<P, C> {
    /// The pieces, the holder and the minimum as a position. Players are named as they display. It is refused
    /// only if two players or two corners come to the same name, and their pieces then do not fit.
    pub fn position(&self) -> Result<Position, Refusal> {
        let mut builder = PositionBuilder::new();
        for piece in self.pieces() {
            let mut name = String::new();
            let piece: Move<(), C> = piece.map(|player| name = player.to_string(), C::clone);
            builder.place(piece.map(|()| name.as_str(), |corner| corner))?;
        }
        let mut position = builder.build().with_minimum(self.minimum());
        position.own_holder = Some(self.holder().map(P::to_string));
        Ok(position)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Position {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        type ByPlayer<'a, T> = std::collections::BTreeMap<&'a String, Vec<T>>;

        #[derive(Default, serde::Serialize)]
        struct Saved<'a> {
            roads: ByPlayer<'a, [&'a Corner; 2]>,
            ships: ByPlayer<'a, [&'a Corner; 2]>,
            buildings: ByPlayer<'a, &'a Corner>,
            knights: ByPlayer<'a, &'a Corner>,
            #[serde(skip_serializing_if = "Option::is_none")]
            map: Option<Vec<[&'a Corner; 2]>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            holder: Option<Option<&'a String>>,
            #[serde(skip_serializing_if = "<[_]>::is_empty")]
            integer_players: &'a [i128],
        }

        let named = self.named();
        let mut saved = Saved { integer_players: &self.integer_players, ..Saved::default() };
        for piece in named.pieces() {
            match piece {
                Move::BuildRoad(player, a, b) => saved.roads.entry(player).or_default().push([a, b]),
                Move::BuildShip(player, a, b) => saved.ships.entry(player).or_default().push([a, b]),
                Move::BuildSettlement(player, at) => saved.buildings.entry(player).or_default().push(at),
                Move::PlaceKnight(player, at) => saved.knights.entry(player).or_default().push(at),
                Move::RemoveRoad(..) | Move::RemoveShip(..) | Move::RemoveKnight(..) => {}
            }
        }
        let ends = |ends: &[u32; 2]| ends.map(|corner| named.corner(corner));
        saved.map = named.layout.map.as_ref().map(|map| map.sides().iter().map(ends).collect());
        saved.holder = (self.own_holder.is_some() || self.holder().is_some()).then(|| self.holder());
        saved.serialize(serializer)
    }
}
