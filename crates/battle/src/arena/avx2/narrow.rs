//! Steps for two battles in one register, once no wall has more than eight warriors.
//!
//! The first wall of each battle goes in the low half and the second in the
//! high half, as ever, so the tables of the rules serve unchanged:
//!
//! ```text
//! [ M M J . . . . . B S . . . . . . | F F E . . . . . K . . . . . . . ]
//!   one battle      the other         one battle      the other
//! ```
//!
//! This is for the [`SIMPLE`](super::tables::SIMPLE) level, with ranks that close.

use super::slot::{FOR_EVER, NARROW, Queues, Slot};
use super::step;
use super::tables::Tables;
use super::vector::*;
use crate::arena::BATCH;

/// Two battles between the parts of a step.
#[derive(Clone, Copy)]
pub(super) struct Duo {
    kinds: Vector,
    health: Vector,
    /// What each loses in a round; and then, in each word, how many rounds everybody in its battle outlived.
    figures: Vector,
}

impl Duo {
    pub const EMPTY: Duo = Duo { kinds: ZERO, health: ZERO, figures: ZERO };
}

/// By the two walls' lengths: the shuffles that bring each warrior the blow from ahead, and those at the ends the
/// blows from the left and the right. They serve for either battle of a register.
static SHUFFLES: [[Vector; 3]; 128] = {
    let mut table = [[ZERO; 3]; 128];
    let mut index = 0;
    while index < (NARROW + 1) * (NARROW + 1) {
        let lengths = [(index / (NARROW + 1)) as i8, (index % (NARROW + 1)) as i8];
        let mut shuffles = [[[0x80; 16]; 2]; 3];
        let mut at = 0;
        while at < 3 * 32 {
            let from = at / 32;
            let side = at / 16 % 2;
            let place = at % 16;
            let target = (place % NARROW) as i8;
            let length = lengths[side];
            let enemies = lengths[1 - side];
            let source = target + (enemies - length) / 2 + [0, -1, 1][from];
            if [true, target == 0, target == length - 1][from] && 0 <= source && source < enemies {
                shuffles[from][side][place] = (place / NARROW * NARROW) as u8 + source as u8;
            }
            at += 1;
        }
        table[index] = [vector(shuffles[0]), vector(shuffles[1]), vector(shuffles[2])];
        index += 1;
    }
    table
};

/// Takes a step of some narrow battles.
#[target_feature(enable = "avx2,popcnt")]
pub(super) fn step(
    tables: &Tables,
    slots: &mut [Slot; BATCH],
    duos: &mut [Duo; BATCH / 2],
    active: &[u8],
    queues: &mut Queues,
) {
    // An odd battle is paired with itself.
    let mut pairs = [[active[active.len() - 1]; 2]; BATCH / 2];
    pairs.as_flattened_mut()[..active.len()].copy_from_slice(active);
    let count = active.len().div_ceil(2);
    strike(tables, slots, &pairs[..count], duos);
    bleed(&mut duos[..count]);
    close(slots, &pairs[..count], duos, queues);
}

#[target_feature(enable = "avx2")]
#[inline(never)]
fn strike(tables: &Tables, slots: &[Slot; BATCH], active: &[[u8; 2]], duos: &mut [Duo]) {
    for (&[one, other], duo) in active.iter().zip(duos) {
        let (one, other) = (&slots[usize::from(one) % BATCH], &slots[usize::from(other) % BATCH]);
        let kinds = first_eights(one.stretches[0].kinds, other.stretches[0].kinds);
        let health = first_eights(one.stretches[0].health, other.stretches[0].health);
        let (blows, shields) = tables.narrow_stances(kinds);
        let shuffles = |slot: &Slot| {
            &SHUFFLES[(usize::from(slot.lengths[0]) * (NARROW + 1) + usize::from(slot.lengths[1]))
                % SHUFFLES.len()]
        };
        let theirs = swap(blows);
        let one = shuffles(one);
        let other = shuffles(other);
        let blows = |from: usize| shuffle(theirs, own_eights(one[from], other[from]));
        let taken = add_saturating(add_saturating(blows(0), blows(1)), blows(2));
        *duo = Duo { kinds, health, figures: min(sub_saturating(taken, shields), health) };
    }
}

/// As [`step::bleed`], with a number of rounds for each battle.
#[target_feature(enable = "avx2")]
#[inline(never)]
fn bleed(duos: &mut [Duo]) {
    for duo in duos {
        let [one, other] = step::outlives(duo.health, duo.figures);
        let outlived = least_of_each(one, other);
        duo.health = step::bled(duo.health, duo.figures, outlived);
        duo.figures = outlived;
    }
}

#[target_feature(enable = "avx2,popcnt")]
#[inline(never)]
fn close(slots: &mut [Slot; BATCH], active: &[[u8; 2]], duos: &[Duo], queues: &mut Queues) {
    for (&indices, duo) in active.iter().zip(duos) {
        let living = bits(greater(duo.health, ZERO)).to_le_bytes();
        let order = step::close_eights(living);
        let kinds = shuffle(duo.kinds, order);
        let health = shuffle(duo.health, order);
        // Both are read before either is written, in case they are the same.
        let rounds = [0, 1].map(|battle| slots[usize::from(indices[battle]) % BATCH].rounds);
        for battle in 0..2 {
            let slot = &mut slots[usize::from(indices[battle]) % BATCH];
            let own = |both| if battle == 0 { first_eights(both, ZERO) } else { second_eights(both, ZERO) };
            slot.stretches[0].kinds = own(kinds);
            slot.stretches[0].health = own(health);
            let [first, second] = [living[battle].count_ones(), living[2 + battle].count_ones()];
            slot.lengths = [first as u8, second as u8];
            slot.outlived = halves(&duo.figures)[0][NARROW * battle].into();
            slot.rounds = rounds[battle] + slot.outlived + 1;
            if battle == 0 || indices[0] != indices[1] {
                queues.push(indices[battle], NARROW, first * second * (slot.outlived ^ FOR_EVER) != 0);
            }
        }
    }
}
