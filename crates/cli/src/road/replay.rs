//! `niblick road replay`.

use std::io::Write;

use niblick_road::{DEFAULT_MINIMUM, Replay};

use super::island::IslandChoice;
use crate::common::{Common, Status};
use crate::input::Cases;
use crate::output;

const EXAMPLES: &str = "Examples:
  niblick road replay examples/moves.txt
  echo 'R 7 24' | niblick road replay --island extended --json";

/// Follow one game, and print the lengths and the card after each move
///
/// A move is `PLAYER LINE COLUMN`: a letter, and a cell of the board text counted from 1.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    cases: Cases,
    #[command(flatten)]
    island: IslandChoice,
    /// The length that the card needs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MINIMUM)]
    minimum: u32,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let mut replay = Replay::new(args.island.get(), args.minimum);
    args.cases.open(&["road", "replay"], "a move", common)?.answer_in_turn(|lines, out| {
        let Some(standing) = replay.read(lines)? else { return Ok(0) };
        if common.json { output::json_line(out, &standing) } else { writeln!(out, "{standing}") }?;
        Ok(1)
    })
}
