//! Finds the best of many walls against a shuffled one.
//!
//! If the budget does not cover every battle, this uses successive halving: all walls fight a few battles, the worse
//! half drops out, and the rest fight twice as many. The finalists get a new sample, since the scores that selected
//! them are biased upward.

use std::cmp::Ordering;

use super::count::{Count, Matchup, Wall, wilson};
use super::pool::Pool;
use crate::words::brief;
use crate::{Rules, Side};

/// How many walls a ranking has at most.
pub(super) const FINALISTS: usize = 5;

/// The best walls that a search found against a shuffled one.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    pub(crate) rules: Rules,
    /// The start of the enemy's wall, for a picture.
    pub(crate) enemy: String,
    pub(crate) is_of_armies: bool,
    side: Side,
    leaders: Vec<Contender>,
    tried: u64,
    battles: u64,
    proven: bool,
    seed: Option<u64>,
}

/// One wall of a [`Ranking`].
#[derive(Clone, Debug, PartialEq)]
pub struct Contender {
    wall: String,
    cost: u32,
    score: f64,
    interval: Option<[f64; 2]>,
}

impl Ranking {
    /// The side that the walls are for.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The best wall.
    pub fn best(&self) -> &Contender {
        &self.leaders[0]
    }

    /// Up to five walls, the best first.
    pub fn leaders(&self) -> &[Contender] {
        &self.leaders
    }

    /// How many walls were tried. A search among orders may try one more than once.
    pub fn tried(&self) -> u64 {
        self.tried
    }

    /// How many battles were fought.
    pub fn battles(&self) -> u64 {
        self.battles
    }

    /// Whether every wall fought every battle that it could have, so that none is better.
    pub fn is_proven(&self) -> bool {
        self.proven
    }

    /// The seed, if the battles were sampled.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }
}

impl Contender {
    /// Its letters.
    pub fn wall(&self) -> &str {
        &self.wall
    }

    /// The points that its units cost.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// Its share of wins, plus half its share of draws and stalemates.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// A 95% interval of a sampled score. An exact one has none.
    pub fn interval(&self) -> Option<[f64; 2]> {
        self.interval
    }
}

/// A wall in the race, and how it has done.
#[derive(Clone)]
pub(super) struct Entry {
    pub letters: Vec<u8>,
    cost: u32,
    count: Count,
    is_exact: bool,
}

pub(super) struct Race<'a> {
    pub rules: &'a Rules,
    pub side: Side,
    pub enemy: Wall<'a>,
    /// Armies are shuffled, and of two with one score the cheaper is better. Otherwise the walls are orders,
    /// which stand as they are, and the wider mean margin is better.
    pub is_of_armies: bool,
    pub pool: Pool<'a>,
}

impl Race<'_> {
    pub fn enter(&self, letters: Vec<u8>) -> Entry {
        let cost = letters.iter().map(|&letter| self.rules.roster(self.side).of_letter(letter).cost()).sum();
        Entry { letters, cost, count: Count::default(), is_exact: false }
    }

    /// Gives every wall all its battles.
    pub fn prove(mut self, mut walls: impl Iterator<Item = Vec<u8>>) -> Option<Ranking> {
        let mut leaders = Vec::new();
        let mut tried = 0;
        let mut proven = true;
        while proven {
            let mut entries: Vec<Entry> = walls.by_ref().take(1024).map(|wall| self.enter(wall)).collect();
            if entries.is_empty() {
                break;
            }
            self.fight(&mut entries, u64::MAX);
            proven = entries.iter().all(|entry| entry.is_exact);
            entries.retain(|entry| entry.is_exact);
            tried += entries.len() as u64;
            leaders.extend(entries);
            self.sort(&mut leaders);
            leaders.truncate(FINALISTS);
        }
        Some(Ranking { proven, seed: None, ..self.ranking(leaders, tried)? })
    }

    /// Narrows the walls down to the finalists in at most `budget` battles, and tells how many it tried. If
    /// the budget is too small for all, it tries the first.
    pub fn narrow(&mut self, entries: &mut Vec<Entry>, budget: u64) -> u64 {
        let end = self.pool.fought() + budget;
        entries.truncate(budget.div_ceil(2).try_into().unwrap_or(usize::MAX));
        let mut tried = None;
        loop {
            let before = self.pool.fought();
            let walls = entries.len() as u64;
            let rounds = u64::from(walls.div_ceil(FINALISTS as u64).next_power_of_two().ilog2().max(1));
            if walls == 0 || end - before < walls {
                break;
            }
            self.fight(entries, ((end - before) / rounds / walls).max(1));
            self.sort(entries);
            tried.get_or_insert(entries.len() as u64);
            // Walls that tie with the last one kept are kept too: a cheap army may win as surely as an expensive one.
            let last = entries.get(entries.len() / 2).map(|last| self.merit(last));
            entries.truncate(entries.partition_point(|entry| Some(self.merit(entry)) >= last).max(FINALISTS));
            if rounds == 1 || self.pool.fought() == before {
                break;
            }
        }
        entries.truncate(FINALISTS);
        tried.unwrap_or(0)
    }

    /// Ranks the finalists by a fresh sample, on which it spends the rest of the budget.
    pub fn finish(mut self, finalists: Vec<Entry>, tried: u64) -> Option<Ranking> {
        let each = (self.pool.plan.budget - self.pool.fought()) / finalists.len().max(1) as u64;
        let afresh =
            |entry: &Entry| if entry.is_exact { entry.clone() } else { self.enter(entry.letters.clone()) };
        let mut fresh: Vec<Entry> = finalists.iter().map(afresh).collect();
        if each > 0 {
            self.fight(&mut fresh, each);
        }
        let mut leaders = if each == 0 || self.pool.is_stopped() { finalists } else { fresh };
        self.sort(&mut leaders);
        leaders.truncate(FINALISTS);
        self.ranking(leaders, tried)
    }

    /// Gives each wall up to so many more battles, or all its battles if they are no more.
    fn fight(&mut self, entries: &mut [Entry], each: u64) {
        let mut open: Vec<&mut Entry> = entries.iter_mut().filter(|entry| !entry.is_exact).collect();
        let walls = open.iter().map(|entry| Wall::new(&entry.letters, self.is_of_armies));
        let matchups: Vec<Matchup> =
            walls.map(|wall| Matchup::of(self.side, wall, self.enemy, each)).collect();
        let counts = self.pool.count(self.rules, &matchups);
        let kinds: Vec<_> = matchups
            .iter()
            .zip(&counts)
            .map(|(matchup, &count)| matchup.is_fair(count).then_some(matchup.is_exact))
            .collect();
        for ((entry, count), is_exact) in open.iter_mut().zip(counts).zip(kinds) {
            match is_exact {
                Some(true) => {
                    entry.count = count;
                    entry.is_exact = true;
                }
                Some(false) => entry.count += count,
                None => {}
            }
        }
    }

    /// What battles show of a wall. Greater is better.
    fn merit(&self, entry: &Entry) -> (f64, f64) {
        (
            entry.count.score(self.side),
            if self.is_of_armies { 0.0 } else { entry.count.mean_margin(self.side) },
        )
    }

    /// Puts the best first, and drops those that have not fought.
    fn sort(&self, entries: &mut Vec<Entry>) {
        entries.retain(|entry| entry.count.battles() > 0);
        entries.sort_by(|a, b| {
            let by_merit = self.merit(b).partial_cmp(&self.merit(a)).unwrap_or(Ordering::Equal);
            by_merit.then_with(|| (a.cost, &a.letters).cmp(&(b.cost, &b.letters)))
        });
    }

    fn ranking(&self, leaders: Vec<Entry>, tried: u64) -> Option<Ranking> {
        let contender = |Entry { letters, cost, count, is_exact }| {
            let score = count.score(self.side);
            let wall = letters.into_iter().map(char::from).collect();
            Contender { wall, cost, score, interval: (!is_exact).then(|| wilson(score, count.battles())) }
        };
        (!leaders.is_empty()).then(|| Ranking {
            rules: self.rules.clone(),
            enemy: brief(&String::from_utf8_lossy(self.enemy.letters)),
            is_of_armies: self.is_of_armies,
            side: self.side,
            leaders: leaders.into_iter().map(contender).collect(),
            tried,
            battles: self.pool.fought(),
            proven: false,
            seed: Some(self.pool.plan.seed),
        })
    }
}

/// The part of a budget that goes to narrowing the walls down. The rest is for the finalists.
pub(super) fn for_narrowing(budget: u64) -> u64 {
    budget - budget / 5
}
