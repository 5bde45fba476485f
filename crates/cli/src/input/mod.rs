//! The input layer that every command reads through.
//!
//! A [`Source`] turns a file into blocks of whole UTF-8 lines. A [`Stream`] feeds them to a command's *step*,
//! carries an unfinished case over to the next block, and deals with errors. [`parallel`] lets other threads
//! work ahead on later blocks.
//!
//! A step reads from the cursor, writes the answers to any number of cases, and returns how many. It must move
//! the cursor unless it is starved, and when starved must have changed and written nothing. At the end of the
//! input it is called once more, with nothing left and `lines.ended()` true.

mod parallel;
mod sink;
mod source;
mod stream;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::bail;
use niblick_text::{Error, Lines, MAX_BYTES, Stop};

pub use self::sink::Sink;
use self::source::{Block, Source};
use self::stream::Stream;
use crate::common::{Common, Status};
use crate::progress::Progress;

/// Why a step gave no answer.
pub enum Halt {
    Reading(Stop),
    /// Something other than the input went wrong, such as a write.
    Failed(anyhow::Error),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Reading(stop)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Reading(error.into())
    }
}

impl From<std::io::Error> for Halt {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error.into())
    }
}

impl From<anyhow::Error> for Halt {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(error)
    }
}

/// What a step returns: how many cases it answered.
pub type Answered = Result<usize, Halt>;

/// A file of cases, ready to be answered.
pub struct Input {
    source: Source,
    stream: Stream,
    progress: Progress,
    common: Common,
}

impl Input {
    /// Opens a file, or standard input for `-` or no file. `noun` is what it should hold, as in "a board".
    pub fn open(
        file: Option<&Path>,
        noun: &'static str,
        keep_going: bool,
        common: &Common,
    ) -> anyhow::Result<Self> {
        let source = Source::open(file)?;
        let progress = Progress::new("bytes", source.size());
        let stream = Stream::new(source.name().to_owned(), noun, keep_going, common.json);
        Ok(Self { source, stream, progress, common: *common })
    }

    /// Answers every case on all threads. Besides its `reader`, the step may keep no state and do nothing but
    /// write, since a thread that works ahead may have its work thrown away.
    pub fn answer<R, S>(self, reader: R, step: S) -> anyhow::Result<Status>
    where
        R: Clone + PartialEq + Send + 'static,
        S: Fn(&mut R, &mut Lines, &mut Sink) -> Answered + Send + Sync + 'static,
    {
        parallel::answer(self, reader, step)
    }

    /// Answers every case on this thread, for steps that depend on the cases before them or act on the world.
    pub fn answer_in_turn(
        mut self,
        mut step: impl FnMut(&mut Lines, &mut Sink) -> Answered,
    ) -> anyhow::Result<Status> {
        let mut block = Block::default();
        while !block.is_last() {
            self.source.read(&mut block, source::LARGE_BLOCK, &self.progress)?;
            if self.stream.is_in_long_case() {
                self.source.look_ahead(&mut block);
            }
            self.stream.feed(&block, 0, &mut step)?;
            self.progress.add(block.bytes_read());
        }
        Ok(self.stream.status())
    }
}

/// The arguments of a command that reads a file of cases.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct Cases {
    /// The file to read; `-` or none is standard input
    pub file: Option<PathBuf>,
    /// Print `error` in place of a bad case and go on; the exit status is still 2
    #[arg(long)]
    pub keep_going: bool,
}

impl Cases {
    /// Opens the file. With none and a terminal on standard input, shows the help of `command` and exits.
    pub fn open(&self, command: &[&str], noun: &'static str, common: &Common) -> anyhow::Result<Input> {
        if self.file.is_none() {
            help_on_terminal(command);
        }
        Input::open(self.file.as_deref(), noun, self.keep_going, common)
    }
}

/// If standard input is a terminal, shows the help of a command such as `["road", "replay"]` and exits.
pub fn help_on_terminal(command: &[&str]) {
    if std::io::stdin().is_terminal() {
        <crate::Cli as clap::Parser>::parse_from([&["niblick"], command, &["--help"]].concat());
    }
}

/// A whole small file, such as a rules file, as UTF-8 with plain line ends.
pub fn read_whole(file: &Path) -> anyhow::Result<Vec<u8>> {
    let (mut source, mut block, mut text) = (Source::open(Some(file))?, Block::default(), Vec::new());
    while !block.is_last() {
        source.read(&mut block, source::LARGE_BLOCK, &Default::default())?;
        if block.is_overlong() || text.len() + block.text().len() > MAX_BYTES {
            bail!("{} is too large: the limit is 16 MiB", source.name());
        }
        text.extend_from_slice(block.text());
    }
    Ok(text)
}
