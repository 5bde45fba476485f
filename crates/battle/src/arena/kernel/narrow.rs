//! Steps for two battles in one vector, once no wall has more than eight warriors.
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

use super::slot::{NARROW, Slot};
use super::step;
use super::tables::{Level, SIMPLE, Surroundings, Table, Tables};
use crate::arena::BATCH;
use crate::arena::queue::Queue;
use crate::vector::{Bytes, Vector, outline};

/// Two battles between the parts of a step.
#[derive(Clone, Copy)]
pub(super) struct Duo {
    kinds: Bytes,
    health: Bytes,
    /// What each loses in a round; and then, in each word, how many rounds everybody in its battle outlived.
    figures: Bytes,
}

impl Duo {
    pub const EMPTY: Duo = Duo { kinds: Bytes::ZERO, health: Bytes::ZERO, figures: Bytes::ZERO };
}

/// By the two walls' lengths: the shuffles that bring each warrior the blow from ahead, and those at the ends the
/// blows from the left and the right. They serve for either battle of a vector.
static SHUFFLES: [[Bytes; 3]; 128] = {
    let mut table = [[Bytes::ZERO; 3]; 128];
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
        table[index] = [Bytes(shuffles[0]), Bytes(shuffles[1]), Bytes(shuffles[2])];
        index += 1;
    }
    table
};

/// The kinds of two battles.
struct InEights<V>(V);

impl<V: Vector> Surroundings<V> for InEights<V> {
    const WIDTH: u8 = NARROW as u8;

    #[inline(always)]
    fn kinds(&self) -> V {
        self.0
    }

    #[inline(always)]
    fn around<const LEVEL: Level>(&self, tables: &Tables, table: &Table, _: u8) -> V {
        tables.look_up::<V, LEVEL>(table, self.0).neighbors_in_eights()
    }
}

/// Takes a step of some narrow battles.
#[inline(always)]
pub(super) fn step<V: Vector>(
    tables: &Tables,
    slots: &mut [Slot; BATCH],
    duos: &mut [Duo; BATCH / 2],
    active: &[u8],
    next: &mut Queue,
) {
    // An odd battle is paired with itself.
    let mut pairs = [[active[active.len() - 1]; 2]; BATCH / 2];
    pairs.as_flattened_mut()[..active.len()].copy_from_slice(active);
    let count = active.len().div_ceil(2);
    outline!(strike::<V>(tables, slots, &pairs[..count], duos));
    outline!(bleed::<V>(&mut duos[..count]));
    outline!(close::<V>(slots, &pairs[..count], duos, next));
}

#[inline(always)]
fn strike<V: Vector>(tables: &Tables, slots: &[Slot; BATCH], active: &[[u8; 2]], duos: &mut [Duo]) {
    for (&[one, other], duo) in active.iter().zip(duos) {
        let (one, other) = (&slots[usize::from(one) % BATCH], &slots[usize::from(other) % BATCH]);
        let kinds = V::load(&one.stretches[0].kinds).first_eights(V::load(&other.stretches[0].kinds));
        let health = V::load(&one.stretches[0].health).first_eights(V::load(&other.stretches[0].health));
        let stance = tables.stance::<V, SIMPLE, _>(&InEights(kinds));
        let shuffles = |slot: &Slot| {
            &SHUFFLES[(usize::from(slot.lengths[0]) * (NARROW + 1) + usize::from(slot.lengths[1]))
                % SHUFFLES.len()]
        };
        let mut taken = V::zero();
        for (one, other) in shuffles(one).iter().zip(shuffles(other)) {
            taken = taken.saturating_add(stance.blow.swap().shuffle(V::load(one).own_eights(V::load(other))));
        }
        let loss = stance.loss::<SIMPLE>(taken, health);
        *duo = Duo { kinds: kinds.store(), health: health.store(), figures: loss.store() };
    }
}

/// As [`step::bleed`], with a number of rounds for each battle.
#[inline(always)]
fn bleed<V: Vector>(duos: &mut [Duo]) {
    for duo in duos {
        let (health, loss) = (V::load(&duo.health), V::load(&duo.figures));
        let [one, other] = step::outlives(health, loss);
        let outlived = one.least_of_each(other);
        duo.health = step::bled(health, loss, outlived).store();
        duo.figures = outlived.store();
    }
}

#[inline(always)]
fn close<V: Vector>(slots: &mut [Slot; BATCH], active: &[[u8; 2]], duos: &[Duo], next: &mut Queue) {
    for (&indices, duo) in active.iter().zip(duos) {
        let living = step::living_in(V::load(&duo.health));
        let order = step::close_eights::<V>(living);
        let both = [V::load(&duo.kinds).shuffle(order), V::load(&duo.health).shuffle(order)];
        let own = [
            [both[0].first_eights(V::zero()), both[1].first_eights(V::zero())],
            [both[0].second_eights(V::zero()), both[1].second_eights(V::zero())],
        ];
        // Both are read before either is written, in case they are the same.
        let rounds = [0, 1].map(|battle| slots[usize::from(indices[battle]) % BATCH].rounds);
        for battle in 0..2 {
            let slot = &mut slots[usize::from(indices[battle]) % BATCH];
            slot.stretches[0].kinds = own[battle][0].store();
            slot.stretches[0].health = own[battle][1].store();
            let [first, second] = [living[battle].count_ones(), living[2 + battle].count_ones()];
            slot.lengths = [first as u8, second as u8];
            slot.outlived = duo.figures.0[0][NARROW * battle].into();
            slot.rounds = rounds[battle] + slot.outlived + 1;
            let is_new = battle == 0 || indices[0] != indices[1];
            next.push_if(is_new & slot.goes_on([first, second]), indices[battle]);
        }
    }
}
