use std::hash::RandomState;

use crate::corner::Corner;
use crate::layout::Layout;
use crate::moves::Move;
use crate::names::Names;
use crate::position::Position;
use crate::refusal::Refusal;

/// Makes a [`Position`] from a program's own board, piece by piece. A refused piece changes nothing.
///
/// A corner is an integer, a string, or an array or a tuple of integers.
///
/// ```
/// use niblick_road::PositionBuilder;
///
/// let mut builder = PositionBuilder::new();
/// builder.road("red", (0, 0), (1, 0))?.ship("red", (1, 0), (2, 0))?.building("red", (1, 0))?;
/// let solution = builder.build().with_minimum(2).solve();
/// assert_eq!((solution.longest(), solution.award()), (2, Some("red")));
/// # Ok::<(), niblick_road::Refusal>(())
/// ```
#[derive(Clone, Debug)]
pub struct PositionBuilder {
    pub(crate) layout: Layout,
    // The names may come from a file, so their hashes are keyed.
    pub(crate) players: Names<String, RandomState>,
    pub(crate) corners: Names<Corner, RandomState>,
}

impl PositionBuilder {
    /// No pieces, on a map that is known only by its pieces.
    pub fn new() -> Self {
        Self { layout: Layout::new(), players: Names::with_capacity(4), corners: Names::with_capacity(54) }
    }

    /// No pieces, on a map with just these sides. Such a position can be advised on and, if the sides form one
    /// of the two islands, drawn.
    pub fn on_map<C: Into<Corner>>(sides: impl IntoIterator<Item = (C, C)>) -> Result<Self, Refusal> {
        let mut builder = Self::new();
        builder.layout.start_map();
        for (a, b) in sides {
            builder.layout.add_side([a, b].map(|corner| builder.corners.number(corner.into())))?;
        }
        Ok(builder)
    }

    /// Adds a road between two corners.
    pub fn road<C: Into<Corner>>(&mut self, player: &str, a: C, b: C) -> Result<&mut Self, Refusal> {
        self.place(Move::BuildRoad(player, a, b))
    }

    /// Adds a ship between two corners.
    pub fn ship<C: Into<Corner>>(&mut self, player: &str, a: C, b: C) -> Result<&mut Self, Refusal> {
        self.place(Move::BuildShip(player, a, b))
    }

    /// Adds a settlement or a city.
    pub fn building(&mut self, player: &str, corner: impl Into<Corner>) -> Result<&mut Self, Refusal> {
        self.place(Move::BuildSettlement(player, corner))
    }

    /// Adds a knight.
    pub fn knight(&mut self, player: &str, corner: impl Into<Corner>) -> Result<&mut Self, Refusal> {
        self.place(Move::PlaceKnight(player, corner))
    }

    /// The position. [`Position::with_holder`] says who had the card.
    pub fn build(self) -> Position {
        Position::from_layout(self.layout, self.players.names, self.corners.names)
    }

    pub(crate) fn place(&mut self, piece: Move<&str, impl Into<Corner>>) -> Result<&mut Self, Refusal> {
        let known = self.players.names.len();
        let piece = piece.map(|player| self.player(player), |corner| corner);
        let placed =
            self.layout.place(piece.map(|player| player, |corner| self.corners.number(corner.into())));
        if placed.is_err() {
            self.players.truncate(known);
        }
        placed.map(|()| self)
    }

    pub(crate) fn player(&mut self, name: &str) -> u32 {
        self.players.numbers.get(name).copied().unwrap_or_else(|| self.players.number(name.to_owned()))
    }
}

impl Default for PositionBuilder {
    fn default() -> Self {
        Self::new()
    }
}
