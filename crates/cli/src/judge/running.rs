//! What every command that judges does around the referee: signals, progress, watching and JUnit.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use niblick_judge::{Answer, Error, Referee, Report, Stage, Verdict};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::job::Job;
use super::watch::Watch;
use super::{advice, junit, words};
use crate::common::Status;
use crate::output;
use crate::progress::Progress;
use crate::report::{self, BadText};

/// Tells whether a watched file has changed since the run began.
pub type Stale<'a> = &'a dyn Fn() -> bool;

/// Notes the signals that would end the program, so that it can clean up first.
pub fn catch_signals() -> io::Result<Arc<AtomicUsize>> {
    let caught = Arc::default();
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
    }
    Ok(caught)
}

/// The signal of a hang-up, unless it is ignored, as under nohup.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hang_up() -> Option<i32> {
    // SAFETY: zeros are a valid `sigaction`, and without a new action the call only fills in the old one.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

impl Job<'_> {
    /// Does the work once. With `--watch`, does it after every change to the files, until a signal arrives. The seed
    /// stays the same, so a corrected answer gets the case that it failed.
    pub fn run(
        &self,
        files: impl FnOnce() -> anyhow::Result<Vec<PathBuf>>,
        work: impl Fn(Stale) -> anyhow::Result<Status>,
    ) -> anyhow::Result<Status> {
        let once = |stale: Stale| {
            self.note_start()
                .and_then(|()| work(stale))
                .map_err(advice::error)
                .inspect_err(|it| self.note_error(it))
        };
        let status = if self.reports.watch {
            files().and_then(|files| self.watch(files, once))
        } else {
            once(&|| false)
        };
        if self.interrupted() {
            // Cleanup is finished, so exit by the signal's default action.
            signal_hook::low_level::emulate_default_handler(self.signal.load(Relaxed) as i32)?;
        }
        status
    }

    fn watch(
        &self,
        files: Vec<PathBuf>,
        once: impl Fn(Stale) -> anyhow::Result<Status>,
    ) -> anyhow::Result<Status> {
        while !self.interrupted() {
            let watch = Watch::new(&files);
            match once(&|| watch.has_changed()) {
                Err(error) if matches!(error.downcast_ref(), Some(Error::Interrupted)) => {}
                Err(error) if is_closed_pipe(&error) => return Err(error),
                result => {
                    if let Err(error) = result {
                        fatal(&error);
                    }
                    writeln!(anstream::stderr(), "\nWaiting for a change. Ctrl-C ends this.\n")?;
                }
            }
            watch.wait(|| self.interrupted());
        }
        Ok(Status::Done)
    }

    /// Judges an answer on `count` cases, if that is known, and has `print` show the report.
    pub fn judge(
        &self,
        referee: Referee,
        answer: &Answer,
        count: Option<usize>,
        stale: Stale,
        print: impl FnOnce(&Report) -> anyhow::Result<()>,
    ) -> anyhow::Result<Status> {
        let referee = self.prepare(referee, answer)?;
        let start = Instant::now();
        let (mut show, mut done) = (self.progress(count, stale), 0);
        let report = referee.judge(answer, |progress| {
            done = done.max(if progress.stage() == Stage::Judging { progress.done() } else { 0 });
            show(progress)
        });
        drop(show);
        if matches!(report, Err(Error::Interrupted)) && self.interrupted() {
            writeln!(
                anstream::stderr(),
                "Interrupted after {}, seed {}.",
                words::count(done, "case"),
                self.seed
            )?;
        }
        let report = report?;
        let time = start.elapsed();
        self.conclude(report.verdict() == Verdict::Pass, print(&report), || {
            junit::report(self, &report, time)
        })
    }

    /// Gives a referee the common options, and warns of the protections that this answer will lack.
    pub fn prepare(&self, referee: Referee, answer: &Answer) -> anyhow::Result<Referee> {
        // With --sandbox a missing protection is an error, which the referee reports itself.
        for missing in referee.missing_protections(answer).iter().filter(|_| !self.limits.confinement.sandbox)
        {
            writeln!(anstream::stderr(), "{}", report::warning(missing))?;
        }
        Ok(referee.threads(self.common.threads()).report_when_stopped(!self.reports.watch))
    }

    /// Writes the JUnit file of a result that has been printed, and gives the status.
    pub fn conclude(
        &self,
        passed: bool,
        printed: anyhow::Result<()>,
        junit: impl FnOnce() -> anyhow::Result<String>,
    ) -> anyhow::Result<Status> {
        if let Some(path) = &self.reports.junit {
            output::write_file(path, junit()?.as_bytes())?;
        }
        let status = if passed { Status::Done } else { Status::Wrong };
        match printed {
            // A closed pipe must not turn the status of a wrong answer into 0.
            Err(error) if is_closed_pipe(&error) && !self.reports.watch => Ok(status),
            printed => printed.map(|()| status),
        }
    }

    /// A callback for the referee that shows a bar, and stops the run on a signal or a change.
    pub fn progress(
        &self,
        count: Option<usize>,
        stale: Stale,
    ) -> impl FnMut(niblick_judge::Progress) -> ControlFlow<()> {
        let mut bar: Option<(Stage, Progress)> = None;
        let mut start = Instant::now();
        move |progress| {
            let stage = progress.stage();
            if bar.take_if(|(shown, _)| *shown != stage).is_some() {
                start = Instant::now();
            }
            let (_, bar) = bar.get_or_insert_with(|| match stage {
                Stage::Preparing => (stage, Progress::new("cases so far: preparing", None)),
                Stage::Shrinking => (stage, Progress::new("runs to shrink a failure", None)),
                _ => (stage, Progress::new("cases", count.map(|count| count as u64))),
            });
            bar.set(progress.done() as u64);
            let rate =
                format!(", {:.0} a second", progress.done() as f64 / start.elapsed().as_secs_f64().max(0.1));
            bar.set_remark(match progress.smallest() {
                _ if stage == Stage::Preparing => String::new(),
                Some(bytes) => {
                    format!("{rate}; the smallest so far has {}", words::count(bytes as usize, "byte"))
                }
                None => rate,
            });
            if self.interrupted() || stale() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }
    }

    pub fn interrupted(&self) -> bool {
        self.signal.load(Relaxed) != 0
    }

    /// Overwrites an earlier JUnit file, so that a killed run does not leave an old result.
    fn note_start(&self) -> anyhow::Result<()> {
        let Some(path) = self.reports.junit.as_ref().filter(|path| junit::is_stored(path)) else {
            return Ok(());
        };
        output::write_file(path, junit::error(self, &anyhow::anyhow!("the run has not finished"))?.as_bytes())
    }

    /// Writes an error to the JUnit file, so that a run that could not judge does not leave an old result.
    fn note_error(&self, error: &anyhow::Error) {
        if let Some(path) = self.reports.junit.as_ref().filter(|_| !is_closed_pipe(error))
            && junit::error(self, error).and_then(|xml| output::write_file(path, xml.as_bytes())).is_err()
        {
            let _ = std::fs::remove_file(path);
        }
    }
}

/// Reports the error that ended any command. The referee's own may have a line and a caret to show.
pub fn fatal(error: &anyhow::Error) -> Status {
    let Some(Error::BadText { name, text, error, remedy }) = error.downcast_ref() else {
        return report::fatal(error);
    };
    BadText::new(name, text, error.clone()).show();
    if let Some(remedy) = remedy {
        let _ = writeln!(anstream::stderr(), "{}", advice::remedy(*remedy));
    }
    Status::Bad
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
