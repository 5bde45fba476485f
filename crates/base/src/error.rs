//! Why judging ended without a verdict.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why an answer could not be judged. A wrong answer is no error: it gets a verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An option or a source file is invalid.
    #[error("{0}")]
    Usage(String),
    /// A file of tests or settings cannot be read.
    #[error("{name}, {error}")]
    BadText {
        /// The file's name.
        name: String,
        /// Its text.
        text: String,
        /// The place, and what was expected there.
        error: niblick_text::Error,
        /// The setting that may help.
        remedy: Option<Remedy>,
    },
    /// The fault is the problem's and not the answer's: a test without an output, or a checker that crashes.
    #[error("{0}")]
    Problem(String),
    /// The problem allows several outputs, and nothing can tell whether those that differ are right.
    #[error(
        "the statement allows several outputs (\"{sentence}\"), so only a checker can tell whether the answer is right. \
         It did not crash or pass a limit on {cases} inputs. Its output differs from the expected one on {differences} of \
         them, such as this:\n{input}"
    )]
    NeedsChecker {
        /// The statement's sentence.
        sentence: String,
        /// How many inputs were tried.
        cases: usize,
        /// On how many of them the outputs differ.
        differences: usize,
        /// The start of the smallest of those.
        input: String,
    },
    /// The answer, its interpreter or its compiler does not start.
    #[error("cannot run `{program}`: {reason}")]
    CannotRun {
        /// What was to be run.
        program: String,
        /// What the system said.
        reason: String,
    },
    /// The compiler refused the source.
    #[error("the answer does not compile\n{messages}")]
    Compilation {
        /// What the compiler said.
        messages: String,
    },
    /// A stranger's code was not run, since this system cannot confine it.
    #[error("this system cannot confine the code of {what}: {}", .missing.join("; "))]
    CannotConfine {
        /// Where the code is from, such as `a package`.
        what: &'static str,
        /// A sentence for each part of confinement that is missing.
        missing: Vec<&'static str>,
    },
    /// A package has a link to something that is no part of its contest, and may be private.
    #[error("{} is a link that leads out of the package", .link.display())]
    OutwardLink {
        /// The link.
        link: PathBuf,
        /// Where it leads.
        target: PathBuf,
    },
    /// Another error, which confinement may have caused.
    #[error("{error}")]
    Denied {
        /// That error.
        error: Box<Error>,
        /// What the programs were denied.
        denials: Vec<Denial>,
    },
    /// An I/O operation of the referee failed.
    #[error("{action}: {cause}")]
    Io {
        /// What could not be done.
        action: String,
        /// Why not.
        cause: io::Error,
    },
    /// The caller asked to stop.
    #[error("interrupted")]
    Interrupted,
}

/// A setting that settles a block of tests which could be read in two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Naming what stands between an input and its output.
    Separator,
    /// Taking every input as bare text.
    Text,
}

/// Something that a confined program asked for and did not get.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Denial {
    /// The name of its source or its command.
    pub program: String,
    /// What it did not get.
    pub denied: Denied,
}

/// What a confined program did not get.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Denied {
    /// To read this file or folder, which exists.
    Read(PathBuf),
    /// To write or change this file.
    Write(PathBuf),
    /// This environment variable, which is set and which its source names.
    Variable(String),
}

impl Error {
    /// A place in the text of a file.
    pub fn bad_text(path: &Path, text: String, error: niblick_text::Error) -> Self {
        Self::BadText { name: path.display().to_string(), text, error, remedy: None }
    }

    /// For a program that helps to judge, such as `the checker`, a refusal of the compiler is the problem's fault.
    pub fn of_helper(self, name: impl fmt::Display) -> Self {
        match self {
            Self::Compilation { messages } => Self::Problem(format!("{name} does not compile\n{messages}")),
            error => error,
        }
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Io { action: "cannot read a test or an output".into(), cause }
    }
}

/// Adds the failed action to an I/O error.
pub trait Context<T>: Sized {
    /// `action` is a clause such as `cannot make a pipe`.
    fn context(self, action: impl fmt::Display) -> Result<T, Error>;

    /// The error kept this path from being read.
    fn reading(self, path: &Path) -> Result<T, Error> {
        self.context(format_args!("cannot read {}", path.display()))
    }
}

impl<T, E: Into<io::Error>> Context<T> for Result<T, E> {
    fn context(self, action: impl fmt::Display) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { action: action.to_string(), cause: cause.into() })
    }
}
