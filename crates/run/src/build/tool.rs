//! Finding and running compilers and interpreters.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use niblick_base::{Call, Data, End, Error, Execution, Limits, Stop, clip};

use super::{Workspace, command};
use crate::{Language, Program};

const LIMITS: Limits = Limits { wall: Duration::from_secs(120), memory: None, ..Limits::USUAL };

impl Workspace {
    /// The real interpreter behind a name, as the user's own folder selects it.
    pub(super) fn locate(
        &self,
        program: &OsString,
        language: Option<&Language>,
        stop: &Stop,
    ) -> Result<PathBuf, Error> {
        let found = find(program, language)?;
        let Some(language) = language.filter(|it| !it.locate.is_empty() && command::is_wrapper(&found))
        else {
            return Ok(found);
        };
        // None of the source runs here, and a version manager needs the user's own folder and home.
        let words = [found.clone().into()].into_iter().chain(language.locate.iter().map(Into::into));
        let run = run(&self.command(words.collect(), false)?, stop)?;
        if run.end != End::Success {
            return Err(cannot_run(&program.to_string_lossy(), &run));
        }
        let real = PathBuf::from(run.stdout.text()?.trim());
        Ok(if real.is_absolute() && real.is_file() { real } else { found })
    }

    /// Runs a compiler or a build script. If it fails, what it was denied is among [`denials`](Self::denials).
    pub(super) fn run_compiler(&self, compiler: &Program, name: &str, stop: &Stop) -> Result<(), Error> {
        let run = run(compiler, stop)?;
        let error = match &run.end {
            End::Success => return Ok(()),
            // As shells and version managers do when a program is not installed.
            End::Status(127) => cannot_run(name, &run),
            End::Status(_) | End::Signal(_) => {
                refusal(&(compiler.launch().without_folders(&run.stdout.bytes()?) + &run.stderr))
            }
            end => refusal(&format!("the compiler {end}")),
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

fn run(tool: &Program, stop: &Stop) -> Result<Execution, Error> {
    tool.run(&Call { input: &Data::default(), arguments: &[], limits: LIMITS, cold: true, stop })
}

/// The error for a source that does not compile.
pub(super) fn refusal(messages: &str) -> Error {
    Error::Compilation { messages: clip(messages, 4000) }
}

fn cannot_run(program: &str, run: &Execution) -> Error {
    let reason = run.stderr.lines().next().unwrap_or("it does not start").into();
    Error::CannotRun { program: program.into(), reason }
}
