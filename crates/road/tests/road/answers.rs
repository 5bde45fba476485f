//! The answers that a file gets without its positions being built, against those of the positions.

use fastrand::Rng;
use niblick_road::{Board, Island, Reader, plain, sample};
use niblick_text::Lines;
use serde_json::json;

use crate::model::any_map;

/// What the command line prints with `--keep-going`, and how many cases took the quick way if that is tried.
fn printed(text: &str, tries_quick: bool) -> (String, usize) {
    let mut reader = Reader::default();
    let mut lines = Lines::new(text);
    let mut out = Vec::new();
    let mut quick = 0;
    while !lines.rest().is_empty() {
        let answered = if tries_quick { reader.write_answers(&mut lines, &mut out) } else { 0 };
        quick += answered;
        match (answered == 0).then(|| reader.read(&mut lines)) {
            Some(Ok(Some((position, _)))) => out.extend(format!("{}\n", position.solve()).bytes()),
            Some(Err(error)) => out.extend(format!("{error:?}\n").bytes()),
            _ => {}
        }
    }
    (String::from_utf8(out).unwrap(), quick)
}

/// Pieces of up to 26 players at random, which make many rings when the players are few.
fn scattered(rng: &mut Rng) -> Board {
    let mut board = Board::new(Island::Base);
    let count = [1, 2, 3, 5, 26][rng.usize(..5)];
    let players: Vec<char> = (0..count).map(|_| rng.uppercase()).collect();
    let [roads, buildings] = [rng.u8(..68), rng.u8(..20)];
    for cell in Island::Base.cells() {
        if rng.u8(..100) < if cell.is_corner() { buildings } else { roads } {
            board.set(cell, rng.choice(&players).copied()).unwrap();
        }
    }
    board
}

#[test]
fn a_file_of_boards_agrees_with_the_plain_twin() {
    let mut rng = Rng::with_seed(1);
    for count in (0..40).chain([127, 128, 129, 4000]) {
        let mut text = String::new();
        let mut expected = String::new();
        for _ in 0..count {
            let board = match rng.u8(..) {
                0 => sample::board(Island::Extended, 6, rng.u64(..)),
                1..100 => sample::board(Island::Base, rng.usize(2..=6), rng.u64(..)),
                _ => scattered(&mut rng),
            };
            let saved = format!("{board}\n");
            text += &[saved.to_lowercase(), saved.replace('\n', " \n"), saved + "\n"][rng.usize(..6).min(2)];
            expected += &format!("{}\n", plain::lengths(&board));
        }
        assert_eq!(printed(&text, true), (expected, count));
    }
}

/// A JSON position with pieces of every kind. A few of them do not fit.
fn any_position(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (mut sides, _) = any_map(seed);
    let mut corners: Vec<_> = sides.iter().flat_map(|&(a, b)| [a, b]).collect();
    sides.truncate(rng.usize(..=sides.len().min(45)));
    for _ in 0..usize::from(rng.u8(..8) == 0) {
        sides.push((corners[rng.usize(..4)], corners[rng.usize(..8)]));
    }
    rng.shuffle(&mut corners);
    corners.truncate(rng.usize(..6));

    let spelling = rng.u8(..5);
    let name = |corner: u8| match spelling {
        0 => json!(format!("c{corner}")),
        1 => json!([corner / 16, corner % 16]),
        2 => json!(i32::from(corner) * 7 - 500),
        _ => json!(corner),
    };
    let players = &["red", "Zoë", "0", "a\u{202e}"][..rng.usize(1..=4)];
    let mut position = json!({});
    let mut add = |keys: [&str; 2], piece| {
        let own = &mut position[keys[usize::from(rng.u8(..4) == 0)]][rng.choice(players).unwrap()];
        *own = own.as_array().into_iter().flatten().cloned().chain([piece]).collect();
    };
    sides.iter().for_each(|&(a, b)| add(["roads", "ships"], json!([name(a), name(b)])));
    corners.iter().for_each(|&corner| add(["buildings", "knights"], name(corner)));
    if seed.is_multiple_of(4) { format!("{position:#}") } else { position.to_string() }
}

#[test]
fn a_file_of_json_positions_is_answered_as_its_positions_are() {
    const FILES: u64 = 600;

    let mut quick = 0;
    for seed in 0..FILES {
        let mut rng = Rng::with_seed(seed);
        let cases = [0, 1, 2].map(|case| any_position(3 * seed + case));
        let mut text = match rng.u8(..4) {
            0 => format!("[{}]", cases.join(", ")),
            1 => format!("[\n{}\n]", cases.join("\n")),
            _ => cases.join(rng.choice(["\n", "\n\n  ", " ", "\n# a note\n"]).unwrap()),
        };
        if rng.bool() {
            text.insert(
                text.floor_char_boundary(rng.usize(..text.len())),
                rng.choice(['1', ',', '}', '\n']).unwrap(),
            );
        }
        let (found, count) = printed(&text, true);
        assert_eq!(found, printed(&text, false).0, "{text}");
        quick += count as u64;
    }
    assert!(quick > FILES, "{quick}");
}

#[test]
fn a_json_position_at_a_limit_is_answered_as_its_position_is() {
    let line = |roads: u32| json!({"roads": {"a": (0..roads).map(|at| [at, at + 1]).collect::<Vec<_>>()}});
    let crowd = |players: u32| {
        let own = |player: u32| (player.to_string(), json!([[2 * player, 2 * player + 1]]));
        json!({"roads": serde_json::Map::from_iter((0..20).map(own)), "ships": serde_json::Map::from_iter((20..players).map(own))})
    };
    let two_spellings = json!({"roads": {"a": [[1, 2], ["2", 3]]}});
    for (case, quick) in [(line(72), 1), (line(73), 0), (crowd(32), 1), (crowd(33), 0), (two_spellings, 0)] {
        let text = case.to_string();
        assert_eq!(printed(&text, true), (printed(&text, false).0, quick), "{text}");
    }
}
