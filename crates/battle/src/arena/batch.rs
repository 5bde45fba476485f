//! Battles that are lined up to be fought together.

use crate::{Battle, Rules};

/// How many battles are in flight together: enough to hide the latency of a step, and few enough for the
/// nearest caches.
pub(crate) const BATCH: usize = 128;

/// The longest wall that counts as small.
pub(crate) const SMALL: usize = 64;

/// Where a battle's two walls of letters lie in a text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bout {
    pub starts: [usize; 2],
    pub lengths: [usize; 2],
}

impl Bout {
    #[inline]
    pub fn walls(self, text: &[u8]) -> [&[u8]; 2] {
        [0, 1].map(|side| &text[self.starts[side]..][..self.lengths[side]])
    }

    /// The length of the longer wall.
    #[inline]
    pub fn width(self) -> usize {
        self.lengths[0].max(self.lengths[1])
    }
}

/// What every reader and every search fills, and an [`Arena`](crate::Arena) fights: some battles' walls as
/// capital letters of their rosters. This is not part of the stable API.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub(crate) text: Vec<u8>,
    pub(crate) bouts: Vec<Bout>,
}

impl Batch {
    /// A reader adds no more battles once the text is this long.
    #[cfg(feature = "reader")]
    pub(crate) const MAX_LETTERS: usize = 64 << 10;

    /// The number of battles.
    pub fn count(&self) -> usize {
        self.bouts.len()
    }

    /// Whether a reader should add no more.
    #[cfg(feature = "reader")]
    pub(crate) fn is_full(&self) -> bool {
        self.count() >= BATCH || self.text.len() >= Self::MAX_LETTERS
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.bouts.clear();
    }

    pub(crate) fn push(&mut self, walls: [&[u8]; 2]) {
        let starts = [self.text.len(), self.text.len() + walls[0].len()];
        walls.iter().for_each(|wall| self.text.extend_from_slice(wall));
        self.bouts.push(Bout { starts, lengths: walls.map(<[u8]>::len) });
    }

    /// The battles, which were read by these rules.
    pub fn battles(&self, rules: &Rules) -> impl Iterator<Item = Battle> {
        let wall = |letters: &[u8]| String::from_utf8_lossy(letters).into_owned();
        self.bouts.iter().map(move |bout| Battle::of_letters(rules, bout.walls(&self.text).map(wall)))
    }
}
