//! The portable kernel, for many battles of moderate length in which ranks close.
//!
//! It takes the same steps as [`front`](crate::front), from one death to the next. With short walls most of that
//! engine's time goes to mispredicted loop ends, and to waiting for one step before the next can start. So here the
//! battles of a batch wait in queues by the length of their front, and a whole queue takes each part of a step
//! together, the longest fronts first. Every loop then runs as often as it did for the battle before.
//!
//! ```text
//! strike   look up the stances of both walls, and note the damage at each warrior of the front
//! count    divide to find the next death, on arrays of four floats, which compilers turn into vectors
//! close    take the losses of that many rounds, and move the living together
//! ```

mod line;
mod stances;

use self::line::{LANES, Line, MARGIN, Man, PLACES, Slot, WING, health, kind};
use self::stances::Stances;
use super::queue::Queue;
use super::{BATCH, Bout};
use crate::Rules;
use crate::report::Tally;

/// The longest front, and the longest wall: closing the ranks moves a wing.
const FRONT: usize = u8::MAX as usize;
const WIDTH: usize = 1024;

pub(super) struct Portable {
    stances: Stances,
    slots: [Slot; BATCH],
    line: Line,
    /// How many of the line's places are taken.
    taken: usize,
    /// By the length of the front. Those that are over go to the first.
    queues: Box<[Queue; FRONT + 1]>,
}

impl Portable {
    /// `None` if the dead leave gaps, or the auras are too strong for its numbers.
    pub fn new(rules: &Rules) -> Option<Portable> {
        Some(Portable {
            stances: rules.close_ranks().then(|| Stances::new(rules))??,
            slots: [Slot::default(); BATCH],
            line: Line::new()?,
            taken: 0,
            queues: vec![Queue::EMPTY; FRONT + 1].try_into().ok()?,
        })
    }

    /// Whether a battle is short enough, and there is room for it.
    pub fn takes(&self, bout: Bout) -> bool {
        let [first, second] = bout.lengths;
        first.min(second) <= FRONT
            && bout.width() <= WIDTH
            && self.taken + first + second + 2 * (WING + MARGIN) <= PLACES
    }

    /// Forgets the last batch.
    pub fn clear(&mut self) {
        self.line.men[..MARGIN].fill(0);
        self.taken = MARGIN;
    }

    /// Lines up a battle that it [takes](Self::takes).
    #[inline]
    pub fn muster(&mut self, index: u8, text: &[u8], bout: Bout) {
        /// Copying whole chunks avoids mispredicted branches. The excess is overwritten with empty places.
        const CHUNK: usize = 8;
        let mut slot = Slot::default();
        for (side, length) in bout.lengths.into_iter().enumerate() {
            let men = &mut self.line.men[self.taken..][..length + WING];
            let fresh = &self.stances.fresh[side];
            let wall = &text[bout.starts[side]..];
            let man = |letter: u8| fresh[usize::from(letter)];
            if let Some(chunks) = wall.as_chunks::<CHUNK>().0.get(..length.div_ceil(CHUNK)) {
                men.as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(chunks)
                    .for_each(|(men, letters)| *men = letters.map(man));
            } else {
                men.iter_mut().zip(wall).for_each(|(place, &letter)| *place = man(letter));
            }
            men[length..].copy_from_slice(&[0; WING]);
            slot.walls[side] = self.taken as u16;
            slot.lengths[side] = length as u16;
            self.taken += length + WING + MARGIN;
            self.line.men[self.taken - MARGIN..][..MARGIN].fill(0);
        }
        self.slots[usize::from(index)] = slot;
        self.queues[bout.lengths[0].min(bout.lengths[1])].push(index);
    }

    /// Fights all that are lined up.
    pub fn fight(&mut self) {
        let Portable { stances, slots, line, queues, .. } = self;
        for pairs in (1..=FRONT as u8).rev() {
            while let Some(queue) = queues[usize::from(pairs)].take() {
                let active = queue.slots();
                stances.strike(slots, active, pairs, line);
                count(slots, active, pairs, line);
                close(slots, active, pairs, line, queues);
            }
        }
        queues[0].take();
    }

    pub fn rounds(&self, index: u8) -> u32 {
        self.slots[usize::from(index)].rounds
    }

    /// The kind and health of each of a side's living warriors.
    #[inline]
    pub fn living(&self, index: u8, side: usize) -> impl Iterator<Item = (u8, u32)> {
        self.line.wall(&self.slots[usize::from(index)], side).iter().map(|&man| (kind(man), health(man)))
    }

    #[inline]
    pub fn tally(&self, index: u8) -> Tally {
        // The shorter wall is nearly always empty, whichever side it is.
        let slot = &self.slots[usize::from(index)];
        let mut health = [0; 2];
        let long = usize::from(slot.lengths[1] > slot.lengths[0]);
        health[long] = self.line.health(slot, long);
        health[1 - long] = self.line.health(slot, 1 - long);
        Tally { rounds: self.rounds(index).into(), health }
    }
}

/// More rounds than any damaged warrior survives. Adding 1 wraps to 0.
const FOR_EVER: f32 = u16::MAX as f32;

/// Faster than `min`. It returns `b` where `a` is NaN, which is the 0 / 0 of an empty place.
#[inline]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Turns the damage into losses, and counts the rounds that everybody outlives.
///
/// A man is below 2²², and his kind keeps him clear of every multiple of his loss, so rounding never changes the
/// whole part of a quotient. A loss too large for a float to hold exactly kills at once.
#[inline(never)]
fn count(slots: &mut [Slot; BATCH], active: &[u8], pairs: u8, line: &mut Line) {
    let men = &*line.men;
    let damage = &mut *line.damage;
    for &index in active {
        let slot = &mut slots[usize::from(index) % BATCH];
        let mut soonest = [FOR_EVER; LANES];
        for offset in (0..usize::from(pairs).div_ceil(LANES)).map(|chunk| chunk * LANES) {
            for front in slot.fronts {
                let at = usize::from(front) + offset;
                let losses: [i32; LANES] = std::array::from_fn(|lane| damage[at + lane].max(0));
                soonest = std::array::from_fn(|lane| {
                    least(men[at + lane] as f32 / losses[lane] as f32, soonest[lane])
                });
                damage[at..at + LANES].copy_from_slice(&losses);
            }
        }
        slot.outlived = soonest;
    }
}

/// Takes the losses of a step, closes the ranks, and queues each battle for its next step.
#[inline(never)]
fn close(
    slots: &mut [Slot; BATCH],
    active: &[u8],
    pairs: u8,
    line: &mut Line,
    queues: &mut [Queue; FRONT + 1],
) {
    let men = &mut *line.men;
    let losses = &*line.damage;
    let pairs = usize::from(pairs);
    for &index in active {
        let slot = &mut slots[usize::from(index) % BATCH];
        let step =
            (slot.outlived.into_iter().fold(FOR_EVER, |so_far, lane| least(lane, so_far)) as i32 + 1) as u16;
        slot.rounds += u32::from(step);
        let rounds = i32::from(step);
        for side in 0..2 {
            let front = usize::from(slot.fronts[side]);
            let Some(near) = men[front..].first_chunk_mut::<{ FRONT + 1 }>() else { continue };
            let mut living = 0;
            for (offset, loss) in losses[front..][..pairs].iter().enumerate() {
                let (man, has_died) = (near[offset] as u32).overflowing_sub((loss * rounds) as u32);
                near[living % near.len()] = man as Man;
                living += usize::from(!has_died);
            }
            let (from, to) = (front + pairs, front + living % near.len());
            let wing = usize::from(slot.walls[side]) + usize::from(slot.lengths[side]) + MARGIN - from;
            if wing <= WING {
                men.copy_within(from..from + WING, to);
            } else {
                men.copy_within(from..from + wing, to);
            }
            slot.lengths[side] -= (from - to) as u16;
        }
        let [first, second] = slot.lengths;
        queues[usize::from(first.min(second) as u8) * usize::from(rounds != 0)].push(index);
    }
}
