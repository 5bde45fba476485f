use std::io;

/// Why a program could not be built or run. Whatever it does once it runs is no error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The user's table of languages is unfit.
    #[error("{0}")]
    Settings(String),
    /// The program, its interpreter or its compiler does not start.
    #[error("cannot run `{program}`: {reason}")]
    CannotRun {
        /// What was to be run.
        program: String,
        /// What the system said.
        reason: String,
    },
    /// The compiler refused the source, with these messages.
    #[error("{0}")]
    Compilation(String),
    /// The system failed.
    #[error("{action}: {cause}")]
    Io {
        /// What could not be done.
        action: String,
        /// Why not.
        cause: io::Error,
    },
    /// The caller asked to stop.
    #[error("stopped")]
    Stopped,
}

/// Says what an I/O error kept from being done.
pub(crate) trait Context<T> {
    fn context(self, action: impl std::fmt::Display) -> Result<T, Error>;
}

impl<T> Context<T> for io::Result<T> {
    fn context(self, action: impl std::fmt::Display) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { action: action.to_string(), cause })
    }
}
