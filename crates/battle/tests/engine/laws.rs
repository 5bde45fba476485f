//! What battle simulators get wrong.

use std::ops::ControlFlow;

use niblick_battle::sample::Sampler;
use niblick_battle::{Battle, Fighter, Outcome, Rules, Side};

use crate::known::survivors;
use crate::{changed, classic};

/// One figure of one warrior, round by round.
fn history<T>(battle: &Battle, side: Side, unit: char, figure: fn(&Fighter) -> T) -> Vec<T> {
    battle
        .trace()
        .filter_map(|round| round.wall(side).iter().find(|him| him.unit() == unit).map(figure))
        .collect()
}

#[test]
fn a_battle_in_which_nobody_can_do_damage_ends() {
    for (first, second) in [("SSS", "PPP"), ("MM", "PP"), ("100000S", "100000P")] {
        let report = classic(first, second).fight();
        assert_eq!((report.outcome(), report.rounds()), (Outcome::Stalemate, 0));
    }
    // The Berserker dies as he kills, and leaves a Skald and a Priest.
    let report =
        Battle::new(&changed("reach=0 F.health=12 F.damage=3 B.damage=6"), "BS", "FP").unwrap().fight();
    assert_eq!((report.outcome(), report.rounds()), (Outcome::Stalemate, 2));
}

#[test]
fn both_sides_dying_together_is_a_draw() {
    let report = classic("CC", "KK").fight();
    assert_eq!(
        (report.outcome(), report.rounds(), survivors(&report)),
        (Outcome::Draw, 5, ["", ""].map(String::from))
    );
}

#[test]
fn swapping_the_sides_swaps_the_result() {
    let mut sampler = Sampler::new(5);
    for rules in (0..60).map(|_| sampler.rules(25)).chain([Rules::classic()]).collect::<Vec<_>>() {
        let text = rules.to_toml();
        let parts: Vec<&str> = text.split("[[sides]]").collect();
        let swapped = Rules::from_toml(&[parts[0], parts[2], parts[1]].join("[[sides]]")).unwrap();
        for battle in (0..10).map(|_| sampler.battle(&rules)) {
            let other =
                Battle::new(&swapped, battle.wall(Side::Second), battle.wall(Side::First)).unwrap().fight();
            let report = battle.fight();
            assert_eq!((report.verdict(), report.rounds()), (other.verdict(), other.rounds()));
            assert!(Side::BOTH.iter().all(|&side| report.survivors(side) == other.survivors(side.enemy())));
        }
    }
}

#[test]
fn an_aura_acts_in_the_round_its_source_dies_and_not_after() {
    for ranks in ["close_ranks=true", "close_ranks=false"] {
        let battle = Battle::new(&changed(&format!("S.health=2 {ranks}")), "SJ", "EE").unwrap();
        assert_eq!(history(&battle, Side::First, 'S', Fighter::health)[..2], [1, 0]);
        assert_eq!(history(&battle, Side::First, 'J', Fighter::damage)[..4], [3, 3, 2, 2]);
    }
}

#[test]
fn an_aura_never_builds_up_over_rounds_or_from_two_neighbours() {
    assert_eq!(history(&classic("SJS", "PEP"), Side::First, 'J', Fighter::damage)[..10], [3; 10]);
    assert_eq!(history(&classic("SJS", "PEP"), Side::Second, 'E', Fighter::lost)[..10], [2; 10]);
    assert_eq!(history(&classic("SSS", "KWE"), Side::Second, 'W', Fighter::damage)[..3], [3; 3]);
}

#[test]
fn an_aura_never_crosses_sides() {
    let units = "units = [{ letter = 'A', health = 9, damage = 1 }]";
    let aura = "auras = [{ from = 'A', to = 'A', damage = 2, shield = 1 }]";
    let rules =
        Rules::from_toml(&format!("[[sides]]\nname = 'a'\n{units}\n{aura}\n[[sides]]\nname = 'b'\n{units}"))
            .unwrap();
    let fight = |first, second| survivors(&Battle::new(&rules, first, second).unwrap().fight());
    assert_eq!(fight("A", "A"), ["", ""]);
    assert_eq!(fight("AA", "AA"), ["A9 A9", ""]);
}

#[test]
fn the_blows_of_a_trace_add_up_to_the_health_lost() {
    let mut sampler = Sampler::new(6);
    for turn in 0..200 {
        let rules = if turn % 4 == 0 { Rules::classic() } else { sampler.rules(30) };
        let battle = sampler.battle(&rules);
        let mut trace = battle.trace();
        let report = battle.fight();
        let mut before = trace.standing();
        while let Some(round) = trace.next() {
            for side in Side::BOTH {
                for (index, (now, was)) in round.wall(side).iter().zip(before.wall(side)).enumerate() {
                    let strikers =
                        round.wall(side.enemy()).iter().filter(|enemy| enemy.target() == Some(index));
                    assert!(
                        strikers.clone().all(|enemy| enemy.place().abs_diff(now.place()) <= rules.reach())
                    );
                    let taken =
                        strikers.map(Fighter::damage).sum::<u64>().saturating_add_signed(-now.shield());
                    assert_eq!(
                        u64::from(now.health()),
                        u64::from(was.health()).saturating_sub(taken),
                        "{battle}"
                    );
                    assert_eq!(now.lost(), was.health() - now.health());
                }
            }
            before = trace.standing();
        }
        assert_eq!(before.number(), report.rounds());
        let left = |side| before.wall(side).iter().map(|him| i64::from(him.health())).sum::<i64>();
        assert_eq!(left(Side::First) - left(Side::Second), report.margin(Side::First));
    }
}

#[test]
fn between_two_enemies_he_strikes_the_weaker_then_the_one_nearer_an_end_then_the_left() {
    // The Fyrd falls in the first round, and leaves the Berserker with a choice.
    let rules = changed("close_ranks=false B.damage=5 B.health=99 S.health=99 vikings.auras.1.damage=0");
    for (first, second, target) in
        [("SBS", "EFK", 2), ("SBS", "KFE", 0), ("SSSBS", "KKKFK", 4), ("SBS", "KFK", 0)]
    {
        let targets =
            history(&Battle::new(&rules, first, second).unwrap(), Side::First, 'B', Fighter::target);
        assert_eq!(targets[1], Some(target), "{first} {second}");
    }
}

#[test]
fn the_largest_figures_are_exact() {
    let auras = "{ from = 'A', to = 'A', damage = 10000 },".repeat(3000);
    let side = |name, damage, auras: &str| {
        format!(
            "[[sides]]\nname = '{name}'\nunits = [{{ letter = 'A', health = 10000, damage = {damage} }}]\nauras = [{auras}]\n"
        )
    };
    // 201 blows of 30,010,000 pass 2³².
    let rules =
        Rules::from_toml(&format!("reach = 100\n{}{}", side("a", 10000, &auras), side("b", 1, ""))).unwrap();
    let battle = Battle::new(&rules, "100000A", "A").unwrap();
    assert_eq!((battle.fight().rounds(), battle.fight().margin(Side::First)), (1, 999_999_999));

    // A shield of 30,000,000 lets exactly 1 through.
    let shields = auras.replace("damage", "shield");
    let rules = Rules::from_toml(&(side("a", 1, &auras) + &side("b", 0, &shields))).unwrap();
    assert_eq!(Battle::new(&rules, "AA", "AA").unwrap().fight().rounds(), 10_000);
}

#[test]
fn the_longest_walls_are_exact() {
    let report = classic("100000S", "E").fight();
    assert_eq!((report.rounds(), report.margin(Side::Second)), (800_000, 20));
    let report = classic("100000M", "100000W").fight();
    assert_eq!((report.rounds(), report.margin(Side::Second)), (4, 400_000));
    let report = Battle::new(&changed("close_ranks=false reach=100"), "100000S", "E").unwrap().fight();
    assert_eq!((report.outcome(), report.rounds()), (Outcome::Stalemate, 201 * 8));
}

#[test]
fn a_long_battle_reports_progress_and_can_be_stopped() {
    let mut heard = Vec::new();
    let report = classic("100000S", "49999P E 49999P").fight_with(|progress| {
        heard.push(progress.done());
        if heard.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(report.is_none() && heard.len() == 3 && heard.is_sorted_by(|a, b| a < b));
}
