//! The supervisor's side: runs one case at a time and leaves nothing behind.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use super::system::Keeper;
use super::{End, Launch, OUTPUT_LIMIT, Order, Run, TICK, send};

const MARK: &str = "--supervise-an-answer";

/// How much is kept of output that only a report will show.
const EXCERPT: usize = 64 << 10;

/// How long to wait for a stream to close, which only a process beyond our reach can delay.
const GRACE: Duration = Duration::from_secs(1);

/// Tools that look under `HOME` for themselves unless a variable says where they are.
const TOOL_HOMES: [(&str, &str); 6] = [
    ("RUSTUP_HOME", ".rustup"),
    ("PYTHONUSERBASE", ".local"),
    ("PYENV_ROOT", ".pyenv"),
    ("RBENV_ROOT", ".rbenv"),
    ("ASDF_DATA_DIR", ".asdf"),
    ("VOLTA_HOME", ".volta"),
];

static INITIALISED: AtomicBool = AtomicBool::new(false);

/// Call this first in `main`, in any program that judges answers.
///
/// The referee supervises answers from copies of the running program. In such a copy this function does that
/// work and never returns. Anywhere else it returns at once.
pub fn init() {
    INITIALISED.store(true, Ordering::Relaxed);
    if env::args_os().nth(1).is_some_and(|first| first == MARK) {
        process::exit(if serve().is_ok() { 0 } else { 2 });
    }
}

/// The command that starts a supervisor.
pub(super) fn command() -> io::Result<Command> {
    if !INITIALISED.load(Ordering::Relaxed) {
        return Err(io::Error::other("`niblick_judge::init` must be called first in `main`"));
    }
    let mut command = Command::new(env::current_exe()?);
    command.arg(MARK).stdin(Stdio::piped()).stdout(Stdio::piped());
    // Out of reach of the terminal's Ctrl-C, so that it lives to clean up.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    Ok(command)
}

fn serve() -> io::Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let (launch, scratch): (Launch, OsString) = serde_json::from_str(&line)?;
    let scratch = PathBuf::from(scratch);
    // Before any thread starts, so that all of them are under its rules.
    let keeper = Keeper::new(&launch, &scratch);

    let (sender, orders) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut orders = io::stdin().lines().map_while(|line| serde_json::from_str(&line.ok()?).ok());
        orders.try_for_each(|order| sender.send(order))
    })?;

    let supervisor = Supervisor { environment: environment(&launch, &scratch), launch, scratch, orders };
    let mut used = false;
    for order in &supervisor.orders {
        let Order::Run { input, timeout } = order else { continue };
        let first = !std::mem::replace(&mut used, true);
        if !first {
            empty(&supervisor.scratch);
        }
        let reply = match keeper.as_ref().map(|keeper| supervisor.run(keeper, &input, timeout)) {
            Ok(Ok(run)) if first && supervisor.launch.interpreter && run.found_no_command() => {
                Err(run.complaint())
            }
            Ok(Ok(run)) => Ok(run),
            Ok(Err(error)) if error.kind() == io::ErrorKind::NotFound => Err("it was not found".to_owned()),
            Ok(Err(error)) => Err(error.to_string()),
            Err(error) => Err(format!("it could not be confined: {error}")),
        };
        send(&mut io::stdout().lock(), &reply)?;
    }
    Ok(())
}

struct Supervisor {
    launch: Launch,
    scratch: PathBuf,
    environment: Vec<(&'static str, OsString)>,
    orders: Receiver<Order>,
}

enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Exit(io::Result<ExitStatus>),
}

/// The events of one case so far.
#[derive(Default)]
struct Record {
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    exit: Option<io::Result<ExitStatus>>,
}

impl Supervisor {
    fn run(&self, keeper: &Keeper, input: &str, timeout: Duration) -> io::Result<Run> {
        let mut command = self.command(input)?;
        keeper.restrain(&mut command);
        let start = Instant::now();
        let mut child = command.spawn()?;
        let id = child.id();

        let (sender, events) = mpsc::channel();
        let watched = collect(child.stdout.take(), Event::Stdout, sender.clone())
            .and_then(|()| collect(child.stderr.take(), Event::Stderr, sender.clone()))
            .and_then(|()| thread::Builder::new().spawn(move || sender.send(Event::Exit(child.wait()))));

        let mut record = Record::default();
        while watched.is_ok()
            && record.exit.is_none()
            && !record.flooded()
            && start.elapsed() < timeout
            && matches!(self.orders.try_recv(), Err(TryRecvError::Empty))
        {
            record.extend(events.recv_timeout(TICK).ok());
        }
        let (time, finished) = (start.elapsed(), record.exit.is_some());

        keeper.kill(id, finished);
        while record.exit.is_none()
            && let Ok(event) = events.recv()
        {
            record.extend([event]);
        }
        keeper.kill_orphans();
        record.extend(std::iter::from_fn(|| events.recv_timeout(GRACE).ok()));
        watched?;
        record.into_run(finished, time)
    }

    fn command(&self, input: &str) -> io::Result<Command> {
        let mut command = Command::new(&self.launch.words[0]);
        command.args(&self.launch.words[1..]).envs(self.environment.iter().cloned());
        if self.launch.in_scratch {
            command.current_dir(&self.scratch);
        }
        // A case is far smaller than a pipe, so it is written before the answer exists, and one that never
        // reads it can block nothing.
        let (stdin, mut writer) = io::pipe()?;
        if self.launch.input_as_arguments {
            command.args(input.lines());
        } else {
            writer.write_all(input.as_bytes())?;
        }
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        Ok(command)
    }
}

impl Extend<Event> for Record {
    fn extend<I: IntoIterator<Item = Event>>(&mut self, events: I) {
        for event in events {
            match event {
                Event::Stdout(bytes) => self.stdout.extend(bytes),
                Event::Stderr(bytes) => self.stderr.extend(bytes),
                Event::Exit(status) => self.exit = Some(status),
            }
        }
    }
}

impl Record {
    fn flooded(&self) -> bool {
        self.stdout.len().max(self.stderr.len()) > OUTPUT_LIMIT
    }

    fn into_run(mut self, finished: bool, time: Duration) -> io::Result<Run> {
        let end = match (self.flooded(), self.exit.transpose()?) {
            (true, _) => End::Flood,
            (_, Some(status)) if finished && status.success() => End::Success,
            (_, Some(status)) if finished => End::Failure { code: status.code(), status: status.to_string() },
            _ => End::Timeout,
        };
        if matches!(end, End::Flood | End::Timeout) {
            self.stdout.truncate(EXCERPT);
        }
        // Some languages name the error first and some last, so it is the middle that goes.
        if self.stderr.len() > EXCERPT {
            self.stderr.splice(EXCERPT / 2..self.stderr.len() - EXCERPT / 2, "\n…\n".bytes());
        }
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ok(Run { stdout: text(&self.stdout), stderr: text(&self.stderr), end, time })
    }
}

/// Forwards a stream as events until it closes or passes the limit.
fn collect(
    stream: Option<impl Read + Send + 'static>,
    event: fn(Vec<u8>) -> Event,
    events: Sender<Event>,
) -> io::Result<()> {
    let mut stream = stream.ok_or(io::ErrorKind::BrokenPipe)?.take(OUTPUT_LIMIT as u64 + 1);
    let forward = move || {
        let mut buffer = [0; 8 << 10];
        while let Ok(length @ 1..) = stream.read(&mut buffer)
            && events.send(event(buffer[..length].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(forward).map(drop)
}

fn environment(launch: &Launch, scratch: &Path) -> Vec<(&'static str, OsString)> {
    let mut variables = Vec::new();
    if launch.confined {
        variables.extend([("HOME", scratch.into()), ("TMPDIR", scratch.into())]);
        for (name, folder) in TOOL_HOMES {
            let path = env::home_dir().unwrap_or_default().join(folder);
            if env::var_os(name).is_none() && path.is_dir() {
                variables.push((name, path.into()));
            }
        }
    }
    // The JVM sizes its heap by the machine's memory, whatever the limit. The user's own options win.
    if let Some(bytes) = launch.memory {
        let mut options = OsString::from(format!("-Xmx{}m ", bytes >> 21));
        options.push(env::var_os("JAVA_TOOL_OPTIONS").unwrap_or_default());
        variables.push(("JAVA_TOOL_OPTIONS", options));
    }
    variables
}

/// Removes what the last case wrote, so that no case depends on which ran before it.
fn empty(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
    }
}
