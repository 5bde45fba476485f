//! The `niblick` command: arguments, streams, the terminal and files. The rules live in the engines.
//!
//! Each [`Command`] has a module with its `Args` and a `run` that returns the exit [`Status`]. `judge` holds all the
//! commands of the referee. The other modules are shared: `input` opens files of cases, `output` and `picture` write
//! results, and `report` and `suggest` word errors.

mod battle;
mod common;
mod input;
mod judge;
mod lightning;
mod output;
mod picture;
mod progress;
mod report;
mod road;
mod screen;
mod suggest;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use niblick_text::escape_terminal;

use crate::common::{Common, Status};
use crate::input::NoInput;
use crate::suggest::Tip;

/// Exact, fast engines for three code-golf puzzles, and a referee that shows where any program is wrong
#[derive(Parser)]
#[command(name = "niblick", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

const EXAMPLES: &str = "Examples:
  Find an input on which a solution differs from a brute force:
    niblick stress examples/pairs/fast.py examples/pairs/brute.py

  Check how a question's pasted tests were read, judge an answer on them, and shorten one:
    niblick cases examples/golf/tests.txt
    niblick judge examples/golf/tests.txt examples/golf/runs.py
    niblick golf examples/golf/tests.txt examples/golf/runs-plain.py --time 3

  Solve the three puzzles, and judge an answer to one:
    niblick road examples/board.txt
    niblick battle MMMBBCJCBBMMM FFFWWKEKWWFFF
    niblick lightning 15
    niblick judge road examples/answers/road-wrong.py";

// Only the chosen command's arguments are built, which shortens a cold start. So the summaries stand here too.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Find the Longest Road on Catan boards
    Road(road::Args),
    /// Fight Shield Wall battles, trace them, or find the best order and the odds
    Battle(battle::Args),
    /// Grow random lightning bolts, check them, or watch a storm
    Lightning(lightning::Args),
    /// Judge an answer in any language, and show a small input that proves it wrong
    Judge(Box<judge::Args>),
    /// Find a tiny input on which an answer crashes, or differs from a right one
    Stress(Box<judge::stress::Args>),
    /// Make an answer in Python or JavaScript shorter, and keep it right
    Golf(Box<judge::golf::Args>),
    /// Save the problems that the browser extension Competitive Companion sends
    Listen(judge::listen::Args),
    /// Print the shape of a problem's inputs, as a file for `niblick stress --shape`
    Shape(judge::shape::Args),
    /// Check how pasted tests were read, or print a puzzle's test cases, as JSON
    Cases(judge::cases::Args),
    /// Count the bytes of a source, a post or a link
    Score(judge::score::Args),
    /// Print a script that completes niblick's arguments in a shell
    #[command(after_help = "Examples:\n  niblick completions bash > niblick.bash")]
    Completions {
        /// The shell to write the script for
        shell: clap_complete::Shell,
    },
    /// Write a man page for each command
    #[command(after_help = "Examples:\n  niblick man man1")]
    Man {
        /// The folder for the pages, which is made if need be
        folder: PathBuf,
    },
}

fn run(Cli { command, common }: Cli) -> anyhow::Result<Status> {
    common.apply_color();
    match command {
        Command::Battle(args) => battle::run(args, &common),
        Command::Lightning(args) => lightning::run(args, &common),
        Command::Road(args) => road::run(args, &common),
        Command::Judge(args) => judge::run(&args, &common),
        Command::Stress(args) => judge::stress::run(&args, &common),
        Command::Golf(args) => judge::golf::run(&args, &common),
        Command::Listen(args) => judge::listen::run(&args, &common),
        Command::Shape(args) => judge::shape::run(&args, &common),
        Command::Cases(args) => judge::cases::run(&args),
        Command::Score(args) => judge::score::run(&args, &common),
        Command::Completions { shell } => {
            // The generator panics on a write error, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "niblick", &mut script);
            output::Stdout.write_all(&script)?;
            Ok(Status::Done)
        }
        Command::Man { folder } => {
            let written = std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder));
            written.map(|()| Status::Done).with_context(|| format!("cannot write to {}", folder.display()))
        }
    }
}

/// The command that may have been meant. See [`suggest::tip`].
fn tip(is_unknown: bool) -> Option<String> {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
    suggest::tip(Cli::command(), &arguments, is_unknown).map(|tip| escape_terminal(&tip).into())
}

/// Prints the help or the version, or says what is wrong with the arguments.
fn explain(mut outcome: clap::Error) -> anyhow::Result<Status> {
    if outcome.use_stderr()
        && let Some(tip) = tip(outcome.kind() == ErrorKind::InvalidSubcommand)
    {
        outcome.remove(ContextKind::SuggestedSubcommand);
        outcome.remove(ContextKind::SuggestedArg);
        outcome.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    match outcome.print() {
        _ if outcome.use_stderr() => Ok(Status::Bad),
        printed => Ok(printed.map(|()| Status::Done).map_err(output::failed)?),
    }
}

/// Reports the error that ended a command.
fn fail(error: &anyhow::Error) -> Status {
    let status = judge::fatal(error);
    let is_missing =
        error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::NotFound);
    let own_tip = error.downcast_ref::<Tip>().map(|tip| tip.0.into());
    if status == Status::Bad
        && let Some(tip) = own_tip.or_else(|| tip(is_missing))
    {
        let style = anstyle::AnsiColor::Green.on_default();
        let _ = writeln!(anstream::stderr(), "\n  {style}tip:{style:#} {tip}");
    }
    status
}

fn main() -> ExitCode {
    let obey = |parsed: clap::error::Result<Cli>| parsed.map_or_else(explain, run);
    let status = obey(Cli::try_parse()).or_else(|error| {
        let NoInput(command) = error.downcast()?;
        obey(Cli::try_parse_from([&["niblick"], command, &["--help"]].concat()))
    });
    ExitCode::from(status.unwrap_or_else(|error| fail(&error)) as u8)
}
