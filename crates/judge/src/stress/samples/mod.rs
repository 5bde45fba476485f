//! The inputs that a stress run starts from.

#[cfg(feature = "processes")]
mod files;

use std::path::PathBuf;

use niblick_referee::Data;
use niblick_referee::block::Block;

use super::arguments;
use crate::{Error, Suite};

/// The inputs that a stress run tries first and learns from. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    pub(super) all: Vec<Sample>,
    /// The tests, if they are a block or a package, which also say how to judge.
    suite: Option<Suite>,
    paths: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub(super) struct Sample {
    pub name: String,
    pub text: Data,
    pub expected: Option<Data>,
}

impl Samples {
    /// The inputs of a suite that is a block of tests.
    pub(crate) fn of_block(suite: Suite) -> Self {
        let tests = suite
            .block()
            .into_iter()
            .flat_map(|block| arguments::texts(block).into_iter().zip(block.tests()));
        let all = tests.map(|(text, test)| Sample {
            name: format!("line {}", test.line()),
            text: text.into(),
            expected: Some(arguments::written(test.expected()).into()),
        });
        Self { all: all.collect(), suite: Some(suite), paths: Vec::new() }
    }

    /// Adds more samples. A block of tests or a package cannot be joined with others.
    pub fn and(mut self, more: Self) -> Result<Self, Error> {
        if self.all.is_empty() {
            return Ok(more);
        }
        if self.suite.is_some() || more.suite.is_some() {
            return Err(Error::Usage(
                "a block of tests or a package cannot be joined with other samples".into(),
            ));
        }
        self.all.extend(more.all);
        self.paths.extend(more.paths);
        Ok(self)
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The files and folders that they were read from.
    #[doc(hidden)]
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub(super) fn block(&self) -> Option<&Block> {
        self.suite.as_ref()?.block()
    }
}
