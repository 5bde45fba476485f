use std::io;

/// Why an answer could not be judged. A wrong answer is no error: it gets a [`Report`](crate::Report).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting or a source file is unfit.
    #[error("{0}")]
    Usage(String),
    /// A file of tests or settings cannot be read.
    #[error("{name}, {error}")]
    #[non_exhaustive]
    BadText {
        /// The file's name.
        name: String,
        /// Its text.
        text: String,
        /// The place, and what was expected there.
        error: niblick_text::Error,
        /// The option that may help, in a sentence.
        hint: Option<&'static str>,
    },
    /// The fault is the problem's and not the answer's: a test without an output, or a checker that crashes.
    #[error("{0}")]
    Problem(String),
    /// The answer, its interpreter or its compiler does not start.
    #[error("cannot run `{program}`: {reason}")]
    #[non_exhaustive]
    CannotRun {
        /// What was to be run.
        program: String,
        /// What the system said.
        reason: String,
    },
    /// The compiler refused the source.
    #[error("the answer does not compile\n{messages}")]
    #[non_exhaustive]
    Compilation {
        /// What the compiler said.
        messages: String,
    },
    /// The system failed the referee.
    #[error("{action}: {cause}")]
    #[non_exhaustive]
    Io {
        /// What could not be done.
        action: String,
        /// Why not.
        cause: io::Error,
    },
    /// The progress callback asked to stop.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub(crate) fn io(action: impl Into<String>, cause: io::Error) -> Self {
        Self::Io { action: action.into(), cause }
    }
}

impl From<niblick_referee::Error> for Error {
    fn from(error: niblick_referee::Error) -> Self {
        let niblick_referee::Error::Failed(error) = error else { return Self::Interrupted };
        match error.downcast::<Self>().map_err(|other| other.downcast::<io::Error>()) {
            Ok(own) => *own,
            Err(Ok(cause)) => Self::io("cannot read a test or an output", *cause),
            Err(Err(other)) => Self::io("cannot judge", io::Error::other(other)),
        }
    }
}

#[cfg(feature = "processes")]
impl From<niblick_run::Error> for Error {
    fn from(error: niblick_run::Error) -> Self {
        use niblick_run::Error as Cause;
        match error {
            Cause::Settings(message) => Self::Usage(message),
            Cause::CannotRun { program, reason } => Self::CannotRun { program, reason },
            Cause::Compilation(messages) => {
                Self::Compilation { messages: niblick_referee::clip(&messages, 4000) }
            }
            Cause::Io { action, cause } => Self::Io { action, cause },
            Cause::Stopped => Self::Interrupted,
        }
    }
}
