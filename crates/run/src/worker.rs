//! A place where one program runs at a time: a launcher, with a scratch folder.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::environment::{self, Variable};
use crate::error::Context;
use crate::folder::{self, Links, Temporary};
use crate::system::{Launcher, Spawn};
use crate::{Argument, Error, Input};

/// The most that is read of each file that a program leaves for its caller.
const FILE_KEPT: u64 = 64 << 10;

/// What is the same for every run of a program.
#[derive(Debug)]
pub(crate) struct Launch {
    /// The program and its arguments. Never empty.
    pub words: Vec<OsString>,
    pub variables: Vec<Variable>,
    pub directory: Directory,
    /// Files that it finds in the scratch folder, by their paths there.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub confinement: Option<Confinement>,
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

/// Where a confined program may write, besides its scratch folder.
#[derive(Debug)]
pub(crate) struct Confinement {
    /// Where tools keep their caches.
    pub cache: PathBuf,
    pub others: Vec<PathBuf>,
}

pub(crate) struct Worker {
    pub launcher: Launcher,
    launch: Arc<Launch>,
    /// Holds the scratch folder, and the files that a run is given.
    home: PathBuf,
    scratch: PathBuf,
}

impl Worker {
    pub fn start(launch: &Arc<Launch>) -> Result<Self, Error> {
        let home = launch.workspace.folder("worker").context("cannot make a scratch folder")?;
        let scratch = home.join("scratch");
        fs::create_dir(&scratch).context("cannot make a scratch folder")?;
        let writable = launch.confinement.as_ref().map(|confinement| {
            [&scratch, &confinement.cache].into_iter().chain(&confinement.others).cloned().collect::<Vec<_>>()
        });
        let launcher = Launcher::start(writable.as_deref()).context("cannot start a supervisor")?;
        Ok(Self { launcher, launch: Arc::clone(launch), home, scratch })
    }

    /// Removes what the last run wrote, so that no run depends on which came before it.
    pub fn reset(&self) -> Result<(), Error> {
        folder::empty(&self.scratch).context("cannot empty a scratch folder")?;
        let mut files = self.launch.files.iter();
        files
            .try_for_each(|(path, bytes)| folder::write(&self.scratch.join(path), bytes))
            .context("cannot fill a scratch folder")
    }

    /// Where long output is kept, which may be for longer than this worker lasts.
    pub fn workspace(&self) -> Arc<Temporary> {
        Arc::clone(&self.launch.workspace)
    }

    /// The order to start these words as the program is started.
    pub fn spawn(&self, words: Vec<OsString>, memory: Option<u64>) -> Spawn {
        let confinement = self.launch.confinement.as_ref();
        let mut variables: Vec<_> = environment::plain().collect();
        variables
            .extend(confinement.into_iter().flat_map(|it| environment::confined(&self.scratch, &it.cache)));
        variables.push(environment::java(memory, confinement.map(|_| &*self.scratch)));
        variables.extend(self.launch.variables.iter().cloned());
        let directory = match &self.launch.directory {
            Directory::Ours => None,
            Directory::Scratch => Some(self.scratch.clone().into()),
            Directory::At(folder) => Some(folder.into()),
        };
        Spawn { words, variables, directory, memory, subreaper: false }
    }

    /// The path of a regular file that holds the input.
    pub fn file(&self, name: &str, input: Input) -> Result<PathBuf, Error> {
        let write = || match input {
            Input::File(path) => std::path::absolute(path),
            Input::Bytes(bytes) => {
                // A new file, since the last run may have changed the old one's mode.
                let path = self.home.join(name);
                let _ = fs::remove_file(&path);
                fs::write(&path, bytes).map(|()| path)
            }
        };
        write().context("cannot write a program's input")
    }

    pub fn arguments(&self, arguments: &[Argument]) -> Result<Vec<OsString>, Error> {
        let mut words = Vec::new();
        for argument in arguments {
            match *argument {
                Argument::Text(text) => words.push(text.into()),
                Argument::File(input) => {
                    words.push(self.file(&format!("argument-{}", words.len()), input)?.into())
                }
                Argument::Folder => {
                    fs::create_dir_all(self.given_folder()).context("cannot make a folder for a program")?;
                    // The path ends with a slash, since some programs append a file's name without one.
                    words.push(self.given_folder().join("").into());
                }
                Argument::Files(from) => {
                    folder::copy(from, &self.scratch, Links::Follow)
                        .context(format_args!("cannot copy {}", from.display()))?;
                }
            }
        }
        Ok(words)
    }

    fn given_folder(&self) -> PathBuf {
        self.scratch.join("feedback")
    }

    /// The start of each file in the folder that a run was given.
    pub fn files_left(&self) -> Vec<(String, Vec<u8>)> {
        let read = |path: &Path| -> io::Result<Vec<u8>> {
            let mut bytes = Vec::new();
            File::open(path)?.take(FILE_KEPT).read_to_end(&mut bytes).map(|_| bytes)
        };
        let entries = fs::read_dir(self.given_folder()).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
            .filter_map(|entry| Some((entry.file_name().into_string().ok()?, read(&entry.path()).ok()?)))
            .collect()
    }
}
