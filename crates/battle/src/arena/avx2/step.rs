//! The three parts of a step, for a battle of `N` registers: strike, bleed, and clear away the dead.

use super::slot::{FOR_EVER, Slot};
use super::tables::{FULL, Level, SIMPLE, Stances, Tables};
use super::vector::*;
use crate::arena::Bout;
use crate::report::Tally;

/// By how much longer the second wall is: the place of the enemy straight ahead of each of the first sixteen.
static AHEAD: [Vector; 256] = {
    let mut table = [ZERO; 256];
    let mut excess = 0;
    while excess < 256 {
        let offset = excess as i8 / 2;
        let mut places = [[0; 16]; 2];
        let mut place = 0;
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

/// The shuffles that carry the blows of a reach of 1 to their targets. Each array is for the blows in the register
/// before the targets', in the same one and in the one after.
struct Shuffles {
    ahead: [Vector; 3],
    /// For one place further right. Only the warrior at the wall's end is struck from there.
    right: [Vector; 3],
    /// For the first warrior, from one place to his left.
    left: Vector,
}

/// By how much longer the second wall is, modulo 64.
static SHUFFLES: [Shuffles; 64] = {
    /// For the first `count` places: the one `shift` further than straight ahead, if that is in the register.
    const fn shuffle(offset: i8, shift: i8, count: usize) -> Vector {
        let mut places = [[0x80; 16]; 2];
        let mut at = 0;
        while at < 2 * count {
            let side = at % 2;
            let place = at / 2;
            if let source @ 0..16 = place as i8 + shift + [offset, -offset][side] {
                places[side][place] = source as u8;
            }
            at += 1;
        }
        vector(places)
    }
    let mut table = [const { Shuffles { ahead: [ZERO; 3], right: [ZERO; 3], left: ZERO } }; 64];
    let mut index = 0;
    while index < 64 {
        let offset = ((index as i8) << 2 >> 2) / 2;
        table[index] = Shuffles {
            ahead: [shuffle(offset, 16, 16), shuffle(offset, 0, 16), shuffle(offset, -16, 16)],
            right: [shuffle(offset, 17, 16), shuffle(offset, 1, 16), shuffle(offset, -15, 16)],
            left: shuffle(offset, -1, 1),
        };
        index += 1;
    }
    table
};

/// Works out the losses when ranks close: from the enemy ahead, and at each end from the overhang in reach.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn strike_closed<const N: usize, const LEVEL: Level>(tables: &Tables, slot: &mut Slot) {
    let stances = tables.stances::<N, LEVEL>(slot);
    let pierce = |blows, index| past_armor::<N, LEVEL>(&stances, blows, index);
    let theirs = row::<N>(|index| swap(stances.blows[index]));
    let excess = slot.lengths[1] as i8 - slot.lengths[0] as i8;
    let kinds = row::<N>(|index| slot.stretches[index].kinds);
    let at_end = row::<N>(|index| equal(right_of(&kinds, index), ZERO));
    if LEVEL == SIMPLE && N <= 2 {
        let shuffles = &SHUFFLES[usize::from(excess as u8) % SHUFFLES.len()];
        let mut taken = [ZERO; N];
        for (index, taken) in taken.iter_mut().enumerate() {
            let mut ahead = ZERO;
            let mut right = ZERO;
            for (from, &blows) in theirs.iter().enumerate() {
                ahead = or(ahead, shuffle(blows, shuffles.ahead[1 + from - index]));
                right = or(right, shuffle(blows, shuffles.right[1 + from - index]));
            }
            *taken = add_saturating(ahead, and(right, at_end[index]));
        }
        taken[0] = add_saturating(taken[0], shuffle(theirs[0], shuffles.left));
        return suffer::<N, LEVEL>(slot, taken, &stances);
    }
    let ahead = row::<N>(|index| add(AHEAD[usize::from(excess as u8)], splat(16 * index as i8)));
    let mut taken = row::<N>(|index| pierce(gather(&theirs, ahead[index]), index));

    let mut overhang = |distance: u8| {
        let distance = splat(distance as i8);
        let theirs = row::<N>(|index| match LEVEL {
            FULL => unless(greater(distance, swap(stances.reach[index])), theirs[index]),
            _ => theirs[index],
        });
        let from_left = and(gather(&theirs, sub(ahead[0], distance)), equal(PLACES, ZERO));
        taken[0] = add_saturating(taken[0], pierce(from_left, 0));
        for index in 0..N {
            let from_right = and(gather(&theirs, add(ahead[index], distance)), at_end[index]);
            taken[index] = add_saturating(taken[index], pierce(from_right, index));
        }
    };
    // Apart from the loop, so that the usual reach has no branch that depends on the walls.
    if LEVEL == SIMPLE || tables.reach == 1 {
        overhang(1);
    } else {
        for distance in 0..tables.reach.min(excess.unsigned_abs().div_ceil(2)) {
            overhang(distance + 1);
        }
    }
    suffer::<N, LEVEL>(slot, taken, &stances);
}

/// Works out the losses when the dead leave gaps: those who have not struck yet look one place further.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn strike_open<const N: usize, const LEVEL: Level>(tables: &Tables, slot: &mut Slot) {
    let stances = tables.stances::<N, LEVEL>(slot);
    let pierce = |blows, index| past_armor::<N, LEVEL>(&stances, blows, index);
    let blows = stances.blows;
    let enemies = row::<N>(|index| swap(slot.stretches[index].health));
    let mut unspent = row::<N>(|index| and(blows[index], equal(enemies[index], ZERO)));
    let mut taken = row::<N>(|index| pierce(swap(sub(blows[index], unspent[index])), index));

    // Of two enemies equally far from a warrior, the left is nearer an end if he stands left of their wall's middle.
    let [first, second] = slot.lengths;
    let width = first.max(second);
    let middle = |length: u8| (width - length) / 2 + (length - 1) / 2;
    let middles = splat_halves([middle(second), middle(first)]);
    let mut choices = ZERO;
    for distance in 0..tables.reach.min(width) {
        let distance = splat(distance as i8 + 1);
        let mut leftwards = [ZERO; N];
        let mut rightwards = [ZERO; N];
        for index in 0..N {
            if LEVEL == FULL {
                unspent[index] = unless(greater(distance, stances.reach[index]), unspent[index]);
            }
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
            *taken = add_saturating(*taken, pierce(gather(&leftwards, add(places(index), distance)), index));
            *taken = add_saturating(*taken, pierce(gather(&rightwards, sub(places(index), distance)), index));
        }
        if tables.reach > 1 && unspent.iter().all(|&blows| is_zero(blows)) {
            break;
        }
    }
    suffer::<N, LEVEL>(slot, taken, &stances);
    // A choice between two targets may turn as their health falls, so such a round repeats only if nobody is hurt.
    let unhurt = slot.stretches[..N].iter().fold(true, |unhurt, stretch| unhurt & is_zero(stretch.loss));
    slot.steady = -i32::from(is_zero(choices) | unhurt);
}

#[target_feature(enable = "avx2")]
#[inline]
fn is_zero(bytes: Vector) -> bool {
    bits(equal(bytes, ZERO)) == -1
}

/// What is left of one blow at each warrior of register `index`.
#[target_feature(enable = "avx2")]
#[inline]
fn past_armor<const N: usize, const LEVEL: Level>(
    stances: &Stances<N>,
    blows: Vector,
    index: usize,
) -> Vector {
    if LEVEL == FULL { sub_saturating(blows, stances.armor[index]) } else { blows }
}

/// Holding a loss to the health also drops the blows at places where nobody stands.
#[target_feature(enable = "avx2")]
#[inline]
fn suffer<const N: usize, const LEVEL: Level>(slot: &mut Slot, taken: [Vector; N], stances: &Stances<N>) {
    for (index, stretch) in slot.stretches[..N].iter_mut().enumerate() {
        let mut taken = taken[index];
        if LEVEL == FULL {
            taken = add_saturating(taken, unless(equal(taken, ZERO), stances.exposure[index]));
        }
        stretch.loss = min(sub_saturating(taken, stances.shields[index]), stretch.health);
    }
}

/// Takes the losses for as many rounds as they surely stay the same.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn bleed<const N: usize>(slot: &mut Slot) {
    let mut soonest = splat_doubles(slot.steady);
    for stretch in &slot.stretches[..N] {
        let [low, high] = outlives(stretch.health, stretch.loss);
        soonest = min_words(soonest, min_words(low, high));
    }
    let outlived = least(soonest);
    slot.outlived = first_double(outlived) as u32 & 0xffff;
    slot.rounds += slot.outlived + 1;
    for (stretch, living) in slot.stretches[..N].iter_mut().zip(&mut slot.living) {
        stretch.health = bled(stretch.health, stretch.loss, outlived);
        *living = bits(greater(stretch.health, ZERO)).to_le_bytes();
    }
}

/// For the first eight places of each half, and for the second: a word whose high byte is a number of rounds that
/// the warrior outlives.
///
/// He outlives at least `health × ⌊255 / loss⌋ / 256` rounds, and exactly that many while health times loss is at
/// most 256. Stopping short is harmless: nobody dies, and the next step goes on from there.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn outlives(health: Vector, loss: Vector) -> [Vector; 2] {
    // The last entry serves all losses from 15 up.
    const RECIPROCALS: Vector =
        vector([[255, 255, 127, 85, 63, 51, 42, 36, 31, 28, 25, 23, 21, 19, 18, 0]; 2]);

    let health = or(health, equal(loss, ZERO));
    let reciprocal = shuffle(RECIPROCALS, min(loss, splat(15)));
    [
        multiply_words(interleave_low(health, ZERO), interleave_low(reciprocal, ZERO)),
        multiply_words(interleave_high(health, ZERO), interleave_high(reciprocal, ZERO)),
    ]
}

/// The health after the rounds that everybody outlives, and one more.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn bled(health: Vector, loss: Vector, outlived: Vector) -> Vector {
    // Each product is less than the health, so none carries into the next byte.
    sub_saturating(sub(health, loss), multiply_words(loss, outlived))
}

/// What closes the ranks among sixteen places.
#[repr(C, align(64))]
struct Closing {
    /// By how many of the first eight live: the shuffle that joins the living of the two eights.
    joins: [[u8; 16]; 16],
    /// For the first eight places and the second, by the set of the living: their places, and then 255.
    places: [[u64; 256]; 2],
}

static CLOSING: Closing = {
    let mut closing = Closing { joins: [[0; 16]; 16], places: [[0; 256]; 2] };
    let mut at = 0;
    while at < 9 * 16 {
        let count = at / 16;
        let place = at % 16;
        // Unless all of the first eight live, their entry ends with 255.
        closing.joins[count][place] = match place.checked_sub(count) {
            None => place as u8,
            Some(second @ ..8) => 8 + second as u8,
            Some(_) => 7,
        };
        at += 1;
    }
    at = 0;
    while at < 2 * 256 {
        let eight = at / 256;
        let mut rest = at as u8;
        let mut places = [255; 8];
        let mut count = 0;
        while rest != 0 {
            places[count] = 8 * eight as u8 + rest.trailing_zeros() as u8;
            rest &= rest - 1;
            count += 1;
        }
        closing.places[eight][at % 256] = u64::from_le_bytes(places);
        at += 1;
    }
    closing
};

/// The shuffle that moves the living to the front of each eight places.
#[target_feature(enable = "avx2")]
#[inline]
pub(super) fn close_eights(living: [u8; 4]) -> Vector {
    let eight = |index: usize| CLOSING.places[index % 2][usize::from(living[index])];
    quarters([eight(0), eight(1), eight(2), eight(3)])
}

/// Closes the ranks, and tells the walls' new lengths.
#[target_feature(enable = "avx2,popcnt")]
#[inline]
pub(super) fn close<const N: usize>(slot: &mut Slot) -> [u32; 2] {
    let mut kinds = [ZERO; N];
    let mut health = [ZERO; N];
    let mut lengths = [0; 2];
    for (from, stretch) in slot.stretches[..N].iter().enumerate() {
        let living = slot.living[from];
        let counts = living.map(u8::count_ones);
        let join = |index: usize| &CLOSING.joins[counts[index] as usize];
        let order = shuffle(close_eights(living), load(join(0), join(2)));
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
        lengths = [lengths[0] + counts[0] + counts[1], lengths[1] + counts[2] + counts[3]];
    }
    for (index, stretch) in slot.stretches[..N].iter_mut().enumerate() {
        stretch.kinds = kinds[index];
        stretch.health = health[index];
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
    let near = pair(0);
    let far = if bout.width() > 32 { pair(2) } else { [0; 2] };
    let rounds = slot.rounds - u32::from(slot.is_stuck()) * (FOR_EVER + 1);
    Tally { rounds: rounds.into(), health: [near[0] + far[0], near[1] + far[1]] }
}
