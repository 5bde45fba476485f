//! What is the same for every run of a program.

use std::ffi::OsString;
use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use niblick_base::Data;

use crate::environment::Environment;
use crate::folder::Temporary;
use crate::sandbox::{Access, REAL};

#[derive(Debug)]
pub(crate) struct Launch {
    /// What messages call the program.
    pub name: String,
    /// The program and its arguments. Never empty.
    pub words: Vec<OsString>,
    pub environment: Environment,
    pub directory: Directory,
    /// Files that it finds in the scratch folder, by their paths there.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The folders that hold our copy of its source, and that held it when it was compiled.
    pub folders: Vec<PathBuf>,
    pub confinement: Option<Confinement>,
    /// The file that records the paths which it opens. Every confined program has one.
    pub trace: Option<PathBuf>,
    /// Whether the trace also records the paths which it only looks up.
    pub traces_lookups: bool,
    pub workspace: Arc<Temporary>,
}

/// Where a program runs.
#[derive(Debug)]
pub(crate) enum Directory {
    /// Where the referee does.
    Ours,
    /// In a folder that is emptied for each run.
    Scratch,
    At(PathBuf),
}

#[derive(Debug)]
pub(crate) struct Confinement {
    /// What it may read and write, besides the folders of its worker.
    pub access: Access,
    /// Whether it may only read its scratch folder.
    pub is_read_only: bool,
    /// A writable folder where tools keep their caches.
    pub cache: PathBuf,
    /// The bytes that its writable folders held before it first ran.
    pub disk_usage: u64,
    /// The folder that stands for `/` in the copy of its source's folder.
    pub mirror: Option<PathBuf>,
    /// The variables that its source names, and that we have but it does not.
    pub dropped_variables: Vec<String>,
    /// Its first run.
    pub example: OnceLock<Example>,
}

impl Launch {
    /// Whether no run can change the files that it finds in the scratch folder.
    pub fn keeps_files(&self) -> bool {
        self.files.is_empty() || self.confinement.as_ref().is_some_and(|it| it.is_read_only)
    }

    /// A message of the program, with files named as the user knows them and not by our copies.
    pub fn without_folders(&self, message: &[u8]) -> String {
        if message.is_empty() {
            return String::new();
        }
        let message = String::from_utf8_lossy(message).replace(&format!("{REAL}/"), "/");
        self.folders
            .iter()
            .fold(message, |message, folder| message.replace(&*folder.join("").to_string_lossy(), ""))
    }

    /// Remembers the program's first run, which is made again to find what confinement has hidden from it.
    pub fn note_run(&self, example: impl FnOnce() -> Example) {
        if let Some(confinement) = &self.confinement {
            confinement.example.get_or_init(example);
        }
    }
}

/// How much of the example's input is kept.
const REPLAY_INPUT: u64 = 64 << 10;

/// One run of a program that can be made again.
#[derive(Debug)]
pub(crate) struct Example {
    pub words: Vec<OsString>,
    pub input: Data,
    pub memory: Option<u64>,
}

impl Example {
    pub fn new(words: &[OsString], input: &Data, memory: Option<u64>) -> Self {
        let mut start = Vec::new();
        let _ = input.reader().and_then(|input| input.take(REPLAY_INPUT).read_to_end(&mut start));
        Self { words: words.into(), input: start.into(), memory }
    }
}
