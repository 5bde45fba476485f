//! Adds a counterexample to the tests that missed it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use niblick_base::{Context, Data, Error};
use niblick_formats::block::{Block, Options, Test};
use niblick_formats::files::read_text;
use niblick_formats::literal::{self, Literal};
use niblick_referee::{SAVED_PREFIX, StressReport};
use tempfile::NamedTempFile;

/// Adds a stress run's counterexample to a block of tests, or to a folder, which is made if need be. Gives the file
/// that holds it, or `None` after a pass. A test that is there already is not added again. In a folder, an input
/// whose right output is not known stands alone.
pub fn save(report: &StressReport, path: &Path) -> Result<Option<PathBuf>, Error> {
    let Some((input, expected)) = &report.test else { return Ok(None) };
    let action = format!("cannot save the input in {}", path.display());
    if path.is_dir() || !path.exists() && path.extension().is_none() {
        return in_folder(path, input, expected.as_ref()).map(Some).context(action);
    }
    let Some(expected) = expected else {
        return Err(io::Error::other("its right output is not known, so save it in a folder"))
            .context(action);
    };
    let arguments = report.arguments.clone().unwrap_or(vec![input.text()?.trim_end_matches('\n').into()]);
    let old = if path.exists() { read_text(path)? } else { String::new() };
    let misread = || {
        io::Error::other(
            "the new test would not be read back rightly; save it in a folder, or add it by hand",
        )
    };
    let new = added(&old, &arguments, expected.text()?.trim_end_matches('\n')).ok_or_else(misread);
    new.and_then(|new| if new == old { Ok(()) } else { replace(path, &old, &new) }).context(action)?;
    Ok(Some(path.into()))
}

fn in_folder(folder: &Path, input: &Data, expected: Option<&Data>) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let is_ans = |entry: fs::DirEntry| entry.path().extension().is_some_and(|extension| extension == "ans");
    let extension = if fs::read_dir(folder)?.flatten().any(is_ans) { "ans" } else { "out" };
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("{SAVED_PREFIX}{number}.in"));
        if fs::read(&path).is_ok_and(|old| input.bytes().is_ok_and(|new| *new == old)) {
            return Ok(path);
        }
        if !path.exists() && !path.with_extension(extension).exists() {
            let input = draft(folder, input.reader()?)?;
            // The output comes first, so that no run finds the test without it.
            if let Some(expected) = expected {
                draft(folder, expected.reader()?)?.persist_noclobber(path.with_extension(extension))?;
            }
            input
                .persist_noclobber(&path)
                .inspect_err(|_| drop(fs::remove_file(path.with_extension(extension))))?;
            return Ok(path);
        }
    }
}

/// A hidden file in a folder, whole and on the disk. It is removed unless it is given a name.
fn draft(folder: &Path, mut contents: impl Read) -> io::Result<NamedTempFile> {
    let mut draft =
        tempfile::Builder::new().prefix(".niblick-").make_in(folder, |path| File::create_new(path))?;
    io::copy(&mut contents, draft.as_file_mut())?;
    draft.as_file().sync_all().map(|()| draft)
}

/// Replaces a file's text in one step, so that a failed write changes nothing.
fn replace(path: &Path, old: &str, new: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let bytes = if path.exists() { fs::read(&path)? } else { Vec::new() };
    // A byte-order mark stays.
    let mark = bytes.strip_suffix(old.as_bytes()).unwrap_or_default();
    let draft = draft(path.parent().unwrap_or(&path), mark.chain(new.as_bytes()))?;
    if let Ok(about) = fs::metadata(&path) {
        // This fails for a file that the user has protected.
        File::options().append(true).open(&path)?;
        draft.as_file().set_permissions(about.permissions())?;
    }
    Ok(draft.persist(path).map(drop)?)
}

/// The block with one more test, in the first form that reads back as the old tests and the new one.
fn added(old: &str, arguments: &[String], output: &str) -> Option<String> {
    let read = |text: &str| Block::read(text, &Options::default()).ok();
    let before = if old.trim().is_empty() { Vec::new() } else { read(old)?.tests().to_vec() };
    let values: Option<Vec<Literal>> =
        arguments.iter().map(|argument| literal::parse(argument).ok()).collect();
    let has_input = |test: &Test| {
        Some(test.arguments()) == values.as_deref()
            || test.input().trim_end_matches('\n') == arguments.join("\n")
    };
    if before.iter().any(has_input) {
        return Some(old.into());
    }
    let quoted = Literal::String(output.into()).to_string();
    let mut entries = Vec::new();
    for input in [", ", " "].map(|separator| arguments.join(separator)) {
        for output in [output, &quoted] {
            let mut signs = ["-->", "->", "=>", "→", "⇒", "|"].into_iter().filter(|sign| old.contains(sign));
            let sign = signs.next().unwrap_or("->");
            entries.extend([
                format!("{input} {sign} {output}"),
                format!("| {input} | {output} |"),
                format!("{input}\t{output}"),
                format!("\nInput: {input}\nOutput: {output}"),
                format!("\nInput:\n{input}\nOutput:\n{output}"),
            ]);
            let columns = before
                .last()
                .and_then(|test| old.lines().nth(test.line() - 1)?.rfind(&test.expected().example()));
            entries.extend(columns.map(|width| format!("{input:width$}{output}")));
        }
        // Under `Truthy` or `Falsy` an input stands alone.
        entries.push(input);
    }
    let end = if old.contains("\r\n") { "\r\n" } else { "\n" };
    let whole = if old.is_empty() || old.ends_with('\n') { old.into() } else { format!("{old}{end}") };
    let lines: Vec<&str> = whole.split_inclusive('\n').collect();
    let same_output = before.iter().rfind(|test| test.expected().example() == output);
    let places =
        [before.last().map(|test| test.line()), Some(lines.len()), same_output.map(|test| test.line())];
    let texts = places.into_iter().flatten().flat_map(|at| {
        let (above, below) = (lines[..at.min(lines.len())].concat(), lines[at.min(lines.len())..].concat());
        entries.iter().map(move |entry| format!("{above}{}{end}{below}", entry.replace('\n', end)))
    });
    texts.into_iter().find(|text| {
        let Some(block) = read(text) else { return false };
        let (new, kept): (Vec<_>, Vec<_>) = block.tests().iter().partition(|test| has_input(test));
        let is_right =
            |test: &&Test| test.expected().example() == output || test.expected().outputs() == [output];
        new.len() == 1
            && new.iter().all(is_right)
            && kept
                .iter()
                .map(|test| (test.input(), test.expected()))
                .eq(before.iter().map(|test| (test.input(), test.expected())))
    })
}
