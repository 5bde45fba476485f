//! Steps for walls that are too long for a [`Slot`], when ranks close.
//!
//! The walls lie in memory, and a step walks along the front sixteen pairs at a time. A load may start at any byte, so
//! centring the walls and finding a warrior's neighbours cost nothing. One battle has enough work to keep the processor
//! busy, so it is fought by itself until it is over or fits in a slot.

use super::row::places;
use super::slot::{FOR_EVER, Slot};
use super::step::{bled, close_halves, living_in, outlives};
use super::tables::{BASIC, FULL, Level, SIMPLE, Stance, Surroundings, Table, Tables, giants_among};
use crate::arena::SMALL;
use crate::report::Tally;
use crate::vector::{Bytes, Vector};

/// The longest wall. Closing the ranks moves a wing, which [`Field`](crate::front::Field) does not have to.
pub(super) const WIDTH: usize = 1536;
/// The empty places before a wall: more than a reach and a radius of 100 each, and a vector.
const MARGIN: usize = 256;
/// A power of two with room for a wall, the margins and the empty places that closing the ranks moves in.
const LENGTH: usize = 4096;

/// A byte for each place of each wall. All places outside the walls hold 0.
struct Rows([[u8; LENGTH + 16]; 2]);

impl Rows {
    /// Sixteen places of a wall. The remainder changes no place, and spares a bounds check.
    #[inline(always)]
    fn half(&self, side: usize, place: usize) -> &[u8; 16] {
        self.0[side][place % LENGTH..].first_chunk().expect("a row has 16 more bytes")
    }

    #[inline(always)]
    fn half_mut(&mut self, side: usize, place: usize) -> &mut [u8; 16] {
        self.0[side][place % LENGTH..].first_chunk_mut().expect("a row has 16 more bytes")
    }

    #[inline(always)]
    fn load<V: Vector>(&self, [first, second]: [usize; 2]) -> V {
        V::from_halves(self.half(0, first), self.half(1, second))
    }

    #[inline(always)]
    fn store<V: Vector>(&mut self, [first, second]: [usize; 2], bytes: V) {
        let Bytes([low, high]) = bytes.store();
        *self.half_mut(0, first) = low;
        *self.half_mut(1, second) = high;
    }
}

/// The kinds from a place in each wall on.
struct At<'a>(&'a Rows, [usize; 2]);

impl<V: Vector> Surroundings<V> for At<'_> {
    const WIDTH: u8 = u8::MAX;

    #[inline(always)]
    fn kinds(&self) -> V {
        self.0.load(self.1)
    }

    #[inline(always)]
    fn around<const LEVEL: Level>(&self, tables: &Tables, table: &Table, distance: u8) -> V {
        let (At(kinds, at), distance) = (self, usize::from(distance));
        let left = tables.look_up::<V, LEVEL>(table, kinds.load(at.map(|at| at - distance)));
        left.or(tables.look_up::<V, LEVEL>(table, kinds.load(at.map(|at| at + distance))))
    }
}

/// How a battle ended in which a wall is still long.
pub(super) struct End {
    rounds: u32,
    /// Each warrior's kind and health.
    pub walls: [Vec<(u8, u8)>; 2],
}

impl End {
    pub fn tally(&self) -> Tally {
        let health =
            self.walls.each_ref().map(|wall| wall.iter().map(|&(_, health)| u32::from(health)).sum());
        Tally { rounds: self.rounds.into(), health }
    }
}

/// One battle with a long wall. Each wall starts at [`MARGIN`].
pub(super) struct Long {
    kinds: Rows,
    health: Rows,
    /// What each warrior of the front loses in a round of this step.
    losses: [Bytes; WIDTH / 16],
    lengths: [usize; 2],
    rounds: u32,
    is_over: bool,
}

impl Default for Long {
    fn default() -> Long {
        let [kinds, health] = [(); 2].map(|()| Rows([[0; _]; 2]));
        Long { kinds, health, losses: [Bytes::ZERO; _], lengths: [0; 2], rounds: 0, is_over: false }
    }
}

impl Long {
    /// Fights until the battle is over or small. Gives `false` at once if there is a giant.
    #[inline(always)]
    pub fn fight<V: Vector>(&mut self, tables: &Tables, walls: [&[u8]; 2]) -> bool {
        if !self.muster::<V>(tables, walls) {
            return false;
        }
        while !self.is_over && self.lengths[0].max(self.lengths[1]) > SMALL {
            let pairs = self.lengths[0].min(self.lengths[1]);
            let fronts = self.lengths.map(|length| MARGIN + (length - pairs) / 2);
            let outlived = match tables.level {
                SIMPLE => self.strike::<V, SIMPLE>(tables, fronts, pairs),
                BASIC => self.strike::<V, BASIC>(tables, fronts, pairs),
                _ => self.strike::<V, FULL>(tables, fronts, pairs),
            };
            let rounds = u32::from(outlived.store().0[0][0]);
            self.close(fronts, pairs, outlived);
            self.rounds += if rounds == FOR_EVER { 0 } else { rounds + 1 };
            self.is_over = rounds == FOR_EVER || self.lengths.contains(&0);
        }
        true
    }

    /// Moves the battle to a slot to go on there, or gives its end.
    pub fn hand_over(&self, slot: &mut Slot) -> Option<End> {
        if self.is_over {
            let wall = |side: usize| {
                let warriors = self.kinds.0[side].iter().copied().zip(self.health.0[side].iter().copied());
                warriors.skip(MARGIN).take(self.lengths[side]).collect()
            };
            return Some(End { rounds: self.rounds, walls: [wall(0), wall(1)] });
        }
        for (stretch, place) in slot.stretches.iter_mut().zip((MARGIN..).step_by(16)) {
            stretch.kinds = Bytes([0, 1].map(|side| *self.kinds.half(side, place)));
            stretch.health = Bytes([0, 1].map(|side| *self.health.half(side, place)));
        }
        slot.lengths = self.lengths.map(|length| length as u8);
        slot.rounds = self.rounds;
        slot.steady = u8::MAX;
        None
    }

    #[inline(always)]
    fn muster<V: Vector>(&mut self, tables: &Tables, walls: [&[u8]; 2]) -> bool {
        // This also empties the places of the last battle's survivors.
        let width = walls[0].len().max(walls[1].len()).max(self.lengths[0]).max(self.lengths[1]);
        let mut giants = V::zero();
        for (side, wall) in walls.iter().enumerate() {
            self.kinds.0[side][MARGIN..][..wall.len()].copy_from_slice(wall);
        }
        for place in (0..width).step_by(16) {
            let at = [MARGIN + place; 2];
            let counts = walls.map(|wall| wall.len().saturating_sub(place).min(16) as u8);
            let (kinds, health) = tables.recruit(self.kinds.load::<V>(at), V::splat_halves(counts));
            self.kinds.store(at, kinds);
            self.health.store(at, health);
            giants = giants.or(giants_among(health));
        }
        self.lengths = walls.map(<[u8]>::len);
        self.rounds = 0;
        self.is_over = false;
        giants.bits() == 0
    }

    /// Works out the losses along the front, and gives how many rounds everybody outlives, in every word.
    #[inline(always)]
    fn strike<V: Vector, const LEVEL: Level>(
        &mut self,
        tables: &Tables,
        fronts: [usize; 2],
        pairs: usize,
    ) -> V {
        let mut flank = self.flank::<V, LEVEL>(tables, fronts, false).and(places::<V>(0).is_zero());
        let last = fronts.map(|front| front + pairs - 1);
        let right_flank = self.flank::<V, LEVEL>(tables, last, true);
        let right_flank = right_flank.and(places::<V>(0).equal(V::splat((pairs - 1) as u8 % 16)));
        let mut soonest = V::splat(u8::MAX);
        for (loss, offset) in self.losses.iter_mut().zip((0..pairs).step_by(16)) {
            let at = fronts.map(|front| front + offset);
            let stance = tables.stance::<V, LEVEL, _>(&At(&self.kinds, at));
            if offset + 16 >= pairs {
                flank = flank.saturating_add(right_flank);
            }
            let health = self.health.load(at);
            let taken = stance.past_armor::<LEVEL>(stance.blow.swap()).saturating_add(flank);
            let lost = stance.loss::<LEVEL>(taken, health);
            let [first, second] = outlives(health, lost);
            soonest = soonest.min_words(first.min_words(second));
            *loss = lost.store();
            flank = V::zero();
        }
        soonest.least()
    }

    /// The blows of a wing at the enemy who ends the front at this place of each wall, throughout that enemy's half.
    #[inline(always)]
    fn flank<V: Vector, const LEVEL: Level>(&self, tables: &Tables, end: [usize; 2], is_right: bool) -> V {
        let armor = tables.armor::<V, LEVEL>(self.kinds.load::<V>(end).shuffle(V::zero())).swap();
        let mut sums = [0; 2];
        for offset in (0..tables.reach).step_by(16) {
            let far = usize::from(offset);
            let (at, distances) = match is_right {
                true => (end.map(|end| end + far + 1), places::<V>(0).add(V::splat(offset + 1))),
                false => (end.map(|end| end - far - 16), V::splat(offset + 16).sub(places(0))),
            };
            let Stance { blow, reach, .. } = tables.stance::<V, LEVEL, _>(&At(&self.kinds, at));
            let blows = blow.and_not(distances.greater(reach)).saturating_sub(armor).sums();
            sums = [sums[0] + blows[0], sums[1] + blows[1]];
        }
        V::splat_halves([sums[1].min(255) as u8, sums[0].min(255) as u8])
    }

    /// Takes the losses, and moves the living together.
    #[inline(always)]
    fn close<V: Vector>(&mut self, fronts: [usize; 2], pairs: usize, outlived: V) {
        let (mut from, mut to) = (fronts, fronts);
        for loss in &self.losses[..pairs.div_ceil(16)] {
            let health = bled(self.health.load(from), V::load(loss), outlived);
            let (order, counts) = close_halves::<V>(living_in(health));
            self.kinds.store(to, self.kinds.load::<V>(from).shuffle(order));
            self.health.store(to, health.shuffle(order));
            from = from.map(|from| from + 16);
            to = [to[0] + counts[0] as usize, to[1] + counts[1] as usize];
        }
        // The right wing follows, and then the empty places past it, up to where the wall ended.
        for side in 0..2 {
            let end = MARGIN + self.lengths[side];
            self.lengths[side] = to[side] - MARGIN + end.saturating_sub(from[side]);
            for offset in (0..end - to[side]).step_by(16) {
                for rows in [&mut self.kinds, &mut self.health] {
                    *rows.half_mut(side, to[side] + offset) = *rows.half(side, from[side] + offset);
                }
            }
        }
    }
}
