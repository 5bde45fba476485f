//! `niblick road blank`.

use std::io::Write;

use niblick_road::Board;

use super::island::IslandChoice;
use crate::common::{Common, Status};
use crate::output;

const EXAMPLES: &str = "Examples:
  niblick road blank > my-board.txt
  niblick road blank --island extended";

const INSTRUCTIONS: &str = "\
# Replace each `_` that has a piece with its player's letter, such as R for red.
# A long line follows a zigzag of the map: corner, side, corner, and so on.
# A short line has the upright sides between two zigzags.";

/// Print an empty board to fill in
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    island: IslandChoice,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let text = Board::new(args.island.get()).to_string();
    output::print(|out| {
        if common.json {
            output::json_line(out, &serde_json::json!({"board": text}))?;
        } else {
            write_hexagon(out, &text)?;
        }
        Ok(Status::Done)
    })
}

/// Spaces the cells so that each upright side stands between its two corners.
fn write_hexagon(out: &mut impl Write, board: &str) -> std::io::Result<()> {
    writeln!(out, "{INSTRUCTIONS}")?;
    let width = 2 * board.lines().map(str::len).max().unwrap_or(0);
    for (number, line) in (1..).zip(board.lines()) {
        let gap = " ".repeat(if number % 2 == 1 { 1 } else { 7 });
        let cells = line.chars().map(String::from).collect::<Vec<_>>().join(&gap);
        writeln!(out, "{cells:^width$}  # line {number}")?;
    }
    Ok(())
}
