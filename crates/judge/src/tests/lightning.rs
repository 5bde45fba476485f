use fastrand::Rng;
use niblick_lightning::{Bolt, Law};

use super::{judge, seeds};
use crate::{Challenge, Randomness, Referee, Report, Verdict};

const TIPS: [&str; 3] = ["free", "blocked", "last"];
const MOVES: [&str; 4] = ["ends", "goes left", "goes right", "splits"];

/// The classic chances of each of [`MOVES`] for each of [`TIPS`].
const CLASSIC: [[f64; 4]; 3] = [[0.25; 4], [0.5, 0.0, 0.5, 0.0], [0.0, 1.0 / 3.0, 1.0 / 3.0, 1.0 / 3.0]];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mutant {
    None,
    /// For this tip, this move's chance is off by so much, and the other moves share the difference.
    Skewed(usize, usize, f64),
    AlwaysSplitsFirst,
    NeverEndsInTheBottomRow,
    RedrawsEmptyRows,
    BlockedTipDrawsLeftAsRight,
    OneDrawForTheWholeRow,
    KeepsItsDirection,
    RunsOutOfRandomBits,
    Merges,
    DiesOut,
    OneRowShort,
    CutAtTheLeftMargin,
}

impl Mutant {
    fn chances(self, tip: usize) -> [f64; 4] {
        let mut chances = CLASSIC[tip];
        match self {
            Self::Skewed(of, choice, by) if of == tip => {
                let others = 1.0 - chances[choice];
                chances = chances.map(|chance| chance * (others - by) / others);
                chances[choice] = 1.0 - others + by;
            }
            Self::BlockedTipDrawsLeftAsRight if tip == 1 => chances = [0.25, 0.0, 0.75, 0.0],
            Self::Merges if tip == 1 => chances = CLASSIC[0],
            Self::RedrawsEmptyRows | Self::DiesOut if tip == 2 => chances = CLASSIC[0],
            _ => {}
        }
        chances
    }

    /// The next tips, each with the move that made it.
    fn row(self, tips: &[(usize, usize)], row: usize, depth: usize, rng: &mut Rng) -> Vec<(usize, usize)> {
        let mut next = Vec::<(usize, usize)>::new();
        let shared = rng.f64();
        for (index, &(x, came)) in tips.iter().enumerate() {
            let blocked = next.last().is_some_and(|last| last.0 + 1 == x);
            let tip = if blocked { 1 } else { 2 * usize::from(next.is_empty() && index + 1 == tips.len()) };
            let mut luck = if self == Self::OneDrawForTheWholeRow { shared } else { rng.f64() };
            let drawn = self.chances(tip).iter().position(|chance| {
                luck -= chance;
                luck < 0.0
            });
            let choice = match (self, drawn.unwrap_or(2)) {
                (Self::AlwaysSplitsFirst, _) if row == 1 => 3,
                (Self::NeverEndsInTheBottomRow, 0) if row == depth => 2,
                (Self::KeepsItsDirection, 1 | 2) if !blocked && row > 1 && rng.u8(..8) == 0 => came,
                (Self::RunsOutOfRandomBits, _) if index >= 4 => 2,
                (_, choice) => choice,
            };
            next.extend([(x - 1, 1), (x + 1, 2)].into_iter().filter(|&(_, way)| choice & way != 0));
        }
        if next.is_empty() && self == Self::RedrawsEmptyRows { self.row(tips, row, depth, rng) } else { next }
    }

    fn answer(self, input: &str, rng: &mut Rng) -> String {
        let depth = depth(input) - usize::from(self == Self::OneRowShort);
        let mut tips = vec![(depth + 1, 0)];
        let mut text = String::new();
        for row in 1..=depth {
            tips = self.row(&tips, row, depth, rng);
            let mut line = String::new();
            for &(x, way) in &tips {
                line += &" ".repeat((x + 1 - way).saturating_sub(line.len()));
                line.push(if way == 1 { '/' } else { '\\' });
            }
            let cut = if self == Self::CutAtTheLeftMargin { depth.saturating_sub(10) } else { 0 };
            text.extend([line.get(cut..).unwrap_or(""), "\n"]);
            tips.dedup_by_key(|tip| tip.0);
        }
        text
    }

    fn judged(self, referee: Referee) -> Report {
        let mut rng = Rng::with_seed(!referee.seed);
        judge(&referee, |input| self.answer(input, &mut rng))
    }
}

fn depth(input: &str) -> usize {
    input.trim().parse().unwrap()
}

fn referee(seed: u64) -> Referee {
    Referee::new(Challenge::Lightning, seed)
}

/// Judges the engine, which takes the seed of each bolt from `seeds`.
fn engine(referee: &Referee, law: Law, mut seeds: impl Iterator<Item = u64> + Send) -> Report {
    judge(referee, |input| Bolt::new(depth(input), law, seeds.next().unwrap()).unwrap().to_string())
}

#[test]
fn each_law_passes_under_its_own_name() {
    for seed in seeds(1) {
        assert_eq!(super::law(&Mutant::None.judged(referee(seed))), Some("classic"));
        for &law in Law::ALL {
            assert_eq!(super::law(&engine(&referee(seed), law, seed << 32..)), Some(law.name()));
        }
    }
}

#[test]
fn a_named_law_accepts_no_other() {
    for (&asked, &law) in Law::ALL.iter().flat_map(|asked| Law::ALL.iter().map(move |law| (asked, law))) {
        let report =
            engine(&Referee::new(crate::BuiltIn::Lightning(Randomness::Law(asked)), 0).count(100), law, 0..);
        assert_eq!(
            report.verdict(),
            if asked == law { Verdict::Pass } else { Verdict::Biased },
            "{asked} {law}"
        );
    }
}

/// A quarter of a default run is nearly enough for this, and half of one leaves no doubt.
#[test]
fn a_chance_that_is_five_points_off_is_caught_and_named() {
    for (tip, choice) in (0..3).flat_map(|tip| (0..4).map(move |choice| (tip, choice))) {
        for (seed, by) in
            seeds(1).flat_map(|seed| [(seed, -0.05), (seed, 0.05)]).filter(|_| CLASSIC[tip][choice] > 0.0)
        {
            let report = Mutant::Skewed(tip, choice, by).judged(referee(seed).count(500));
            let reason = report.reason().unwrap_or_default();
            assert_eq!(report.verdict(), Verdict::Biased, "{tip} {choice} {by} on seed {seed}");
            assert!(reason.contains(&format!("nearest to classic: a {} tip", TIPS[tip])), "{reason}");
            // One of a blocked tip's two moves is as far off as the other.
            assert!(tip == 1 || reason.contains(MOVES[choice]), "{reason}");
        }
    }
}

#[test]
fn a_fault_in_some_draws_only_is_caught_but_allowed_by_any() {
    use Mutant::*;
    let mutants = [
        AlwaysSplitsFirst,
        NeverEndsInTheBottomRow,
        RedrawsEmptyRows,
        BlockedTipDrawsLeftAsRight,
        OneDrawForTheWholeRow,
        KeepsItsDirection,
        RunsOutOfRandomBits,
    ];
    for (seed, mutant) in seeds(1).flat_map(|seed| mutants.map(|mutant| (seed, mutant))) {
        let report = mutant.judged(referee(seed));
        println!("{mutant:?}: {:?}", report.reason());
        assert_eq!(report.verdict(), Verdict::Biased, "{mutant:?} on seed {seed}");
        assert!(report.hint() == Some(&crate::Hint::OtherLaw));
        assert_eq!(
            super::law(
                &mutant.judged(Referee::new(crate::BuiltIn::Lightning(Randomness::Any), seed).count(100))
            ),
            Some("any")
        );
    }
}

#[test]
fn an_illegal_bolt_is_wrong_and_shrinks() {
    use Mutant::*;
    for (seed, (mutant, most)) in seeds(3).flat_map(|seed| {
        [(Merges, 6), (DiesOut, 1), (OneRowShort, 1), (CutAtTheLeftMargin, 100)].map(|m| (seed, m))
    }) {
        let report = mutant.judged(referee(seed));
        assert_eq!(report.verdict(), Verdict::Wrong, "{mutant:?} on seed {seed}");
        assert!(depth(report.counterexample().unwrap().input()) <= most.max(3), "{mutant:?} on seed {seed}");
    }
}

#[test]
fn bolts_that_repeat_are_caught_under_every_setting() {
    // A fixed seed, and a clock whose second holds 200 cases or only two.
    for (cases_a_seed, randomness) in
        [(u64::MAX, Randomness::SomeLaw), (200, Randomness::Any), (2, Randomness::SomeLaw)]
    {
        let report = engine(
            &Referee::new(crate::BuiltIn::Lightning(randomness), 0).count(50),
            Law::Classic,
            (0..).map(|case| case / cases_a_seed),
        );
        assert_eq!(report.verdict(), Verdict::Biased);
        assert!(report.reason().unwrap().contains("repeats its bolts"));
    }
}

/// The manual says 99 runs of 100. `NIBLICK_SEEDS=100` simulates as many.
#[test]
fn the_power_is_at_least_what_the_manual_works_out() {
    for (tip, choice, by) in [(0, 3, 0.018), (1, 0, 0.034), (2, 1, 0.024)] {
        let is_missed = |&seed: &u64| {
            let by = if seed % 2 == 0 { by } else { -by };
            Mutant::Skewed(tip, choice, by).judged(referee(seed)).verdict() != Verdict::Biased
        };
        let (missed, runs) = (seeds(6).filter(is_missed).count(), seeds(6).count());
        println!("{} tip, {by}: missed in {missed} of {runs} runs", TIPS[tip]);
        assert!(missed * 100 <= runs * 3);
    }
}

#[test]
fn a_run_too_short_to_show_a_straight_line_names_no_law() {
    let line = |input: &str| (1..=depth(input)).map(|row| format!("{:>row$}\n", '\\')).collect();
    for randomness in [Randomness::SomeLaw, Randomness::Law(Law::Uniform), Randomness::Any] {
        for count in 1..12 {
            let report = judge(&Referee::new(crate::BuiltIn::Lightning(randomness), 0).count(count), line);
            assert_eq!(super::law(&report), None, "{count} cases");
            assert!(report.verdict() == Verdict::Biased || report.hint() == Some(&crate::Hint::TooFewBolts));
            assert!(count > 3 || report.verdict() == Verdict::Pass);
        }
    }
}
