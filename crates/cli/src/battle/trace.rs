//! `--trace`: the engine's drawing of each round, in colour.

use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use niblick_battle::{Battle, Ink, Report, Round, Side};
use niblick_text::escape_terminal;

use super::words::count;
use crate::common::Common;

/// The width of a drawing that does not go to a terminal.
const FILE_WIDTH: usize = 160;

pub const KEY: &str = "2↓ a blow   + an aura adds damage   # an aura shields   * both";

#[derive(Clone, Copy)]
pub struct Pen {
    pub width: usize,
    color: bool,
}

impl Pen {
    pub fn for_stdout(common: &Common) -> Pen {
        let columns = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
        let width = columns.map(|(columns, _)| usize::from(columns)).filter(|&columns| columns > 0);
        Pen { width: width.unwrap_or(FILE_WIDTH), color: common.color() }
    }

    /// Writes everything but the verdict, a round at a time.
    pub fn trace(self, out: &mut impl Write, battle: &Battle, report: &Report) -> io::Result<()> {
        writeln!(out, "{}\n{}\n", self.sides(battle), self.legend(battle))?;
        let rounds = battle.trace();
        // The line-up has no blows, so their empty rows are left out.
        self.round(&rounds.standing())
            .lines()
            .filter(|row| !row.is_empty())
            .try_for_each(|row| writeln!(out, "{row}"))?;
        for round in rounds {
            write!(out, "\n{}", self.round(&round))?;
        }
        writeln!(out, "\n{}", self.survivors(battle, report))
    }

    pub fn sides(self, battle: &Battle) -> String {
        let [above, below] = Side::BOTH.map(|side| self.name(battle, side));
        format!("The {above} above, the {below} below, with their health after each round.")
    }

    pub fn legend(self, battle: &Battle) -> String {
        let key = self.paint(Ink::Faint, KEY);
        let extra = battle.rules().extra_marks().join("   ");
        if extra.is_empty() { key } else { format!("{key}\n{}", self.paint(Ink::Faint, &extra)) }
    }

    pub fn round(self, round: &Round) -> String {
        let mut text = String::new();
        round.draw(self.width, |ink, piece| {
            let style = if piece.is_empty() { Style::new() } else { self.style(ink) };
            let _ = write!(text, "{style}{piece}{style:#}");
        });
        text
    }

    pub fn survivors(self, battle: &Battle, report: &Report) -> String {
        let [first, second] = Side::BOTH.map(|side| {
            let name = self.name(battle, side);
            let survivors = report.survivors(side);
            let health: u32 = survivors.iter().map(|warrior| warrior.health()).sum();
            match survivors.len() {
                0 => format!("no {name}"),
                standing => format!("{standing} of the {name} with {health} health"),
            }
        });
        format!("Left after {}: {first}, {second}.", count(report.rounds(), "round"))
    }

    fn name(self, battle: &Battle, side: Side) -> String {
        self.paint(Ink::Unit(side), &escape_terminal(battle.rules().roster(side).name()))
    }

    pub fn paint(self, ink: Ink, text: &str) -> String {
        self.styled(self.style(ink), text)
    }

    pub fn styled(self, style: Style, text: &str) -> String {
        if self.color { format!("{style}{text}{style:#}") } else { text.into() }
    }

    fn style(self, ink: Ink) -> Style {
        let color = |side| [AnsiColor::Red, AnsiColor::Cyan][side as usize].on_default();
        match ink {
            _ if !self.color => Style::new(),
            Ink::Title | Ink::Hurt => Style::new().bold(),
            Ink::Unit(side) => color(side).bold(),
            Ink::Blow(side) => color(side),
            Ink::Aura => AnsiColor::Yellow.on_default().bold(),
            Ink::Dying => Style::new().dimmed().strikethrough(),
            Ink::Faint => Style::new().dimmed(),
            _ => Style::new(),
        }
    }
}
