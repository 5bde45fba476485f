//! Numbers for the corners of a JSON position, in the order in which they first come.

use std::hash::RandomState;
use std::hint::select_unpredictable;

use crate::corner::Corner;
use crate::names::Names;

pub struct Numbering {
    /// Whether the numbers have no gaps. If not, a small corner is its own number and gets no name.
    is_dense: bool,
    /// Its table has all corners but the small ones, which are the integers that fit in a byte.
    corners: Names<Corner, RandomState>,
    /// The number of each small corner plus one, or 0.
    small: [u16; 256],
    /// Small corners that have numbers, but are not yet among the names.
    pending: [u8; 257],
    pending_count: usize,
    has_integers: bool,
    has_numerals: bool,
}

impl Numbering {
    #[inline]
    pub fn new(is_dense: bool) -> Self {
        Self {
            is_dense,
            corners: Names::with_capacity(0),
            small: [0; _],
            pending: [0; _],
            pending_count: 0,
            has_integers: false,
            has_numerals: false,
        }
    }

    /// Whether a corner is new is a toss-up, so no branch depends on it.
    #[inline(always)]
    pub fn of_small(&mut self, corner: u8) -> u32 {
        if !self.is_dense {
            self.has_integers = true;
            return corner.into();
        }
        let known = self.small[usize::from(corner)];
        self.pending[self.pending_count] = corner;
        self.pending_count += usize::from(known == 0);
        let count = (self.corners.names.len() + self.pending_count) as u16;
        self.small[usize::from(corner)] = select_unpredictable(known == 0, count, known);
        u32::from(self.small[usize::from(corner)] - 1)
    }

    pub fn of(&mut self, corner: Corner) -> u32 {
        match &corner {
            Corner::Number(number) => match u8::try_from(*number) {
                Ok(small) => return self.of_small(small),
                Err(_) => self.has_integers = true,
            },
            Corner::Name(name) => self.has_numerals |= name.parse::<i128>().is_ok(),
            _ => {}
        }
        self.name_pending();
        self.corners.number(corner) + if self.is_dense { 0 } else { 256 }
    }

    /// Whether a corner may be spelt both `2` and `"2"`.
    pub fn is_ambiguous(&self) -> bool {
        self.has_numerals && (self.has_integers || self.pending_count > 0)
    }

    /// The corners by number.
    pub fn take_names(&mut self) -> Vec<Corner> {
        self.name_pending();
        std::mem::take(&mut self.corners.names)
    }

    fn name_pending(&mut self) {
        let pending = &self.pending[..std::mem::take(&mut self.pending_count)];
        self.has_integers |= !pending.is_empty();
        self.corners.names.extend(pending.iter().map(|&corner| Corner::from(corner)));
    }
}
