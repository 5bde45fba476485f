//! The `niblick` command: arguments, streams, the terminal and files. The rules live in the engines.
#![allow(dead_code)]

mod battle;
mod common;
mod input;
mod lightning;
mod output;
mod picture;
mod progress;
mod report;
mod road;
mod screen;
mod turns;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::common::{Common, Status};

/// Exact, fast engines for three code-golf puzzles, and a referee for answers to them
#[derive(Parser)]
#[command(name = "niblick", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

const EXAMPLES: &str = "Examples:
  niblick completions bash";

#[derive(Subcommand)]
enum Command {
    Road(road::Args),
    Battle(battle::Args),
    Lightning(lightning::Args),
    /// Print a script that completes niblick's arguments in a shell
    #[command(after_help = "Examples:\n  niblick completions bash > niblick.bash")]
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
}

fn run(Cli { command, common }: Cli) -> anyhow::Result<Status> {
    common.apply_color();
    match command {
        Command::Battle(args) => battle::run(args, &common),
        Command::Lightning(args) => lightning::run(args, &common),
        Command::Road(args) => road::run(args, &common),
        Command::Completions { shell } => {
            // The generator panics on a write error, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "niblick", &mut script);
            output::Stdout.write_all(&script)?;
            Ok(Status::Done)
        }
    }
}

fn main() -> ExitCode {
    let status = run(Cli::parse()).unwrap_or_else(|error| report::fatal(&error));
    ExitCode::from(status as u8)
}
