//! The crate from outside.

mod advice;
mod answers;
mod cases;
mod game;
mod map;
mod model;
mod pictures;
mod properties;
mod reading;

use std::collections::BTreeMap;

use niblick_road::{Board, Cell, Island};
use serde_json::Value;

fn file(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The cases in a file, of which there must be `count`.
fn cases(name: &str, count: usize) -> Vec<Value> {
    let cases: Vec<Value> = file(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), count);
    cases
}

fn json(value: &impl serde::Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}

fn cell(pair: &Value) -> Cell {
    Cell::new(pair[0].as_u64().unwrap() as usize, pair[1].as_u64().unwrap() as usize)
}

/// A base board with each player's pieces on the given cells.
fn board(pieces: &[(char, &[(usize, usize)])]) -> Board {
    let mut board = Board::new(Island::Base);
    for &(player, cells) in pieces {
        cells.iter().for_each(|&(line, column)| board.set(Cell::new(line, column), Some(player)).unwrap());
    }
    board
}

/// A board as a JSON position whose corners are strings.
fn as_json(board: &Board) -> Value {
    let mut roads = BTreeMap::<_, Vec<_>>::new();
    let mut buildings = BTreeMap::<_, Vec<_>>::new();
    for (cell, player) in board.island().cells().filter_map(|cell| Some((cell, board.get(cell)?))) {
        match board.island().ends(cell) {
            Some(ends) => roads.entry(player).or_default().push(ends.map(|end| end.to_string())),
            None => buildings.entry(player).or_default().push(cell.to_string()),
        }
    }
    serde_json::json!({"roads": roads, "buildings": buildings})
}

/// The same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
