//! Other people's tests, which here are a pasted block.

#[path = "../suite/block.rs"]
pub(crate) mod block;

use std::path::Path;

use niblick_referee::block::{Block, Options};

use crate::judging::Host;
use crate::{Answer, Case, Error, Report};

/// A block of tests.
#[derive(Clone, Debug)]
pub struct Suite(Block);

impl Suite {
    /// `separator` stands between each input and its output, and `as_text` takes every input as bare text.
    pub fn parse(text: &str, separator: Option<&str>, as_text: bool) -> Result<Self, Error> {
        let mut options = Options::default();
        options.separator = separator.map(Into::into);
        options.text = as_text;
        block::read(Path::new("the tests"), text.into(), &options).map(Self)
    }

    /// How the tests were read, in a sentence or two.
    pub fn reading(&self) -> String {
        block::reading(&self.0)
    }

    /// The tests, in their order.
    pub fn tests(&self) -> &[niblick_referee::block::Test] {
        self.0.tests()
    }

    pub(crate) fn block(&self) -> Option<&Block> {
        Some(&self.0)
    }

    pub(crate) fn cases(&self) -> Result<Vec<Case>, Error> {
        Ok(self.tests().iter().map(block::case).collect())
    }

    pub(crate) fn judge(&self, answer: &Answer, host: &mut Host) -> Result<Report, Error> {
        block::judge(&self.0, answer, host)
    }
}
