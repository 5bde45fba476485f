//! `niblick battle arrange`

use std::io::{self, Write};

use anyhow::Context;
use niblick_battle::Arrangement;
use niblick_text::escape_terminal;

use super::question::{self, Answer, Field, Options, until_interrupted};
use super::ranking::Best;
use super::rules::Choice;
use super::trace::Pen;
use super::walls::Walls;
use super::words::count;
use crate::common::Common;
use crate::output;

/// Find the best order for one side's wall, against the other as it stands or shuffled
///
/// Better means the outcome first, then the margin (own health left minus the enemy's), then fewer rounds.
/// Every distinct order is tried if the budget allows, which by default is 5,000,000 battles or less for long
/// walls; otherwise a search finds a good one. Ctrl-C prints the best so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  niblick battle arrange MMMBBCJCBBMMM FFWKWKEKWKWFF
  niblick battle arrange BJM KEF --for saxons --json
  niblick battle arrange JBCMS EKWFP --shuffled
  niblick battle arrange 8M6B4C2S2J 6F8W4K2P2E --budget 50000 --seed 1")]
pub struct Args {
    #[command(flatten)]
    walls: Walls,
    /// The side to arrange, by its name [default: the first]
    #[arg(long = "for", value_name = "SIDE")]
    side: Option<String>,
    /// Find the order that scores best when the other wall's order is unknown
    #[arg(long)]
    shuffled: bool,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    rules: Choice,
}

impl Args {
    pub fn run(self, earlier: Choice, common: &Common) -> anyhow::Result<()> {
        let battle = self.walls.battle(&earlier.then(self.rules).load()?)?;
        let side = question::side(battle.rules(), "--for", self.side.as_deref())?.unwrap_or_default();
        let effort = self.options.effort(common)?;
        if self.shuffled {
            let ranking = battle.arrange_shuffled_with(side, effort, until_interrupted()?);
            return self
                .options
                .show(&Best::Order(ranking.context("stopped before any order had a score")?), common);
        }
        let best = battle.arrange_with(side, effort, until_interrupted()?);
        self.options.show(&best.context("stopped before any battle was finished")?, common)
    }
}

impl Answer for Arrangement {
    fn text(&self, out: &mut dyn Write, _: Pen) -> io::Result<()> {
        let rules = self.battle().rules();
        let verdict = rules.verdict(self.outcome()).trim_end_matches('.');
        let name = rules.roster(self.side()).name();
        let rounds = count(self.rounds(), "round");
        let result = format!("{verdict} after {rounds}, with a margin of {} for the {name}.", self.margin());
        writeln!(out, "{}\n{}", self.wall(), escape_terminal(&result))?;
        let orders = count(self.tried(), "order");
        let battles = count(self.tried(), "battle");
        match (self.is_proven(), self.seed()) {
            (true, _) => writeln!(out, "Proven best of {orders}."),
            (false, None) => writeln!(out, "Not proven: stopped after {orders}."),
            (false, Some(seed)) => {
                writeln!(out, "Not proven: the best of a search of {battles}, with --seed {seed}.")
            }
        }
    }

    fn json(&self, mut out: &mut dyn Write) -> io::Result<()> {
        output::json_line(&mut out, self)
    }

    fn csv(&self) -> Vec<Vec<Field>> {
        let record = vec![
            Field::text(self.wall()),
            Field::text(self.battle().rules().name(self.outcome())),
            Field::value(self.margin()),
            Field::value(self.rounds()),
            Field::value(self.tried()),
            Field::value(self.is_proven()),
        ];
        vec![Field::header(["wall", "outcome", "margin", "rounds", "tried", "proven"]), record]
    }

    fn svg(&self) -> String {
        self.battle().svg()
    }
}
