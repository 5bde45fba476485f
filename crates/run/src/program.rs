//! A program that is ready to run, on as many threads as ask for it.

use std::ffi::OsString;
use std::fs::File;
use std::sync::{Arc, Mutex};

use niblick_base::{Call, Context, Error, Execution, Stop, lock};

use crate::Server;
use crate::launch::{Example, Launch};
use crate::process::{Process, Relay};
use crate::system::Handle;
use crate::warm::{Warm, Zygote};
use crate::worker::Worker;

/// A command, or a source that has been built. When it is dropped, all its processes are gone.
pub struct Program {
    launch: Arc<Launch>,
    pub(crate) warm: Option<Warm>,
    pub(crate) uses_random_layout: bool,
    workers: Mutex<Vec<Worker>>,
    zygotes: Mutex<Vec<Zygote>>,
}

impl Program {
    pub(crate) fn new(launch: Launch) -> Self {
        Self {
            launch: Arc::new(launch),
            warm: None,
            uses_random_layout: false,
            workers: Mutex::default(),
            zygotes: Mutex::default(),
        }
    }

    pub(crate) fn launch(&self) -> &Arc<Launch> {
        &self.launch
    }

    /// Whether a run that need not be cold may be a fork of a running process.
    pub fn starts_warm(&self) -> bool {
        self.warm.is_some()
    }

    /// Whether it is a Python 3 source.
    pub fn is_python(&self) -> bool {
        matches!(self.warm, Some(Warm::Python { .. }))
    }

    /// Whether its output may depend on what the system draws for each new process, and forks share: a hash seed, or
    /// the addresses of its memory.
    pub fn uses_random_layout(&self) -> bool {
        self.uses_random_layout
    }

    /// Runs it once. No process outlives the run.
    pub fn run(&self, call: &Call) -> Result<Execution, Error> {
        let idle = || lock(&self.zygotes).pop();
        if let Some(warm) = self.warm.as_ref().filter(|warm| warm.serves(call))
            && let Some(mut zygote) = idle().or_else(|| warm.start(&self.launch, call))
        {
            let run = zygote.run(call);
            lock(&self.zygotes).push(zygote);
            return run;
        }
        self.run_cold(call, None, &[call.stop])
    }

    /// Runs it in a process of its own. With a link, it reads from and writes to another program.
    pub(crate) fn run_cold(
        &self,
        call: &Call,
        link: Option<(Handle, Relay)>,
        stops: &[&Stop],
    ) -> Result<Execution, Error> {
        let idle = lock(&self.workers).pop();
        let mut worker = idle.map_or_else(|| Worker::start(&self.launch), Ok)?;
        worker.reset()?;
        let (stdin, relay) = match link {
            Some((stdin, relay)) => (stdin, Some(relay)),
            None => {
                let path = worker.file("input", call.input)?;
                (File::open(&path).reading(&path)?.into(), None)
            }
        };
        let words = [self.launch.words.clone(), worker.arguments(call.arguments)?].concat();
        self.launch.note_run(|| Example::new(&words, call.input, call.limits.memory));
        let spawn = worker.spawn_call(words, call)?;
        let mut process = Process::start(&mut worker.launcher, &spawn, stdin, relay)?;
        let run = process.follow(&mut worker, None, &call.limits, stops);
        let run = run.map(|run| worker.collect_files(call, run));
        // After any other error its process may still be running, and ends with the worker.
        if matches!(run, Ok(_) | Err(Error::Interrupted)) {
            lock(&self.workers).push(worker);
        }
        run
    }

    /// The program as a server, started with these arguments after its marker.
    pub fn serve(&self, arguments: &[OsString]) -> Server {
        Server::new(&self.launch, self.launch.words.clone(), arguments.to_vec())
    }
}
