//! Every path of the arena against the plain twin.

use super::*;
use crate::sample::Sampler;
use crate::{Side, plain};

/// Compares tallies and reports on every path, and tells whether the vector kernel finished every battle.
fn check(rules: &Rules, battles: &[Battle]) -> bool {
    let kernels = Isa::all().map(|isa| Kernel::new(rules, isa)).chain([None]);
    let mut arenas: Vec<Arena> = kernels.map(|kernel| Arena { kernel, ..Arena::portable(rules) }).collect();
    let mut all_by_kernel = true;
    for battles in battles.chunks(BATCH) {
        let expected: Vec<Report> = battles.iter().map(plain::fight).collect();
        let mut batch = Batch::default();
        battles.iter().for_each(|battle| batch.push(battle.letters()));
        for arena in &mut arenas {
            let tallies = arena.fight_all(&batch).to_vec();
            let mut reports = Vec::new();
            let keep = |report: &Report| -> Result<(), ()> {
                reports.push(report.clone());
                Ok(())
            };
            arena.batch_reports(&batch, keep).unwrap();
            assert_eq!([tallies.len(), reports.len()], [battles.len(); 2]);
            for (index, (battle, expected)) in battles.iter().zip(&expected).enumerate() {
                assert_eq!(tallies[index], expected.tally(), "{battle} under {rules:?}");
                assert_eq!(reports[index], *expected, "{battle}");
            }
        }
        all_by_kernel &= arenas[0].others.is_empty();
    }
    all_by_kernel
}

/// Without them, the tests of `vector` print a warning.
fn has_vectors() -> bool {
    Isa::detect().is_some()
}

/// Every wall of one to three warriors.
fn small_walls(rules: &Rules, side: Side) -> Vec<String> {
    let units = rules.roster(side).units();
    let longer = |walls: &Vec<String>| {
        Some(
            walls
                .iter()
                .flat_map(|wall| units.iter().map(move |unit| format!("{wall}{}", unit.letter())))
                .collect(),
        )
    };
    std::iter::successors(Some(vec![String::new()]), longer).skip(1).take(3).flatten().collect()
}

#[test]
fn every_battle_of_up_to_three_a_side_matches() {
    for changes in ["", "reach = 0", "close_ranks = false"] {
        let rules = &Rules::from_toml(changes).unwrap();
        let [firsts, seconds] = &Side::BOTH.map(|side| small_walls(rules, side));
        let battles: Vec<Battle> = firsts
            .iter()
            .flat_map(|a| seconds.iter().map(move |b| Battle::new(rules, a, b).unwrap()))
            .collect();
        assert_eq!(battles.len(), 155 * 155);
        assert_eq!(check(rules, &battles), has_vectors());
        assert!(battles.iter().all(|battle| battle.fight() == plain::fight(battle)));
    }
}

#[test]
fn every_pair_of_lengths_matches_up_to_the_longest_small_wall_and_past_it() {
    let mut sampler = Sampler::new(2);
    for changes in ["", "reach = 100", "reach = 3\nclose_ranks = false"] {
        let rules = Rules::from_toml(changes).unwrap();
        for lengths in [1..=SMALL, SMALL - 1..=SMALL + 2] {
            let fits = *lengths.end() == SMALL || rules.close_ranks();
            let pairs = lengths.clone().flat_map(|first| lengths.clone().map(move |second| (first, second)));
            let battles: Vec<Battle> =
                pairs.map(|(first, second)| sampler.battle_of(&rules, first, second)).collect();
            assert_eq!(check(&rules, &battles), fits && has_vectors());
        }
    }
}

#[test]
fn random_battles_match_under_random_rules() {
    let mut sampler = Sampler::new(3);
    let mut rng = fastrand::Rng::with_seed(3);
    for turn in 0..1000 {
        let health = [5, 20, 30, 200, 270][turn % 5];
        let rules = if turn < 400 { sampler.rules(health) } else { sampler.full_rules(health) };
        let battles = [4, 4, 8, 8, 8, 17, 17, 33, SMALL].repeat(2).into_iter();
        let battles: Vec<Battle> =
            battles.map(|most| sampler.battle_of(&rules, rng.usize(1..=most), rng.usize(1..=most))).collect();
        let took_the_kernel = check(&rules, &battles);
        assert!(took_the_kernel == has_vectors() || health > 30, "small figures must fit: {rules:?}");
    }
}

#[test]
fn large_figures_and_long_walls_match_in_one_batch() {
    let mut sampler = Sampler::new(6);
    let mut rng = fastrand::Rng::with_seed(6);
    let mut on_portable = 0;
    for turn in 0..240 {
        let health = [20, 200, 10_000][turn % 3];
        let mut rules = if turn % 2 == 0 { sampler.rules(health) } else { sampler.full_rules(health) };
        rules.set("close_ranks=true").unwrap();
        let battles = [3, 3, 9, 9, 30, 30, 90].map(|most| [rng.usize(1..=most), rng.usize(1..=most)]);
        let battles = battles.map(|[first, second]| sampler.battle_of(&rules, first, second));
        check(&rules, &battles);
        on_portable += usize::from(Portable::new(&rules).is_some());
    }
    assert!(on_portable > 200, "{on_portable}");

    let rules = Rules::from_toml("reach = 4").unwrap();
    let edges = [[255, 255], [256, 255], [256, 256], [3, 1024], [1025, 3], [1, 1], [255, 1024]];
    check(&rules, &edges.map(|[first, second]| sampler.battle_of(&rules, first, second)));
}

#[test]
fn the_largest_figures_are_exact_in_floats() {
    let mut sampler = Sampler::new(7);
    for changes in [
        "J.health=10000 E.health=10000 K.health=9999 B.damage=3333 W.damage=4999",
        "reach=100 E.health=10000 J.damage=10000 B.damage=10000 vikings.auras.1.damage=9999 saxons.auras.2.shield=10000",
    ] {
        let mut rules = Rules::classic();
        changes.split(' ').for_each(|change| rules.set(change).unwrap());
        let battles: Vec<Battle> =
            (0..40).map(|turn| sampler.battle_of(&rules, 1 + turn % 9, 1 + turn % 4)).collect();
        assert!(Portable::new(&rules).is_some() && !check(&rules, &battles));
    }
}

#[test]
fn figures_at_the_edge_of_a_byte_are_exact() {
    let mut sampler = Sampler::new(4);
    for (health, shield, fits) in
        [(254, 1, true), (255, 0, false), (254, 2, false), (127, 128, true), (127, 129, false)]
    {
        let mut rules = Rules::from_toml("reach = 9").unwrap();
        let changes = format!(
            "E.health={health} saxons.auras.2.shield={shield} B.damage=10000 J.damage=254 C.damage=129"
        );
        changes.split(' ').for_each(|change| rules.set(change).unwrap());
        let mut battles: Vec<Battle> = (0..300).map(|_| sampler.battle(&rules)).collect();
        battles.extend([[70, 100], [100, 3]].map(|[first, second]| sampler.battle_of(&rules, first, second)));
        assert_eq!(check(&rules, &battles), fits && has_vectors());
    }
    let mut rules = Rules::classic();
    ["J.health=254", "J.damage=0", "E.health=254"].iter().for_each(|change| rules.set(change).unwrap());
    let slowest =
        [["J", "E"], ["70J", "70E"]].map(|[first, second]| Battle::new(&rules, first, second).unwrap());
    assert_eq!(check(&rules, &slowest), has_vectors());
}

#[test]
fn long_walls_match_under_random_rules() {
    let mut sampler = Sampler::new(8);
    let mut rng = fastrand::Rng::with_seed(8);
    for turn in 0..180 {
        let health = [5, 30, 200][turn % 3];
        let mut rules = if turn % 2 == 0 { sampler.rules(health) } else { sampler.full_rules(health) };
        rules.set("close_ranks=true").unwrap();
        if turn % 5 == 0 {
            rules.set(&format!("reach={}", [15, 16, 17, 100][turn / 5 % 4])).unwrap();
        }
        let lengths = [[65, 130], [rng.usize(1..20), 300], [rng.usize(65..200), rng.usize(1..200)], [97, 96]];
        let battles = lengths.map(|[first, second]| sampler.battle_of(&rules, first, second));
        assert!(check(&rules, &battles) == has_vectors() || health > 30, "small figures must fit: {rules:?}");
    }

    let mut rules = Rules::classic();
    let edges = [[1536, 1536], [1536, 1], [2, 1536], [65, 65]];
    let mut battles = edges.map(|[first, second]| sampler.battle_of(&rules, first, second)).to_vec();
    battles.extend(
        [["80S", "99P"], ["70C", "70K"]].map(|[first, second]| Battle::new(&rules, first, second).unwrap()),
    );
    assert_eq!(check(&rules, &battles), has_vectors());
    assert!(!check(&rules, &[sampler.battle_of(&rules, 1537, 9)]));

    // Everybody dies at once, and the widest reach and radius look past both ends.
    "reach=100 vikings.auras.1.radius=100 B.damage=99 K.damage=99"
        .split(' ')
        .for_each(|change| rules.set(change).unwrap());
    let walls = [["1536B", "1536K"], ["S1534BS", "1530K"], ["S200B", "K"]];
    let battles = walls.map(|[first, second]| Battle::new(&rules, first, second).unwrap());
    assert_eq!(check(&rules, &battles), has_vectors());
}

#[test]
fn armor_and_negative_auras_at_the_edge_of_a_byte_are_exact() {
    let mut sampler = Sampler::new(5);
    for (armor, fits) in [(100, true), (101, false)] {
        for close_ranks in [true, false] {
            let mut rules = Rules::classic();
            let changes = format!(
                "close_ranks={close_ranks} E.health=127 E.armor={armor} saxons.auras.2.shield=20 \
                 vikings.auras.1.damage=-8 saxons.auras.1.shield=-300 B.damage=10000 J.damage=254 C.damage=109 C.reach=5"
            );
            changes.split(' ').for_each(|change| rules.set(change).unwrap());
            let battles: Vec<Battle> = (0..500).map(|_| sampler.battle(&rules)).collect();
            assert_eq!(check(&rules, &battles), fits && has_vectors());
        }
    }
}

#[test]
fn a_battle_under_other_rules_is_fought_by_its_own() {
    let mut weak = Rules::classic();
    weak.set("J.health=1").unwrap();
    let battles = [Rules::classic(), weak].map(|rules| Battle::new(&rules, "J", "E").unwrap());
    assert_eq!(Arena::new(&Rules::classic()).outcomes(&battles), Side::BOTH.map(Outcome::Victory));
}
