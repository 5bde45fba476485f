//! `niblick shape`.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, ensure};
use clap::ValueHint;
use niblick_judge::{Referee, Samples};
use niblick_text::escape_terminal;

use super::options::{BlockOptions, Confinement, program};
use super::running::catch_signals;
use super::statement::StatementOption;
use crate::common::{Common, Status};
use crate::output::{self, Stdout};

const EXAMPLES: &str = "Examples:
  niblick shape --statement examples/pairs/statement.md
  niblick shape examples/pairs/test
  niblick shape examples/pairs/test --validator examples/pairs/validate.py -o shape.txt
  niblick shape examples/golf/tests.txt";

/// Print the shape of a problem's inputs, as a file for `niblick stress --shape`
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder or a block of tests, or bare inputs [default: test/, *.in or .cph/ here]
    #[arg(value_name = "SAMPLES", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    statement: StatementOption,
    #[command(flatten)]
    block: BlockOptions,
    /// Widen the shape as far as this source or program allows; it ends with 0 or 42 for a valid input
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    validator: Vec<PathBuf>,
    /// Write the shape to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    confinement: Confinement,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let named = super::stress::samples(&args.paths, &args.block)?;
    let mut stress = args.statement.stress(named, || Ok(Samples::beside(Path::new("answer"))?))?;
    ensure!(
        stress.sample_count() > 0,
        "there is no sample here, in test/, *.in or .cph/: name some, or give a --statement with examples"
    );
    for path in &args.validator {
        stress = stress.validator(program(path)?);
    }
    let signal = catch_signals()?;
    let is_wanted =
        |_| if signal.load(Relaxed) == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let shape = args
        .confinement
        .apply(Referee::with_stress(stress, 0))
        .shape(is_wanted)
        .map_err(|it| super::advice::error(it.into()))?;
    let shape =
        shape.context("the samples fit no shape, so `niblick stress` would change them word by word")?;
    match &args.output {
        Some(path) => output::write_file(path, shape.as_bytes())?,
        None if common.json => {
            output::print(|out| Ok(output::json_line(out, &serde_json::json!({ "shape": shape }))?))?
        }
        None => shape.lines().try_for_each(|line| writeln!(Stdout, "{}", escape_terminal(line)))?,
    }
    Ok(Status::Done)
}
