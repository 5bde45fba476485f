//! A test in the form that the referee runs.

use std::fmt;

use niblick_base::{Argument, Data};
use serde::Serialize;

/// An input with its right output. It may have been written down, or made by the referee.
#[derive(Clone, Debug, Default)]
pub struct Test {
    /// What it is called, if it was written down.
    pub name: Option<TestName>,
    /// Its index in the block or the package that it is from.
    pub index: Option<usize>,
    /// What a program reads.
    pub input: Data,
    /// What a function is given, as literals, if that is not the input.
    pub literals: Option<Data>,
    /// What a program is called with.
    pub arguments: Vec<Argument>,
    /// The right output, if it is known.
    pub expected: Option<Data>,
}

impl Test {
    /// A test with a name and nothing special.
    pub fn named(name: impl Into<String>, input: Data, expected: Option<Data>) -> Self {
        Self { name: Some(TestName::Text(name.into())), input, expected, ..Self::default() }
    }

    /// Its name, for a message.
    pub fn title(&self) -> String {
        self.name.as_ref().map_or("a new input".into(), TestName::to_string)
    }
}

/// What a test is called. It serializes to a number or a string.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum TestName {
    /// The line of a block on which it starts.
    Line(usize),
    /// Its file's name without the extension, or its number in a file of several.
    Text(String),
}

impl fmt::Display for TestName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Text(text) => f.write_str(text),
        }
    }
}
