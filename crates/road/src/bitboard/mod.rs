//! The tuned path for the two islands, from board text or from arrays of owners.
//!
//! The corners of an island are the bits of a word, one zigzag after another, so that a step east is a shift by
//! one and a step south a shift by a row. A player is then three words: the corners at which a road end joins
//! from the east, from the west, and upright.
//!
//! **Peeling.** Without rings, the longest trail is the diameter of a forest. Take off every road that has a
//! loose end, all at once, and the longest trail loses one road at each of its ends:
//!
//! ```text
//!   o--o--o--o--o--o        o--o--o--o          o--o
//!         |            →                   →              2 + 2 + 1 = 5
//!         o
//! ```
//!
//! That takes half as many rounds as the trail has roads, a dozen instructions each, and with vector registers
//! serves four players at once.
//!
//! **Rings** are what peeling leaves: the *core*. A trail passes a fork at most once, so one of the fork's three
//! ends can be unjoined without harming it. Trying each choice at a fork of the core opens the rings, and the
//! choices are peeled side by side just as players are. A core with many forks goes to the general search.
//!
//! The boards of a file take each of these steps together, in a `batch`.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod batch;
#[cfg(target_arch = "x86_64")]
mod group;
mod joints;
mod portable;
mod promises;
mod queue;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod vector;

pub use self::promises::keeps_promises;
pub use self::queue::Queue;
use crate::island::{Island, Spot};
use crate::lengths::Lengths;

/// The most players whose arrays have a tuned path.
pub const MAX_PLAYERS: usize = portable::SLOTS - 1;
/// Room for an owner of each side of the larger island.
pub const MAX_SIDES: usize = 112;

/// The lengths on the board that `text` starts with, or `None` unless it is tidy: without spaces, and with LF
/// between its lines. What follows its last cell is not looked at.
#[inline]
pub fn lengths(island: Island, text: &[u8]) -> Option<Lengths> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::Avx2::new() {
        return avx2.lengths(island, text);
    }
    portable::lengths(island, text)
}

/// The code for a batch with AVX-512 and with AVX2, each if the processor has that.
#[cfg(target_arch = "x86_64")]
fn kernels() -> [Option<batch::Kernel>; 2] {
    [avx512::kernel(), avx2::Avx2::new().map(avx2::Avx2::kernel)]
}

/// Where on an island each item of a program's two arrays of owners lies.
#[derive(Clone)]
pub struct Wiring {
    island: Island,
    sides: Vec<Spot>,
    corners: Vec<Spot>,
    #[cfg(target_arch = "x86_64")]
    shuffles: Option<Box<avx2::Shuffles>>,
}

impl Wiring {
    /// It takes every side and every corner of the island, in the order of the arrays.
    pub fn new(island: Island, sides: Vec<Spot>, corners: Vec<Spot>) -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            shuffles: avx2::Avx2::new().map(|avx2| Box::new(avx2.shuffles(&sides, &corners))),
            island,
            sides,
            corners,
        }
    }

    pub fn island(&self) -> Island {
        self.island
    }

    /// Writes the length of each of up to [`MAX_PLAYERS`] players. It gives `None` if an owner is neither one
    /// of them nor -1, or has too many roads.
    #[inline]
    pub fn lengths(&self, sides: &[i8], corners: &[i8], lengths: &mut [u32]) -> Option<()> {
        #[cfg(target_arch = "x86_64")]
        if let Some(shuffles) = &self.shuffles {
            return shuffles.lengths(self.island, sides, corners, lengths);
        }
        self.portable_lengths(sides, corners, lengths)
    }

    fn portable_lengths(&self, sides: &[i8], corners: &[i8], lengths: &mut [u32]) -> Option<()> {
        portable::lengths_of_owners(self.island, [(&self.sides, sides), (&self.corners, corners)], lengths)
    }
}
