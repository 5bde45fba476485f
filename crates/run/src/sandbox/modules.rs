//! Folders in which a program may read code, and no other files.

use std::ffi::OsStr;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// The extensions of compiled libraries.
const LIBRARIES: [&str; 3] = ["so", "a", "jar"];

/// Package managers fill these folders, so all their files count as modules.
const PACKAGE_FOLDERS: [&str; 3] = ["node_modules", "site-packages", "dist-packages"];

/// How a C++ header without an extension starts, such as `atcoder/all`.
const HEADER_STARTS: [&str; 6] = ["#include", "#if", "#pragma", "#define", "//", "/*"];

/// The modules and headers at or below some paths. Hidden files and folders are never among them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Modules {
    /// The paths as they were given, and as they are without symbolic links.
    #[serde(with = "super::paths")]
    pub(super) roots: Vec<PathBuf>,
    pub(super) extensions: Vec<String>,
}

impl Modules {
    pub fn new(roots: impl IntoIterator<Item = PathBuf>, extensions: Vec<String>) -> Self {
        let both = |root: PathBuf| root.canonicalize().map(|real| [root, real]);
        let mut roots: Vec<_> = roots.into_iter().flat_map(both).flatten().collect();
        roots.dedup();
        Self { roots, extensions }
    }

    pub fn libraries(roots: impl IntoIterator<Item = PathBuf>) -> Self {
        Self::new(roots, LIBRARIES.map(String::from).into())
    }

    #[cfg(target_os = "linux")]
    pub fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }

    /// Whether a path without symbolic links is a module, or a folder that holds one and so may be listed.
    pub fn contains(&self, real: &Path) -> bool {
        let is_visible = |below: &Path| below.iter().all(|name| !name.as_encoded_bytes().starts_with(b"."));
        let mut below = self.roots.iter().filter_map(|root| real.strip_prefix(root).ok()).peekable();
        if below.peek().is_some() && real.iter().any(|name| PACKAGE_FOLDERS.iter().any(|it| name == *it)) {
            return true;
        }
        below.any(is_visible)
            && match fs::read_dir(real) {
                Ok(entries) => {
                    self.roots.iter().any(|root| root == real)
                        || entries.flatten().any(|entry| self.is_module(&entry.path()))
                }
                Err(_) => self.is_module(real),
            }
    }

    /// Whether a file is of a kind that the language imports.
    pub fn is_module(&self, file: &Path) -> bool {
        let has = |extension: &str| self.extensions.iter().any(|own| own.eq_ignore_ascii_case(extension));
        match file.file_name().and_then(OsStr::to_str).map(|name| (name, name.rsplit_once('.'))) {
            Some(("package.json", _)) => has("js"),
            // A library's version follows its extension, as in `libgmp.so.10`.
            Some((name, Some((_, extension)))) => has(extension) || name.contains(".so.") && has("so"),
            Some((_, None)) => has("hpp") && is_header(file),
            None => false,
        }
    }
}

fn is_header(file: &Path) -> bool {
    let mut start = Vec::new();
    // Opening a named pipe would wait for a writer.
    file.is_file()
        && fs::File::open(file).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
        && HEADER_STARTS.iter().any(|word| start.trim_ascii_start().starts_with(word.as_bytes()))
}

#[test]
fn only_code_that_is_not_hidden_is_a_module() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path().canonicalize().unwrap();
    let modules = Modules::new([folder.clone()], vec!["hpp".into(), "so".into()]);
    for (name, text, expected) in [
        ("a.hpp", "", true),
        ("deep/er/a.HPP", "", true),
        ("libgmp.so.10", "", true),
        ("atcoder/all", "\n#include <atcoder/dsu>", true),
        ("node_modules/a/.data.txt", "", true),
        ("id_rsa", "-----BEGIN", false),
        ("notes.txt", "#include", false),
        (".env", "", false),
        (".git/a.hpp", "", false),
        ("package.json", "", false),
        ("test/1.out", "", false),
    ] {
        crate::folder::write(&folder.join(name), text.as_bytes()).unwrap();
        assert_eq!(modules.contains(&folder.join(name)), expected, "{name}");
    }
    assert_eq!(["", "atcoder", "test"].map(|name| modules.contains(&folder.join(name))), [true, true, false]);
    assert!(!modules.contains(&folder.with_file_name("a.hpp")));
}
