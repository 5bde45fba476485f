//! A running process: its streams, its limits and its end.

mod capture;
mod meter;
mod sanitizer;

use std::io::{self, PipeReader, Read};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use niblick_base::{Context, Counted, End, Error, Execution, Limits, Stop};

use self::capture::{Capture, Stream};
use self::meter::Meter;
use crate::sandbox::DISK_LIMIT;
use crate::system::{Exit, Handle, Launcher, Spawn};
use crate::worker::Worker;

/// How often a running process is measured, and the caller asked whether to stop.
const TICK: Duration = Duration::from_millis(20);

/// How long to wait for a stream to close, which only a process beyond our reach can delay.
const GRACE: Duration = Duration::from_secs(1);

/// Called with a process's standard output as it arrives, and then with an empty slice.
pub(crate) type Relay = Box<dyn FnMut(&[u8]) + Send>;

enum Event {
    /// Bytes from standard output (0) or standard error (1).
    Bytes(usize, Vec<u8>),
    Exit(io::Result<Exit>),
}

/// A process that its launcher has started. It must be ended by [`Process::finish`], or else the launcher dropped.
pub(crate) struct Process {
    program: String,
    events: Receiver<Event>,
    streams: [Stream; 2],
    ended: bool,
}

impl Process {
    pub fn start(
        launcher: &mut Launcher,
        spawn: &Spawn,
        stdin: Handle,
        relay: Option<Relay>,
    ) -> Result<Self, Error> {
        // The bound makes a flood wait for its reader.
        let (sender, events) = mpsc::sync_channel(16);
        let start = || {
            let (stdout, stdout_end) = io::pipe()?;
            let (stderr, stderr_end) = io::pipe()?;
            let exits = sender.clone();
            let on_exit = Box::new(move |exit| drop(exits.send(Event::Exit(exit))));
            launcher.spawn(spawn, [stdin, stdout_end.into(), stderr_end.into()], on_exit)?;
            forward(0, stdout, relay, sender.clone())?;
            forward(1, stderr, None, sender)
        };
        let program = spawn.words[0].to_string_lossy().into_owned();
        match start() {
            Ok(()) => Ok(Self { program, events, streams: Default::default(), ended: false }),
            Err(error) => Err(cannot_run(program, &error)),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Follows the process until it has ended, by itself or at a limit, or has written `marker` and the rest of
    /// a line to both streams. The line on standard output then stands for its exit: see [`Exit::parse`].
    ///
    /// It is ended early if any of `stops` is set.
    pub fn follow(
        &mut self,
        worker: &mut Worker,
        marker: Option<&[u8]>,
        limits: &Limits,
        stops: &[&Stop],
    ) -> Result<Execution, Error> {
        let (launcher, launch) = (&mut worker.launcher, Arc::clone(&worker.launch));
        let (flooded, full) = (End::OutputLimit(limits.output), End::DiskLimit(DISK_LIMIT));
        let mut meter = Meter::new(limits);
        let mut captures = [Capture::whole(launch.workspace.path()), Capture::excerpt()];
        let mut trailers = [None, None];
        let mut breach = None;
        let mut next_tick = Instant::now() + TICK;
        let exit = loop {
            for ((stream, capture), trailer) in self.streams.iter_mut().zip(&mut captures).zip(&mut trailers)
            {
                if trailer.is_none() {
                    *trailer = stream.pass_on(marker, capture).context("cannot keep a program's output")?;
                }
            }
            if counted(&captures, limits) > limits.output {
                breach = Some(flooded.clone());
            } else if let [Some(line), Some(_)] = &trailers {
                break Exit::parse(line);
            } else if Instant::now() >= next_tick {
                if stops.iter().any(|stop| stop.load(Relaxed)) {
                    self.finish(launcher)?;
                    return Err(Error::Interrupted);
                }
                breach = meter.measure(launcher.sample(), captures[1].start());
                breach = breach.or_else(|| launcher.is_over_disk_limit(false).then_some(full.clone()));
                next_tick = Instant::now() + TICK;
            }
            if breach.is_some() {
                break self.finish(launcher)?;
            }
            match self.events.recv_timeout(next_tick.saturating_duration_since(Instant::now())) {
                Ok(Event::Bytes(stream, bytes)) => self.streams[stream].push(&bytes),
                Ok(Event::Exit(exit)) => break self.conclude(exit)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break self.conclude(Err(lost()))?,
            }
        };
        if self.ended && breach.is_none() {
            self.drain(&mut captures, marker, &mut trailers, limits)
                .context("cannot keep a program's output")?;
            breach = (counted(&captures, limits) > limits.output).then_some(flooded.clone());
        }
        breach = breach.or_else(|| launcher.is_over_disk_limit(meter.has_sampled()).then_some(full.clone()));
        if self.ended && breach.is_none() && limits.counted == Counted::StreamsAndFiles {
            breach = (counted(&captures, limits) + worker.bytes_written() > limits.output).then_some(flooded);
        }
        // A reply that was complete is the result, even if its process has ended since.
        let exit = trailers[0].as_deref().map_or(exit, Exit::parse);
        let [stdout, stderr] = captures;
        let stdout = stdout.finish().context("cannot keep a program's output")?;
        Ok(meter.conclude(exit, breach, stdout, launch.without_folders(&stderr.into_excerpt())))
    }

    /// Kills the process with all that it has started, and waits until they are gone.
    pub fn finish(&mut self, launcher: &mut Launcher) -> Result<Exit, Error> {
        launcher.kill();
        let exit = self.events.iter().find_map(|event| match event {
            Event::Exit(exit) => Some(exit),
            Event::Bytes(..) => None,
        });
        self.conclude(exit.unwrap_or_else(|| Err(lost())))
    }

    fn conclude(&mut self, exit: io::Result<Exit>) -> Result<Exit, Error> {
        self.ended = true;
        exit.map_err(|error| cannot_run(self.program.clone(), &error))
    }

    /// Takes what was still in the pipes when the process ended.
    fn drain(
        &mut self,
        captures: &mut [Capture; 2],
        marker: Option<&[u8]>,
        trailers: &mut [Option<Vec<u8>>; 2],
        limits: &Limits,
    ) -> io::Result<()> {
        while self.streams.iter().all(|stream| stream.size() <= limits.output)
            && let Ok(Event::Bytes(stream, bytes)) = self.events.recv_timeout(GRACE)
        {
            self.streams[stream].push(&bytes);
        }
        for ((stream, capture), trailer) in self.streams.iter_mut().zip(captures).zip(trailers) {
            if trailer.is_none() {
                *trailer = stream.pass_on(marker, capture)?;
            }
            if trailer.is_none() {
                stream.pass_on(None, capture)?;
            }
        }
        Ok(())
    }
}

/// The bytes of a run's streams that count as its output.
fn counted([stdout, stderr]: &[Capture; 2], limits: &Limits) -> u64 {
    match limits.counted {
        Counted::EachStream => stdout.size().max(stderr.size()),
        Counted::Stdout => stdout.size(),
        Counted::BothStreams | Counted::StreamsAndFiles => stdout.size() + stderr.size(),
    }
}

/// Sends a stream's bytes as events until it closes.
fn forward(
    number: usize,
    mut pipe: PipeReader,
    mut relay: Option<Relay>,
    events: SyncSender<Event>,
) -> io::Result<()> {
    let forward = move || {
        let mut buffer = [0; 32 << 10];
        loop {
            let bytes = match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                length => &buffer[..length.unwrap_or(0)],
            };
            relay.iter_mut().for_each(|relay| relay(bytes));
            if bytes.is_empty() || events.send(Event::Bytes(number, bytes.to_vec())).is_err() {
                return;
            }
        }
    };
    thread::Builder::new().spawn(forward).map(drop)
}

fn lost() -> io::Error {
    io::Error::other("the process that supervises it was killed")
}

fn cannot_run(program: String, error: &io::Error) -> Error {
    let reason =
        if error.kind() == io::ErrorKind::NotFound { "it was not found".into() } else { error.to_string() };
    Error::CannotRun { program, reason }
}
