//! What every command does with its input, tried on `niblick road`.

mod support;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use niblick_road::{Island, sample};
use support::{niblick, root};

fn board() -> String {
    std::fs::read_to_string(root().join("examples/board.txt")).unwrap()
}

fn spawn(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_niblick"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn files_come_as_people_save_them() {
    let two = format!("{0}\n{0}", board());
    let utf16 =
        format!("\u{feff}{}", two.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let titled = [b"Partie de Zo\xeb\n", board().as_bytes(), b"\n[2]\n", board().trim().as_bytes()].concat();
    for saved in [utf16, titled, two.replace('\n', " \r").into(), format!("\u{feff}```\n{two}```").into()] {
        assert_eq!(niblick(&["road", "-"], saved).ok(), "B 13\nB 13\n");
    }
}

#[test]
fn blank_input_is_fine_and_text_without_a_case_is_not() {
    for blank in ["", " \n\r\n\t\u{a0}", "\u{feff}", "[]", "# none\n```json\n[\n]\n```\n"] {
        assert_eq!(niblick(&["road"], blank).ok(), "");
        assert_eq!(niblick(&["battle"], blank).ok(), "");
    }
    for text in ["\n# a comment\n", "\nhello\n"] {
        assert!(niblick(&["road"], text).refused().contains("<stdin>:2:1"), "{text}");
    }
    assert!(niblick(&["road", "missing.txt"], "").refused().contains("cannot read missing.txt"));
    assert!(niblick(&["road", "examples"], "").refused().contains("cannot read examples"));
}

#[test]
fn both_commands_read_json_lists_alike() {
    for (command, case, answer) in
        [("road", "{}", "0\n"), ("battle", r#"{"vikings":"B","saxons":"F"}"#, "Viking victory.\n")]
    {
        let run = |list: &str| niblick(&[command], list.replace('X', case));
        for list in ["[X,X]", "[X,X,]", "[\nX\n,\nX,\n]\n", "[X] [X]", "[]\nX X"] {
            assert_eq!(run(list).ok(), answer.repeat(2), "{list}");
        }
        for (list, message) in [
            ("[X X]", "`,` or `]`"),
            ("[X,,X]", "found `,`"),
            ("[X,", "ends inside"),
            ("[X, 1]", "found `1`"),
        ] {
            let run = run(list);
            assert!(
                run.status == 2 && run.stdout == answer && run.stderr.contains(message),
                "{list}: {run:?}"
            );
        }
    }
}

#[test]
fn a_list_on_one_line_may_pass_the_limit_on_lines() {
    let good = format!("{},", serde_json::json!({"roads": {"é": [["x".repeat(1000), 1]]}}));
    let bad = r#"{"x": 1},"#;
    let count = 17_000;
    let list = format!("[{}{bad}{good} {{'}}, {good}]\n{good}", good.repeat(count));
    let column = 1 + count * good.chars().count() + 2;
    for threads in ["1", "2"] {
        let run = niblick(&["road", "--keep-going", "--threads", threads], &list);
        assert!(run.stdout == "é 1\n".repeat(count) + "error\né 1\nerror\né 1\n");
        assert!(run.stderr.contains(&format!("<stdin>:1:{column}\n")), "{}", run.stderr);
        assert!(run.stderr.contains(r#"xxx",1]]}},{"x": 1},"#), "{}", run.stderr);
    }
}

#[test]
fn a_board_with_one_line_of_the_wrong_length_gets_one_error() {
    let mut input = String::new();
    let mut expected = String::new();
    for island in [Island::Base, Island::Extended] {
        let text = sample::board(island, 4, 1).to_string();
        for (index, length) in
            (0..text.lines().count()).flat_map(|index| (1..27).map(move |length| (index, length)))
        {
            let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
            if std::mem::replace(&mut lines[index], "_".repeat(length)).len() != length {
                input += &format!("{}\n\n{}", lines.join("\n"), board());
                expected += "error\nB 13\n";
            }
        }
    }
    assert!(niblick(&["road", "--keep-going"], input).stdout == expected);
}

#[test]
fn an_error_shows_its_line_and_keeps_the_results_before_it() {
    let run = niblick(&["road"], format!("{}{}{}", board(), board().replace("OBB_O", "OB\x1b[2J"), board()));
    let expected = r"error: expected a letter or `_`, found `\u{1b}`
  --> <stdin>:19:3
   |
19 | OB\u{1b}[2J
   |   ^
";
    assert_eq!((run.status, run.stdout.as_str(), run.stderr.as_str()), (2, "B 13\n", expected));

    let far_in = niblick(&["road"], format!("{{{}\"x\": 1}}", " ".repeat(5000))).refused();
    assert!(far_in.contains("<stdin>:1:5002") && far_in.len() < 400, "{far_in}");
}

#[test]
fn keep_going_gives_each_bad_case_one_error() {
    let good = board();
    let bad = [
        good.replacen("B___R\n", "", 1),
        good.replacen('R', "?", 1),
        good.replacen("__R_\n", "__R\n", 1),
        good.replacen("_O_OOO_O_____\n", "\n", 1),
        "{\"roads\": {\"a\": [[1, 2]\n".into(),
        "{\n \"roads\": {\"a\": [[1, 1]]}\n}\n".into(),
        "{\n 'roads':\n  {}\n}\n".into(),
    ];
    for (first, second) in bad.iter().flat_map(|first| bad.iter().map(move |second| (first, second))) {
        let run = niblick(&["road", "--keep-going"], format!("{good}\n{first}\n{second}\n{good}{{}}"));
        assert_eq!(
            (run.status, run.stdout.as_str()),
            (2, "B 13\nerror\nerror\nB 13\n0\n"),
            "{first}\n{second}"
        );
    }
    let array =
        niblick(&["road", "--keep-going", "--json"], "[\n {},\n {\"a\" {},\n {\"b\": 1},\n {}\n]").json();
    assert_eq!(
        array.iter().map(|case| case["error"]["line"].as_u64()).collect::<Vec<_>>(),
        [None, Some(3), Some(4), None]
    );
}

#[test]
fn the_output_is_the_same_for_any_number_of_threads() {
    let mut input = String::new();
    let mut expected = String::new();
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..1500 {
        let board = sample::board(if seed % 7 == 0 { Island::Extended } else { Island::Base }, 4, seed);
        let json = serde_json::json!({"board": board.to_string()});
        let answer = format!("{}\n", board.lengths());
        let (text, answers) = match rng.u8(..12) {
            0 => (format!("Game {seed}\n{board}\n").to_lowercase(), answer),
            1 => (format!("[{}{json:#}]\n", format!("{json},\n").repeat(30)), answer.repeat(31)),
            2 => (format!("{board}?\n\n"), "error\n".into()),
            3 => (format!("{board}\r\n").repeat(20), answer.repeat(20)),
            _ => (format!("{board}\n\n").repeat(9), answer.repeat(9)),
        };
        input += &text;
        expected += &answers;
    }
    let run = |threads, more: &[&str]| niblick(&[&["road", "--threads", threads], more].concat(), &input);
    assert!(run("1", &["--keep-going"]).stdout == expected);
    for more in [&[][..], &["--keep-going"], &["--keep-going", "--json"]] {
        let alone = run("1", more);
        assert!(["2", "7", "300"].iter().all(|threads| run(threads, more) == alone), "{more:?}");
    }
}

#[test]
fn an_open_pipe_is_answered_case_by_case() {
    let mut child = spawn(&["road", "--threads", "3"]);
    let mut stdin = child.stdin.take().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    let cases =
        [board(), board().replace('\n', "\r"), format!("{}\n", serde_json::json!({"board": board()}))];
    for case in cases.iter().cycle().take(900) {
        stdin.write_all(case.as_bytes()).unwrap();
        let mut answer = String::new();
        stdout.read_line(&mut answer).unwrap();
        assert_eq!(answer, "B 13\n");
    }
    // An error ends the program, though the pipe stays open.
    stdin.write_all(b"_?\n").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn(&["road"]);
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    while stdin.write_all(board().as_bytes()).is_ok() {}
    let mut stderr = String::new();
    child.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
    assert_eq!((child.wait().unwrap().code(), stderr.as_str()), (Some(0), ""));
}

#[test]
#[cfg(target_os = "linux")]
fn any_other_write_error_is_reported() {
    for args in [&["road", "examples/board.txt"][..], &["completions", "zsh"], &["--help"]] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_niblick"));
        let run = command
            .args(args)
            .current_dir(root())
            .stdout(std::fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert!(
            run.status.code() == Some(2) && run.stderr.starts_with(b"error: cannot write the output"),
            "{run:?}"
        );
    }
}

#[test]
fn lines_and_cases_have_a_limit() {
    let long_line = format!("{}{}\n{}", board(), "_".repeat((16 << 20) + 1), board());
    let run = niblick(&["road", "--keep-going"], long_line);
    assert_eq!(run.stdout, "B 13\nerror\nB 13\n");
    assert!(run.stderr.contains("at most 16 MiB") && run.stderr.contains("<stdin>:12:1"), "{}", run.stderr);

    let long_case =
        format!("{{\"roads\": {{\"a\": [\n{}", format!("\"{}\",\n", "x".repeat(1 << 20)).repeat(17));
    assert!(niblick(&["road"], long_case).refused().contains("at most 16 MiB"));

    // Read again for every block, these would never get to the limit.
    for endless in ["title\n".repeat(3 << 20), format!("{{\"roads\":\n{}", "# note\n".repeat(3 << 20))] {
        assert!(niblick(&["road"], endless).refused().contains("at most 16 MiB"));
    }
}

#[test]
fn a_long_case_is_answered_on_an_open_pipe() {
    let mut child = spawn(&["road"]);
    let mut stdin = child.stdin.take().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    for comments in [30_000, 70_000] {
        writeln!(stdin, "{{\n{}}}", "# a note\n".repeat(comments)).unwrap();
        let mut answer = String::new();
        stdout.read_line(&mut answer).unwrap();
        assert_eq!(answer, "0\n");
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(niblick(&["completions", shell], "").ok().contains("keep-going"));
    }
}

#[test]
fn each_command_gets_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    niblick(&["man", folder.path().to_str().unwrap()], "").ok();
    let page = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(
        page("niblick.1").contains(".SH SUBCOMMANDS") && page("niblick-road-advise.1").contains("player")
    );
}

#[cfg(unix)]
mod on_a_terminal {
    use pty_process::blocking::Command;

    use crate::support::terminal::Terminal;

    fn shell(line: &str) -> Terminal {
        let line = line.replace("niblick", env!("CARGO_BIN_EXE_niblick"));
        Terminal::run(
            Command::new("sh")
                .args(["-c", &line])
                .current_dir(super::root())
                .env_remove("NO_COLOR")
                .env("TERM", "xterm"),
            100,
            70,
        )
    }

    #[test]
    fn no_argument_shows_the_help() {
        for command in ["road", "road replay", "battle", "lightning check"] {
            let usage = format!("Usage: niblick {command}");
            shell(&format!("niblick {command}")).wait_for(|screen| screen.contents().contains(&usage));
        }
    }

    #[test]
    fn colour_obeys_no_color() {
        for (setting, coloured) in [("", true), ("NO_COLOR=1", false)] {
            let mut terminal = shell(&format!("{setting} niblick road examples/board.txt --show"));
            terminal.wait_for(|screen| screen.contents().contains("B 13"));
            let piece = terminal.screen().cell(2, 28).unwrap();
            assert_eq!((piece.contents(), piece.bgcolor() != vt100::Color::Default), ("R", coloured));
        }
    }

    #[test]
    fn long_work_shows_progress() {
        let mut terminal = shell("yes '2000M 2000W' | niblick battle > /dev/null");
        terminal.wait_for(|screen| screen.contents().contains("KiB"));
        terminal.press("\x03");
    }
}
