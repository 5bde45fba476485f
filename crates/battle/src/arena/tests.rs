//! Every path of the arena against the plain twin.

use super::*;
use crate::sample::Sampler;
use crate::{Side, plain};

/// Compares outcome, rounds and health left on both paths, and tells whether one of them was the kernel.
fn check(rules: &Rules, battles: &[Battle]) -> bool {
    let expected: Vec<Tally> = battles.iter().map(|battle| plain::fight(battle).tally()).collect();
    let mut arenas = [Arena::new(rules), Arena::portable(rules)];
    for (battles, expected) in battles.chunks(BATCH).zip(expected.chunks(BATCH)) {
        let (text, bouts) = Bout::lay_out(battles);
        for arena in &mut arenas {
            let tallies = arena.fight_all(&text, &bouts);
            assert_eq!(tallies.len(), battles.len());
            for ((battle, tally), expected) in battles.iter().zip(tallies).zip(expected) {
                assert_eq!(tally, expected, "{battle} under {rules:?}");
            }
        }
    }
    arenas[0].kernel.is_some()
}

fn has_vectors() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    false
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
            let pairs = lengths.clone().flat_map(|first| lengths.clone().map(move |second| (first, second)));
            let battles: Vec<Battle> =
                pairs.map(|(first, second)| sampler.battle_of(&rules, first, second)).collect();
            assert_eq!(check(&rules, &battles), has_vectors());
        }
    }
}

#[test]
fn random_battles_match_under_random_rules() {
    let (mut sampler, mut rng) = (Sampler::new(3), fastrand::Rng::with_seed(3));
    for turn in 0..400 {
        let health = [5, 20, 30, 127, 140][turn % 5];
        let rules = sampler.rules(health);
        let battles = [4, 4, 8, 8, 8, 17, 17, 33, SMALL].repeat(2).into_iter();
        let battles: Vec<Battle> =
            battles.map(|most| sampler.battle_of(&rules, rng.usize(1..=most), rng.usize(1..=most))).collect();
        let took_the_kernel = check(&rules, &battles);
        assert!(took_the_kernel == has_vectors() || health > 30, "small figures must fit: {rules:?}");
    }
}

#[test]
fn figures_at_the_edge_of_a_byte_are_exact() {
    let mut sampler = Sampler::new(4);
    for (health, shield, fits) in [(127, 128, true), (128, 128, false), (127, 129, false)] {
        let mut rules = Rules::from_toml("reach = 9").unwrap();
        let changes = format!(
            "E.health={health} saxons.auras.2.shield={shield} B.damage=10000 J.damage=254 C.damage=129"
        );
        changes.split(' ').for_each(|change| rules.set(change).unwrap());
        let battles: Vec<Battle> = (0..500).map(|_| sampler.battle(&rules)).collect();
        assert_eq!(check(&rules, &battles), fits && has_vectors());
    }
}

#[test]
fn a_battle_under_other_rules_is_fought_by_its_own() {
    let mut weak = Rules::classic();
    weak.set("J.health=1").unwrap();
    let battles = [Rules::classic(), weak].map(|rules| Battle::new(&rules, "J", "E").unwrap());
    assert_eq!(Arena::new(&Rules::classic()).outcomes(&battles), Side::BOTH.map(Outcome::Victory));
}
