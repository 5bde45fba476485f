//! `niblick battle arrange` and `niblick battle odds`

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Context;
use niblick_battle::{Arrangement, Battle, Effort, Ink, Outcome, Side};
use niblick_text::escape_terminal;
use signal_hook::consts::SIGINT;

use super::rules::Choice;
use super::trace::Pen;
use super::{between, count};
use crate::common::{self, Common};
use crate::output;
use crate::progress::Progress;

/// The columns of a bar that stands for every battle.
const BAR: usize = 30;

#[derive(clap::Args)]
struct Question {
    /// The first side's wall, such as MMMJB, 3MJB or [M,M,M,J,B]
    vikings: String,
    /// The second side's wall
    saxons: String,
    /// The most battles to fight [default: 5000000, or less for long walls so that it takes seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    budget: Option<u64>,
    /// Give the same result on every run, where the budget does not cover every order
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: Choice,
}

impl Question {
    fn settle(self, earlier: Choice, common: &Common) -> anyhow::Result<(Battle, Effort)> {
        let battle = between(&earlier.then(self.rules).load()?, [&self.vikings, &self.saxons])?;
        // A drawn seed is printed, so it is cut to what any reader of JSON holds exactly.
        let seed = self.seed.map_or_else(|| common::seed(None).map(|seed| seed >> 16), Ok)?;
        let effort = Effort::default().seed(seed).threads(common.threads());
        Ok((battle, self.budget.map_or(effort, |budget| effort.budget(budget))))
    }
}

/// Shows progress, and asks to stop once Ctrl-C is pressed. A second Ctrl-C ends the program.
fn until_interrupted() -> io::Result<impl FnMut(niblick_battle::Progress) -> ControlFlow<()>> {
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&interrupted))?;
    let bar = Progress::new("battles", None);
    Ok(move |progress: niblick_battle::Progress| {
        bar.set_total(progress.total());
        bar.set(progress.done());
        if interrupted.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

/// Find the best order for one side's wall against the other as it stands
///
/// Better means the outcome first, then the margin (own health left minus the enemy's), then fewer rounds.
/// Every distinct order is tried if the budget allows; otherwise a search finds a good one. Ctrl-C prints
/// the best so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  niblick battle arrange MMMBBCJCBBMMM FFWKWKEKWKWFF
  niblick battle arrange BJM KEF --for saxons --json
  niblick battle arrange 8M6B4C2S2J 6F8W4K2P2E --budget 50000 --seed 1")]
pub struct Arrange {
    /// The side to arrange, by its name [default: the first]
    #[arg(long = "for", value_name = "SIDE")]
    side: Option<String>,
    #[command(flatten)]
    question: Question,
}

impl Arrange {
    pub fn run(self, earlier: Choice, common: &Common) -> anyhow::Result<()> {
        let (battle, effort) = self.question.settle(earlier, common)?;
        let [first, second] = Side::BOTH.map(|side| battle.rules().roster(side).name());
        let name = self.side.as_deref().unwrap_or(first);
        let side = battle.rules().side(name);
        let side =
            side.with_context(|| format!("expected `{first}` or `{second}` for `--for`, found `{name}`"))?;
        let best = battle.arrange_with(side, effort, until_interrupted()?);
        let best = best.context("stopped before any battle was finished")?;
        output::print(|out| {
            Ok(if common.json { output::json_line(out, &best) } else { describe(out, &best) }?)
        })
    }
}

fn describe(out: &mut impl Write, best: &Arrangement) -> io::Result<()> {
    let rules = best.battle().rules();
    let (verdict, name) =
        (rules.verdict(best.outcome()).trim_end_matches('.'), rules.roster(best.side()).name());
    let rounds = count(best.rounds(), "round");
    let result = format!("{verdict} after {rounds}, with a margin of {} for the {name}.", best.margin());
    writeln!(out, "{}\n{}", best.wall(), escape_terminal(&result))?;
    let (orders, battles) = (count(best.tried(), "order"), count(best.tried(), "battle"));
    match (best.is_proven(), best.seed()) {
        (true, _) => writeln!(out, "Proven best of {orders}."),
        (false, None) => writeln!(out, "Not proven: stopped after {orders}."),
        (false, Some(seed)) => {
            writeln!(out, "Not proven: the best of a search of {battles}, with --seed {seed}.")
        }
    }
}

/// Give each outcome's share when both walls are shuffled
///
/// The shares are exact if the budget covers every pair of distinct orders. Otherwise they come from a
/// sample, with 95% intervals, and Ctrl-C prints the sample so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  niblick battle odds BJM KEF
  niblick battle odds MMMBBCJCBBMMM FFWKWKEKWKWFF --budget 100000 --seed 1 --json")]
pub struct Odds {
    #[command(flatten)]
    question: Question,
}

impl Odds {
    pub fn run(self, earlier: Choice, common: &Common) -> anyhow::Result<()> {
        let (battle, effort) = self.question.settle(earlier, common)?;
        let odds = battle
            .odds_with(effort, until_interrupted()?)
            .context("stopped before there was a fair sample")?;
        let pen = Pen::for_stdout(common);
        output::print(|out| {
            Ok(if common.json { output::json_line(out, &odds) } else { bars(out, &battle, &odds, pen) }?)
        })
    }
}

fn bars(out: &mut impl Write, battle: &Battle, odds: &niblick_battle::Odds, pen: Pen) -> io::Result<()> {
    let label = |outcome| escape_terminal(battle.rules().verdict(outcome).trim_end_matches('.'));
    let width = Outcome::ALL.iter().map(|&outcome| label(outcome).chars().count()).max().unwrap_or(0);
    for &outcome in Outcome::ALL {
        let ink = if let Outcome::Victory(side) = outcome { Ink::Blow(side) } else { Ink::Plain };
        let (label, share) = (label(outcome), odds.share(outcome));
        let bar = bar(share);
        let rest = pen.paint(Ink::Faint, &"·".repeat(BAR - bar.chars().count()));
        let detail = match odds.interval(outcome) {
            Some([low, high]) => format!("{} to {}", percent(low), percent(high)),
            None => indicatif::HumanCount(odds.count(outcome)).to_string(),
        };
        let padding = " ".repeat(width - label.chars().count());
        writeln!(out, "{label}{padding}  {}{rest} {:>7}  ({detail})", pen.paint(ink, &bar), percent(share))?;
    }
    let battles = count(odds.battles(), "battle");
    match odds.seed() {
        None => writeln!(out, "Exact: {battles}, one for each pair of distinct orders."),
        Some(seed) => writeln!(out, "Sampled: {battles}, with --seed {seed}. The intervals are 95%."),
    }
}

/// A bar in eighths of a column. Any share above none shows.
fn bar(share: f64) -> String {
    let eighths = ((share * 8.0 * BAR as f64).round() as usize).max(usize::from(share > 0.0));
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Never rounds a rare outcome to none, or a likely one to a certainty.
fn percent(share: f64) -> String {
    match format!("{:.2}%", 100.0 * share) {
        text if text == "0.00%" && share > 0.0 => "<0.01%".into(),
        text if text == "100.00%" && share < 1.0 => ">99.99%".into(),
        text => text,
    }
}
