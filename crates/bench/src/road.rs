//! The road library, in this process.

use std::hint::black_box;

use fastrand::Rng;
use niblick_road::{Board, Game, Island, Move, Position};

use crate::timing::fastest;
use crate::{games, textbook};

pub fn library() {
    let texts = games::late_boards();
    let boards: Vec<Board> = texts.iter().map(|text| text.parse().unwrap()).collect();
    let text = texts.join("\n");
    let mut answers = Vec::new();
    textbook::road(text.as_bytes(), &mut answers);
    assert!(
        boards.iter().map(|board| board.lengths().to_string()).eq(str::from_utf8(&answers).unwrap().lines())
    );
    let games = checked_games();
    let moves = games.iter().map(Vec::len).sum::<usize>();
    let empty = Game::new();
    let mut game = Game::new();

    let [textbook, lengths, played] = fastest(
        15,
        [
            &mut || textbook::road(text.as_bytes(), &mut Vec::new()),
            &mut || boards.iter().for_each(|board| _ = black_box(board.lengths())),
            &mut || {
                for moves in &games {
                    game.clone_from(&empty);
                    for &played in moves {
                        game.play(played).unwrap();
                        black_box((game.lengths().map(|(_, length)| length).sum::<u32>(), game.holder()));
                    }
                }
            },
        ],
    );
    let textbook = textbook / boards.len() as f64;
    println!("textbook, a late board: {:.0} ns", textbook * 1e9);
    for (name, seconds) in
        [("Board::lengths", lengths / boards.len() as f64), ("Game, a move", played / moves as f64)]
    {
        println!("{name}: {:.0} ns, {:.0}x", seconds * 1e9, textbook / seconds);
    }
    advice();
    dense();
}

/// The games on numbered corners, once a `Game` has matched the board after every move.
fn checked_games() -> Vec<Vec<Move<char, u8>>> {
    let corners: Vec<_> = Island::Base.cells().filter(|cell| cell.is_corner()).collect();
    let number = |cell| corners.binary_search(&cell).unwrap() as u8;
    let check = |cells: Vec<_>| {
        let mut game = Game::new();
        let play = |(index, &(player, cell)): (usize, &(char, _))| {
            let road = |[a, b]: [_; 2]| Move::BuildRoad(player, number(a), number(b));
            let played =
                Island::Base.ends(cell).map_or_else(|| Move::BuildSettlement(player, number(cell)), road);
            game.play(played).unwrap();
            assert!(
                games::board(&cells[..=index])
                    .lengths()
                    .iter()
                    .all(|(player, length)| game.length(player) == length)
            );
            played
        };
        cells.iter().enumerate().map(play).collect()
    };
    games::moves().into_iter().map(check).collect()
}

fn summary(name: &str, seconds: impl Iterator<Item = f64>) {
    let seconds: Vec<f64> = seconds.collect();
    let mean = seconds.iter().sum::<f64>() / seconds.len() as f64;
    let most = seconds.iter().copied().fold(0.0, f64::max);
    println!("{name}: {:.2} ms on average, {:.2} ms at most", mean * 1e3, most * 1e3);
}

fn advice() {
    let positions = games::moves().into_iter().map(|moves| Position::from(games::board(&moves)));
    let time = |position: Position| {
        let players = position.lengths().into_keys();
        players.map(move |player| fastest(3, [&mut || _ = black_box(position.advise(&player).unwrap())])[0])
    };
    summary("advice for each player of each game", positions.flat_map(time));
}

fn dense() {
    let paved: Board = Board::new(Island::Base).to_string().replace('_', "R").parse().unwrap();
    println!(
        "the paved island: {:.2} ms",
        fastest(3, [&mut || assert_eq!(paved.lengths().longest(), 55)])[0] * 1e3
    );

    let mut rng = Rng::with_seed(1);
    let map = |_| {
        let mut ends: Vec<u32> = (0..144).map(|end| end / 3).collect();
        rng.shuffle(&mut ends);
        serde_json::json!({"roads": {"red": ends.chunks(2).collect::<Vec<_>>()}})
            .to_string()
            .parse::<Position>()
            .ok()
    };
    // With 48 odd corners no trail has more than 49 roads, and a random map all but always has one that long.
    let time = |map: Position| fastest(1, [&mut || assert_eq!(map.solve().longest(), 49)])[0];
    summary("100 maps of 72 roads, three at every corner", (0..).filter_map(map).take(100).map(time));
}
