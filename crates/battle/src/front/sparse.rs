//! Steps when ranks close, and few on a long front can deal any damage.
//!
//! A step looks only at those few and their targets. Nobody moves in memory: links join the living for their
//! auras, and a Fenwick tree of the living turns a warrior into his place, and a place into the enemy there.

use super::ranks::{Man, Outlives, Ranks, men, stance};
use crate::rules::Stance;
use crate::{Roster, Rules};

/// About how many warriors of a whole front can be looked at in the time that one striker takes here.
const WORK_PER_STRIKER: usize = 32;
/// A front shorter than this is quick anyway.
const LONG: usize = 256;

/// Whether these walls are fought quicker this way.
#[inline]
pub(super) fn suits(rules: &Rules, walls: [&[u8]; 2]) -> bool {
    let front = walls[0].len().min(walls[1].len());
    front >= LONG
        && WORK_PER_STRIKER
            * [0, 1].map(|side| strikers(&rules.rosters()[side], walls[side]).count()).iter().sum::<usize>()
            <= front
}

/// The warriors, numbered from 1, whose blows can have any force.
fn strikers<'a>(roster: &Roster, wall: &'a [u8]) -> impl Iterator<Item = usize> + use<'a> {
    let mut can_strike = [false; 256];
    for unit in &roster.units {
        let is_strengthened =
            roster.auras.iter().any(|aura| aura.damage > 0 && aura.to.contains(unit.letter));
        can_strike[usize::from(unit.letter)] = unit.damage > 0 || is_strengthened;
    }
    wall.iter().zip(1..).filter(move |&(&letter, _)| can_strike[usize::from(letter)]).map(|(_, man)| man)
}

/// Everything is indexed by a warrior's number, with an empty place past each end.
#[derive(Default)]
struct Wall {
    men: Vec<Man>,
    /// The living neighbours to the left and the right.
    links: Vec<[usize; 2]>,
    /// The Fenwick tree: entry `i` counts the living among the `lowest_bit(i)` warriors up to number `i`.
    counts: Vec<usize>,
    living: usize,
    strikers: Vec<usize>,
    /// The blows at each in this step, and those who have any.
    blows: Vec<i64>,
    struck: Vec<usize>,
}

fn lowest_bit(number: usize) -> usize {
    number & number.wrapping_neg()
}

impl Wall {
    /// How many living stand to his left.
    fn rank(&self, man: usize) -> usize {
        let entries = std::iter::successors(Some(man - 1), |&entry| Some(entry - lowest_bit(entry)));
        entries.take_while(|&entry| entry > 0).map(|entry| self.counts[entry]).sum()
    }

    /// The living warrior with this rank.
    fn select(&self, mut rank: usize) -> usize {
        let mut before = 0;
        for step in (0..=self.counts.len().ilog2()).rev().map(|bit| 1 << bit) {
            if let Some(count) = self.counts.get(before + step).filter(|&&count| count <= rank) {
                rank -= count;
                before += step;
            }
        }
        before + 1
    }

    /// `near` is room for his neighbours.
    fn stance(&self, roster: &Roster, man: usize, near: &mut Vec<Man>) -> Stance {
        let radius = roster.wide_auras.iter().map(|aura| usize::from(aura.radius)).max().unwrap_or(1);
        let towards = |end: usize| {
            let next = move |&man: &usize| Some(self.links[man][end]);
            std::iter::successors(Some(man), next).skip(1).take(radius).map(|man| self.men[man])
        };
        near.clear();
        near.extend(towards(0));
        near.reverse();
        near.push(self.men[man]);
        near.extend(towards(1));
        stance::<false>(roster, near, radius)
    }

    fn bleed(&mut self, rounds: u16) {
        while let Some(man) = self.struck.pop() {
            if self.men[man].bleed(rounds) {
                continue;
            }
            self.men[man].kind = 0;
            self.living -= 1;
            let [left, right] = self.links[man];
            self.links[left][1] = right;
            self.links[right][0] = left;
            let mut entry = man;
            while let Some(count) = self.counts.get_mut(entry) {
                *count -= 1;
                entry += lowest_bit(entry);
            }
        }
        self.strikers.retain(|&man| self.men[man].kind != 0);
    }
}

#[derive(Default)]
pub(super) struct Sparse {
    walls: [Wall; 2],
    near: Vec<Man>,
}

impl Ranks for Sparse {
    fn muster(&mut self, rules: &Rules, walls: [&[u8]; 2]) {
        self.walls = [0, 1].map(|side| {
            let living = walls[side].len();
            let nobody = [Man::default()];
            Wall {
                men: nobody.into_iter().chain(men(rules, side, walls[side])).chain(nobody).collect(),
                links: (0..=living + 1)
                    .map(|man| [man.saturating_sub(1), (man + 1).min(living + 1)])
                    .collect(),
                counts: (0..=living).map(lowest_bit).collect(),
                living,
                strikers: strikers(&rules.rosters()[side], walls[side]).collect(),
                blows: vec![0; living + 2],
                struck: Vec::new(),
            }
        });
    }

    fn step<const BASIC: bool>(&mut self, rules: &Rules) -> Option<u16> {
        let width = self.walls[0].living.max(self.walls[1].living);
        let mut soonest = Outlives::FOR_EVER;
        for side in [0, 1] {
            let [first, second] = &mut self.walls;
            let (wall, enemy) = if side == 0 { (first, second) } else { (second, first) };
            let (roster, enemy_roster) = (&rules.rosters()[side], &rules.rosters()[1 - side]);
            let (start, enemy_start) = ((width - wall.living) / 2, (width - enemy.living) / 2);
            let enemy_end = enemy_start + enemy.living.checked_sub(1)?;
            for &man in &wall.strikers {
                let place = start + wall.rank(man);
                let nearest = place.clamp(enemy_start, enemy_end);
                if place.abs_diff(nearest) > rules.reach_of(roster.of_kind(wall.men[man].kind)) {
                    continue;
                }
                let target = enemy.select(nearest - enemy_start);
                let blow = wall
                    .stance(roster, man, &mut self.near)
                    .blow_at(enemy_roster.of_kind(enemy.men[target].kind));
                if blow > 0 && enemy.blows[target] == 0 {
                    enemy.struck.push(target);
                }
                enemy.blows[target] += blow;
            }
            for &man in &enemy.struck {
                let blows = std::mem::take(&mut enemy.blows[man]);
                let damage = enemy.stance(enemy_roster, man, &mut self.near).takes(blows);
                soonest = soonest.min(enemy.men[man].suffer(damage));
            }
        }
        let rounds = soonest.fatal_round()?;
        self.walls.iter_mut().for_each(|wall| wall.bleed(rounds));
        Some(rounds)
    }

    fn front(&self) -> usize {
        WORK_PER_STRIKER * (self.walls[0].strikers.len() + self.walls[1].strikers.len())
    }

    fn living(&self, side: usize) -> impl Iterator<Item = &Man> {
        self.walls[side].men.iter().filter(|man| man.kind != 0)
    }
}
