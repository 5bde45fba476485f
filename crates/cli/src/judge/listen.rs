//! `niblick listen`: receives problems from the browser extension Competitive Companion.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{fs, thread};

use anyhow::{Context, anyhow};
use clap::ValueHint;
use niblick_judge::Task;
use niblick_text::escape_terminal;
use tiny_http::{Method, Request, Response, Server};

use super::words::{count, quoted};
use crate::common::{Common, Status};
use crate::output::{self, Stdout};
use crate::report::warning;

const EXAMPLES: &str = "Examples:
  niblick listen
  niblick listen contest --once";

/// The extension posts to all of these. Those of the most widely used editors come last, so that they stay free.
const PORTS: [u16; 7] = [6174, 4244, 10042, 10043, 1327, 10045, 27121];

/// The largest problem that is taken.
const MOST_BYTES: usize = 16 << 20;

/// The most tests that a problem may have.
const MOST_TESTS: usize = 1000;

/// The most characters of a folder's name that come from the problem's.
const NAME_LENGTH: usize = 48;

/// Save the problems that the browser extension Competitive Companion sends
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Where each problem gets a new folder [default: here]
    #[arg(value_hint = ValueHint::DirPath)]
    folder: Option<PathBuf>,
    /// The port on this machine [default: the first free one that the extension posts to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// End after one problem, or one whole contest
    #[arg(long)]
    once: bool,
}

/// Why a request is refused: an HTTP status, and a clause.
type Refusal = (u16, String);

pub fn run(args: &Args, common: &Common) -> anyhow::Result<Status> {
    let parent = args.folder.clone().unwrap_or_default();
    fs::create_dir_all(&parent).with_context(|| format!("cannot make the folder {}", parent.display()))?;
    let listener = bind(args.port)?;
    let address = listener.local_addr()?;
    let server = Server::from_listener(listener, None).map_err(|error| anyhow!("cannot listen: {error}"))?;
    writeln!(
        anstream::stderr(),
        "Listening on {address}. Click the extension's button on a problem. Ctrl-C ends this."
    )?;

    // Each request has a thread, so that one whose body never comes holds up no other.
    let (sender, problems) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        for request in server.incoming_requests() {
            let (sender, parent) = (sender.clone(), parent.clone());
            let _ = thread::Builder::new().spawn(move || serve(request, &parent, &sender));
        }
    })?;
    let mut saved = 0;
    for problem in problems {
        match problem {
            Err((_, why)) => {
                writeln!(anstream::stderr(), "{}", warning(&format!("a request was refused: {why}")))?
            }
            Ok((task, folder)) => {
                print(&task, &folder, common)?;
                saved += 1;
                if args.once && task.batch.is_none_or(|batch| saved >= batch.size) {
                    break;
                }
            }
        }
    }
    Ok(Status::Done)
}

fn bind(port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}")),
        None => PORTS.into_iter().find_map(|port| bind(port).ok()).context(
            "every port that the extension posts to is in use: add another in its options, and give that with --port",
        ),
    }
}

fn serve(mut request: Request, parent: &Path, results: &mpsc::Sender<Result<(Task, PathBuf), Refusal>>) {
    let result = receive(&mut request).and_then(|task| match save(&task, parent) {
        Ok(folder) => Ok((task, folder)),
        Err(error) => Err((500, format!("cannot save the problem: {error}"))),
    });
    let status = result.as_ref().map_or_else(|(status, _)| *status, |_| 200);
    match request.body_length() {
        // To drop a request, the library sets aside memory for all the body that its sender has announced.
        Some(length) if length > 64 * MOST_BYTES => {
            std::mem::forget(request.upgrade("", Response::empty(status)))
        }
        _ => drop(request.respond(Response::empty(status))),
    }
    let _ = results.send(result);
}

fn receive(request: &mut Request) -> Result<Task, Refusal> {
    let header = |name| request.headers().iter().find(|it| it.field.equiv(name)).map(|it| it.value.as_str());
    // Browsers send `Origin` with every POST. A page that uses DNS rebinding has its own name in `Host`.
    let is_extension =
        |origin: &str| origin.split_once("://").is_some_and(|(scheme, _)| scheme.ends_with("-extension"));
    let is_local = |host: &str| matches!(host.split(':').next(), Some("localhost" | "127.0.0.1"));
    if !header("Origin").is_none_or(is_extension) || !header("Host").is_none_or(is_local) {
        return Err((403, "it came from a web page".into()));
    }
    if *request.method() != Method::Post {
        return Err((405, "it is no post".into()));
    }
    let too_large =
        || (413, format!("it is over the limit of {} MiB or {MOST_TESTS} tests", MOST_BYTES >> 20));
    if request.body_length().is_some_and(|length| length > MOST_BYTES) {
        return Err(too_large());
    }
    let mut body = Vec::new();
    let read = request.as_reader().take(MOST_BYTES as u64 + 1).read_to_end(&mut body);
    if read.map_err(|error| (400, error.to_string()))? > MOST_BYTES {
        return Err(too_large());
    }
    let text = String::from_utf8(body).map_err(|_| (400, "it is not UTF-8".into()))?;
    let task = Task::parse("it is no problem".as_ref(), &text).map_err(|error| (400, error.to_string()))?;
    if task.tests.len() > MOST_TESTS { Err(too_large()) } else { Ok(task) }
}

/// Writes a problem to a folder that did not exist.
fn save(task: &Task, parent: &Path) -> io::Result<PathBuf> {
    let name = folder_name(&task.name);
    let (mut folder, mut number) = (parent.join(&name), 1);
    while let Err(error) = fs::create_dir(&folder) {
        if error.kind() != io::ErrorKind::AlreadyExists {
            return Err(error);
        }
        number += 1;
        folder = parent.join(format!("{name}-{number}"));
    }
    let written = task.files().iter().try_for_each(|(name, text)| fs::write(folder.join(name), text));
    // Remove a partial folder, so that it is not mistaken for the complete tests.
    written.inspect_err(|_| drop(fs::remove_dir_all(&folder))).map(|()| folder)
}

/// The letters and digits of a problem's name, with dashes between its words.
fn folder_name(title: &str) -> String {
    let title = String::from_iter(title.to_lowercase().chars().take(NAME_LENGTH));
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    match &*Vec::from_iter(words).join("-") {
        "" => "problem".into(),
        // `niblick judge` would take these for its own challenges, and Windows for devices.
        name @ ("road" | "battle" | "lightning" | "con" | "prn" | "aux" | "nul") => format!("{name}-problem"),
        name => name.into(),
    }
}

fn print(task: &Task, folder: &Path, common: &Common) -> anyhow::Result<()> {
    let (seconds, megabytes) =
        (task.rules.time_limit().map(|it| it.as_secs_f64()), task.rules.memory_limit().map(|it| it >> 20));
    if common.json {
        let object = serde_json::json!({
            "name": task.name,
            "folder": folder.to_string_lossy(),
            "tests": task.tests.len(),
            "seconds": seconds,
            "megabytes": megabytes,
            "interactive": task.rules.interactive,
        });
        return output::print(|out| Ok(output::json_line(out, &object)?));
    }
    let facts = [
        Some(count(task.tests.len(), "test")),
        seconds.map(|seconds| format!("{seconds} s")),
        megabytes.map(|megabytes| format!("{megabytes} MiB")),
        task.rules.interactive.then(|| "interactive".into()),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(", ");
    let line =
        format!("Saved {} in {}: {facts}", niblick_text::clip(&task.name, 100), quoted(&[folder.into()]));
    Ok(writeln!(Stdout, "{}", escape_terminal(&line))?)
}
