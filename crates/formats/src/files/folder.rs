//! Finding tests in a folder, or in the JSON that browser extensions save.

use std::path::Path;

use niblick_base::{Context, Error};
use serde::Deserialize;
use walkdir::WalkDir;

use super::{OUTPUTS, contents, is_input, output_of, plain, read_text};
use crate::Test;

/// Every `NAME.in` with its `NAME.ans` or `NAME.out`, and the tests of every `.prob` file.
pub fn in_folder(folder: &Path, warnings: &mut Vec<String>) -> Result<Vec<Test>, Error> {
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        entry.depth() == 0 || !name.starts_with(b".") || name == b".cph" || name.ends_with(b".prob")
    };
    let has_extension =
        |path: &Path, wanted| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
    let mut tests = Vec::new();
    let mut saved = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown) {
        let path = entry.reading(folder)?.into_path();
        if has_extension(&path, "prob") && path.is_file() {
            saved.push(path);
        } else if is_input(&path) && path.is_file() {
            tests.push(pair(folder, &path)?);
        } else {
            warnings.extend(stray(&path));
        }
    }
    tests.sort_by_cached_key(|test| natural_order(&test.title()));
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
    let is_output =
        OUTPUTS.iter().any(|extension| name.ends_with(&format!(".{extension}"))) && name != "a.out";
    (name.ends_with(".in.txt") || is_output && !has_input())
        .then(|| format!("{} is ignored: a test's input is called NAME.in", path.display()))
}

fn pair(folder: &Path, input: &Path) -> Result<Test, Error> {
    let Some(expected) = output_of(input) else {
        let [ans, out] = ["ans", "out"].map(|extension| input.with_extension(extension));
        let (input, ans, out) = (input.display(), ans.display(), out.display());
        return Err(Error::Problem(format!("{input} has no expected output: add {ans} or {out}")));
    };
    let name = input.strip_prefix(folder).unwrap_or(input).with_extension("");
    let name = name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    Ok(Test::named(name, contents(input)?, Some(contents(&expected)?)))
}

/// Sorts `sample-2` before `sample-10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let parts = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let part = |part: &[u8]| (if part[0].is_ascii_digit() { part.len() } else { usize::MAX }, part.to_vec());
    parts.map(part).collect()
}

/// The JSON of Competitive Companion and of CPH.
pub fn in_json(path: &Path, text: &str, warnings: &mut Vec<String>) -> Result<Vec<Test>, Error> {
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
        Error::bad_text(path, text.into(), error)
    })?;
    if saved.interactive {
        return Err(Error::Problem(format!(
            "{name} is an interactive problem, which its samples cannot judge"
        )));
    }
    if saved.tests.is_empty() {
        return Err(Error::Usage(format!("{name} has no tests")));
    }
    let test = |(number, pair): (usize, Pair)| {
        Test::named(format!("test {number}"), plain(&pair.input), Some(plain(&pair.output)))
    };
    let tests: Vec<_> = (1..).zip(saved.tests).map(test).collect();
    let blank = tests.iter().filter(|test| test.expected.as_ref().is_some_and(|it| it.size() == 0));
    warnings.extend(
        blank.map(|test| format!("{} of {name} expects no output: fill it in if it should", test.title())),
    );
    Ok(tests)
}
