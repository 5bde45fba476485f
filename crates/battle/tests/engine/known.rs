//! Battles whose results come from a separate implementation of the rules.

use niblick_battle::{Battle, Report, Rules, Side, plain};
use serde_json::{Value, json};

fn check(cases: &str, count: usize) {
    assert_eq!(cases.lines().count(), count);
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let rules = Rules::from_toml(case["rules"].as_str().unwrap_or("")).unwrap();
        let [first, second] = [0, 1].map(|side| case["walls"][side].as_str().unwrap());
        let battle = Battle::new(&rules, first, second).unwrap();
        for report in [battle.fight(), plain::fight(&battle)] {
            let found = json!([rules.name(report.outcome()), report.rounds(), survivors(&report)]);
            assert_eq!(found, json!([case["outcome"], case["rounds"], case["survivors"]]), "{line}");
        }
    }
}

pub fn survivors(report: &Report) -> [String; 2] {
    Side::BOTH.map(|side| {
        let each =
            report.survivors(side).iter().map(|warrior| format!("{}{}", warrior.unit(), warrior.health()));
        each.collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn classic_battles_agree() {
    check(include_str!("../cases/battles.jsonl"), 215);
}

#[test]
fn battles_under_other_rules_agree() {
    check(include_str!("../cases/custom-battles.jsonl"), 160);
}
