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
//! Longer walls take two or four registers, and move down to fewer as they shrink. Under rules like the classic ones
//! they end up [two to a register](narrow).
//!
//! # Safety
//!
//! A [`Kernel`] exists only where [`Kernel::new`] has found the instructions that these modules are
//! compiled for. Memory is reached only through references to arrays of the right size.
#![allow(unsafe_code)]

mod narrow;
mod slot;
mod step;
mod tables;
mod vector;

use self::narrow::Duo;
use self::slot::{FOR_EVER, Queues, Slot, Stretch};
use self::tables::{BASIC, FULL, SIMPLE, Tables};
use self::vector::*;
use super::{BATCH, Batch, Bout, SMALL};
use crate::Rules;
use crate::report::Tally;
use crate::rules::Letters;

pub(super) struct Kernel {
    tables: Tables,
    slots: Box<[Slot; BATCH]>,
    duos: Box<[Duo; BATCH / 2]>,
    queues: Queues,
}

impl Kernel {
    /// `None` if the processor lacks the instructions, or what comes off a blow does not fit in a byte.
    pub fn new(rules: &Rules) -> Option<Kernel> {
        let supported = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt");
        let tables = Tables::new(rules).filter(|_| supported)?;
        Some(Kernel {
            queues: Queues::new(tables.close_ranks && tables.level == SIMPLE),
            tables,
            slots: vec![Slot::EMPTY; BATCH].try_into().ok()?,
            duos: Box::new([Duo::EMPTY; BATCH / 2]),
        })
    }

    /// Lines up the small battles of a batch whose warriors it [holds](Self::holds), and tells `leave` the others.
    pub fn muster(&mut self, batch: &Batch, leave: &mut dyn FnMut(u8)) {
        // SAFETY: `new` found AVX2 and POPCNT.
        unsafe { self.muster_with_avx2(batch, leave) }
    }

    /// Whether no warrior of these walls has too much health.
    pub fn holds(&self, walls: [&[u8]; 2]) -> bool {
        let holds = |wall: &[u8], giants: Letters| {
            giants == Letters::default() || !wall.iter().any(|&letter| giants.contains(letter))
        };
        holds(walls[0], self.tables.giants[0]) && holds(walls[1], self.tables.giants[1])
    }

    /// Lines up a battle that has become small after some rounds. `living` gives a side's kinds and health.
    pub fn take_over<I>(&mut self, index: u8, rounds: u32, living: impl Fn(usize) -> I)
    where
        I: ExactSizeIterator<Item = (u8, u32)>,
    {
        let slot = &mut self.slots[usize::from(index)];
        let [mut kinds, mut health] = [[[0; SMALL]; 2]; 2];
        for side in 0..2 {
            slot.lengths[side] = living(side).len() as u8;
            for ((kind, health), man) in kinds[side].iter_mut().zip(&mut health[side]).zip(living(side)) {
                *kind = man.0;
                *health = man.1 as u8;
            }
        }
        for (index, stretch) in slot.stretches.iter_mut().enumerate() {
            let part = |walls: &[[u8; SMALL]; 2]| vector([0, 1].map(|side| walls[side].as_chunks().0[index]));
            *stretch = Stretch { kinds: part(&kinds), health: part(&health), loss: ZERO };
        }
        slot.rounds = rounds;
        slot.steady = -1;
        self.queues.push(index, SMALL, true);
    }

    /// Fights all that are lined up, and adds a tally for each bout. Those that were left get any.
    pub fn fight(&mut self, bouts: &[Bout], tallies: &mut Vec<Tally>) {
        // SAFETY: `new` found AVX2 and POPCNT.
        unsafe { self.fight_with_avx2(bouts, tallies) }
    }

    /// The kind and health of each of a side's living warriors, after a fight.
    #[inline]
    pub fn living(&self, index: u8, side: usize, bout: Bout) -> impl Iterator<Item = (u8, u32)> {
        let slot = &self.slots[usize::from(index)];
        let places = if self.tables.close_ranks { slot.lengths[side].into() } else { bout.width() };
        let man = move |place: usize| {
            let stretch = &slot.stretches[place / 16];
            (halves(&stretch.kinds)[side][place % 16], halves(&stretch.health)[side][place % 16].into())
        };
        (0..places).map(man).filter(|&(_, health)| health > 0)
    }

    #[target_feature(enable = "avx2,popcnt")]
    fn muster_with_avx2(&mut self, batch: &Batch, leave: &mut dyn FnMut(u8)) {
        for (index, (slot, bout)) in self.slots.iter_mut().zip(&batch.bouts).enumerate() {
            let is_mustered = match bout.width() {
                ..=32 => self.tables.muster::<2>(slot, &batch.text, bout),
                33..=SMALL => self.tables.muster::<4>(slot, &batch.text, bout),
                _ => false,
            };
            if is_mustered {
                self.queues.push(index as u8, bout.width(), true);
            } else {
                *slot = Slot::EMPTY;
                leave(index as u8);
            }
        }
    }

    #[target_feature(enable = "avx2,popcnt")]
    fn fight_with_avx2(&mut self, bouts: &[Bout], tallies: &mut Vec<Tally>) {
        self.advance::<4>();
        self.advance::<2>();
        self.advance::<1>();
        while let Some(queue) = self.queues.queues[Queues::HALF].take() {
            narrow::step(&self.tables, &mut self.slots, &mut self.duos, queue.slots(), &mut self.queues);
        }
        self.queues.queues[Queues::OVER].take();
        tallies.extend(self.slots.iter().zip(bouts).map(|(slot, bout)| step::tally(slot, bout)));
    }

    /// Steps battles of `N` registers until each is over, or fits in fewer.
    #[target_feature(enable = "avx2,popcnt")]
    fn advance<const N: usize>(&mut self) {
        let tables = &self.tables;
        let slots = &mut *self.slots;
        let queues = &mut self.queues;
        while let Some(queue) = queues.queues[N + 1].take() {
            let active = queue.slots();
            match (tables.close_ranks, tables.level) {
                (true, SIMPLE) => each(slots, active, |slot| step::strike_closed::<N, SIMPLE>(tables, slot)),
                (true, BASIC) => each(slots, active, |slot| step::strike_closed::<N, BASIC>(tables, slot)),
                (true, _) => each(slots, active, |slot| step::strike_closed::<N, FULL>(tables, slot)),
                (false, FULL) => each(slots, active, |slot| step::strike_open::<N, FULL>(tables, slot)),
                (false, _) => each(slots, active, |slot| step::strike_open::<N, BASIC>(tables, slot)),
            }
            each(slots, active, |slot| step::bleed::<N>(slot));
            if tables.close_ranks {
                close_ranks::<N>(slots, active, queues);
            } else {
                for &index in active {
                    let slot = &mut slots[usize::from(index) % BATCH];
                    step::leave_gaps::<N>(slot);
                    queues.push(index, 16 * N, !slot.is_stuck());
                }
            }
        }
    }
}

/// Like [`each`] part of a step, this is a function of its own so that its loop has all the registers.
#[target_feature(enable = "avx2,popcnt")]
#[inline(never)]
fn close_ranks<const N: usize>(slots: &mut [Slot; BATCH], active: &[u8], queues: &mut Queues) {
    for &index in active {
        let slot = &mut slots[usize::from(index) % BATCH];
        let [first, second] = step::close::<N>(slot);
        let goes_on = first * second * (slot.outlived ^ FOR_EVER) != 0;
        queues.push(index, first.max(second) as usize, goes_on);
    }
}

#[target_feature(enable = "avx2,popcnt")]
#[inline(never)]
fn each(slots: &mut [Slot; BATCH], active: &[u8], mut part: impl FnMut(&mut Slot)) {
    for &index in active {
        part(&mut slots[usize::from(index) % BATCH]);
    }
}
