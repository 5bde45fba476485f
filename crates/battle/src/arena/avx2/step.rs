//! The three parts of a step, for a battle of `N` registers: strike, bleed, and clear away the dead.

use super::tables::Tables;
use super::vector::*;
use super::{Bout, Slot};
use crate::report::Tally;

/// By how much longer the second wall is: the place of the enemy straight ahead of each of the first sixteen.
static AHEAD: [Vector; 256] = {
    let mut table = [ZERO; 256];
    let mut excess = 0;
    while excess < 256 {
        let (offset, mut places, mut place) = (excess as i8 / 2, [[0; 16]; 2], 0);
        while place < 16 {
            places[0][place] = (place as i8 + offset) as u8;
            places[1][place] = (place as i8 - offset) as u8;
            place += 1;
        }
        table[excess] = vector(places);
        excess += 1;
    }
    table
};

/// What a warrior who loses nothing outlives: more than anybody else can.
pub(super) const FOR_EVER: u32 = 255 * 255 / 256;

/// Works out the losses when ranks close: from the enemy ahead, and at each end from the overhang in reach.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn strike_closed<const N: usize, const SIMPLE: bool>(tables: &Tables, slot: &mut Slot) {
    let (blows, shields) = tables.stances::<N, SIMPLE>(slot);
    let theirs = row::<N>(|index| swap(blows[index]));
    let excess = slot.lengths[1] as i8 - slot.lengths[0] as i8;
    let ahead = row::<N>(|index| add(AHEAD[usize::from(excess as u8)], splat(16 * index as i8)));
    let mut taken = row::<N>(|index| gather(&theirs, ahead[index]));

    let kinds = row::<N>(|index| slot.stretches[index].kinds);
    let mut overhang = |distance: u8| {
        let distance = splat(distance as i8);
        let from_left = and(gather(&theirs, sub(ahead[0], distance)), equal(PLACES, ZERO));
        taken[0] = add_saturating(taken[0], from_left);
        for index in 0..N {
            let at_end = equal(right_of(&kinds, index), ZERO);
            taken[index] =
                add_saturating(taken[index], and(gather(&theirs, add(ahead[index], distance)), at_end));
        }
    };
    // Apart from the loop, so that the usual reach has no branch that depends on the walls.
    if SIMPLE || tables.reach == 1 {
        overhang(1);
    } else {
        for distance in 0..tables.reach.min(excess.unsigned_abs().div_ceil(2)) {
            overhang(distance + 1);
        }
    }
    suffer(slot, taken, shields);
}

/// Works out the losses when the dead leave gaps: those who have not struck yet look one place further.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn strike_open<const N: usize>(tables: &Tables, slot: &mut Slot) {
    let (blows, shields) = tables.stances::<N, false>(slot);
    let enemies = row::<N>(|index| swap(slot.stretches[index].health));
    let mut unspent = row::<N>(|index| and(blows[index], equal(enemies[index], ZERO)));
    let mut taken = row::<N>(|index| swap(sub(blows[index], unspent[index])));

    // Of two enemies equally far from him, the left is nearer an end if he is left of their wall's middle.
    let [first, second] = slot.lengths;
    let width = first.max(second);
    let middle = |length: u8| (width - length) / 2 + (length - 1) / 2;
    let middles = splat_halves([middle(second), middle(first)]);
    let mut choices = ZERO;
    for distance in 0..tables.reach.min(width) {
        let distance = splat(distance as i8 + 1);
        let (mut leftwards, mut rightwards) = ([ZERO; N], [ZERO; N]);
        for index in 0..N {
            let place = places(index);
            let (left, right) =
                (gather(&enemies, sub(place, distance)), gather(&enemies, add(place, distance)));
            let (no_left, no_right) = (equal(left, ZERO), equal(right, ZERO));
            let prefers_right = or(greater(left, right), and(equal(left, right), greater(place, middles)));
            let to_right = and(unspent[index], unless(no_right, or(no_left, prefers_right)));
            let to_left = unless(no_left, sub(unspent[index], to_right));
            choices = or(choices, unless(or(no_left, no_right), unspent[index]));
            unspent[index] = and(unspent[index], and(no_left, no_right));
            (leftwards[index], rightwards[index]) = (swap(to_left), swap(to_right));
        }
        for (index, taken) in taken.iter_mut().enumerate() {
            *taken = add_saturating(*taken, gather(&leftwards, add(places(index), distance)));
            *taken = add_saturating(*taken, gather(&rightwards, sub(places(index), distance)));
        }
        if tables.reach > 1 && unspent.iter().all(|&blows| is_zero(blows)) {
            break;
        }
    }
    suffer(slot, taken, shields);
    // The enemy who was spared may become the weaker, unless nobody is hurt at all.
    let unhurt = slot.stretches[..N].iter().fold(true, |unhurt, stretch| unhurt & is_zero(stretch.loss));
    slot.steady = -i32::from(is_zero(choices) | unhurt);
}

#[target_feature(enable = "avx2")]
#[inline]
fn is_zero(bytes: Vector) -> bool {
    bits(equal(bytes, ZERO)) == -1
}

/// Holding a loss to the health also drops the blows at places where nobody stands.
#[target_feature(enable = "avx2")]
#[inline]
fn suffer<const N: usize>(slot: &mut Slot, taken: [Vector; N], shields: [Vector; N]) {
    for (index, stretch) in slot.stretches[..N].iter_mut().enumerate() {
        stretch.loss = min(sub_saturating(taken[index], shields[index]), stretch.health);
    }
}

/// Takes the losses for as many rounds as they surely stay the same.
///
/// A warrior outlives at least `health × ⌊255 / loss⌋ / 256` rounds, and exactly that many while health
/// times loss is at most 256. Stopping short is harmless: nobody dies, and the next step goes on from there.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn bleed<const N: usize>(slot: &mut Slot) {
    // The last entry serves all losses from 15 up.
    const RECIPROCALS: Vector =
        vector([[255, 255, 127, 85, 63, 51, 42, 36, 31, 28, 25, 23, 21, 19, 18, 0]; 2]);

    let mut soonest = splat_doubles(slot.steady);
    for stretch in &slot.stretches[..N] {
        let health = or(stretch.health, equal(stretch.loss, ZERO));
        let reciprocal = shuffle(RECIPROCALS, min(stretch.loss, splat(15)));
        let low = multiply_words(interleave_low(health, ZERO), interleave_low(reciprocal, ZERO));
        let high = multiply_words(interleave_high(health, ZERO), interleave_high(reciprocal, ZERO));
        soonest = min_words(soonest, min_words(low, high));
    }
    let outlived = least(soonest);
    slot.outlived = first_double(outlived) as u32 & 0xffff;
    slot.rounds += slot.outlived + 1;
    for (stretch, living) in slot.stretches[..N].iter_mut().zip(&mut slot.living) {
        // Each product is less than the health, so none carries into the next byte.
        let before_the_last = multiply_words(stretch.loss, outlived);
        stretch.health = sub_saturating(sub(stretch.health, stretch.loss), before_the_last);
        *living = bits(greater(stretch.health, ZERO)).to_le_bytes();
    }
}

/// For each set of the living among eight places: their places from byte 8 on, with 255 all around.
#[repr(align(32))]
struct LivingPlaces([[u8; 32]; 256]);

const fn living_places(first: u8) -> LivingPlaces {
    let mut table = [[255; 32]; 256];
    let mut living = 0;
    while living < 256 {
        let (mut rest, mut at) = (living as u8, 8);
        while rest != 0 {
            table[living][at] = first + rest.trailing_zeros() as u8;
            (rest, at) = (rest & (rest - 1), at + 1);
        }
        // For the next eight places, whose entry is read from this byte on.
        table[living][31] = 8 - (living as u8).count_ones() as u8;
        living += 1;
    }
    LivingPlaces(table)
}

/// Two shuffles whose AND moves the living among 16 places to the front. The second starts with as much
/// padding as the first has places.
#[inline]
fn closing(low: u8, high: u8) -> [&'static [u8; 16]; 2] {
    static TABLES: [LivingPlaces; 2] = [living_places(0), living_places(8)];
    let (first, second) = (&TABLES[0].0[usize::from(low)], &TABLES[1].0[usize::from(high)]);
    let sixteen = |entry: &'static [u8; 32], from: u8| {
        entry[usize::from(from % 16)..].first_chunk().unwrap_or(&[255; 16])
    };
    [sixteen(first, 8), sixteen(second, first[31])]
}

/// Closes the ranks, and tells the walls' new lengths.
#[target_feature(enable = "avx2,popcnt")]
#[inline]
pub(super) fn close<const N: usize>(slot: &mut Slot) -> [u32; 2] {
    let (mut kinds, mut health, mut lengths) = ([ZERO; N], [ZERO; N], [0; 2]);
    for (from, stretch) in slot.stretches[..N].iter().enumerate() {
        let [a, b, c, d] = slot.living[from];
        let (first, second) = (closing(a, b), closing(c, d));
        let order = and(load(first[0], second[0]), load(first[1], second[1]));
        for to in 0..=from {
            // The living of this register follow those of the ones before it.
            let order = if from == 0 {
                order
            } else {
                shifted(order, sub(places(to), splat_halves([lengths[0] as u8, lengths[1] as u8])))
            };
            kinds[to] = or(kinds[to], shuffle(stretch.kinds, order));
            health[to] = or(health[to], shuffle(stretch.health, order));
        }
        let count = |living: [u8; 2]| u16::from_le_bytes(living).count_ones();
        lengths = [lengths[0] + count([a, b]), lengths[1] + count([c, d])];
    }
    for (index, stretch) in slot.stretches[..N].iter_mut().enumerate() {
        (stretch.kinds, stretch.health) = (kinds[index], health[index]);
    }
    slot.lengths = [lengths[0] as u8, lengths[1] as u8];
    lengths
}

/// The entries of a shuffle at these places, and one that gives 0 for a place outside it.
#[target_feature(enable = "avx2")]
#[inline]
fn shifted(order: Vector, places: Vector) -> Vector {
    sub(pick(add(order, splat(1)), places), splat(1))
}

/// Empties the places of the dead.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn leave_gaps<const N: usize>(slot: &mut Slot) {
    for stretch in &mut slot.stretches[..N] {
        stretch.kinds = and(stretch.kinds, greater(stretch.health, ZERO));
    }
}

/// The end of a battle. Stretches that it never filled hold an earlier battle, and are left out.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn tally(slot: &Slot, bout: &Bout) -> Tally {
    // Two healths add up within a byte.
    let pair = |first: usize| sums(add(slot.stretches[first].health, slot.stretches[first + 1].health));
    let (near, far) = (pair(0), if bout.lengths[0].max(bout.lengths[1]) > 32 { pair(2) } else { [0; 2] });
    let rounds = slot.rounds - u32::from(slot.is_stuck()) * (FOR_EVER + 1);
    Tally { rounds: rounds.into(), health: [near[0] + far[0], near[1] + far[1]] }
}
