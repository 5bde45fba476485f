//! Text as people save it, and errors that name their cause.

use niblick_road::{Board, Cell, Island, Position, Refusal, sample};
use serde_json::json;

use crate::{as_json, board};

fn error(text: &str) -> String {
    text.parse::<Position>().unwrap_err().to_string()
}

fn broken_promise(position: Position) -> (Option<Cell>, String) {
    match position.check_promises() {
        Err(Refusal::BrokenPromise { cell, message, .. }) => (cell, message),
        other => panic!("{other:?}"),
    }
}

#[test]
fn layout_changes_nothing() {
    for island in [Island::Base, Island::Extended] {
        let board = sample::board(island, 4, 1);
        let text = board.to_string();
        let spaced =
            |line: &str| format!("{:^52}\n", line.chars().flat_map(|c| [c, ' ']).collect::<String>());
        for saved in [
            text.to_lowercase(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', "\n\n"),
            text.replace('\n', "\u{a0}# note\n\t"),
            text.lines().map(spaced).collect(),
            format!("\u{feff}```text\n{text}\n```\n"),
            format!("[Game 1]\nZoë's turn\n\n{text}"),
        ] {
            assert_eq!(saved.parse(), Ok(board.clone()), "{saved}");
            assert_eq!(saved.parse::<Position>().unwrap().board(), Some(&board));
        }
    }
}

#[test]
fn a_bad_board_is_never_guessed_at() {
    let text = Board::new(Island::Base).to_string();
    let cut = text.rsplit_once('\n').unwrap().0;
    for (text, expected) in [
        (
            text.replacen('_', "7", 1),
            "line 1, column 1: expected a letter or `_`, found `7`; a comment starts with `#`",
        ),
        (
            text.replacen("\n____", "\n _____", 1),
            "line 2, column 6: expected 4 cells on line 2 of a board, found 5",
        ),
        (cut.into(), "line 10, column 5: expected line 11 of the board's 11, with 13 cells"),
        (
            format!("{cut}\n\n{text}"),
            "line 12, column 1: expected line 11 of the board's 11, with 13 cells, but another",
        ),
        (format!("RRRR\n{}", &text[14..]), "line 1, column 5: expected 13 cells on line 1"),
        (
            format!("my_game\n{text}"),
            "line 1, column 8: expected 13 cells on line 1 of a board, found 7; a comment",
        ),
        (
            format!("{text}\nThe end"),
            "line 12, column 1: expected a board, or a title above one; a comment starts with `#`",
        ),
        (format!("{text}\n{text}"), "line 12, column 1: expected one position"),
        ("# nothing".into(), "line 1, column 1: expected a board"),
        (
            Board::new(Island::Extended).to_string().replace('_', "R"),
            "line 10, column 3: one player may have at most 72",
        ),
    ] {
        assert!(error(&text).starts_with(expected), "{}", error(&text));
    }
}

#[test]
fn a_bad_position_names_its_cause() {
    for (text, expected) in [
        (r#"{"roads": {"a": [[1, 2], [2, 1]]}}"#, "column 26: the side [2, 1] is listed twice"),
        (
            r#"{"roads": {"a": [[1, 2]]}, "ships": {"b": [[1, 2]]}}"#,
            "column 44: the side [1, 2] is listed twice",
        ),
        (r#"{"roads": {"a": [[1, 1]]}}"#, "column 18: a side cannot run from a corner to itself"),
        (
            r#"{"roads": {"a": [[0,1],[0,2],[0,3]], "b": [[4,0]]}}"#,
            "column 44: at most three roads and ships may meet at a corner, and this is a fourth at 0",
        ),
        (r#"{"buildings": {"a": [1], "b": [1]}}"#, "column 32: the corner 1 has two owners: `a` and `b`"),
        (r#"{"roads": {"a": [[1, 2], ["2", 3]]}}"#, r#"column 27: one corner is spelt both 2 and "2""#),
        (r#"{"road": {}}"#, "column 2: unknown key `road`"),
        (r#"{"board": "", "roads": {}}"#, "column 15: unknown key `roads`"),
        (r#"{"roads": {"a": [], "a": []}}"#, "column 21: the key `a` comes twice"),
        (
            r#"{"roads": {"a": [[1, 2.5]]}}"#,
            "column 22: expected an integer of up to 38 digits, a string or a list of integers as a corner, found `2.5`",
        ),
        (r#"{"roads": {"a": [[1, 2, 3]]}}"#, "column 18: expected a side"),
        (r#"{"roads": [[1, 2]]}"#, "column 11: expected an object with a list for each player"),
        (r#"{"roads": {"a": [[[1, 2], [1, "x"]]]}}"#, "column 27: expected an integer of up to 38"),
        (r#"{"buildings": {"a": [[]]}}"#, "column 22: expected an integer of up to 38"),
        (r#"{"buildings": {"a": [1]}, "knights": {"b": [1]}}"#, "column 45: the corner 1 has two owners"),
        (r#"{"buildings": {"a": [1]}, "knights": {"a": [1]}}"#, "column 45: a corner holds only one"),
        (
            r#"{"roads": {"a": [[1, 3]]}, "map": [[1, 2], [2, 3]]}"#,
            "column 18: the side [1, 3] is not on the map",
        ),
        (r#"{"knights": {"a": [[0, 1]]}, "map": []}"#, "column 20: the corner [0, 1] is not on the map"),
        (r#"{"map": [[1, 2], [2, 1]]}"#, "column 18: the side [2, 1] is listed twice"),
        (r#"{"map": [[1, 1]]}"#, "column 10: the side [1, 1] runs from a corner to itself"),
        (r#"{"map": [[0,1],[0,2],[0,3],[0,4]]}"#, "column 28: the side [0, 4] is a fourth at one corner"),
        (r#"{"holder": 1.5}"#, "column 12: expected a player's name"),
        (r#"{"roads": {},}"#, "column 14: expected no comma before `}`"),
        (r#"{"board": "_____________\n__7_"}"#, "column 29: expected a letter or `_`, found `7`"),
        (r#"[{} {}]"#, "column 5: expected `,` or `]`"),
        (r#"[{}"#, "column 4: expected `]`"),
        (&r#"{"roads":"#.repeat(100_000), "column 577: JSON may be nested at most 64 levels deep"),
        (
            &json!({"roads": {"a": (0..73).map(|at| [at, at + 1]).collect::<Vec<_>>()}}).to_string(),
            "at most 72 roads",
        ),
    ] {
        assert!(error(text).contains(expected), "{}", error(text));
    }
}

#[test]
fn corners_keep_their_names() {
    let text =
        r#"{"roads": {"a": [[-1, 18446744073709551615], ["02", -1], [2, 3]], "b": []}, "ships": null}"#;
    let solution = text.parse::<Position>().unwrap().solve();
    let expected = r#"{"a":{"length":2,"path":[18446744073709551615,-1,"02"]}}"#;
    assert_eq!(serde_json::to_string(solution.players()).unwrap(), expected);
}

#[test]
fn a_position_s_own_holder_comes_first() {
    let row = |line| [2, 4, 6, 8, 10].map(|column| (line, column));
    let tie = board(&[('R', &row(1)), ('B', &row(11))]).to_string();
    let award = |case: serde_json::Value| {
        let position = case.to_string().parse::<Position>().unwrap().with_holder("b").unwrap();
        position.solve().award().map(String::from)
    };
    assert_eq!(award(json!({"board": tie})).as_deref(), Some("B"));
    assert_eq!(award(json!({"board": tie, "holder": "R"})).as_deref(), Some("R"));
    assert_eq!(award(json!({"board": tie, "holder": null})), None);
}

#[test]
fn the_last_holder_given_counts() {
    let text = r#"{"roads": {"0": [[[0, 0], [0, 1]]], "1": [[[5, 0], [5, 1]]]}}"#;
    let tie = text.parse::<Position>().unwrap().with_minimum(1);
    assert_eq!(tie.with_holder("0").unwrap().with_holder("1").unwrap().solve().award(), Some("1"));
    let numbered = text.replacen('{', r#"{"holder": 0, "#, 1).parse::<Position>().unwrap();
    assert_eq!(numbered.with_minimum(1).solve().award(), Some("0"));
}

#[test]
fn each_broken_promise_names_a_cell() {
    let sixteen: Vec<_> =
        (1..=10).map(|n| (5, 2 * n)).chain([(6, 6), (5, 1)]).chain((6..=10).map(|n| (7, 2 * n))).collect();
    let three: &[_] = &[(1, 1), (1, 2), (5, 1), (5, 2), (11, 1), (11, 2)];
    for (board, cell, cause) in [
        (board(&[('R', &sixteen)]), (7, 20), "R has more than 15 roads"),
        (board(&[('R', three)]), (11, 2), "R has more than two networks"),
        (board(&[('R', &[(1, 2)]), ('B', &[(1, 1)])]), (1, 2), "R has no building on the network at [1, 2]"),
        (
            board(&[('R', &[(1, 1)]), ('B', &[(3, 3)])]),
            (3, 3),
            "the buildings at [1, 1] and [3, 3] are on adjacent",
        ),
    ] {
        let (found, message) = broken_promise(board.into());
        assert!(
            found == Some(Cell::new(cell.0, cell.1)) && message.starts_with(cause),
            "{found:?} {message}"
        );
    }
    let cut = board(&[('R', &[(1, 1), (1, 2), (1, 4), (1, 6), (1, 8), (1, 10)]), ('B', &[(1, 5), (1, 9)])]);
    assert_eq!(as_json(&cut).to_string().parse::<Position>().unwrap().check_promises(), Ok(()));

    let line = |range: std::ops::Range<u32>| range.map(|at| [at, at + 1]).collect::<Vec<_>>();
    let fleet = |ships: u32| json!({"roads": {"a": line(0..15)}, "ships": {"a": line(15..15 + ships)}, "buildings": {"a": [15]}});
    assert_eq!(fleet(15).to_string().parse::<Position>().unwrap().check_promises(), Ok(()));
    assert!(broken_promise(fleet(16).to_string().parse().unwrap()).1.starts_with("a has more than 15 ships"));
}

/// A comment keeps a case from the quick reader of JSON, and changes nothing else.
#[test]
fn mangled_json_reads_alike_with_a_comment() {
    let texts = [
        r#"{"roads": {"a": [[1, 2], [2, 30], [30, 255]], "é": [[256, -7]], "b": []}, "holder": "a"}"#.into(),
        r#"{"buildings": {"0": [2, "x"]}, "roads": {"0": [["x", 2]]}, "ships": {"0": [[2, "31"]]}, "holder": 0}"#.into(),
        "{\"map\": [[[0, 1], 5], [5, 6]],\n\"ships\": {\"a\": [[5, [0,1]]]},\n\"knights\": {\"b\": [6]}}".into(),
        json!({"board": sample::board(Island::Base, 3, 1).to_string(), "holder": null}).to_string(),
    ];
    let read =
        |text: String| text.parse::<Position>().map(|position| (crate::json(&position), position.solve()));
    let mut rng = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for text in texts.iter().cycle().take(20_000) {
        let mut chars: Vec<char> = text.chars().collect();
        let at = rng.usize(1..chars.len());
        let marks = (0..rng.usize(..2))
            .map(|_| rng.choice("0123 \n\t\r,:-.e[]{}\"\\ab".as_bytes()).map(|&byte| char::from(byte)));
        let marks: Vec<_> = marks.flatten().collect();
        chars.splice(at..at + rng.usize(..2), marks);
        let text = String::from_iter(chars) + " ";
        let found = read(format!("{{\n{}", &text[1..]));
        assert_eq!(found, read(format!("{{#\n{}", &text[1..])), "{text}");
        accepted += usize::from(found.is_ok());
    }
    assert!((2000..18_000).contains(&accepted), "{accepted}");
}

/// A no-break space keeps a board from the quick reader of text, and changes nothing else.
#[test]
fn mangled_boards_read_alike_after_a_no_break_space() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for seed in 0..6000 {
        let island = [Island::Base, Island::Extended][seed as usize % 2];
        let line_end = rng.choice(["\n", "\r\n", " \n\t", " # R\n  "]).unwrap();
        let mut text = format!("{}\n", sample::board(island, 4, seed % 50)).replace('\n', line_end);
        let at = rng.usize(..text.len());
        text.replace_range(
            at..at + rng.usize(..2),
            rng.choice(["", " ", "_", "r", "#", "\n", "\r", "1"]).unwrap(),
        );
        let found = format!(" {text}").parse::<Board>();
        assert_eq!(found, format!("\u{a0}{text}").parse(), "{text}");
        accepted += usize::from(found.is_ok());
    }
    assert!((600..5400).contains(&accepted), "{accepted}");
}

#[test]
fn what_is_printed_is_the_solution() {
    for seed in 0..600 {
        let island = [Island::Base, Island::Extended][seed as usize % 2];
        let board =
            if seed < 2 { Board::new(island) } else { sample::board(island, 2 + seed as usize % 5, seed) };
        for position in [board.clone().into(), as_json(&board).to_string().parse::<Position>().unwrap()] {
            let position = position
                .with_holder(["R", "B", "Z"][seed as usize % 3])
                .unwrap()
                .with_minimum(seed as u32 % 11);
            let mut printed = Vec::new();
            position.write_answer(&mut printed);
            position.write_json(&mut printed).unwrap();
            let solution = position.solve();
            let expected = format!("{solution}\n{}\n", serde_json::to_string(&solution).unwrap());
            assert_eq!(String::from_utf8(printed).unwrap(), expected);
        }
    }
}
