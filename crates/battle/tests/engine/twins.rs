//! The portable engine against the plain twin.

use fastrand::Rng;
use niblick_battle::sample::Sampler;
use niblick_battle::{Battle, Rules, plain};

fn check(battle: &Battle) {
    assert_eq!(battle.fight(), plain::fight(battle), "{battle}");
}

#[test]
fn random_battles_match_under_random_rules() {
    let mut rng = Rng::with_seed(1);
    let mut sampler = Sampler::new(1);
    for turn in 0..800 {
        let health = [6, 30, 200, 10_000][turn % 4];
        let rules = if turn < 400 { sampler.rules(health) } else { sampler.full_rules(health) };
        for most in [3, 8, 8, 20, 150] {
            check(&sampler.battle_of(&rules, rng.usize(1..=most), rng.usize(1..=most)));
        }
    }
}

#[test]
fn long_fronts_on_which_few_strike_match() {
    let mut rng = Rng::with_seed(2);
    for turn in 0..60 {
        let mut rules = Rules::classic();
        let mut figures =
            vec![("reach", 0..=100), ("S.health", 1..=6), ("P.health", 1..=6), ("J.health", 1..=100)];
        if turn % 2 == 1 {
            figures.extend([("P.armor", 0..=2), ("K.reach", 0..=100), ("vikings.auras.1.radius", 1..=4)]);
            figures.extend([
                ("saxons.auras.2.radius", 1..=4),
                ("saxons.auras.2.shield", -2..=1),
                ("saxons.auras.1.damage", -3..=0),
            ]);
        }
        for (key, range) in figures {
            rules.set(&format!("{key}={}", rng.i32(range))).unwrap();
        }
        let [first, second] = [(b'S', b"JBCM"), (b'P', b"EKWF")].map(|(idle, strikers)| {
            let mut wall = vec![idle; rng.usize(256..290)];
            for _ in 0..rng.usize(0..=4) {
                let last = wall.len() - 1;
                wall[[0, last, rng.usize(..last), rng.usize(..last)][rng.usize(..4)]] =
                    strikers[rng.usize(..4)];
            }
            String::from_utf8(wall).unwrap()
        });
        check(&Battle::new(&rules, &first, &second).unwrap());
    }
}
