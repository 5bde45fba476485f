//! A function as an answer. One process, a driver in the function's own language, makes all its calls.

mod convention;
mod protocol;
#[cfg(feature = "processes")]
mod server;

use niblick_referee::{Data, End, Error, Execution, Start};

pub(crate) use self::convention::{Convention, Listing, Passing, parts};
#[cfg(not(feature = "processes"))]
pub(crate) use self::protocol::NO_FUNCTION;
pub(crate) use self::protocol::Reply;
#[cfg(feature = "processes")]
pub(crate) use self::server::Loaded;
use crate::dialect::Dialect;

/// The name under which a [`Execution`] keeps the driver's whole reply among its files.
const REPLY: &str = "reply";

pub(crate) struct Function {
    pub dialect: Dialect,
    pub convention: Convention,
    /// What the source calls it, or nothing.
    pub name: String,
    /// The source's file, as messages name it.
    file: String,
    /// How many lines of a header stand above the source.
    offset: usize,
    #[cfg(feature = "processes")]
    arguments: [std::ffi::OsString; 2],
    #[cfg(feature = "processes")]
    shared: std::sync::Mutex<niblick_run::Server>,
}

impl Function {
    #[cfg(not(feature = "processes"))]
    pub fn new(dialect: Dialect, file: &str) -> Self {
        Self { dialect, convention: Convention::default(), name: String::new(), file: file.into(), offset: 0 }
    }

    pub fn request(&self, input: &Data) -> Result<Vec<u8>, Error> {
        Ok(self.convention.request(&input.text()?).encode())
    }

    /// Puts a driver's reply in the terms of a program's run.
    pub fn conclude(&self, run: Execution, is_alone: bool) -> Result<Execution, Error> {
        let start = if is_alone { Start::Cold } else { Start::Shared };
        let stderr = self.renumber(&run.stderr);
        if matches!(run.end, End::OutputLimit(_)) {
            return Ok(Execution { stdout: Data::default(), stderr, start, ..run });
        }
        let bytes = run.stdout.text()?.into_bytes();
        let stdout = self.convention.output(&Reply::decode(&bytes)).into();
        Ok(Execution { stdout, stderr, start, files: vec![(REPLY.into(), bytes)], ..run })
    }

    /// What the function printed and what it returned, if the run was a function's.
    pub fn reply(run: &Execution) -> Option<Reply> {
        run.files.iter().find(|(name, _)| name == REPLY).map(|(_, bytes)| Reply::decode(bytes))
    }

    /// Messages with the source's own line numbers, which do not count the header.
    fn renumber(&self, messages: &str) -> String {
        let mut pieces = messages.split(&self.file);
        let mut renumbered = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let rest = ["\", line ", " line ", ":"]
                .iter()
                .find_map(|words| piece.strip_prefix(words))
                .unwrap_or(piece);
            let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let line =
                rest[..rest.len() - after.len()].parse::<usize>().ok().filter(|&line| line > self.offset);
            renumbered += &self.file;
            renumbered += &match line {
                Some(line) => format!("{}{}{after}", &piece[..piece.len() - rest.len()], line - self.offset),
                None => piece.into(),
            };
        }
        renumbered
    }
}
