//! `niblick road` and its subcommands.

mod support;

use serde_json::json;
use support::{niblick, root};

fn example(name: &str) -> String {
    std::fs::read_to_string(root().join("examples").join(name)).unwrap()
}

fn tie() -> String {
    let empty = example("board.txt").replace(char::is_alphabetic, "_");
    format!("_R_R_R_R_R___{}_B_B_B_B_B___\n", &empty[13..123])
}

#[test]
fn known_boards_agree_tidy_or_not() {
    let cases = std::fs::read_to_string(root().join("crates/road/tests/cases/boards.jsonl")).unwrap();
    let cases: Vec<serde_json::Value> =
        cases.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let column =
        |key: &str| cases.iter().map(|case| format!("{}\n", case[key].as_str().unwrap())).collect::<String>();
    assert_eq!(niblick(&["road"], column("board")).ok(), column("answer"));
    assert_eq!(niblick(&["road"], column("board").to_lowercase()).ok(), column("answer"));
    assert_eq!(niblick(&["road", "--holder", "r"], column("board")).ok(), column("answer"));
}

#[test]
fn formats_may_be_mixed() {
    let export =
        std::fs::read_to_string(root().join("crates/road/tests/cases/catanatron/game-3001.json")).unwrap();
    let board = example("board.txt");
    let ships = example("seafarers.json");
    let input = format!("{board}{ships}[{ships},\n{}, {{}}]\n{export}\n{board}", json!({"board": board}));
    assert_eq!(niblick(&["road"], input).ok(), "B 13\nred 5\nred 5\nB 13\n0\nRED 9\nB 13\n");
}

#[test]
fn the_card_depends_on_the_holder_and_the_minimum() {
    let award =
        |args: &[&str]| niblick(&[&["road", "--json"], args].concat(), tie()).json()[0]["award"].clone();
    assert_eq!(award(&[]), json!(null));
    assert_eq!(award(&["--holder", "r"]), "R");
    assert_eq!(award(&["--holder", "O"]), json!(null));
    assert_eq!(award(&["--holder", "R", "--minimum", "6"]), json!(null));
    assert_eq!(award(&["--holder", "Red"]), "R");
    let error = niblick(&["road", "--holder", "black"], tie()).refused();
    assert!(error.contains("no player `black`: the players are `B`, `R`"), "{error}");
}

#[test]
fn a_player_is_found_by_colour_or_in_any_case_or_else_the_players_are_listed() {
    let advise = |player, input: &str| niblick(&["road", "advise", "--json", "-p", player], input);
    let board = example("midgame.txt").replace('O', "K");
    let named =
        r#"{"map": [[1, 2], [2, 3]], "roads": {"red": [[1, 2]]}, "buildings": {"Ann": [1], "ANN": [3]}}"#;
    for (name, input, player) in
        [("Red", &*board, "R"), ("BLACK", &board, "K"), ("RED", named, "red"), ("Ann", named, "Ann")]
    {
        assert_eq!(advise(name, input).json()[0]["player"], player);
    }
    assert!(advise("Bob", &board).refused().contains("the players are `B`, `K`, `R`"));
    assert!(advise("ann", named).refused().contains("the players are `ANN`, `Ann`, `red`"));
}

#[test]
fn a_blank_board_is_read_as_it_is_and_when_filled_in() {
    for island in ["base", "extended"] {
        let blank = niblick(&["road", "blank", "--island", island], "").ok();
        assert_eq!(niblick(&["road"], &blank).ok(), "0\n");
        assert_eq!(niblick(&["road"], blank.replacen("_ _ _ _", "R R _ R", 1)).ok(), "R 2\n");
        let json = niblick(&["road", "blank", "--island", island, "--json"], "").ok();
        assert_eq!(niblick(&["road", "--show"], json).ok(), niblick(&["road", "--show"], blank).ok());
    }
}

#[test]
fn integer_players_are_checked_and_change_no_answer() {
    let answer =
        |list| niblick(&["road"], format!(r#"{{"roads": {{"0": [[1, 2]]}}, "integer_players": {list}}}"#));
    assert_eq!(answer("[0, 1]").ok(), "0 1\n");
    assert!(answer(r#"["0"]"#).refused().contains("expected an integer"));
}

#[test]
fn strict_points_at_the_cell() {
    let error = niblick(&["road", "--strict"], format!("# a tie\n  {}", tie())).refused();
    assert!(
        error.contains("R has no building on the network at [1, 2]") && error.contains("<stdin>:2:4"),
        "{error}"
    );
    assert_eq!(niblick(&["road", "--strict", "examples/board.txt"], "").ok(), "B 13\n");
}

#[test]
fn replay_refuses_a_taken_cell_but_not_a_city() {
    let run = niblick(
        &["road", "replay", "--json", "--keep-going"],
        "B 1 1\nb,1,1\nR 1 1\nR 1 2\nR 1 2\nR 2 5\nR 1\n",
    );
    let lines = run.json();
    assert_eq!((run.status, &lines[1]), (2, &json!({"lengths": {"B": 0}, "award": null})));
    assert_eq!(lines[3]["lengths"], json!({"B": 0, "R": 1}));
    let errors: Vec<_> = lines.iter().filter_map(|line| line["error"]["line"].as_u64()).collect();
    assert_eq!(errors, [3, 5, 6, 7]);
    assert_eq!(
        lines[5]["error"]["message"],
        "there is no cell [2, 5]: line 2 of this island has columns 1 to 4"
    );
}

#[test]
fn moves_come_as_lists_and_tables() {
    let expected = niblick(&["road", "replay"], "R 1 2\nB 3 4\n").ok();
    for moves in [
        "R [1, 2]\nb (3, 4)",
        "1. R 1 2\n2) `B 3 4`",
        "- R 1 2\n> * B 3 4",
        "Player Line Column\nR 1 2\nB [3, 4]",
        "column,\"notes, if any\",PLAYER,line\n2,\"a, b\",R,1\n,,,\n4,#2,B,3 # the last, so far",
        "\tplayer\trow\tcol\n0\tR\t1\t2\n\tB\t3\t4",
        "| # | player | line | column |\n|---|:-:|---|---|\n| 1 | R | 1 | 2 |\n| #2 | B | 3 | 4 |",
        "player;line;column\r\nR;1;2\r\nB;3;4;\r\n",
    ] {
        assert_eq!(niblick(&["road", "replay"], moves).ok(), expected, "{moves}");
    }
    for (moves, cause) in [
        ("player,line,column\nR,,2", "expected the line"),
        ("player,line,column\nR,1,2,4", "expected 3 cells"),
        ("player,row,line,column\nR,1,1,2", "a second column"),
        ("1,R,1,2", "expected a move"),
        ("player,line,column\n", "a move"),
    ] {
        assert!(niblick(&["road", "replay"], moves).refused().contains(cause), "{moves}");
    }
}

#[test]
fn colour_only_when_asked_for() {
    let show = |args: &[&str]| niblick(&[&["road", "examples/board.txt", "--show"], args].concat(), "").ok();
    let coloured = show(&["--color", "always"]);
    assert!(coloured.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), show(&[]));
}

#[test]
fn a_picture_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("board.svg", b"<svg"), ("board.PNG", b"\x89PNG")] {
        let path = folder.path().join(name);
        let draw = |input: String| niblick(&["road", "-o", path.to_str().unwrap()], input);
        assert_eq!(draw(example("board.txt")).ok(), "B 13\n");
        let picture = std::fs::read(&path).unwrap();
        assert!(picture.starts_with(start));
        assert!(draw(tie().repeat(2)).refused().contains("a picture holds one position"));
        assert!(draw(example("seafarers.json")).refused().contains("cannot be drawn"));
        assert!(draw(String::new()).refused().contains("no position"));
        assert!(std::fs::read(&path).unwrap() == picture);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    assert!(niblick(&["road", "-o", "board.jpg"], tie()).refused().contains(".svg or .png"));
    assert!(
        niblick(&["road", "-o", "nowhere/board.svg"], tie())
            .refused()
            .contains("cannot write nowhere/board.svg")
    );
}

#[test]
fn only_common_options_may_come_before_a_command() {
    assert_eq!(niblick(&["road", "--json", "replay"], "R 1 2").json()[0]["lengths"]["R"], 1);
    assert!(niblick(&["road", "--minimum", "1", "replay"], "R 1 2").refused().contains("come after it"));
}
