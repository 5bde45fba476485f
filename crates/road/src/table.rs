//! A game in progress, with players and corners numbered from 0.

use crate::award::award;
use crate::junctions::Junctions;
use crate::moves::Move;
use crate::pieces::{Effect, Pieces};
use crate::refusal::Refusal;

/// Room for a whole game of six, so that its moves allocate nothing.
pub const PLAYERS: usize = 6;
pub const CORNERS: usize = 112;
const MOVES: usize = 192;

/// This number and the next are those of no player and no corner, for questions about such.
pub const UNMET: u32 = u32::MAX - 2;

type Change = Move<u32, u32>;

/// What [`Game`](crate::Game) is without the names. A new player takes the next number.
#[derive(Debug)]
pub struct Table {
    pieces: Pieces,
    lengths: Vec<u8>,
    longest: u8,
    holder: Option<u32>,
    minimum: u32,
    /// The pieces that the game started with, and then the changes of each move.
    changes: Vec<Past>,
    moves: Vec<Mark>,
}

/// A change, and what undoing it must bring back.
#[derive(Clone, Copy, Debug)]
struct Past {
    change: Change,
    had_effect: bool,
    /// The player whose length it may have changed, and that length before.
    recounted: Option<(u32, u8)>,
}

/// How things stood before a move.
#[derive(Clone, Copy, Debug)]
struct Mark {
    changes: usize,
    players: u32,
    longest: u8,
    holder: Option<u32>,
}

impl Table {
    /// A game without pieces.
    pub fn new(minimum: u32) -> Self {
        Self {
            pieces: Pieces {
                junctions: Junctions(Vec::with_capacity(CORNERS)),
                networks: Vec::with_capacity(PLAYERS),
            },
            lengths: Vec::with_capacity(PLAYERS),
            longest: 0,
            holder: None,
            minimum,
            changes: Vec::with_capacity(MOVES),
            moves: Vec::with_capacity(MOVES),
        }
    }

    /// A game that starts with these pieces, given who had the card before.
    pub fn from_pieces(
        pieces: impl IntoIterator<Item = Change>,
        holder: Option<u32>,
        minimum: u32,
    ) -> Result<Self, Refusal> {
        let mut table = Self::new(minimum);
        for change in pieces {
            table.pieces.apply(change)?;
            table.changes.push(Past { change, had_effect: true, recounted: None });
        }
        table.lengths.extend(table.pieces.networks.iter().map(|network| network.length()));
        table.holder = holder;
        table.decide_card();
        Ok(table)
    }

    /// Plays changes as one move: all of them, or after a refusal none.
    #[inline(always)]
    pub fn play(&mut self, changes: impl IntoIterator<Item = Change>) -> Result<(), Refusal> {
        let players = self.lengths.len() as u32;
        let mark = Mark { changes: self.changes.len(), players, longest: self.longest, holder: self.holder };
        let mut card_may_move = false;
        for change in changes {
            card_may_move |= self.apply(change).inspect_err(|_| self.go_back_to(mark))?;
        }
        self.moves.push(mark);
        if card_may_move {
            self.decide_card();
        }
        Ok(())
    }

    /// Changes a piece and recounts the one player whom that can affect. It tells whether the card may move,
    /// which takes a new greatest length or a leader's loss, so most moves cost the same among any players.
    #[inline(always)]
    fn apply(&mut self, change: Change) -> Result<bool, Refusal> {
        let effect = self.pieces.apply(change)?;
        let networks = &self.pieces.networks;
        if self.lengths.len() < networks.len() {
            self.lengths.resize(networks.len(), 0);
        }
        let counted = match effect {
            Effect::Laid { player, road } => {
                Some((player, networks[player as usize].length_with(road, self.lengths[player as usize])))
            }
            Effect::Other(Some(player)) => Some((player, networks[player as usize].length())),
            Effect::Other(None) | Effect::None => None,
        };
        let mut recounted = None;
        let mut card_may_move = false;
        if let Some((player, after)) = counted {
            let before = std::mem::replace(&mut self.lengths[player as usize], after);
            recounted = Some((player, before));
            card_may_move = after > self.longest || before == self.longest && after < before;
        }
        self.changes.push(Past { change, had_effect: !matches!(effect, Effect::None), recounted });
        Ok(card_may_move)
    }

    fn decide_card(&mut self) {
        self.longest = self.lengths.iter().copied().max().unwrap_or(0);
        self.holder = award((0..).zip(self.lengths()), self.holder, self.minimum);
    }

    /// Takes back the last move, with the card. It gives `false` if there is none.
    #[inline]
    pub fn undo(&mut self) -> bool {
        self.moves.pop().map(|mark| self.go_back_to(mark)).is_some()
    }

    fn go_back_to(&mut self, mark: Mark) {
        for past in self.changes[mark.changes..].iter().rev().filter(|past| past.had_effect) {
            self.pieces.revert(past.change);
            if let Some((player, length)) = past.recounted {
                self.lengths[player as usize] = length;
            }
        }
        self.changes.truncate(mark.changes);
        self.lengths.truncate(mark.players as usize);
        self.pieces.networks.truncate(mark.players as usize);
        self.longest = mark.longest;
        self.holder = mark.holder;
    }

    /// A player's length, which is 0 for a number that nobody has.
    #[inline]
    pub fn length(&self, player: u32) -> u32 {
        self.lengths.get(player as usize).map_or(0, |&length| length.into())
    }

    /// The length of each player.
    #[inline]
    pub fn lengths(&self) -> impl ExactSizeIterator<Item = u32> {
        self.lengths.iter().map(|&length| length.into())
    }

    /// Who has the card.
    #[inline]
    pub fn holder(&self) -> Option<u32> {
        self.holder
    }

    /// The length that the card needs.
    pub fn minimum(&self) -> u32 {
        self.minimum
    }

    /// What the player's length would be with one more road.
    #[inline]
    pub fn length_with_road(&self, player: u32, ends: [u32; 2]) -> Result<u32, Refusal> {
        self.pieces.length_with_road(player, ends, self.length(player) as u8).map(u32::from)
    }

    /// The corners of one of the player's longest trails, in order.
    pub fn path(&self, player: u32) -> Vec<u32> {
        self.lengths.get(player as usize).map_or(Vec::new(), |&length| self.pieces.path(player, length))
    }

    /// Each piece on the board, as the change that places it.
    pub fn pieces(&self) -> impl Iterator<Item = Change> {
        self.pieces.junctions.pieces()
    }

    /// The pieces that the game started with, and who had the card then.
    pub fn start(&self) -> (impl ExactSizeIterator<Item = Change>, Option<u32>) {
        let holder = self.moves.first().map_or(self.holder, |mark| mark.holder);
        (self.changes[..self.start_of(0)].iter().map(|past| past.change), holder)
    }

    /// The changes of all moves.
    pub fn changes(&self) -> impl ExactSizeIterator<Item = Change> {
        self.changes[self.start_of(0)..].iter().map(|past| past.change)
    }

    /// The changes of each move.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = Change>> {
        let changes = |index| &self.changes[self.start_of(index)..self.start_of(index + 1)];
        (0..self.moves.len()).map(move |index| changes(index).iter().map(|past| past.change))
    }

    /// Where the changes of a move start, or would if it were played.
    fn start_of(&self, index: usize) -> usize {
        self.moves.get(index).map_or(self.changes.len(), |mark| mark.changes)
    }
}

/// A copy has as much room as a new game, and `clone_from` reuses the room of the game that it overwrites.
impl Clone for Table {
    fn clone(&self) -> Self {
        let mut copy = Self::new(self.minimum);
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, other: &Self) {
        self.pieces.junctions.0.clone_from(&other.pieces.junctions.0);
        self.pieces.networks.clone_from(&other.pieces.networks);
        self.lengths.clone_from(&other.lengths);
        self.changes.clone_from(&other.changes);
        self.moves.clone_from(&other.moves);
        self.longest = other.longest;
        self.holder = other.holder;
        self.minimum = other.minimum;
    }
}
