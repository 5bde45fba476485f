//! `niblick cases`: the referee's cases, for other people's test suites.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::ValueHint;
use niblick_judge::{Case, Referee, Suite};

use super::args::{Selection, Target};
use crate::common::Status;
use crate::output;
use crate::progress::Progress;

const EXAMPLES: &str = "Examples:
  niblick cases battle --count 3
  niblick cases road --count 20 --seed 1 --out test
  niblick cases examples/golf/tests.txt";

/// Check how pasted tests were read, or print a puzzle's test cases, as JSON
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Args {
    /// road, battle, or the path of some tests, to see how they are read; a bolt has no one right answer
    #[arg(value_parser = Target::parser(), value_hint = ValueHint::AnyPath)]
    challenge: Target,
    /// How many of a built-in challenge's cases
    #[arg(long, value_name = "N", default_value = "1000")]
    count: usize,
    #[command(flatten)]
    selection: Selection,
    /// Write them to this folder as 0001.in, 0001.ans and so on; no other test is overwritten
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let seed = crate::common::short_seed(args.selection.seed)?;
    let challenge = args.challenge.with_settings(args.selection.beyond, None, None)?;
    let listed = args.challenge.suite(&args.selection.block)?;
    if let Some(reading) = listed.as_ref().and_then(Suite::reading) {
        writeln!(anstream::stderr(), "{}", super::words::note(&reading))?;
    }
    let count = listed.as_ref().map_or(args.count, Suite::count);
    let progress = Progress::new("cases", Some(count as u64));
    let referee = challenge
        .map_or_else(|| Referee::with_suite(listed.unwrap_or_default(), seed), |it| Referee::new(it, seed));
    let mut cases = referee.count(count).cases()?.inspect(|_| progress.add(1));
    match &args.out {
        Some(folder) => write_files(folder, cases, count.to_string().len().max(4))?,
        None => output::print(|out| Ok(cases.try_for_each(|case| output::json_line(out, &case))?))?,
    }
    Ok(Status::Done)
}

fn write_files(folder: &Path, cases: impl Iterator<Item = Case>, digits: usize) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    for (number, case) in (1_u64..).zip(cases) {
        let files = [("in", case.input().to_owned()), ("ans", format!("{}\n", case.expected()))]
            .map(|(extension, text)| (folder.join(format!("{number:0digits$}.{extension}")), text));
        for (path, text) in &files {
            let is_free = !path.exists() || fs::read(path).is_ok_and(|old| old == text.as_bytes());
            anyhow::ensure!(
                is_free,
                "{} holds another test: remove it, or name another folder",
                path.display()
            );
        }
        for (path, text) in &files {
            output::write_file(path, text.as_bytes())?;
        }
    }
    Ok(())
}
