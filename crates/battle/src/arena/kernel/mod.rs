//! The vector kernel, for warriors with up to 254 health.
//!
//! A warrior is two bytes, his kind and his health. A [`Vector`] holds 16 of the first wall in its low half and 16 of
//! the second in its high half. A shuffle treats each half by itself, so one looks up both walls, each in its own
//! roster:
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
//! Longer walls take two or four vectors, and move down to fewer as they shrink. Under rules like the classic ones
//! they end up [two to a vector](narrow). Walls of more than 64 start out [in memory](long).

mod long;
mod narrow;
mod row;
mod slot;
mod step;
mod tables;

use self::long::Long;
use self::narrow::Duo;
use self::slot::{Queues, Slot};
use self::tables::{BASIC, FULL, SIMPLE, Tables};
use super::{BATCH, Batch, Bout, SMALL};
use crate::Rules;
use crate::report::Tally;
use crate::vector::{Isa, Job, Vector, outline};

pub(super) struct Kernel {
    isa: Isa,
    tables: Tables,
    slots: Box<[Slot; BATCH]>,
    duos: Box<[Duo; BATCH / 2]>,
    queues: Queues,
    /// Made when a battle first needs it.
    long: Option<Box<Long>>,
    /// The battles of the last batch that were over while a wall was still long.
    ended_long: Vec<(u8, long::End)>,
}

impl Kernel {
    /// `None` if the rules do not fit in the [`Tables`].
    pub fn new(rules: &Rules, isa: Isa) -> Option<Kernel> {
        let tables = Tables::new(rules)?;
        Some(Kernel {
            isa,
            queues: Queues::new(tables.close_ranks && tables.level == SIMPLE),
            tables,
            slots: vec![Slot::EMPTY; BATCH].try_into().ok()?,
            duos: Box::new([Duo::EMPTY; BATCH / 2]),
            long: None,
            ended_long: Vec::new(),
        })
    }

    /// Fights a batch, and adds a tally for each battle. Calls `leave` for each battle that it cannot take, whose tally
    /// is then meaningless.
    pub fn fight(&mut self, batch: &Batch, tallies: &mut Vec<Tally>, leave: &mut dyn FnMut(u8)) {
        self.isa.run(Fight { kernel: self, batch, tallies, leave });
    }

    /// The kind and health of each of a side's living warriors, after a fight.
    #[inline]
    pub fn living(&self, index: u8, side: usize, bout: Bout) -> impl Iterator<Item = (u8, u32)> {
        let slot = &self.slots[usize::from(index)];
        let places = if self.tables.close_ranks { slot.lengths[side].into() } else { bout.width() };
        let end = self.ended_long.iter().find(|(other, _)| *other == index).map(|(_, end)| &end.walls[side]);
        let warrior = move |place: usize| match end {
            Some(wall) => wall[place],
            None => {
                let stretch = &slot.stretches[place / 16];
                (stretch.kinds.0[side][place % 16], stretch.health.0[side][place % 16])
            }
        };
        let warriors = (0..end.map_or(places, Vec::len)).map(warrior);
        warriors.filter(|&(_, health)| health > 0).map(|(kind, health)| (kind, health.into()))
    }

    /// Lines up the battles of a batch that it can take, and calls `leave` for the others.
    #[inline(always)]
    fn muster<V: Vector>(&mut self, batch: &Batch, leave: &mut dyn FnMut(u8)) {
        let tables = &self.tables;
        self.ended_long.clear();
        let text = batch.text.as_slice();
        for (index, (slot, bout)) in self.slots.iter_mut().zip(&batch.bouts).enumerate() {
            let index = index as u8;
            let is_mustered = match bout.width() {
                ..=32 => tables.muster::<V, 2>(slot, text, bout),
                33..=SMALL => tables.muster::<V, 4>(slot, text, bout),
                ..=long::WIDTH if tables.close_ranks => {
                    let long = self.long.get_or_insert_default();
                    let mut is_mustered = false;
                    outline!(is_mustered = long.fight::<V>(tables, bout.walls(text)));
                    if is_mustered && let Some(end) = long.hand_over(slot) {
                        self.ended_long.push((index, end));
                        continue;
                    }
                    is_mustered
                }
                _ => false,
            };
            if is_mustered {
                self.queues.push(index, bout.width());
            } else {
                *slot = Slot::EMPTY;
                leave(index);
            }
        }
    }

    /// Steps battles of `N` vectors until each is over, or fits in fewer.
    #[inline(always)]
    fn advance<V: Vector, const N: usize>(&mut self) {
        let tables = &self.tables;
        let slots = &mut *self.slots;
        let level = N.ilog2() as usize;
        let smaller_width = self.queues.widths[level];
        let [smaller, same, ..] = &mut self.queues.queues[level..] else { return };
        while let Some(queue) = same.take() {
            /// Runs one part of a step for each battle of the queue.
            macro_rules! each {
                (|$index:pat, $slot:ident| $part:expr) => {
                    outline!(for &index in queue.slots() {
                        let ($index, $slot) = (index, &mut slots[usize::from(index) % BATCH]);
                        $part;
                    })
                };
            }
            match (tables.close_ranks, tables.level) {
                (true, SIMPLE) => each!(|_, slot| step::strike_closed::<V, N, SIMPLE>(tables, slot)),
                (true, BASIC) => each!(|_, slot| step::strike_closed::<V, N, BASIC>(tables, slot)),
                (true, _) => each!(|_, slot| step::strike_closed::<V, N, FULL>(tables, slot)),
                (false, FULL) => each!(|_, slot| step::strike_open::<V, N, FULL>(tables, slot)),
                (false, _) => each!(|_, slot| step::strike_open::<V, N, BASIC>(tables, slot)),
            }
            each!(|_, slot| step::bleed::<V, N>(slot));
            if tables.close_ranks {
                each!(|index, slot| {
                    let lengths = step::close::<V, N>(slot);
                    let (goes_on, is_smaller) =
                        (slot.goes_on(lengths), lengths[0].max(lengths[1]) <= smaller_width);
                    same.push_if(goes_on & !is_smaller, index);
                    smaller.push_if(goes_on & is_smaller, index);
                });
            } else {
                each!(|index, slot| {
                    step::leave_gaps::<V, N>(slot);
                    same.push_if(!slot.is_stuck(), index);
                });
            }
        }
    }
}

struct Fight<'a> {
    kernel: &'a mut Kernel,
    batch: &'a Batch,
    tallies: &'a mut Vec<Tally>,
    leave: &'a mut dyn FnMut(u8),
}

impl Job for Fight<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Fight { kernel, batch, tallies, leave } = self;
        outline!(kernel.muster::<V>(batch, leave));
        kernel.advance::<V, 4>();
        kernel.advance::<V, 2>();
        kernel.advance::<V, 1>();
        let Kernel { tables, slots, duos, queues, ended_long, .. } = kernel;
        let [narrow, ..] = &mut queues.queues;
        while let Some(queue) = narrow.take() {
            narrow::step::<V>(tables, slots, duos, queue.slots(), narrow);
        }
        tallies.resize(batch.count(), Tally::default());
        for ((tally, slot), bout) in tallies.iter_mut().zip(slots.iter()).zip(&batch.bouts) {
            *tally = step::tally::<V>(slot, bout);
        }
        ended_long.iter().for_each(|(index, end)| tallies[usize::from(*index)] = end.tally());
    }
}
