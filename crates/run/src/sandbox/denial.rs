//! What confinement has kept from a program, for the report of a failure.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{env, iter};

use niblick_base::{Denial, Denied, Error, Limits, Stop};

use super::trace::{self, Request};
use super::{is_shared, normal};
use crate::launch::{Confinement, Example, Launch};
use crate::process::Process;
use crate::worker::Worker;

/// Runtimes try many paths here as they start, and do without them.
const PROBED: [&str; 7] = ["/dev", "/proc", "/run", "/sys", "/var/lib", "/var/cache", "/var/empty"];

/// The same, for the names in `/etc` that start so.
const PROBED_SETTINGS: &str = "ssl pki ca-certificates resolv.conf host gai.conf inputrc selinux gnutls bash profile \
    debian_version lsb-release suid-debug gcrypt machine-id";

/// The same, for the files of these names in any folder.
const PROBED_NAMES: [&str; 2] = ["openssl.cnf", "package.json"];

/// How long the example may run again. Programs load their modules at the start.
const REPLAY_TIME: Duration = Duration::from_secs(1);

impl Example {
    /// Runs it with every lookup of a path traced. A program that finds no file at a path never opens it, and judged
    /// runs trace only what is opened, since tracing takes time.
    fn replay(&self, launch: &Arc<Launch>) -> Result<(), Error> {
        let mut worker = Worker::start_tracing(launch, true)?;
        worker.reset()?;
        let Ok(stdin) = File::open(worker.file("input", &self.input)?) else { return Ok(()) };
        let spawn = worker.spawn(self.words.clone(), self.memory);
        let limits = Limits { wall: REPLAY_TIME, memory: self.memory, ..Limits::default() };
        let mut process = Process::start(&mut worker.launcher, &spawn, stdin.into(), None)?;
        process.follow(&mut worker, None, &limits, &[&Stop::default()]).map(drop)
    }
}

/// What a program has been denied in all its runs so far.
pub(crate) fn denials(launch: &Arc<Launch>) -> Vec<Denial> {
    let (Some(confinement), Some(trace)) = (&launch.confinement, &launch.trace) else { return Vec::new() };
    let Some(example) = confinement.example.get() else { return Vec::new() };
    if !launch.traces_lookups && crate::system::can_trace() {
        let _ = example.replay(launch);
    }
    let requests = trace::read(trace);
    let paths = requests.iter().filter_map(|(path, request)| denied(launch, confinement, path, *request));
    let variables = confinement.dropped_variables.iter().cloned().map(Denied::Variable);
    let all: BTreeSet<_> = paths.chain(variables).collect();
    // A program looks at each folder on the way to a file, and it is the file that it needs.
    let next = all.iter().skip(1).map(Some).chain(iter::once(None));
    let leads_on = |pair: &(&Denied, Option<&Denied>)| matches!(pair, (Denied::Read(folder), Some(Denied::Read(file))) if file.starts_with(folder));
    let denial = |(denied, _): (&Denied, _)| Denial { program: launch.name.clone(), denied: denied.clone() };
    all.iter().zip(next).filter(|pair| !leads_on(pair)).map(denial).collect()
}

fn denied(launch: &Launch, confinement: &Confinement, path: &Path, request: Request) -> Option<Denied> {
    let Confinement { access, mirror, .. } = confinement;
    // What the copy of the source's folder lacks, the program expected in the real one.
    let path = normal(path);
    let path = match mirror.as_ref().and_then(|mirror| path.strip_prefix(mirror).ok()) {
        Some(rest)
            if !path.exists()
                && !access.writable.iter().any(|it| request == Request::Write && path.starts_with(it)) =>
        {
            Path::new("/").join(rest)
        }
        _ => path,
    };
    // A file that is being created has only a folder.
    let created = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    let real = path.canonicalize().ok().or_else(|| created().filter(|_| request == Request::Write))?;
    if is_probe(&path) || is_probe(&real) || real.starts_with(launch.workspace.path()) {
        return None;
    }
    if request == Request::Write {
        let is_allowed = access.writable.iter().chain([&confinement.cache]).any(|folder| real.starts_with(folder))
            || real.parent() == Some("/tmp".as_ref())
            || real == Path::new("/tmp")
            // Python saves a compiled module where it can.
            || real.iter().any(|name| name == "__pycache__");
        return (!is_allowed).then_some(Denied::Write(real));
    }
    let is_allowed = access.can_read(&real)
        || real.starts_with(&confinement.cache)
        // It sees the folders that lead to what it may read.
        || access.paths().any(|allowed| allowed.starts_with(&real))
        || is_shared(&real);
    // It sees the names of the files beside its modules, and shells search the whole of `PATH`.
    let is_visible = || {
        access.paths().any(|allowed| real.starts_with(allowed))
            || real.starts_with("/etc")
            || real.starts_with("/usr")
            || env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder == path)
    };
    (!is_allowed && (request == Request::Read || !is_visible())).then_some(Denied::Read(real))
}

fn is_probe(path: &Path) -> bool {
    let setting = path.strip_prefix("/etc").ok().and_then(Path::to_str);
    PROBED.iter().any(|folder| path.starts_with(folder))
        || PROBED_NAMES.iter().any(|name| path.ends_with(name))
        || setting.is_some_and(|name| PROBED_SETTINGS.split_whitespace().any(|start| name.starts_with(start)))
}
