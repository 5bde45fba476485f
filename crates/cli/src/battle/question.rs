//! What the commands that take many battles share: their options, Ctrl-C, and the forms of an answer.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, ensure};
use niblick_battle::{Effort, Rules, Side};
use signal_hook::consts::SIGINT;

use super::trace::Pen;
use crate::common::{self, Common};
use crate::progress::Progress;
use crate::{output, picture};

/// An answer in each of its forms.
pub trait Answer {
    fn text(&self, out: &mut dyn Write, pen: Pen) -> io::Result<()>;
    fn json(&self, out: &mut dyn Write) -> io::Result<()>;
    /// The header, and then the records.
    fn csv(&self) -> Vec<Vec<Field>>;
    fn svg(&self) -> String;
}

/// One field of a CSV record.
pub struct Field(String);

impl Field {
    /// Text, which a spreadsheet must not take for a formula.
    pub fn text(text: &str) -> Field {
        let text = niblick_text::escape_terminal(text);
        Field(if text.trim_start().starts_with(['=', '+', '-', '@']) {
            format!("'{text}")
        } else {
            text.into()
        })
    }

    /// A number or a truth value.
    pub fn value(value: impl ToString) -> Field {
        Field(value.to_string())
    }

    /// The ends of a sample's interval, or two empty fields.
    pub fn interval(interval: Option<[f64; 2]>) -> [Field; 2] {
        [0, 1].map(|end| Field(interval.map_or(String::new(), |interval| interval[end].to_string())))
    }

    pub fn header<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<Field> {
        names.into_iter().map(Field::text).collect()
    }
}

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// The most battles to fight; for each entry of a table or a sweep [default: what takes seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub budget: Option<u64>,
    /// Give the same result on every run, where the budget does not cover every order
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,
    /// Also draw the answer as a .svg or .png picture
    #[arg(short, long, value_name = "FILE", value_parser = picture::path_in(&["svg", "png"]))]
    output: Option<PathBuf>,
}

impl Options {
    pub fn effort(&self, common: &Common) -> anyhow::Result<Effort> {
        ensure!(!(self.csv && common.json), "expected either `--csv` or `--json`");
        // A drawn seed is printed, so it is cut to what any reader of JSON holds exactly.
        let seed = self.seed.map_or_else(|| common::seed(None).map(|seed| seed >> 16), Ok)?;
        let effort = Effort::default().seed(seed).threads(common.threads());
        Ok(self.budget.map_or(effort, |budget| effort.budget(budget)))
    }

    pub fn show(&self, answer: &impl Answer, common: &Common) -> anyhow::Result<()> {
        // Both outputs are attempted, even if one of them fails.
        let saved = self.output.as_ref().map_or(Ok(()), |path| picture::save(path, &answer.svg()));
        let printed = output::print(|out| {
            Ok(match (common.json, self.csv) {
                (true, _) => answer.json(out),
                (_, true) => out.write_all(&csv(answer.csv())?),
                _ => answer.text(out, Pen::for_stdout(common)),
            }?)
        });
        saved.and(printed)
    }
}

fn csv(records: Vec<Vec<Field>>) -> anyhow::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    records.iter().try_for_each(|record| writer.write_record(record.iter().map(|field| &field.0)))?;
    Ok(writer.into_inner()?)
}

/// The side that an option names.
pub fn side(rules: &Rules, option: &str, name: Option<&str>) -> anyhow::Result<Option<Side>> {
    let [first, second] = Side::BOTH.map(|side| rules.roster(side).name());
    let expected = |name| format!("expected `{first}` or `{second}` for `{option}`, found `{name}`");
    name.map(|name| rules.side(name).with_context(|| expected(name))).transpose()
}

/// Shows progress, and asks to stop once Ctrl-C is pressed. A second Ctrl-C ends the program.
pub fn until_interrupted() -> io::Result<impl FnMut(niblick_battle::Progress) -> ControlFlow<()>> {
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

/// Says, in every form of output, that Ctrl-C left rows out.
pub fn warn_unless_complete(is_complete: bool) {
    if !is_complete {
        let _ = writeln!(io::stderr(), "Stopped: only the first rows are there.");
    }
}
