//! `niblick judge` and `niblick cases`.

mod advice;
mod args;
pub mod cases;
mod draw;
mod fields;
pub mod golf;
mod help;
mod inputs;
mod job;
mod junit;
pub mod listen;
mod options;
mod package;
mod running;
pub mod score;
pub mod shape;
mod statement;
pub mod stress;
mod stress_text;
mod text;
mod watch;
mod words;

use std::io::Write;

use anyhow::bail;
use niblick_judge::{Answer, Referee, Report, Verdict};

pub use self::args::Args;
use self::job::Job;
use self::running::Stale;
pub use self::running::fatal;
use crate::common::{Common, Status};
use crate::output::{self, Stdout};

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let job = Job {
        common,
        reports: &args.reports,
        limits: &args.limits,
        answer: args.name(),
        challenge: args.challenge.name(),
        built_in: args.challenge.built_in(),
        marks_difference: args.challenge.built_in().is_none() && args.comparison.is_word_by_word(),
        seed: crate::common::short_seed(args.selection.seed)?,
        has_own_seed: args.selection.seed.is_some(),
        least_cases: None,
        signal: running::catch_signals()?,
    };
    job.run(|| args.files(), |stale| once(args, &job, stale))
}

fn once(args: &Args, job: &Job, stale: Stale) -> anyhow::Result<Status> {
    if args.has_no_answer() {
        return package::verify(args, job, stale);
    }
    let answer = args.answer()?;
    if args.score {
        let Answer::Source(source) = &answer else { bail!("only a source file has a score") };
        let form = if args.markdown { score::Format::Post } else { score::Format::Bytes };
        return score::print(source, form, job.common);
    }
    let (referee, count) = args.referee(job.seed)?;
    job.judge(referee.clone(), &answer, Some(count), stale, |report| {
        print(args, job, &referee, &answer, report)
    })
}

fn print(args: &Args, job: &Job, referee: &Referee, answer: &Answer, report: &Report) -> anyhow::Result<()> {
    match answer {
        _ if job.common.json => output::print(|out| Ok(output::json_line(out, &advice::Json(report))?)),
        // The post alone is the result, so that it can go straight to a file or the clipboard.
        Answer::Source(source) if args.markdown => {
            write!(anstream::stderr(), "{}", text::report(job, report))?;
            Stdout.write_all(&words::post(source.post()?))?;
            if let Some(sentence) = report.convention().sentence() {
                writeln!(Stdout, "\n{sentence}")?;
            }
            if args.link {
                writeln!(Stdout, "\n[Attempt This Online!]({})", referee.link(source, report.convention())?)?;
            }
            if report.verdict() != Verdict::Pass {
                writeln!(anstream::stderr(), "\nThe answer failed, so do not post it.")?;
            }
            Ok(())
        }
        _ => Ok(Stdout.write_all(text::report(job, report).as_bytes())?),
    }
}
