//! Finding and running compilers and interpreters.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Workspace, command};
use crate::{Call, DISK_LIMIT, End, Error, Execution, Input, Language, Limits, Output, Program, Stop};

const LIMITS: Limits =
    Limits { wall: Duration::from_secs(120), processor: None, memory: None, output: 16 << 20 };

impl Workspace {
    /// The real interpreter behind a name, as the user's own folder selects it.
    pub(super) fn locate(
        &self,
        program: &OsString,
        language: Option<&Language>,
        stop: Stop,
    ) -> Result<PathBuf, Error> {
        let found = find(program, language)?;
        let Some(language) = language.filter(|it| !it.locate.is_empty() && command::is_wrapper(&found))
        else {
            return Ok(found);
        };
        // None of the source runs here, and a version manager needs the user's own folder and home.
        let words = [found.clone().into()].into_iter().chain(language.locate.iter().map(Into::into));
        let run = run(&self.command(words.collect(), false)?, stop)?;
        if run.end != End::Status(0) {
            return Err(cannot_run(&program.to_string_lossy(), &run));
        }
        let real = PathBuf::from(String::from_utf8_lossy(stdout(&run)).trim());
        Ok(if real.is_absolute() && real.is_file() { real } else { found })
    }

    /// Runs a compiler or a build script. If it fails, what it was denied is among [`denials`](Self::denials).
    pub(super) fn run_compiler(&self, compiler: &Program, name: &str, stop: Stop) -> Result<(), Error> {
        let run = run(compiler, stop)?;
        let error = match run.end {
            End::Status(0) => return Ok(()),
            End::Timeout => Error::Compilation(format!("the compiler took over {:?}", LIMITS.wall)),
            End::DiskLimit => Error::Compilation(format!("the compiler wrote over {} MiB", DISK_LIMIT >> 20)),
            End::ProcessLimit => Error::Compilation("the compiler started too many processes".into()),
            // As shells and version managers do when a program is not installed.
            End::Status(127) => cannot_run(name, &run),
            _ => Error::Compilation(compiler.without_folder(&[stdout(&run), &run.stderr].concat())),
        };
        self.register(compiler);
        Err(error)
    }
}

/// The whole path of a program, since it will run in another folder.
pub(super) fn find(program: &OsString, language: Option<&Language>) -> Result<PathBuf, Error> {
    let own = language.filter(|language| program == language.tool());
    own.map_or_else(|| which::which(program).ok(), Language::find_tool)
        .and_then(|path| std::path::absolute(path).ok())
        .ok_or_else(|| {
            let reason =
                if Path::new(program).is_file() { "it is not executable" } else { "it was not found" };
            Error::CannotRun { program: program.to_string_lossy().into(), reason: reason.into() }
        })
}

fn run(tool: &Program, stop: Stop) -> Result<Execution, Error> {
    tool.run(&Call { input: Input::Bytes(&[]), arguments: &[], limits: LIMITS, cold: true }, stop)
}

fn stdout(run: &Execution) -> &[u8] {
    match &run.stdout {
        Output::Bytes(bytes) => bytes,
        Output::File(_) => &[],
    }
}

fn cannot_run(program: &str, run: &Execution) -> Error {
    let reason = String::from_utf8_lossy(&run.stderr).lines().next().unwrap_or("it does not start").into();
    Error::CannotRun { program: program.into(), reason }
}
