//! The warriors of all the battles in flight, in one long line.

/// A warrior: (health - 1) * [`POINT`] + kind. So the dead are negative, and 0 is an empty place.
pub(super) type Man = i32;
pub(super) const POINT: Man = 256;

/// How many warriors the arithmetic takes at a time.
pub(super) const LANES: usize = 4;
/// How many empty places follow each end of a wall: enough to fill the lanes, or to hold a wing and its neighbour.
pub(super) const MARGIN: usize = LANES - 1;
/// How much of a wing is moved by a copy of fixed size, which has no branch on the length.
pub(super) const WING: usize = 12;

/// A place is a `u16`, and the arrays reach further than a place and a front. That spares all bounds checks.
pub(super) const PLACES: usize = u16::MAX as usize;
const LENGTH: usize = PLACES + 512;

#[inline]
pub(super) fn kind(man: Man) -> u8 {
    man as u8
}

#[inline]
pub(super) fn health(man: Man) -> u32 {
    (man as u32 >> POINT.ilog2()) + 1
}

/// One battle in flight.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    /// The place of each wall's first warrior, and of its first who faces an enemy in this step.
    pub walls: [u16; 2],
    pub fronts: [u16; 2],
    pub lengths: [u16; 2],
    pub rounds: u32,
    /// For each lane, how many rounds of this step its warriors all outlive.
    pub outlived: [f32; LANES],
}

impl Slot {
    /// Finds where a front of so many pairs starts.
    #[inline]
    pub fn centre(&mut self, pairs: u8) -> [usize; 2] {
        self.fronts = [0, 1].map(|side| self.walls[side] + (self.lengths[side] - u16::from(pairs)) / 2);
        self.fronts.map(usize::from)
    }
}

pub(super) struct Line {
    pub men: Box<[Man; LENGTH]>,
    /// The blows at each in this step less his shield, times [`POINT`]. It is 0 for [`LANES`] places past a front.
    pub damage: Box<[i32; LENGTH]>,
}

impl Line {
    pub fn new() -> Option<Line> {
        let zeros = || vec![0; LENGTH].try_into().ok();
        Some(Line { men: zeros()?, damage: zeros()? })
    }

    /// The health of a whole wall. The empty places in the last lanes add nothing.
    #[inline]
    pub fn health(&self, slot: &Slot, side: usize) -> u32 {
        let length = usize::from(slot.lengths[side]);
        let mut sum = 0;
        for men in
            self.men[slot.walls[side].into()..].as_chunks::<LANES>().0.iter().take(length.div_ceil(LANES))
        {
            sum += men.iter().map(|&man| health(man) - 1).sum::<u32>();
        }
        sum + length as u32
    }

    #[inline]
    pub fn wall(&self, slot: &Slot, side: usize) -> &[Man] {
        &self.men[slot.walls[side].into()..][..slot.lengths[side].into()]
    }
}
