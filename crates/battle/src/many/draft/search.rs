//! The equilibrium of the blind draft, found without the full table.
//!
//! Each side has a short list of armies. A linear program solves the small game between the lists, then every
//! army is tried against the other side's mix, and those that gain by it join their list. This is the double
//! oracle method.
//!
//! Scores are sampled, so the trial goes in levels: every army fights 16 battles, and each next level has four
//! times as many for only those that might still gain. Most armies are out after the first or second.

use std::ops::ControlFlow;

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::armies;
use super::payoffs::{Estimate, Pairing, Payoffs};
use crate::many::pool::Pool;
use crate::{Refusal, Side};

/// The search ends when no army is likely to gain more than this.
pub(super) const TOLERANCE: f64 = 0.005;
/// How many standard errors above its estimate a score is still thought possible.
const STANDARD_ERRORS: f64 = 3.0;
/// What the linear program's rounding may amount to.
pub(super) const ROUNDING: f64 = 1e-7;

/// The battles between two listed armies before the first linear program that has both.
const FIRST_LOOK: u64 = 256;
const LEVELS: [u64; 10] = [16, 64, 256, 1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20, 1 << 22];
/// How many armies may join a list at a time.
const NEWCOMERS: usize = 4;
/// The race among the armies with an unused unit: how many take part in each heat, and the battles of each.
const HEATS: [(usize, u64); 4] = [(256, 64), (64, 256), (16, 1 << 10), (4, 1 << 12)];

/// Armies by their index, each with its share.
pub(super) type Mix = Vec<(usize, f64)>;

#[derive(Clone)]
pub(super) struct Solution {
    pub mixes: [Mix; 2],
    /// The first side's score.
    pub value: f64,
    /// The most that an army was found to gain, and the most that one is likely to.
    pub gap: f64,
    pub gap_bound: f64,
    pub is_exact: bool,
    /// For each side, the letter of each unit that its mix lacks, and how the best army with that unit does.
    pub unused: [Vec<(u8, Gain)>; 2],
}

/// How much more than its side's value an army scores against the other side's mix.
#[derive(Clone)]
pub(super) struct Gain {
    side: Side,
    pub army: usize,
    pub estimate: f64,
    error: f64,
    bound: f64,
}

struct Search<'a> {
    payoffs: Payoffs<'a>,
    pool: Pool<'a>,
    /// Whether the budget covers the full table, so that nothing need be sampled.
    is_exhaustive: bool,
    best: Option<Solution>,
}

/// Gives the solution with the lowest bound on its gap, and how many battles it all took.
pub(super) fn solve<'a>(
    mut payoffs: Payoffs<'a>,
    pool: Pool<'a>,
) -> Result<Option<(Solution, u64)>, Refusal> {
    let [first, second] = Side::BOTH.map(|side| armies::orders(payoffs.armies(side)));
    let is_exhaustive = first.saturating_mul(second) <= pool.plan.budget.min(u64::MAX - 1);
    payoffs.sides().iter().for_each(|&side| payoffs.add_to_list(side, 0));
    let mut search = Search { payoffs, pool, is_exhaustive, best: None };
    while search.look_at_lists().is_continue() || search.best.is_none() {
        let Some(mixes) = search.mixes()? else { break };
        if search.try_all(mixes).is_break() {
            break;
        }
    }
    let Some(mut best) = search.best.take() else { return Ok(None) };
    if best.gap_bound <= TOLERANCE {
        let first = search.unused(Side::First, &best);
        let is_symmetric = search.payoffs.sides().len() == 1;
        let second = if is_symmetric { first.clone() } else { search.unused(Side::Second, &best) };
        best.unused = [first, second];
    }
    Ok(Some((best, search.pool.fought())))
}

impl Search<'_> {
    fn refine(&mut self, pairings: impl Iterator<Item = Pairing>, battles: u64) -> ControlFlow<()> {
        self.payoffs.refine(pairings, if self.is_exhaustive { u64::MAX } else { battles }, &mut self.pool)
    }

    fn look_at_lists(&mut self) -> ControlFlow<()> {
        let [rows, columns] = Side::BOTH.map(|side| self.payoffs.list(side).to_vec());
        let is_symmetric = self.payoffs.sides().len() == 1;
        let pairings = rows
            .iter()
            .flat_map(|&army| columns.iter().map(move |&enemy| Pairing { side: Side::First, army, enemy }));
        self.refine(pairings.filter(|pairing| !is_symmetric || pairing.army < pairing.enemy), FIRST_LOOK)
    }

    /// Solves the game between the lists, unless some of it has not been fought.
    fn mixes(&self) -> Result<Option<[Mix; 2]>, Refusal> {
        let [rows, columns] = Side::BOTH.map(|side| self.payoffs.list(side));
        // The first side's shares are the variables, and the second's the prices of the constraints.
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let value = problem.add_var(1.0, (0.0, f64::INFINITY));
        let shares: Vec<_> = rows.iter().map(|_| problem.add_var(0.0, (0.0, f64::INFINITY))).collect();
        let mut constraints = Vec::new();
        for &enemy in columns {
            // Adding 1 to every score changes no mix, and keeps the coefficients to one order of magnitude.
            let term = |(&share, &army)| {
                Some((share, 1.0 + self.payoffs.estimate(Pairing { side: Side::First, army, enemy })?.score))
            };
            let terms: Option<Vec<_>> =
                shares.iter().zip(rows).map(term).chain([Some((value, -1.0))]).collect();
            let Some(terms) = terms else { return Ok(None) };
            constraints.push(problem.add_constraint(terms, ComparisonOp::Ge, 0.0));
        }
        problem.add_constraint(shares.iter().map(|&share| (share, 1.0)), ComparisonOp::Eq, 1.0);

        let failed = |why: &dyn std::fmt::Display| {
            Refusal::new(format!("the linear program failed ({why}): try another seed"))
        };
        let solution = problem.solve().map_err(|error| failed(&error))?;
        let solution = solution.into_solution().map_err(|_| failed(&"it was interrupted"))?;
        let first = mix(rows, shares.iter().map(|&share| solution.var_value(share)));
        let prices = constraints.into_iter().map(|constraint| solution.dual(constraint).unwrap_or(0.0).abs());
        let second = if self.payoffs.sides().len() == 1 { first.clone() } else { mix(columns, prices) };
        Ok(Some([first, second]))
    }

    /// Tries every army against the mixes. Goes on if the game has to be solved again, and breaks if the mixes
    /// stand or the search cannot go on.
    fn try_all(&mut self, mixes: [Mix; 2]) -> ControlFlow<()> {
        let everybody = |&side: &Side| (0..self.payoffs.armies(side).len()).map(move |army| (side, army));
        let mut contenders: Vec<(Side, usize)> = self.payoffs.sides().iter().flat_map(everybody).collect();
        // The solution with the gap of only those armies that have dropped out of the race.
        let mut settled = Solution {
            mixes,
            value: 0.5,
            gap: 0.0,
            gap_bound: 0.0,
            is_exact: true,
            unused: Default::default(),
        };
        let solved_at = self.pool.fought();
        for level in LEVELS {
            let flow = self.fight_mixes(&contenders, &settled.mixes, level);
            settled.value = self.value(&settled.mixes);
            let gains = contenders.iter().map(|&(side, army)| self.gain(side, army, &settled));
            let (open, out): (Vec<Gain>, Vec<Gain>) = gains.partition(|gain| gain.bound > TOLERANCE);
            settled.take_in(&out);
            let mut whole = settled.clone();
            whole.take_in(&open);
            let is_last = open.is_empty();
            if is_last || self.best.as_ref().is_none_or(|best| whole.gap_bound <= best.gap_bound) {
                self.best = Some(whole);
            }
            flow?;

            // An exact gain counts however small it is. A listed army gains only if new battles have moved it.
            let is_stale = self.pool.fought() > solved_at;
            let replies = open.iter().chain(out.iter().filter(|gain| gain.error == 0.0));
            let replies = replies.filter(|gain| {
                gain.is_real(level) && (is_stale || !self.payoffs.is_listed(gain.side, gain.army))
            });
            let replies: Vec<&Gain> = replies.collect();
            if !replies.is_empty() {
                self.add_to_lists(replies);
                return ControlFlow::Continue(());
            }
            if is_last {
                break;
            }
            contenders = open.iter().map(|gain| (gain.side, gain.army)).collect();
        }
        ControlFlow::Break(())
    }

    /// Races the armies with each unit that a side's mix lacks. A unit that no army can afford is left out.
    fn unused(&mut self, side: Side, solution: &Solution) -> Vec<(u8, Gain)> {
        let armies = self.payoffs.armies(side);
        let letters = self.payoffs.rules.roster(side).units().iter().map(|unit| unit.letter);
        let is_unused = |letter: &u8| {
            !solution.mixes[side as usize].iter().any(|&(army, _)| armies[army].letters.contains(letter))
        };
        let best_with = |letter: u8| {
            let with_unit = (0..armies.len()).filter(|&army| armies[army].letters.contains(&letter));
            let mut contenders: Vec<(Side, usize)> = with_unit.map(|army| (side, army)).collect();
            for (count, battles) in HEATS {
                contenders =
                    self.ranked(&contenders, solution).take(count).map(|gain| (side, gain.army)).collect();
                // Without more battles, the scores so far decide.
                let _ = self.fight_mixes(&contenders, &solution.mixes, battles);
            }
            Some((letter, self.ranked(&contenders, solution).next()?))
        };
        letters.filter(is_unused).filter_map(best_with).collect()
    }

    /// The gains of some armies, the greatest first.
    fn ranked(&self, armies: &[(Side, usize)], solution: &Solution) -> std::vec::IntoIter<Gain> {
        let mut gains: Vec<Gain> =
            armies.iter().map(|&(side, army)| self.gain(side, army, solution)).collect();
        gains.sort_by(|a, b| b.estimate.total_cmp(&a.estimate));
        gains.into_iter()
    }

    /// Gives each contender at least `battles` against the other side's mix, spread by the shares.
    fn fight_mixes(
        &mut self,
        contenders: &[(Side, usize)],
        mixes: &[Mix; 2],
        battles: u64,
    ) -> ControlFlow<()> {
        for &side in self.payoffs.sides() {
            for &(enemy, share) in &mixes[side.enemy() as usize] {
                let own = contenders.iter().filter(|contender| contender.0 == side);
                // Rounded up, so that a small change of the shares calls for no more battles.
                let wanted = ((battles as f64 * share).ceil() as u64).next_power_of_two();
                self.refine(own.map(|&(_, army)| Pairing { side, army, enemy }), wanted)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn against_mix(&self, side: Side, army: usize, mixes: &[Mix; 2]) -> Option<Estimate> {
        let mut sum = Estimate { score: 0.0, variance: 0.0 };
        for &(enemy, share) in &mixes[side.enemy() as usize] {
            let estimate = self.payoffs.estimate(Pairing { side, army, enemy })?;
            sum.score += share * estimate.score;
            sum.variance += share * share * estimate.variance;
        }
        Some(sum)
    }

    fn value(&self, mixes: &[Mix; 2]) -> f64 {
        if self.payoffs.sides().len() == 1 {
            return 0.5;
        }
        let scores = mixes[0]
            .iter()
            .filter_map(|&(army, share)| Some(share * self.against_mix(Side::First, army, mixes)?.score));
        scores.sum::<f64>().clamp(0.0, 1.0)
    }

    fn gain(&self, side: Side, army: usize, solution: &Solution) -> Gain {
        let value = [solution.value, 1.0 - solution.value][side as usize];
        // An army that has not met the whole mix was found to gain nothing, and might gain anything.
        let Estimate { score, variance } =
            self.against_mix(side, army, &solution.mixes).unwrap_or(Estimate { score: 0.0, variance: 1.0 });
        let error = variance.sqrt();
        Gain {
            side,
            army,
            estimate: score - value,
            error,
            bound: (score + STANDARD_ERRORS * error).min(1.0) - value,
        }
    }

    fn add_to_lists(&mut self, mut replies: Vec<&Gain>) {
        replies.retain(|gain| !self.payoffs.is_listed(gain.side, gain.army));
        replies.sort_by(|a, b| (b.estimate - b.error).total_cmp(&(a.estimate - a.error)));
        for side in Side::BOTH {
            let newcomers = replies.iter().filter(|gain| gain.side == side).take(NEWCOMERS);
            newcomers.for_each(|gain| self.payoffs.add_to_list(side, gain.army));
        }
    }
}

impl Gain {
    /// Whether the gain is statistically significant. At high levels, solving again costs less than more samples.
    fn is_real(&self, level: u64) -> bool {
        let errors = match level {
            ..64 => f64::MAX,
            64..16_384 => 2.0,
            _ => 1.0,
        };
        self.estimate > errors * self.error + ROUNDING
    }
}

impl Solution {
    fn take_in(&mut self, gains: &[Gain]) {
        let beyond_rounding = |gain: f64| if gain > ROUNDING { gain } else { 0.0 };
        for gain in gains {
            self.gap = self.gap.max(beyond_rounding(gain.estimate));
            self.gap_bound = self.gap_bound.max(beyond_rounding(gain.bound));
            self.is_exact &= gain.error == 0.0;
        }
    }
}

/// The armies with a weight, whose shares add up to 1, the largest first.
fn mix(armies: &[usize], weights: impl Iterator<Item = f64>) -> Mix {
    let mut mix: Mix = armies.iter().copied().zip(weights).filter(|&(_, weight)| weight > 1e-9).collect();
    let total: f64 = mix.iter().map(|(_, weight)| weight).sum();
    mix.iter_mut().for_each(|(_, weight)| *weight /= total);
    mix.sort_by(|a, b| b.1.total_cmp(&a.1));
    mix
}
