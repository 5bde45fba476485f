//! `niblick battle`

mod answers;
mod arrange;
mod chart;
mod draft;
mod fight;
mod odds;
mod question;
mod ranking;
mod rules;
mod table;
pub mod trace;
mod walls;
mod watch;
mod words;

use anyhow::ensure;

use self::rules::Choice;
use crate::common::{Common, Status};

/// Fight Shield Wall battles, trace them, or find the best order and the odds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    fight: fight::Args,
    #[command(flatten)]
    rules: Choice,
}

const USAGE: &str = "niblick battle [OPTIONS] <VIKINGS> <SAXONS>
       niblick battle [OPTIONS] [FILE]
       niblick battle <COMMAND>";

const EXAMPLES: &str = "Examples:
  niblick battle MMMBBCJCBBMMM FFFWWKEKWWFFF
  niblick battle 3MJS FWKP --trace
  niblick battle J E --set J.health=9 --json
  niblick battle MMSCBJBCSMM FKPWKEKWPKF --watch
  niblick battle MMSCBJBCSMM FKPWKEKWPKF -o battle.png
  echo 'MMJ vs FFE' | niblick battle";

#[derive(clap::Subcommand)]
enum Command {
    Arrange(arrange::Args),
    Odds(odds::Args),
    Table(table::Args),
    Draft(draft::Args),
    Rules(rules::Args),
}

pub fn run(Args { command, fight, rules }: Args, common: &Common) -> anyhow::Result<Status> {
    let Some(command) = command else { return fight.run(&rules.load()?, common) };
    ensure!(
        fight == fight::Args::default(),
        "expected either walls or a command, whose options come after it"
    );
    match command {
        Command::Arrange(args) => args.run(rules, common)?,
        Command::Odds(args) => args.run(rules, common)?,
        Command::Table(args) => args.run(rules, common)?,
        Command::Draft(args) => args.run(rules, common)?,
        Command::Rules(args) => args.run(rules, common)?,
    }
    Ok(Status::Done)
}
