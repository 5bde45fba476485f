//! Each path of the engine beside the plain twin, on one thread. Answers are compared before they are timed.

use std::hint::black_box;
use std::time::Instant;

use niblick_battle::sample::Sampler;
use niblick_battle::{Arena, Armies, Battle, Draft, Effort, Outcome, Rules, Side, plain};

/// The best of five runs, in seconds.
fn time<T>(mut run: impl FnMut() -> T) -> f64 {
    let mut once = || {
        let start = Instant::now();
        black_box(run());
        start.elapsed().as_secs_f64()
    };
    (0..5).map(|_| once()).fold(f64::MAX, f64::min)
}

fn everyday_battles(label: &str, rules: &Rules) {
    let mut sampler = Sampler::new(1);
    let battles: Vec<Battle> = (0..10_000).map(|_| sampler.battle(rules)).collect();
    let twin = || battles.iter().map(|battle| plain::fight(battle).outcome()).collect::<Vec<_>>();
    let expected = twin();
    let [tuned, portable] = [Arena::new(rules), Arena::portable(rules)].map(|mut arena| {
        assert!(arena.outcomes(&battles) == expected);
        time(|| arena.outcomes(&battles))
    });
    let plain = time(twin);
    let each = 1e9 / battles.len() as f64;
    println!(
        "{label:<24}{:>8.0}{:>10.0}{:>7.1}x{:>8.0}{:>7.1}x",
        plain * each,
        portable * each,
        plain / portable,
        tuned * each,
        plain / tuned
    );
}

fn many_orders() {
    let battle = Battle::new(&Rules::classic(), "MMMBBCJCBBMMM", "FFWKWKEKWKWFF").unwrap();
    let best = battle.arrange(Side::First, Effort::default());
    assert!(best.is_proven() && best.tried() == 180_180);
    assert_eq!(plain::fight(best.battle()).margin(Side::First), best.margin());
    let plain = time(|| (0..1000).map(|_| plain::fight(&battle).rounds()).sum::<u64>()) / 1000.0;
    let row = |label: &str, battles: u64, seconds: f64| {
        let each = seconds / battles as f64;
        println!("{label:<24}{battles:>9}{:>9.1}{:>9.0}{:>8.1}x", seconds * 1e3, each * 1e9, plain / each);
    };
    row("arrange, every order", best.tried(), time(|| battle.arrange(Side::First, Effort::default())));

    let search = |seed| battle.arrange(Side::First, Effort::default().budget(20_000).seed(seed));
    row("arrange, search", 20_000, time(|| search(0)));

    let effort = Effort::default().budget(500_000);
    let wins = battle.odds(effort).interval(Outcome::Victory(Side::First)).unwrap();
    let other = battle.odds(effort.seed(1)).interval(Outcome::Victory(Side::First)).unwrap();
    assert!(wins[0] < other[1] && other[0] < wins[1]);
    row("odds, sampled", 500_000, time(|| battle.odds(effort)));

    let shortfalls: Vec<i64> = (0..200).map(|seed| best.margin() - search(seed).margin()).collect();
    println!(
        "The search found the best margin, {}, with {} of 200 seeds, and was at most {} short.",
        best.margin(),
        shortfalls.iter().filter(|&&short| short == 0).count(),
        shortfalls.iter().max().unwrap()
    );
}

/// A table's rate beside that of `odds` on the same matchups, and what a blind draft takes.
fn balancing(rules: &Rules) {
    let mut sampler = Sampler::new(1);
    let walls: Vec<String> =
        (0..40).map(|_| sampler.battle_of(rules, 9, 1).wall(Side::First).into()).collect();
    let armies = Armies::read(rules, &walls.join("\n")).unwrap();
    let effort = Effort::default().budget(2000);
    let table = armies.table(effort).unwrap();
    let pairs = || (0..walls.len()).flat_map(|row| (row + 1..walls.len()).map(move |column| (row, column)));
    let odds =
        |(row, column): (usize, usize)| Battle::new(rules, &walls[row], &walls[column]).unwrap().odds(effort);
    assert!(
        pairs().all(|pair| (odds(pair).score(Side::First) - table.scores()[pair.0][pair.1]).abs() < 0.08)
    );
    let each = 1e9 / table.battles() as f64;
    let by_odds = time(|| pairs().map(odds).map(|odds| odds.battles()).sum::<u64>());
    println!(
        "A table of 40 armies: {:.0} ns a battle, and {:.0} by odds.",
        each * time(|| armies.table(effort)),
        each * by_odds
    );

    println!("\nBlind draft  armies    battles       ms     gap   bound");
    for points in [15, 25, 40] {
        let draft = || Draft::new(rules, points).equilibrium(Effort::default()).unwrap();
        let found = draft();
        assert!(found.is_converged());
        let armies = found.armies(Side::First);
        let battles = found.battles();
        let ms = time(draft) * 1e3;
        println!(
            "{points} points{armies:>10}{battles:>11}{ms:>9.0}{:>8.4}{:>8.4}",
            found.gap(),
            found.gap_bound()
        );
    }
}

/// `walls` has `#` for a count.
fn scaling(walls: &str, changes: &str) {
    let rules = Rules::from_toml(&changes.replace(", ", "\n")).unwrap();
    let battle = |count: usize| {
        let walls = walls.replace('#', &count.to_string());
        let (first, second) = walls.split_once(' ').unwrap();
        Battle::new(&rules, first, second).unwrap()
    };
    assert!(battle(500).fight() == plain::fight(&battle(500)));
    let [small, large] = [10_000, 100_000].map(battle).map(|battle| time(|| battle.fight()) * 1e3);
    println!("{:<8}{changes:<34}{small:>8.2}{large:>9.2}{:>7.1}x", walls.replace('#', "n"), large / small);
}

/// The manual's worked example, once it is balanced.
fn skirmish() -> Rules {
    let file = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/skirmish.toml"));
    let mut rules = Rules::from_toml(&file.unwrap()).unwrap();
    rules.set("Archer.cost=3").unwrap();
    rules
}

fn main() {
    println!("Walls of 1 to 25, ns       plain  portable          tuned");
    for changes in ["", "reach = 0", "reach = 3", "close_ranks = false"] {
        everyday_battles(
            if changes.is_empty() { "classic" } else { changes },
            &Rules::from_toml(changes).unwrap(),
        );
    }
    let mut large = Rules::classic();
    large.set("E.health=200").unwrap();
    everyday_battles("E.health = 200", &large);
    let skirmish = skirmish();
    everyday_battles("armor, reach, radius", &skirmish);

    println!("\n13 against 13             battles       ms  ns each  to plain");
    many_orders();
    println!();
    balancing(&skirmish);

    println!("\nLong walls, ms                            n=10,000  100,000");
    for changes in ["", "reach = 100", "close_ranks = false", "close_ranks = false, reach = 100"] {
        ["#S E", "#M #W"].into_iter().for_each(|walls| scaling(walls, changes));
    }
}
