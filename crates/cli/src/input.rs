//! Opens the files that commands read, and shows their progress and their bad cases.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
pub use niblick_stream::{Answered, Sink};
use niblick_stream::{BadCase, Error, Stream};
use niblick_text::{Lines, MAX_BYTES};

use crate::common::{Common, Status};
use crate::output::{self, Stdout};
use crate::progress::{Meter, Progress};
use crate::report::BadText;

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
    /// Opens the file, which should hold a `noun` such as "a board". With none and a terminal on standard input,
    /// the error is [`NoInput`].
    pub fn open(&self, command: Command, noun: &'static str, common: &Common) -> anyhow::Result<Input> {
        if self.file.is_none() {
            expect_pipe(command)?;
        }
        let Opened { name, bytes, size, more_waiting } = Opened::new(self.file.as_deref())?;
        let progress = Progress::new("bytes", size);
        let metered = Metered { bytes, meter: progress.clone() };
        let mut stream = Stream::new(metered, Stdout, noun).with_more_waiting(more_waiting);
        if self.keep_going {
            let name = name.clone();
            let json = common.json;
            stream = stream.keep_going(move |bad, out| show_in_place(&name, bad, json, out));
        }
        Ok(Input { name, stream, progress, threads: common.threads_given() })
    }
}

/// A file of cases, ready to be answered.
pub struct Input {
    name: String,
    stream: Stream,
    progress: Progress,
    threads: Option<usize>,
}

impl Input {
    /// See [`Stream::answer`].
    pub fn answer<R, S>(self, reader: R, step: S) -> anyhow::Result<Status>
    where
        R: Clone + PartialEq + Send + 'static,
        S: Fn(&mut R, &mut Lines, &mut Sink) -> Answered + Send + Sync + 'static,
    {
        conclude(&self.name, self.progress, self.stream.answer(self.threads, reader, step))
    }

    /// See [`Stream::answer_in_turn`].
    pub fn answer_in_turn(
        self,
        step: impl FnMut(&mut Lines, &mut Sink) -> Answered,
    ) -> anyhow::Result<Status> {
        conclude(&self.name, self.progress, self.stream.answer_in_turn(step))
    }
}

fn conclude(name: &str, progress: Progress, bad_cases: Result<u64, Error>) -> anyhow::Result<Status> {
    drop(progress);
    match bad_cases {
        Ok(0) => Ok(Status::Done),
        Ok(_) => Ok(Status::Bad),
        Err(Error::Bad(bad)) => Err(BadText::of_case(name, bad).into()),
        Err(Error::Read(error)) => Err(error).with_context(|| format!("cannot read {name}")),
        Err(Error::Write(error)) => Err(error.into()),
    }
}

fn show_in_place(name: &str, bad: &BadCase, json: bool, out: &mut Sink) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct InPlace<'a> {
        error: &'a niblick_text::Error,
    }

    if json { output::json_line(out, &InPlace { error: &bad.error }) } else { out.write_all(b"error\n") }?;
    out.flush()?;
    BadText::of_case(name, bad.clone()).show();
    Ok(())
}

/// A command, such as `["road", "replay"]`, was given nothing to read. It shows its help.
#[derive(Debug, thiserror::Error)]
#[error("expected a file or a pipe")]
pub struct NoInput(pub Command);

pub type Command = &'static [&'static str];

/// Refuses to wait for a terminal, at which a newcomer would see nothing happen.
pub fn expect_pipe(command: Command) -> Result<(), NoInput> {
    if io::stdin().is_terminal() { Err(NoInput(command)) } else { Ok(()) }
}

/// A whole small file, such as a rules file, as UTF-8.
pub fn read_whole(file: &Path) -> anyhow::Result<Vec<u8>> {
    let Opened { name, bytes, .. } = Opened::new(Some(file))?;
    let mut text = Vec::new();
    let read = niblick_text::utf8(bytes).take(MAX_BYTES as u64 + 1).read_to_end(&mut text);
    read.with_context(|| format!("cannot read {name}"))?;
    ensure!(text.len() <= MAX_BYTES, "{name} is too large: the limit is 16 MiB");
    Ok(text)
}

/// A file, or standard input.
struct Opened {
    name: String,
    bytes: Box<dyn Read + Send>,
    size: Option<u64>,
    more_waiting: fn() -> bool,
}

impl Opened {
    fn new(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            let bytes = Box::new(io::stdin());
            return Ok(Self { name: "<stdin>".into(), bytes, size: None, more_waiting: stdin_has_more });
        };
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        let more_waiting = if size.is_some() { || true } else { || false };
        Ok(Self { name: path.display().to_string(), bytes: Box::new(file), size, more_waiting })
    }
}

#[cfg(unix)]
fn stdin_has_more() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let moment = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };
    poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&moment)) == Ok(1)
}

#[cfg(not(unix))]
fn stdin_has_more() -> bool {
    false
}

/// Tells the progress bar of each read.
struct Metered {
    bytes: Box<dyn Read + Send>,
    meter: Meter,
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.meter.waiting(|| self.bytes.read(buffer))?;
        self.meter.add(count as u64);
        Ok(count)
    }
}
