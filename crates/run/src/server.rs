//! One process that serves many runs.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufWriter, PipeWriter, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;

use niblick_base::{Context, Error, Execution, Limits, Stop};

use crate::environment::Variable;
use crate::launch::{Example, Launch};
use crate::process::Process;
use crate::worker::Worker;

/// A program that reads requests from standard input and replies to each in turn.
///
/// Its first argument is a marker that no output holds. A reply is whatever it writes, followed on standard
/// error by the marker and a newline, and on standard output by the marker, a status and a newline. The status
/// may be followed by the microseconds of processor time and the bytes of memory that the request took.
///
/// If it ends or passes a limit, that is the run's result, and it is started again for the next.
pub struct Server {
    launch: Arc<Launch>,
    words: Vec<OsString>,
    marker: String,
    /// If it forks for each run, the variables that only it gets.
    forking: Option<Vec<Variable>>,
    /// The requests that have been announced and not run.
    announced: VecDeque<Arc<[u8]>>,
    running: Option<Running>,
    worker: Option<Worker>,
}

struct Running {
    process: Process,
    requests: Sender<Arc<[u8]>>,
    /// How many of the announced requests it has been sent.
    sent: usize,
}

impl Server {
    pub(crate) fn new(launch: &Arc<Launch>, mut words: Vec<OsString>, arguments: Vec<OsString>) -> Self {
        let marker = format!("niblick-{:032x}", fastrand::u128(..));
        words.push(marker.clone().into());
        words.extend(arguments);
        let launch = Arc::clone(launch);
        Self { launch, words, marker, forking: None, announced: VecDeque::new(), running: None, worker: None }
    }

    /// Makes it a server that forks for each run. It inherits the orphans of its descendants, and its caller
    /// prepares the worker for each run.
    pub(crate) fn forking(self, variables: Vec<Variable>) -> Self {
        Self { forking: Some(variables), ..self }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Tells of a request that will be run after those announced before, so that it can be sent ahead.
    pub fn announce(&mut self, request: &[u8]) {
        self.announced.push_back(request.into());
    }

    /// Takes back the announced requests. A process that has been sent any is ended.
    pub fn withdraw(&mut self) {
        self.announced.clear();
        if self.running.as_ref().is_some_and(|running| running.sent > 0) {
            self.end();
        }
    }

    /// Sends a request, which must end as the program expects, and waits for its reply.
    pub fn run(&mut self, request: &[u8], limits: &Limits, stop: &Stop) -> Result<Execution, Error> {
        if self.announced.front().is_none_or(|next| **next != *request) {
            self.withdraw();
            self.announce(request);
        }
        if self.forking.is_none() {
            self.launch.note_run(|| Example::new(&self.words, &request.to_vec().into(), limits.memory));
        }
        let mut running = match self.running.take() {
            Some(running) => running,
            None => self.start(limits)?,
        };
        for request in self.announced.range(running.sent..) {
            // If the process has stopped reading, waiting for its reply will find out why.
            let _ = running.requests.send(Arc::clone(request));
        }
        self.announced.pop_front();
        running.sent = self.announced.len();

        let mut worker = self.take_worker()?;
        let marker = Some(self.marker.as_bytes());
        let run = running.process.follow(&mut worker, marker, limits, &[stop])?;
        self.running = Some(running).filter(|running| !running.process.has_ended());
        self.worker = Some(worker);
        Ok(run)
    }

    /// Ends its process, so that the next run has a new one.
    pub fn end(&mut self) {
        if let (Some(mut running), Some(worker)) = (self.running.take(), &mut self.worker)
            && running.process.finish(&mut worker.launcher).is_err()
        {
            self.worker = None;
        }
    }

    /// The worker of the next run.
    pub(crate) fn worker(&mut self) -> Result<&mut Worker, Error> {
        let worker = self.take_worker()?;
        Ok(self.worker.insert(worker))
    }

    fn take_worker(&mut self) -> Result<Worker, Error> {
        self.worker.take().map_or_else(|| Worker::start(&self.launch), Ok)
    }

    fn start(&mut self, limits: &Limits) -> Result<Running, Error> {
        let mut worker = self.take_worker()?;
        let mut spawn = worker.spawn(self.words.clone(), limits.memory);
        match &self.forking {
            Some(variables) => spawn.variables.extend(variables.iter().cloned()),
            None => worker.reset()?,
        }
        spawn.subreaper = self.forking.is_some();
        let (stdin, writer) = io::pipe().context("cannot make a pipe")?;
        let requests = feed(writer).context("cannot start a thread")?;
        let process = Process::start(&mut worker.launcher, &spawn, stdin.into(), None)?;
        self.worker = Some(worker);
        Ok(Running { process, requests, sent: 0 })
    }
}

/// Writes to a pipe from a thread, so that a program that does not read cannot block the caller.
fn feed(pipe: PipeWriter) -> io::Result<Sender<Arc<[u8]>>> {
    let (sender, requests) = mpsc::channel::<Arc<[u8]>>();
    thread::Builder::new().spawn(move || -> io::Result<()> {
        let mut pipe = BufWriter::new(pipe);
        for first in &requests {
            std::iter::once(first)
                .chain(requests.try_iter())
                .try_for_each(|request| pipe.write_all(&request))?;
            pipe.flush()?;
        }
        Ok(())
    })?;
    Ok(sender)
}
