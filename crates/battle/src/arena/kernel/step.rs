//! The three parts of a step, for a battle of `N` vectors: strike, bleed, and clear away the dead.

use super::row::{gather, left_of, places, right_of, row};
use super::slot::{FOR_EVER, Slot};
use super::tables::{FULL, Level, SIMPLE, Stance, Surroundings, Table, Tables};
use crate::arena::Bout;
use crate::report::Tally;
use crate::vector::{Bytes, Vector};

/// By how much longer the second wall is: the place of the enemy straight ahead of each of the first sixteen.
static AHEAD: [Bytes; 256] = {
    let mut table = [Bytes::ZERO; 256];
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
        table[excess] = Bytes(places);
        excess += 1;
    }
    table
};

/// The shuffles that carry the blows of a reach of 1 to their targets. Each array is for the blows in the vector
/// before the targets', in the same one and in the one after.
struct Shuffles {
    ahead: [Bytes; 3],
    /// For one place further right. Only the warrior at the wall's end is struck from there.
    right: [Bytes; 3],
    /// For the first warrior, from one place to his left.
    left: Bytes,
}

/// By how much longer the second wall is, modulo 64.
static SHUFFLES: [Shuffles; 64] = {
    /// For the first `count` places: the one `shift` further than straight ahead, if that is in the vector.
    const fn shuffle(offset: i8, shift: i8, count: usize) -> Bytes {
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
        Bytes(places)
    }
    let mut table =
        [const { Shuffles { ahead: [Bytes::ZERO; 3], right: [Bytes::ZERO; 3], left: Bytes::ZERO } }; 64];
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

/// One vector of a row of kinds.
struct InRow<'a, V, const N: usize>(&'a [V; N], usize);

impl<V: Vector, const N: usize> Surroundings<V> for InRow<'_, V, N> {
    const WIDTH: u8 = 16 * N as u8;

    #[inline(always)]
    fn kinds(&self) -> V {
        self.0[self.1]
    }

    #[inline(always)]
    fn around<const LEVEL: Level>(&self, tables: &Tables, table: &Table, distance: u8) -> V {
        let InRow(kinds, index) = *self;
        let entries = row!(|index| tables.look_up::<V, LEVEL>(table, kinds[index]));
        if distance == 1 {
            return left_of(&entries, index).or(right_of(&entries, index));
        }
        let (place, distance) = (places::<V>(index), V::splat(distance));
        gather(&entries, place.sub(distance)).or(gather(&entries, place.add(distance)))
    }
}

#[inline(always)]
fn stances<V: Vector, const N: usize, const LEVEL: Level>(tables: &Tables, kinds: &[V; N]) -> [Stance<V>; N] {
    let mut stances = [tables.stance::<V, LEVEL, _>(&InRow(kinds, 0)); N];
    for (index, stance) in stances.iter_mut().enumerate().skip(1) {
        *stance = tables.stance::<V, LEVEL, _>(&InRow(kinds, index));
    }
    stances
}

/// Works out the losses when ranks close: from the enemy ahead, and at each end from the overhang in reach.
#[inline(always)]
pub(super) fn strike_closed<V: Vector, const N: usize, const LEVEL: Level>(tables: &Tables, slot: &mut Slot) {
    let kinds = row!(|index| V::load(&slot.stretches[index].kinds));
    let stances = stances::<V, N, LEVEL>(tables, &kinds);
    let theirs = row!(|index| stances[index].blow.swap());
    let excess = slot.lengths[1] as i8 - slot.lengths[0] as i8;
    let at_end = row!(|index| right_of(&kinds, index).is_zero());
    if LEVEL == SIMPLE && N <= 2 {
        let shuffles = &SHUFFLES[usize::from(excess as u8) % SHUFFLES.len()];
        let mut taken = row!(|index| {
            let [mut ahead, mut right] = [V::zero(); 2];
            for (from, blows) in theirs.iter().enumerate() {
                ahead = ahead.or(blows.shuffle(V::load(&shuffles.ahead[1 + from - index])));
                right = right.or(blows.shuffle(V::load(&shuffles.right[1 + from - index])));
            }
            ahead.saturating_add(right.and(at_end[index]))
        });
        taken[0] = taken[0].saturating_add(theirs[0].shuffle(V::load(&shuffles.left)));
        return suffer::<V, N, LEVEL>(slot, taken, &stances);
    }
    let ahead = row!(|index| V::load(&AHEAD[usize::from(excess as u8)]).add(V::splat(16 * index as u8)));
    let mut taken = row!(|index| stances[index].past_armor::<LEVEL>(gather(&theirs, ahead[index])));

    // The usual reach has no branch that depends on the walls.
    let overhang = if LEVEL == SIMPLE || tables.reach == 1 {
        1
    } else {
        tables.reach.min(excess.unsigned_abs().div_ceil(2))
    };
    for distance in 0..overhang {
        let distance = V::splat(distance + 1);
        let theirs = row!(|index| match LEVEL {
            FULL => theirs[index].and_not(distance.greater(stances[index].reach.swap())),
            _ => theirs[index],
        });
        let from_left = gather(&theirs, ahead[0].sub(distance)).and(places::<V>(0).is_zero());
        taken[0] = taken[0].saturating_add(stances[0].past_armor::<LEVEL>(from_left));
        for index in 0..N {
            let from_right = gather(&theirs, ahead[index].add(distance)).and(at_end[index]);
            taken[index] = taken[index].saturating_add(stances[index].past_armor::<LEVEL>(from_right));
        }
    }
    suffer::<V, N, LEVEL>(slot, taken, &stances);
}

/// Works out the losses when the dead leave gaps: those who have not struck yet look one place further.
#[inline(always)]
pub(super) fn strike_open<V: Vector, const N: usize, const LEVEL: Level>(tables: &Tables, slot: &mut Slot) {
    let stances = stances::<V, N, LEVEL>(tables, &row!(|index| V::load(&slot.stretches[index].kinds)));
    let enemies = row!(|index| V::load(&slot.stretches[index].health).swap());
    let mut unspent = row!(|index| stances[index].blow.and(enemies[index].is_zero()));
    let mut taken =
        row!(|index| stances[index].past_armor::<LEVEL>(stances[index].blow.sub(unspent[index]).swap()));

    // Of two enemies equally far from a warrior, the left is nearer an end if he stands left of their wall's middle.
    let [first, second] = slot.lengths;
    let width = first.max(second);
    let middle = |length: u8| (width - length) / 2 + (length - 1) / 2;
    let middles = V::splat_halves([middle(second), middle(first)]);
    let mut choices = V::zero();
    for distance in 0..tables.reach.min(width) {
        let distance = V::splat(distance + 1);
        let [mut leftwards, mut rightwards] = [[V::zero(); N]; 2];
        for index in 0..N {
            if LEVEL == FULL {
                unspent[index] = unspent[index].and_not(distance.greater(stances[index].reach));
            }
            let place = places::<V>(index);
            let (left, right) =
                (gather(&enemies, place.sub(distance)), gather(&enemies, place.add(distance)));
            let (no_left, no_right) = (left.is_zero(), right.is_zero());
            let prefers_left =
                left.min(right).equal(left).and_not(left.equal(right).and(place.greater(middles)));
            let to_right = unspent[index].and_not(no_right).and_not(prefers_left.and_not(no_left));
            let to_left = unspent[index].sub(to_right).and_not(no_left);
            choices = choices.or(unspent[index].and_not(no_left.or(no_right)));
            unspent[index] = unspent[index].and(no_left.and(no_right));
            (leftwards[index], rightwards[index]) = (to_left.swap(), to_right.swap());
        }
        for (index, taken) in taken.iter_mut().enumerate() {
            let place = places::<V>(index);
            for blows in [gather(&leftwards, place.add(distance)), gather(&rightwards, place.sub(distance))] {
                *taken = taken.saturating_add(stances[index].past_armor::<LEVEL>(blows));
            }
        }
        if tables.reach > 1 && is_all_zero(&unspent) {
            break;
        }
    }
    suffer::<V, N, LEVEL>(slot, taken, &stances);
    // A choice between two targets may turn as their health falls, so such a round repeats only if nobody is hurt.
    let is_unhurt = is_all_zero(&row!(|index| V::load(&slot.stretches[index].loss)));
    slot.steady = u8::MAX * u8::from(is_all_zero(&[choices]) | is_unhurt);
}

#[inline(always)]
fn is_all_zero<V: Vector>(row: &[V]) -> bool {
    let mut all = V::zero();
    for &bytes in row {
        all = all.or(bytes);
    }
    all.is_zero().bits() == u32::MAX
}

#[inline(always)]
fn suffer<V: Vector, const N: usize, const LEVEL: Level>(
    slot: &mut Slot,
    taken: [V; N],
    stances: &[Stance<V>; N],
) {
    for (index, stretch) in slot.stretches[..N].iter_mut().enumerate() {
        stretch.loss = stances[index].loss::<LEVEL>(taken[index], V::load(&stretch.health)).store();
    }
}

/// Takes the losses for as many rounds as they surely stay the same.
#[inline(always)]
pub(super) fn bleed<V: Vector, const N: usize>(slot: &mut Slot) {
    let mut soonest = V::splat(slot.steady);
    for stretch in &slot.stretches[..N] {
        let [first, second] = outlives(V::load(&stretch.health), V::load(&stretch.loss));
        soonest = soonest.min_words(first.min_words(second));
    }
    let outlived = soonest.least();
    slot.outlived = outlived.store().0[0][0].into();
    slot.rounds += slot.outlived + 1;
    for (stretch, living) in slot.stretches[..N].iter_mut().zip(&mut slot.living) {
        let health = bled(V::load(&stretch.health), V::load(&stretch.loss), outlived);
        stretch.health = health.store();
        *living = living_in(health);
    }
}

/// For each eight places, a bit for each living warrior.
#[inline(always)]
pub(super) fn living_in<V: Vector>(health: V) -> [u8; 4] {
    (!health.is_zero().bits()).to_le_bytes()
}

/// For the first eight places of each half, and for the second: a word whose high byte is a number of rounds that
/// the warrior outlives.
///
/// He outlives at least `health × ⌊255 / loss⌋ / 256` rounds, and exactly that many while health times loss is at
/// most 256. Stopping short is harmless: nobody dies, and the next step goes on from there.
#[inline(always)]
pub(super) fn outlives<V: Vector>(health: V, loss: V) -> [V; 2] {
    // The last entry serves all losses from 15 up.
    const RECIPROCALS: Bytes = Bytes([[255, 255, 127, 85, 63, 51, 42, 36, 31, 28, 25, 23, 21, 19, 18, 0]; 2]);

    let health = health.or(loss.is_zero());
    let reciprocal = V::load(&RECIPROCALS).shuffle(loss.min(V::splat(15)));
    [health.multiply_first(reciprocal), health.multiply_second(reciprocal)]
}

/// The health after the rounds that everybody outlives, and one more.
#[inline(always)]
pub(super) fn bled<V: Vector>(health: V, loss: V, outlived: V) -> V {
    // Each product is less than the health, so none carries into the next byte.
    health.sub(loss).saturating_sub(loss.multiply_words(outlived))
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
#[inline(always)]
pub(super) fn close_eights<V: Vector>(living: [u8; 4]) -> V {
    let eight = |index: usize| &CLOSING.places[index % 2][usize::from(living[index])];
    V::from_eights([eight(0), eight(1), eight(2), eight(3)])
}

/// The shuffle that moves the living to the front of each half, and how many they are.
#[inline(always)]
pub(super) fn close_halves<V: Vector>(living: [u8; 4]) -> (V, [u32; 2]) {
    let counts = living.map(u8::count_ones);
    let joins = V::from_halves(&CLOSING.joins[counts[0] as usize], &CLOSING.joins[counts[2] as usize]);
    (close_eights::<V>(living).shuffle(joins), [counts[0] + counts[1], counts[2] + counts[3]])
}

/// Closes the ranks, and tells the walls' new lengths.
#[inline(always)]
pub(super) fn close<V: Vector, const N: usize>(slot: &mut Slot) -> [u32; 2] {
    if N <= 2
        && let Some(lengths) = compress::<V, N>(slot)
    {
        return lengths;
    }
    let [mut kinds, mut health] = [[V::zero(); N]; 2];
    let mut lengths = [0; 2];
    for (from, stretch) in slot.stretches[..N].iter().enumerate() {
        let (order, counts) = close_halves::<V>(slot.living[from]);
        for to in 0..=from {
            // The living of this vector follow those of the ones before it.
            let before = V::splat_halves([lengths[0] as u8, lengths[1] as u8]);
            let order = if from == 0 { order } else { shifted(order, places::<V>(to).sub(before)) };
            kinds[to] = kinds[to].or(V::load(&stretch.kinds).shuffle(order));
            health[to] = health[to].or(V::load(&stretch.health).shuffle(order));
        }
        lengths = [lengths[0] + counts[0], lengths[1] + counts[1]];
    }
    for (index, stretch) in slot.stretches[..N].iter_mut().enumerate() {
        stretch.kinds = kinds[index].store();
        stretch.health = health[index].store();
    }
    slot.lengths = [lengths[0] as u8, lengths[1] as u8];
    lengths
}

/// As [`close`] for one vector or two, if the processor has an instruction for it.
#[inline(always)]
fn compress<V: Vector, const N: usize>(slot: &mut Slot) -> Option<[u32; 2]> {
    let [mut kinds, mut health] = [[V::zero(); 2]; 2];
    let mut living = [0; 2];
    for (index, stretch) in slot.stretches.iter().enumerate().take(N.min(2)) {
        (kinds[index], health[index]) = (V::load(&stretch.kinds), V::load(&stretch.health));
        let both = u32::from_le_bytes(slot.living[index]);
        living = [living[0] | (both & 0xffff) << (16 * index), living[1] | (both >> 16) << (16 * index)];
    }
    let (kinds, health) = (V::compress(kinds, living)?, V::compress(health, living)?);
    for (index, stretch) in slot.stretches.iter_mut().enumerate().take(N.min(2)) {
        (stretch.kinds, stretch.health) = (kinds[index].store(), health[index].store());
    }
    let lengths = [living[0].count_ones(), living[1].count_ones()];
    slot.lengths = [lengths[0] as u8, lengths[1] as u8];
    Some(lengths)
}

/// The entries of a shuffle at these places, and one that gives 0 for a place outside it.
#[inline(always)]
fn shifted<V: Vector>(order: V, places: V) -> V {
    order.add(V::splat(1)).pick(places).sub(V::splat(1))
}

/// Empties the places of the dead.
#[inline(always)]
pub(super) fn leave_gaps<V: Vector, const N: usize>(slot: &mut Slot) {
    for stretch in &mut slot.stretches[..N] {
        stretch.kinds = V::load(&stretch.kinds).and_not(V::load(&stretch.health).is_zero()).store();
    }
}

/// The end of a battle. Stretches that it never filled hold an earlier battle, and are left out.
#[inline(always)]
pub(super) fn tally<V: Vector>(slot: &Slot, bout: &Bout) -> Tally {
    let mut health = [0; 2];
    for pair in slot.stretches.as_chunks::<2>().0.iter().take(1 + usize::from(bout.width() > 32)) {
        let [near, far] = [V::load(&pair[0].health).sums(), V::load(&pair[1].health).sums()];
        health = [health[0] + near[0] + far[0], health[1] + near[1] + far[1]];
    }
    let rounds = slot.rounds - u32::from(slot.is_stuck()) * (FOR_EVER + 1);
    Tally { rounds: rounds.into(), health }
}
