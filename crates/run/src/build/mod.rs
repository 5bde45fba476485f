//! From a source to a program that is ready to run.
//!
//! [`Workspace::build`] finds the source's `neighbours`, and for a confined source its `grant`. It copies the source
//! into a mirror of its folder, has it compiled if need be, and gives a [`Program`].

mod cache;
mod command;
mod compile;
mod grant;
mod hash_seed;
mod java;
mod manifest;
mod neighbours;
mod precompiled;
mod recipe;
mod tool;
mod workspace;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use niblick_base::{Context, Error, Stop};

use self::command::Places;
use self::compile::Compilation;
use self::grant::{Grant, module_extensions};
use self::neighbours::Neighbours;
pub use self::recipe::{Recipe, WorkingFolder};
use self::tool::refusal;
pub use self::workspace::Workspace;
use crate::launch::{Directory, Launch};
use crate::sandbox::{is_shared, normal};
use crate::warm::{self, Native, Warm};
use crate::{Language, Program, folder};

impl Workspace {
    /// A program and its arguments, which run as they are and where the referee does. There is at least one word.
    pub fn command(&self, words: Vec<OsString>, confined: bool) -> Result<Program, Error> {
        let name = words[0].to_string_lossy().into_owned();
        let mut grant = None;
        if confined {
            let mut languages = Vec::from_iter(Language::of_program(&name)?);
            let mut folders = Vec::new();
            for file in words.iter().flat_map(fs::canonicalize).filter(|path| path.is_file()) {
                let language = Language::of_file(&file)?;
                languages.extend(language);
                folders.extend(language.and(file.parent()).filter(|it| !is_shared(it)).map(PathBuf::from));
            }
            let grant = grant.insert(Grant::new(&self.permissions, module_extensions(languages), true));
            grant.allow_command(&words, true);
            grant.allow_modules(folders);
            self.version_files.iter().for_each(|(path, _)| grant.access.allow(path));
            grant.read_source(&Vec::from_iter(words.iter().map(|word| word.to_string_lossy())).join(" "))?;
        }
        let launch = self.launch(name, words, grant.as_ref())?;
        let program = Program::new(Launch { directory: Directory::Ours, ..launch });
        self.register(&program);
        Ok(program)
    }

    /// Compiles a source if it needs that, or takes it from the cache.
    pub fn build(&self, recipe: &Recipe, stop: &Stop) -> Result<Program, Error> {
        let unknown = Language::default();
        let language = recipe.language.unwrap_or(&unknown);
        let is_compiled = recipe.command.is_none() && !language.compile.is_empty();
        let interpreter = match recipe.command {
            Some(command) => Language::of_program(command.first().map_or("", String::as_str))?,
            None => recipe.language,
        };
        let origin = recipe.origin.map(|origin| origin.canonicalize().unwrap_or_else(|_| origin.into()));
        let mut flags = recipe.flags.clone();
        let includes = origin.as_ref().map(|origin| command::resolve_includes(&mut flags, origin));
        if recipe.optimize && recipe.command.is_none() {
            flags.splice(..0, language.optimize.iter().cloned());
        }
        if recipe.sanitize {
            flags.extend(language.sanitize.iter().cloned());
        }

        let mut grant = recipe.confined.then(|| self.grant(recipe, interpreter, is_compiled)).transpose()?;
        if let Some(grant) = &mut grant {
            grant.allow_modules(includes.into_iter().flatten().filter(|folder| !is_shared(folder)));
        }
        let neighbours = origin.as_ref().map(|it| Neighbours::find(recipe, it, is_compiled, grant.as_mut()));
        let neighbours = neighbours.unwrap_or_default();
        let places = self.lay_out(recipe, origin.as_deref(), &neighbours, is_compiled);
        let places = places.context(format_args!("cannot make a copy of {}", recipe.name.display()))?;

        let mut compiled_in = None;
        let mut template = recipe.command.unwrap_or(&language.run).to_vec();
        let has_sanitizer = flags.iter().chain(&language.compile).any(|word| word.starts_with("-fsanitize"));
        if is_compiled {
            if recipe.optimize {
                template = command::with_flags(&template, &language.optimize_run);
            }
            let is_for_run =
                |flag: &mut String| language.run_flags.iter().any(|start| flag.starts_with(start));
            let run_flags = Vec::from_iter(flags.extract_if(.., is_for_run));
            // Of two flags that set one thing, the later counts.
            let at = 1 + template
                .iter()
                .skip(1)
                .take_while(|word| word.starts_with("-X") || word.starts_with("-D"))
                .count();
            template.splice(at..at, run_flags);
            // A linker looks in a library only for what the files before it lack.
            let libraries = Vec::from_iter(flags.extract_if(.., |flag| command::is_library(flag)));
            let mut template = [command::with_flags(&language.compile, &flags), libraries].concat();
            // A sanitizer needs this to name the line of an error.
            template.extend(has_sanitizer.then(|| "-g".into()));
            let (neighbours, grant) = (&neighbours.named[..], grant.as_ref());
            compiled_in = Some(
                Compilation { recipe, template: &template, places: &places, neighbours, grant }
                    .run(self, stop)?,
            );
        } else {
            template = command::with_flags(&template, &flags);
        }
        let mut words = places.expand(&template, recipe.command.is_some())?;
        if !template[0].contains('{') {
            words[0] = self.locate(&words[0], interpreter, stop)?.into();
            grant.iter_mut().for_each(|grant| grant.allow_tool(words[0].as_ref()));
        }

        let mut launch = self.launch_source(recipe, words, grant.as_ref(), &places)?;
        launch.folders.extend(compiled_in);
        for (name, value) in interpreter.iter().flat_map(|language| &language.env) {
            // The user's own setting wins.
            let own =
                launch.environment.get(name).or_else(|| env::var_os(name).filter(|_| !recipe.is_posted));
            launch.environment.set(name, own.map_or_else(|| places.expand_word(value), Ok)?);
        }
        if let Some(origin) = origin.filter(|_| !is_compiled) {
            launch.files = neighbours::loaded_from_working_directory(recipe, &origin, neighbours.named);
        }
        launch.files.extend(
            recipe.command.filter(|_| recipe.is_users_command).into_iter().flat_map(command::bare_files),
        );
        if recipe.is_whole_folder {
            launch.files.extend(recipe.files.iter().cloned());
        }
        if recipe.working_folder != WorkingFolder::Scratch {
            launch.files.push((recipe.name.clone(), recipe.text.clone()));
        }
        if let Some(confinement) = &mut launch.confinement {
            confinement.is_read_only = recipe.working_folder == WorkingFolder::ReadOnly;
        }
        let uses_hash_seed = interpreter.is_some_and(|it| hash_seed::may_matter(it, &recipe.source_text()));
        let is_python = interpreter.is_some_and(|language| language.warm) && warm::can_serve(&template);
        // A sanitizer must be the first library to load, and has threads of its own.
        let native = Native::new(self, &launch, places.home).filter(|_| is_compiled && !has_sanitizer);
        let mut program = Program::new(launch);
        program.uses_random_layout = uses_hash_seed || native.is_some();
        program.warm = native.map(Warm::Native).or(is_python.then_some(Warm::Python { uses_hash_seed }));
        self.register(&program);
        Ok(program)
    }

    /// What a confined source and its compiler may read, besides its neighbours.
    fn grant(
        &self,
        recipe: &Recipe,
        interpreter: Option<&Language>,
        is_compiled: bool,
    ) -> Result<Grant, Error> {
        let mut extensions = module_extensions(recipe.language.into_iter().chain(interpreter));
        if recipe.language.is_none() {
            extensions.extend(recipe.name.extension().map(|extension| extension.to_string_lossy().into()));
        }
        let mut grant = Grant::new(&self.permissions, extensions, !recipe.is_posted);
        if let Some(language) = recipe.language.filter(|_| recipe.command.is_none()) {
            // The user may have written these, in the table of languages.
            let values = Vec::from_iter(language.env.values().cloned());
            let files = [&language.compile, &language.optimize, &language.run, &values].into_iter().flatten();
            grant.allow_command(&Vec::from_iter(files.filter(|word| word.contains('/'))), false);
            // Most compilers link with `cc`.
            let tools =
                language.find_tool().into_iter().chain(which::which("cc").ok().filter(|_| is_compiled));
            tools.for_each(|tool| grant.allow_tool(&tool));
        }
        if let Some(command) = recipe.command.filter(|_| recipe.is_users_command) {
            let whole =
                |(index, word): (usize, &String)| command::local_file(index, word).unwrap_or(word.into());
            grant.allow_command(&Vec::from_iter(command.iter().enumerate().skip(1).map(whole)), false);
        }
        grant.read_source(&recipe.source_text())?;
        Ok(grant)
    }

    /// The launch of a source's compiler or of its program, which may read our copy of it.
    fn launch_source(
        &self,
        recipe: &Recipe,
        words: Vec<OsString>,
        grant: Option<&Grant>,
        places: &Places,
    ) -> Result<Launch, Error> {
        let name = recipe.sources().next().map(|(name, _)| name.to_string_lossy().into_owned());
        let mut launch = self.launch(name.unwrap_or_default(), words, grant)?;
        launch.folders.push(places.folder.clone());
        if let Some(confinement) = &mut launch.confinement {
            confinement.access.allow(&places.home);
            confinement.mirror = recipe.origin.map(|_| places.mirror.clone());
        }
        Ok(launch)
    }

    /// Writes the source into a mirror of its own folder.
    fn lay_out(
        &self,
        recipe: &Recipe,
        origin: Option<&Path>,
        neighbours: &Neighbours,
        is_compiled: bool,
    ) -> io::Result<Places> {
        let name = if is_compiled { java::file_name(recipe) } else { recipe.name.clone() };
        let places = Places::new(self.folder.folder("program")?, origin, &name);
        fs::create_dir_all(&places.build)?;

        // A compiler gets copies, since it may write beside them.
        let named =
            neighbours.named.iter().filter(|_| is_compiled).map(|it| (places.mirrored(&it.path), &it.text));
        let own = recipe.files.iter().map(|(name, text)| (places.folder.join(name), text));
        for (path, text) in named.chain(own).chain([(places.source.clone(), &recipe.text)]) {
            folder::write(&path, text)?;
        }
        // So that `{}` alone can run a file by its `#!` line.
        folder::unlock(&places.source);
        let permitted =
            self.permissions.readable.iter().flat_map(std::path::absolute).filter(|_| origin.is_some());
        for path in neighbours.linked.iter().cloned().chain(permitted.map(|path| normal(&path))) {
            // Whatever has the name of something in the copy cannot be linked, and is not needed.
            let _ = folder::link(&path, &places.mirrored(&path));
        }
        Ok(places)
    }

    /// Builds a folder by its `build` script, if it has one, into a program that starts by its `run` script.
    pub fn build_by_scripts(
        &self,
        name: &str,
        files: &[(PathBuf, Vec<u8>)],
        confined: bool,
        stop: &Stop,
    ) -> Result<Program, Error> {
        let home = self.folder.folder("program").context("cannot make a scratch folder")?;
        let mut grant =
            confined.then(|| Language::all().map(module_extensions)).transpose()?.map(|extensions| {
                let mut grant = Grant::new(&self.permissions, extensions, true);
                grant.access.allow(&home);
                grant
            });
        for (name, text) in files {
            let path = home.join(name);
            folder::write(&path, text).context(format_args!("cannot make a copy of {}", name.display()))?;
            folder::unlock(&path);
            grant.iter_mut().try_for_each(|grant| grant.read_source(&String::from_utf8_lossy(text)))?;
        }
        let script = |script: &str| -> Result<Program, Error> {
            let path = home.join(script);
            let start = fs::read(&path).map_err(|_| refusal(&format!("there is no `{script}` script")))?;
            // A shell script need not say that it is one.
            let shell = (!start.starts_with(b"#!") && !start.contains(&0)).then(|| "sh".into());
            let mut launch =
                self.launch(name.into(), shell.into_iter().chain([path.into()]).collect(), grant.as_ref())?;
            launch.directory = Directory::At(home.clone());
            if let Some(confinement) = launch.confinement.as_mut().filter(|_| script == "build") {
                confinement.access.writable.push(home.clone());
            }
            launch.folders.push(home.clone());
            Ok(Program::new(launch))
        };
        if home.join("build").is_file() {
            self.run_compiler(&script("build")?, "build", stop)?;
            // The script could have made this a link to a private file.
            if home.join("run").is_symlink()
                && !home.join("run").canonicalize().is_ok_and(|it| it.starts_with(&home))
            {
                return Err(refusal("its `run` script is a link to a file outside its folder"));
            }
            folder::unlock(&home.join("run"));
        }
        let program = script("run")?;
        self.register(&program);
        Ok(program)
    }
}
