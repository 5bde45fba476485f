//! The result of a blind draft.

use super::armies::Army;
use super::search::{Gain, ROUNDING, Solution, TOLERANCE};
use crate::{Rules, Side, Unit};

/// How both sides best draft when neither knows the other's army. Made by
/// [`Draft::equilibrium`](crate::Draft::equilibrium).
///
/// Each side picks an army at random from its mix, and neither gains by doing otherwise. A unit with nearly all
/// the points is too strong for its cost, and one with none is too weak.
#[derive(Clone, Debug, PartialEq)]
pub struct Equilibrium {
    pub(crate) rules: Rules,
    points: u32,
    mixes: [Vec<(String, f64)>; 2],
    unused: [Vec<Unused>; 2],
    armies: [usize; 2],
    value: f64,
    gap: f64,
    gap_bound: f64,
    battles: u64,
    seed: Option<u64>,
}

/// How far a unit with no share is from being worth buying. Given by [`Equilibrium::unused`].
#[derive(Clone, Debug, PartialEq)]
pub struct Unused {
    unit: char,
    wall: String,
    score: f64,
    shortfall: f64,
}

impl Unused {
    /// The unit's letter.
    pub fn unit(&self) -> char {
        self.unit
    }

    /// The army with this unit that scores best against the other side's mix.
    pub fn wall(&self) -> &str {
        &self.wall
    }

    /// That army's score.
    pub fn score(&self) -> f64 {
        self.score
    }

    /// How much less that is than the score of its own side's mix. At 0 the unit is as good a buy as any.
    pub fn shortfall(&self) -> f64 {
        self.shortfall
    }
}

impl Equilibrium {
    pub(super) fn new(
        rules: &Rules,
        points: u32,
        armies: [&[Army]; 2],
        solution: Solution,
        battles: u64,
        seed: u64,
    ) -> Self {
        let Solution { mixes, value, gap, gap_bound, is_exact, unused } = solution;
        let wall =
            |side: usize, army: usize| String::from_utf8_lossy(&armies[side][army].letters).into_owned();
        let mixes =
            [0, 1].map(|side| mixes[side].iter().map(|&(army, share)| (wall(side, army), share)).collect());
        let unused = [0, 1].map(|side| {
            let entry = |&(letter, Gain { army, estimate, .. }): &(u8, Gain)| Unused {
                unit: letter.into(),
                wall: wall(side, army),
                score: ([value, 1.0 - value][side] + estimate).clamp(0.0, 1.0),
                shortfall: if estimate < -ROUNDING { -estimate } else { 0.0 },
            };
            unused[side].iter().map(entry).collect()
        });
        let armies = armies.map(<[Army]>::len);
        let seed = (!is_exact).then_some(seed);
        Equilibrium {
            rules: rules.clone(),
            points,
            mixes,
            unused,
            armies,
            value,
            gap,
            gap_bound,
            battles,
            seed,
        }
    }

    /// The rules that it holds under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What an army may cost.
    pub fn points(&self) -> u32 {
        self.points
    }

    /// Both sides, or only the first where they have one roster and so one mix.
    #[doc(hidden)]
    pub fn distinct_sides(&self) -> &'static [Side] {
        if self.rules.is_symmetric() { &[Side::First] } else { &Side::BOTH }
    }

    /// A side's armies, each with the share of drafts in which it is picked, the largest first.
    pub fn mix(&self, side: Side) -> impl ExactSizeIterator<Item = (&str, f64)> {
        self.mixes[side as usize].iter().map(|(wall, share)| (wall.as_str(), *share))
    }

    /// Each of a side's units, in the order of the roster, with its share of the points that the mix spends.
    pub fn units(&self, side: Side) -> Vec<(&Unit, f64)> {
        let units = self.rules.roster(side).units();
        let spent = |unit: &Unit| {
            let count: f64 =
                self.mix(side).map(|(wall, share)| share * wall.matches(unit.letter()).count() as f64).sum();
            count * f64::from(unit.cost())
        };
        let total: f64 = units.iter().map(spent).sum();
        units.iter().map(|unit| (unit, spent(unit) / total)).collect()
    }

    /// The side's units that have no share although the points could buy them, in the order of the roster. It is
    /// empty unless the search [converged](Self::is_converged).
    pub fn unused(&self, side: Side) -> &[Unused] {
        &self.unused[side as usize]
    }

    /// The first side's score when both play their mixes.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The side, if any, that loses whatever it drafts. Every army is then as good as another for it, and
    /// any that always wins for its enemy, so the mixes say little about the units.
    pub fn hopeless_side(&self) -> Option<Side> {
        let scores = [self.value, 1.0 - self.value];
        Side::BOTH.into_iter().find(|&side| self.is_converged() && scores[side as usize] < TOLERANCE)
    }

    /// The most that any army was found to gain against the other side's mix. It is 0 at a true equilibrium.
    pub fn gap(&self) -> f64 {
        self.gap
    }

    /// The gap with three standard errors added to every sampled score: what the true gap is unlikely to pass.
    pub fn gap_bound(&self) -> f64 {
        self.gap_bound
    }

    /// Whether the [`gap_bound`](Self::gap_bound) came down to 0.005. Otherwise the budget ran out or the
    /// search was stopped, and these are the best mixes so far.
    pub fn is_converged(&self) -> bool {
        self.gap_bound <= TOLERANCE
    }

    /// How many different armies a side can buy.
    pub fn armies(&self, side: Side) -> usize {
        self.armies[side as usize]
    }

    /// How many battles were fought.
    pub fn battles(&self) -> u64 {
        self.battles
    }

    /// Whether every army's score against the other side's mix is exact.
    pub fn is_exact(&self) -> bool {
        self.seed.is_none()
    }

    /// The seed, if some scores are sampled.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }
}
