//! Problem packages, in the format of the ICPC and Kattis.

mod data;
mod expectations;
mod files;
mod metadata;

use std::path::{Path, PathBuf};

use niblick_base::Error;

pub use self::data::PackageTest;
pub use self::expectations::{Expectation, Expectations};
pub use self::files::{Files, name};
pub use self::metadata::Metadata;

/// What a package holds, as far as it can be told without running anything.
#[derive(Debug)]
pub struct Package {
    /// Its folder.
    pub root: PathBuf,
    /// Its `problem.yaml`.
    pub metadata: Metadata,
    /// The samples and then the secret tests.
    pub tests: Vec<PackageTest>,
    /// The verdicts that its submissions should get.
    pub expectations: Expectations,
}

impl Package {
    /// Whether a folder is a package.
    pub fn is_at(folder: &Path) -> bool {
        folder.join("problem.yaml").symlink_metadata().is_ok()
    }

    /// Adds a sentence to `warnings` for each part that is not understood. Links may also lead to what is
    /// `readable`.
    pub fn read(root: &Path, readable: &[PathBuf], warnings: &mut Vec<String>) -> Result<Self, Error> {
        files::refuse_outward_links(root, readable)?;
        files::warn_of_names(root, warnings);
        let metadata = Metadata::read(root, warnings)?;
        let tests = data::read(root, &metadata, warnings)?;
        let expectations = Expectations::read(root, metadata.is_legacy, warnings)?;
        let package = Self { root: root.into(), metadata, tests, expectations };
        package.warn_of_submissions(warnings)?;
        Ok(package)
    }

    /// A submission that is in no folder is not run, and one in a mistyped folder cannot fail.
    fn warn_of_submissions(&self, warnings: &mut Vec<String>) -> Result<(), Error> {
        for path in self.programs(&["submissions"])? {
            if path.is_file() && path.extension().is_some() {
                warnings.push(format!("{} is ignored: it is in no verdict's folder", path.display()));
            }
        }
        for name in self.submissions()?.iter().filter(|name| self.expectations.of(name).is_open()) {
            warnings.push(format!("the folder of the submission {name} names no verdict, so any will do"));
        }
        Ok(())
    }

    /// The files of a program, which is a file or a folder, with the package's constants filled in.
    pub fn files_of(&self, program: &Path) -> Result<Files, Error> {
        files::of_program(program, &self.metadata.constants)
    }

    /// The files that are added to a submission in the language with this code, such as `cpp`.
    pub fn included(&self, language: &str) -> Result<Files, Error> {
        let folders = [language, "default"].map(|name| self.root.join("include").join(name));
        folders.iter().find(|folder| folder.is_dir()).map_or(Ok(Files::new()), |folder| self.files_of(folder))
    }

    /// Why a new input would not make a test, if it would not.
    pub fn needs_more_than_inputs(&self) -> Option<&'static str> {
        self.tests
            .iter()
            .any(|it| !it.test.arguments.is_empty())
            .then_some("its tests have arguments or files")
    }

    /// Its statement in English, as LaTeX or Markdown, if it has one.
    pub fn statement(&self) -> Option<PathBuf> {
        let names = ["problem.en.tex", "problem.en.md", "problem.tex", "problem.md"];
        let paths = ["statement", "problem_statement"]
            .map(|folder| names.map(|name| self.root.join(folder).join(name)));
        paths.into_iter().flatten().find(|path| path.is_file())
    }

    /// The programs in those of these folders that exist.
    pub fn programs(&self, folders: &[&str]) -> Result<Vec<PathBuf>, Error> {
        let lists: Result<Vec<_>, _> =
            folders.iter().map(|folder| files::list(&self.root.join(folder))).collect();
        Ok(lists?.concat().into_iter().filter(|path| !files::is_no_program(path)).collect())
    }

    /// The names of the accepted submissions.
    pub fn accepted(&self) -> Result<Vec<String>, Error> {
        Ok(self.submissions()?.into_iter().filter(|name| name.starts_with("accepted/")).collect())
    }

    /// The names of the submissions, such as `accepted/a.cpp`. The accepted ones come first.
    pub fn submissions(&self) -> Result<Vec<String>, Error> {
        let mut names = Vec::new();
        for folder in self.programs(&["submissions"])? {
            let folder = files::name(&folder);
            let programs = self.programs(&[&format!("submissions/{folder}")])?;
            names.extend(programs.iter().map(|path| format!("{folder}/{}", files::name(path))));
        }
        names.sort_by_key(|name| !name.starts_with("accepted/"));
        Ok(names)
    }
}
