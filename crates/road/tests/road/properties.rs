//! What holds for every position.

use std::collections::HashSet;

use niblick_road::plain::{self, Piece};
use niblick_road::{Board, Cell, Corner, Island, Position, sample};
use proptest::prelude::*;
use serde_json::json;

use crate::{as_json, seeded};

fn boards() -> impl Strategy<Value = Board> {
    let islands = || prop_oneof![Just(Island::Base), Just(Island::Extended)];
    let played =
        (islands(), 2..=6_usize, any::<u64>()).prop_map(|(island, n, seed)| sample::board(island, n, seed));
    let scattered = (islands(), prop::collection::vec(0..20_u8, 189)).prop_map(|(island, draws)| {
        let mut board = Board::new(island);
        for (cell, draw) in island.cells().zip(draws) {
            let letters = if cell.is_corner() { "RXB" } else { "RRRRRRRRRRRRXX" };
            board.set(cell, letters.chars().nth(draw.into())).ok();
        }
        board
    });
    prop_oneof![played, scattered]
}

fn rewritten(board: &Board, rewrite: impl Fn(Vec<String>) -> Vec<String>) -> Board {
    rewrite(board.to_string().lines().map(String::from).collect()).join("\n").parse().unwrap()
}

/// A map on which up to three sides meet at a corner, from a shuffled list of their ends.
fn sides_from(ends: &[u32]) -> Vec<[u32; 2]> {
    let mut seen = HashSet::new();
    let pairs = ends.chunks_exact(2).map(|pair| [pair[0] / 3, pair[1] / 3]);
    pairs.filter(|&[a, b]| a != b && seen.insert([a.min(b), a.max(b)])).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_witness_is_a_legal_trail_of_the_stated_length(board in boards()) {
        let solution = Position::from(board.clone()).solve();
        for (player, length) in board.lengths().iter() {
            let trail = &solution.players()[&player.to_string()];
            let cell = |corner: &Corner| if let Corner::Cell(cell) = corner { *cell } else { panic!("{corner}") };
            let path: Vec<Cell> = trail.path().iter().map(cell).collect();
            let side = |ends: &[Cell]| board.island().sides_at(ends[0]).find(|&side| {
                board.island().sides_at(ends[1]).any(|other| other == side) && board.get(side) == Some(player)
            });
            let roads: HashSet<_> = path.windows(2).map(|ends| side(ends).unwrap()).collect();
            prop_assert_eq!([roads.len(), path.len().saturating_sub(1), trail.length() as usize], [length as usize; 3]);
            prop_assert!(path.windows(3).all(|three| board.get(three[1]).is_none_or(|owner| owner == player)));
        }
    }

    #[test]
    fn lengths_survive_reflection_and_renaming(board in boards(), shift in 1..26_u8) {
        let mirrored = rewritten(&board, |lines| lines.iter().map(|line| line.chars().rev().collect()).collect());
        let upturned = rewritten(&board, |lines| lines.into_iter().rev().collect());
        prop_assert_eq!([mirrored.lengths(), upturned.lengths()], [board.lengths(); 2]);

        let rename = |c: char| if c == '_' { c } else { char::from(b'A' + (c as u8 - b'A' + shift) % 26) };
        let renamed = rewritten(&board, |lines| lines.iter().map(|line| line.chars().map(rename).collect()).collect());
        prop_assert!(('A'..='Z').all(|player| renamed.lengths().get(rename(player)) == board.lengths().get(player)));
    }

    #[test]
    fn text_and_json_agree(board in boards()) {
        let free: Position = as_json(&board).to_string().parse().unwrap();
        let wrapped: Position = json!({"board": board.to_string()}).to_string().parse().unwrap();
        let text = Position::from(board);
        prop_assert_eq!(free.lengths(), text.lengths());
        prop_assert_eq!(free.check_promises().is_ok(), text.check_promises().is_ok());
        prop_assert_eq!(wrapped.solve(), text.solve());
    }

    /// Text has a tuned check of its own, so it is tried on games with a slip or two.
    #[test]
    fn text_and_json_keep_the_same_promises(seed: u64) {
        let island = [Island::Base, Island::Extended][seed as usize % 2];
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut board = sample::board(island, 4, seed);
        let cells = Vec::from_iter(island.cells());
        for _ in 0..8 {
            board.set(cells[rng.usize(..cells.len())], rng.choice([None, None, None, Some('R')]).unwrap()).unwrap();
            let text = Position::from(board.clone());
            let mapped: Position = serde_json::to_string(&text).unwrap().parse().unwrap();
            prop_assert_eq!(mapped.check_promises().is_ok(), text.check_promises().is_ok());
        }
    }

    /// Past 30 roads a sweep takes over from the search.
    #[test]
    fn dense_maps_with_ships_agree_with_the_plain_twin(
        ends in (21..26_u32).prop_flat_map(|corners| Just((0..3 * corners).collect::<Vec<_>>()).prop_shuffle()),
        dropped in 0..8_usize,
        ships in 0..4_usize,
        own in 0..40_u32,
        theirs in 0..40_u32,
    ) {
        let sides = sides_from(&ends[2 * dropped..]);
        let theirs = if theirs == own { 99 } else { theirs };
        let position: Position = json!({
            "ships": {"red": sides[..ships]}, "roads": {"red": sides[ships..]},
            "buildings": {"red": [own], "blue": [theirs]},
        }).to_string().parse().unwrap();
        let pieces: Vec<_> = sides.iter().enumerate().map(|(i, &ends)| Piece { ends, ship: i < ships }).collect();
        let expected = plain::length(&pieces, &|&at| (at == own || at == theirs).then_some(at == own));
        prop_assert_eq!(position.lengths()["red"], expected);
        prop_assert_eq!(position.solve().players()["red"].path().len(), expected as usize + 1);
    }

    #[test]
    fn samples_keep_the_promises(players in 2..=6_usize, seed: u64) {
        prop_assert_eq!(Position::from(sample::board(Island::Base, players, seed)).check_promises(), Ok(()));
    }
}

#[test]
fn the_islands_have_their_corners_and_sides() {
    for (island, expected) in [(Island::Base, (54, 72)), (Island::Extended, (80, 109))] {
        let sides = island.cells().filter_map(|cell| island.ends(cell)).count();
        assert_eq!((island.cells().filter(|cell| cell.is_corner()).count(), sides), expected);
    }
}
