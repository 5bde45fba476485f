//! The battles in flight, and the queues in which they wait for a step.

use crate::arena::SMALL;
use crate::arena::queue::Queue;
use crate::vector::Bytes;

/// What a warrior who loses nothing outlives: more than anybody else can.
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
}

/// The battles of a batch, by the vectors that they take.
pub(super) struct Queues {
    /// By [`Queues::OVER`], [`Queues::HALF`] and the number of vectors plus one.
    pub queues: [Queue; 8],
    /// By the length of the longer wall: its queue.
    pub by_width: [u8; 2 * SMALL],
}

impl Queues {
    pub const OVER: usize = 0;
    pub const HALF: usize = 1;

    pub fn new(has_halves: bool) -> Queues {
        let queue = |width: usize| match width {
            ..=NARROW if has_halves => Self::HALF as u8,
            _ => width.div_ceil(16).next_power_of_two() as u8 + 1,
        };
        Queues { queues: [Queue::EMPTY; 8], by_width: std::array::from_fn(queue) }
    }

    /// Queues a battle for its next step, if it `goes_on`.
    #[inline]
    pub fn push(&mut self, slot: u8, width: usize, goes_on: bool) {
        let queue = usize::from(self.by_width[width % (2 * SMALL)]) * usize::from(goes_on);
        self.queues[queue % 8].push(slot);
    }
}
