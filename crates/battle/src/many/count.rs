//! How shuffled walls do against each other: over every pair of orders, or over a sample.

use std::ops::{AddAssign, Range};

use fastrand::Rng;

use super::orders::{self, Orders};
use super::pool::{Pool, Worker};
use crate::report::Tally;
use crate::{Rules, Side};

/// A wall that is shuffled or keeps its order.
#[derive(Clone, Copy)]
pub(super) struct Wall<'a> {
    pub letters: &'a [u8],
    pub is_shuffled: bool,
    /// How many orders it fights in, or [`u64::MAX`] for too many to count.
    pub orders: u64,
}

impl<'a> Wall<'a> {
    pub fn new(letters: &'a [u8], is_shuffled: bool) -> Wall<'a> {
        let orders =
            if is_shuffled { Orders::of(letters).map_or(u64::MAX, |orders| orders.count) } else { 1 };
        Wall { letters, is_shuffled, orders }
    }
}

/// The battles to fight between two walls.
#[derive(Clone, Copy)]
pub(super) struct Matchup<'a> {
    walls: [Wall<'a>; 2],
    pub battles: u64,
    /// Whether they are one for each pair of orders. Otherwise they are a sample.
    pub is_exact: bool,
}

impl<'a> Matchup<'a> {
    /// Every pair of orders if there are at most `budget`, and otherwise a sample of that size.
    pub fn new(walls: [Wall<'a>; 2], budget: u64) -> Matchup<'a> {
        let pairs = walls[0].orders.saturating_mul(walls[1].orders);
        Matchup { walls, battles: pairs.min(budget), is_exact: pairs <= budget && pairs < u64::MAX }
    }

    /// The same, between a side's wall and its enemy's.
    pub fn of(side: Side, wall: Wall<'a>, enemy: Wall<'a>, budget: u64) -> Matchup<'a> {
        Matchup::new(if side == Side::First { [wall, enemy] } else { [enemy, wall] }, budget)
    }

    /// Whether a count that may have been cut short means anything. The alphabetically first orders are no
    /// fair sample.
    pub fn is_fair(&self, count: Count) -> bool {
        count.battles() >= if self.is_exact { self.battles } else { 1 }
    }

    /// Lines up the battles with these numbers.
    fn line_up(&self, numbers: Range<u64>, worker: &mut Worker, rng: &mut Rng) {
        let letters = self.walls.map(|wall| wall.letters);
        let count = (numbers.end - numbers.start) as usize;
        let [first, second] = self.walls.map(|wall| wall.is_shuffled);
        if !self.is_exact {
            return worker.add(letters, count, |walls| {
                for (wall, _) in
                    walls.into_iter().zip([first, second]).filter(|&(_, is_shuffled)| is_shuffled)
                {
                    orders::shuffle(wall, rng);
                }
            });
        }
        let mut next = letters.map(<[u8]>::to_vec);
        let starts = [numbers.start / self.walls[1].orders, numbers.start % self.walls[1].orders];
        for ((wall, next), start) in self.walls.iter().zip(&mut next).zip(starts) {
            if let Some(orders) = wall.is_shuffled.then(|| Orders::of(wall.letters)).flatten() {
                orders.write(start, next);
            }
        }
        worker.add(letters, count, |walls| {
            walls.into_iter().zip(&next).for_each(|(wall, next)| wall.copy_from_slice(next));
            if !(second && orders::advance(&mut next[1])) && first {
                orders::advance(&mut next[0]);
            }
        });
    }
}

/// How some battles ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Count {
    pub outcomes: [u64; 4],
    /// The sum of the first side's margins.
    margin: i128,
}

impl Count {
    pub fn battles(self) -> u64 {
        self.outcomes.iter().sum()
    }

    /// Two for each of a side's wins, and one for each draw or stalemate.
    pub fn points(self, side: Side) -> u64 {
        self.battles() + self.outcomes[side as usize] - self.outcomes[side.enemy() as usize]
    }

    pub fn score(self, side: Side) -> f64 {
        self.points(side) as f64 / (2 * self.battles()) as f64
    }

    pub fn mean_margin(self, side: Side) -> f64 {
        [self.margin, -self.margin][side as usize] as f64 / self.battles() as f64
    }

    #[inline]
    fn add(&mut self, tally: Tally) {
        self.outcomes[tally.outcome().index()] += 1;
        self.margin += i128::from(tally.margin(Side::First));
    }
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Count) {
        self.outcomes.iter_mut().zip(other.outcomes).for_each(|(count, more)| *count += more);
        self.margin += other.margin;
    }
}

/// The 95% Wilson interval of a share of some battles.
pub(super) fn wilson(share: f64, battles: u64) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let pull = Z * Z / battles as f64;
    let middle = (share + pull / 2.0) / (1.0 + pull);
    let spread = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    // Rounding must not push the share out of its own interval when it is 0 or 1.
    [(middle - spread).clamp(0.0, share), (middle + spread).clamp(share, 1.0)]
}

impl Pool<'_> {
    /// Fights the matchups and gives a count for each, which falls short if the pool is stopped.
    ///
    /// Their battles are numbered through, and a job takes a batch of them, so small matchups share a batch
    /// and large ones spread over all threads.
    pub fn count(&mut self, rules: &Rules, matchups: &[Matchup]) -> Vec<Count> {
        let mut starts = vec![0_u64];
        for matchup in matchups {
            starts.push(starts[starts.len() - 1].saturating_add(matchup.battles));
        }
        let plan = self.plan;
        let total = starts[matchups.len()];
        let first_stream = self.streams;
        let batch = plan.batch as u64;
        self.streams = first_stream.wrapping_add(total.div_ceil(batch));

        let gathered =
            self.run(rules, total.div_ceil(batch), |job, worker, counts: &mut Vec<(usize, Count)>| {
                let mut rng = plan.rng(first_stream.wrapping_add(job));
                let (from, to) = (job * batch, total.min((job * batch).saturating_add(batch)));
                let mut index = starts.partition_point(|&start| start <= from) - 1;
                for (matchup, &start) in
                    matchups.iter().zip(&starts).skip(index).take_while(|&(_, &start)| start < to)
                {
                    matchup.line_up(
                        from.saturating_sub(start)..matchup.battles.min(to - start),
                        worker,
                        &mut rng,
                    );
                }
                let mut number = from;
                let mut count = Count::default();
                worker.fight(|_, tally| {
                    count.add(tally);
                    number += 1;
                    if number == to || number == starts[index + 1] {
                        match counts.last_mut() {
                            Some((last, sum)) if *last == index => *sum += std::mem::take(&mut count),
                            _ => counts.push((index, std::mem::take(&mut count))),
                        }
                        index += 1;
                    }
                })
            });
        let mut counts = vec![Count::default(); matchups.len()];
        gathered.into_iter().flatten().for_each(|(index, count)| counts[index] += count);
        counts
    }
}
