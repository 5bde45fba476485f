//! A trail of a known length on an island, found on the board's text.
//!
//! It is the trail that a player's [`Network`](crate::network::Network) gives, without the time to build that: the
//! island's joins are in a table, and a road is used up by striking its letter from a copy of the text.

use std::hint::select_unpredictable;

use crate::island::{Chart, EMPTY, Island, Kind, MAX_TEXT};
use crate::network::FEW_ROADS;

/// A side in one direction. Its cells go by their offsets in the text.
#[derive(Clone, Copy)]
struct Arc {
    side: u8,
    /// The corner that it leads to.
    head: u8,
    /// The arcs that go on from there, in reading order.
    onward: [u8; 2],
}

/// The sides in reading order, each from its first corner and then from its second.
type Arcs = [Arc; 256];

/// It stands for no arc, and its side is never a road.
const NO_ARC: u8 = u8::MAX;

static BASE: Arcs = arcs(Island::Base.chart());
static EXTENDED: Arcs = arcs(Island::Extended.chart());

const fn arcs(chart: &Chart) -> Arcs {
    let mut arcs = [Arc { side: u8::MAX, head: 0, onward: [NO_ARC; 2] }; 256];
    let mut at = 0;
    let mut count = 0;
    while at < chart.size {
        if matches!(chart.spots[at].kind, Kind::East | Kind::South) {
            let [first, second] = chart.ends(at);
            arcs[count] = Arc { side: at as u8, head: second as u8, onward: [NO_ARC; 2] };
            arcs[count + 1] = Arc { side: at as u8, head: first as u8, onward: [NO_ARC; 2] };
            count += 2;
        }
        at += 1;
    }
    let mut pair = 0;
    while pair < count * count {
        let (from, to) = (pair / count, pair % count);
        if from / 2 != to / 2 && arcs[from].head == arcs[to ^ 1].head {
            arcs[from].onward[(arcs[from].onward[0] != NO_ARC) as usize] = to as u8;
        }
        pair += 1;
    }
    arcs
}

/// The search for each player's trail on one board.
pub struct Trails {
    arcs: &'static Arcs,
    text: [u8; 256],
    /// For each letter's low five bits, the first arc of each of its roads, and how many those are.
    roads: [[u8; FEW_ROADS as usize + 2]; 32],
    counts: [u8; 32],
    letter: u8,
    length: usize,
    taken: [u8; FEW_ROADS as usize + 2],
}

impl Trails {
    #[inline]
    pub fn new(island: Island, text: &[u8; MAX_TEXT]) -> Self {
        let arcs = if island == Island::Base { &BASE } else { &EXTENDED };
        let mut trails = Self {
            arcs,
            text: [0; _],
            roads: [[0; _]; _],
            counts: [0; _],
            letter: 0,
            length: 0,
            taken: [0; _],
        };
        trails.text[..MAX_TEXT].copy_from_slice(text);
        for (road, arc) in
            (0..=u8::MAX).step_by(2).zip(arcs.iter().step_by(2).take_while(|arc| arc.side != u8::MAX))
        {
            let slot = usize::from(trails.text[usize::from(arc.side)] % 32);
            let count = trails.counts[slot];
            trails.roads[slot][usize::from(count % 32)] = road;
            trails.counts[slot] = count + 1;
        }
        trails
    }

    /// The corners of a player's trail of their length, or `None` if their roads are too many for this search.
    /// Each player is asked for once.
    #[inline]
    pub fn corners(&mut self, letter: u8, length: usize) -> Option<impl Iterator<Item = usize>> {
        let slot = usize::from(letter % 32);
        let roads = self.roads[slot];
        let roads = roads[..FEW_ROADS as usize].get(..self.counts[slot].into())?;
        self.letter = letter;
        self.length = length;

        // A longest trail starts at a loose end or at a fork, unless it is a bare ring.
        let mut starts = [0; 64];
        let mut count = 0;
        for arc in roads.iter().flat_map(|&road| [road, road + 1]) {
            let [first, second] = self.ways_on(arc ^ 1);
            starts[count % 64] = arc;
            count += usize::from(first == second);
        }
        let is_found = starts[..count].iter().chain(roads).any(|&arc| self.extend(arc, 0));
        let taken = &self.taken[..if is_found { length } else { 0 }];
        let backwards = taken.first().map(|first| first ^ 1);
        Some(
            backwards
                .into_iter()
                .chain(taken.iter().copied())
                .map(|arc| self.arcs[usize::from(arc)].head.into()),
        )
    }

    /// Which of the two arcs after this one the player may take.
    #[inline(always)]
    fn ways_on(&self, arc: u8) -> [bool; 2] {
        let Arc { head, onward, .. } = self.arcs[usize::from(arc)];
        let owner = self.text[usize::from(head)];
        let is_open = (owner == EMPTY) | (owner == self.letter);
        onward
            .map(|next| is_open & (self.text[usize::from(self.arcs[usize::from(next)].side)] == self.letter))
    }

    /// Goes on from a trail of `start` roads by an arc, and tells whether that reaches the length.
    fn extend(&mut self, mut arc: u8, start: usize) -> bool {
        let mut length = start;
        loop {
            self.text[usize::from(self.arcs[usize::from(arc)].side)] = EMPTY;
            self.taken[length % 32] = arc;
            length += 1;
            let [first, second] = self.arcs[usize::from(arc)].onward;
            let [may_take_first, may_take_second] = self.ways_on(arc);
            if may_take_first == may_take_second {
                if length == self.length || may_take_first && self.extend(first, length) {
                    return true;
                }
                if !may_take_first {
                    break;
                }
            }
            arc = select_unpredictable(may_take_second, second, first);
        }
        for &arc in &self.taken[start..length] {
            self.text[usize::from(self.arcs[usize::from(arc)].side)] = self.letter;
        }
        false
    }
}
