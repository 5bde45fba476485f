use std::path::{Path, PathBuf};

use crate::Language;

/// A source, and how to build it.
#[derive(Clone, Debug, Default)]
pub struct Recipe<'a> {
    /// The file's name, which messages show.
    pub name: PathBuf,
    /// The whole program.
    pub text: Vec<u8>,
    /// The folder that it lies in, whose files it may import or include.
    pub origin: Option<&'a Path>,
    /// More files to put beside it, by their names.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// Whether those files are all parts of it: compiled with it, and present where it runs.
    pub is_whole_folder: bool,
    /// Its language.
    pub language: Option<&'a Language>,
    /// The words that run it in place of the language's own, with `{}` for the file. One of the two is needed.
    pub command: Option<&'a [String]>,
    /// Flags for the compiler, or else the interpreter.
    pub flags: Vec<String>,
    /// Whether to build it as contest judges do.
    pub optimize: bool,
    /// Whether it and its compiler are confined.
    pub confined: bool,
}
