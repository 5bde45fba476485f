//! `niblick stress`.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::bail;
use clap::ValueHint;
use clap::builder::RangedU64ValueParser;
use niblick_judge::{Answer, Referee, Report, Samples, Stress};
use niblick_text::escape_terminal;

use super::inputs::InputOptions;
use super::job::Job;
use super::options::{
    BlockOptions, Comparison, Limits, Reports, SourceOptions, open, positive_seconds, program,
};
use super::running::{self, Stale};
use super::{advice, fields, text, words};
use crate::common::{Common, Status};
use crate::output::{self, Stdout};

const EXAMPLES: &str = "Examples:
  niblick stress examples/pairs/brute.py --statement examples/pairs/statement.md --cases 99
  niblick stress examples/pairs/fast.py examples/pairs/brute.py
  niblick stress examples/pairs/fast.py examples/pairs/brute.py --shape examples/pairs/shape.txt
  niblick stress examples/pairs/fast.py examples/pairs/brute.py --gen examples/pairs/gen.py
  niblick stress examples/golf/runs-wrong.js examples/golf/runs.py --like examples/golf/tests.txt";

/// By default a search ends after this long, once it has tried this many inputs.
const SEARCH_TIME: Duration = Duration::from_secs(10);
const LEAST_CASES: usize = 1000;

/// Find a tiny input on which an answer crashes, or differs from a right one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true, mut_args = super::help::group)]
#[command(override_usage = "niblick stress <FILE> [REFERENCE] [OPTIONS]
       niblick stress [--reference <FILE>] [OPTIONS] -- <COMMAND>...")]
pub struct Args {
    /// The answer to test: a source file, or a program that is ready to run
    #[arg(required_unless_present = "command", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// A right answer, however slow or ungolfed. Without one, the run looks for crashes, limits and changing outputs
    #[arg(value_name = "REFERENCE", value_hint = ValueHint::FilePath)]
    first_reference: Option<PathBuf>,
    /// Any command as the answer, after `--`
    #[arg(last = true, conflicts_with_all = ["file", "source"])]
    command: Vec<OsString>,

    #[command(flatten)]
    source: SourceOptions,

    #[command(flatten)]
    inputs: InputOptions,
    /// The samples: a folder or a block of tests, a problem package, or a bare input [default: test/, *.in or .cph/ beside the answer]
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    like: Vec<PathBuf>,
    #[command(flatten)]
    block: BlockOptions,
    /// Let a generator's input shrink further than the generator would go
    #[arg(long, requires = "generator")]
    loose: bool,
    /// How many inputs to try, with the samples [default: those of 10 seconds, or of up to 40 to reach 1000]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    cases: Option<usize>,
    /// How long the whole run takes
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds)]
    time: Option<Duration>,
    /// Make the same inputs as another run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Another right answer; an input on which two of them disagree is dropped
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    reference: Vec<PathBuf>,
    #[command(flatten)]
    comparison: Comparison,
    #[command(flatten)]
    limits: Limits,

    #[command(flatten)]
    reports: Reports,
    /// Add the counterexample to this folder or block of tests
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    save: Option<PathBuf>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let job = Job {
        common,
        reports: &args.reports,
        limits: &args.limits,
        answer: args
            .file
            .as_ref()
            .map_or_else(|| words::quoted(&args.command), |file| file.display().to_string()),
        challenge: "stress".into(),
        built_in: None,
        marks_difference: args.comparison.is_word_by_word(),
        seed: crate::common::short_seed(args.seed)?,
        has_own_seed: args.seed.is_some(),
        least_cases: (args.cases.is_none() && args.time.is_none()).then_some(LEAST_CASES),
        signal: running::catch_signals()?,
    };
    job.run(|| args.files(), |stale| once(args, &job, stale))
}

fn once(args: &Args, job: &Job, stale: Stale) -> anyhow::Result<Status> {
    let answer = args.answer()?;
    let mut referee =
        Referee::with_stress(args.stress(&answer)?, job.seed).count(args.cases.unwrap_or(usize::MAX));
    if let Some(count) = job.least_cases {
        referee = referee.search_time(SEARCH_TIME).least_cases(count);
    }
    if let Some(time) = args.time {
        referee = referee.total_time(time);
    }
    let referee = args.limits.apply(args.source.apply(referee));
    job.judge(referee, &answer, args.cases, stale, |report| {
        let printed = match job.common.json {
            true => output::print(|out| Ok(output::json_line(out, &advice::Json(report))?)),
            false => Stdout.write_all(text::report(job, report).as_bytes()).map_err(Into::into),
        };
        let saved = match &args.save {
            Some(path) => save(report, path),
            None if report.counterexample().is_some_and(|it| fields::is_cut(it.input())) => {
                save(report, &tempfile::Builder::new().prefix("niblick-input-").tempdir()?.keep())
            }
            None => Ok(()),
        };
        saved.and(printed)
    })
}

fn save(report: &Report, path: &Path) -> anyhow::Result<()> {
    let Some(stress) = report.stress() else { return Ok(()) };
    if let Some(file) = niblick_judge::save(stress, path)? {
        let doubt = if stress.is_checked { "" } else { " It is unchecked: remove it if it is not valid." };
        writeln!(anstream::stderr(), "Saved in {}.{doubt}", escape_terminal(&file.display().to_string()))?;
    }
    Ok(())
}

/// The samples at some paths.
pub fn samples(paths: &[PathBuf], block: &BlockOptions) -> anyhow::Result<Samples> {
    paths.iter().try_fold(Samples::default(), |samples, path| {
        if let Some(name @ ("road" | "battle" | "lightning")) = path.to_str() {
            bail!(
                "{name} is built in, and `niblick judge {name}` searches it and shrinks; a folder is ./{name}"
            );
        }
        let more = if block.are_given() {
            Samples::of_suite(block.read(path, &Default::default())?)
        } else {
            Samples::read(path)?
        };
        Ok(samples.and(more)?)
    })
}

impl Args {
    fn answer(&self) -> anyhow::Result<Answer> {
        let Some(file) = &self.file else { return Ok(Answer::Command(self.command.clone())) };
        match self.source.read(file) {
            Ok(source) if source.can_run()? => Ok(Answer::Source(source)),
            Err(error) if !file.is_file() => Err(error),
            _ => program(file),
        }
    }

    fn references(&self) -> impl Iterator<Item = &PathBuf> {
        self.first_reference.iter().chain(&self.reference)
    }

    fn reference(&self, path: &Path) -> anyhow::Result<Answer> {
        let has_extension =
            |wanted: &[&str]| path.extension().is_some_and(|own| wanted.iter().any(|end| own == *end));
        Ok(match program(path) {
            _ if has_extension(&["md"]) => Answer::Source(open(path)?),
            // In Python and JavaScript a function is known by itself, so the reference may be a program.
            Ok(Answer::Source(source)) if self.source.function && has_extension(&["rb", "pl"]) => {
                Answer::Source(source.function())
            }
            other => other?,
        })
    }

    fn beside(&self) -> anyhow::Result<Samples> {
        Ok(Samples::beside(self.file.as_deref().unwrap_or(Path::new("answer")))?)
    }

    fn stress(&self, answer: &Answer) -> anyhow::Result<Stress> {
        let mut stress =
            self.inputs.stress(samples(&self.like, &self.block)?, || self.beside())?.loose(self.loose);
        for path in self.references() {
            stress = stress.reference(match (self.reference(path)?, answer) {
                (Answer::Source(reference), Answer::Source(answer)) => {
                    Answer::Source(reference.wrapped_like(answer)?)
                }
                (reference, _) => reference,
            });
        }
        Ok(self.comparison.grading()?.into_iter().fold(stress, Stress::grade))
    }

    /// The files that the run is made of, but for the one that it saves in.
    fn files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let samples = if self.like.is_empty() { self.beside()? } else { samples(&self.like, &self.block)? };
        let named = self.file.iter().chain(self.inputs.files()).chain(self.references());
        let helpers = self.source.files().chain(self.comparison.files());
        let words = self.command.iter().map(PathBuf::from).filter(|path| path.is_file());
        let mut files: Vec<PathBuf> =
            named.chain(helpers).chain(samples.paths()).cloned().chain(words).collect();
        files.retain(|path| path.exists() && Some(path) != self.save.as_ref());
        Ok(files)
    }
}
