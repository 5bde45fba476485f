//! Reads the files of a package, which is untrusted.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use crate::files::read_text;
use niblick_base::{Context, Error};

/// The most bytes in all the files of one program.
const PROGRAM_BYTES: u64 = 64 << 20;

/// Files by their paths in a program's folder.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// A link could hand any of the user's files to the package's programs, or print it in a report. So it may lead only
/// within the package, to what its Git repository shows, or to what the user has made `readable`.
pub fn refuse_outward_links(root: &Path, readable: &[PathBuf]) -> Result<(), Error> {
    let real_root = root.canonicalize().reading(root)?;
    let mut allowed = Vec::from_iter(readable.iter().flat_map(|path| path.canonicalize()));
    allowed.push(real_root.clone());
    // Some people keep their whole home folder in Git.
    let home = env::home_dir().and_then(|home| home.canonicalize().ok()).unwrap_or_default();
    let mut above = real_root.ancestors().take_while(|folder| !home.starts_with(folder));
    let repository = above.find(|folder| folder.join(".git").exists());
    let is_allowed = |real: &Path| {
        let inside = repository.and_then(|repository| real.strip_prefix(repository).ok());
        inside.is_some_and(|inside| inside.iter().all(|name| !name.as_encoded_bytes().starts_with(b".")))
            || allowed.iter().any(|folder| real.starts_with(folder))
    };

    // A folder outside the package may have links of its own.
    let (mut waiting, mut seen) = (vec![root.to_owned()], BTreeSet::new());
    while let Some(folder) = waiting.pop() {
        for entry in WalkDir::new(&folder).min_depth(1) {
            let link = entry.reading(&folder)?;
            let Some(target) = link.path_is_symlink().then(|| link.path().canonicalize().ok()).flatten()
            else {
                continue;
            };
            // A folder above the package also holds hidden files.
            if !is_allowed(&target) || real_root.starts_with(&target) && !allowed.contains(&target) {
                return Err(Error::OutwardLink { link: link.into_path(), target });
            }
            if target.is_dir() && !target.starts_with(&real_root) && seen.insert(target) {
                waiting.push(link.into_path());
            }
        }
    }
    Ok(())
}

/// The last part of a path.
pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Whether the format allows a name. Files with any other are no part of a package.
pub fn is_part(path: &Path) -> bool {
    let name = name(path);
    // The format's own table of languages has this extension.
    let name = name.strip_suffix(".c++").unwrap_or(&name);
    !name.starts_with(['.', '-'])
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_.-".contains(letter))
        && name != "__pycache__"
}

/// Whether a file that lies among programs is a document or a header.
pub fn is_no_program(path: &Path) -> bool {
    let is = |part: Option<&OsStr>, names: &str| {
        part.is_some_and(|part| names.split(' ').any(|name| part.eq_ignore_ascii_case(name)))
    };
    path.is_file()
        && (is(path.file_stem(), "readme license")
            || is(path.extension(), "md txt rst pdf tex html yaml h hpp"))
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

/// Warns of the tests, submissions and validators that are ignored for their names.
pub fn warn_of_names(root: &Path, warnings: &mut Vec<String>) {
    for folder in
        ["data", "submissions", "input_validators", "output_validators", "output_validator", "include"]
    {
        let mut walk = WalkDir::new(root.join(folder)).min_depth(1).sort_by_file_name().into_iter();
        while let Some(Ok(entry)) = walk.next() {
            if is_part(entry.path()) {
                continue;
            }
            let name = name(entry.path());
            if !name.starts_with('.') && name != "__pycache__" && !name.ends_with(".ans") {
                let rule = "the format's names have only letters, digits, `_`, `.` and `-`";
                warnings.push(format!("{} is ignored: {rule}", entry.path().display()));
            }
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
        }
    }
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
