//! Compiled programs, kept by all that went into them.
//!
//! An entry's name is a hash of what we gave the compiler. Its [`Manifest`] lists what the compiler found by itself.
//! The cache may be deleted at any time, or be impossible to write, so nothing here is an error.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use sha2::{Digest, Sha256};

use super::manifest::Manifest;
use crate::folder::{self, Links};

/// When the cache exceeds this many bytes, the least recently used programs are removed.
const LIMIT: u64 = 512 << 20;

/// An entry's file that holds its size, and whose time is that of its last use.
const STAMP: &str = "size";

const MANIFEST: &str = "manifest";

/// An entry's file that holds the folder in which it was compiled, which its messages may name.
const FOLDER: &str = "folder";

fn cache(part: impl AsRef<Path>) -> Option<PathBuf> {
    let folder = dirs::cache_dir()?.join("niblick").join(part);
    fs::create_dir_all(&folder).and_then(|()| folder.canonicalize()).ok()
}

/// Where a language's confined compiler keeps its own cache.
pub(super) fn for_tool(language: &str) -> Option<PathBuf> {
    cache(Path::new("tools").join(language.replace(std::path::is_separator, "-")))
}

/// The place of one compiled program.
pub(super) struct Entry(Option<PathBuf>);

impl Entry {
    /// `key` is all that the compiler is given.
    pub fn new<'a>(key: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut hash = Sha256::new();
        for part in key {
            hash.update((part.len() as u64).to_le_bytes());
            hash.update(part);
        }
        Self(cache("programs").map(|programs| programs.join(format!("{:x}", hash.finalize()))))
    }

    /// The entry's own build folder and the text of its manifest, if it is in the cache and up to date.
    pub fn find(&self) -> Option<(PathBuf, String)> {
        let entry = self.0.as_ref()?;
        let manifest = self.read(MANIFEST).filter(|text| Manifest::is_up_to_date(text))?;
        let _ = fs::File::open(entry.join(STAMP)).and_then(|stamp| stamp.set_modified(SystemTime::now()));
        Some((entry.join("build"), manifest))
    }

    /// Copies the program into a folder, if it is found and whole. Returns the folder in which it was compiled.
    pub fn fetch(&self, build: &Path) -> Option<PathBuf> {
        let size = folder::copy(&self.find()?.0, build, Links::Refuse).ok().map(|size| size.to_string());
        let folder = self.read(FOLDER).filter(|_| size.is_some() && size == self.read(STAMP));
        if folder.is_none() {
            let _ = folder::empty(build);
        }
        folder.map(Into::into)
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.as_ref()?.join(name)).ok()
    }

    pub fn store(&self, build: &Path, compiled_in: &Path, manifest: &Manifest) {
        let store = |entry: &PathBuf| -> io::Result<()> {
            let programs = entry.parent().ok_or(io::ErrorKind::NotFound)?;
            // Made under another name, so that no other run can find half of it.
            let draft = tempfile::tempdir_in(programs)?;
            let size = folder::copy(build, &draft.path().join("build"), Links::Refuse)?;
            fs::write(draft.path().join(STAMP), size.to_string())?;
            fs::write(draft.path().join(MANIFEST), manifest.text())?;
            fs::write(draft.path().join(FOLDER), &*compiled_in.to_string_lossy())?;
            let _ = fs::remove_dir_all(entry);
            fs::rename(draft.path(), entry)?;
            trim(programs, LIMIT)
        };
        let _ = self.0.as_ref().map(store);
    }
}

fn trim(programs: &Path, limit: u64) -> io::Result<()> {
    let about = |entry: fs::DirEntry| {
        let stamp = entry.path().join(STAMP);
        let size: u64 = fs::read_to_string(&stamp).ok()?.parse().ok()?;
        Some((fs::metadata(stamp).ok()?.modified().ok()?, size, entry.path()))
    };
    let mut entries: Vec<_> = fs::read_dir(programs)?.flatten().filter_map(about).collect();
    entries.sort();
    let mut total = 0;
    for (_, size, path) in entries.into_iter().rev() {
        total += size;
        if total > limit {
            fs::remove_dir_all(path)?;
        }
    }
    Ok(())
}

#[test]
fn the_programs_that_were_used_longest_ago_make_way() {
    let programs = tempfile::tempdir().unwrap();
    for (name, age) in [("new", 1), ("oldest", 9), ("old", 5)] {
        let stamp = programs.path().join(name).join(STAMP);
        folder::write(&stamp, b"40").unwrap();
        let used = SystemTime::now() - std::time::Duration::from_secs(age);
        fs::File::options().write(true).open(stamp).unwrap().set_modified(used).unwrap();
    }
    trim(programs.path(), 100).unwrap();
    assert_eq!(["new", "old", "oldest"].map(|name| programs.path().join(name).exists()), [true, true, false]);
}
