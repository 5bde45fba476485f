//! Long calls, which release the interpreter lock and obey Ctrl-C.
//!
//! Short calls keep the lock: winning it back from a busy thread takes milliseconds.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How often a long call checks for a signal.
const GLANCE: Duration = Duration::from_millis(50);

/// Runs work that can be stopped. It calls its argument every few milliseconds to ask whether to go on.
pub fn stoppable<T: Send>(
    py: Python,
    work: impl FnOnce(&mut dyn FnMut() -> ControlFlow<()>) -> Option<T> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let mut glanced = Instant::now();
        let mut signal = Ok(());
        let result = work(&mut || {
            if signal.is_ok() && glanced.elapsed() >= GLANCE {
                signal = Python::attach(|py| py.check_signals());
                glanced = Instant::now();
            }
            if signal.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        signal.and_then(|()| result.ok_or_else(no_result))
    })
}

/// Runs work that cannot be stopped, and takes seconds at most. If it may be `long`, it runs on its own thread. Ctrl-C
/// then returns at once, and the result is discarded.
pub fn bounded<T: Send + 'static>(
    py: Python,
    long: bool,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if !long {
        return Ok(work());
    }
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || _ = sender.send(work()))?;
    stoppable(py, move |go_on| {
        loop {
            match receiver.recv_timeout(GLANCE) {
                Err(RecvTimeoutError::Timeout) => go_on().continue_value()?,
                result => return result.ok(),
            }
        }
    })
}

fn no_result() -> PyErr {
    PyRuntimeError::new_err("the engine ended without a result, which is a bug in niblick")
}
