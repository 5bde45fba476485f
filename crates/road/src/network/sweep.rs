//! The longest trail of a dense network, in a time that hardly depends on how it was contrived.
//!
//! Visit the corners in an order that keeps few roads between the visited ones and the rest. Seen from the
//! rest, all that matters about the visited part is which of those roads a trail uses, and where each piece of
//! the trail comes out again:
//!
//! ```text
//!    visited  :  to come
//!       ,-----:-- a          a comes out at c,
//!       |     :   b          b is unused,
//!       `-----:-- c          d leads to an end of the trail
//!     o-------:-- d
//! ```
//!
//! So keep only the best choice of roads for each such frontier. With three roads to a corner and 72 in all, about
//! a dozen cross at a time, which makes thousands of frontiers where a search meets billions of trails.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::roads::roads;
use crate::limits::MAX_ROADS;

/// How many orders, and how many frontiers in the rough sweep, are followed at a time.
const BEAM: usize = 200;
const SLOTS: usize = 24;
const UNUSED: u8 = u8::MAX;
const TRAIL_END: u8 = u8::MAX - 1;

/// For the slot of each road end that is still to be visited: the slot at which its piece of trail comes out.
type Frontier = [u8; SLOTS];

/// The ends that are joined at one corner.
type Corner = Vec<u8>;

/// The roads of a longest trail, or `None` if no order was found that fits the slots.
pub fn roads_of_longest(corners: &[Corner]) -> Option<u128> {
    let order = order(corners);
    // A rough sweep finds a trail that few frontiers of the full one can hope to beat.
    sweep(&order, 0, BEAM).and_then(|good| sweep(&order, good, usize::MAX))
}

/// The roads of the longest trail that is known or found, keeping the `most` hopeful frontiers at each corner.
fn sweep(order: &[Corner], known: u128, most: usize) -> Option<u128> {
    let mut sweep = Sweep { choices: FxHashMap::default(), best: known };
    sweep.keep([UNUSED; SLOTS], 0);
    let mut slot_of = [0; 2 * MAX_ROADS];
    let mut free = (1_u32 << SLOTS) - 1;
    let mut opened = 0_u128;
    for (index, corner) in order.iter().enumerate() {
        for road in roads(roads_at(corner) & !opened) {
            for end in [2 * road, 2 * road + 1] {
                slot_of[usize::from(end)] = free.checked_ilog2()? as u8;
                free &= !(1 << slot_of[usize::from(end)]);
            }
            sweep.open(road, [2 * road, 2 * road + 1].map(|end| slot_of[usize::from(end)]));
        }
        opened |= roads_at(corner);
        let slots: Vec<u8> = corner.iter().map(|&end| slot_of[usize::from(end)]).collect();
        sweep.visit(&slots);
        slots.iter().for_each(|slot| free |= 1 << slot);
        sweep.prune(order[index + 1..].iter().filter(|corner| corner.len() > 1).count(), most);
    }
    Some(sweep.best)
}

fn roads_at(corner: &Corner) -> u128 {
    corner.iter().fold(0, |all, end| all | 1 << (end / 2))
}

/// An order that few roads cross at any time, by a beam search: each road more across triples the work.
fn order(corners: &[Corner]) -> Vec<Corner> {
    let touching: Vec<u128> = corners.iter().map(roads_at).collect();

    // The beam holds prefixes of orders, as their cost, the roads that cross after them, and their corners.
    let mut beam = vec![(0_u64, 0_u128, Vec::new())];
    for _ in corners {
        let mut steps = Vec::new();
        for (parent, (cost, crossing, order)) in beam.iter().enumerate() {
            let is_next = |corner: &usize| {
                (*crossing == 0 || crossing & touching[*corner] != 0) && !order.contains(corner)
            };
            for corner in (0..corners.len()).filter(is_next) {
                let crossing = crossing ^ touching[corner];
                let width = crossing.count_ones();
                steps.push((
                    width,
                    cost.saturating_add(3_u64.saturating_pow(width)),
                    crossing,
                    parent,
                    corner,
                ));
            }
        }
        steps.sort_unstable();
        let mut seen = FxHashSet::default();
        let distinct = steps.into_iter().filter(|&(_, _, crossing, ..)| seen.insert(crossing)).take(BEAM);
        let longer = |parent: usize, corner| [beam[parent].2.as_slice(), &[corner]].concat();
        beam = distinct
            .map(|(_, cost, crossing, parent, corner)| (cost, crossing, longer(parent, corner)))
            .collect();
    }
    beam.iter().take(1).flat_map(|(.., order)| order).map(|&corner| corners[corner].clone()).collect()
}

struct Sweep {
    /// The best roads for each frontier.
    choices: FxHashMap<Frontier, u128>,
    best: u128,
}

/// Ties go by the roads themselves, so that the trail is the same on every platform.
fn better(a: u128, b: u128) -> u128 {
    std::cmp::max_by_key(a, b, |&roads| (roads.count_ones(), roads))
}

impl Sweep {
    fn keep(&mut self, frontier: Frontier, roads: u128) {
        self.choices.entry(frontier).and_modify(|kept| *kept = better(*kept, roads)).or_insert(roads);
    }

    /// A new road is either unused or a piece of trail by itself.
    fn open(&mut self, road: u8, [a, b]: [u8; 2]) {
        for (mut frontier, roads) in self.choices.clone() {
            (frontier[usize::from(a)], frontier[usize::from(b)]) = (b, a);
            self.choices.insert(frontier, roads | 1 << road);
        }
    }

    /// At a corner two used ends join, and one that is left over ends the trail.
    fn visit(&mut self, slots: &[u8]) {
        for (frontier, roads) in std::mem::take(&mut self.choices) {
            let mut used = slots.iter().copied().filter(|&slot| frontier[usize::from(slot)] != UNUSED);
            match (used.next(), used.next(), used.next()) {
                (Some(a), Some(b), Some(c)) => {
                    for pairs in
                        [[(a, b), (c, TRAIL_END)], [(a, c), (b, TRAIL_END)], [(b, c), (a, TRAIL_END)]]
                    {
                        self.join(frontier, roads, &pairs);
                    }
                }
                (Some(a), b, _) => self.join(frontier, roads, &[(a, b.unwrap_or(TRAIL_END))]),
                _ => self.keep(frontier, roads),
            }
        }
    }

    /// Drops the frontiers that cannot beat the best. A trail takes two road ends at each corner that it passes,
    /// and one more at each of its own ends.
    fn prune(&mut self, passable_corners_left: usize, most: usize) {
        let ends_at_most = |frontier: &Frontier, roads: u128| {
            let pending =
                frontier.iter().map(|&out| usize::from(out != UNUSED) + usize::from(out == TRAIL_END));
            2 * (roads.count_ones() as usize + passable_corners_left + 1) - pending.sum::<usize>()
        };
        let to_beat = self.best.count_ones() as usize;
        self.choices.retain(|frontier, roads| ends_at_most(frontier, *roads) / 2 > to_beat);
        if self.choices.len() > most {
            let mut all: Vec<_> = self.choices.drain().collect();
            all.sort_by_cached_key(|(frontier, roads)| (Reverse(ends_at_most(frontier, *roads)), *frontier));
            self.choices.extend(all.into_iter().take(most));
        }
    }

    fn join(&mut self, mut frontier: Frontier, roads: u128, pairs: &[(u8, u8)]) {
        for &(a, b) in pairs {
            let mut take = |slot: u8| {
                frontier.get_mut(usize::from(slot)).map_or(slot, |out| std::mem::replace(out, UNUSED))
            };
            let out_a = take(a);
            let out_b = take(b);
            let is_ring = out_a == b && b != TRAIL_END;
            if is_ring || (out_a, out_b) == (TRAIL_END, TRAIL_END) {
                // This piece is a whole trail, so there may be no other.
                if frontier == [UNUSED; SLOTS] {
                    self.best = better(self.best, roads);
                }
                return;
            }
            for (from, to) in [(out_a, out_b), (out_b, out_a)] {
                if let Some(out) = frontier.get_mut(usize::from(from)) {
                    *out = to;
                }
            }
        }
        if frontier.iter().filter(|&&out| out == TRAIL_END).count() <= 2 {
            self.keep(frontier, roads);
        }
    }
}
