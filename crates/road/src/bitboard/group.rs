//! The players on a board, four at a time.

use super::joints::{Owned, Word};
use crate::lengths::Lengths;

/// The colours in the box are tried first, which spares most boards the search for their letters.
pub const USUAL_PLAYERS: [u8; 4] = *b"BORW";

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
        for (lane, length) in found.into_iter().enumerate() {
            let [corners, east, south] = self.pieces[lane];
            lengths.add(self.letters[lane], corners | east | south != W::NONE, length);
        }
    }
}
