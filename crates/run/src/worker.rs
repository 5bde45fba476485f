//! A place where one program runs at a time: a launcher, with a scratch folder.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use niblick_base::{Argument, Call, Context, Counted, Data, End, Error, Execution};

use crate::folder::{self, Links};
use crate::launch::{Directory, Launch};
use crate::sandbox::DISK_LIMIT;
use crate::system::{Launcher, Sandbox, Setup, Spawn, can_trace};

/// The most that is read of each file that a program leaves for its caller.
const FILE_KEPT: u64 = 64 << 10;

pub(crate) struct Worker {
    pub launcher: Launcher,
    pub launch: Arc<Launch>,
    scratch: PathBuf,
    /// Holds the files that a run is given.
    inputs: PathBuf,
    /// A confined program's `/tmp`, and the links in it to the allowed parts of the real one.
    tmp: Option<(PathBuf, Vec<(PathBuf, PathBuf)>)>,
}

impl Worker {
    pub fn start(launch: &Arc<Launch>) -> Result<Self, Error> {
        Self::start_tracing(launch, launch.traces_lookups)
    }

    pub fn start_tracing(launch: &Arc<Launch>, traces_lookups: bool) -> Result<Self, Error> {
        let home = launch.workspace.folder("worker").context("cannot make a scratch folder")?;
        let make = |name| {
            let folder = home.join(name);
            fs::create_dir(&folder).context("cannot make a scratch folder").map(|()| folder)
        };
        let [scratch, inputs] = [make("scratch")?, make("inputs")?];
        let mut sandbox = None;
        if let Some(confinement) = &launch.confinement {
            let tmp = make("tmp")?;
            let mut access = confinement.access.clone();
            access.readable.push(inputs.clone());
            let with_scratch =
                if confinement.is_read_only { &mut access.readable } else { &mut access.writable };
            with_scratch.push(scratch.clone());
            access.writable.extend([&tmp, &confinement.cache].map(PathBuf::clone));
            let disk_limit = DISK_LIMIT.saturating_add(confinement.disk_usage);
            sandbox = Some(Sandbox { access, tmp: tmp.into(), root: Some(make("root")?.into()), disk_limit });
        }
        let tmp = sandbox.as_ref().map(|sandbox| PathBuf::from(&sandbox.tmp));
        let trace = launch.trace.clone().map(Into::into);
        let has_broker = trace.is_some() && can_trace();
        let launcher = Launcher::start(Setup { sandbox, trace, traces_lookups, has_broker });
        let launcher = launcher.context("cannot start a supervisor")?;
        let links = |folder: &Path| {
            let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
            paths.filter_map(|link| Some((link.read_link().ok()?, link))).collect()
        };
        let tmp = tmp.map(|folder| (folder.clone(), links(&folder)));
        Ok(Self { launcher, launch: Arc::clone(launch), scratch, inputs, tmp })
    }

    /// Removes what the last run wrote, so that no run depends on which came before it.
    pub fn reset(&self) -> Result<(), Error> {
        let reset = || {
            if !folder::is_untouched(&self.scratch) || !self.launch.keeps_files() {
                folder::empty(&self.scratch)?;
                self.launch
                    .files
                    .iter()
                    .try_for_each(|(path, bytes)| folder::write(&self.scratch.join(path), bytes))?;
                folder::mark_untouched(&self.scratch);
            }
            if let Some((tmp, links)) = self.tmp.as_ref().filter(|(tmp, _)| !folder::is_untouched(tmp)) {
                folder::empty(tmp)?;
                links.iter().try_for_each(|(target, link)| folder::link(target, link))?;
                folder::mark_untouched(tmp);
            }
            io::Result::Ok(())
        };
        reset().context("cannot empty a scratch folder")
    }

    /// Whether [`reset`](Self::reset) has nothing to do.
    pub fn is_clean(&self) -> bool {
        let mut folders = self.tmp.iter().map(|(tmp, _)| tmp).chain([&self.scratch]);
        self.launch.keeps_files() && folders.all(|folder| folder::is_untouched(folder))
    }

    /// The order to start these words as the program is started.
    pub fn spawn(&self, words: Vec<OsString>, memory: Option<u64>) -> Spawn {
        let Launch { environment, confinement, .. } = &*self.launch;
        let folders = confinement.as_ref().zip(self.tmp.as_ref()).map(|(confinement, (tmp, _))| {
            (if confinement.is_read_only { &**tmp } else { &*self.scratch }, &*confinement.cache)
        });
        let variables = environment.for_run(memory, folders);
        let directory = match &self.launch.directory {
            Directory::Ours => None,
            Directory::Scratch => Some(self.scratch.clone().into()),
            Directory::At(folder) => Some(folder.into()),
        };
        Spawn {
            words,
            variables,
            inherits_variables: environment.inherits,
            directory,
            memory,
            subreaper: false,
        }
    }

    /// The order to start a call in a process of its own, whose [`arguments`](Self::arguments) end these words.
    pub fn spawn_call(&self, words: Vec<OsString>, call: &Call) -> Result<Spawn, Error> {
        let mut spawn = self.spawn(words, call.limits.memory);
        let has_files = call.arguments.iter().any(|argument| matches!(argument, Argument::Files(_)));
        // A program that runs in its own folder needs both those files and the call's.
        if let (Directory::At(home), true) = (&self.launch.directory, has_files) {
            folder::copy(home, &self.scratch, Links::Refuse).context("cannot copy a program's folder")?;
            spawn.directory = Some(self.scratch.clone().into());
        }
        if call.limits.counted == Counted::StreamsAndFiles {
            folder::files(&self.scratch).iter().for_each(|file| folder::mark_untouched(file));
        }
        Ok(spawn)
    }

    /// The bytes of the files that have been made or changed since [`spawn_call`](Self::spawn_call).
    pub fn bytes_written(&self) -> u64 {
        let files = folder::files(&self.scratch).into_iter().flat_map(fs::metadata);
        files
            .filter(|about| about.modified().is_ok_and(|time| time != UNIX_EPOCH))
            .map(|about| about.len())
            .sum()
    }

    /// The path of a regular file that holds the input.
    pub fn file(&self, name: &str, input: &Data) -> Result<PathBuf, Error> {
        let is_confined = self.launch.confinement.is_some();
        let write = || match input.path() {
            Some(original) if !is_confined => std::path::absolute(original),
            // A confined program cannot open a file where it lies, not even as `/dev/stdin`.
            original => {
                let path = self
                    .inputs
                    .join(name)
                    .with_extension(original.and_then(Path::extension).unwrap_or_default());
                if !is_confined {
                    // The last run may have changed the file's mode.
                    let _ = fs::remove_file(&path);
                }
                overwrite(path, input.reader()?)
            }
        };
        write().context("cannot write a program's input")
    }

    pub fn arguments(&self, arguments: &[Argument]) -> Result<Vec<OsString>, Error> {
        let mut words = Vec::new();
        for argument in arguments {
            match argument {
                Argument::Text(text) => words.push(text.into()),
                Argument::File(input) => {
                    words.push(self.file(&format!("argument-{}", words.len()), input)?.into())
                }
                Argument::Folder => {
                    fs::create_dir_all(self.given_folder()).context("cannot make a folder for a program")?;
                    // The path ends with a slash, since some programs append a file's name without one.
                    words.push(self.given_folder().join("").into());
                }
                Argument::Files(from) => {
                    folder::copy(from, &self.scratch, Links::Follow)
                        .context(format_args!("cannot copy {}", from.display()))?;
                    folder::mark_touched(&self.scratch);
                }
                Argument::InputFile(name, input) => {
                    let write = || overwrite(self.scratch.join(name), input.reader()?);
                    write().context(format_args!("cannot write {name} for a program"))?;
                }
                Argument::OutputFile(_) => {}
                Argument::OutputPath(name) => words.push(self.scratch.join(name).into()),
            }
        }
        Ok(words)
    }

    fn given_folder(&self) -> PathBuf {
        self.scratch.join("feedback")
    }

    /// Adds the files that a call asks for to its run. None of the program's code may still be running.
    pub fn collect_files(&self, call: &Call, mut run: Execution) -> Execution {
        for argument in call.arguments {
            match argument {
                // The program may have replaced the folder with a link to one that it cannot read.
                Argument::Folder if !self.given_folder().is_symlink() => {
                    let entries = fs::read_dir(self.given_folder()).into_iter().flatten().flatten();
                    run.files.extend(entries.filter_map(|entry| {
                        Some((entry.file_name().into_string().ok()?, read_regular(&entry.path(), FILE_KEPT)?))
                    }));
                }
                Argument::OutputFile(name) | Argument::OutputPath(name) => {
                    let limit = call.limits.output;
                    match read_regular(&self.scratch.join(name), limit.saturating_add(1)) {
                        Some(bytes) if bytes.len() as u64 <= limit => run.files.push((name.clone(), bytes)),
                        Some(_) if run.end.is_exit() => run.end = End::OutputLimit(limit),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        run
    }
}

/// The start of a file, unless it is a link or anything else but a regular file.
fn read_regular(path: &Path, most: u64) -> Option<Vec<u8>> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(most).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// Replaces a file's contents. That is quicker than making a new file, or emptying this one first.
fn overwrite(path: PathBuf, mut contents: impl Read) -> io::Result<PathBuf> {
    let mut file = File::options().write(true).create(true).truncate(false).open(&path)?;
    let size = io::copy(&mut contents, &mut file)?;
    if file.metadata()?.len() > size {
        file.set_len(size)?;
    }
    Ok(path)
}
