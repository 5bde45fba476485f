//! `lightning storm`, on a pseudo-terminal.

use std::os::unix::process::ExitStatusExt;

use pty_process::blocking::Command;
use rustix::process::Signal;
use vt100::{Color, Screen};

use crate::support::terminal::Terminal;

#[expect(dead_code, reason = "only the guard is used here")]
#[path = "../../src/screen.rs"]
mod screen;

fn storm(args: &str, variables: &[(&str, &str)], columns: u16, rows: u16) -> Terminal {
    let command = Command::new(env!("CARGO_BIN_EXE_niblick")).env_clear().env("TERM", "xterm-256color");
    let command = command.envs(variables.iter().copied()).args(["lightning", "storm", "--seed", "1"]);
    Terminal::run(command.args(args.split_whitespace()), columns, rows)
}

fn shows_a_bolt(screen: &Screen) -> bool {
    screen.alternate_screen() && screen.contents().contains(['/', '\\'])
}

fn cells(screen: &Screen) -> impl Iterator<Item = (u16, u16, &vt100::Cell)> {
    let (rows, columns) = screen.size();
    (0..rows).flat_map(move |y| (0..columns).map(move |x| (x, y, screen.cell(y, x).unwrap())))
}

/// The columns and rows that the sky covers.
fn sky(screen: &Screen) -> (u16, u16) {
    let painted = cells(screen).filter(|(_, _, cell)| cell.bgcolor() != Color::Default);
    painted.fold((0, 0), |(columns, rows), (x, y, _)| (columns.max(x + 1), rows.max(y + 1)))
}

fn after_taking_the_terminal() -> Terminal {
    let mut terminal = storm("", &[], 80, 24);
    terminal.wait_for(shows_a_bolt);
    assert!(!terminal.is_cooked() && terminal.screen().hide_cursor());
    terminal
}

#[test]
fn any_key_gives_the_terminal_back() {
    for key in ["q", " ", "\r", "\x03", "\x1b", "\x1b[A", "é"] {
        let mut terminal = after_taking_the_terminal();
        terminal.press(key);
        assert!(terminal.end().success(), "{key:?}");
        assert_eq!(terminal.screen().contents(), "");
    }
}

#[test]
fn a_signal_gives_the_terminal_back() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let mut terminal = after_taking_the_terminal();
        terminal.signal(signal);
        assert_eq!(terminal.end().signal(), Some(signal.as_raw()));
        assert_eq!(terminal.screen().contents(), "");
    }
}

/// Runs itself again on the terminal, where it takes the screen and panics.
#[test]
fn a_panic_gives_the_terminal_back_before_its_message() {
    if std::env::var_os("NIBLICK_TEST_PANIC").is_some() {
        let _screen = screen::Screen::take().unwrap();
        panic!("struck by lightning");
    }
    let command = Command::new(std::env::current_exe().unwrap()).env("NIBLICK_TEST_PANIC", "1");
    let command = command.env("RUST_BACKTRACE", "0").args(["a_panic_gives_the_terminal_back", "--nocapture"]);
    let mut terminal = Terminal::run(command, 80, 24);
    assert!(!terminal.end().success());
    assert!(terminal.screen().contents().contains("struck by lightning"));
}

#[test]
fn it_follows_a_resize_both_ways() {
    let mut terminal = storm("--speed 5", &[], 60, 20);
    let ground_at = |row| move |screen: &Screen| screen.contents_between(row, 0, row, 30).contains("__");
    terminal.wait_for(|screen| sky(screen) == (60, 20));

    terminal.resize(200, 50);
    terminal.wait_for(|screen| sky(screen) == (200, 50) && ground_at(49)(screen));

    terminal.resize(30, 10);
    terminal.wait_for(ground_at(9));
    terminal.wipe();
    terminal.wait_for(shows_a_bolt);
    let (columns, rows) = sky(terminal.screen());
    assert!(columns <= 30 && rows <= 10, "{columns} by {rows}");

    terminal.resize(80, 1);
    terminal.wait_for(|screen| sky(screen).0 == 80);
    terminal.resize(1, 1);
    terminal.resize(100, 30);
    terminal.wait_for(|screen| sky(screen) == (100, 30) && ground_at(29)(screen));
    terminal.press("q");
    assert!(terminal.end().success());
}

#[test]
fn a_tiny_window_has_its_storm_until_the_time_is_up() {
    for (columns, rows) in [(1, 1), (80, 1), (2, 2), (3, 3), (0, 0)] {
        let mut terminal = storm("--speed 10 --duration 0.5", &[("COLORTERM", "truecolor")], columns, rows);
        assert!(terminal.end().success(), "{columns} by {rows}");
    }
}

#[test]
fn it_uses_only_the_colours_that_the_terminal_has() {
    let kind = |color| match color {
        Color::Default => 0,
        Color::Idx(..16) => 16,
        _ => 1 << 24,
    };
    let true_color = ("COLORTERM", "truecolor");
    for (args, variables, colors) in [
        ("", &[true_color][..], 1 << 24),
        ("", &[], 16),
        ("--palette 16 --tint red", &[true_color], 16),
        ("", &[true_color, ("NO_COLOR", "1")], 0),
    ] {
        let mut terminal = storm(&format!("--speed 4 {args}"), variables, 80, 24);
        // The channel stands out even with no colour.
        terminal.wait_for(|screen| {
            cells(screen).filter(|(_, _, cell)| cell.bold() && cell.contents() == "/").count() > 3
        });
        let used =
            cells(terminal.screen()).map(|(_, _, cell)| kind(cell.fgcolor()).max(kind(cell.bgcolor())));
        assert_eq!(used.max(), Some(colors), "{args} {variables:?}");
    }
}

/// How often the sky lights up in two seconds of the fastest storm.
fn flashes(args: &str) -> usize {
    let args = format!("--speed 10 --interval 0 --duration 2 {args}");
    let mut terminal = storm(&args, &[("COLORTERM", "truecolor")], 40, 12);
    let mut flashes = 0;
    let mut was_lit = false;
    terminal.wait_for(shows_a_bolt);
    terminal.wait_for(|screen| {
        let lit = matches!(screen.cell(8, 0).unwrap().bgcolor(), Color::Rgb(.., 20..));
        flashes += usize::from(lit && !was_lit);
        was_lit = lit;
        !screen.alternate_screen()
    });
    flashes
}

#[test]
fn the_fastest_storm_flashes_under_three_times_a_second() {
    assert!((1..6).contains(&flashes("")));
}

#[test]
fn no_flash_keeps_the_sky_dark() {
    assert_eq!(flashes("--no-flash"), 0);
}
