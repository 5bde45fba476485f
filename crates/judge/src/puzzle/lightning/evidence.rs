//! A sequential statistical test of whether bolts fit a law.
//!
//! A tip is *blocked* if the one before it took the corner between them, *last* if all the others have ended, and
//! otherwise *free*. Draws are counted for these 3 situations and 4 moves, in 16 circumstances. If a move with the mean
//! chance `p` came `k` times in `n` draws, the evidence against the law is the likelihood ratio `E = e^(tk) / (1 - p +
//! p e^t)^n`, for each of 20 tilts `t`. That is the capital of a *gambler* who bets on the move.
//!
//! **False alarms.** Under the law, `E` is a supermartingale that starts at 1. By Ville's inequality it ever reaches
//! `K` with a chance of at most `1 / K`, although `n` and each `p` depend on earlier draws. There are 3,840 values of
//! `E`, and the law is rejected when one exceeds 3,840 / [`FALSE_ALARM`], that is, when ln `E` > 22.8.
//!
//! **Power.** When a chance is off by `d`, ln `E` at the best tilt is about `z² / 2`, where `z` is normal with variance
//! 1 and mean `d √(n / p(1 - p))`. The nearest of the 20 tilts keeps at least 8/9 of that. So `z` > 7.2 rejects the
//! law, and a mean of 9.5 does so in 99 runs of 100. A default run has at least 55,000 free draws, 20,000 blocked and
//! 37,000 last ones, which gives the manual's figures.

use niblick_lightning::draws::{Draw, MOVES, Situation, draws};
use niblick_lightning::{Law, Move, Tip};

const FALSE_ALARM: f64 = 5e-7;

/// Each is played in both directions. A tilt of `t` is the best bet on a chance that is off by about `t / 5`.
const TILTS: [f64; 10] = [0.007_812_5, 0.015_625, 0.031_25, 0.062_5, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0];

/// What is known about a tip before its draw.
struct Scene<'a> {
    draw: &'a Draw,
    tips: &'a [Tip],
    row: usize,
    depth: usize,
    /// Whether a `/` led to it.
    came_left: Option<bool>,
}

type Circumstance = (&'static str, fn(&Scene) -> bool);

/// A bias may occur in only one of these, or cancel out over all draws.
const CIRCUMSTANCES: [Circumstance; 16] = [
    ("", |_| true),
    (" in the first row", |scene| scene.row == 1),
    (" in rows 2 to 5", |scene| (2..=5).contains(&scene.row)),
    (" below row 40", |scene| scene.row > 40),
    (" in the bottom row", |scene| scene.row == scene.depth),
    (" that is alone", |scene| scene.tips.len() == 1),
    (" among six or more", |scene| scene.tips.len() >= 6),
    (" at the left of several", |scene| scene.tips.len() > 1 && scene.draw.index == 0),
    (" at the right of several", |scene| scene.tips.len() > 1 && scene.draw.index + 1 == scene.tips.len()),
    (" with a close neighbour", |scene| {
        let tips = scene.tips;
        let index = scene.draw.index;
        tips[index.saturating_sub(1)..].iter().take(3).any(|tip| tip.x().abs_diff(tips[index].x()) == 2)
    }),
    (" below a `/`", |scene| scene.came_left == Some(true)),
    (" below a `\\`", |scene| scene.came_left == Some(false)),
    (" after one that ended", |scene| scene.draw.after == Some(Move::End)),
    (" after one that went left", |scene| scene.draw.after == Some(Move::Left)),
    (" after one that went right", |scene| scene.draw.after == Some(Move::Right)),
    (" after one that split", |scene| scene.draw.after == Some(Move::Split)),
];

const GAMBLERS: usize = Situation::ALL.len() * CIRCUMSTANCES.len() * MOVES.len() * 2 * TILTS.len();

/// The draws of one kind.
#[derive(Clone, Copy, Default)]
struct Count {
    draws: f64,
    seen: [f64; 4],
    expected: [f64; 4],
}

impl Count {
    /// The logarithm of a gambler's winnings on a move. Where the chances differed from draw to draw, their
    /// mean understates it, since the logarithm is concave.
    fn winnings(&self, choice: usize, tilt: f64) -> f64 {
        let chance = self.expected[choice] / self.draws.max(1.0);
        tilt * self.seen[choice] - self.draws * (chance * tilt.exp_m1()).ln_1p()
    }

    fn evidence(&self, choice: usize) -> f64 {
        tilts().map(|tilt| self.winnings(choice, tilt)).fold(0.0, f64::max)
    }
}

fn tilts() -> impl Iterator<Item = f64> {
    TILTS.into_iter().flat_map(|tilt| [tilt, -tilt])
}

/// The evidence about one law.
pub(super) struct Evidence {
    law: Law,
    counts: [[Count; CIRCUMSTANCES.len()]; Situation::ALL.len()],
    log_likelihood: f64,
}

impl Evidence {
    pub fn new(law: Law) -> Self {
        Self { law, counts: Default::default(), log_likelihood: 0.0 }
    }

    pub fn law(&self) -> Law {
        self.law
    }

    pub fn log_likelihood(&self) -> f64 {
        self.log_likelihood
    }

    /// Counts a bolt, given as the tips above each of its rows.
    pub fn add(&mut self, rows: &[Vec<Tip>]) {
        let mut came_left = Vec::new();
        for (row, tips) in (1..).zip(rows) {
            for draw in draws(self.law, tips) {
                let choice =
                    MOVES.iter().position(|&choice| choice == tips[draw.index].choice()).unwrap_or(0);
                self.log_likelihood += draw.chances[choice].ln();
                let came_left = came_left.get(draw.index).copied();
                let scene = Scene { draw: &draw, tips, row, depth: rows.len(), came_left };
                let counts = self.counts[draw.situation as usize].iter_mut().zip(&CIRCUMSTANCES);
                for (count, _) in counts.filter(|(_, (_, holds))| holds(&scene)) {
                    count.draws += 1.0;
                    count.seen[choice] += 1.0;
                    count.expected.iter_mut().zip(draw.chances).for_each(|(sum, chance)| *sum += chance);
                }
            }
            let strokes = |tip: &Tip| {
                [tip.choice().goes_left().then_some(true), tip.choice().goes_right().then_some(false)]
            };
            came_left.clear();
            came_left.extend(tips.iter().flat_map(strokes).flatten());
        }
    }

    /// The move that is most clearly off, if the law is rejected.
    pub fn objection(&self) -> Option<String> {
        let mut strongest = ((GAMBLERS as f64 / FALSE_ALARM).ln(), None);
        for (situation, counts) in Situation::ALL.into_iter().zip(&self.counts) {
            for ((circumstance, _), count) in CIRCUMSTANCES.iter().zip(counts) {
                for choice in 0..MOVES.len() {
                    let evidence = count.evidence(choice);
                    if evidence > strongest.0 {
                        strongest = (evidence, Some(describe(situation, circumstance, count, choice)));
                    }
                }
            }
        }
        strongest.1
    }
}

fn describe(situation: Situation, circumstance: &str, count: &Count, choice: usize) -> String {
    let tip = match situation {
        Situation::Free => "free",
        Situation::Blocked => "blocked",
        Situation::Last => "last",
    };
    let does = ["ends", "goes left", "goes right", "splits"][choice];
    let [seen, expected] = [count.seen, count.expected].map(|moves| 100.0 * moves[choice] / count.draws);
    let points = (seen - expected).abs();
    let way = if seen > expected { "often" } else { "seldom" };
    format!(
        "a {tip} tip{circumstance} {does} in {seen:.1}% of {} draws, not {expected:.1}%, which is {points:.1} \
         points too {way}",
        count.draws
    )
}

#[test]
fn the_draws_multiply_to_the_probability_that_the_engine_gives() {
    for seed in 0..60 {
        let bolt = niblick_lightning::Bolt::new(80, Law::ALL[seed % 3], seed as u64).unwrap();
        for &law in Law::ALL {
            let mut evidence = Evidence::new(law);
            evidence.add(&bolt.moves().collect::<Vec<_>>());
            let exact = bolt.probability(law).log2() * std::f64::consts::LN_2;
            assert!((evidence.log_likelihood - exact).abs() < 1e-6, "{law}, seed {seed}");
        }
    }
}

/// One in two million cannot be simulated, so this checks the same bound at one in twenty, for every gambler.
#[test]
fn under_its_own_law_no_gambler_wins_more_often_than_the_bound_allows() {
    const RUNS: u64 = 400;
    for &law in Law::ALL {
        let mut wins = vec![0; GAMBLERS];
        for run in 0..RUNS {
            let mut evidence = Evidence::new(law);
            for bolt in (0..3).flat_map(|number| niblick_lightning::Bolt::new(60, law, 3 * run + number)) {
                evidence.add(&bolt.moves().collect::<Vec<_>>());
            }
            let bets =
                evidence.counts.iter().flatten().flat_map(|count| (0..4).map(move |choice| (count, choice)));
            let winnings =
                bets.flat_map(|(count, choice)| tilts().map(move |tilt| count.winnings(choice, tilt)));
            wins.iter_mut()
                .zip(winnings)
                .for_each(|(wins, winnings)| *wins += u64::from(winnings >= 20f64.ln()));
        }
        let most = wins.into_iter().max().unwrap();
        assert!((1..=RUNS / 20).contains(&most), "{law}: {most}");
    }
}
