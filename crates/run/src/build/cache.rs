//! Compiled programs, kept by all that went into them.
//!
//! The cache may be deleted at any time, or be impossible to write, so nothing here is an error.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use sha2::{Digest, Sha256};

use super::Recipe;
use super::neighbours::Neighbour;
use crate::folder::{self, Links};

/// The programs that were used longest ago make way beyond this many bytes.
const LIMIT: u64 = 512 << 20;

/// These tell a compiler where to look, or which one to be.
const VARIABLES: [&str; 7] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "CLASSPATH",
    "RUSTUP_TOOLCHAIN",
    "GOFLAGS",
];

/// An entry's file that holds its size, and whose time is that of its last use.
const STAMP: &str = "size";

fn cache(part: &str) -> Option<PathBuf> {
    let folder = dirs::cache_dir()?.join("niblick").join(part);
    fs::create_dir_all(&folder).and_then(|()| folder.canonicalize()).ok()
}

/// Where confined compilers keep their own caches.
pub(super) fn for_tools() -> Option<PathBuf> {
    cache("tools")
}

/// The place of one compiled program.
pub(super) struct Entry(Option<PathBuf>);

impl Entry {
    pub fn new(recipe: &Recipe, command: &[String], compiler: &Path, neighbours: &[Neighbour]) -> Self {
        let mut hash = Sha256::new();
        let mut add = |bytes: &[u8]| {
            hash.update((bytes.len() as u64).to_le_bytes());
            hash.update(bytes);
        };
        let real = compiler.canonicalize().unwrap_or_else(|_| compiler.into());
        let version = fs::metadata(&real).map(|about| (about.len(), about.modified().ok())).ok();
        let variables = VARIABLES.map(env::var_os);
        add(format!("{:?}", (command, real, version, variables, &recipe.name, recipe.confined)).as_bytes());
        add(&recipe.text);
        let own = recipe.files.iter().map(|(name, text)| (name, text));
        for (path, text) in own.chain(neighbours.iter().map(|it| (&it.path, &it.text))) {
            add(path.as_os_str().as_encoded_bytes());
            add(text);
        }
        Self(cache("programs").map(|programs| programs.join(format!("{:x}", hash.finalize()))))
    }

    /// Copies the program into a folder, if it is in the cache and whole.
    pub fn fetch(&self, build: &Path) -> bool {
        let fetch = |entry: &PathBuf| -> io::Result<bool> {
            let size = fs::read_to_string(entry.join(STAMP))?;
            let _ = fs::File::open(entry.join(STAMP)).and_then(|stamp| stamp.set_modified(SystemTime::now()));
            Ok(folder::copy(&entry.join("build"), build, Links::Refuse)?.to_string() == size)
        };
        let fetched = self.0.as_ref().is_some_and(|entry| fetch(entry).unwrap_or(false));
        if !fetched {
            let _ = folder::empty(build);
        }
        fetched
    }

    pub fn store(&self, build: &Path) {
        let store = |entry: &PathBuf| -> io::Result<()> {
            let programs = entry.parent().ok_or(io::ErrorKind::NotFound)?;
            // Made under another name, so that no other run can find half of it.
            let draft = tempfile::tempdir_in(programs)?;
            let size = folder::copy(build, &draft.path().join("build"), Links::Refuse)?;
            fs::write(draft.path().join(STAMP), size.to_string())?;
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
