//! An answer, and the steps that make it ready to run.

mod code_page;
mod language;
mod source;

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, iter, path};

pub use code_page::CodePage;
use language::Tool;
pub use source::Source;

use crate::run::{End, Launch, Pool, Run, Runner};
use crate::trial::clip;
use crate::{Error, Progress, Stage};

const PREPARATION_TIMEOUT: Duration = Duration::from_secs(120);

/// What is judged.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Answer {
    /// Source code, which is compiled if need be, confined, and scored.
    Source(Source),
    /// A program and its arguments, which run as they are.
    Command(Vec<OsString>),
}

/// Where an answer is made ready.
pub(crate) struct Workshop<'a> {
    /// Holds the program. Its compiler may write there, and its cases may not.
    pub folder: PathBuf,
    pub confined: bool,
    pub progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

impl Workshop<'_> {
    /// The words of the command that runs one case.
    pub fn prepare(&mut self, answer: &Answer) -> Result<Vec<OsString>, Error> {
        match answer {
            Answer::Source(source) => self.prepare_source(source),
            Answer::Command(words) if words.is_empty() => Err(Error::Usage("the command is empty".into())),
            Answer::Command(words) => Ok(words.clone()),
        }
    }

    fn prepare_source(&mut self, source: &Source) -> Result<Vec<OsString>, Error> {
        match (&source.template, source.known_language().map(|language| &language.tool)) {
            (Some(template), _) => {
                let file = self.write(source, false)?;
                Ok(template.iter().enumerate().map(|(index, word)| expand(word, index == 0, &file)).collect())
            }
            (None, Some(Tool::Interpreter { program, locate })) => {
                Ok(vec![self.locate(program, locate)?, self.write(source, false)?.into()])
            }
            (None, Some(Tool::Compiler { command, libraries })) => {
                let file = self.write(source, true)?;
                Ok(vec![self.compile(command, file, libraries)?.into()])
            }
            (None, None) => Err(Error::Usage(format!(
                "cannot tell the language of {} ({} bytes): name it with --lang, give its command with --run, \
                 or only score it with --score; a program that is ready to run goes after --",
                source.path.display(),
                source.score()?,
            ))),
        }
    }

    /// Writes the whole program under the source's own name, which error messages show and Java needs.
    fn write(&self, source: &Source, compiled: bool) -> Result<PathBuf, Error> {
        let file = self.folder.join(source.path.file_name().unwrap_or("answer".as_ref()));
        fs::create_dir_all(&self.folder)
            .and_then(|()| fs::write(&file, source.program(compiled)))
            .and_then(|()| make_executable(&file))
            .map_err(|cause| Error::io(format!("cannot write {}", file.display()), cause))?;
        Ok(file)
    }

    fn locate(&mut self, program: &str, arguments: &[&str]) -> Result<OsString, Error> {
        // None of the answer's code runs here, and a version manager needs the user's own folder and home.
        let words = iter::once(&program).chain(arguments).map(OsString::from).collect();
        let run = self.run_once(&Launch { words, ..Launch::default() })?;
        if run.end != End::Success {
            return Err(Error::CannotRun { program: program.into(), reason: run.complaint() });
        }
        let path = Path::new(run.stdout.trim());
        Ok(if path.is_absolute() && path.is_file() { path.into() } else { program.into() })
    }

    fn compile(&mut self, command: &[&str], file: PathBuf, libraries: &[&str]) -> Result<PathBuf, Error> {
        let program =
            file.with_added_extension(if cfg!(windows) { env::consts::EXE_EXTENSION } else { "out" });
        let mut words: Vec<OsString> = command.iter().map(OsString::from).collect();
        words.extend([file.into(), "-o".into(), program.clone().into()]);
        words.extend(libraries.iter().map(OsString::from));
        let launch = Launch { words, in_scratch: true, confined: self.confined, ..Launch::default() };
        let run = self.run_once(&launch)?;
        let messages = match run.end {
            End::Success => return Ok(program),
            End::Timeout => format!("the compiler took over {} s", PREPARATION_TIMEOUT.as_secs()),
            End::Failure { .. } | End::Flood => clip(&without_folder(&run.stderr, &self.folder), 4000),
        };
        Err(Error::Compilation { messages })
    }

    fn run_once(&mut self, launch: &Launch) -> Result<Run, Error> {
        let mut pool = Pool::start(launch, iter::once(self.folder.clone()), self.progress)?;
        let job = iter::once((String::new(), ()));
        pool.run(Stage::Preparing, PREPARATION_TIMEOUT, job, |(), run| ControlFlow::Break(run))?
            .ok_or(Error::Interrupted)
    }
}

/// A tool's messages, with files named as the user knows them and not by their temporary copies.
pub(crate) fn without_folder(messages: &str, folder: &Path) -> String {
    messages.replace(&*folder.join("").to_string_lossy(), "")
}

/// One word of the user's command. It will run in a scratch folder, so the files that it names get whole paths.
fn expand(word: &str, is_program: bool, file: &Path) -> OsString {
    let on_path = is_program && !word.contains(path::is_separator);
    match path::absolute(word) {
        Ok(whole) if !on_path && whole.is_file() => whole.into(),
        _ => word.split("{}").map(OsString::from).collect::<Vec<_>>().join(file.as_os_str()),
    }
}

/// So that `{}` alone can run a file by its `#!` line.
#[cfg(unix)]
fn make_executable(file: &Path) -> std::io::Result<()> {
    fs::set_permissions(file, std::os::unix::fs::PermissionsExt::from_mode(0o700))
}

#[cfg(not(unix))]
fn make_executable(_: &Path) -> std::io::Result<()> {
    Ok(())
}
