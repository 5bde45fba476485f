//! The engines' errors as Python's.

use std::fmt::Display;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

pyo3::import_exception!(niblick._errors, InputError);

/// An `InputError`, which shows the line of `text` that is at fault.
#[cold]
pub fn bad_text(error: &niblick_text::Error, text: &str) -> PyErr {
    let mut lines = niblick_text::Lines::new(text);
    let line = std::iter::from_fn(|| lines.next_line().ok()?).find(|line| line.number() == error.line());
    let line = line.map(|line| String::from_utf8_lossy(line.raw()).into_owned());
    InputError::new_err((error.message().to_owned(), error.line(), error.column(), line))
}

#[cold]
pub fn bad_value(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

#[cold]
pub fn bad_type(what: &str, expected: &str, found: &Bound<PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{what} must be {expected}, not {found}")),
        Err(error) => error,
    }
}
