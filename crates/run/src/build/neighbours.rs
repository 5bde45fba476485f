//! The files beside a source that it may import or include.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::Recipe;

/// The most files that are looked at in one folder, or followed from one source.
const MOST_FILES: usize = 1000;

/// The largest file that can be a module or a header.
const MOST_BYTES: u64 = 16 << 20;

/// The most distinct names of one file that are looked up.
const MOST_NAMES: usize = 20_000;

/// A file that a source names.
pub(super) struct Neighbour {
    pub path: PathBuf,
    pub text: Vec<u8>,
}

/// The files that a source names, and those that they name in turn.
///
/// Every language has its own rules, so this takes whatever looks like a path and is one. A file too many costs
/// only a needless compilation when it changes.
pub(super) fn named(recipe: &Recipe, origin: &Path) -> Vec<Neighbour> {
    let mut seen = HashSet::from([origin.join(&recipe.name)]);
    let mut neighbours: Vec<Neighbour> = Vec::new();
    let mut paths = paths_in(recipe, &recipe.text, &origin.join(&recipe.name), origin);
    for searched in 0..MOST_FILES {
        for path in paths.into_iter().filter(|path| seen.insert(path.clone())) {
            if fs::metadata(&path).is_ok_and(|about| about.is_file() && about.len() <= MOST_BYTES)
                && let Ok(text) = fs::read(&path)
            {
                neighbours.push(Neighbour { path, text });
            }
        }
        let Some(next) = neighbours.get(searched) else { break };
        let is_code = !next.text.contains(&0);
        paths = if is_code { paths_in(recipe, &next.text, &next.path, origin) } else { BTreeSet::new() };
    }
    neighbours
}

/// What the names in a file's text could mean.
fn paths_in(recipe: &Recipe, text: &[u8], file: &Path, origin: &Path) -> BTreeSet<PathBuf> {
    let text = String::from_utf8_lossy(text);
    let folder = file.parent().unwrap_or(origin);
    let quoted =
        text.lines().flat_map(|line| line.split(['"', '\'']).skip(1)).filter(|name| name.len() < 200);
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_./-+".contains(letter));
    let is_path = |name: &&str| name.contains(['.', '/']) && name.contains(char::is_alphabetic);
    let included =
        text.lines().filter(|line| line.contains("include")).flat_map(|line| line.split('"').nth(1));
    let names: BTreeSet<_> = quoted.chain(words.clone()).filter(is_path).chain(included).collect();
    let mut paths: BTreeSet<_> =
        names.iter().take(MOST_NAMES).map(|name| normal(&folder.join(name))).collect();

    let extension =
        recipe.language.and_then(|language| language.extensions.first()).map_or("", String::as_str);
    // Ruby's `require './lib'` leaves the extension out.
    let relative =
        names.iter().filter(|name| name.starts_with("./") || name.starts_with("../")).take(MOST_NAMES);
    paths.extend(relative.map(|name| normal(&folder.join(name)).with_added_extension(extension)));
    if recipe.language.is_some_and(|language| language.modules) {
        let words = text.split(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter));
        let names: BTreeSet<_> = words.flat_map(|word| word.split('.').chain([word])).collect();
        for name in names.iter().filter(|name| name.starts_with(char::is_alphabetic)).take(MOST_NAMES) {
            let name = name.replace('.', "/");
            // Rust looks in a folder of the file's own name, and Java and Haskell from the top.
            for base in [folder, &file.with_extension(""), origin] {
                paths.extend([base.join(&name).with_extension(extension), base.join(&name).join("mod.rs")]);
            }
        }
    }
    paths
}

/// The path without `.` and `..`.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(part);
        }
    }
    normal
}

/// The files and folders that an interpreter might look for: all those beside the source, and a few above it.
pub(super) fn in_reach(recipe: &Recipe, origin: &Path, named: &[Neighbour]) -> Vec<PathBuf> {
    let text = String::from_utf8_lossy(&recipe.text);
    let words: HashSet<_> =
        text.split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter)).collect();
    let is_named =
        |path: &PathBuf| path.file_stem().and_then(OsStr::to_str).is_some_and(|stem| words.contains(stem));
    let entries =
        |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());

    let beside = entries(origin).enumerate().filter(|(number, path)| *number < MOST_FILES || is_named(path));
    let mut paths: Vec<_> = beside.map(|(_, path)| path).collect();
    for folder in origin.ancestors().skip(1) {
        paths.extend(
            ["node_modules", "package.json"]
                .map(|name| folder.join(name))
                .into_iter()
                .filter(|it| it.exists()),
        );
        paths.extend(
            named
                .iter()
                .filter_map(|it| Some(folder.join(it.path.strip_prefix(folder).ok()?.iter().next()?))),
        );
        if text.contains("..") {
            paths.extend(entries(folder).filter(is_named));
        }
    }
    // A package's settings may make Node.js refuse `require`, so they hold only for a source that imports.
    let imports = text.lines().any(|line| line.starts_with("import") || line.starts_with("export "));
    paths.retain(|path| imports || !path.ends_with("package.json"));
    paths
}

/// The modules that a source may load by a path from its working directory, as with `. ./lib.sh`.
///
/// Data files are left out: an answer that reads `input.txt` where it finds one must get the case.
pub(super) fn loaded_from_working_directory(
    recipe: &Recipe,
    origin: &Path,
    named: Vec<Neighbour>,
) -> Vec<(PathBuf, Vec<u8>)> {
    let is_module = |path: &Path| recipe.language.is_some_and(|language| language.has_extension_of(path));
    let modules = named.into_iter().filter(|neighbour| is_module(&neighbour.path));
    modules.filter_map(|it| Some((it.path.strip_prefix(origin).ok()?.to_owned(), it.text))).collect()
}
