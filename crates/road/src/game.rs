use std::hash::{BuildHasherDefault, Hash};

use rustc_hash::FxHasher;

use crate::limits::DEFAULT_MINIMUM;
use crate::moves::Move;
use crate::names::Names;
use crate::refusal::Refusal;
use crate::table::{CORNERS, PLAYERS, Table, UNMET};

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
    players: Vec<P>,
    corners: Names<C, BuildHasherDefault<FxHasher>>,
    table: Table,
}

impl<P: PartialEq, C: Clone + Eq + Hash> Game<P, C> {
    /// A game without pieces, in which the card needs a length of 5.
    pub fn new() -> Self {
        Self::with_minimum(DEFAULT_MINIMUM)
    }

    /// A game without pieces, in which the card needs a length of `minimum`.
    pub fn with_minimum(minimum: u32) -> Self {
        let players = Vec::with_capacity(PLAYERS);
        let corners = Names::with_capacity(CORNERS);
        Self { players, corners, table: Table::new(minimum) }
    }

    /// A saved game: its [`pieces`](Self::pieces) in any order, and who had the card. A holder who is no leader
    /// loses it, as after a move. The pieces are no moves, so they cannot be undone.
    pub fn from_pieces(
        pieces: impl IntoIterator<Item = Move<P, C>>,
        holder: Option<P>,
        minimum: u32,
    ) -> Result<Self, Refusal> {
        let mut players = Vec::with_capacity(PLAYERS);
        let mut corners = Names::with_capacity(CORNERS);
        let number =
            |piece: Move<P, C>| piece.map(|player| enrol(&mut players, player), |at| corners.number(at));
        let pieces: Vec<_> = pieces.into_iter().map(number).collect();
        let holder = holder.map(|holder| number_of(&players, &holder));
        Ok(Self { players, corners, table: Table::from_pieces(pieces, holder, minimum)? })
    }

    /// Builds a road between two corners.
    pub fn build_road(&mut self, player: P, a: C, b: C) -> Result<(), Refusal> {
        self.play(Move::BuildRoad(player, a, b))
    }

    /// Builds a ship between two corners. A trail changes between road and ship only at its own building.
    pub fn build_ship(&mut self, player: P, a: C, b: C) -> Result<(), Refusal> {
        self.play(Move::BuildShip(player, a, b))
    }

    /// Takes one of the player's roads off the map.
    pub fn remove_road(&mut self, player: P, a: C, b: C) -> Result<(), Refusal> {
        self.play(Move::RemoveRoad(player, a, b))
    }

    /// Takes one of the player's ships off the map. This is a move of its own, after which the card may pass: a
    /// ship that sails is [`move_ship`](Self::move_ship).
    pub fn remove_ship(&mut self, player: P, a: C, b: C) -> Result<(), Refusal> {
        self.play(Move::RemoveShip(player, a, b))
    }

    /// Moves one of the player's ships from one side to another, as one move.
    pub fn move_ship(&mut self, player: P, from: (C, C), to: (C, C)) -> Result<(), Refusal>
    where
        P: Clone,
    {
        self.play_all([Move::RemoveShip(player.clone(), from.0, from.1), Move::BuildShip(player, to.0, to.1)])
    }

    /// Builds on a corner that is empty or, for a city, has the player's own building.
    pub fn build_settlement(&mut self, player: P, corner: C) -> Result<(), Refusal> {
        self.play(Move::BuildSettlement(player, corner))
    }

    /// Puts a knight on an empty corner. It stops opponents' trails, and does nothing to the player's own.
    pub fn place_knight(&mut self, player: P, corner: C) -> Result<(), Refusal> {
        self.play(Move::PlaceKnight(player, corner))
    }

    /// Takes the player's knight off a corner.
    pub fn remove_knight(&mut self, player: P, corner: C) -> Result<(), Refusal> {
        self.play(Move::RemoveKnight(player, corner))
    }

    /// Plays a move that changes one piece.
    #[inline]
    pub fn play(&mut self, played: Move<P, C>) -> Result<(), Refusal> {
        self.play_all([played])
    }

    /// Plays several changes as one move: all of them, or after a refusal none. The card is decided once, after
    /// the last, and one [`undo`](Self::undo) takes them all back.
    #[inline]
    pub fn play_all(&mut self, changes: impl IntoIterator<Item = Move<P, C>>) -> Result<(), Refusal> {
        let Self { players, corners, table } = self;
        let number =
            |change: Move<P, C>| change.map(|player| enrol(players, player), |at| corners.number(at));
        let played = table.play(changes.into_iter().map(number));
        players.truncate(table.lengths().len());
        played
    }

    /// Takes back the last move, with the card. It gives `false` if there is none.
    pub fn undo(&mut self) -> bool {
        let undone = self.table.undo();
        self.players.truncate(self.table.lengths().len());
        undone
    }

    /// A player's length, which is 0 for anyone without a road.
    #[inline]
    pub fn length(&self, player: P) -> u32 {
        self.table.length(number_of(&self.players, &player))
    }

    /// Each player who has had a piece and their length, in the order of their first pieces.
    pub fn lengths(&self) -> impl ExactSizeIterator<Item = (&P, u32)> {
        self.players.iter().zip(self.table.lengths())
    }

    /// Who has the card.
    pub fn holder(&self) -> Option<&P> {
        self.table.holder().map(|holder| &self.players[holder as usize])
    }

    /// The length that the card needs.
    pub fn minimum(&self) -> u32 {
        self.table.minimum()
    }

    /// What the player's length would be with one more road.
    pub fn length_with_road(&self, player: P, a: C, b: C) -> Result<u32, Refusal> {
        if a == b {
            return Err(Refusal::SameCorner);
        }
        // A corner that the game has not met is empty, and has no number yet.
        let ends = [self.corners.get(&a).unwrap_or(UNMET), self.corners.get(&b).unwrap_or(UNMET + 1)];
        self.table.length_with_road(number_of(&self.players, &player), ends)
    }

    /// The corners of one of the player's longest trails, in order.
    pub fn path(&self, player: P) -> Vec<C> {
        let path = self.table.path(number_of(&self.players, &player));
        path.into_iter().map(|corner| self.corners.names[corner as usize].clone()).collect()
    }

    /// Each piece on the board, as the move that places it.
    pub fn pieces(&self) -> impl Iterator<Item = Move<&P, &C>> {
        self.table.pieces().map(|piece| self.named(piece))
    }

    /// The changes so far. If each was a move by itself, playing them from the same start gives the same game.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move<&P, &C>> {
        self.table.changes().map(|change| self.named(change))
    }

    /// The changes of each move so far. Giving each to [`play_all`](Self::play_all), from the same start, gives
    /// the same game.
    pub fn history(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Move<&P, &C>>> {
        self.table.moves().map(|changes| changes.map(|change| self.named(change)))
    }

    fn named(&self, change: Move<u32, u32>) -> Move<&P, &C> {
        change.map(|player| &self.players[player as usize], |corner| &self.corners.names[corner as usize])
    }
}

/// A player's number, which for a newcomer is the next one.
#[inline]
fn number_of<P: PartialEq>(players: &[P], player: &P) -> u32 {
    players.iter().position(|known| known == player).unwrap_or(players.len()) as u32
}

#[inline]
fn enrol<P: PartialEq>(players: &mut Vec<P>, player: P) -> u32 {
    let number = number_of(players, &player);
    if number as usize == players.len() {
        players.push(player);
    }
    number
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
        self.table.clone_from(&other.table);
    }
}
