//! Finding tests in a folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use niblick_base::{Context, Error};
use walkdir::WalkDir;

use super::companion::{self, RULES_FILE, Rules, in_json};
use super::names::{Pairing, Role, is_scratch};
use super::{Listing, Lookup, contents, is_binary, read_text};
use crate::Test;

/// The files in and below a folder.
struct Folder<'a> {
    root: &'a Path,
    /// Each file by its name, which is its path from the root with `/` between its parts.
    files: BTreeMap<String, PathBuf>,
    /// The files of CPH.
    saved: Vec<PathBuf>,
}

/// Every input with its output, in any subfolder, or else the tests of a `.prob` file.
pub fn in_folder(root: &Path, lookup: &Lookup) -> Result<Listing, Error> {
    let folder = Folder::read(root, usize::MAX)?;
    let Pairing { mut tests, mut strays } = Pairing::of(folder.files.keys().map(String::as_str));
    if tests.is_empty() && folder.saved.is_empty() {
        tests.extend(strays.extract_if(.., |(_, role)| *role == Role::Input).map(|(name, _)| (name, None)));
    }
    let mut warnings = Vec::new();
    let mut ignore =
        |name: &str, why: &str| warnings.push(format!("{} is ignored: {why}", folder.files[name].display()));
    if !folder.saved.is_empty() || tests.iter().any(|(name, _)| !is_scratch(name)) {
        for (name, _) in tests.extract_if(.., |(name, _)| is_scratch(name)) {
            ignore(name, "give it a number if it is a test");
        }
    }
    // a.out is what compilers call a program.
    for (name, role) in strays.into_iter().filter(|(name, _)| !folder.files[*name].ends_with("a.out")) {
        ignore(name, if role == Role::Input { "it has no expected output" } else { "it has no input" });
    }
    let others = lookup.answer.as_ref().map_or(0, |source| folder.remove_other_sources(&mut tests, source));
    warnings.extend(
        (others > 0).then(|| format!("{others} of the tests are left out, being named after other sources")),
    );

    let mut listing = if tests.is_empty() {
        folder.saved_tests(lookup)?
    } else {
        let ignored = folder
            .saved
            .first()
            .map(|path| format!("{} is ignored: name it to use its tests", path.display()));
        warnings.extend(ignored);
        folder.listing(tests, lookup)?
    };
    listing.warnings.extend(warnings);
    Ok(listing)
}

/// The inputs that lie directly in a source's folder, with any outputs. If some are named after it, only those count.
pub fn beside(source: &Path) -> Result<Listing, Error> {
    let folder = Folder::read(source.parent().unwrap_or(Path::new("")), 1)?;
    let mut tests = Pairing::of(folder.files.keys().map(String::as_str)).tests;
    tests.retain(|(name, _)| !is_scratch(name));
    let stem = source.file_stem().unwrap_or_default().to_string_lossy();
    if tests.iter().any(|(name, _)| is_named_after(name, &stem)) {
        tests.retain(|(name, _)| is_named_after(name, &stem));
    }
    folder.listing(tests, &Lookup { allows_missing_outputs: true, ..Lookup::default() })
}

/// The file in which CPH keeps a source's tests, if it has any.
pub fn saved_for(source: &Path) -> Result<Option<PathBuf>, Error> {
    let root = source.with_file_name(".cph");
    let saved = if root.is_dir() { Folder::read(&root, 1)?.saved } else { Vec::new() };
    match &companion::of_source(saved, source)[..] {
        [first, second, ..] => Err(several(&root, first, second)),
        own => Ok(own.first().cloned()),
    }
}

impl<'a> Folder<'a> {
    fn read(root: &'a Path, depth: usize) -> Result<Self, Error> {
        let is_shown = |entry: &walkdir::DirEntry| {
            let name = entry.file_name().as_encoded_bytes();
            entry.depth() == 0 || !name.starts_with(b".") || name == b".cph" || name.ends_with(b".prob")
        };
        let mut folder = Self { root, files: BTreeMap::new(), saved: Vec::new() };
        let start = if root == "" { Path::new(".") } else { root };
        // Among a user's other files, a link that leads nowhere is no error.
        let walk = WalkDir::new(start).max_depth(depth).follow_links(depth > 1).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(is_shown) {
            let entry = entry.reading(start)?;
            let inside = entry.path().strip_prefix(start).unwrap_or(entry.path());
            let path = root.join(inside);
            if !path.is_file() || inside.ends_with("a.out") && is_binary(&path) {
                continue;
            }
            if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("prob")) {
                folder.saved.push(path);
            } else {
                folder.files.insert(inside.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"), path);
            }
        }
        Ok(folder)
    }

    /// A contest's problems often share a folder, as `a.cpp` with `a1.in` and `b.cpp` with `b1.in`. Tells how many
    /// tests it has removed.
    fn remove_other_sources(&self, tests: &mut Vec<(&str, Option<&str>)>, source: &Path) -> usize {
        let sources = self.files.values().filter(|path| path.extension() == source.extension());
        let stems = Vec::from_iter(sources.filter_map(|path| path.file_stem()?.to_str()));
        let owner = |name: &str| {
            stems.iter().copied().filter(|stem| is_named_after(name, stem)).max_by_key(|it| it.len())
        };
        let own = source.file_stem().and_then(|stem| stem.to_str());
        if !tests.iter().any(|(name, _)| owner(name).is_some_and(|stem| Some(stem) == own)) {
            return 0;
        }
        tests.extract_if(.., |(name, _)| owner(name).is_some_and(|stem| Some(stem) != own)).count()
    }

    fn listing(&self, mut pairs: Vec<(&str, Option<&str>)>, lookup: &Lookup) -> Result<Listing, Error> {
        let rules = self.files.get(RULES_FILE).map(|path| Rules::read(path)).transpose()?.unwrap_or_default();
        let mut listing = Listing { rules, ..Listing::default() };
        pairs.sort_by_cached_key(|(input, _)| natural_order(title(input)));
        for (name, output) in pairs {
            let (input, output) = (&self.files[name], output.map(|name| &self.files[name]));
            if output.is_none() && !lookup.allows_missing_outputs {
                let [ans, out] = ["ans", "out"].map(|extension| input.with_extension(extension));
                let remedy =
                    (title(name) != name).then(|| format!(": add {} or {}", ans.display(), out.display()));
                let input = input.display();
                return Err(Error::Problem(format!(
                    "{input} has no expected output{}",
                    remedy.unwrap_or_default()
                )));
            }
            let expected = output.map(|path| contents(path)).transpose()?;
            listing.tests.push(Test::named(title(name), contents(input)?, expected));
            listing.files.extend([input].into_iter().chain(output).cloned());
        }
        Ok(listing)
    }

    fn saved_tests(&self, lookup: &Lookup) -> Result<Listing, Error> {
        let own = lookup.answer.as_ref().map(|source| companion::of_source(self.saved.clone(), source));
        match &own.as_ref().filter(|own| !own.is_empty()).unwrap_or(&self.saved)[..] {
            [path] => in_json(path, &read_text(path)?, lookup),
            [] => Err(Error::Usage(format!(
                "{} has no tests: expected pairs of files such as 1.in and 1.ans, or in_1.txt and out_1.txt",
                self.root.display()
            ))),
            [first, second, ..] => Err(several(self.root, first, second)),
        }
    }
}

fn several(folder: &Path, first: &Path, second: &Path) -> Error {
    let [folder, first, second] = [folder, first, second].map(Path::display);
    Error::Usage(format!("{folder} has the tests of several problems: name one, such as {first} or {second}"))
}

/// Whether a test's name starts with a source's, as `a1.in` and `a_input0.txt` do with `a`.
fn is_named_after(name: &str, stem: &str) -> bool {
    let goes_on = |next: char| next.is_alphabetic() || next.is_numeric() && stem.ends_with(char::is_numeric);
    name.strip_prefix(stem).is_some_and(|rest| !rest.starts_with(goes_on))
}

/// What a test is called, given its input's name.
fn title(input: &str) -> &str {
    input.strip_suffix(".in").or(input.strip_suffix(".IN")).unwrap_or(input)
}

/// Sorts `sample-2` before `sample-10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let parts = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let part = |part: &[u8]| (if part[0].is_ascii_digit() { part.len() } else { usize::MAX }, part.to_vec());
    parts.map(part).collect()
}
