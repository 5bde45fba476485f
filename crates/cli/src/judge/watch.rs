//! `--watch`. It polls, which also follows editors that save by renaming, and folders shared over a network.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use niblick_judge::Error;

use super::{Job, is_closed_pipe};
use crate::common::Status;
use crate::report;

const POLL: Duration = Duration::from_millis(100);

/// Judges after every change until a signal comes. The seed stays, so a mended answer meets the case that it failed.
pub fn run(job: &Job) -> anyhow::Result<Status> {
    let files = job.args.files()?;
    while !job.interrupted() {
        let judged = stamps(&files);
        match job.args.answer().and_then(|answer| job.run(&answer, || stamps(&files) != judged)) {
            Err(error) if matches!(error.downcast_ref(), Some(Error::Interrupted)) => {}
            Err(error) if is_closed_pipe(&error) => return Err(error),
            result => {
                if let Err(error) = result {
                    report::fatal(&error);
                }
                writeln!(anstream::stderr(), "\nWaiting for a change. Ctrl-C ends this.\n")?;
            }
        }
        // Until the files have changed and come to rest, since saving takes several steps.
        let mut last = judged.clone();
        while !job.interrupted() {
            thread::sleep(POLL);
            let now = stamps(&files);
            if now != judged && now == last {
                break;
            }
            last = now;
        }
    }
    Ok(Status::Done)
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |file| fs::metadata(file).and_then(|about| Ok((about.modified()?, about.len()))).ok();
    files.iter().map(stamp).collect()
}
