//! The players on a board, four at a time.

use super::joints::{Owned, Word};
use crate::island::{EMPTY, Kind};
use crate::lengths::Lengths;

/// The colours in the box are tried first, which spares most boards the search for their letters.
const USUAL_PLAYERS: [u8; 4] = *b"BORW";
/// Fills a lane that has no player.
const NOBODY: u8 = b'@';

/// For corners, roads east and roads south: the byte of a board's text, in capitals, for each bit of a bitboard.
/// A bit that is no cell has `_`.
pub trait Planes<W> {
    /// The bits that have this byte.
    fn pieces_of(&self, letter: u8) -> Owned<W>;
    fn letter(&self, kind: usize, bit: usize) -> u8;
}

/// The pieces of four players.
pub struct Group<W> {
    pub pieces: [Owned<W>; 4],
    /// Everyone's buildings.
    pub buildings: W,
    pub letters: [u8; 4],
}

impl<W: Word> Group<W> {
    #[inline(always)]
    pub fn record(&self, found: [u8; 4], lengths: &mut Lengths) {
        for lane in 0..4 {
            let [corners, east, south] = self.pieces[lane];
            lengths.add(self.letters[lane], corners | east | south != W::NONE, found[lane]);
        }
    }
}

/// Gives each group in turn, with whether it is the last.
#[inline(always)]
pub fn groups<W: Word + Into<u128>>(
    planes: &impl Planes<W>,
    mut each: impl FnMut(&Group<W>, bool) -> Option<()>,
) -> Option<()> {
    let mut unseen = planes.pieces_of(EMPTY).map(W::not);
    let mut group =
        Group { pieces: [[W::NONE; 3]; 4], buildings: unseen[Kind::Corner as usize], letters: USUAL_PLAYERS };
    loop {
        for lane in 0..4 {
            group.pieces[lane] = take(planes, group.letters[lane], &mut unseen);
        }
        let is_last = unseen[0] | unseen[1] | unseen[2] == W::NONE;
        each(&group, is_last)?;
        if is_last {
            return Some(());
        }
        group.letters = next_players(planes, unseen);
    }
}

/// A player's pieces, which are struck from `unseen`.
#[inline(always)]
fn take<W: Word>(planes: &impl Planes<W>, letter: u8, unseen: &mut Owned<W>) -> Owned<W> {
    let pieces = planes.pieces_of(letter);
    for (unseen, &seen) in unseen.iter_mut().zip(&pieces) {
        *unseen = *unseen & !seen;
    }
    pieces
}

/// Up to four of the players whose pieces are unseen.
#[inline(always)]
fn next_players<W: Word + Into<u128>>(planes: &impl Planes<W>, mut unseen: Owned<W>) -> [u8; 4] {
    let mut letters = [NOBODY; 4];
    for letter in &mut letters {
        let Some(kind) = unseen.iter().position(|&bits| bits != W::NONE) else { break };
        *letter = planes.letter(kind, unseen[kind].into().trailing_zeros() as usize);
        take(planes, *letter, &mut unseen);
    }
    letters
}
