//! `table`, `draft`, sweeps, `--keep` and `--shuffled`, in each form of output.

use serde_json::json;

use crate::battle;

const SKIRMISH: &str = "--rules examples/skirmish.toml";

#[test]
fn a_table_agrees_with_the_odds() {
    let table = &battle("table --json", "raiders: BJM\nKEF\n3W").json()[0];
    assert_eq!((&table["rows"], &table["columns"]), (&json!(["raiders"]), &json!(["KEF", "3W"])));
    assert_eq!(table["scores"][0][0], battle("odds BJM KEF --json", "").json()[0]["shares"]["vikings"]);
    let text = battle("table", "raiders: BJM\nKEF\n3W").ok();
    assert!(text.contains("Column 2: 3W") && text.ends_with("Exact: 42 battles.\n"), "{text}");
    assert_eq!(battle("table", " \n").ok(), "");
    assert!(battle("table", "# none yet\n").refused().contains("have no army"));
}

#[test]
fn a_sweep_gives_a_line_of_json_for_each_value() {
    let rows = battle("--set E.health=18 odds J E --set J.health=8..10 --json", "").json();
    let cut: Vec<_> =
        rows.iter().map(|row| json!([row["value"], row["score"], row["shares"]["draw"]])).collect();
    assert_eq!(cut, [json!([8, 0.0, 0.0]), json!([9, 0.5, 1.0]), json!([10, 1.0, 0.0])]);
    let grid = battle("odds J E --set J.health=8..10 --set E.damage=1..2 --json", "").json();
    assert_eq!(
        (grid.len(), &grid[1]["value"], &grid[1]["set"]),
        (6, &json!([8, 2]), &json!({"J.health": 8, "E.damage": 2}))
    );
}

#[test]
fn the_best_order_against_a_shuffled_wall_has_the_score_that_keep_gives_it() {
    let best = &battle("arrange JBCMS EKWFP --shuffled --for saxons --json", "").json()[0];
    let odds =
        &battle(&format!("odds JBCMS {} --keep saxons --json", best["wall"].as_str().unwrap()), "").json()[0];
    let share = |outcome: &str| odds["shares"][outcome].as_f64().unwrap();
    let score = share("saxons") + (share("draw") + share("stalemate")) / 2.0;
    assert!((best["score"].as_f64().unwrap() - score).abs() < 1e-12 && odds["battles"] == 120);
}

#[test]
fn drafts_have_their_fields() {
    let best =
        &battle(&format!("draft {SKIRMISH} --points 4 --against Rogue --for blue --json"), "").json()[0];
    assert_eq!(
        json!([best["wall"], best["cost"], best["score"], best["tried"], best["proven"]]),
        json!(["AA", 4, 1.0, 7, true])
    );
    let blind = &battle(&format!("draft {SKIRMISH} --points 4 --json"), "").json()[0];
    assert_eq!(
        json!([blind["value"], blind["gap"], blind["mix"]["blue"], blind["units"]["red"]["A"]]),
        json!([0.5, 0.0, [{"wall": "AA", "share": 1.0}], 1.0])
    );
}

#[test]
fn every_question_has_csv_and_a_picture_in_which_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("rules.toml");
    let units = r#"units = [{ letter = "A", name = "<b>&\u001b", health = 9, damage = 2 }, { letter = "B", health = 5, damage = 3 }]"#;
    std::fs::write(&rules, format!("sides = ['=1+1', '<i>']\n{units}")).unwrap();
    for question in [
        "table",
        "odds AB BBA",
        "odds AB BBA --keep <i> --budget 1",
        "odds AB BBA --set A.health=5..5",
        "odds AB BBA --set A.health=5..7 --set B.armor=0..1",
        "arrange AB BBA",
        "arrange AB BBA --shuffled",
        "draft --points 3",
        "draft --points 2..3",
        "draft --points 3 --against AB",
        "draft --points 3 --set <i>.A.cost=1..3",
    ] {
        let run = |more: &str| {
            battle(
                &format!("{question} --rules {} {more}", rules.display()),
                "=SUM(A1), \"x\": AB\n<b>\x1b: B",
            )
            .ok()
        };
        let [svg, png] = ["svg", "png"].map(|format| folder.path().join(format!("picture.{format}")));
        let csv = run(&format!("--csv -o {}", svg.display()));
        let text = run(&format!("-o {}", png.display()));
        let records = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes()).into_records();
        let records: Vec<_> = records.map(Result::unwrap).collect();
        assert!(records.len() > 1 && records.iter().flatten().all(|field| !field.starts_with('=')), "{csv}");
        let svg = std::fs::read_to_string(svg).unwrap();
        assert!(
            !["<b>", "<i>", "\x1b", "NaN"].iter().any(|bad| svg.contains(bad)) && !text.contains('\x1b'),
            "{question}"
        );
        assert!(std::fs::read(png).unwrap().starts_with(b"\x89PNG"));
    }
    assert!(battle("table --csv", "=J: J\n-E: E").ok().ends_with(",'-E\n'=J,1\n"));
}

#[test]
fn bad_questions_get_a_clear_error() {
    for (question, message) in [
        ("draft --budget 15", "write `--points 15`"),
        ("draft", "expected `--points N`"),
        ("draft --points 1 --rules examples/skirmish.toml", "no unit: their cheapest costs 2"),
        ("draft --points 40", "the limit is 100,000"),
        ("draft --points 3 --against Earl,Kinght", "`Kinght` is not in the roster of the saxons"),
        ("draft --points 3 --for saxons", "needs `--against`"),
        ("draft --points 3 --set J.cost=1..3 --against E", "without `--against`"),
        ("draft --points 3..4 --against E", "without `--against`"),
        ("draft --points 3..4 --set J.cost=1..2", "expected one range"),
        ("draft --points 10-14", "a range such as 10..14"),
        ("draft --points 4..3", "the range is empty"),
        ("draft --points 3 --set J.health=1..101", "one range of 100 values"),
        ("odds J E --set K.health=30..10", "the range is empty"),
        ("odds J E --set K.health=1..10000 --set reach=0..1", "the limit is 10,000"),
        ("odds J E --keep danes", "`vikings` or `saxons` for `--keep`"),
        ("odds J E --csv --json", "either `--csv` or `--json`"),
        ("J E --set K.health=10..30", "is for `odds` and `draft`"),
        ("table", "<stdin>:2:8"),
    ] {
        let error = battle(question, "J\nlevy: FX").refused();
        assert!(error.contains(message), "{question}: {error}");
    }
}

#[test]
fn a_range_of_points_gives_the_draft_for_each() {
    let draft =
        |points| battle(&format!("draft --rules examples/skirmish.toml --json --points {points}"), "").json();
    let mut rows = draft("6..7");
    let sets: Vec<_> =
        rows.iter_mut().map(|row| row.as_object_mut().unwrap().remove("set").unwrap()).collect();
    assert_eq!(sets, [6, 7].map(|points| serde_json::json!({ "points": points })));
    assert_eq!(rows, [draft("6"), draft("7")].concat());
}

#[test]
fn a_draft_says_how_far_each_unused_unit_is_from_being_bought() {
    let draft = |flags| battle(&format!("draft --rules examples/skirmish.toml --points 4 {flags}"), "");
    let unused = &draft("--json").json()[0]["unused"]["red"];
    assert_eq!(unused["R"], serde_json::json!({ "wall": "R", "score": 0.0, "shortfall": 0.5 }));
    assert!(unused["K"].is_null() && unused["A"].is_null());
    let text = draft("").ok();
    for part in ["(every army with it loses)", "(cost 5, more than the points)", "`--set S.cost=1..2`"] {
        assert!(text.contains(part), "{text}");
    }
    let classic = battle("draft --points 4", "").ok();
    assert!(
        classic.contains("(3JB, as good as the mix)")
            && classic.contains("(3JM, 16.67% short of the mix's 91.67%)")
    );
    assert!(draft("--csv").ok().contains("red,unit,R,0,0.5,0,true,true,0.5\n"));
}

#[test]
fn a_value_after_a_range_is_not_ignored() {
    assert!(battle("odds J E --set J.health=8..10 --set J.health=5", "").refused().contains("one value"));
}

#[test]
fn a_name_that_the_letters_spell_is_the_unit() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("rules.toml");
    let skirmish = include_str!("../../../../examples/skirmish.toml");
    std::fs::write(&rules, skirmish.replace("Ogre", "Ork")).unwrap();
    let run = |walls| battle(&format!("--rules {} {walls}", rules.display()), "");
    assert_eq!(run("Ork Knight --json").json(), run("O K --json").json());
    assert_eq!(run("ORK K --json").json(), run("O,R,K K --json").json());
    let error = run("Knight ORK").refused();
    assert!(error.contains("ambiguous") && error.contains("<second wall>"), "{error}");
}
