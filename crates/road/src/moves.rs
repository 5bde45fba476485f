/// A change to one piece: a whole move of a [`Game`](crate::Game), or a part of one.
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
    /// A player's road is taken off the side between two corners.
    RemoveRoad(P, C, C),
    /// A player puts a knight on an empty corner.
    PlaceKnight(P, C),
    /// A player's knight is taken off a corner.
    RemoveKnight(P, C),
}

impl<P, C> Move<P, C> {
    /// The same move under other names.
    #[inline]
    #[doc(hidden)]
    pub fn map<Q, D>(self, player: impl FnOnce(P) -> Q, mut corner: impl FnMut(C) -> D) -> Move<Q, D> {
        match self {
            Self::BuildRoad(p, a, b) => Move::BuildRoad(player(p), corner(a), corner(b)),
            Self::BuildShip(p, a, b) => Move::BuildShip(player(p), corner(a), corner(b)),
            Self::RemoveShip(p, a, b) => Move::RemoveShip(player(p), corner(a), corner(b)),
            Self::BuildSettlement(p, at) => Move::BuildSettlement(player(p), corner(at)),
            Self::RemoveRoad(p, a, b) => Move::RemoveRoad(player(p), corner(a), corner(b)),
            Self::PlaceKnight(p, at) => Move::PlaceKnight(player(p), corner(at)),
            Self::RemoveKnight(p, at) => Move::RemoveKnight(player(p), corner(at)),
        }
    }
}

/// The flat form in which moves cross into other languages. This is not part of the stable API.
#[doc(hidden)]
impl<P, C: Copy> Move<P, C> {
    /// The name of each kind of move, by its number.
    pub const KINDS: [&'static str; 7] = [
        "build_road",
        "build_ship",
        "remove_road",
        "remove_ship",
        "build_settlement",
        "place_knight",
        "remove_knight",
    ];
    /// The kinds below this number are on a side, and the others on a corner.
    pub const SIDE_KINDS: usize = 4;

    /// A move on a corner ignores the second of `corners`.
    #[inline]
    pub fn from_parts(kind: usize, player: P, [a, b]: [C; 2]) -> Option<Self> {
        Some(match kind {
            0 => Self::BuildRoad(player, a, b),
            1 => Self::BuildShip(player, a, b),
            2 => Self::RemoveRoad(player, a, b),
            3 => Self::RemoveShip(player, a, b),
            4 => Self::BuildSettlement(player, a),
            5 => Self::PlaceKnight(player, a),
            6 => Self::RemoveKnight(player, a),
            _ => return None,
        })
    }

    /// A move on a corner gives that corner twice.
    #[inline]
    pub fn into_parts(self) -> (usize, P, [C; 2]) {
        match self {
            Self::BuildRoad(player, a, b) => (0, player, [a, b]),
            Self::BuildShip(player, a, b) => (1, player, [a, b]),
            Self::RemoveRoad(player, a, b) => (2, player, [a, b]),
            Self::RemoveShip(player, a, b) => (3, player, [a, b]),
            Self::BuildSettlement(player, at) => (4, player, [at, at]),
            Self::PlaceKnight(player, at) => (5, player, [at, at]),
            Self::RemoveKnight(player, at) => (6, player, [at, at]),
        }
    }
}
