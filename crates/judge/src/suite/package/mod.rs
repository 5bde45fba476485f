//! Problem packages, in the format of the ICPC and Kattis.

mod contest;
mod data;
mod expectations;
mod files;
mod interaction;
mod kit;
mod metadata;
mod programs;
mod validation;
mod verification;

use std::path::{Path, PathBuf};

pub(crate) use self::contest::judge;
pub(crate) use self::data::PackageTest;
use self::expectations::Expectations;
pub(crate) use self::kit::Kit;
use self::metadata::Metadata;
pub(crate) use self::verification::verify;
pub use self::verification::{Submission, Verification};
use crate::Error;

/// What a package holds, as far as it can be told without running anything.
#[derive(Debug)]
pub(crate) struct Package {
    root: PathBuf,
    metadata: Metadata,
    pub tests: Vec<PackageTest>,
    expectations: Expectations,
    /// Sentences about what was not understood.
    pub warnings: Vec<String>,
}

impl Package {
    pub fn is_at(folder: &Path) -> bool {
        folder.join("problem.yaml").symlink_metadata().is_ok()
    }

    pub fn read(root: &Path) -> Result<Self, Error> {
        files::refuse_outward_links(root)?;
        let mut warnings = Vec::new();
        let metadata = Metadata::read(root, &mut warnings)?;
        let tests = data::read(root, &metadata, &mut warnings)?;
        let expectations = Expectations::read(root, metadata.is_legacy, &mut warnings)?;
        Ok(Self { root: root.into(), metadata, tests, expectations, warnings })
    }

    /// The programs in those of these folders that exist.
    fn programs(&self, folders: &[&str]) -> Result<Vec<PathBuf>, Error> {
        let lists: Result<Vec<_>, _> =
            folders.iter().map(|folder| files::list(&self.root.join(folder))).collect();
        Ok(lists?.concat())
    }

    /// The names of the submissions, such as `accepted/a.cpp`. The accepted ones come first.
    fn submissions(&self) -> Result<Vec<String>, Error> {
        let mut names = Vec::new();
        for folder in self.programs(&["submissions"])? {
            names.extend(
                files::list(&folder)?
                    .iter()
                    .map(|path| format!("{}/{}", files::name(&folder), files::name(path))),
            );
        }
        names.sort_by_key(|name| !name.starts_with("accepted/"));
        Ok(names)
    }
}
