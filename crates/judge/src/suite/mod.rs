//! Other people's tests.

pub(crate) mod block;
mod files;
mod folder;
mod package;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use niblick_referee::block::{Block, Options};

pub(crate) use self::files::{FileTest, contents, decoded, read_text};
pub(crate) use self::package::{Kit, Package};
pub use self::package::{Submission, Verification};
use crate::judging::Host;
use crate::{Answer, Case, Error, Report};

/// Tests that somebody has written down: a block pasted from a question, a folder of inputs and outputs, or the
/// JSON of Competitive Companion.
#[derive(Clone, Debug)]
pub struct Suite {
    path: PathBuf,
    pub(crate) kind: Arc<Kind>,
    warnings: Vec<String>,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Files(Vec<FileTest>),
    Block(Block),
    Package(Box<Package>),
}

impl Suite {
    /// Finds the tests at a path. Large ones stay in their files.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut warnings = Vec::new();
        let kind = if Package::is_at(path) {
            Kind::Package(Box::new(Package::read(path, &mut warnings)?))
        } else if path.is_dir() {
            Kind::Files(files::in_folder(path, &mut warnings)?)
        } else if path.extension().is_some_and(|end| end == "zip" || end == "kpp") {
            return Err(Error::Usage(format!(
                "{} is an archive: unpack it, and name its folder",
                path.display()
            )));
        } else if path.extension().is_some_and(|end| end == "in")
            && ["ans", "out"].iter().any(|end| path.with_extension(end).is_file())
        {
            return Err(Error::Usage(format!("{} is one test's input: name its folder", path.display())));
        } else {
            let text = read_text(path)?;
            let is_json = path.extension().is_some_and(|end| end == "json" || end == "prob")
                || text.trim_start().starts_with('{') && text.contains("\"tests\"");
            if is_json {
                Kind::Files(files::in_json(path, &text, &mut warnings)?)
            } else {
                Kind::Block(block::read(path, text, &Options::default())?)
            }
        };
        Ok(Self { path: path.into(), kind: Arc::new(kind), warnings })
    }

    /// Reads a block of tests that could be read in two ways. `separator` stands between each input and its output,
    /// and `as_text` takes every input as bare text.
    #[doc(hidden)]
    pub fn read_block(path: impl AsRef<Path>, separator: Option<&str>, as_text: bool) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut options = Options::default();
        options.separator = separator.map(Into::into);
        options.text = as_text;
        Ok(Self {
            path: path.into(),
            kind: Arc::new(Kind::Block(block::read(path, read_text(path)?, &options)?)),
            warnings: Vec::new(),
        })
    }

    /// How the tests were read, in a sentence or two, if they are a block.
    pub fn reading(&self) -> Option<String> {
        self.block().map(block::reading)
    }

    pub(crate) fn block(&self) -> Option<&Block> {
        match &*self.kind {
            Kind::Block(block) => Some(block),
            _ => None,
        }
    }

    pub(crate) fn package(&self) -> Option<&Package> {
        match &*self.kind {
            Kind::Package(package) => Some(package),
            _ => None,
        }
    }

    /// Where it was read from.
    #[doc(hidden)]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How many tests there are.
    pub fn count(&self) -> usize {
        match &*self.kind {
            Kind::Files(tests) => tests.len(),
            Kind::Block(block) => block.tests().len(),
            Kind::Package(package) => package.tests.len(),
        }
    }

    /// A sentence for each part of it that was not understood, and is ignored.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn cases(&self) -> Result<Vec<Case>, Error> {
        match &*self.kind {
            Kind::Files(tests) => tests.iter().map(FileTest::case).collect(),
            Kind::Block(block) => Ok(block.tests().iter().map(block::case).collect()),
            Kind::Package(package) => package.tests.iter().map(|test| test.test.case()).collect(),
        }
    }

    pub(crate) fn judge(&self, answer: &Answer, host: &mut Host) -> Result<Report, Error> {
        match &*self.kind {
            Kind::Files(tests) => folder::judge(tests, answer, host),
            Kind::Block(tests) => block::judge(tests, answer, host),
            Kind::Package(package) => package::judge(package, answer, host),
        }
    }

    pub(crate) fn verify(&self, host: &mut Host) -> Result<Verification, Error> {
        match &*self.kind {
            Kind::Package(package) => package::verify(package, host),
            _ => Err(Error::Usage(format!(
                "{} is no problem package, so it needs an answer",
                self.path.display()
            ))),
        }
    }
}
