//! Finds and reads the samples in files.

use std::fs;
use std::path::{Path, PathBuf};

use niblick_referee::Data;

use super::{Sample, Samples};
use crate::suite::{FileTest, Kind, Package, contents, read_text};
use crate::{Error, Suite};

/// The folders in which tools keep a problem's samples.
const FOLDERS: [&str; 4] = ["test", "tests", "sample", "samples"];

/// The most bytes in one input.
const MOST_BYTES: u64 = 256 << 20;

impl Samples {
    /// Reads whatever [`Suite::read`] does, a folder of inputs that lack outputs, or one bare input.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if is_input(path) {
            return Self::of_inputs(&[path.into()]);
        }
        match Suite::read(path) {
            Ok(suite) => Self::of_suite(suite),
            Err(Error::Problem(_)) if !inputs_in(path).is_empty() => Self::of_inputs(&inputs_in(path)),
            Err(_) if path.is_file() && !looks_like_tests(path) => Self::of_inputs(&[path.into()]),
            Err(error) => Err(error),
        }
    }

    /// The inputs of some tests.
    pub fn of_suite(suite: Suite) -> Result<Self, Error> {
        let paths = vec![suite.path().into()];
        match &*suite.kind {
            Kind::Files(tests) => {
                let mut samples = Self::of_tests(tests.iter().cloned());
                // An empty output may never have been filled in, so the reference gives it.
                for sample in &mut samples.all {
                    sample.expected.take_if(|expected| expected.size() == 0);
                }
                Ok(Self { paths, ..samples })
            }
            Kind::Block(_) => Ok(Self { paths, ..Self::of_block(suite) }),
            Kind::Package(package) => {
                let all = Self::of_tests(package.tests.iter().map(|test| test.test.clone())).all;
                Ok(Self { all, suite: Some(suite), paths })
            }
        }
    }

    pub(in crate::stress) fn of_tests(tests: impl Iterator<Item = FileTest>) -> Self {
        let sample =
            |test: FileTest| Sample { name: test.name, text: test.input, expected: Some(test.expected) };
        Self { all: tests.map(sample).collect(), ..Self::default() }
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
            if fs::metadata(path).is_ok_and(|about| about.len() > MOST_BYTES) {
                return Err(Error::Usage(format!("{} is over the limit of 256 MiB", path.display())));
            }
            let outputs = ["ans", "out"].map(|extension| path.with_extension(extension));
            // A source's stem may name both its input and its executable, a.in and a.out.
            let output =
                outputs.iter().find(|output| is_input(path) && output.is_file() && !is_binary(output));
            let expected = output.map(|output| contents(output)).transpose()?;
            Ok(Sample { name: path.display().to_string(), text: contents(path)?, expected })
        };
        Ok(Self {
            all: paths.iter().map(sample).collect::<Result<_, _>>()?,
            suite: None,
            paths: paths.into(),
        })
    }

    /// Whether they are a problem package's, which then also has the references, the validators and the checker.
    #[doc(hidden)]
    pub fn are_package(&self) -> bool {
        self.package().is_some()
    }

    pub(in crate::stress) fn package(&self) -> Option<&Package> {
        self.suite.as_ref()?.package()
    }
}

fn is_input(path: &Path) -> bool {
    !path.is_dir() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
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
