//! Reading a stranger's folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use crate::files::read_text;
use niblick_base::{Context, Error};

/// The most bytes in all the files of one program.
const PROGRAM_BYTES: u64 = 64 << 20;

/// Files by their paths in a program's folder.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// A link could hand any of the user's files to the package's programs, or print it in a report.
pub fn refuse_outward_links(root: &Path) -> Result<(), Error> {
    let real_root = root.canonicalize().reading(root)?;
    for entry in WalkDir::new(root).min_depth(1) {
        let entry = entry.reading(root)?;
        if entry.path_is_symlink()
            && entry.path().canonicalize().is_ok_and(|real| !real.starts_with(&real_root))
        {
            return Err(Error::Problem(format!(
                "{} is a link that leads out of the package",
                entry.path().display()
            )));
        }
    }
    Ok(())
}

/// The last part of a path.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Files whose names start with a dot or a dash are no part of a package.
pub fn is_part(path: &Path) -> bool {
    !name(path).starts_with(['.', '-']) && name(path) != "__pycache__"
}

/// The entries of a folder in order, or none if there is no such folder.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.reading(folder)?;
    entries.retain(|path| is_part(path));
    entries.sort();
    Ok(entries)
}

/// The files of a program, which is a file or a folder.
pub fn of_program(program: &Path, constants: &Constants) -> Result<Files, Error> {
    let mut files = Files::new();
    let mut size = 0;
    for entry in
        WalkDir::new(program).follow_links(true).into_iter().filter_entry(|entry| is_part(entry.path()))
    {
        let entry = entry.reading(program)?;
        if !entry.file_type().is_file() {
            continue;
        }
        size += entry.metadata().reading(entry.path())?.len();
        if size > PROGRAM_BYTES {
            return Err(Error::Problem(format!(
                "{} is over the limit of 64 MiB for a program",
                program.display()
            )));
        }
        let bytes = fs::read(entry.path()).reading(entry.path())?;
        let bytes = String::from_utf8(bytes)
            .map_or_else(|binary| binary.into_bytes(), |text| constants.fill(text).into());
        let inside = entry.path().strip_prefix(program).ok().filter(|_| entry.depth() > 0);
        files.insert(inside.map_or(entry.file_name().into(), Path::to_owned), bytes);
    }
    Ok(files)
}

/// The values that stand for `{{name}}` in programs and settings.
#[derive(Debug, Default)]
pub struct Constants(pub Vec<(String, String)>);

impl Constants {
    fn fill(&self, text: String) -> String {
        self.0.iter().fold(text, |text, (name, value)| text.replace(&format!("{{{{{name}}}}}"), value))
    }
}

/// A file of settings, or the defaults if it is empty or missing.
pub fn yaml<T: DeserializeOwned + Default>(path: &Path, constants: &Constants) -> Result<T, Error> {
    if !path.is_file() {
        return Ok(T::default());
    }
    let text = constants.fill(read_text(path)?);
    // Flow nesting this deep is no setting, and would take the parser quadratic time.
    if text.len() > 256 << 10 || text.matches(['[', '{']).count() > 5000 {
        return Err(Error::Problem(format!("{} is too large for a file of settings", path.display())));
    }
    serde_yaml_ng::from_str::<Option<T>>(&text).map(Option::unwrap_or_default).map_err(|error| {
        let (line, column) = error.location().map_or((1, 1), |place| (place.line(), place.column()));
        let message = error.to_string().replacen(&format!(" at line {line} column {column}"), "", 1);
        // An error at the very end is shown on the last line.
        let error = niblick_text::Error::new(line.min(text.lines().count().max(1)), column, message);
        Error::bad_text(path, text.clone(), error)
    })
}

/// Warns of each key that the format does not have.
pub fn warn_of_keys<'a>(
    path: &Path,
    keys: impl IntoIterator<Item = &'a String>,
    known: &str,
    warnings: &mut Vec<String>,
) {
    let unknown = keys.into_iter().filter(|key| !known.split_whitespace().any(|known| known == *key));
    warnings.extend(
        unknown.map(|key| format!("{} has the unknown key `{key}`, which is ignored", path.display())),
    );
}
