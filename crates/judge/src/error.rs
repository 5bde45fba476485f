use std::io;

/// Why an answer could not be judged. A wrong answer is no error: it gets a [`Report`](crate::Report).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting or a source file is unfit.
    #[error("{0}")]
    Usage(String),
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
