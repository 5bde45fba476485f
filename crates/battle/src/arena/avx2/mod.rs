//! The vector kernel, for walls of up to 64 warriors with up to 127 health.
//!
//! A warrior is two bytes, his kind and his health. A register holds 16 of the first wall in its low half
//! and 16 of the second in its high half. AVX2 shuffles each half by itself, so one instruction looks up
//! both walls, each in its own roster:
//!
//! ```text
//!            low half          high half
//! kinds    [ M M J B . . . . | F F E . . . . . ]    auras: shift a place each way, look up
//! blows    [ 1 1 2 3 . . . . | 1 1 1 . . . . . ]    targets: swap the halves, shift to the centre
//! loss     [ 1 1 1 . . . . . | 1 1 5 . . . . . ]    next death: multiply by reciprocals, take the least
//! health   [ 5 5 12 6 . . . .| 2 2 5 . . . . . ]    closing ranks: a shuffle from a table
//! ```
//!
//! A step is a long chain of dependent instructions, and the number of steps cannot be predicted. So a whole
//! batch is in flight: each of a step's three parts runs over all the unfinished battles before the next
//! part starts. The processor overlaps neighbouring battles, and no branch depends on how one goes.
//!
//! Longer walls take two or four registers, and move down to fewer as they shrink.
//!
//! # Safety
//!
//! A [`Kernel`] exists only where [`Kernel::new`] has found the instructions that these modules are
//! compiled for. Memory is reached only through references to arrays of the right size.
#![allow(unsafe_code)]

mod step;
mod tables;
mod vector;

use self::tables::Tables;
use self::vector::*;
use super::{BATCH, Bout, SMALL};
use crate::Rules;
use crate::report::Tally;

/// Sixteen places of both walls.
#[derive(Clone, Copy)]
struct Stretch {
    kinds: Vector,
    health: Vector,
    /// What each loses in a round of this step, at most his health.
    loss: Vector,
}

/// One battle in flight. Walls that close ranks start at place 0; others stand at their places on the field.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Slot {
    /// Counts a step that hurts nobody as well, with [`step::FOR_EVER`] and one.
    rounds: u32,
    /// How many rounds everybody outlived in the last step. It is [`step::FOR_EVER`] once nobody is hurt.
    outlived: u32,
    /// 0 if the next round may differ from this one even though nobody dies, and otherwise all ones.
    steady: i32,
    lengths: [u8; 2],
    /// For each stretch, a bit for each warrior who outlived the last step.
    living: [[u8; 4]; SMALL / 16],
    stretches: [Stretch; SMALL / 16],
}

impl Slot {
    const EMPTY: Slot = Slot {
        rounds: 0,
        lengths: [0; 2],
        outlived: 0,
        steady: 0,
        living: [[0; 4]; SMALL / 16],
        stretches: [Stretch { kinds: ZERO, health: ZERO, loss: ZERO }; SMALL / 16],
    };

    #[inline]
    fn is_stuck(&self) -> bool {
        self.outlived == step::FOR_EVER
    }
}

/// The slots of the unfinished battles of one size.
struct Queue {
    slots: [u8; BATCH],
    length: usize,
}

impl Queue {
    const EMPTY: Queue = Queue { slots: [0; BATCH], length: 0 };

    /// Always writes, and then counts or not, so that there is no branch to mispredict.
    #[inline]
    fn push_if(&mut self, wanted: bool, slot: u8) {
        self.slots[self.length % BATCH] = slot;
        self.length += usize::from(wanted);
    }
}

pub(super) struct Kernel {
    tables: Tables,
    slots: Box<[Slot; BATCH]>,
}

impl Kernel {
    /// `None` if the processor lacks the instructions, or the figures do not fit in bytes.
    pub fn new(rules: &Rules) -> Option<Kernel> {
        let supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        let tables = Tables::new(rules).filter(|_| supported)?;
        Some(Kernel { tables, slots: vec![Slot::EMPTY; BATCH].try_into().ok()? })
    }

    /// Fights at most [`BATCH`] small battles.
    pub fn fight(&mut self, text: &[u8], bouts: &[Bout], tallies: &mut Vec<Tally>) {
        // SAFETY: `new` found AVX2 and POPCNT.
        unsafe { self.fight_with_avx2(text, bouts, tallies) }
    }

    /// How many letters of the first roster start the text, and how many of the second follow one byte
    /// later. `None` unless both runs end within the text's first 64 bytes.
    #[cfg(feature = "reader")]
    #[inline]
    pub fn letters(&self, text: &[u8]) -> Option<[usize; 2]> {
        // SAFETY: `new` found AVX2 and POPCNT.
        let [first, second] = unsafe { self.tables.strangers(text.first_chunk()?) };
        let length = first.trailing_zeros();
        let rest = second.checked_shr(length + 1).filter(|&rest| rest != 0)?;
        Some([length as usize, rest.trailing_zeros() as usize])
    }

    #[target_feature(enable = "avx2,popcnt")]
    fn fight_with_avx2(&mut self, text: &[u8], bouts: &[Bout], tallies: &mut Vec<Tally>) {
        let [mut long, mut medium, mut short] = [Queue::EMPTY; 3];
        for ((slot, bout), index) in self.slots.iter_mut().zip(bouts).zip(0..=u8::MAX) {
            let width = bout.lengths[0].max(bout.lengths[1]);
            if width > 32 {
                self.tables.muster::<4>(slot, text, bout);
                long.push_if(true, index);
            } else {
                self.tables.muster::<2>(slot, text, bout);
                medium.push_if(width > 16, index);
                short.push_if(width <= 16, index);
            }
        }
        self.advance::<4>(&mut long, &mut medium);
        self.advance::<2>(&mut medium, &mut short);
        self.advance::<1>(&mut short, &mut medium);
        tallies.extend(self.slots.iter().zip(bouts).map(|(slot, bout)| step::tally(slot, bout)));
    }

    /// Steps battles of `N` registers until each is over, or fits in half as many and joins `smaller`.
    #[target_feature(enable = "avx2,popcnt")]
    fn advance<const N: usize>(&mut self, queue: &mut Queue, smaller: &mut Queue) {
        let (tables, slots) = (&self.tables, &mut *self.slots);
        while queue.length > 0 {
            let active = &{ queue.slots }[..queue.length];
            match (tables.close_ranks, tables.is_simple) {
                (true, true) => each(slots, active, |slot| step::strike_closed::<N, true>(tables, slot)),
                (true, false) => each(slots, active, |slot| step::strike_closed::<N, false>(tables, slot)),
                (false, _) => each(slots, active, |slot| step::strike_open::<N>(tables, slot)),
            }
            each(slots, active, |slot| step::bleed::<N>(slot));

            queue.length = 0;
            for &index in active {
                let slot = &mut slots[usize::from(index) % BATCH];
                if tables.close_ranks {
                    let [first, second] = step::close::<N>(slot);
                    let goes_on = first * second * (slot.outlived ^ step::FOR_EVER) != 0;
                    let shrunk = N > 1 && first.max(second) <= 8 * N as u32;
                    queue.push_if(goes_on & !shrunk, index);
                    if N > 1 {
                        smaller.push_if(goes_on & shrunk, index);
                    }
                } else {
                    step::leave_gaps::<N>(slot);
                    queue.push_if(!slot.is_stuck(), index);
                }
            }
        }
    }
}

#[target_feature(enable = "avx2,popcnt")]
#[inline]
fn each(slots: &mut [Slot; BATCH], active: &[u8], mut part: impl FnMut(&mut Slot)) {
    for &index in active {
        part(&mut slots[usize::from(index) % BATCH]);
    }
}
