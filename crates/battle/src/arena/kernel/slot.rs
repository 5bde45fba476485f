//! The battles in flight, and the queues in which they wait for a step.

use crate::arena::SMALL;
use crate::arena::queue::Queue;
use crate::vector::Bytes;

/// The number of rounds survived by a warrior who takes no damage. It is greater than any real number of rounds.
pub(super) const FOR_EVER: u32 = 255 * 255 / 256;

/// The longest wall that is narrow.
pub(super) const NARROW: usize = 8;

/// Sixteen places of both walls.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub kinds: Bytes,
    pub health: Bytes,
    /// What each loses in a round of this step, at most his health.
    pub loss: Bytes,
}

/// One battle in flight. Walls that close ranks start at place 0; others stand at their places on the field.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Slot {
    /// Counts a step that hurts nobody as well, with [`FOR_EVER`] and one.
    pub rounds: u32,
    /// How many rounds everybody outlived in the last step. It is [`FOR_EVER`] once nobody is hurt.
    pub outlived: u32,
    /// 0 if the next round may differ from this one even though nobody dies, and otherwise 255.
    pub steady: u8,
    pub lengths: [u8; 2],
    /// For each stretch, a bit for each warrior who outlived the last step.
    pub living: [[u8; 4]; SMALL / 16],
    pub stretches: [Stretch; SMALL / 16],
}

impl Slot {
    pub const EMPTY: Slot = Slot {
        rounds: 0,
        lengths: [0; 2],
        outlived: 0,
        steady: 0,
        living: [[0; 4]; SMALL / 16],
        stretches: [Stretch { kinds: Bytes::ZERO, health: Bytes::ZERO, loss: Bytes::ZERO }; SMALL / 16],
    };

    #[inline]
    pub fn is_stuck(&self) -> bool {
        self.outlived == FOR_EVER
    }

    /// Whether there is another step, where the ranks have closed to these lengths.
    #[inline]
    pub fn goes_on(&self, [first, second]: [u32; 2]) -> bool {
        first * second * (self.outlived ^ FOR_EVER) != 0
    }
}

/// The battles of a batch: those that are narrow, and those of one, two and four vectors.
pub(super) struct Queues {
    pub queues: [Queue; 4],
    /// The longest wall that each queue is for.
    pub widths: [u32; 4],
}

impl Queues {
    pub fn new(has_narrow: bool) -> Queues {
        Queues { queues: [Queue::EMPTY; 4], widths: [if has_narrow { NARROW as u32 } else { 0 }, 16, 32, 64] }
    }

    /// Queues a battle for its first step.
    #[inline]
    pub fn push(&mut self, slot: u8, width: usize) {
        let too_narrow = self.widths[..3].iter().map(|&most| usize::from(width > most as usize));
        self.queues[too_narrow.sum::<usize>()].push(slot);
    }
}
