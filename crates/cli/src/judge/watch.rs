//! `--watch`. It polls, which also follows editors that save by renaming, and folders shared over a network.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, thread};

use niblick_judge::Suite;

const POLL: Duration = Duration::from_millis(100);

type Stamp = Option<(SystemTime, u64)>;

/// Files as they were at one moment. A folder stands for the tests in it.
pub struct Watch<'a> {
    files: &'a [PathBuf],
    stamps: Vec<Stamp>,
    polled: Cell<Instant>,
}

impl<'a> Watch<'a> {
    pub fn new(files: &'a [PathBuf]) -> Self {
        Self { files, stamps: stamps(files), polled: Cell::new(Instant::now()) }
    }

    /// It may be asked for every case, and looks only now and then.
    pub fn has_changed(&self) -> bool {
        if self.polled.get().elapsed() < POLL {
            return false;
        }
        self.polled.set(Instant::now());
        stamps(self.files) != self.stamps
    }

    /// Waits until the files have changed and then stopped changing, since editors save in several steps.
    pub fn wait(&self, interrupted: impl Fn() -> bool) {
        let mut last = self.stamps.clone();
        while !interrupted() {
            thread::sleep(POLL);
            let now = stamps(self.files);
            if now != self.stamps && now == last {
                return;
            }
            last = now;
        }
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |file: &Path| fs::metadata(file).and_then(|about| Ok((about.modified()?, about.len()))).ok();
    let mut stamps = Vec::new();
    for file in files {
        if file.is_dir() {
            let is_test = |entry: &walkdir::DirEntry| {
                !entry.file_type().is_dir() && entry.path().strip_prefix(file).is_ok_and(Suite::may_depend_on)
            };
            let is_shown = |entry: &walkdir::DirEntry| entry.file_name() != ".git";
            let tests = walkdir::WalkDir::new(file)
                .sort_by_file_name()
                .into_iter()
                .filter_entry(is_shown)
                .flatten()
                .filter(is_test);
            stamps.extend(tests.map(|entry| stamp(entry.path())));
        } else {
            stamps.push(stamp(file));
        }
    }
    stamps
}
