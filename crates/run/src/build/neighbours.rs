//! The files beside a source that it may import or include.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::Recipe;
use super::grant::Grant;
use crate::sandbox::{is_shared, normal};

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

/// What a source finds around it.
#[derive(Default)]
pub(super) struct Neighbours {
    /// The files that it names and may read. A compiler gets copies of these.
    pub named: Vec<Neighbour>,
    /// The files and folders that an interpreter might look for, and finds by symbolic links.
    pub linked: Vec<PathBuf>,
}

impl Neighbours {
    /// Finds those of a source in `origin`. A confined source is granted the modules among them.
    pub fn find(recipe: &Recipe, origin: &Path, is_compiled: bool, grant: Option<&mut Grant>) -> Self {
        let Some(grant) = grant else {
            let named = named(recipe, origin, |_| true);
            let linked = if is_compiled { Vec::new() } else { linked(recipe, origin, &named, None) };
            return Self { named, linked };
        };
        let project = project(origin);
        let is_own = |path: &Path| is_own(path, origin, project, grant);
        let named = named(recipe, origin, |path| is_own(path) || grant.can_read(path));
        let mut roots: Vec<_> = named.iter().map(|it| it.path.clone()).filter(|path| is_own(path)).collect();
        let linked = if is_compiled { Vec::new() } else { linked(recipe, origin, &named, Some(grant)) };
        let is_whole = !is_compiled && !is_shared(origin);
        let is_covered = |path: &Path| is_whole && path.starts_with(origin) && !path.is_symlink();
        let others = linked.iter().filter(|path| !is_covered(path) && (is_package(path) || is_own(path)));
        roots.extend(others.cloned().chain(is_whole.then(|| origin.into())));
        grant.allow_neighbours(roots);
        Self { named, linked }
    }
}

/// The folder within which a source may name modules: its repository, or else the folder above its own.
fn project(origin: &Path) -> &Path {
    let folders: Vec<_> = origin.ancestors().take_while(|folder| !is_shared(folder)).collect();
    folders.iter().find(|folder| folder.join(".git").exists()).or(folders.get(1)).unwrap_or(&origin)
}

/// Whether a path is a module of the source's project, or a folder that may hold some.
fn is_own(path: &Path, origin: &Path, project: &Path, grant: &Grant) -> bool {
    let is_hidden = |path: &Path| {
        let common = path.iter().zip(origin).take_while(|(ours, its)| ours == its).count();
        path.iter().skip(common).any(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let Some(real) = path.canonicalize().ok().filter(|real| !is_hidden(real) && !is_hidden(path)) else {
        return false;
    };
    path.starts_with(project)
        && match real.is_dir() {
            // Among unrelated things, only a folder with modules at its top is a package.
            true if is_shared(origin) => !is_shared(&real) && entries(&real).any(|it| grant.is_module(&it)),
            true => !is_shared(&real),
            false => grant.is_module(&real),
        }
}

/// Node.js looks for these in every folder above a source.
const PACKAGES: [&str; 2] = ["node_modules", "package.json"];

fn is_package(path: &Path) -> bool {
    PACKAGES.iter().any(|name| path.ends_with(name)) && !path.is_symlink()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn read(path: &Path) -> Option<Vec<u8>> {
    fs::metadata(path).ok().filter(|about| about.is_file() && about.len() <= MOST_BYTES)?;
    fs::read(path).ok()
}

/// The permitted files that a source names, and those that they name in turn.
///
/// Every language has its own rules, so this takes whatever looks like a path and is one. A file too many costs
/// only a needless compilation when it changes.
fn named(recipe: &Recipe, origin: &Path, is_permitted: impl Fn(&Path) -> bool) -> Vec<Neighbour> {
    let mut seen: HashSet<_> = recipe.sources().map(|(name, _)| origin.join(name)).collect();
    let mut neighbours: Vec<Neighbour> = Vec::new();
    let mut paths: BTreeSet<_> = recipe
        .sources()
        .flat_map(|(name, text)| paths_in(recipe, text, &origin.join(name), origin))
        .collect();
    for searched in 0..MOST_FILES {
        for path in paths.into_iter().filter(|path| seen.insert(path.clone())) {
            if path.is_file()
                && is_permitted(&path)
                && let Some(text) = read(&path)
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

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter)).map(String::from)
}

fn is_named(path: &Path, words: &HashSet<String>) -> bool {
    path.file_stem().and_then(OsStr::to_str).is_some_and(|stem| words.contains(stem))
}

/// The entries of a folder that these words name, and those that the modules among them name in turn.
fn named_entries(folder: &Path, mut names: HashSet<String>, grant: &Grant) -> Vec<PathBuf> {
    let mut others: Vec<_> = entries(folder).collect();
    let mut found: Vec<_> =
        others.extract_if(.., |path| is_named(path, &names) || is_package(path)).collect();
    for searched in 0..MOST_FILES {
        let Some(next) = found.get(searched) else { break };
        if let Some(text) = grant.is_module(next).then(|| read(next)).flatten() {
            names.extend(words(&String::from_utf8_lossy(&text)));
            found.extend(others.extract_if(.., |path| is_named(path, &names)));
        }
    }
    found
}

/// All the entries beside the source, and a few above it. In a shared folder a confined source gets those it names.
fn linked(recipe: &Recipe, origin: &Path, named: &[Neighbour], grant: Option<&Grant>) -> Vec<PathBuf> {
    let text = recipe.source_text();
    let names: HashSet<_> = words(&text).collect();
    let mut paths: Vec<_> = match grant.filter(|_| is_shared(origin)) {
        Some(grant) => named_entries(origin, names.clone(), grant),
        None => {
            let is_wanted =
                |(number, path): &(usize, PathBuf)| *number < MOST_FILES || is_named(path, &names);
            entries(origin).enumerate().filter(is_wanted).map(|(_, path)| path).collect()
        }
    };
    for folder in origin.ancestors().skip(1) {
        paths.extend(PACKAGES.map(|name| folder.join(name)).into_iter().filter(|it| it.exists()));
        paths.extend(
            named
                .iter()
                .filter_map(|it| Some(folder.join(it.path.strip_prefix(folder).ok()?.iter().next()?))),
        );
        if text.contains("..") {
            paths.extend(entries(folder).filter(|path| is_named(path, &names)));
        }
    }
    // The copy has real folders on the way to the source.
    paths.retain(|path| !origin.starts_with(path));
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
