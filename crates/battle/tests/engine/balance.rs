//! Tables, sweeps, drafts and orders against a shuffled wall, held to the plain twin and to the full table.

use std::ops::ControlFlow;

use niblick_battle::sample::Sampler;
use niblick_battle::{
    Armies, Battle, Draft, Effort, Equilibrium, Outcome, Progress, Rules, Side, Sweep, Unit, UnitBuilder,
    Unused, plain,
};

use crate::many::orders;
use crate::{changed, classic};

/// Six units with one roster, of which none is best.
fn skirmish() -> Rules {
    let units =
        [('K', 17, 5, 5), ('A', 12, 4, 3), ('S', 12, 2, 2), ('O', 28, 4, 5), ('B', 11, 3, 3), ('R', 9, 5, 3)];
    let unit = |(letter, health, damage, cost)| match UnitBuilder::new(letter, health, damage).cost(cost) {
        unit if letter == 'K' => unit.armor(1),
        unit if letter == 'A' => unit.reach(3),
        unit => unit,
    };
    units.map(unit).into_iter().fold(Rules::builder(), |rules, unit| rules.unit(unit)).build().unwrap()
}

fn with(mut rules: Rules, change: &str) -> Rules {
    rules.set(change).unwrap();
    rules
}

/// The first side's score over every pair of these orders, by the plain twin.
fn plain_score(rules: &Rules, firsts: &[String], seconds: &[String]) -> f64 {
    let battles = firsts
        .iter()
        .flat_map(|first| seconds.iter().map(move |second| Battle::new(rules, first, second).unwrap()));
    let points = battles.map(|battle| match plain::fight(&battle).outcome() {
        Outcome::Victory(winner) => 2 * usize::from(winner == Side::First),
        _ => 1,
    });
    points.sum::<usize>() as f64 / (2 * firsts.len() * seconds.len()) as f64
}

fn shuffles(wall: &str) -> Vec<String> {
    orders(wall).into_iter().collect()
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-6
}

/// Every army, in the order of the roster, and the empty one first.
fn purchases(units: &[Unit], points: u32) -> Vec<String> {
    let Some((unit, others)) = units.split_first() else { return vec![String::new()] };
    let with_count = |count: u32| {
        let rests = purchases(others, points - count * unit.cost());
        rests.into_iter().map(move |rest| unit.letter().to_string().repeat(count as usize) + &rest)
    };
    (0..=points / unit.cost()).flat_map(with_count).collect()
}

fn armies(rules: &Rules, side: Side, points: u32) -> Vec<String> {
    purchases(rules.roster(side).units(), points).split_off(1)
}

fn exact() -> Effort {
    Effort::default().budget(1 << 40)
}

#[test]
fn a_table_has_the_plain_twins_scores() {
    for (rules, file, rows) in [
        (skirmish(), "KAS\nRRS\nOB\nSSAS\nK", 5),
        (with(skirmish(), "blue.R.health=20"), "KAS\nRRS\nOB", 3),
        (Rules::classic(), "KEF\nBJM\nPP\nS\nJMMC\nWWKF", 3),
    ] {
        let table = Armies::read(&rules, file).unwrap().table(Effort::default()).unwrap();
        assert_eq!((table.rows().len(), table.columns().len(), table.is_exact()), (rows, rows, true));
        for (row, scores) in table.rows().iter().zip(table.scores()) {
            for (column, &score) in table.columns().iter().zip(scores) {
                assert!(
                    close(score, plain_score(&rules, &shuffles(row), &shuffles(column))),
                    "{row} {column}"
                );
            }
        }
    }
}

#[test]
fn a_sampled_table_is_mostly_within_its_margin_of_error() {
    let armies = Armies::read(&skirmish(), "KASBR\nOASBR\nKOSSA\nKAABR\nOKSBR\nOAASR").unwrap();
    let truth = armies.table(exact()).unwrap();
    let sample = armies.table(Effort::default().budget(300)).unwrap();
    let errors: Vec<f64> =
        truth.scores().concat().iter().zip(sample.scores().concat()).map(|(a, b)| (a - b).abs()).collect();
    let margin = sample.margin_of_error().unwrap();
    assert!((0.03..0.06).contains(&margin) && sample.battles() == 15 * 300 && !sample.is_exact());
    assert!(
        errors.iter().any(|&error| error > 0.0)
            && errors.iter().filter(|&&error| error > margin).count() <= 2
    );
}

#[test]
fn a_file_of_armies_is_read_as_people_write_it() {
    let file = "\u{feff}# mine\r\n\r\n```\r\n- Wave 1: the rush:\u{a0}2 Jarl, Skald  # best\r\n 2. [k, e]\r\n: 3m\r\n```";
    let mut expected = Armies::new(&Rules::classic());
    for (name, wall) in [("Wave 1: the rush", "JJS"), ("[k, e]", "KE"), ("3m", "MMM")] {
        expected.add(name, wall).unwrap();
    }
    assert_eq!(Armies::read(&Rules::classic(), file).unwrap(), expected);
    for (file, place, message) in [
        ("J\n  é: KEJ", (2, 8), "the other side's roster"),
        ("a: Jarl, Jester", (1, 10), "`Jester` is not in the roster"),
        ("a:", (1, 3), "is empty"),
        ("All my armies\nJ", (1, 1), "must start with `#`"),
        (&"J\n".repeat(1001), (1001, 1), "the limit is 1,000"),
    ] {
        let error = Armies::read(&Rules::classic(), file).unwrap_err();
        assert!((error.line(), error.column()) == place && error.message().contains(message), "{error}");
    }
    let one_side = Armies::read(&Rules::classic(), "J").unwrap().table(exact());
    assert!(one_side.unwrap_err().to_string().contains("the saxons have no army"));
}

#[test]
fn a_kept_wall_meets_every_order_and_the_best_is_proven() {
    let mut sampler = Sampler::new(9);
    for (turn, side) in (0..30).zip(Side::BOTH.into_iter().cycle()) {
        let rules =
            if turn % 3 == 0 { Rules::classic() } else { sampler.full_rules([20, 500][turn / 2 % 2]) };
        let battle = sampler.battle_of(&rules, 4, 4 - turn % 2);
        let own = battle.wall(side);
        let enemies = shuffles(battle.wall(side.enemy()));
        let score = |order: &str| match side {
            Side::First => plain_score(&rules, &[order.into()], &enemies),
            Side::Second => 1.0 - plain_score(&rules, &enemies, &[order.into()]),
        };
        let odds = battle.odds_keeping(side, exact());
        assert!(close(odds.score(side), score(own)) && odds.battles() == enemies.len() as u64);
        let ranking = battle.arrange_shuffled(side, exact());
        let best = shuffles(own).iter().map(|order| score(order)).fold(0.0, f64::max);
        assert!(close(ranking.best().score(), best) && close(score(ranking.best().wall()), best));
        assert_eq!((ranking.is_proven(), ranking.tried()), (true, shuffles(own).len() as u64));
    }
}

#[test]
fn a_search_among_orders_comes_close_to_the_proven_best() {
    let battle = classic("JBBCMMS", "EKKWFFP");
    let best = battle.arrange_shuffled(Side::First, exact()).best().score();
    for (seed, budget) in [(1, 60_000), (2, 60_000), (3, 400_000)] {
        let found = battle.arrange_shuffled(Side::First, Effort::default().budget(budget).seed(seed));
        let truth =
            classic(found.best().wall(), "EKKWFFP").odds_keeping(Side::First, exact()).score(Side::First);
        assert!(!found.is_proven() && found.battles() <= budget && truth > best - 0.03, "{truth} {best}");
    }
}

#[test]
fn a_sweep_has_the_odds_under_each_change() {
    let sweep = Sweep::new(&Rules::classic(), "K.health=6..=15:4")
        .unwrap()
        .and("vikings.auras.1.damage = -1 .. 1")
        .unwrap();
    for effort in [exact(), Effort::default().budget(20).seed(5)] {
        let swept = sweep.odds("JBCS", "EKWF", Some(Side::Second), effort).unwrap();
        let values: Vec<Vec<i32>> = swept.rows().map(|row| row.values().to_vec()).collect();
        assert_eq!((values.len(), &values[1][..], &values[8][..]), (9, &[6, 0][..], &[14, 1][..]));
        for row in swept.rows() {
            let rules =
                changed(&format!("K.health={} vikings.auras.1.damage={}", row.values()[0], row.values()[1]));
            let alone = Battle::new(&rules, "JBCS", "EKWF").unwrap().odds_keeping(Side::Second, effort);
            assert_eq!(serde_json::to_value(row.result()).unwrap(), serde_json::to_value(alone).unwrap());
        }
    }
}

#[test]
fn a_bad_range_says_why() {
    for (ranges, column, message) in [
        ("K.health=30..10", 10, "the range is empty"),
        ("K.health=0..10", 10, "from 1 to 10000"),
        ("K.health=1..99999999999", 13, "from 1 to 10000"),
        ("K.health=1..", 13, "found nothing"),
        ("K.health=1..5:0", 15, "a step of at least 1"),
        ("K.speed=1..5", 1, "unknown key"),
        ("K.health=5", 1, "and a range"),
        ("close_ranks=false..true", 13, "a whole number"),
        ("K.health=1..101 J.health=1..100", 10, "10,100 values are too many"),
        ("K.health=1..3 Knight.health=4..5", 1, "already has a range"),
        ("K.health=1..3 J.health=1..3 reach=0..1", 1, "the limit is two"),
    ] {
        let mut each = ranges.split(' ');
        let first = Sweep::new(&Rules::classic(), each.next().unwrap());
        let error = each.fold(first, |sweep, range| sweep?.and(range)).unwrap_err();
        assert!(error.column() == column && error.message().contains(message), "{ranges}: {error}");
    }
}

#[test]
fn the_best_army_is_the_best_of_all_and_then_the_cheapest() {
    let rules = skirmish();
    for (side, points, enemy) in
        [(Side::First, 10, "KAS"), (Side::Second, 11, "OR"), (Side::First, 8, "KAAS")]
    {
        let cost = |wall: &str| {
            wall.chars().map(|letter| rules.roster(side).unit(letter).unwrap().cost()).sum::<u32>()
        };
        let all = armies(&rules, side, points);
        let scored =
            all.iter().map(|wall| (plain_score(&rules, &shuffles(wall), &shuffles(enemy)), cost(wall), wall));
        let best = scored.min_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2)))).unwrap();
        let ranking = Draft::new(&rules, points).against(side, enemy, Effort::default()).unwrap();
        let found = ranking.best();
        assert_eq!((found.score(), found.cost(), found.wall()), (best.0, best.1, best.2.as_str()));
        assert_eq!((ranking.is_proven(), ranking.tried()), (true, all.len() as u64));
    }
}

#[test]
fn a_search_among_armies_comes_close_to_the_proven_best() {
    let rules = skirmish();
    let enemy = "KASBR";
    let draft = Draft::new(&rules, 14);
    let best = draft.against(Side::First, enemy, exact()).unwrap().best().score();
    assert!((0.05..0.95).contains(&best), "{best}");
    for seed in 0..5 {
        let found = draft.against(Side::First, enemy, Effort::default().budget(30_000).seed(seed)).unwrap();
        let truth = Battle::new(&rules, found.best().wall(), enemy).unwrap().odds(exact()).score(Side::First);
        assert!(!found.is_proven() && truth > best - 0.02, "{truth} {best}");
    }
}

/// The true value and gap of a draft's mixes, from the full table.
fn by_full_table(rules: &Rules, points: u32) -> impl Fn(&Equilibrium) -> (f64, f64) + use<> {
    let mut walls = Side::BOTH.map(|side| armies(rules, side, points)).concat();
    walls.sort();
    walls.dedup();
    let table = Armies::read(rules, &walls.join("\n")).unwrap().table(exact().threads(2)).unwrap();
    move |found| {
        assert_eq!(Side::BOTH.map(|side| found.armies(side)), [table.rows().len(), table.columns().len()]);
        let [rows, columns] =
            [(Side::First, table.rows()), (Side::Second, table.columns())].map(|(side, names)| {
                assert!(close(found.mix(side).map(|(_, share)| share).sum(), 1.0));
                found
                    .mix(side)
                    .map(|(wall, share)| (names.iter().position(|name| name == wall).unwrap(), share))
                    .collect::<Vec<_>>()
            });
        let of_row = |row: usize| {
            columns.iter().map(|&(column, share)| share * table.scores()[row][column]).sum::<f64>()
        };
        let of_column =
            |column: usize| rows.iter().map(|&(row, share)| share * table.scores()[row][column]).sum::<f64>();
        let value: f64 = rows.iter().map(|&(row, share)| share * of_row(row)).sum();
        let gains = (0..table.rows().len()).map(|row| of_row(row) - value);
        (
            value,
            gains
                .chain((0..table.columns().len()).map(|column| value - of_column(column)))
                .fold(0.0, f64::max),
        )
    }
}

#[test]
fn an_exact_equilibrium_has_no_gap_in_the_full_table() {
    let games = [
        (skirmish(), 11),
        (with(skirmish(), "blue.S.health=14"), 11),
        (changed("J.cost=2 B.cost=2 E.cost=2"), 4),
    ];
    for (rules, points) in games {
        let found = Draft::new(&rules, points).equilibrium(Effort::default()).unwrap();
        let (value, gap) = by_full_table(&rules, points)(&found);
        assert!(found.is_exact() && found.is_converged() && found.gap() == 0.0, "{found:?}");
        assert!(close(value, found.value()) && close(gap, 0.0), "{value} {gap} {found:?}");
    }
}

#[test]
fn a_sampled_equilibrium_is_within_a_hundredth_in_the_full_table() {
    for rules in [skirmish(), with(skirmish(), "blue.S.health=13")] {
        let truth = by_full_table(&rules, 15);
        for seed in 0..3 {
            let found =
                Draft::new(&rules, 15).equilibrium(Effort::default().budget(5_000_000).seed(seed)).unwrap();
            let (value, gap) = truth(&found);
            assert!(
                !found.is_exact() && found.is_converged() && found.mix(Side::First).len() > 1,
                "{found:?}"
            );
            assert!((value - found.value()).abs() < 0.005 && gap < 0.01, "{value} {gap} {found:?}");
        }
    }
}

#[test]
fn a_units_share_is_of_the_points_that_the_mix_spends() {
    let found = Draft::new(&skirmish(), 11).equilibrium(Effort::default()).unwrap();
    let cost = |letter| f64::from(skirmish().roster(Side::First).unit(letter).unwrap().cost());
    let spent = |counts: &dyn Fn(char) -> bool| -> f64 {
        found
            .mix(Side::First)
            .map(|(wall, share)| share * wall.chars().filter(|&c| counts(c)).map(cost).sum::<f64>())
            .sum()
    };
    for (unit, share) in found.units(Side::First) {
        assert!(close(share, spent(&|letter| letter == unit.letter()) / spent(&|_| true)));
    }
}

#[test]
fn an_unused_unit_falls_short_by_what_its_best_army_does_in_the_full_table() {
    let games = [
        (skirmish(), 11, u64::MAX, 1e-9),
        (with(with(skirmish(), "A.cost=2"), "blue.S.health=14"), 10, u64::MAX, 1e-9),
        (with(skirmish(), "O.cost=4"), 14, 1_000_000, 0.025),
        (skirmish(), 4, u64::MAX, 1e-9),
    ];
    for (rules, points, budget, tolerance) in games {
        let found = Draft::new(&rules, points).equilibrium(Effort::default().budget(budget)).unwrap();
        assert_eq!((found.is_exact(), found.is_converged()), (budget == u64::MAX, true));
        for side in Side::BOTH {
            let score = |wall: &str| {
                let against = |(enemy, share): (&str, f64)| {
                    let [first, second] = if side == Side::First { [wall, enemy] } else { [enemy, wall] };
                    share * Battle::new(&rules, first, second).unwrap().odds(exact()).score(side)
                };
                found.mix(side.enemy()).map(against).sum::<f64>()
            };
            let units = found.units(side).into_iter();
            let letters = units.filter(|&(unit, share)| share == 0.0 && unit.cost() <= points);
            let letters: Vec<char> = letters.map(|(unit, _)| unit.letter()).collect();
            assert_eq!(found.unused(side).iter().map(Unused::unit).collect::<Vec<_>>(), letters);
            assert!(!letters.is_empty());
            for unused in found.unused(side) {
                let with_unit =
                    armies(&rules, side, points).into_iter().filter(|wall| wall.contains(unused.unit()));
                let best = with_unit.map(|wall| score(&wall)).fold(0.0, f64::max);
                let value = [found.value(), 1.0 - found.value()][side as usize];
                let errors =
                    [score(unused.wall()) - best, unused.score() - best, value - unused.shortfall() - best];
                assert!(errors.iter().all(|error| error.abs() < tolerance), "{unused:?} {errors:?}");
                assert!(unused.wall().contains(unused.unit()));
            }
        }
    }
}

#[test]
fn a_sweep_of_the_points_has_the_draft_for_each() {
    let (rules, effort) = (skirmish(), Effort::default());
    let swept = Draft::sweep_points(&rules, "5..9:2", effort).unwrap();
    let rows: Vec<_> = swept.rows().map(|row| (row.values()[0], row.result().clone())).collect();
    assert_eq!(
        rows,
        [5, 7, 9].map(|points| (points as i32, Draft::new(&rules, points).equilibrium(effort).unwrap()))
    );
    assert!(swept.svg().contains("Blind drafts for 5 to 9 points"));
    for (range, message) in [
        ("9..5", "the range is empty"),
        ("5..", "a whole number"),
        ("5", "expected a range"),
        ("-3..5", "not negative"),
        ("1..5", "no unit"),
        ("5..9:0", "a step"),
        ("5..2000000000", "100 values"),
    ] {
        let refusal = Draft::sweep_points(&rules, range, effort).unwrap_err();
        assert!(refusal.to_string().contains(message), "{range}: {refusal}");
    }
}

#[test]
fn a_large_draft_fights_a_small_part_of_the_full_table() {
    let found = Draft::new(&skirmish(), 22).equilibrium(Effort::default().threads(2)).unwrap();
    // The least that a table would fight: each pair once, at most 1,000 times.
    let counts: Vec<u64> =
        armies(&skirmish(), Side::First, 22).iter().map(|wall| permutations(wall)).collect();
    let table: u64 = counts
        .iter()
        .enumerate()
        .flat_map(|(row, a)| counts[..row].iter().map(move |b| (a * b).min(1000)))
        .sum();
    assert!(counts.len() > 1000 && found.is_converged() && found.battles() < table / 5, "{table} {found:?}");
}

fn permutations(wall: &str) -> u64 {
    let factorial = |count: usize| (1..=count as u64).product::<u64>();
    wall.as_bytes().chunk_by(u8::eq).fold(factorial(wall.len()), |count, run| count / factorial(run.len()))
}

#[test]
fn points_that_buy_too_little_or_too_much_are_refused() {
    for (rules, points, message) in [
        (skirmish(), 1, "1 point buys the red no unit: their cheapest costs 2"),
        (Rules::classic(), 0, "no unit"),
        (Rules::classic(), 30, "the limit is 100,000"),
        (Rules::classic(), u32::MAX, "the limit is 1,000"),
    ] {
        let refusal = Draft::new(&rules, points).equilibrium(Effort::default()).unwrap_err();
        assert!(refusal.to_string().contains(message), "{refusal}");
    }
}

#[test]
fn any_budget_is_kept_and_threads_change_no_result() {
    let rules = with(skirmish(), "red.S.health=13");
    let draft = Draft::new(&rules, 16);
    let battle = Battle::new(&rules, "KASOBRR", "OASBKR").unwrap();
    let armies = Armies::read(&rules, "KASOB\nRRSAB\nOB").unwrap();
    for budget in [1, 2, 7, 300, 5000, 60_000] {
        let [one, three] = [1, 3].map(|threads| {
            let effort = Effort::default().budget(budget).seed(4).threads(threads);
            let rankings = [
                draft.against(Side::Second, "KASBR", effort).unwrap(),
                battle.arrange_shuffled(Side::First, effort),
            ];
            (rankings, draft.equilibrium(effort).unwrap(), armies.table(effort).unwrap())
        });
        assert_eq!(one, three);
        let (rankings, blind, _) = one;
        assert!(rankings.iter().all(|ranking| ranking.battles() <= budget && !ranking.is_proven()));
        assert!(blind.battles() <= budget && !blind.is_converged() && !blind.is_exact(), "{blind:?}");
    }
}

#[test]
fn stopping_keeps_what_is_done_and_says_so() {
    let after = |battles| {
        move |progress: Progress| {
            if progress.done() < battles { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }
    };
    let rules = skirmish();
    let effort = Effort::default();
    let blind = Draft::new(&rules, 20).equilibrium_with(effort, after(100_000)).unwrap().unwrap();
    assert!(!blind.is_converged() && blind.gap_bound() > 0.01 && blind.battles() < 101_000);
    for points in [14, 24] {
        let ranking = Draft::new(&rules, points).against_with(Side::First, "KASBR", effort, after(50_000));
        assert!(!ranking.unwrap().unwrap().is_proven());
    }
    let armies = Armies::read(&rules, "KASOB\nRKSAB\nOKSAR").unwrap();
    let table = armies.table_with(effort, after(30_000)).unwrap().unwrap();
    assert_eq!((table.is_complete(), table.scores()), (false, &armies.table(effort).unwrap().scores()[..1]));
    let swept =
        Sweep::new(&rules, "K.health=1..9").unwrap().odds_with("KASOB", "RKSAB", None, effort, after(30_000));
    assert_eq!(swept.unwrap().map(|swept| (swept.rows().len(), swept.is_complete())), Some((2, false)));
}
