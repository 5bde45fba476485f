//! The inputs that a stress run starts from.

use std::fs;
use std::path::{Path, PathBuf};

use niblick_base::{Data, Error};
use niblick_formats::Test;
use niblick_formats::files::{contents, is_input, output_of, read_text};

use super::Suite;

/// The folders in which tools keep a problem's samples.
const FOLDERS: [&str; 4] = ["test", "tests", "sample", "samples"];

/// The inputs that a stress run tries first and learns from. The default has none.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    pub(super) suite: Suite,
    paths: Vec<PathBuf>,
}

impl Samples {
    /// Reads whatever [`Suite::read`] does, a folder of inputs that lack outputs, or one bare input.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if is_input(path) {
            return Self::of_inputs(&[path.into()]);
        }
        match Suite::read(path) {
            Ok(suite) => Ok(Self::of_suite(suite)),
            Err(Error::Problem(_)) if !inputs_in(path).is_empty() => Self::of_inputs(&inputs_in(path)),
            Err(_) if path.is_file() && !looks_like_tests(path) => Self::of_inputs(&[path.into()]),
            Err(error) => Err(error),
        }
    }

    /// The inputs of some tests.
    pub fn of_suite(mut suite: Suite) -> Self {
        if suite.tests.block.is_none() && suite.package.is_none() {
            // An empty output may never have been filled in, so the reference gives it.
            let unfilled = |test: &Test| Test {
                expected: test.expected.clone().filter(|it| it.size() > 0),
                ..test.clone()
            };
            suite.tests.all = suite.tests.all.iter().map(unfilled).collect();
        }
        Self { paths: vec![suite.path.clone()], suite }
    }

    /// Finds the samples beside a source: CPH's in `.cph/`, a folder such as `test/`, or files `*.in`. There may
    /// be none.
    pub fn beside(source: impl AsRef<Path>) -> Result<Self, Error> {
        let source = source.as_ref();
        let folder = source.parent().unwrap_or(Path::new(""));
        let starts = |path: &PathBuf, start: &str| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(start))
        };
        let saved = format!(".{}_", source.file_name().unwrap_or_default().to_string_lossy());
        if let Some(path) = files_in(&folder.join(".cph")).iter().find(|path| starts(path, &saved)) {
            return Self::read(path);
        }
        if let Some(path) =
            FOLDERS.iter().map(|name| folder.join(name)).find(|path| !inputs_in(path).is_empty())
        {
            return Self::read(path);
        }
        // A contest's problems often share a folder, as a.cpp with a1.in and b.cpp with b1.in.
        let stem = source.file_stem().unwrap_or_default().to_string_lossy();
        let (own, others): (Vec<_>, Vec<_>) =
            inputs_in(folder).into_iter().partition(|path| starts(path, &stem));
        match &files_in(&folder.join(".cph"))[..] {
            [only] if own.is_empty() && others.is_empty() => Self::read(only),
            _ => Self::of_inputs(if own.is_empty() { &others } else { &own }),
        }
    }

    fn of_inputs(paths: &[PathBuf]) -> Result<Self, Error> {
        let sample = |path: &PathBuf| {
            // A source's stem may name both its input and its executable, a.in and a.out.
            let output = output_of(path).filter(|output| is_input(path) && !is_binary(output));
            let expected = output.map(|output| contents(&output)).transpose()?;
            Ok(Test::named(path.display().to_string(), contents(path)?, expected))
        };
        let mut suite = Suite::default();
        suite.tests = paths.iter().map(sample).collect::<Result<Vec<_>, Error>>()?.into();
        Ok(Self { paths: paths.into(), ..Self::of_suite(suite) })
    }

    /// Adds more samples. A block of tests or a package cannot be joined with others.
    pub fn and(mut self, more: Self) -> Result<Self, Error> {
        if self.count() == 0 {
            return Ok(more);
        }
        if [&self, &more].iter().any(|it| it.are_package() || it.suite.tests.block.is_some()) {
            return Err(Error::Usage(
                "a block of tests or a package cannot be joined with other samples".into(),
            ));
        }
        self.suite.tests.all = [self.suite.tests.all, more.suite.tests.all].concat().into();
        self.paths.extend(more.paths);
        Ok(self)
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.suite.count()
    }

    /// The files and folders that they were read from.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Whether they are a problem package's, which then also has the references, the validators and the checker.
    pub fn are_package(&self) -> bool {
        self.suite.package.is_some()
    }
}

fn is_binary(path: &Path) -> bool {
    Data::file(path.to_owned()).excerpt(100).is_ok_and(|start| start.contains('\0'))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    paths
}

fn inputs_in(folder: &Path) -> Vec<PathBuf> {
    files_in(folder).into_iter().filter(|path| is_input(path)).collect()
}

/// Whether a file that could not be read as tests was meant as some, so that its error should be shown.
fn looks_like_tests(path: &Path) -> bool {
    let signs = ["->", "=>", "→", "⇒", "output:", "truthy", "\"tests\""];
    read_text(path).is_ok_and(|text| signs.iter().any(|sign| text.to_lowercase().contains(sign)))
}
