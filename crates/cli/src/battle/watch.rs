//! `--watch`: a battle's rounds, one at a time, on the whole terminal.

use std::time::Duration;

use anyhow::ensure;
use crossterm::cursor::MoveTo;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{Clear, ClearType};
use niblick_battle::{Battle, Ink, Report, Round, Trace};
use niblick_text::escape_terminal;

use super::trace::Pen;
use crate::common::Common;
use crate::screen::{Event, Screen};

const ROUND: Duration = Duration::from_millis(800);
const KEYS: &str = "space pause   ← → step   + - speed   q quit";

struct Film<'a> {
    battle: &'a Battle,
    report: &'a Report,
    rest: Trace,
    shown: Round,
    paused: bool,
    pace: Duration,
}

/// Plays until the battle ends or the user quits.
pub fn play(battle: &Battle, report: &Report, common: &Common) -> anyhow::Result<()> {
    ensure!(Screen::is_available(), "`--watch` needs a terminal; to print the rounds, use `--trace`");
    let rest = battle.trace();
    let mut pen = Pen::for_stdout(common);
    let mut film = Film { battle, report, shown: rest.standing(), rest, paused: false, pace: ROUND };
    let screen = Screen::take()?;
    loop {
        let (columns, rows) = screen.size();
        pen.width = columns;
        screen.draw(film.frame(pen, rows).as_bytes())?;
        let goes_on = match screen.wait(film.wait())? {
            Some(Event::Key(key)) => film.obey(key),
            Some(Event::Resize) => true,
            None => film.paused || film.forward(),
        };
        if !goes_on {
            return Ok(());
        }
    }
}

impl Film<'_> {
    fn is_over(&self) -> bool {
        self.shown.number() == self.report.rounds()
    }

    fn wait(&self) -> Duration {
        match (self.paused, self.is_over()) {
            (true, _) => Duration::from_secs(3600),
            (false, true) => 3 * ROUND,
            (false, false) => self.pace,
        }
    }

    /// `false` after the last round.
    fn forward(&mut self) -> bool {
        self.rest.next().map(|round| self.shown = round).is_some()
    }

    /// Fights again from the start, so that no rounds need be kept.
    fn back(&mut self) {
        let number = self.shown.number().saturating_sub(1);
        self.rest = self.battle.trace();
        self.shown = self.rest.standing();
        while self.shown.number() < number && self.forward() {}
    }

    /// `false` to quit.
    fn obey(&mut self, key: KeyEvent) -> bool {
        self.paused |= matches!(key.code, KeyCode::Left | KeyCode::Right);
        match key.code {
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => return false,
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => return false,
            KeyCode::Char(' ') => self.paused = !self.paused,
            KeyCode::Char('+' | '=') => self.pace = (self.pace / 2).max(ROUND / 32),
            KeyCode::Char('-') => self.pace = (self.pace * 2).min(ROUND * 4),
            KeyCode::Right => _ = self.forward(),
            KeyCode::Left => self.back(),
            _ => {}
        }
        true
    }

    fn frame(&self, pen: Pen, rows: usize) -> String {
        let status = if self.is_over() {
            let verdict = pen.paint(Ink::Title, &escape_terminal(self.report.verdict()));
            format!("{verdict}\n{}", pen.survivors(self.battle, self.report))
        } else {
            format!(
                "{} of {}{}\n",
                self.shown.number(),
                self.report.rounds(),
                if self.paused { ", paused" } else { "" }
            )
        };
        let foot = format!("\n{status}\n\n{}\n{}", pen.legend(self.battle), pen.paint(Ink::Faint, KEYS));
        let field = format!("{}\n\n{}", pen.sides(self.battle), pen.round(&self.shown));
        // If the drawing is too tall, it is cut so that the status line still shows.
        let lines = field.lines().take(rows.saturating_sub(foot.lines().count()).max(8)).chain(foot.lines());
        let lines = lines
            .take(rows)
            .zip(0..)
            .map(|(line, row)| format!("{}{}{line}", MoveTo(0, row), Clear(ClearType::CurrentLine)));
        let drawn: Vec<String> = lines.collect();
        let below = if drawn.len() < rows {
            format!("\r\n{}", Clear(ClearType::FromCursorDown))
        } else {
            String::new()
        };
        drawn.concat() + &below
    }
}
