//! Arguments, with errors that name them: `TypeError` for a wrong type and `ValueError` for a bad value.

use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyString};

use crate::error::{bad_type, bad_value};

pub fn text(what: &str, value: &Bound<PyAny>) -> PyResult<PyBackedStr> {
    value.cast::<PyString>().map_err(|_| bad_type(what, "a str", value))?.clone().try_into()
}

/// An int, or anything that stands for one as NumPy's do. A bool is more likely a slip than a number.
pub fn whole<T>(what: &str, value: &Bound<PyAny>, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<u64> + PartialOrd + Display,
{
    let number = match value.extract::<u64>() {
        Ok(number) if !value.is_instance_of::<PyBool>() => T::try_from(number).ok(),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => None,
        _ => return Err(bad_type(what, "an int", value)),
    };
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        let found = value.str().map_or_else(|_| "a huge number".into(), |found| found.to_string());
        bad_value(format!("{what} must be from {} to {}, not {found}", range.start(), range.end()))
    })
}

pub fn seed(value: &Bound<PyAny>) -> PyResult<u64> {
    whole("seed", value, 0..=u64::MAX)
}

/// The length that the card needs.
pub fn minimum(value: &Bound<PyAny>) -> PyResult<u32> {
    whole("minimum", value, 0..=u32::MAX)
}
