//! From a source to a program that is ready to run.

mod cache;
mod command;
mod java;
mod neighbours;
mod recipe;

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use self::command::Places;
use self::neighbours::Neighbour;
pub use self::recipe::Recipe;
use crate::error::Context;
use crate::folder::{self, Temporary};
use crate::worker::{Confinement, Directory, Launch};
use crate::{Call, End, Error, Execution, Input, Language, Limits, Output, Program, Stop, environment, warm};

const TOOL_LIMITS: Limits =
    Limits { wall: Duration::from_secs(120), processor: None, memory: None, output: 16 << 20 };

/// Version managers look for these in the working directory and above it.
const VERSION_FILES: [&str; 9] = [
    ".python-version",
    ".ruby-version",
    ".node-version",
    ".nvmrc",
    ".java-version",
    ".go-version",
    ".tool-versions",
    "rust-toolchain",
    "rust-toolchain.toml",
];

/// A temporary folder for programs and their runs. It is removed once it and all its programs are dropped.
#[derive(Clone, Debug)]
pub struct Workspace(Arc<Temporary>);

impl Workspace {
    /// Makes the folder.
    pub fn new() -> Result<Self, Error> {
        let temporary = Temporary::new().context("cannot make a scratch folder")?;
        // Programs run below this folder, and must get the tools that the user's own folder selects.
        let here = env::current_dir().unwrap_or_default();
        for name in VERSION_FILES {
            if let Some(file) = here.ancestors().map(|folder| folder.join(name)).find(|file| file.is_file()) {
                folder::link(&file, &temporary.path().join(name))
                    .context(format_args!("cannot use {name}"))?;
            }
        }
        Ok(Self(Arc::new(temporary)))
    }

    /// A program and its arguments, which run as they are and where the referee does. There is at least one word.
    pub fn command(&self, words: Vec<OsString>, confined: bool) -> Result<Program, Error> {
        let launch = Launch { directory: Directory::Ours, ..self.launch(words, confined)? };
        Ok(Program::new(launch, None, false))
    }

    /// Compiles a source if it needs that, or takes it from the cache.
    pub fn build(&self, recipe: &Recipe, stop: Stop) -> Result<Program, Error> {
        let unknown = Language::default();
        let language = recipe.language.unwrap_or(&unknown);
        let compiled = recipe.command.is_none() && !language.compile.is_empty();
        let origin = recipe.origin.map(|origin| origin.canonicalize().unwrap_or_else(|_| origin.into()));
        let neighbours =
            origin.as_deref().map(|origin| neighbours::named(recipe, origin)).unwrap_or_default();
        let places = self.lay_out(recipe, origin.as_deref(), &neighbours, compiled)?;

        let mut flags = recipe.flags.clone();
        if recipe.optimize && recipe.command.is_none() {
            flags.splice(..0, language.optimize.iter().cloned());
        }
        let mut template = recipe.command.unwrap_or(&language.run).to_vec();
        if compiled {
            self.compile(
                recipe,
                &command::with_flags(&language.compile, &flags),
                &places,
                &neighbours,
                stop,
            )?;
        } else {
            template = command::with_flags(&template, &flags);
        }
        let interpreter = match recipe.command {
            Some(_) => Language::of_program(template.first().map_or("", String::as_str))?,
            None => recipe.language,
        };
        let mut words = places.expand(&template, recipe.command.is_some())?;
        if !template[0].contains('{') {
            words[0] = self.locate(&words[0], interpreter, stop)?.into();
        }

        let mut launch = self.launch(words, recipe.confined)?;
        for (name, value) in interpreter.iter().flat_map(|language| &language.env) {
            // The user's own setting wins.
            if env::var_os(name).is_none() {
                launch.variables.push(environment::set(name, places.expand_word(value)?));
            }
        }
        if let Some(origin) = origin.filter(|_| !compiled) {
            launch.files = neighbours::loaded_from_working_directory(recipe, &origin, neighbours);
        }
        launch.files.extend(recipe.command.into_iter().flat_map(command::bare_files));
        if recipe.is_whole_folder {
            launch.files.extend(recipe.files.iter().cloned());
        }
        let warm = interpreter.is_some_and(|language| language.warm) && warm::can_serve(&template);
        Ok(Program::new(launch, Some(places.folder), warm))
    }

    fn launch(&self, words: Vec<OsString>, confined: bool) -> Result<Launch, Error> {
        // Answers get a cache that lasts for one workspace, so that they cannot spoil a later run.
        let cache =
            confined.then(|| self.0.folder("cache")).transpose().context("cannot make a scratch folder")?;
        Ok(Launch {
            words,
            variables: Vec::new(),
            directory: Directory::Scratch,
            files: Vec::new(),
            confinement: cache.map(|cache| Confinement { cache, others: Vec::new() }),
            workspace: Arc::clone(&self.0),
        })
    }

    /// Writes the source into a likeness of its own folder, so that relative paths lead where they did.
    fn lay_out(
        &self,
        recipe: &Recipe,
        origin: Option<&Path>,
        neighbours: &[Neighbour],
        compiled: bool,
    ) -> Result<Places, Error> {
        let lay_out = || {
            let home = self.0.folder("program")?;
            let likeness = |path: &Path| {
                let names = path.components().filter(|part| matches!(part, Component::Normal(_)));
                home.join("source").join(names.collect::<PathBuf>())
            };
            let folder = likeness(origin.unwrap_or(Path::new("")));
            let name = if compiled { java::file_name(recipe) } else { recipe.name.clone() };
            let places =
                Places { source: folder.join(name), folder, build: home.join("build"), home: home.clone() };
            fs::create_dir_all(&places.build)?;
            fs::create_dir_all(&places.folder)?;

            // A compiler gets only the files that the cache knows of.
            let own = recipe.files.iter().map(|(name, text)| (places.folder.join(name), text));
            let named = neighbours.iter().filter(|_| compiled).map(|it| (likeness(&it.path), &it.text));
            for (path, text) in named.chain(own).chain([(places.source.clone(), &recipe.text)]) {
                folder::write(&path, text)?;
            }
            // So that `{}` alone can run a file by its `#!` line.
            folder::unlock(&places.source);
            for path in origin
                .filter(|_| !compiled)
                .map(|origin| neighbours::in_reach(recipe, origin, neighbours))
                .unwrap_or_default()
            {
                // A neighbour with the name of the source's copy, or of a folder above it, cannot be linked and is
                // not needed.
                let _ = folder::link(&path, &likeness(&path));
            }
            Ok(places)
        };
        lay_out().context(format_args!("cannot make a copy of {}", recipe.name.display()))
    }

    fn compile(
        &self,
        recipe: &Recipe,
        template: &[String],
        places: &Places,
        neighbours: &[Neighbour],
        stop: Stop,
    ) -> Result<(), Error> {
        let mut words = places.expand(template, false)?;
        if let Some(language) = recipe.language.filter(|language| recipe.is_whole_folder && !language.modules)
            && let Some(source) = words.iter().position(|word| *word == places.source)
        {
            let others = recipe.files.iter().filter(|(name, _)| language.has_extension_of(name));
            words.splice(source..source, others.map(|(name, _)| places.folder.join(name).into()));
        }
        let compiler = find(&words[0], recipe.language)?;
        let entry = cache::Entry::new(recipe, template, &compiler, neighbours);
        if entry.fetch(&places.build) {
            return Ok(());
        }
        words[0] = compiler.into();
        let mut launch = self.launch(words, recipe.confined)?;
        launch.directory = Directory::At(places.folder.clone());
        if let Some(confinement) = &mut launch.confinement {
            confinement.others.push(places.home.clone());
            confinement.cache = cache::for_tools().unwrap_or(confinement.cache.clone());
        }
        let program = Program::new(launch, Some(places.folder.clone()), false);
        run_compiler(&program, &template[0], stop)?;
        entry.store(&places.build);
        Ok(())
    }

    /// Builds a folder by its `build` script, if it has one, into a program that starts by its `run` script.
    pub fn build_by_scripts(
        &self,
        files: &[(PathBuf, Vec<u8>)],
        confined: bool,
        stop: Stop,
    ) -> Result<Program, Error> {
        let home = self.0.folder("program").context("cannot make a scratch folder")?;
        for (name, text) in files {
            let path = home.join(name);
            folder::write(&path, text).context(format_args!("cannot make a copy of {}", name.display()))?;
            folder::unlock(&path);
        }
        let script = |name: &str| -> Result<Launch, Error> {
            let path = home.join(name);
            let start =
                fs::read(&path).map_err(|_| Error::Compilation(format!("there is no `{name}` script")))?;
            // A shell script need not say that it is one.
            let shell = (!start.starts_with(b"#!") && !start.contains(&0)).then(|| "sh".into());
            let launch = self.launch(shell.into_iter().chain([path.into()]).collect(), confined)?;
            Ok(Launch { directory: Directory::At(home.clone()), ..launch })
        };
        if home.join("build").is_file() {
            let mut launch = script("build")?;
            launch.confinement.iter_mut().for_each(|confinement| confinement.others.push(home.clone()));
            run_compiler(&Program::new(launch, Some(home.clone()), false), "build", stop)?;
            folder::unlock(&home.join("run"));
        }
        Ok(Program::new(script("run")?, Some(home), false))
    }

    /// The real interpreter behind a name, as the user's own folder selects it.
    fn locate(&self, program: &OsString, language: Option<&Language>, stop: Stop) -> Result<PathBuf, Error> {
        let found = find(program, language)?;
        let Some(language) = language.filter(|it| !it.locate.is_empty() && command::is_wrapper(&found))
        else {
            return Ok(found);
        };
        // None of the source runs here, and a version manager needs the user's own folder and home.
        let words = [found.clone().into()].into_iter().chain(language.locate.iter().map(Into::into));
        let run = run_tool(&self.command(words.collect(), false)?, stop)?;
        if run.end != End::Status(0) {
            return Err(cannot_run(&program.to_string_lossy(), &run));
        }
        let real = PathBuf::from(String::from_utf8_lossy(stdout(&run)).trim());
        Ok(if real.is_absolute() && real.is_file() { real } else { found })
    }
}

/// The whole path of a program, since it will run in another folder.
fn find(program: &OsString, language: Option<&Language>) -> Result<PathBuf, Error> {
    let own = language.filter(|language| program == language.tool());
    own.map_or_else(|| which::which(program).ok(), Language::find_tool)
        .and_then(|path| std::path::absolute(path).ok())
        .ok_or_else(|| {
            let reason =
                if Path::new(program).is_file() { "it is not executable" } else { "it was not found" };
            Error::CannotRun { program: program.to_string_lossy().into(), reason: reason.into() }
        })
}

fn run_tool(tool: &Program, stop: Stop) -> Result<Execution, Error> {
    tool.run(&Call { input: Input::Bytes(&[]), arguments: &[], limits: TOOL_LIMITS, cold: true }, stop)
}

fn run_compiler(compiler: &Program, name: &str, stop: Stop) -> Result<(), Error> {
    let run = run_tool(compiler, stop)?;
    match run.end {
        End::Status(0) => Ok(()),
        End::Timeout => Err(Error::Compilation(format!("the compiler took over {:?}", TOOL_LIMITS.wall))),
        // As shells and version managers do when a program is not installed.
        End::Status(127) => Err(cannot_run(name, &run)),
        _ => Err(Error::Compilation(compiler.without_folder(&[stdout(&run), &run.stderr].concat()))),
    }
}

fn stdout(run: &Execution) -> &[u8] {
    match &run.stdout {
        Output::Bytes(bytes) => bytes,
        Output::File(_) => &[],
    }
}

fn cannot_run(program: &str, run: &Execution) -> Error {
    let reason = String::from_utf8_lossy(&run.stderr).lines().next().unwrap_or("it does not start").into();
    Error::CannotRun { program: program.into(), reason }
}
