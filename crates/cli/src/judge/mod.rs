//! `niblick judge` and `niblick cases`.

mod args;
pub mod cases;
mod draw;
mod junit;
mod text;
mod watch;

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use anyhow::bail;
use niblick_judge::{Answer, Error, Referee, Report, Stage, Verdict};
use signal_hook::consts::{SIGINT, SIGTERM};

pub use self::args::Args;
use crate::common::{Common, Status};
use crate::output::{self, Stdout};
use crate::progress::Progress;

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let answer = args.answer()?;
    let job = Job { args, common, seed: seed(args.selection.seed)?, signal: Arc::default() };
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        signal_hook::flag::register_usize(signal, Arc::clone(&job.signal), signal as usize)?;
    }
    let status = if args.watch { watch::run(&job) } else { job.run(&answer, || false) };
    if job.interrupted() {
        // Everything is cleaned up by now, so die as the signal meant us to.
        signal_hook::low_level::emulate_default_handler(job.signal.load(Relaxed) as i32)?;
    }
    status
}

/// Under nohup neither stream is a terminal, and a hang-up must stay ignored.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    use std::io::IsTerminal;
    (io::stdout().is_terminal() || io::stderr().is_terminal()).then_some(signal_hook::consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

/// A drawn seed is short enough to type, and to be exact in any reader of JSON.
fn seed(given: Option<u64>) -> anyhow::Result<u64> {
    Ok(given.unwrap_or(crate::common::seed(given)? >> 32))
}

struct Job<'a> {
    args: &'a Args,
    common: &'a Common,
    seed: u64,
    /// The signal that asked us to stop, or 0.
    signal: Arc<AtomicUsize>,
}

impl Job<'_> {
    fn interrupted(&self) -> bool {
        self.signal.load(Relaxed) != 0
    }

    /// Judges the answer once and reports, unless it is interrupted or becomes `stale`.
    fn run(&self, answer: &Answer, stale: impl FnMut() -> bool) -> anyhow::Result<Status> {
        if self.args.score {
            return self.print_score(answer);
        }
        let referee = self.args.referee(self.seed).threads(self.common.threads());
        // With --sandbox they are an error, which the referee words.
        for missing in referee.missing_protections(answer).iter().filter(|_| !self.args.sandbox) {
            writeln!(anstream::stderr(), "{}", text::warning(missing))?;
        }
        let start = Instant::now();
        let report = self.judge(&referee, answer, stale)?;
        let time = start.elapsed();

        let status = if report.verdict() == Verdict::Pass { Status::Done } else { Status::Wrong };
        let printed = self.print(answer, &report);
        if let Some(path) = &self.args.junit {
            output::write_file(path, junit::xml(self, &report, time).as_bytes())?;
        }
        match printed {
            // Nobody reading the report does not make the answer right.
            Err(error) if is_closed_pipe(&error) && !self.args.watch => Ok(status),
            printed => printed.map(|()| status),
        }
    }

    fn judge(
        &self,
        referee: &Referee,
        answer: &Answer,
        mut stale: impl FnMut() -> bool,
    ) -> Result<Report, Error> {
        let mut bar: Option<(Stage, Progress)> = None;
        referee.judge(answer, |progress| {
            let stage = progress.stage();
            bar.take_if(|(shown, _)| *shown != stage);
            let (_, bar) = bar.get_or_insert_with(|| match stage {
                Stage::Preparing => (stage, Progress::new("cases so far: compiling", None)),
                Stage::Shrinking => (stage, Progress::new("runs to shrink a failure", None)),
                _ => (stage, Progress::new("cases", Some(self.args.cases as u64))),
            });
            bar.set(progress.done() as u64);
            if self.interrupted() || stale() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    fn print(&self, answer: &Answer, report: &Report) -> anyhow::Result<()> {
        match answer {
            _ if self.common.json => output::print(|out| Ok(output::json_line(out, report)?)),
            // The post alone is the result, so that it can go straight to a file or the clipboard.
            Answer::Source(source) if self.args.markdown => {
                write!(anstream::stderr(), "{}", text::report(self, report))?;
                Ok(Stdout.write_all(text::post(&source.markdown()?).as_bytes())?)
            }
            _ => Ok(Stdout.write_all(text::report(self, report).as_bytes())?),
        }
    }

    fn print_score(&self, answer: &Answer) -> anyhow::Result<Status> {
        let Answer::Source(source) = answer else { bail!("only a source file has a score") };
        let score = match source.score()? {
            bytes if self.common.json => format!("{}\n", serde_json::json!({ "bytes": bytes })),
            _ if self.args.markdown => text::post(&source.markdown()?),
            bytes => format!("{}\n", text::count(bytes, "byte")),
        };
        Stdout.write_all(score.as_bytes())?;
        Ok(Status::Done)
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
