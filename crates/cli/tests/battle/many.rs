//! `arrange` and `odds`.

use serde_json::json;

use crate::battle;

#[test]
fn arrange_serves_either_side_under_changed_rules() {
    let best =
        &battle("--set E.damage=3 arrange BJM KEF --for Saxons --json --set K.health=12", "").json()[0];
    let wall = best["wall"].as_str().unwrap();
    let replay = &battle(&format!("BJM {wall} --set E.damage=3 --set K.health=12 --json"), "").json()[0];
    let left =
        replay["survivors"]["saxons"].as_array().unwrap().iter().map(|him| him["health"].as_i64().unwrap());
    assert_eq!(
        (&best["outcome"], &best["rounds"], &best["proven"]),
        (&json!("saxons"), &replay["rounds"], &json!(true))
    );
    assert_eq!(best["margin"], left.sum::<i64>());
}

#[test]
fn a_search_or_a_sample_differs_each_run_and_repeats_with_its_seed_on_any_number_of_threads() {
    for command in ["arrange", "odds"] {
        let run = |more: &str| {
            battle(&format!("{command} 8M6B4C2S2J 6F8W4K2P2E --budget 9000 --json {more}"), "").json()
        };
        let (first, second) = (run(""), run(""));
        assert_ne!(first[0]["seed"], second[0]["seed"]);
        for threads in [1, 3] {
            assert_eq!(run(&format!("--seed {} --threads {threads}", first[0]["seed"])), first);
        }
    }
}

#[test]
fn what_is_not_exact_says_so() {
    assert!(battle("arrange BJM KEF --budget 5", "").ok().contains("Not proven"));
    assert!(battle("odds BJM KEF --budget 35", "").ok().contains("Sampled: 35 battles"));
    let odds = &battle("odds BJM KEF --budget 35 --json", "").json()[0];
    assert_eq!((&odds["exact"], &odds["battles"]), (&json!(false), &json!(35)));
    for outcome in ["vikings", "saxons", "draw", "stalemate"] {
        let [low, high] = [0, 1].map(|end| odds["intervals"][outcome][end].as_f64().unwrap());
        assert!(low < high && (low..=high).contains(&odds["shares"][outcome].as_f64().unwrap()));
    }
}
