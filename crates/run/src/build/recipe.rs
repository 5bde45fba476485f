use std::path::{Path, PathBuf};

use crate::Language;

/// A source, and how to build it.
#[derive(Clone, Debug, Default)]
pub struct Recipe<'a> {
    /// The file's name, which messages show.
    pub name: PathBuf,
    /// The whole program.
    pub text: Vec<u8>,
    /// The folder that it lies in, whose modules and headers it may use.
    pub origin: Option<&'a Path>,
    /// Whether it comes from a post or a link, and so may use none of the user's modules.
    pub is_posted: bool,
    /// More files to put beside it, by their names.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// Whether those files are all parts of it: compiled with it, and present where it runs. If not, it is a driver
    /// that loads them.
    pub is_whole_folder: bool,
    /// What it finds and may do where it runs.
    pub working_folder: WorkingFolder,
    /// Its language.
    pub language: Option<&'a Language>,
    /// The words that run it in place of the language's own, with `{}` for the file. One of the two is needed.
    pub command: Option<&'a [String]>,
    /// Whether the user gave that command. If it is the source's own, the files that it names stay private.
    pub is_users_command: bool,
    /// The source's own flags for the compiler, or else the interpreter.
    pub flags: Vec<String>,
    /// Whether to build it as contest judges do.
    pub optimize: bool,
    /// Whether to build it with its language's sanitizers.
    pub sanitize: bool,
    /// Whether it and its compiler are confined.
    pub confined: bool,
}

/// The folder in which a source's program runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WorkingFolder {
    /// It may write there.
    #[default]
    Scratch,
    /// It also finds its source there.
    WithSource,
    /// It finds its source there, and may only read if it is confined.
    ReadOnly,
}

impl Recipe<'_> {
    /// The names and texts of its files, without a driver.
    pub(super) fn sources(&self) -> impl Iterator<Item = (&PathBuf, &Vec<u8>)> {
        let is_driver = !self.files.is_empty() && !self.is_whole_folder;
        let main = (!is_driver).then_some((&self.name, &self.text));
        main.into_iter().chain(self.files.iter().map(|(name, text)| (name, text)))
    }

    /// All those texts, one after another.
    pub(super) fn source_text(&self) -> String {
        Vec::from_iter(self.sources().map(|(_, text)| String::from_utf8_lossy(text))).join("\n")
    }
}
