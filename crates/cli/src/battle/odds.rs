//! `niblick battle odds`

use std::io::{self, Write};

use anyhow::Context;
use niblick_battle::{Ink, Odds, Outcome, Rules, Side, SweepRow, Swept};
use niblick_text::escape_terminal;

use super::chart::{self, Bar, Grid};
use super::question::{self, Answer, Field, Options, until_interrupted};
use super::rules::Choice;
use super::trace::Pen;
use super::walls::Walls;
use super::words::{self, count};
use crate::common::Common;
use crate::output;

/// Give each outcome's share when the walls are shuffled, or sweep a figure to see where the balance tips
///
/// The shares are exact if the budget covers every pair of distinct orders: by default 5,000,000, or less for
/// long walls. Otherwise they come from a sample, with 95% intervals, and Ctrl-C prints the sample so far.
///
/// With a range in --set there is a row for each value, and two ranges make a grid.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  niblick battle odds BJM KEF
  niblick battle odds BJM KEF --keep vikings
  niblick battle odds MMMBBCJCBBMMM FFWKWKEKWKWFF --budget 100000 --seed 1 --json
  niblick battle odds JBCM EKWF --set K.health=10..30 -o sweep.svg
  niblick battle odds JBCM EKWF --set K.health=10..30:5 --set K.damage=1..4 --csv")]
pub struct Args {
    #[command(flatten)]
    walls: Walls,
    /// The side that keeps its order, by its name
    #[arg(long, value_name = "SIDE")]
    keep: Option<String>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    rules: Choice,
}

impl Args {
    pub fn run(self, earlier: Choice, common: &Common) -> anyhow::Result<()> {
        let (rules, sweep) = &earlier.then(self.rules).load_sweep()?;
        let battle = self.walls.battle(rules)?;
        let kept = question::side(rules, "--keep", self.keep.as_deref())?;
        let effort = self.options.effort(common)?;
        let progress = until_interrupted()?;
        if let Some(sweep) = sweep {
            let [first, second] = self.walls.texts();
            let swept = sweep.odds_with(first, second, kept, effort, progress)?;
            let swept = swept.context("stopped before the first value was finished")?;
            question::warn_unless_complete(swept.is_complete());
            return self.options.show(&Curve { rules, swept }, common);
        }
        let odds = match kept {
            Some(side) => battle.odds_keeping_with(side, effort, progress),
            None => battle.odds_with(effort, progress),
        };
        let odds = odds.context("stopped before there was a fair sample")?;
        self.options.show(&Shares { rules, odds, kept }, common)
    }
}

struct Shares<'a> {
    rules: &'a Rules,
    odds: Odds,
    kept: Option<Side>,
}

impl Answer for Shares<'_> {
    fn text(&self, out: &mut dyn Write, pen: Pen) -> io::Result<()> {
        let Shares { rules, odds, kept } = self;
        let bar = |&outcome: &Outcome| Bar {
            label: rules.verdict(outcome).trim_end_matches('.').into(),
            ink: if let Outcome::Victory(side) = outcome { Ink::Blow(side) } else { Ink::Plain },
            share: odds.share(outcome),
            detail: Some(
                odds.interval(outcome)
                    .map_or_else(|| indicatif::HumanCount(odds.count(outcome)).to_string(), words::between),
            ),
        };
        chart::bars(out, pen, &Outcome::ALL.iter().map(bar).collect::<Vec<_>>())?;
        let battles = count(odds.battles(), "battle");
        match (odds.seed(), kept.map(|side| escape_terminal(rules.roster(side.enemy()).name()))) {
            (None, None) => writeln!(out, "Exact: {battles}, one for each pair of distinct orders."),
            (None, Some(name)) => {
                writeln!(out, "Exact: {battles}, one for each distinct order of the {name}.")
            }
            (seed, _) => writeln!(out, "{} The intervals are 95%.", words::method(odds.battles(), seed)),
        }
    }

    fn json(&self, mut out: &mut dyn Write) -> io::Result<()> {
        output::json_line(&mut out, &self.odds)
    }

    fn csv(&self) -> Vec<Vec<Field>> {
        vec![header(self.rules), record(&self.odds)]
    }

    fn svg(&self) -> String {
        self.odds.svg()
    }
}

fn header(rules: &Rules) -> Vec<Field> {
    let outcomes = Outcome::ALL.iter().map(|&outcome| rules.name(outcome));
    Field::header(["score", "low", "high"].into_iter().chain(outcomes).chain(["battles", "exact"]))
}

fn record(odds: &Odds) -> Vec<Field> {
    let mut record = vec![Field::value(odds.score(Side::First))];
    record.extend(Field::interval(odds.score_interval(Side::First)));
    record.extend(Outcome::ALL.iter().map(|&outcome| Field::value(odds.share(outcome))));
    record.extend([Field::value(odds.battles()), Field::value(odds.is_exact())]);
    record
}

/// The odds for each value of one range or two.
struct Curve<'a> {
    rules: &'a Rules,
    swept: Swept<Odds>,
}

impl Curve<'_> {
    fn line(&self, out: &mut dyn Write, pen: Pen) -> io::Result<()> {
        let digits = self.swept.rows().map(|row| row.values()[0].to_string().len()).max().unwrap_or(0);
        let bar = |row: SweepRow<Odds>| {
            let share = row.result().score(Side::First);
            Bar {
                label: format!("{:>digits$}", row.values()[0]),
                ink: if share == 0.5 { Ink::Plain } else { Ink::Blow(Side::BOTH[usize::from(share < 0.5)]) },
                share,
                detail: row.result().score_interval(Side::First).map(words::between),
            }
        };
        chart::bars(out, pen, &self.swept.rows().map(bar).collect::<Vec<_>>())?;
        let tips: Vec<_> =
            self.swept.tipping_points().iter().map(|[from, to]| format!("between {from} and {to}")).collect();
        match tips.is_empty() {
            true => writeln!(out, "The balance does not tip in this range."),
            false => writeln!(out, "The balance tips {}.", tips.join(", and ")),
        }
    }

    fn grid(&self, out: &mut dyn Write, pen: Pen) -> io::Result<()> {
        let rows: Vec<SweepRow<Odds>> = self.swept.rows().collect();
        let lines: Vec<_> = rows.chunk_by(|a, b| a.values()[0] == b.values()[0]).collect();
        let shares: Vec<Vec<f64>> = lines
            .iter()
            .map(|line| line.iter().map(|row| row.result().score(Side::First)).collect())
            .collect();
        let grid = Grid {
            corner: "",
            rows: lines.iter().map(|line| line[0].values()[0].to_string()).collect(),
            columns: lines[0].iter().map(|row| row.values()[1].to_string()).collect(),
            shares: &shares,
            shade: chart::by_side,
        };
        grid.write(out, pen)
    }
}

impl Answer for Curve<'_> {
    fn text(&self, out: &mut dyn Write, pen: Pen) -> io::Result<()> {
        let name = escape_terminal(self.rules.roster(Side::First).name());
        match &self.swept.keys().map(escape_terminal).collect::<Vec<_>>()[..] {
            [down, across] => {
                writeln!(out, "The score for {name} in percent, by {down} (down) and {across} (across):")?;
                self.grid(out, pen)?;
            }
            keys => {
                writeln!(out, "The score for {name}, by {}:", keys.concat())?;
                self.line(out, pen)?;
            }
        }
        let battles = self.swept.rows().map(|row| row.result().battles()).sum();
        writeln!(out, "{}", words::method(battles, self.swept.rows().find_map(|row| row.result().seed())))
    }

    fn json(&self, mut out: &mut dyn Write) -> io::Result<()> {
        self.swept.rows().try_for_each(|row| output::json_line(&mut out, &row))
    }

    fn csv(&self) -> Vec<Vec<Field>> {
        let header = self.swept.keys().map(Field::text).chain(header(self.rules)).collect();
        let record =
            |row: SweepRow<Odds>| row.values().iter().map(Field::value).chain(record(row.result())).collect();
        [header].into_iter().chain(self.swept.rows().map(record)).collect()
    }

    fn svg(&self) -> String {
        self.swept.svg()
    }
}
