//! Tests that lie in files.

pub mod companion;
mod folder;
pub mod names;
pub mod package;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use niblick_base::{Context, Data, Error};

pub use self::companion::in_json;
pub use self::folder::{beside, in_folder, saved_for};
use crate::Test;

/// What the tests are wanted for. That settles which of them count, and what they may lack.
#[derive(Clone, Debug, Default)]
pub struct Lookup {
    /// The answer's source. Where several problems share a folder, its name picks one.
    pub answer: Option<PathBuf>,
    /// Whether an input needs no expected output, as when an interactor decides.
    pub allows_missing_outputs: bool,
    /// The files and folders to which a package's links may also lead.
    pub readable: Vec<PathBuf>,
}

/// The tests of a folder, or of a file of JSON.
#[derive(Debug, Default)]
pub struct Listing {
    /// The tests, in order.
    pub tests: Vec<Test>,
    /// The files of a folder that they were read from.
    pub files: Vec<PathBuf>,
    /// How they are judged.
    pub rules: companion::Rules,
    /// A sentence for each part that was not understood.
    pub warnings: Vec<String>,
}

/// The extensions of a test's expected output, in order of preference.
const OUTPUTS: [&str; 4] = ["ans", "out", "ANS", "OUT"];

/// A test up to this size is read into memory, and its encoding and line ends are made plain.
const SMALL: u64 = 64 << 10;

/// The most bytes of a test that must be converted, and so held in memory.
const LARGEST: u64 = 256 << 20;

/// Whether a path is named as a test's input is.
pub fn is_input(path: &Path) -> bool {
    !path.is_dir() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"))
}

/// The file that holds the expected output for a test's input.
pub fn output_of(input: &Path) -> Option<PathBuf> {
    OUTPUTS
        .iter()
        .map(|extension| input.with_extension(extension))
        .find(|path| path.is_file() && !is_binary(path))
}

/// Whether a file is a compiled program, or the like. A source's stem may name both its input and that: a.in and a.out.
fn is_binary(path: &Path) -> bool {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(100).read_to_end(&mut start)).is_ok()
        && decoded(&start).contains(&0)
}

/// The bytes of a file. It is an error if they are more than `limit`.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes)).reading(path)?;
    if bytes.len() as u64 > limit {
        return Err(Error::Usage(format!("{} is over the limit of {} MiB", path.display(), limit >> 20)));
    }
    Ok(bytes)
}

/// The text of a file, in whichever encoding its byte-order mark names, and else in UTF-8.
pub fn read_text(path: &Path) -> Result<String, Error> {
    String::from_utf8(decoded(&read(path, niblick_text::MAX_BYTES as u64)?))
        .map_err(|_| Error::Usage(format!("{} is not UTF-8: save it as that", path.display())))
}

/// Bytes without a byte-order mark, and in UTF-8 if that mark named UTF-16.
pub fn decoded(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    // Reading from memory cannot fail.
    let _ = niblick_text::utf8(bytes).read_to_end(&mut text);
    text
}

/// A test's bytes as a judge would hold them, whichever editor saved it.
pub fn contents(path: &Path) -> Result<Data, Error> {
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(SMALL + 1).read_to_end(&mut start)).reading(path)?;
    if start.len() as u64 > SMALL && !start.contains(&b'\r') && decoded(&start) == start {
        return Ok(Data::file(path.to_owned()));
    }
    let bytes = if start.len() as u64 > SMALL { read(path, LARGEST)? } else { start };
    Ok(match String::from_utf8(decoded(&bytes)) {
        Ok(text) => plain(&text),
        // Binary data, which is not ours to change.
        Err(_) => bytes.into(),
    })
}

/// The text with a newline at the end of every line.
fn plain(text: &str) -> Data {
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.into()
}
