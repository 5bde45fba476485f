//! What happens while the program runs: on open pipes, and on a pseudo-terminal.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::support::terminal::Terminal;

fn on_pipes(args: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_niblick"));
    command
        .arg("battle")
        .args(args.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap()
}

fn on_terminal(args: &str) -> Terminal {
    let command = pty_process::blocking::Command::new(env!("CARGO_BIN_EXE_niblick")).env("TERM", "xterm");
    Terminal::run(command.arg("battle").args(args.split_whitespace()), 80, 24)
}

fn showing(text: &str) -> impl Fn(&vt100::Screen) -> bool {
    move |screen| screen.contents().contains(text)
}

#[test]
fn an_open_pipe_is_answered_battle_by_battle() {
    let mut child = on_pipes("");
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (question, answer) in [
        ("J E\n", "Viking victory."),
        ("V: [C]\nS: [K]\n", "Draw."),
        ("[M]\n[W]\n", "Saxon victory."),
        ("{\"vikings\": \"S\", \"saxons\": \"P\"}\n", "Stalemate."),
    ] {
        input.write_all(question.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_trace_too_long_to_hold_streams_and_ends_with_its_reader() {
    for (args, mark) in [("100000S E --trace", b'\n'), ("100000S E --trace --json", b'}')] {
        let mut child = on_pipes(args);
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).split(mark).take(20).count(), 20);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn watch_steps_both_ways_and_leaves_the_verdict() {
    let mut terminal = on_terminal("J E --watch");
    terminal.wait_for(showing("q quit"));
    terminal.press(&"\x1b[C".repeat(12));
    terminal.wait_for(|screen| showing("Round 10")(screen) && showing("Viking victory.")(screen));
    terminal.press("\x1b[D");
    terminal.wait_for(|screen| showing("Round 9")(screen) && showing("9 of 10, paused")(screen));
    terminal.press("q");
    assert!(terminal.end().success());
    assert_eq!(terminal.screen().contents().trim(), "Viking victory.");
}

#[test]
fn watch_ends_by_itself() {
    let mut terminal = on_terminal("B F --watch");
    terminal.wait_for(showing("Round 2"));
    assert!(terminal.end().success());
}

#[test]
fn a_long_search_shows_progress_and_ctrl_c_prints_the_best_so_far() {
    let mut terminal = on_terminal("arrange 9J9B9C9M 9E9K9W9F --budget 1000000000000 --threads 2");
    terminal.wait_for(showing("of 1,000,000,000,000 battles"));
    terminal.press("\x03");
    terminal.wait_for(showing("Not proven: the best of a search"));
}

#[test]
fn ctrl_c_prints_a_drafts_best_mix_so_far() {
    // The figures are too large for the vector path, and the armies many, so that this takes long.
    let mut terminal = on_terminal(
        "draft --points 22 --set E.health=200 --set J.health=200 --budget 1000000000000 --threads 1",
    );
    terminal.wait_for(showing("of 1,000,000,000,000 battles"));
    terminal.press("\x03");
    terminal.wait_for(showing("Not converged"));
}
