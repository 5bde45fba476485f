//! `arrange` and `odds`, against the plain twin over every permutation.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use niblick_battle::sample::Sampler;
use niblick_battle::{Battle, Effort, Outcome, Rules, Side, plain};

use crate::classic;

pub fn orders(wall: &str) -> BTreeSet<String> {
    let Some((first, rest)) = wall.split_at_checked(1) else { return BTreeSet::from([String::new()]) };
    let insert =
        |order: String| (0..=order.len()).map(move |at| [&order[..at], first, &order[at..]].concat());
    orders(rest).into_iter().flat_map(insert).collect()
}

fn with_wall(battle: &Battle, side: Side, wall: &str) -> Battle {
    let [first, second] = Side::BOTH.map(|each| if each == side { wall } else { battle.wall(each) });
    Battle::new(battle.rules(), first, second).unwrap()
}

/// Small battles under the classic rules and others, some with figures too large for the vector path.
fn small_battles(most: usize) -> impl Iterator<Item = Battle> {
    let mut sampler = Sampler::new(7);
    (0..60).map(move |turn| {
        let rules = if turn % 3 == 0 { Rules::classic() } else { sampler.rules([20, 500][turn % 2]) };
        sampler.battle_of(&rules, most - turn % 3, most - turn % 4)
    })
}

#[test]
fn arrange_finds_the_best_of_all_orders() {
    for (battle, side) in small_battles(6).zip(Side::BOTH.into_iter().cycle()) {
        let all = orders(battle.wall(side));
        let expected = all.iter().min_by_key(|wall| {
            let report = plain::fight(&with_wall(&battle, side, wall));
            let rank = match report.outcome() {
                Outcome::Victory(winner) => 2 * u8::from(winner != side),
                _ => 1,
            };
            (rank, Reverse(report.margin(side)), report.rounds())
        });
        let best = battle.arrange(side, Effort::default().budget(all.len() as u64));
        assert_eq!(
            (best.wall(), best.tried(), best.is_proven()),
            (expected.unwrap().as_str(), all.len() as u64, true)
        );
    }
}

#[test]
fn replaying_the_arranged_wall_gives_the_reported_result() {
    for (battle, budget) in small_battles(9).chain(small_battles(70)).zip([1, 2, 50, 300].into_iter().cycle())
    {
        let best = battle.arrange(Side::Second, Effort::default().budget(budget));
        let replay = with_wall(&battle, Side::Second, best.wall()).fight();
        assert_eq!(
            (best.outcome(), best.margin(), best.rounds()),
            (replay.outcome(), replay.margin(Side::Second), replay.rounds())
        );
        let sorted = |wall: &str| {
            wall.bytes().map(u32::from).fold([0; 128], |mut counts, letter| {
                counts[letter as usize] += 1;
                counts
            })
        };
        assert_eq!(sorted(best.wall()), sorted(battle.wall(Side::Second)));
        assert!(if best.is_proven() { best.tried() <= budget } else { best.tried() == budget });
    }
}

#[test]
fn a_search_comes_within_two_points_of_the_proven_best() {
    let battle = classic("MMMBBCJCBBMMM", "FFWKWKEKWKWFF");
    let best = battle.arrange(Side::First, Effort::default());
    assert_eq!((best.tried(), best.is_proven(), best.margin()), (180_180, true, 12));
    for seed in 0..20 {
        let found = battle.arrange(Side::First, Effort::default().budget(20_000).seed(seed));
        assert!(found.margin() >= 10 && !found.is_proven() && found.seed() == Some(seed), "{found:?}");
    }
    let again = best.battle().arrange(Side::First, Effort::default().budget(5));
    assert_eq!(again.wall(), best.wall(), "a search never ends worse than it was given");
}

#[test]
fn exact_odds_count_every_pair_of_orders() {
    for battle in small_battles(4) {
        let mut expected = [0; 4];
        for first in orders(battle.wall(Side::First)) {
            for second in orders(battle.wall(Side::Second)) {
                expected[plain::fight(&Battle::new(battle.rules(), &first, &second).unwrap())
                    .outcome()
                    .index()] += 1;
            }
        }
        let odds = battle.odds(Effort::default().budget(expected.iter().sum()));
        assert!(odds.is_exact() && odds.interval(Outcome::Draw).is_none());
        assert_eq!(Outcome::ALL.iter().map(|&outcome| odds.count(outcome)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn sampled_intervals_hold_the_exact_share_about_95_times_in_100() {
    let battle = classic("JBCMS", "EKWFP");
    let win = Outcome::Victory(Side::First);
    let exact = battle.odds(Effort::default()).share(win);
    assert!((0.05..0.95).contains(&exact), "{exact}");
    let holds = |&seed: &u64| {
        let [low, high] = battle.odds(Effort::default().budget(400).seed(seed)).interval(win).unwrap();
        (low..=high).contains(&exact)
    };
    let held = (0..600).filter(holds).count();
    assert!((550..=588).contains(&held), "{held}");
}

#[test]
fn an_interval_is_wilsons() {
    let odds = classic("5J5B", "FFFW").odds(Effort::default().budget(100));
    let [low, high] = odds.interval(Outcome::Victory(Side::First)).unwrap();
    assert!((low - 0.963_006_5).abs() < 1e-7 && high == 1.0, "{low} {high}");
    assert_eq!(odds.interval(Outcome::Draw).unwrap()[0], 0.0);
}

#[test]
fn threads_change_no_result() {
    let battle = classic("MMMBBCJSB", "FFWKPE");
    for budget in [3000, 20_000] {
        let effort = Effort::default().budget(budget).seed(1);
        for threads in [2, 7] {
            assert_eq!(
                battle.arrange(Side::First, effort.threads(threads)),
                battle.arrange(Side::First, effort)
            );
            assert_eq!(battle.odds(effort.threads(threads)), battle.odds(effort));
        }
    }
}

#[test]
fn stopping_keeps_the_best_so_far_and_never_passes_for_exact() {
    let stop = |_| ControlFlow::Break(());
    for effort in [1, 3].map(|threads| Effort::default().threads(threads).budget(u64::MAX)) {
        let best = classic("4J4B4C4M4S", "4E4K4W4F4P").arrange_with(Side::First, effort, stop).unwrap();
        assert!(!best.is_proven() && best.margin() == best.battle().fight().margin(Side::First));
        assert!(classic("2J2B2C2M2S", "2E2K2W2F2P").odds_with(effort, stop).is_none());
        assert!(!classic("4J4B4C4M4S", "4E4K4W4F4P").odds_with(effort, stop).unwrap().is_exact());
    }
}

#[test]
fn the_default_budget_shrinks_for_long_walls() {
    let budget = |battle: Battle| {
        let mut total = 0;
        battle.odds_with(Effort::default(), |progress| {
            total = progress.total();
            if progress.done() > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        total
    };
    assert_eq!(budget(classic("MMMBBCJCBBMMM", "FFWKWKEKWKWFF")), 5_000_000);
    assert!((100..50_000).contains(&budget(classic("5000M5000B", "5000W5000K"))));
}
