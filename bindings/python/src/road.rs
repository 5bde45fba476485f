//! Positions of Longest Road.

use niblick_road::{Board, DEFAULT_MINIMUM};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use pythonize::pythonize;

use crate::error::{bad_text, bad_value};
use crate::{argument, wait};

/// One player's roads take milliseconds at the worst, so only a text with room for many players takes long.
const SHORT_TEXT: usize = 4096;

/// Return the length of each player with a piece on the board. This is the quickest call.
///
/// `position` is board text, or a dict in either JSON form. Bad input raises InputError, a ValueError.
#[pyfunction]
pub fn lengths<'py>(position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
    let py = position.py();
    if let Ok(text) = position.cast::<PyString>()
        && let text = text.to_str()?
        && text.len() <= SHORT_TEXT
        && !text.trim_start().starts_with(['{', '['])
        && let Ok(board) = text.parse::<Board>()
    {
        return board.lengths().iter().into_py_dict(py);
    }
    let text = py.import("niblick._positions")?.call_method1("as_text", (position,))?.extract()?;
    Position::read(py, text)?.ask(py, niblick_road::Position::lengths)?.into_py_dict(py)
}

/// Who has the card, as an index into `lengths`, given the index of who had it.
#[pyfunction]
pub fn award(lengths: Vec<u32>, holder: Option<usize>) -> Option<usize> {
    niblick_road::award(lengths.into_iter().enumerate(), holder, DEFAULT_MINIMUM)
}

#[pyclass(module = "niblick._engine", frozen)]
pub struct Position {
    position: niblick_road::Position,
    long: bool,
}

#[pymethods]
impl Position {
    #[new]
    fn new(text: PyBackedStr, holder: Option<&Bound<PyAny>>, minimum: &Bound<PyAny>) -> PyResult<Self> {
        let Self { mut position, long } = Self::read(minimum.py(), text)?;
        if let Some(holder) = holder {
            position = position.with_holder(&argument::text("holder", holder)?).map_err(bad_value)?;
        }
        Ok(Self { position: position.with_minimum(argument::minimum(minimum)?), long })
    }

    fn check_promises(&self) -> PyResult<()> {
        self.position.check_promises().map_err(bad_value)
    }

    fn solve<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.ask(py, niblick_road::Position::solve)?)?)
    }

    fn advise<'py>(&self, player: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, player) = (player.py(), argument::text("player", player)?);
        let advice = self.ask(py, move |position| position.advise(&player))?;
        Ok(pythonize(py, &advice.map_err(bad_value)?)?)
    }

    fn svg(&self, py: Python) -> PyResult<String> {
        self.ask(py, niblick_road::Position::svg)?.map_err(bad_value)
    }
}

impl Position {
    fn read(py: Python, text: PyBackedStr) -> PyResult<Self> {
        let long = text.len() > SHORT_TEXT;
        let read = move || text.parse().map_err(|error| bad_text(&error, &text));
        Ok(Self { position: wait::bounded(py, long, read)??, long })
    }

    fn ask<T: Send + 'static>(
        &self,
        py: Python,
        question: impl FnOnce(&niblick_road::Position) -> T + Send + 'static,
    ) -> PyResult<T> {
        let position = self.position.clone();
        wait::bounded(py, self.long, move || question(&position))
    }
}
