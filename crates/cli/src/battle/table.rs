//! `niblick battle table`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use niblick_battle::{Armies, Table};
use niblick_text::escape_terminal;

use super::chart::{self, Grid};
use super::question::{self, Answer, Field, Options, until_interrupted};
use super::rules::{Choice, read_file};
use super::trace::Pen;
use super::words;
use crate::common::Common;
use crate::{input, output};

/// Score every army of a file against every other
///
/// A score is the share of wins plus half the share of draws and stalemates, with both walls shuffled. Each army
/// is on the side whose units it has, so with one roster all meet all. A score is exact if the budget covers its
/// pairs of distinct orders. Ctrl-C prints the rows so far.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  niblick battle table examples/armies.txt --rules examples/skirmish.toml
  niblick battle table examples/armies.txt --rules examples/skirmish.toml --csv -o table.svg
  printf 'raiders: BJM\\nlevy: KEF\\nguard: 3W\\n' | niblick battle table")]
pub struct Args {
    /// An army a line, as `WALL` or `name: WALL`; `-` or none is standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    rules: Choice,
}

impl Args {
    pub fn run(self, earlier: Choice, common: &Common) -> anyhow::Result<()> {
        let rules = earlier.then(self.rules).load()?;
        if self.file.is_none() {
            input::expect_pipe(&["battle", "table"])?;
        }
        let effort = self.options.effort(common)?;
        let read = |text: &str| (!text.trim().is_empty()).then(|| Armies::read(&rules, text)).transpose();
        let Some(armies) = read_file(&self.file.unwrap_or("-".into()), read)? else { return Ok(()) };
        let table = armies.table_with(effort, until_interrupted()?)?;
        let table = table.context("stopped before the first row was finished")?;
        question::warn_unless_complete(table.is_complete());
        self.options.show(&table, common)
    }
}

impl Answer for Table {
    fn text(&self, out: &mut dyn Write, pen: Pen) -> io::Result<()> {
        // Names are too wide to head the columns, so those have numbers: the rows' own, if all meet all.
        let is_square = self.columns().starts_with(self.rows());
        let digits = self.columns().len().to_string().len();
        let numbered = |(index, name): (usize, &String)| format!("{:>digits$} {name}", index + 1);
        let with_mean =
            |scores: &Vec<f64>| [&[scores.iter().sum::<f64>() / scores.len() as f64], &scores[..]].concat();
        let grid = Grid {
            corner: "",
            rows: if is_square {
                self.rows().iter().enumerate().map(numbered).collect()
            } else {
                self.rows().to_vec()
            },
            columns: ["all".into()]
                .into_iter()
                .chain((1..=self.columns().len()).map(|number| number.to_string()))
                .collect(),
            shares: &self.scores().iter().map(with_mean).collect::<Vec<_>>(),
            shade: chart::by_side,
        };
        writeln!(out, "Each row's score in percent, on average and against each column:")?;
        grid.write(out, pen)?;
        let unnamed = self.columns().iter().enumerate().skip(if is_square { self.rows().len() } else { 0 });
        for column in unnamed {
            writeln!(out, "Column {}: {}", column.0 + 1, escape_terminal(column.1))?;
        }
        let error = |error: f64| {
            format!(
                " Each score is within {:.1} points, with 95% confidence.",
                (1000.0 * error).ceil() / 10.0
            )
        };
        writeln!(
            out,
            "{}{}",
            words::method(self.battles(), self.seed()),
            self.margin_of_error().map_or(String::new(), error)
        )
    }

    fn json(&self, mut out: &mut dyn Write) -> io::Result<()> {
        output::json_line(&mut out, self)
    }

    fn csv(&self) -> Vec<Vec<Field>> {
        let corner = if self.is_exact() { "exact score" } else { "sampled score" };
        let header = Field::header([corner].into_iter().chain(self.columns().iter().map(String::as_str)));
        let record = |(name, scores): (&String, &Vec<f64>)| {
            [Field::text(name)].into_iter().chain(scores.iter().map(Field::value)).collect()
        };
        [header].into_iter().chain(self.rows().iter().zip(self.scores()).map(record)).collect()
    }

    fn svg(&self) -> String {
        Table::svg(self)
    }
}
