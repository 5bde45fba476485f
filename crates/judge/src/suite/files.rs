//! Finding tests in a folder, or in the JSON that browser extensions save.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use niblick_referee::Data;
use serde::Deserialize;
use walkdir::WalkDir;

use crate::{Case, Error};

/// A test up to this size is read into memory, and its encoding and line ends are made plain.
const SMALL: u64 = 64 << 10;

/// An input with its right output.
#[derive(Clone, Debug)]
pub(crate) struct FileTest {
    pub name: String,
    pub input: Data,
    pub expected: Data,
}

impl FileTest {
    pub fn case(&self) -> Result<Case, Error> {
        let text =
            |data: &Data| data.text().map_err(|cause| Error::io(format!("cannot read {}", self.name), cause));
        Ok(Case { input: text(&self.input)?, expected: text(&self.expected)?.trim_end().into() })
    }
}

/// The text of a file, in whichever encoding its byte-order mark names, and else in UTF-8.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let limit = niblick_text::MAX_BYTES;
    File::open(path)
        .and_then(|file| niblick_text::utf8(file).take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(unreadable(path))?;
    if bytes.len() > limit {
        return Err(Error::Usage(format!("{} is over the limit of {} MiB", path.display(), limit >> 20)));
    }
    String::from_utf8(bytes)
        .map_err(|_| Error::Usage(format!("{} is not UTF-8: save it as that", path.display())))
}

/// Bytes in memory as [`niblick_text::utf8`] reads them.
pub(crate) fn decoded(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    // Reading from memory cannot fail.
    let _ = niblick_text::utf8(bytes).read_to_end(&mut text);
    text
}

fn unreadable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::io(format!("cannot read {}", path.display()), cause)
}

/// Every `NAME.in` with its `NAME.ans` or `NAME.out`, and the tests of every `.prob` file.
pub(super) fn in_folder(folder: &Path, warnings: &mut Vec<String>) -> Result<Vec<FileTest>, Error> {
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        entry.depth() == 0 || !name.starts_with(b".") || name == b".cph" || name.ends_with(b".prob")
    };
    let has_extension =
        |path: &Path, wanted| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
    let mut tests = Vec::new();
    let mut saved = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown) {
        let path = entry.map_err(|error| unreadable(folder)(error.into()))?.into_path();
        if has_extension(&path, "prob") && path.is_file() {
            saved.push(path);
        } else if has_extension(&path, "in") && path.is_file() {
            tests.push(pair(folder, &path)?);
        } else {
            warnings.extend(stray(&path));
        }
    }
    tests.sort_by_cached_key(|test| natural_order(&test.name));
    match &saved[..] {
        _ if !tests.is_empty() => Ok(tests),
        [path] => in_json(path, &read_text(path)?, warnings),
        [] => Err(Error::Usage(format!(
            "{} has no tests: expected NAME.in with NAME.ans or NAME.out",
            folder.display()
        ))),
        [first, second, ..] => Err(Error::Usage(format!(
            "{} has the tests of several problems: name one, such as {} or {}",
            folder.display(),
            first.display(),
            second.display()
        ))),
    }
}

/// A warning about a file that looks like a part of a test, and is of none.
pub(super) fn stray(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_str()?.to_lowercase();
    let has_input = || ["in", "IN"].iter().any(|extension| path.with_extension(extension).exists());
    // a.out is what compilers call a program.
    let is_output = (name.ends_with(".ans") || name.ends_with(".out")) && name != "a.out";
    (name.ends_with(".in.txt") || is_output && !has_input())
        .then(|| format!("{} is ignored: a test's input is called NAME.in", path.display()))
}

fn pair(folder: &Path, input: &Path) -> Result<FileTest, Error> {
    let mut outputs =
        ["ans", "out", "ANS", "OUT"].into_iter().map(|extension| input.with_extension(extension));
    let Some(expected) = outputs.find(|path| path.is_file()) else {
        let [ans, out] = ["ans", "out"].map(|extension| input.with_extension(extension));
        let (input, ans, out) = (input.display(), ans.display(), out.display());
        return Err(Error::Problem(format!("{input} has no expected output: add {ans} or {out}")));
    };
    let name = input.strip_prefix(folder).unwrap_or(input).with_extension("");
    let name = name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    Ok(FileTest { name, input: contents(input)?, expected: contents(&expected)? })
}

/// A test's bytes as a judge would hold them, whichever editor saved it.
pub(crate) fn contents(path: &Path) -> Result<Data, Error> {
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(SMALL + 1).read_to_end(&mut start))
        .map_err(unreadable(path))?;
    if start.len() as u64 > SMALL && !start.contains(&b'\r') && decoded(&start) == start {
        return Ok(Data::file(path.to_owned()));
    }
    let bytes = if start.len() as u64 > SMALL { fs::read(path).map_err(unreadable(path))? } else { start };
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

/// Sorts `sample-2` before `sample-10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let parts = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let part = |part: &[u8]| (if part[0].is_ascii_digit() { part.len() } else { usize::MAX }, part.to_vec());
    parts.map(part).collect()
}

/// The JSON of Competitive Companion and of CPH.
pub(super) fn in_json(path: &Path, text: &str, warnings: &mut Vec<String>) -> Result<Vec<FileTest>, Error> {
    #[derive(Deserialize)]
    struct Saved {
        tests: Vec<Pair>,
        #[serde(default)]
        interactive: bool,
    }
    #[derive(Deserialize)]
    struct Pair {
        input: String,
        output: String,
    }
    let name = path.display().to_string();
    let saved: Saved = serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(&*message, |(message, _)| message);
        let error = niblick_text::Error::new(error.line().max(1), error.column().max(1), message);
        Error::BadText { name: name.clone(), text: text.into(), error, hint: None }
    })?;
    if saved.interactive {
        return Err(Error::Problem(format!(
            "{name} is an interactive problem, which its samples cannot judge"
        )));
    }
    if saved.tests.is_empty() {
        return Err(Error::Usage(format!("{name} has no tests")));
    }
    let test = |(number, pair): (usize, Pair)| FileTest {
        name: format!("test {number}"),
        input: plain(&pair.input),
        expected: plain(&pair.output),
    };
    let tests: Vec<_> = (1..).zip(saved.tests).map(test).collect();
    let blank = tests.iter().filter(|test| test.expected.size() == 0);
    warnings.extend(
        blank.map(|test| format!("{} of {name} expects no output: fill it in if it should", test.name)),
    );
    Ok(tests)
}
