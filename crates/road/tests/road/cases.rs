//! Known answers from an independent implementation.

use niblick_road::{Board, Cell, Corner, Island, Position, Replay, Standing};
use serde_json::Value;

use crate::{cases, file, json};

fn position(text: &Value) -> Position {
    text.as_str().unwrap().parse().unwrap()
}

fn standings(moves: &Value) -> Vec<Standing> {
    let mut replay = Replay::new(Island::Base, 5);
    let moves: Vec<(char, usize, usize)> = serde_json::from_value(moves.clone()).unwrap();
    moves
        .into_iter()
        .map(|(player, line, column)| replay.play(player, Cell::new(line, column)).unwrap())
        .collect()
}

#[test]
fn boards() {
    for case in cases("boards.jsonl", 36) {
        let board: Board = case["board"].as_str().unwrap().parse().unwrap();
        assert_eq!(json(&board.lengths()), case["lengths"], "{case}");
        assert_eq!(board.lengths().to_string(), case["answer"], "{case}");
        assert_eq!(Position::from(board).solve().to_string(), case["answer"], "{case}");
    }
}

#[test]
fn positions() {
    for case in cases("positions.jsonl", 4) {
        let position: Position = case["position"].to_string().parse().unwrap();
        assert_eq!(json(&position.lengths()), case["lengths"], "{case}");
    }
}

#[test]
fn awards() {
    for case in cases("awards.jsonl", 4) {
        let holders: Vec<_> = standings(&case["moves"]).iter().map(Standing::award).collect();
        assert_eq!(json(&holders), case["holders"], "{case}");
    }
}

#[test]
fn games() {
    for case in cases("games.jsonl", 500) {
        let last = *standings(&case["moves"]).last().unwrap();
        assert_eq!(
            (json(last.lengths()), json(&last.award())),
            (case["lengths"].clone(), case["holder"].clone())
        );
        assert_eq!(json(&position(&case["board"]).lengths()), case["lengths"], "{case}");
    }
}

#[test]
fn advice() {
    for case in cases("advice.jsonl", 30) {
        let advice = position(&case["board"]).advise(case["player"].as_str().unwrap()).unwrap();
        assert_eq!(json(&advice.builds()), case["builds"], "{case}");
        assert_eq!(json(&advice.cuts()), case["cuts"], "{case}");
        let roads = advice.to_award().map(|run| run.roads()).filter(|&roads| roads <= 4);
        assert_eq!(json(&roads), case["roads_to_award_within_4"], "{case}");
    }
}

#[test]
fn catanatron_exports() {
    for case in cases("catanatron/expected.jsonl", 2) {
        let export: Position =
            file(&format!("catanatron/{}", case["file"].as_str().unwrap())).parse().unwrap();
        assert_eq!(json(&export.lengths()), case["lengths"]);
        assert_eq!(export.solve().award(), Some("RED"));
        assert!(matches!(export.solve().players()["RED"].path()[0], Corner::Number(0..54)));
        // The same pieces are in the same places: only the legend differs.
        let island = |position: &Position| -> Vec<String> {
            let sketch = position.sketch().unwrap().to_string();
            sketch.lines().map(|line| line.chars().take(44).collect::<String>().trim_end().into()).collect()
        };
        assert_eq!(island(&export), island(&position(&case["board"])));
    }
}
