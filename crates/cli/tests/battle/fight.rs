//! One battle, files of battles, rules, traces and pictures.

use std::fs;

use serde_json::{Value, json};

use crate::battle;
use crate::support::{niblick, root};

fn known_cases() -> Vec<Value> {
    let text = fs::read_to_string(root().join("crates/battle/tests/cases/battles.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn all_four_outcomes_print() {
    for (walls, verdict) in [
        ("J E", "Viking victory.\n"),
        ("m vs w", "Saxon victory.\n"),
        ("C [K]", "Draw.\n"),
        ("3S P,P", "Stalemate.\n"),
    ] {
        assert_eq!(battle(walls, "").ok(), verdict);
    }
}

#[test]
fn a_long_file_of_mixed_forms_gives_the_known_results_on_any_number_of_threads() {
    let cases = known_cases();
    let mut file = String::new();
    let mut verdicts = String::new();
    for (index, case) in cases.iter().cycle().take(20_000).enumerate() {
        let [first, second] = [0, 1].map(|side| case["walls"][side].as_str().unwrap());
        file += &match index % 400 {
            0..20 => format!("{first}\r\n{second}\r\n"),
            50 => format!("V: {first}\nS: {second}\nO: ?\n---\n"),
            51 => format!("{}\n", json!({"vikings": first, "saxons": second})),
            _ => format!("{first} {second}\n"),
        };
        verdicts += match case["outcome"].as_str().unwrap() {
            "vikings" => "Viking victory.\n",
            "saxons" => "Saxon victory.\n",
            "draw" => "Draw.\n",
            _ => "Stalemate.\n",
        };
    }
    for threads in [1, 2, 5] {
        assert!(battle(&format!("--threads {threads}"), &file).ok() == verdicts);
    }
    let reports = battle("--json --threads 2", &file).json();
    assert_eq!(reports.len(), 20_000);
    for (report, case) in reports.iter().zip(cases.iter().cycle()) {
        assert_eq!((&report["outcome"], &report["rounds"]), (&case["outcome"], &case["rounds"]));
    }
}

#[test]
fn the_json_of_a_file_is_that_of_its_battles_one_by_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.toml");
    let rules = battle("rules --set J.health=1234 --set E.health=100", "").ok();
    fs::write(&path, rules.replace("\"saxons\"", &format!(r#""\"\u0007é{}""#, "s".repeat(50)))).unwrap();
    let run = |walls: &[&str], stdin: &str| {
        niblick(&[&["battle", "--json", "--rules", path.to_str().unwrap()], walls].concat(), stdin).ok()
    };
    let battles = [["J", "E"], ["C", "K"], ["3S", "2P"], ["M", "EKWFP"], ["70B", "9F"], ["300M", "300W"]];
    let file: String = battles.iter().map(|[first, second]| format!("{first} {second}\n")).collect();
    assert_eq!(run(&[], &file), battles.map(|walls| run(&walls, "")).concat());
}

#[test]
fn a_bad_battle_keeps_the_results_before_it_and_can_be_passed() {
    let file = "J E\nMMX FFE\nC K\n";
    let run = battle("", file);
    assert_eq!(run.stdout, "Viking victory.\n");
    assert!(run.refused().contains("<stdin>:2:3"));

    let run = battle("--keep-going", file);
    assert_eq!((run.status, run.stdout.as_str()), (2, "Viking victory.\nerror\nDraw.\n"));
    let error = &battle("--keep-going --json", file).json()[1]["error"];
    assert_eq!((&error["line"], &error["column"]), (&json!(2), &json!(3)));

    assert_eq!(battle("", " \n").ok(), "");
    assert!(battle("", "Vikings,Saxons\n").refused().contains("holds none"));
}

#[test]
fn bad_usage_says_what_was_expected() {
    for (args, message) in [
        ("MMJ", "the wall of the saxons after `MMJ`"),
        ("missing.txt", "cannot read missing.txt"),
        ("M J F", "two walls or one file"),
        ("FFE MMJ", "other side's roster"),
        ("100001M E", "limit is 100,000"),
        ("J E --set J.health=0", "from 1 to 10000"),
        ("J E --rules missing.toml", "cannot read missing.toml"),
        ("J E --watch", "needs a terminal"),
        ("J E -o battle.gif", ".svg or .png"),
        ("--trace odds J E", "either walls or a command"),
        ("arrange J E --for danes", "`vikings` or `saxons`"),
        ("odds J E --budget 0", "--budget"),
    ] {
        let error = battle(args, "").refused();
        assert!(error.contains(message), "{args}: {error}");
    }
}

#[test]
fn printed_rules_can_be_played_by() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.toml");
    let play = |rules: &str| {
        fs::write(&path, rules).unwrap();
        niblick(&["battle", "--rules", path.to_str().unwrap()], "J E\nJ vs E\n")
    };
    let classic = battle("rules", "").ok();
    assert!(classic.starts_with('#'));
    assert_eq!(play(&classic).ok(), "Viking victory.\n".repeat(2));
    assert_eq!(play(&battle("--set J.health=9 rules --set E.health=18", "").ok()).ok(), "Draw.\n".repeat(2));
    assert_eq!(battle("rules --json", "").json()[0]["sides"][1]["auras"][0]["from"], "EK");

    for (adjective, shown) in
        [(r"\u001b[2J".to_owned(), r"\u{1b}[2J".to_owned()), ("A".repeat(99), "A".repeat(99))]
    {
        let rules = classic.replace("\"Viking\"", &format!("\"{adjective}\""));
        assert_eq!(play(&rules).ok(), format!("{shown} victory.\n").repeat(2));
    }
    let error = play("reach = 1\n\nclose_rank = true\n").refused();
    assert!(error.contains("rules.toml:3:1") && error.contains("unknown key `close_rank`"), "{error}");
}

#[test]
fn a_json_trace_keeps_the_dying_and_the_gaps() {
    let report = &battle("BB FE --trace --json --set close_ranks=false --set B.damage=5", "").json()[0];
    let trace = report["trace"].as_array().unwrap();
    assert_eq!(json!(trace.len()), report["rounds"]);
    let fyrd = |target, damage, lost| json!({"unit": "F", "health": 0, "place": 0, "target": target, "damage": damage, "bonus": 0, "shield": 0, "lost": lost});
    assert_eq!([&trace[0]["saxons"][0], &trace[1]["saxons"][0]], [&fyrd(Some(0), 1, 5), &fyrd(None, 0, 0)]);
    assert_eq!([&trace[0]["vikings"][0]["target"], &trace[1]["vikings"][0]["target"]], [0, 1]);
}

#[test]
fn colour_adds_nothing_to_a_trace_but_colour() {
    let plain = battle("MJS FWWKP --trace", "").ok();
    let coloured = battle("MJS FWWKP --trace --color always", "").ok();
    assert!(coloured.contains('\x1b') && !plain.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), plain);
}

#[test]
fn a_picture_is_of_one_battle() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |name: &str, stdin: &str| {
        let path = folder.path().join(name);
        (niblick(&["battle", "-o", path.to_str().unwrap()], stdin), fs::read(path).ok())
    };
    let (run, svg) = draw("a.svg", "B F");
    assert_eq!(run.ok(), "Viking victory.\n");
    assert!(String::from_utf8(svg.unwrap()).unwrap().contains("Viking victory after 2 rounds"));
    assert!(draw("a.png", "B F").1.unwrap().starts_with(b"\x89PNG"));
    let (run, picture) = draw("b.svg", "B F\nJ E");
    assert!(run.refused().contains("one battle") && picture.is_none());
}

#[test]
fn the_picture_in_the_manual_is_current() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("battle.svg");
    niblick(&["battle", "BSB", "FKWPF", "-o", path.to_str().unwrap()], "").ok();
    assert!(fs::read(path).unwrap() == fs::read(root().join("docs/images/battle.svg")).unwrap());
}
