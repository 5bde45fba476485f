//! `niblick road replay`.

use std::io::Write;

use niblick_road::{DEFAULT_MINIMUM, Island, Replay};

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
    /// The island that the game is played on
    #[arg(long, value_enum, default_value_t = IslandName::Base)]
    island: IslandName,
    /// The length that the card needs
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MINIMUM)]
    minimum: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum IslandName {
    /// For up to four players
    Base,
    /// For five or six players
    Extended,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let island = match args.island {
        IslandName::Base => Island::Base,
        IslandName::Extended => Island::Extended,
    };
    let mut replay = Replay::new(island, args.minimum);
    args.cases.open(&["road", "replay"], "a move", common)?.answer_in_turn(|lines, out| {
        let Some(standing) = replay.read(lines)? else { return Ok(0) };
        if common.json { output::json_line(out, &standing) } else { writeln!(out, "{standing}") }?;
        Ok(1)
    })
}
