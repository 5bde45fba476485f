//! The longest trail in one player's roads, on any map.
//!
//! Road `r` has the ends `2r` and `2r + 1`, and each end is joined to at most two others. Corners, opponents'
//! buildings and the rule about ships are all gone by now: they only decide which ends are joined.
//!
//! A longest trail cannot be extended, so it starts at a loose end or at a fork, unless it is a bare ring. From
//! those the search is depth first. That is quickest for anything that fits in the box, and exponential beyond,
//! so a larger network is first cut down to the roads of its longest trail by a [`sweep`].

mod roads;
mod sweep;

use std::hint::select_unpredictable;

use self::roads::roads;
use crate::limits::MAX_ROADS;

/// In the place of an end, this stands for none.
pub const NO_END: u8 = u8::MAX;
const ENDS: usize = 2 * MAX_ROADS;
/// With no more roads than this, searching everything takes a few milliseconds at the worst.
pub const FEW_ROADS: u32 = 30;

#[derive(Clone, Copy, Debug)]
pub struct Network {
    roads: u128,
    /// For each end, those joined to it and then [`NO_END`]. The last item takes what is written for no end.
    joins: [[u8; 2]; ENDS + 1],
}

/// A trail, as the end by which it enters each road.
#[derive(Clone, Copy)]
pub struct Route {
    entries: [u8; MAX_ROADS],
    pub length: u8,
}

impl Route {
    /// The end at each corner along the way.
    pub fn ends(&self) -> impl Iterator<Item = u8> {
        let entries = &self.entries[..self.length.into()];
        entries.iter().copied().chain(entries.last().map(|last| last ^ 1))
    }
}

impl Default for Network {
    fn default() -> Self {
        Self { roads: 0, joins: [[NO_END; 2]; ENDS + 1] }
    }
}

impl Network {
    /// So many roads, which join nothing yet.
    pub fn with_roads(count: u8) -> Self {
        Self { roads: (1 << count) - 1, ..Self::default() }
    }

    /// Adds a road that joins nothing yet, unless there are too many.
    #[inline]
    pub fn add(&mut self) -> Option<u8> {
        let road = Some(self.roads.trailing_ones() as u8).filter(|&road| usize::from(road) < MAX_ROADS)?;
        self.roads |= 1 << road;
        self.joins[2 * usize::from(road)..][..2].fill([NO_END; 2]);
        Some(road)
    }

    /// How many roads there are.
    pub fn count(&self) -> usize {
        self.roads.count_ones() as usize
    }

    /// Removes a road. The caller joins the ends that it touched anew.
    pub fn remove(&mut self, road: u8) {
        self.roads &= !(1 << road);
    }

    /// Joins the ends at a corner anew: each pair of them for whose indices, the lower first, `may_pass` holds.
    /// No branch here depends on the ends.
    #[inline(always)]
    pub fn join(&mut self, ends: [u8; 3], may_pass: impl Fn(usize, usize) -> bool) {
        for (this, a, b) in [(0, 1, 2), (1, 0, 2), (2, 0, 1)] {
            let joined = |other: usize| {
                select_unpredictable(may_pass(this.min(other), this.max(other)), ends[other], NO_END)
            };
            self.joins[usize::from(ends[this]).min(ENDS)] = packed(joined(a), joined(b));
        }
    }

    /// The length, given what it was before `road` was added.
    #[inline]
    pub fn length_with(&self, road: u8, before: u8) -> u8 {
        if self.roads >> FEW_ROADS != 0 {
            return self.search(before, u8::MAX).length;
        }
        let first = 2 * usize::from(road);
        self.length_through([self.joins[first], self.joins[first + 1]], bit(NO_END) | bit(2 * road), before)
    }

    /// The length with a road that is not added, given the ends that it would join at each of its corners and the
    /// length now. It gives `None` if the roads are many.
    #[inline]
    pub fn length_if_joined(&self, [[a, b], [c, d]]: [[u8; 2]; 2], before: u8) -> Option<u8> {
        let joined = [packed(a, b), packed(c, d)];
        (self.roads >> FEW_ROADS == 0).then(|| self.length_through(joined, bit(NO_END), before))
    }

    /// The longest trail through a new road that joins these ends, or `before` if that is more.
    #[inline]
    fn length_through(&self, [ahead, behind]: [[u8; 2]; 2], used: u32, before: u8) -> u8 {
        // Most new roads join nothing at one end. Which end is a toss-up, so it is put behind without a branch.
        let [ahead, behind] = select_unpredictable(ahead[0] == NO_END, [behind, ahead], [ahead, behind]);
        let mut seen_ahead = used;
        let mut seen_behind = used;
        let most_ahead = self.walk(ahead, used, &mut seen_ahead);
        if behind[0] == NO_END {
            return before.max(most_ahead + 1);
        }
        let most_behind = self.walk(behind, used, &mut seen_behind);
        let most = most_ahead + 1 + most_behind;
        // Unless the road closes a ring, the best trail through it is the best of each side.
        if seen_ahead & seen_behind == used || most <= before {
            return before.max(most);
        }
        let mut ring =
            Ring { network: self, behind, most_behind, best: before.max(1 + most_ahead.max(most_behind)) };
        ring.go_ahead(ahead, used, 1);
        ring.best
    }

    pub fn length(&self) -> u8 {
        if self.roads >> FEW_ROADS != 0 {
            return self.longest().length;
        }
        let mut best = 0;
        let mut seen = 0;
        for end in roads(self.roads).flat_map(|road| [2 * road, 2 * road + 1]) {
            if self.onward(end, 0).count() != 1 {
                best = best.max(self.walk([end, NO_END], bit(NO_END), &mut seen));
            }
        }
        while let Some(road) = roads(self.roads & !u128::from(seen)).next() {
            best = best.max(self.walk([2 * road, NO_END], bit(NO_END), &mut seen));
        }
        best
    }

    pub fn longest(&self) -> Route {
        self.search(0, u8::MAX)
    }

    /// A trail of the network's length, which the caller knows. It is always the same one.
    pub fn route(&self, length: u8) -> Route {
        self.search(length.saturating_sub(1), length)
    }

    /// The longest trail if it is longer than `known`, stopping at one of length `enough`.
    fn search(&self, known: u8, enough: u8) -> Route {
        let swept =
            (self.roads.count_ones() > FEW_ROADS).then(|| sweep::roads_of_longest(&self.corners())).flatten();
        let open = swept.unwrap_or(self.roads);
        let route = Route { entries: [0; MAX_ROADS], length: known };
        let mut search = Search { network: self, entries: route.entries, best: route, enough, seen: 0 };
        for end in roads(open).flat_map(|road| [2 * road, 2 * road + 1]) {
            if self.onward(end, !open).count() != 1 {
                search.enter(end, !open, 0);
            }
        }
        // What no trail has reached is bare rings, on which any start is as good as another.
        while let Some(road) = roads(open & !search.seen).next().filter(|_| search.best.length < enough) {
            search.enter(2 * road, !open, 0);
        }
        search.best
    }

    /// The ends that are joined at each corner.
    fn corners(&self) -> Vec<Vec<u8>> {
        let ends = roads(self.roads).flat_map(|road| [2 * road, 2 * road + 1]);
        let corners = ends.map(|end| std::iter::once(end).chain(self.onward(end, 0)).collect::<Vec<_>>());
        corners.filter(|ends| ends.iter().min() == ends.first()).collect()
    }

    /// The ends that are joined to `end` and whose roads are not used.
    #[inline]
    fn onward(&self, end: u8, used: u128) -> impl Iterator<Item = u8> + use<> {
        self.joins[usize::from(end)]
            .into_iter()
            .filter(move |&next| next != NO_END && used >> (next / 2) & 1 == 0)
    }

    /// The length of the longest trail that enters its first road by one of two ends, among few roads.
    fn walk(&self, [mut first, mut second]: [u8; 2], mut used: u32, seen: &mut u32) -> u8 {
        let mut length = 0;
        let mut best = 0;
        loop {
            if used & (bit(first) | bit(second)) == 0 {
                best = best.max(length + 1 + self.walk(self.beyond(second), used | bit(second), seen));
            }
            let end = select_unpredictable(used & bit(first) == 0, first, second);
            if used & bit(end) != 0 {
                *seen |= used;
                return best.max(length);
            }
            used |= bit(end);
            length += 1;
            [first, second] = self.beyond(end);
        }
    }

    /// The ends that are joined to the other end of this one's road.
    #[inline(always)]
    fn beyond(&self, end: u8) -> [u8; 2] {
        self.joins[usize::from(end ^ 1)]
    }
}

/// Two ends, with [`NO_END`] last.
#[inline(always)]
fn packed(a: u8, b: u8) -> [u8; 2] {
    let is_gap = a == NO_END;
    [select_unpredictable(is_gap, b, a), select_unpredictable(is_gap, NO_END, b)]
}

/// The search for the longest trail through a road that closes a ring, where its two sides compete for roads.
struct Ring<'a> {
    network: &'a Network,
    behind: [u8; 2],
    /// The longest trail behind the road, if it had all roads to itself.
    most_behind: u8,
    best: u8,
}

impl Ring<'_> {
    /// Extends the part ahead, and tries the part behind wherever the former may stop: where it must, or at a fork
    /// that the latter may pass.
    fn go_ahead(&mut self, ends: [u8; 2], used: u32, length: u8) {
        let mut ways = 0;
        for end in ends.into_iter().filter(|&end| used & bit(end) == 0) {
            self.go_ahead(self.network.beyond(end), used | bit(end), length + 1);
            ways += 1;
        }
        if ways != 1 && length + self.most_behind > self.best {
            self.best = self.best.max(length + self.network.walk(self.behind, used, &mut 0));
        }
    }
}

/// An end's road in a set of few roads. `NO_END` has a bit too, so that it can count as used.
fn bit(end: u8) -> u32 {
    1 << (end / 2 % 32)
}

struct Search<'a> {
    network: &'a Network,
    entries: [u8; MAX_ROADS],
    best: Route,
    enough: u8,
    seen: u128,
}

impl Search<'_> {
    /// Extends a trail of `length` roads by entering a road at `end`.
    fn enter(&mut self, mut end: u8, mut used: u128, mut length: u8) {
        while self.best.length < self.enough {
            used |= 1 << (end / 2);
            self.entries[usize::from(length)] = end;
            length += 1;
            let mut onward = self.network.onward(end ^ 1, used);
            match (onward.next(), onward.next()) {
                (Some(next), None) => end = next,
                (Some(first), Some(second)) => {
                    self.enter(first, used, length);
                    end = second;
                }
                _ => break,
            }
        }
        self.seen |= used;
        if length > self.best.length {
            self.best = Route { entries: self.entries, length };
        }
    }
}
