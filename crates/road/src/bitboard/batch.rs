//! Many boards of the base island at once.
//!
//! One board is a long chain of steps that each wait for the last, with a branch on its rings that no processor can
//! predict. So each step is taken for all boards before the next: finding the pieces, peeling, listing the ways to
//! open rings, and peeling those. A vector takes the next rows of a list, whichever boards they are from.

use super::group::Group;
use super::joints::{self, Joints};
use super::vector::{Vector, peel};
use crate::print::write_letters;

/// So many rounds and the one that is tested settle the 15 roads in the box.
const ROUNDS: usize = 7;
/// Two of the widest vectors. A round waits for the one before it, so two vectors are peeled at once.
const SPARE: usize = 16;
/// With so many groups, the lists still fit the processor's nearest cache.
const FULL: usize = 64;

/// The vector code for a batch, for features that this processor has.
#[derive(Clone, Copy)]
pub struct Kernel {
    /// Adds the board that the text starts with, unless it is not tidy.
    pub push: fn(&mut Batch, &[u8]) -> Option<()>,
    /// Runs [`Batch::count`].
    pub count: fn(&mut Batch),
}

/// Boards that wait for their answers. Players are numbered through all of them, four to a group.
#[derive(Default)]
pub struct Batch {
    /// Each group's letters, and whether it is the last of its board.
    groups: Vec<([u8; 4], bool)>,
    /// For each player: the opponents' buildings, and the roads east and south.
    players: List<3>,
    /// Joints that peel to a core, that core, and their player.
    rings: List<7>,
    /// Joints with a ring opened, and their player.
    choices: List<4>,
    lengths: Vec<u64>,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.groups.len() >= FULL
    }

    #[inline(always)]
    pub fn push(&mut self, group: &Group<u64>, is_last: bool) {
        let [blocked, east, south] = self.players.spare();
        for (lane, &[own, own_east, own_south]) in group.pieces.iter().enumerate() {
            (blocked[lane], east[lane], south[lane]) = (group.buildings ^ own, own_east, own_south);
        }
        self.players.len += 4;
        self.groups.push((group.letters, is_last));
    }

    /// Finds the length of each player.
    #[inline(always)]
    pub fn count<V: Vector>(&mut self) {
        let count = self.players.finish();
        self.lengths.resize(count + SPARE, 0);
        for at in (0..count).step_by(2 * V::LANES) {
            let found = self.peel([self.players_at::<V>(at), self.players_at(at + V::LANES)]);
            store_both(found, &mut self.lengths[at..]);
        }
        while self.rings.len > 0 {
            self.open_rings::<V>();
            self.try_choices::<V>();
        }
    }

    #[inline(always)]
    fn players_at<V: Vector>(&self, at: usize) -> Networks<V> {
        let [blocked, east, south] = self.players.load::<V>(at);
        let ends = Joints::of_roads(east, south);
        let players = V::splat(at as u64) | V::load(&[0, 1, 2, 3, 4, 5, 6, 7]);
        Networks { joints: ends.without(ends.only_at(blocked)), roads: east | south, players }
    }

    #[inline(always)]
    fn choices_at<V: Vector>(&self, at: usize) -> Networks<V> {
        let [east, west, upright, players] = self.choices.load(at);
        Networks { joints: Joints { east, west, upright }, roads: V::splat(1), players }
    }

    /// Each lane's length. One with rings is listed, and gives 0.
    #[inline(always)]
    fn peel<V: Vector>(&mut self, both: [Networks<V>; 2]) -> [V; 2] {
        let (mut lengths, cores) = peel::<V, V, 2>([both[0].joints, both[1].joints], ROUNDS);
        for at in 0..2 {
            let (Networks { joints, roads, players }, core) = (both[at], cores[at]);
            let row = [joints.east, joints.west, joints.upright, core.east, core.west, core.upright, players];
            self.rings.push(row, core.east.filled());
            lengths[at] = lengths[at].plus_one_unless_empty(roads) & core.east.ones_if_empty();
        }
        lengths
    }

    /// Lists the choices that [`joints::open_rings`] tries: each way to unjoin an end of the core at its first fork,
    /// or else at any corner with a tail, or else at its first corner.
    #[inline(always)]
    fn open_rings<V: Vector>(&mut self) {
        let count = self.rings.finish();
        self.search_dense_cores(count);
        for at in (0..count).step_by(V::LANES) {
            let [east, west, upright, core_east, core_west, core_upright, players] = self.rings.load::<V>(at);
            let core = Joints { east: core_east, west: core_west, upright: core_upright };
            let tails = east & west & upright & core.corners();
            let mut corners =
                core.forks().lowest_bits().or_if_empty(tails).or_if_empty(core.corners().lowest_bits());
            while corners.filled() != 0 {
                let at = corners.lowest_bits();
                corners = corners ^ at;
                self.choices.push([east ^ at, west, upright, players], (core.east & at).filled());
                self.choices.push([east, west ^ at, upright, players], (core.west & at).filled());
                self.choices.push([east, west, upright ^ at, players], (core.upright & at).filled());
            }
        }
    }

    /// Gives the rings with too many choices to the general search, and leaves them no core.
    #[inline(always)]
    fn search_dense_cores(&mut self, count: usize) {
        let [east, west, upright, core_east, core_west, core_upright, players] =
            self.rings.columns.each_mut().map(|column| &mut column[..count]);
        for at in 0..count {
            let joints = Joints { east: east[at], west: west[at], upright: upright[at] };
            let core = Joints { east: core_east[at], west: core_west[at], upright: core_upright[at] };
            if !joints::has_few_forks(joints, core) {
                let longest = &mut self.lengths[players[at] as usize];
                *longest = (*longest).max(joints::network(joints).length().into());
                (core_east[at], core_west[at], core_upright[at]) = (0, 0, 0);
            }
        }
    }

    #[inline(always)]
    fn try_choices<V: Vector>(&mut self) {
        let count = self.choices.finish();
        for at in (0..count).step_by(2 * V::LANES) {
            let found = self.peel([self.choices_at::<V>(at), self.choices_at(at + V::LANES)]);
            // The lengths take the place of the first column.
            store_both(found, &mut self.choices.columns[0][at..]);
        }
        let [found, .., players] = &self.choices.columns;
        for (&found, &player) in found[..count].iter().zip(players) {
            let longest = &mut self.lengths[player as usize];
            *longest = found.max(*longest);
        }
    }

    /// Writes the answer for each board that was counted, and empties the batch.
    pub fn write_answers(&mut self, out: &mut Vec<u8>) {
        // In a local variable, the text's length can stay in a register.
        let mut text = std::mem::take(out);
        let (mut leaders, mut longest) = (0, 0);
        for (&(letters, is_last), found) in self.groups.iter().zip(self.lengths.as_chunks::<4>().0) {
            let best = found.iter().fold(longest, |best, &length| best.max(length));
            leaders *= u32::from(best == longest);
            longest = best;
            for (letter, &length) in letters.into_iter().zip(found) {
                leaders |= u32::from(length == best) << (letter % 32);
            }
            if is_last {
                write_letters(&mut text, leaders * u32::from(longest > 0), longest as u32);
                (leaders, longest) = (0, 0);
            }
        }
        self.groups.clear();
        *out = text;
    }
}

/// Networks to peel, one in each lane.
#[derive(Clone, Copy)]
struct Networks<V> {
    joints: Joints<V>,
    /// Empty for a player without roads.
    roads: V,
    players: V,
}

#[inline(always)]
fn store_both<V: Vector>([first, second]: [V; 2], words: &mut [u64]) {
    first.store(words);
    second.store(&mut words[V::LANES..]);
}

/// Rows of `N` words, stored by column, with [`SPARE`] more after the last.
struct List<const N: usize> {
    columns: [Vec<u64>; N],
    len: usize,
}

impl<const N: usize> Default for List<N> {
    fn default() -> Self {
        Self { columns: [const { Vec::new() }; N], len: 0 }
    }
}

impl<const N: usize> List<N> {
    /// The room after the last row.
    #[inline(always)]
    fn spare(&mut self) -> [&mut [u64]; N] {
        let len = self.len;
        if self.columns[0].len() < len + SPARE {
            self.grow();
        }
        let mut spare: [&mut [u64]; N] = std::array::from_fn(|_| Default::default());
        for (spare, column) in spare.iter_mut().zip(&mut self.columns) {
            *spare = &mut column[len..len + SPARE];
        }
        spare
    }

    #[cold]
    fn grow(&mut self) {
        self.columns.iter_mut().for_each(|column| column.resize(2 * self.len + 4 * SPARE, 0));
    }

    /// Adds the lanes that have a bit in `chosen`.
    #[inline(always)]
    fn push<V: Vector>(&mut self, row: [V; N], chosen: u32) {
        let spare = self.spare();
        for column in 0..N {
            row[column].compress(chosen).store(spare[column]);
        }
        self.len += chosen.count_ones() as usize;
    }

    /// Gives the count of rows, which may be loaded until the next is added. Zeros follow them.
    #[inline(always)]
    fn finish(&mut self) -> usize {
        self.spare().into_iter().for_each(|spare| spare.fill(0));
        std::mem::take(&mut self.len)
    }

    #[inline(always)]
    fn load<V: Vector>(&self, at: usize) -> [V; N] {
        let mut row = [V::splat(0); N];
        for (vector, column) in row.iter_mut().zip(&self.columns) {
            *vector = V::load(&column[at..]);
        }
        row
    }
}
