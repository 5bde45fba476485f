//! Advice against trying every run of roads.

use std::collections::HashSet;

use niblick_road::{Board, Cell, Island, Position, Side, sample};

use crate::{board, cell, file, json};

fn legal_roads(board: &Board, player: char) -> Vec<Cell> {
    let island = board.island();
    let is_own = |cell| board.get(cell) == Some(player);
    let reached = |end| is_own(end) || board.get(end).is_none() && island.sides_at(end).any(is_own);
    let in_hand = island.cells().filter(|&cell| !cell.is_corner() && is_own(cell)).count() < 15;
    let is_legal = |&side: &Cell| {
        board.get(side).is_none() && island.ends(side).is_some_and(|ends| ends.into_iter().any(reached))
    };
    island.cells().filter(|_| in_hand).filter(is_legal).collect()
}

fn with(board: &Board, side: Cell, player: char) -> Board {
    let mut board = board.clone();
    board.set(side, Some(player)).unwrap();
    board
}

fn has_card(board: &Board, player: char) -> bool {
    board.lengths().longest() >= 5 && board.lengths().leaders().eq([player])
}

/// The advised run, after checking that it is legal and wins.
fn run(board: &Board, player: char) -> Option<usize> {
    let advice = Position::from(board.clone()).advise(&player.to_string()).unwrap();
    let sides = advice.to_award()?.sides();
    let end = sides.iter().fold(board.clone(), |board, side| {
        let side = cell(&json(side));
        assert!(legal_roads(&board, player).contains(&side), "{side} on {board:?}");
        with(&board, side, player)
    });
    assert!(has_card(&end, player), "{end:?}");
    Some(sides.len())
}

#[test]
fn no_shorter_run_wins() {
    const DEPTH: usize = 4;
    let mut depths = HashSet::new();
    for seed in 0..150 {
        let start = sample::board([Island::Base, Island::Extended][seed as usize % 2], 4, seed);
        let mut boards = HashSet::from([start.clone()]);
        let fewest = (0..=DEPTH).find(|&depth| {
            if depth > 0 {
                let next =
                    |board| legal_roads(board, 'R').into_iter().map(move |side| with(board, side, 'R'));
                boards = boards.iter().flat_map(next).collect();
            }
            boards.iter().any(|board| has_card(board, 'R'))
        });
        assert_eq!(run(&start, 'R').filter(|&roads| roads <= DEPTH), fewest, "{start:?}");
        depths.insert(fewest);
    }
    assert_eq!(depths.len(), DEPTH + 2);
}

#[test]
fn a_corridor_is_joined_in_its_middle() {
    // Red's one way out leads to the middle of the top zigzag, and each half of that is too short.
    let fence: &[_] = &[(2, 1), (2, 4), (3, 6), (3, 8), (2, 3)];
    let board = board(&[('R', &[(3, 7)]), ('B', fence)]);
    assert_eq!(run(&board, 'R'), Some(5));
    let board = with(&with(&board, Cell::new(1, 11), 'O'), Cell::new(1, 13), 'W');
    assert_eq!(run(&board, 'R'), Some(6));
    assert_eq!(run(&with(&board, Cell::new(1, 3), 'O'), 'R'), None);
}

#[test]
fn a_tied_holder_needs_no_road() {
    let row = |line| [2, 4, 6, 8, 10].map(|column| (line, column));
    let tie = Position::from(board(&[('R', &row(1)), ('B', &row(11))]));
    let roads = |position: Position| position.advise("r").unwrap().to_award().map(|run| run.roads());
    assert_eq!(roads(tie.clone()), Some(1));
    assert_eq!(roads(tie.clone().with_holder("R").unwrap()), Some(0));
    assert_eq!(roads(tie.clone().with_holder("R").unwrap().with_minimum(8)), Some(3));
    assert_eq!(roads(tie.with_minimum(u32::MAX)), None);
}

#[test]
fn an_export_is_advised_in_its_own_names() {
    let export: Position = file("catanatron/game-3001.json").parse().unwrap();
    let advice = export.advise("blue").unwrap();
    assert_eq!(advice.player(), "BLUE");
    assert!(advice.builds().iter().any(|build| build.side() == Side::Nodes(24, 25)));
    assert_eq!(export.advise("PINK").unwrap_err().to_string(), "there is no player `PINK`");
}
