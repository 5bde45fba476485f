//! 500 games between Catanatron's bots.

use niblick_road::{Board, Cell, Island};

pub fn moves() -> Vec<Vec<(char, Cell)>> {
    let game = |line| {
        let game: serde_json::Value = serde_json::from_str(line).unwrap();
        let moves: Vec<(char, usize, usize)> = serde_json::from_value(game["moves"].clone()).unwrap();
        moves.into_iter().map(|(player, line, column)| (player, Cell::new(line, column))).collect()
    };
    include_str!("../../road/tests/cases/games.jsonl").lines().map(game).collect()
}

pub fn board(moves: &[(char, Cell)]) -> Board {
    let mut board = Board::new(Island::Base);
    moves.iter().for_each(|&(player, cell)| board.set(cell, Some(player)).unwrap());
    board
}

/// The last five positions of each game in four reflections, shuffled.
pub fn late_boards() -> Vec<String> {
    let mut boards = Vec::new();
    for moves in moves() {
        for undone in 0..5 {
            let text = board(&moves[..moves.len() - undone]).to_string();
            let upturned = text.lines().rev().collect::<Vec<_>>().join("\n");
            boards.extend([&text, &upturned].map(|text| text.chars().rev().collect()));
            boards.extend([text, upturned]);
        }
    }
    fastrand::Rng::with_seed(1).shuffle(&mut boards);
    boards
}
