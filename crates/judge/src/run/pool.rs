//! The referee's side: hands cases to idle supervisors and puts their replies back in order.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{fs, thread};

use super::{Launch, Order, Reply, Run, Runner, TICK, send, supervisor};
use crate::{Error, Progress, Stage};

/// How many cases each worker may get ahead of a slow one. It bounds the output held in memory.
const LEAD: usize = 8;

pub(crate) struct Pool<'a> {
    workers: Vec<Worker>,
    /// A worker's number with its reply, or with nothing if it has died.
    replies: Receiver<(usize, Option<Reply>)>,
    program: String,
    reached: Progress,
    progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

struct Worker {
    process: Child,
    orders: ChildStdin,
    task: Task,
}

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Idle,
    Job(usize),
    /// Told to stop a job whose reply nobody wants.
    Stopping,
}

impl<'a> Pool<'a> {
    /// Starts a supervisor for each scratch folder.
    pub fn start(
        launch: &Launch,
        scratches: impl Iterator<Item = PathBuf>,
        progress: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        let (sender, replies) = mpsc::channel();
        let program = launch.words[0].to_string_lossy().into_owned();
        let reached = Progress { stage: Stage::Preparing, done: 0 };
        let mut pool = Self { workers: Vec::new(), replies, program, reached, progress };
        for (number, scratch) in scratches.enumerate() {
            let worker = Worker::start(number, launch, scratch, sender.clone());
            pool.workers.push(worker.map_err(|cause| Error::io("cannot start a supervisor", cause))?);
        }
        Ok(pool)
    }

    /// Waits a moment for a reply, and returns it with its job's number if it is still wanted.
    fn receive(&mut self) -> Result<Option<(usize, Run)>, Error> {
        let Ok((number, reply)) = self.replies.recv_timeout(TICK) else { return Ok(None) };
        let run = reply
            .ok_or_else(|| lost(io::ErrorKind::UnexpectedEof.into()))?
            .map_err(|reason| Error::CannotRun { program: self.program.clone(), reason })?;
        Ok(match std::mem::replace(&mut self.workers[number].task, Task::Idle) {
            Task::Job(job) => Some((job, run)),
            _ => None,
        })
    }
}

impl Runner for Pool<'_> {
    fn run<T, B>(
        &mut self,
        stage: Stage,
        timeout: Duration,
        jobs: impl Iterator<Item = (String, T)>,
        mut each: impl FnMut(T, Run) -> ControlFlow<B>,
    ) -> Result<Option<B>, Error> {
        if self.reached.stage != stage {
            self.reached = Progress { stage, done: 0 };
        }
        let mut jobs = jobs.peekable();
        let mut pending: VecDeque<(T, Option<Run>)> = VecDeque::new();
        let mut done = 0;
        while jobs.peek().is_some() || !pending.is_empty() {
            if (self.progress)(self.reached).is_break() {
                return Err(Error::Interrupted);
            }
            let room = LEAD * self.workers.len() - pending.len();
            let idle = self.workers.iter_mut().filter(|worker| worker.task == Task::Idle);
            for (worker, (input, tag)) in idle.take(room).zip(&mut jobs) {
                worker.order(&Order::Run { input, timeout }, Task::Job(done + pending.len()))?;
                pending.push_back((tag, None));
            }
            if let Some((job, run)) = self.receive()? {
                pending[job - done].1 = Some(run);
            }
            while pending.front().is_some_and(|(_, run)| run.is_some())
                && let Some((tag, Some(run))) = pending.pop_front()
            {
                done += 1;
                self.reached.done += 1;
                if let ControlFlow::Break(found) = each(tag, run) {
                    for worker in self.workers.iter_mut().filter(|worker| worker.task != Task::Idle) {
                        worker.order(&Order::Stop, Task::Stopping)?;
                    }
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }
}

impl Drop for Pool<'_> {
    /// Closes every supervisor's input, which ends its case, and then waits until all have cleaned up.
    fn drop(&mut self) {
        let processes: Vec<Child> = self.workers.drain(..).map(|worker| worker.process).collect();
        for mut process in processes {
            let _ = process.wait();
        }
    }
}

impl Worker {
    fn start(
        number: usize,
        launch: &Launch,
        scratch: PathBuf,
        replies: Sender<(usize, Option<Reply>)>,
    ) -> io::Result<Self> {
        fs::create_dir_all(&scratch)?;
        let mut process = supervisor::command()?.spawn()?;
        let (Some(mut orders), Some(output)) = (process.stdin.take(), process.stdout.take()) else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        send(&mut orders, &(launch, scratch.into_os_string()))?;
        thread::Builder::new().spawn(move || {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                let _ = replies.send((number, serde_json::from_str(&line).ok()));
            }
            let _ = replies.send((number, None));
        })?;
        Ok(Self { process, orders, task: Task::Idle })
    }

    fn order(&mut self, order: &Order, task: Task) -> Result<(), Error> {
        self.task = task;
        send(&mut self.orders, order).map_err(lost)
    }
}

fn lost(cause: io::Error) -> Error {
    Error::io("the process that supervises the answer was killed", cause)
}
