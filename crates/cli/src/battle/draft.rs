//! `niblick battle draft`

use std::io::{self, Write};

use anyhow::{Context, bail, ensure};
use niblick_battle::{Draft, Equilibrium, Ink, Side, SweepRow, Swept, Unit, Unused};
use niblick_text::escape_terminal;

use super::chart::{self, Bar, Grid};
use super::question::{self, Answer, Field, Options, until_interrupted};
use super::ranking::Best;
use super::rules::Choice;
use super::trace::Pen;
use super::words::{self, count, percent};
use crate::common::Common;
use crate::output;
use crate::report::BadText;

/// Find the best army for some points, or which units are too strong or useless
///
/// With --against, it finds the army that scores best against that wall, with both shuffled. Without, both sides
/// draft blind: it finds the mix of armies that neither can improve on, and the share of points that each unit
/// gets in it. A range in --points or --set repeats that for each value. Ctrl-C prints the best so far.
#[derive(clap::Args)]
#[command(
    override_usage = "niblick battle draft --points <N> [OPTIONS]",
    after_help = "Examples:
  niblick battle draft --points 4 --against EKWF
  niblick battle draft --points 10 --rules examples/skirmish.toml -o draft.svg
  niblick battle draft --points 10..12 --rules examples/skirmish.toml
  niblick battle draft --points 10 --rules examples/skirmish.toml --set Archer.cost=2..4"
)]
pub struct Args {
    /// What an army may cost, or a range such as 10..14 or 10..30:5; a unit costs 1 unless the rules give it a `cost`
    #[arg(long, value_name = "N", value_parser = Points::parse)]
    points: Option<Points>,
    /// The other side's army, such as EKWF or 'Earl, 2 Knight'
    #[arg(long, value_name = "WALL")]
    against: Option<String>,
    /// The side that drafts against that army, by its name [default: the first]
    #[arg(long = "for", value_name = "SIDE")]
    side: Option<String>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    rules: Choice,
}

#[derive(Clone)]
enum Points {
    One(u32),
    Range(String),
}

impl Points {
    fn parse(text: &str) -> Result<Points, &'static str> {
        if text.contains("..") {
            return Ok(Points::Range(text.into()));
        }
        text.parse().map(Points::One).map_err(|_| "expected a whole number, or a range such as 10..14")
    }
}

impl Args {
    pub fn run(self, earlier: Choice, common: &Common) -> anyhow::Result<()> {
        let points = match (self.points, self.options.budget) {
            (Some(points), _) => points,
            (None, Some(budget)) => bail!(
                "`--budget` is the most battles to fight: for what an army may cost, write `--points {budget}`"
            ),
            (None, None) => bail!("expected `--points N`: what an army may cost"),
        };
        let (rules, sweep) = earlier.then(self.rules).load_sweep()?;
        let side = question::side(&rules, "--for", self.side.as_deref())?.unwrap_or_default();
        let effort = self.options.effort(common)?;
        if let Some(wall) = &self.against {
            ensure!(sweep.is_none(), "a range in `--set` is for `odds`, or for `draft` without `--against`");
            let Points::One(points) = points else {
                bail!("a range in `--points` is for `draft` without `--against`")
            };
            rules.wall(side.enemy(), wall).map_err(|error| BadText::new("--against", wall, error))?;
            let ranking =
                Draft::new(&rules, points).against_with(side, wall, effort, until_interrupted()?)?;
            return self
                .options
                .show(&Best::Army(ranking.context("stopped before any army had a score")?), common);
        }
        ensure!(self.side.is_none(), "`--for` needs `--against`: in a blind draft both sides draft");
        let too_soon = "stopped before there was any result";
        let progress = until_interrupted()?;
        let swept = match (points, sweep) {
            (Points::One(points), None) => {
                let found = Draft::new(&rules, points).equilibrium_with(effort, progress)?;
                return self.options.show(&found.context(too_soon)?, common);
            }
            (Points::One(points), Some(sweep)) => sweep.equilibria_with(points, effort, progress)?,
            (Points::Range(range), None) => Draft::sweep_points_with(&rules, &range, effort, progress)?,
            (Points::Range(_), Some(_)) => bail!("expected one range: either in `--points` or in `--set`"),
        };
        let swept = swept.context(too_soon)?;
        question::warn_unless_complete(swept.is_complete());
        self.options.show(&swept, common)
    }
}

/// ` for vikings`, or nothing where the sides are alike.
fn owner(found: &Equilibrium, sides: &[Side], side: Side) -> String {
    match sides {
        [_] => String::new(),
        _ => format!(" for {}", escape_terminal(found.rules().roster(side).name())),
    }
}

const NOT_CONVERGED: &str = "Not converged: the search was stopped, or needs a larger --budget.";

impl Answer for Equilibrium {
    fn text(&self, out: &mut dyn Write, pen: Pen) -> io::Result<()> {
        let sides = self.distinct_sides();
        for &side in sides {
            let owner = owner(self, sides, side);
            let ink = Ink::Blow(side);
            writeln!(out, "{}", pen.paint(Ink::Title, &format!("Units{owner}, by share of points")))?;
            let unit = |(unit, share): (&Unit, f64)| Bar {
                label: label(unit),
                ink,
                share,
                detail: Some(match unit.cost() {
                    cost if cost > self.points() => format!("cost {cost}, more than the points"),
                    cost => format!("cost {cost}"),
                }),
            };
            chart::bars(out, pen, &self.units(side).into_iter().map(unit).collect::<Vec<_>>())?;
            let heading = format!(
                "The mix{owner}: {} of {}",
                self.mix(side).len(),
                count(self.armies(side) as u64, "army")
            );
            writeln!(out, "\n{}", pen.paint(Ink::Title, &heading))?;
            let army = |(wall, share): (&str, f64)| Bar { label: counted(wall), ink, share, detail: None };
            chart::bars(out, pen, &self.mix(side).map(army).collect::<Vec<_>>())?;
            if !self.unused(side).is_empty() && self.hopeless_side().is_none() {
                let heading = format!("Unused units{owner}, by the score of the best army with each");
                writeln!(out, "\n{}", pen.paint(Ink::Title, &heading))?;
                write_unused(out, pen, self, side)?;
            }
            writeln!(out)?;
        }
        if sides.len() > 1 {
            let name = escape_terminal(self.rules().roster(Side::First).name());
            writeln!(out, "The score for {name} is {}.", percent(self.value()))?;
        }
        if let Some(side) = self.hopeless_side() {
            let name = escape_terminal(self.rules().roster(side).name());
            writeln!(out, "No army has a chance for {name}, so the shares say little about the units.")?;
        }
        let doubt = if self.is_exact() {
            String::new()
        } else {
            format!(", or up to {:.4} by chance", self.gap_bound())
        };
        writeln!(out, "Gap: {:.4}{doubt}. That is the most that any army was found to gain.", self.gap())?;
        if !self.is_converged() {
            writeln!(out, "{NOT_CONVERGED}")?;
        }
        writeln!(out, "{}", words::method(self.battles(), self.seed()))
    }

    fn json(&self, mut out: &mut dyn Write) -> io::Result<()> {
        output::json_line(&mut out, self)
    }

    fn csv(&self) -> Vec<Vec<Field>> {
        [Field::header(HEADER)].into_iter().chain(records(self)).collect()
    }

    fn svg(&self) -> String {
        Equilibrium::svg(self)
    }
}

fn label(unit: &Unit) -> String {
    format!("{} {}", unit.letter(), unit.name().unwrap_or_default()).trim_end().into()
}

/// How far each unit with no share is from being worth buying.
fn write_unused(out: &mut dyn Write, pen: Pen, found: &Equilibrium, side: Side) -> io::Result<()> {
    let roster = found.rules().roster(side);
    let units = found.unused(side).iter().filter_map(|unused| Some((roster.unit(unused.unit())?, unused)));
    let bar = |(unit, unused): (&Unit, &Unused)| {
        let (wall, needed) = (counted(unused.wall()), percent(unused.score() + unused.shortfall()));
        let detail = match unused.shortfall() {
            0.0 => format!("{wall}, as good as the mix"),
            _ if unused.score() == 0.0 => "every army with it loses".into(),
            shortfall => format!("{wall}, {} short of the mix's {needed}", percent(shortfall)),
        };
        Bar { label: label(unit), ink: Ink::Blow(side), share: unused.score(), detail: Some(detail) }
    };
    chart::bars(out, pen, &units.clone().map(bar).collect::<Vec<_>>())?;
    let Some((unit, _)) = units.clone().find(|(unit, unused)| unit.cost() > 1 && unused.shortfall() > 0.0)
    else {
        return Ok(());
    };
    let (letter, cost) = (unit.letter(), unit.cost());
    writeln!(
        out,
        "A range such as `--set {letter}.cost={}..{cost}` shows at which cost one is bought.",
        cost / 2
    )
}

/// An army as a wall with counts: `K3A`.
fn counted(wall: &str) -> String {
    let run = |run: &[u8]| {
        format!("{}{}", if run.len() > 1 { run.len().to_string() } else { String::new() }, char::from(run[0]))
    };
    wall.as_bytes().chunk_by(u8::eq).map(run).collect()
}

const HEADER: [&str; 9] =
    ["side", "kind", "name", "share", "value", "gap", "converged", "exact", "shortfall"];

/// A record for each unit, and for each army of a mix.
fn records(found: &Equilibrium) -> Vec<Vec<Field>> {
    let mut records = Vec::new();
    for side in Side::BOTH {
        let units =
            found.units(side).into_iter().map(|(unit, share)| ("unit", unit.letter().to_string(), share));
        for (kind, name, share) in
            units.chain(found.mix(side).map(|(wall, share)| ("army", wall.into(), share)))
        {
            let mut record = Field::header([found.rules().roster(side).name(), kind, &name]);
            record.extend([share, found.value(), found.gap()].map(Field::value));
            record.extend([found.is_converged(), found.is_exact()].map(Field::value));
            let unused =
                found.unused(side).iter().find(|unused| kind == "unit" && name.starts_with(unused.unit()));
            record.push(unused.map_or(Field::text(""), |unused| Field::value(unused.shortfall())));
            records.push(record);
        }
    }
    records
}

impl Answer for Swept<Equilibrium> {
    fn text(&self, out: &mut dyn Write, pen: Pen) -> io::Result<()> {
        let results: Vec<&Equilibrium> = self.rows().map(|row| row.result()).collect();
        let sides = results
            .iter()
            .map(|found| found.distinct_sides())
            .max_by_key(|sides| sides.len())
            .unwrap_or_default();
        let key: String = self.keys().collect();
        for &side in sides {
            // With two rosters, a side's own score goes first.
            let score = |found: &Equilibrium| {
                (sides.len() > 1).then(|| [found.value(), 1.0 - found.value()][side as usize])
            };
            let shares = |found: &&Equilibrium| {
                score(found)
                    .into_iter()
                    .chain(found.units(side).into_iter().map(|(_, share)| share))
                    .collect()
            };
            let letters =
                results[0].rules().roster(side).units().iter().map(|unit| unit.letter().to_string());
            let grid = Grid {
                corner: &key,
                rows: self.rows().map(|row| row.values()[0].to_string()).collect(),
                columns: score(results[0]).map(|_| "score".into()).into_iter().chain(letters).collect(),
                shares: &results.iter().map(shares).collect::<Vec<_>>(),
                shade: chart::by_size,
            };
            writeln!(out, "Units{}, by share of points in percent:", owner(results[0], sides, side))?;
            grid.write(out, pen)?;
        }
        writeln!(
            out,
            "The widest gap is {:.4}.",
            results.iter().map(|found| found.gap()).fold(0.0, f64::max)
        )?;
        if !results.iter().all(|found| found.is_converged()) {
            writeln!(out, "{NOT_CONVERGED}")?;
        }
        let battles = results.iter().map(|found| found.battles()).sum();
        writeln!(out, "{}", words::method(battles, results.iter().find_map(|found| found.seed())))
    }

    fn json(&self, mut out: &mut dyn Write) -> io::Result<()> {
        self.rows().try_for_each(|row| output::json_line(&mut out, &row))
    }

    fn csv(&self) -> Vec<Vec<Field>> {
        let of_row = |row: SweepRow<Equilibrium>| {
            let value = row.values()[0];
            records(row.result())
                .into_iter()
                .map(move |record| [Field::value(value)].into_iter().chain(record).collect())
        };
        [Field::header(self.keys().chain(HEADER))].into_iter().chain(self.rows().flat_map(of_row)).collect()
    }

    fn svg(&self) -> String {
        Swept::<Equilibrium>::svg(self)
    }
}
