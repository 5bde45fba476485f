//! Pictures of a counterexample, which are safe for a terminal.

use anstyle::AnsiColor;
use niblick_battle::{Battle, Ink, Round, Rules, Side};
use niblick_judge::{Challenge, Counterexample};
use niblick_lightning::Bolt;
use niblick_road::Position;
use niblick_text::escape_terminal;

use crate::battle::trace::{KEY, Pen};
use crate::common::Common;

pub fn case(challenge: Challenge, case: &Counterexample, common: &Common) -> Option<String> {
    match challenge {
        Challenge::Road => board(case.input(), common.color()),
        Challenge::Battle => rounds(case.input(), Pen::for_stdout(common)),
        Challenge::Lightning => bolt(case.actual()),
        _ => None,
    }
}

/// The island, with the true longest trails marked.
fn board(input: &str, color: bool) -> Option<String> {
    let sketch = input.parse::<Position>().ok()?.sketch().ok()?;
    let mut drawing = Vec::new();
    crate::road::write_sketch(&mut drawing, &sketch, color).ok()?;
    String::from_utf8(drawing).ok()
}

/// The first round and those in which someone falls. The rounds between are alike.
fn rounds(input: &str, pen: Pen) -> Option<String> {
    let (vikings, saxons) = input.trim_end().split_once('\n')?;
    let battle = Battle::new(&Rules::classic(), vikings, saxons).ok()?;
    let matters = |round: &Round| {
        round.number() == 1
            || Side::BOTH.iter().flat_map(|&side| round.wall(side)).any(|warrior| warrior.health() == 0)
    };
    let rounds: String = battle.trace().filter(matters).map(|round| pen.round(&round) + "\n").collect();
    let sides = pen.sides(&battle);
    let key = pen.paint(Ink::Faint, KEY);
    Some(format!("{sides}\n{key}\n\n{rounds}Every round: niblick battle {battle} --trace"))
}

/// The rows that lead to the first illegal character, with a caret under it.
fn bolt(output: &str) -> Option<String> {
    const ROWS: usize = 12;
    const WIDTH: usize = 70;
    let error = output.parse::<Bolt>().err().filter(|_| output.contains(['/', '\\']))?;
    let first = error.line().saturating_sub(ROWS);
    let column = error.column() - 1;
    let rows: Vec<_> = output.lines().take(error.line()).skip(first).collect();
    let indents = rows.iter().filter_map(|row| row.find(|character| character != ' '));
    let margin = indents.min().unwrap_or(0).clamp(column.saturating_sub(WIDTH - 10), column);

    let mut drawing = String::new();
    for (number, row) in (first + 1..).zip(rows) {
        let visible: String = row.chars().skip(margin).take(WIDTH).collect();
        drawing += &format!("{number:>3} | {}\n", escape_terminal(&visible));
    }
    let indent = column - margin;
    let red = AnsiColor::BrightRed.on_default().bold();
    Some(drawing + &format!("    | {:indent$}{red}^{red:#}", ""))
}
