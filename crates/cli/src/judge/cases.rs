//! `niblick cases`: the referee's cases, for other people's test suites.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use niblick_judge::{Case, Challenge, Referee};

use super::args::{Selection, challenge};
use crate::common::Status;
use crate::output;
use crate::progress::Progress;

const EXAMPLES: &str = "Examples:
  niblick cases battle --count 3
  niblick cases road --count 20 --seed 1 --out test";

/// Print the referee's cases with their answers, one JSON object a line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Args {
    /// The challenge; a bolt has no one right answer
    #[arg(value_parser = challenge(&[Challenge::Road, Challenge::Battle]))]
    challenge: Challenge,
    /// How many cases
    #[arg(long, value_name = "N", default_value = "1000")]
    count: usize,
    #[command(flatten)]
    selection: Selection,
    /// Write them to this folder as 0001.in, 0001.ans and so on
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let referee = Referee::new(args.challenge, super::seed(args.selection.seed)?);
    let progress = Progress::new("cases", Some(args.count as u64));
    let mut cases =
        referee.count(args.count).beyond(args.selection.beyond).cases()?.inspect(|_| progress.add(1));
    match &args.out {
        Some(folder) => write_files(folder, cases, args.count.to_string().len().max(4))?,
        None => output::print(|out| Ok(cases.try_for_each(|case| output::json_line(out, &case))?))?,
    }
    Ok(Status::Done)
}

fn write_files(folder: &Path, cases: impl Iterator<Item = Case>, digits: usize) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    for (number, case) in (1_u64..).zip(cases) {
        for (extension, text) in [("in", case.input()), ("ans", &format!("{}\n", case.expected()))] {
            output::write_file(&folder.join(format!("{number:0digits$}.{extension}")), text.as_bytes())?;
        }
    }
    Ok(())
}
