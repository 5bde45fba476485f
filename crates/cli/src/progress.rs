//! A progress bar on standard error, for work that lasts over a second.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const TICK: Duration = Duration::from_millis(100);
const TICKS_BEFORE_SHOWING: u32 = 10;

/// The bar on the screen, if any. There is one screen, so there is one bar.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `write` with the bar out of the way.
pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
    let bar = shown().clone();
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Shows how far some work is until it is dropped. It costs nothing when standard error is no terminal.
pub struct Progress(Meter);

/// What workers report to a [`Progress`].
#[derive(Clone, Default)]
pub struct Meter(Arc<Readings>);

#[derive(Default)]
struct Readings {
    done: AtomicU64,
    /// 0 while it is unknown.
    total: AtomicU64,
    remark: Mutex<String>,
    waiting: AtomicBool,
    finished: AtomicBool,
}

impl Progress {
    /// `unit` is a plural such as "bolts". "bytes" is shown as KiB, MiB and so on.
    pub fn new(unit: &'static str, total: Option<u64>) -> Self {
        let meter = Meter::default();
        meter.set_total(total.unwrap_or(0));
        if io::stderr().is_terminal() {
            let readings = Arc::clone(&meter.0);
            // If the thread cannot start, the work continues without a bar.
            let _ = std::thread::Builder::new().spawn(move || readings.show(unit));
        }
        Self(meter)
    }
}

impl std::ops::Deref for Progress {
    type Target = Meter;

    fn deref(&self) -> &Meter {
        &self.0
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        let mut shown = shown();
        self.0.0.finished.store(true, Relaxed);
        if let Some(bar) = shown.take() {
            bar.finish_and_clear();
        }
    }
}

impl Meter {
    pub fn add(&self, done: u64) {
        self.0.done.fetch_add(done, Relaxed);
    }

    pub fn set(&self, done: u64) {
        self.0.done.store(done, Relaxed);
    }

    pub fn set_total(&self, total: u64) {
        self.0.total.store(total, Relaxed);
    }

    /// Words to show after the count.
    pub fn set_remark(&self, remark: String) {
        *self.0.remark.lock().unwrap_or_else(PoisonError::into_inner) = remark;
    }

    /// Time spent in `wait` is not work: a program that keeps niblick open on a pipe gets no bar.
    pub fn waiting<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.0.waiting.store(true, Relaxed);
        let value = wait();
        self.0.waiting.store(false, Relaxed);
        value
    }
}

impl Readings {
    fn show(&self, unit: &str) {
        let mut busy_ticks = 0_u32;
        loop {
            std::thread::sleep(TICK);
            let mut shown = shown();
            if self.finished.load(Relaxed) {
                return;
            }
            busy_ticks = match self.waiting.load(Relaxed) {
                true => busy_ticks.saturating_sub(1),
                false => (busy_ticks + 1).min(2 * TICKS_BEFORE_SHOWING),
            };
            if busy_ticks < TICKS_BEFORE_SHOWING {
                *shown = None;
                continue;
            }
            let total = self.total.load(Relaxed);
            let bar =
                shown.get_or_insert_with(|| ProgressBar::no_length().with_finish(ProgressFinish::AndClear));
            bar.set_style(style(unit, total > 0));
            bar.set_message(self.remark.lock().unwrap_or_else(PoisonError::into_inner).clone());
            bar.update(|state| {
                state.set_len(total);
                state.set_pos(self.done.load(Relaxed));
            });
        }
    }
}

fn style(unit: &str, has_total: bool) -> ProgressStyle {
    let template = match (unit, has_total) {
        ("bytes", true) => "{spinner} {wide_bar} {bytes} of {total_bytes}".to_owned(),
        ("bytes", false) => "{spinner} {bytes}".to_owned(),
        (_, true) => format!("{{spinner}} {{wide_bar}} {{human_pos}} of {{human_len}} {unit}{{msg}}"),
        (_, false) => format!("{{spinner}} {{human_pos}} {unit}{{msg}}"),
    };
    ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar())
}
