//! Growing, checking and drawing bolts.

use niblick_lightning::{Bolt, Law, MAX_DEPTH};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyString};
use pythonize::pythonize;

use crate::error::{bad_text, bad_value};
use crate::{argument, wait};

type Any<'py> = Bound<'py, PyAny>;

/// Up to this depth, and this many bytes of text, a bolt takes about a millisecond at most.
const SHORT_DEPTH: usize = 2000;
const SHORT_TEXT: usize = 1 << 16;

#[pyclass(module = "niblick._engine", frozen)]
pub struct Bolts(niblick_lightning::Bolts);

#[pymethods]
impl Bolts {
    #[new]
    fn new(depth: &Any, seed: &Any, law: &Any) -> PyResult<Self> {
        let depth = argument::whole("depth", depth, 1..=MAX_DEPTH)?;
        let law = argument::text("law", law)?.parse().map_err(bad_value)?;
        niblick_lightning::Bolts::new(depth, law, argument::seed(seed)?).map(Self).map_err(bad_value)
    }

    fn get<'py>(&self, py: Python<'py>, number: u64) -> PyResult<Bound<'py, PyString>> {
        let bolts = self.0.clone();
        let text = wait::bounded(py, bolts.depth() > SHORT_DEPTH, move || bolts.get(number).to_string())?;
        PyString::from_bytes(py, text.as_bytes())
    }
}

/// The report, with each probability as the bytes of its denominator: Python refuses to read a number of
/// more than 4,300 decimal digits.
#[pyfunction]
pub fn check<'py>(text: &Any<'py>) -> PyResult<Any<'py>> {
    let py = text.py();
    let text = argument::text("text", text)?;
    let long = text.len() > SHORT_TEXT;
    let check = move || niblick_lightning::check(&text).map_err(|error| bad_text(&error, &text));
    let report = wait::bounded(py, long, check)??;
    let denominator =
        |&law: &Law| Some((law.name(), PyBytes::new(py, &report.probability(law)?.denominator_le_bytes()?)));
    let fields = pythonize(py, &report)?;
    if let Some(denominators) = Law::ALL.iter().map(denominator).collect::<Option<Vec<_>>>() {
        fields.set_item("probability", denominators.into_py_dict(py)?)?;
    }
    Ok(fields)
}

#[pyfunction]
pub fn bolt_svg(text: &Any, animated: bool) -> PyResult<String> {
    let py = text.py();
    let text = argument::text("text", text)?;
    wait::bounded(py, text.len() > SHORT_TEXT, move || {
        let bolt: Bolt = text.parse().map_err(|error| bad_text(&error, &text))?;
        Ok(if animated { bolt.animated_svg() } else { bolt.svg() })
    })?
}
