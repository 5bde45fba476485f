//! The longest trail in one player's roads, on any map.
//!
//! Road `r` has the ends `2r` and `2r + 1`, and each end is joined to at most two others. Corners, opponents'
//! buildings and the rule about ships are all gone by now: they only decide which ends are joined.
//!
//! A longest trail cannot be extended, so it starts at a loose end or at a fork, unless it is a bare ring. From
//! those the search is depth first. That is quickest for anything that fits in the box, and exponential beyond,
//! so a larger network is first cut down to the roads of its longest trail by a [`sweep`].

mod sweep;

use crate::MAX_ROADS;

const NO_END: u8 = u8::MAX;
/// With no more roads than this, searching everything takes a few milliseconds at the worst.
const FEW_ROADS: u32 = 30;

#[derive(Clone, Copy, Debug)]
pub struct Network {
    roads: u128,
    joins: [[u8; 2]; 2 * MAX_ROADS],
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
        Self { roads: 0, joins: [[NO_END; 2]; 2 * MAX_ROADS] }
    }
}

impl Network {
    /// Adds a road that joins nothing yet, unless there are too many.
    #[inline]
    pub fn add(&mut self) -> Option<u8> {
        let road = Some(self.roads.trailing_ones() as u8).filter(|&road| usize::from(road) < MAX_ROADS)?;
        self.roads |= 1 << road;
        self.joins[2 * usize::from(road)..][..2].fill([NO_END; 2]);
        Some(road)
    }

    /// Removes a road. The caller joins the ends that it touched anew.
    pub fn remove(&mut self, road: u8) {
        self.roads &= !(1 << road);
    }

    /// Joins the ends at a corner anew: each pair of them for whose indices `may_pass` holds, and no others.
    #[inline(always)]
    pub fn join(&mut self, ends: [Option<u8>; 3], may_pass: impl Fn(usize, usize) -> bool) {
        for (this, a, b) in [(0, 1, 2), (1, 0, 2), (2, 0, 1)] {
            let Some(end) = ends[this] else { continue };
            let (a, b) = (ends[a].filter(|_| may_pass(this, a)), ends[b].filter(|_| may_pass(this, b)));
            self.joins[usize::from(end)] = [a.or(b).unwrap_or(NO_END), a.and(b).unwrap_or(NO_END)];
        }
    }

    /// The length, given what it was before `road` was added.
    #[inline]
    pub fn length_with(&self, road: u8, before: u8) -> u8 {
        if self.roads >> FEW_ROADS == 0 {
            // Unless the road closes a ring, the best trail through it is the best of each side.
            let (mut ahead, mut behind) = (0, 0);
            let through = self.walk(2 * road, bit(NO_END), &mut ahead)
                + self.walk(2 * road + 1, bit(NO_END), &mut behind);
            if ahead & behind == bit(NO_END) | bit(2 * road) {
                return before.max(through - 1);
            }
        }
        self.search(before, u8::MAX).length
    }

    pub fn length(&self) -> u8 {
        self.longest().length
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
        let swept = (self.roads.count_ones() > FEW_ROADS).then(|| sweep::roads_of_longest(self)).flatten();
        let (open, route) = (swept.unwrap_or(self.roads), Route { entries: [0; MAX_ROADS], length: known });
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

    /// The ends that are joined to `end` and whose roads are not used.
    #[inline]
    fn onward(&self, end: u8, used: u128) -> impl Iterator<Item = u8> + use<> {
        self.joins[usize::from(end)]
            .into_iter()
            .filter(move |&next| next != NO_END && used >> (next / 2) & 1 == 0)
    }

    /// The length of the longest trail that enters its first road by `end`, among few roads.
    fn walk(&self, mut end: u8, mut used: u32, seen: &mut u32) -> u8 {
        let (mut length, mut best) = (0, 0);
        loop {
            (used, length) = (used | bit(end), length + 1);
            let [first, second] = self.joins[usize::from(end ^ 1)];
            end = if used & bit(first) == 0 { first } else { second };
            if used & bit(end) != 0 {
                *seen |= used;
                return best.max(length);
            }
            if used & (bit(first) | bit(second)) == 0 {
                best = best.max(length + self.walk(second, used, seen));
            }
        }
    }
}

/// An end's road in a set of few roads. `NO_END` has a bit too, so that it can count as used.
fn bit(end: u8) -> u32 {
    1 << (end / 2 % 32)
}

fn roads(mut mask: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let road = (mask != 0).then(|| mask.trailing_zeros() as u8);
        mask &= mask.wrapping_sub(1);
        road
    })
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
