//! Positions of Longest Road.

use niblick_road::{Board, Corner, DEFAULT_MINIMUM, numbered};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple};
use pythonize::pythonize;

use crate::error::{bad_text, bad_value};
use crate::pieces::{Pieces, helper};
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
    if let Some(pieces) = Pieces::read(position)? {
        return lengths_of(py, pieces);
    }
    let text = helper(py, "as_text")?.call1((position,))?.extract()?;
    Position::read(py, text)?.ask(py, niblick_road::Position::lengths)?.into_py_dict(py)
}

fn lengths_of<'py>(py: Python<'py>, pieces: Pieces<'py>) -> PyResult<Bound<'py, PyDict>> {
    let long = pieces.is_large();
    let layout = pieces.layout;
    let found: Vec<_> = wait::bounded(py, long, move || layout.lengths().collect())?;
    let mut found: Vec<_> = pieces.keys.iter(py).zip(found).collect();
    found.sort_by_key(|&(key, _)| key.cast::<PyString>().ok().and_then(|key| key.to_str().ok()));
    let is_renamed = pieces.keys.iter(py).zip(&pieces.players).any(|(key, player)| !key.is(player));
    let lengths = if is_renamed { helper(py, "ByPlayer")?.call0()?.cast_into()? } else { PyDict::new(py) };
    found.into_iter().try_for_each(|(key, length)| lengths.set_item(key, length))?;
    Ok(lengths)
}

/// A dict's pieces by number, its players, their keys and its corners, or `None` for another form of position.
#[pyfunction]
pub fn read<'py>(position: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyTuple>>> {
    let (py, Some(pieces)) = (position.py(), Pieces::read(position)?) else { return Ok(None) };
    let [keys, corners] = [&pieces.keys, &pieces.corners].map(|names| names.iter(py).collect::<Vec<_>>());
    let layout = Layout { long: pieces.is_large(), corners: corners.len(), layout: pieces.layout };
    (layout, pieces.players, keys, corners).into_pyobject(py).map(Some)
}

#[pyclass(module = "niblick._engine", frozen)]
pub struct Layout {
    layout: numbered::Layout,
    corners: usize,
    long: bool,
}

#[pymethods]
impl Layout {
    /// The position in which the players have these names, and the corners are their numbers.
    fn position(
        &self,
        players: Vec<String>,
        holder: Option<&str>,
        minimum: &Bound<PyAny>,
    ) -> PyResult<Position> {
        let corners = (0..self.corners).map(Corner::from).collect();
        let position = niblick_road::Position::from_layout(self.layout.clone(), players, corners);
        Position { position, long: self.long }.with(holder, minimum)
    }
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
    fn new(text: PyBackedStr, holder: Option<&str>, minimum: &Bound<PyAny>) -> PyResult<Self> {
        Self::read(minimum.py(), text)?.with(holder, minimum)
    }

    /// The position as JSON text.
    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.position).map_err(bad_value)
    }

    fn check_promises(&self) -> PyResult<()> {
        self.position.check_promises().map_err(bad_value)
    }

    fn solve<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.ask(py, niblick_road::Position::solve)?)?)
    }

    fn advise<'py>(&self, player: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = player.py();
        let player = argument::text("player", player)?;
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

    fn with(self, holder: Option<&str>, minimum: &Bound<PyAny>) -> PyResult<Self> {
        let mut position = self.position.with_minimum(argument::minimum(minimum)?);
        if let Some(holder) = holder {
            position = position.with_holder(holder).map_err(bad_value)?;
        }
        Ok(Self { position, ..self })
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
