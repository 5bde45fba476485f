//! A round in text.
//!
//! ```text
//! Round 1        M   J+  S
//!                5  12   6
//!                1↓  3↓
//!            1↗  2↑  3↑  2↑
//!            5   7   5  10  15
//!            F   W   W+  K#  P
//! ```

use std::fmt::{self, Write};
use std::ops::Range;

use crate::{Fighter, Round, Rules, Side};

/// What a piece of a drawing shows, for a caller that adds colour. The drawing reads well without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// Spaces and line ends.
    Plain,
    /// The round's number.
    Title,
    /// A living warrior's letter.
    Unit(Side),
    /// The mark of an aura that acts.
    Aura,
    /// The health of a warrior who lost none.
    Health,
    /// The health of a warrior who lost some, and lives.
    Hurt,
    /// A warrior who fell in this round.
    Dying,
    /// A gap, or the count of a wing that is not drawn.
    Faint,
    /// A blow by this side.
    Blow(Side),
}

/// The room for `Round 123`.
const MARGIN: usize = 9;

/// One place in one row: a letter or a figure, aligned to the right, and a mark after it.
struct Cell {
    place: usize,
    figure: (Ink, String),
    mark: (Ink, String),
}

impl Rules {
    /// The key to those marks of [`Round::draw`] that only some rules call for, for the command line.
    #[doc(hidden)]
    pub fn extra_marks(&self) -> Vec<&'static str> {
        let extras = self.extras();
        let marks = [
            (extras.weakens, "- an aura weakens"),
            (extras.exposes, "! an aura exposes"),
            (extras.armor, "8] armor, already taken off the blows"),
        ];
        marks.into_iter().filter_map(|(used, mark)| used.then_some(mark)).collect()
    }
}

impl Round {
    /// Draws the round in lines of about `width` columns at most, handing each piece to `write`.
    ///
    /// From the outside in, each wall has its letters, its health after the blows, and its blows. After a
    /// letter, `+` marks auras that add damage and `-` that weaken, `#` auras that shield and `!` that expose,
    /// and `*` a change to both blow and shield. After the health, `]` marks armor. A blow is its damage and
    /// an arrow towards its target, with the distance after it if that is over 1. Walls too wide for the lines
    /// go on below, and of a long idle wing only the start is drawn, with a count of the rest.
    pub fn draw(&self, width: usize, mut write: impl FnMut(Ink, &str)) {
        let view = self.view();
        let (figure, pitch) = self.columns(&view);
        let title = self.title();
        let margin = title.len().max(MARGIN);
        let per_line = (width.saturating_sub(margin) / pitch).clamp(1, view.len().max(1));

        for start in view.clone().step_by(per_line) {
            if start > view.start {
                write(Ink::Plain, "\n");
            }
            for (index, row) in self.rows(&(start..view.end.min(start + per_line))).iter().enumerate() {
                let heading = if index > 0 {
                    ""
                } else if start > view.start {
                    "…"
                } else {
                    &title
                };
                write(Ink::Title, heading);
                let mut column = heading.chars().count();
                for cell in row {
                    let end = margin + (cell.place - start) * pitch + figure;
                    write(Ink::Plain, &" ".repeat(end - cell.figure.1.chars().count() - column));
                    write(cell.figure.0, &cell.figure.1);
                    write(cell.mark.0, &cell.mark.1);
                    column = end + cell.mark.1.chars().count();
                }
                write(Ink::Plain, "\n");
            }
        }
        if view.len() < self.width() {
            write(Ink::Plain, &" ".repeat(margin + 1));
            write(Ink::Faint, &format!("({})", self.hidden(&view)));
            write(Ink::Plain, "\n");
        }
    }

    /// The columns of a place up to the end of its figure, and in all. They come from the rules as far as
    /// those tell, so that they stay put from round to round.
    fn columns(&self, view: &Range<usize>) -> (usize, usize) {
        let units = self.rules.rosters().iter().flat_map(|roster| &roster.units);
        let fighters = Side::BOTH.into_iter().flat_map(|side| self.within(side, view));
        let figures = units.map(|unit| u64::from(unit.health)).chain(fighters.map(Fighter::damage));
        let digits = |figure: u64| figure.ilog10() as usize + 1;
        let figure = 1 + digits(figures.fold(10, u64::max));
        let furthest = self.rules.longest_reach().min(self.width()) as u64;
        (figure, figure + 1 + if furthest > 1 { digits(furthest) } else { 0 })
    }

    fn rows(&self, view: &Range<usize>) -> [Vec<Cell>; 6] {
        let [[a, b, c], [f, e, d]] = Side::BOTH.map(|side| {
            let fighters = self.within(side, view).iter();
            [
                fighters.clone().map(|fighter| letter(side, fighter)).collect(),
                fighters
                    .clone()
                    .filter_map(|fighter| health(fighter, self.unit(side, fighter).armor > 0))
                    .collect(),
                fighters.filter_map(|fighter| Some(blow(side, fighter, self.aim(side, fighter)?))).collect(),
            ]
        });
        [a, b, c, d, e, f]
    }

    /// Says how much of the wings is out of view.
    pub(super) fn hidden(&self, view: &Range<usize>) -> String {
        format!("not drawn: {} more to the left, {} more to the right", view.start, self.width() - view.end)
    }
}

fn letter(side: Side, fighter: &Fighter) -> Cell {
    let figure = match fighter.health {
        _ if fighter.is_gap() => (Ink::Faint, "·".into()),
        0 => (Ink::Dying, fighter.unit().into()),
        _ => (Ink::Unit(side), fighter.unit().into()),
    };
    let mark = match (fighter.bonus, fighter.shield) {
        (0, 0) => "",
        (1.., 0) => "+",
        (..0, 0) => "-",
        (0, 1..) => "#",
        (0, ..0) => "!",
        _ => "*",
    };
    Cell { place: fighter.place, figure, mark: (Ink::Aura, mark.into()) }
}

fn health(fighter: &Fighter, has_armor: bool) -> Option<Cell> {
    let ink = match (fighter.health, fighter.lost()) {
        (0, 0) => return None,
        (0, _) => Ink::Dying,
        (_, 0) => Ink::Health,
        _ => Ink::Hurt,
    };
    let mark = (Ink::Faint, if has_armor { "]" } else { "" }.into());
    Some(Cell { place: fighter.place, figure: (ink, fighter.health.to_string()), mark })
}

fn blow(side: Side, fighter: &Fighter, aim: isize) -> Cell {
    let arrows = [['↙', '↓', '↘'], ['↖', '↑', '↗']][side as usize];
    let mut mark = String::from(arrows[(aim.signum() + 1) as usize]);
    if aim.abs() > 1 {
        let _ = write!(mark, "{}", aim.abs());
    }
    Cell {
        place: fighter.place,
        figure: (Ink::Blow(side), fighter.damage().to_string()),
        mark: (Ink::Blow(side), mark),
    }
}

impl fmt::Display for Round {
    /// The drawing of [`Round::draw`] without colour, in lines as wide as the format says, or 160 columns.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut written = Ok(());
        self.draw(f.width().unwrap_or(160), |_, text| written = written.and_then(|()| f.write_str(text)));
        written
    }
}
