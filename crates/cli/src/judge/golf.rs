//! `niblick golf`.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, ensure};
use clap::ValueHint;
use niblick_judge::{Golf, GolfProgress, Referee, Samples, Shortened, Source};
use niblick_text::escape_terminal;
use serde_json::json;

use super::args::{Selection, Target};
use super::fields::labelled;
use super::inputs::InputOptions;
use super::job::Job;
use super::options::{Comparison, ConventionOptions, Limits, Reports, open, positive_seconds};
use super::words::{count, note};
use super::{advice, running, text, words};
use crate::common::{Common, Status};
use crate::output::{self, Stdout};
use crate::progress::Progress;

const EXAMPLES: &str = "Examples:
  niblick golf examples/golf/tests.txt examples/golf/runs-plain.py --time 3
  niblick golf examples/golf/days.txt --lang javascript --time 1";

/// Make an answer in Python or JavaScript shorter, and keep it right
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true, mut_args = super::help::group)]
pub struct Args {
    /// The challenge that it answers: road, battle, lightning, or the path of some tests
    #[arg(value_parser = Target::parser(), value_hint = ValueHint::AnyPath)]
    challenge: Target,
    /// A right answer: a source file, a post or a link. Without one, the search is for a formula that passes the tests
    #[arg(required_unless_present = "lang", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// The language, if no extension gives it: python or javascript
    #[arg(long, value_name = "NAME")]
    lang: Option<String>,
    /// About how long to search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = positive_seconds)]
    time: Duration,
    /// Write the shorter answer to this file
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Give it as the usual post, with the language and the score
    #[arg(long, conflicts_with = "json")]
    markdown: bool,

    #[command(flatten)]
    inputs: InputOptions,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    conventions: ConventionOptions,
    #[command(flatten)]
    comparison: Comparison,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let job = Job {
        common,
        reports: &Reports { junit: None, watch: false },
        limits: &args.limits,
        answer: args.file.as_ref().map_or("the formula".into(), |file| file.display().to_string()),
        challenge: args.challenge.name(),
        built_in: args.challenge.built_in(),
        marks_difference: args.challenge.built_in().is_none() && args.comparison.is_word_by_word(),
        seed: crate::common::short_seed(args.selection.seed)?,
        has_own_seed: args.selection.seed.is_some(),
        least_cases: None,
        signal: running::catch_signals()?,
    };
    job.run(|| Ok(Vec::new()), |_| once(args, &job))
}

fn once(args: &Args, job: &Job) -> anyhow::Result<Status> {
    let target = args.output.as_ref().and_then(|path| path.canonicalize().ok());
    let tests = if let Target::Path(path) = &args.challenge { Some(path) } else { None };
    for input in args.file.iter().chain(tests) {
        ensure!(
            target.is_none() || input.canonicalize().ok() != target,
            "{} would be overwritten: give -o another file",
            input.display()
        );
    }
    let source = args.file.as_deref().map_or_else(|| Ok(Source::new("formula", "")), open)?;
    let source = args.lang.iter().try_fold(source, |source, name| source.language(name))?;
    let referee = job.prepare(args.referee(job.seed)?, &niblick_judge::Answer::Source(source.clone()))?;
    if args.file.is_none() {
        return formula(args, job, &referee, &source);
    }

    let bar = Progress::new("candidates", None);
    let golf = referee.golf(&source, args.time, |GolfProgress { score, candidates, .. }| {
        bar.set(candidates as u64);
        bar.set_remark(format!("; the best so far has {}", count(score, "byte")));
        if job.interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    drop(bar);
    let (shorter, result) = match golf? {
        Golf::Done(shorter, result) => (shorter, result),
        Golf::Wrong(report) if job.common.json => {
            return output::print(|out| Ok(output::json_line(out, &advice::Json(&report))?))
                .map(|()| Status::Wrong);
        }
        Golf::Wrong(report) => {
            writeln!(
                anstream::stderr(),
                "{}\nOnly a right answer can be shortened.",
                text::report(job, &report)
            )?;
            return Ok(Status::Wrong);
        }
    };
    let before = source.score()?;
    let steps =
        Vec::from_iter(result.steps.iter().map(|step| json!({ "name": step.name, "saved": step.saved })));
    let fields = json!({
        "before": before, "steps": steps, "inputs": result.inputs, "shape": result.shape, "new_inputs": result.new_inputs,
        "unreached": result.unreached, "candidates": result.candidates, "seed": job.seed,
    });
    let report = report(job, [before, shorter.score()?], &result);
    print(args, job, &shorter, result.convention.sentence(), fields, &report)
}

fn formula(args: &Args, job: &Job, referee: &Referee, empty: &Source) -> anyhow::Result<Status> {
    let Some(source) = referee.formula(empty, args.time, || !job.interrupted())? else {
        bail!("no formula was found: give it more --time, or give an answer to start from")
    };
    let report = format!(
        "A formula of {} passes the tests. It was checked on nothing else, so it is right only if they list every input.",
        count(source.score()?, "byte")
    );
    print(args, job, &source, None, json!({ "before": null }), &(note(&report) + "\n"))
}

/// The answer alone is the result, so that it can go straight to a file or the clipboard.
fn print(
    args: &Args,
    job: &Job,
    source: &Source,
    sentence: Option<String>,
    mut fields: serde_json::Value,
    report: &str,
) -> anyhow::Result<Status> {
    let code = source.scored_text()?;
    let sentence = sentence.map_or(String::new(), |sentence| format!("\n{sentence}\n"));
    let text =
        if args.markdown { [source.post()?, sentence.into()].concat() } else { format!("{code}\n").into() };
    if let Some(path) = &args.output {
        output::write_file(path, &text)?;
    }
    if job.common.json {
        (fields["after"], fields["code"]) = (source.score()?.into(), code.into());
        output::print(|out| Ok(output::json_line(out, &fields)?))?;
        return Ok(Status::Done);
    }
    writeln!(anstream::stderr(), "{report}")?;
    if args.output.is_none() {
        Stdout.write_all(&words::post(text))?;
    }
    Ok(Status::Done)
}

fn report(job: &Job, [before, after]: [usize; 2], result: &Shortened) -> String {
    let name = escape_terminal(&job.answer);
    let tried = format!("{}, seed {}", count(result.candidates, "candidate"), job.seed);
    if after >= before {
        return format!("{name}: nothing shorter than {} was found in {tried}\n", count(before, "byte"));
    }
    let steps =
        String::from_iter(result.steps.iter().map(|step| format!("{:>+6}  {}\n", -step.saved, step.name)));
    let shape = result.shape.iter().map(|shape| {
        labelled("Shape", &Vec::from_iter(shape.lines().map(|line| escape_terminal(line).into())))
    });
    let doubt = " It may be wrong on inputs unlike these. To describe the question's, give a --shape, a --statement or a --gen.";
    let notes = note(&(result.checks() + if job.built_in.is_none() { doubt } else { "" }));
    text::page(
        job,
        &[
            format!("{name}: from {before} to {}, in {tried}", count(after, "byte")),
            steps,
            shape.collect(),
            notes,
        ],
    )
}

impl Args {
    fn referee(&self, seed: u64) -> anyhow::Result<Referee> {
        let grading = self.comparison.grading()?;
        let referee = match (
            self.challenge.with_settings(self.selection.beyond, None, None)?,
            self.challenge.suite(&self.selection.block)?,
        ) {
            (Some(challenge), _) => {
                let is_plain = grading.is_none()
                    && !self.conventions.are_given()
                    && self.inputs.files().next().is_none();
                ensure!(
                    is_plain,
                    "a built-in challenge has its own inputs, and its own way to compare outputs"
                );
                Referee::new(challenge, seed)
            }
            (None, suite) => {
                let stress = self
                    .inputs
                    .stress(Samples::of_suite(suite.unwrap_or_default()), || Ok(Samples::default()))?;
                Referee::with_stress(grading.into_iter().fold(stress, niblick_judge::Stress::grade), seed)
            }
        };
        Ok(self.limits.apply(self.conventions.apply(referee)))
    }
}
