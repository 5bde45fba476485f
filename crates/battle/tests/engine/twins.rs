//! The portable engine against the plain twin.

use fastrand::Rng;
use niblick_battle::sample::Sampler;
use niblick_battle::{Battle, plain};

fn check(battle: &Battle) {
    assert_eq!(battle.fight(), plain::fight(battle), "{battle}");
}

#[test]
fn random_battles_match_under_random_rules() {
    let (mut rng, mut sampler) = (Rng::with_seed(1), Sampler::new(1));
    for turn in 0..400 {
        let rules = sampler.rules([6, 30, 200, 10_000][turn % 4]);
        for most in [3, 8, 8, 20, 150] {
            check(&sampler.battle_of(&rules, rng.usize(1..=most), rng.usize(1..=most)));
        }
    }
}
