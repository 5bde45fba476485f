//! `niblick battle`

mod fight;
mod many;
mod rules;
pub mod trace;
mod watch;

use anyhow::ensure;
use niblick_battle::{Battle, Rules, Side};

use self::rules::Choice;
use crate::common::{Common, Status};
use crate::report::BadText;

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
    Arrange(many::Arrange),
    Odds(many::Odds),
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
        Command::Rules(args) => args.run(rules, common)?,
    }
    Ok(Status::Done)
}

/// The battle between two walls given as arguments.
fn between(rules: &Rules, walls: [&str; 2]) -> anyhow::Result<Battle> {
    let [first, second] = Side::BOTH.map(|side| {
        let (name, text) = (["<first wall>", "<second wall>"][side as usize], walls[side as usize]);
        rules.wall(side, text).map_err(|error| BadText::new(name, text, error))
    });
    Ok(Battle::new(rules, &first?, &second?)?)
}

/// A number with its thousands apart, and its noun: `1 round`, `180,180 orders`.
fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(number), if number == 1 { "" } else { "s" })
}
