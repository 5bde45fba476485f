//! The native half of `niblick.road.Map`. The Python half numbers the corners, and turns arrays into bytes.

use std::ops::ControlFlow;

use niblick_road::{Owner, Refusal};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::error::bad_value;
use crate::{argument, wait};

/// How many states are counted between two looks for a signal.
const STRETCH: usize = 16;

#[pyclass(module = "niblick._engine", frozen)]
pub struct Map(niblick_road::Map<u32>);

#[pymethods]
impl Map {
    #[new]
    fn new(sides: Vec<(u32, u32)>) -> PyResult<Self> {
        niblick_road::Map::new(sides).map(Self).map_err(bad_value)
    }

    /// Checks a number of players.
    #[staticmethod]
    fn players(players: &Bound<PyAny>) -> PyResult<u8> {
        argument::whole("players", players, 1..=127)
    }

    /// The owners are `int64` if `wide` and otherwise `int8`, and the lengths `int32`. An error counts the states
    /// from `first`.
    fn lengths<'py>(
        &self,
        py: Python<'py>,
        owners: [Bound<'py, PyBytes>; 2],
        wide: bool,
        players: usize,
        first: usize,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let owners = owners.each_ref().map(|owners| owners.as_bytes());
        let states = owners[0].len() / self.0.sides().len() / if wide { 8 } else { 1 };
        let count = |go_on: &mut dyn FnMut() -> ControlFlow<()>| match wide {
            true => self.count(owners, i64::from_ne_bytes, players, first, go_on),
            false => self.count(owners, i8::from_ne_bytes, players, first, go_on),
        };
        let lengths = match states {
            ..=STRETCH => count(&mut || ControlFlow::Continue(())).unwrap_or(Ok(Vec::new())),
            _ => wait::stoppable(py, count)?,
        };
        Ok(PyBytes::new(py, &lengths?))
    }
}

impl Map {
    fn count<T: Owner, const SIZE: usize>(
        &self,
        [sides, corners]: [&[u8]; 2],
        decode: impl Fn([u8; SIZE]) -> T,
        players: usize,
        first: usize,
        go_on: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Option<PyResult<Vec<u8>>> {
        let sides = sides.as_chunks().0.chunks(STRETCH * self.0.sides().len());
        let corners = corners.as_chunks().0.chunks(STRETCH * self.0.corners().len());
        let mut owners = [Vec::new(), Vec::new()];
        let mut lengths = Vec::new();
        let mut bytes = Vec::new();
        for (first, stretch) in (first..).step_by(STRETCH).zip(sides.zip(corners)) {
            go_on().continue_value()?;
            for (owners, items) in owners.iter_mut().zip(<[_; 2]>::from(stretch)) {
                owners.clear();
                owners.extend(items.iter().map(|&item| decode(item)));
            }
            lengths.resize(owners[0].len() / self.0.sides().len() * players, 0);
            if let Err(mut refusal) = self.0.lengths(&owners[0], &owners[1], players, &mut lengths) {
                if let Refusal::BadOwner { state, .. } = &mut refusal {
                    *state += first;
                }
                return Some(Err(bad_value(refusal)));
            }
            bytes.extend(lengths.iter().flat_map(|length| length.to_ne_bytes()));
        }
        Some(Ok(bytes))
    }
}
