//! What niblick knows of a language.

mod table;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer};

/// How to know, compile and run one language.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    /// What users call it, in lower case.
    pub name: String,
    /// As in the heading of a post.
    pub title: String,
    /// Other names for it.
    pub aliases: Vec<String>,
    /// Without their dots.
    pub extensions: Vec<String>,
    /// The extensions of the other files that its sources may import or include.
    pub imports: Vec<String>,
    /// Other programs that take its flags, so that a `#!` line which names one of them is obeyed.
    pub stands_for: Vec<String>,
    /// The compiler's words, if it has one.
    #[serde(deserialize_with = "words")]
    pub compile: Vec<String>,
    /// Flags that choose a version of the language. If `compile` has one and refuses a source, the others are tried.
    pub standards: Vec<String>,
    /// The words that run it.
    #[serde(deserialize_with = "words")]
    pub run: Vec<String>,
    /// Other names under which its compiler, or else its interpreter, is installed.
    pub fallbacks: Vec<String>,
    /// Flags for the compiler, or else the interpreter, as contest judges give them.
    #[serde(deserialize_with = "words")]
    pub optimize: Vec<String>,
    /// The same, for the command that runs a compiled program.
    #[serde(deserialize_with = "words")]
    pub optimize_run: Vec<String>,
    /// The starts of a source's flags that go to the command which runs a compiled program, and not to the compiler.
    pub run_flags: Vec<String>,
    /// Flags for the compiler that make the program stop at undefined behaviour.
    #[serde(deserialize_with = "words")]
    pub sanitize: Vec<String>,
    /// Arguments that make the interpreter print its own path. What is on `PATH` is often a version manager's
    /// script, which costs several times as much as the case that it starts.
    #[serde(deserialize_with = "words")]
    pub locate: Vec<String>,
    /// Variables for its runs.
    pub env: BTreeMap<String, String>,
    /// The name of the code page in which it is scored.
    pub code_page: Option<String>,
    /// Flags that take code, and so are not free.
    pub code_flags: Vec<String>,
    /// Whether a bare name in the source, such as `util`, makes the compiler read a file beside it.
    pub modules: bool,
    /// Whether its interpreter is a Python 3 that can be started once and forked.
    pub warm: bool,
}

/// A command, quoted as for a shell.
fn words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    shlex::split(&String::deserialize(deserializer)?)
        .ok_or_else(|| serde::de::Error::custom("a quotation is not closed"))
}

impl Language {
    /// Whether it takes the same flags as this program.
    pub fn takes_flags_of(&self, program: &str) -> bool {
        versionless(program).any(|name| self.is_called(&name) || self.stands_for.contains(&name))
    }

    /// Whether its files may be named so.
    pub fn has_extension_of(&self, path: &Path) -> bool {
        // Compilers take a capital `.C` for C++.
        self.extensions.contains(&extension(path))
            || self.name == "c++" && path.extension().is_some_and(|own| own == "C")
    }

    /// The program that must be installed to build it, or else to run it.
    pub fn tool(&self) -> &str {
        self.compile.first().or(self.run.first()).map_or("", String::as_str)
    }

    /// Where its tool is installed.
    pub fn find_tool(&self) -> Option<PathBuf> {
        // Java has a `jconsole` too.
        let is_javas = |path: &PathBuf| {
            path.file_stem().is_some_and(|stem| stem == "jconsole")
                && path.canonicalize().is_ok_and(|real| real.with_file_name("javac").exists())
        };
        let names = std::iter::once(self.tool()).chain(self.fallbacks.iter().map(String::as_str));
        names.flat_map(which::which_all).flatten().find(|path| !is_javas(path))
    }

    fn is_called(&self, name: &str) -> bool {
        self.name == name || self.aliases.iter().any(|alias| alias == name)
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A program's name, and then that with less and less of its version: `python2.7`, `python2.`, `python2`, `python`.
fn versionless(program: &str) -> impl Iterator<Item = String> {
    let name = Path::new(program).file_name().and_then(OsStr::to_str).unwrap_or_default();
    let name = name.trim_end_matches(".exe").to_lowercase();
    std::iter::successors(Some(name), |name| {
        name.strip_suffix(|last: char| last.is_ascii_digit() || last == '.').map(String::from)
    })
}
