//! The caller's own ints and strings, as values that hash and copy without the interpreter.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyString};
use smol_str::SmolStr;

use crate::error::bad_type;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Name {
    Int(i64),
    /// An int beyond 64 bits, in hexadecimal.
    LongInt(SmolStr),
    Text(SmolStr),
}

impl Name {
    #[inline]
    pub fn new(what: &str, value: &Bound<PyAny>) -> PyResult<Self> {
        if value.is_exact_instance_of::<PyInt>()
            && let Ok(int) = value.extract()
        {
            return Ok(Self::Int(int));
        }
        Self::other(what, value)
    }

    fn other(what: &str, value: &Bound<PyAny>) -> PyResult<Self> {
        if let Ok(text) = value.cast::<PyString>() {
            return Ok(Self::Text(text.to_str()?.into()));
        }
        match value.extract() {
            Ok(int) if !value.is_instance_of::<PyBool>() => Ok(Self::Int(int)),
            Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
                let digits = value.py().import("builtins")?.call_method1("hex", (value,))?;
                Ok(Self::LongInt(digits.extract::<&str>()?.into()))
            }
            _ => Err(bad_type(what, "an int or a str", value)),
        }
    }

    pub fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Self::Int(int) => Ok(PyInt::new(py, *int).into_any()),
            Self::LongInt(digits) => py.get_type::<PyInt>().call1((digits.as_str(), 16)),
            Self::Text(text) => Ok(PyString::new(py, text).into_any()),
        }
    }
}
