//! The inputs that a stress run starts from.

use std::path::{Path, PathBuf};

use niblick_base::{Data, Error};
use niblick_formats::Test;
use niblick_formats::files::{self, Lookup, contents, is_input, output_of, read_text};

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
        Self::find(path, &Lookup::default())
    }

    /// The same, for one answer or one use.
    pub fn find(path: impl AsRef<Path>, lookup: &Lookup) -> Result<Self, Error> {
        let path = path.as_ref();
        if is_input(path) {
            return Self::of_input(path);
        }
        match Suite::find(path, &Lookup { allows_missing_outputs: true, ..lookup.clone() }) {
            Ok(suite) => Ok(Self::of_suite(suite)),
            Err(_) if path.is_file() && !looks_like_tests(path) => Self::of_input(path),
            Err(error) => Err(error),
        }
    }

    /// The inputs of some tests.
    pub fn of_suite(mut suite: Suite) -> Self {
        if suite.tests.block.is_none() && suite.package.is_none() {
            // An empty output may never have been filled in, so the reference gives it.
            let unfilled = |test: &Test| Test {
                expected: test.expected.clone().filter(|it| !is_blank(it)),
                ..test.clone()
            };
            suite.tests.all = suite.tests.all.iter().map(unfilled).collect();
        }
        Self { paths: vec![suite.path.clone()], suite }
    }

    /// Finds the samples beside a source: CPH's in `.cph/`, a folder such as `test/`, or files such as `1.in`. There
    /// may be none.
    pub fn beside(source: impl AsRef<Path>) -> Result<Self, Error> {
        let source = source.as_ref();
        if let Some(path) = files::saved_for(source)? {
            return Self::read(path);
        }
        let lookup = &Lookup { answer: Some(source.into()), ..Lookup::default() };
        let in_folder = |name: &str| {
            let folder = Some(source.with_file_name(name)).filter(|folder| folder.is_dir())?;
            // This is the error of a folder that holds no tests, or those of several problems.
            Some(Self::find(folder, lookup)).filter(|found| !matches!(found, Err(Error::Usage(_))))
        };
        if let Some(samples) = FOLDERS.into_iter().find_map(in_folder) {
            return samples;
        }
        let listing = files::beside(source)?;
        if let Some(samples) = listing.tests.is_empty().then(|| in_folder(".cph")).flatten() {
            return samples;
        }
        let folder = source.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        Ok(Self { paths: listing.files.clone(), ..Self::of_suite(Suite::of_listing(folder, listing)) })
    }

    fn of_input(path: &Path) -> Result<Self, Error> {
        let expected =
            output_of(path).filter(|_| is_input(path)).map(|output| contents(&output)).transpose()?;
        let tests = vec![Test::named(path.display().to_string(), contents(path)?, expected)];
        Ok(Self::of_suite(Suite::of_listing(path, files::Listing { tests, ..Default::default() })))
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

fn is_blank(output: &Data) -> bool {
    matches!(output, Data::Bytes(bytes) if bytes.trim_ascii().is_empty())
}

/// Whether a file that could not be read as tests was meant as some, so that its error should be shown.
fn looks_like_tests(path: &Path) -> bool {
    let signs = ["->", "=>", "→", "⇒", "output:", "truthy", "\"tests\""];
    read_text(path).is_ok_and(|text| signs.iter().any(|sign| text.to_lowercase().contains(sign)))
}
