//! Building a package's programs, which may be one file, a folder, or a folder with scripts.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use niblick_base::{Error, Limits, Stop};
use niblick_formats::files::package::{self as files, Files, Package};
use niblick_referee::{Host, Program, run_cancellable};
use niblick_run::{Language, Recipe, WorkingFolder};

use super::Contest;
use crate::processes::Builder;

/// The format's languages that niblick calls otherwise, and the extensions that it reads otherwise.
const CODES: [(&str, &str); 8] = [
    ("python3", "python"),
    ("python3numpy", "python"),
    ("python3", "pypy"),
    ("cpp", "c++"),
    ("cppgmp", "c++"),
    ("c", "c"),
    ("cgmp", "c"),
    ("csharp", "c#"),
];
const EXTENSIONS: [(&str, &str); 4] = [("pl", "prolog"), ("pm", "perl"), ("C", "c++"), ("py3", "python")];

/// Builds a package's programs, on any thread.
#[derive(Clone, Copy)]
pub(super) struct Programs<'a> {
    pub package: &'a Package,
    pub builder: &'a Builder,
}

/// Builds the items on all cores.
pub(super) fn build_all<T: Sync, R: Send + Sync>(
    items: &[T],
    host: &mut dyn Host,
    build: impl Fn(&T, &Stop) -> R + Sync,
) -> Result<Vec<R>, Error> {
    let (next, threads) = (AtomicUsize::new(0), host.settings().threads);
    let built = Vec::from_iter(items.iter().map(|_| OnceLock::new()));
    run_cancellable(host, |stop| {
        let work = || {
            while let index = next.fetch_add(1, Relaxed)
                && let Some(item) = items.get(index).filter(|_| !stop.load(Relaxed))
            {
                built[index].get_or_init(|| build(item, stop));
            }
        };
        thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
        if stop.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    })?;
    Ok(built.into_iter().filter_map(OnceLock::into_inner).collect())
}

impl Contest {
    pub(super) fn programs(&self) -> Programs<'_> {
        Programs { package: &self.package, builder: &self.builder }
    }

    /// Builds the submissions of these names. Their limits are still to be set.
    pub(super) fn submissions(
        &self,
        names: &[String],
        host: &mut dyn Host,
    ) -> Result<Vec<Result<Program, Error>>, Error> {
        let programs = self.programs();
        build_all(names, host, |name, stop| programs.submission(name, stop))
    }
}

impl Programs<'_> {
    /// A submission, such as `accepted/a.cpp`.
    fn submission(self, name: &str, stop: &Stop) -> Result<Program, Error> {
        let Package { root, expectations, .. } = self.package;
        let expectation = expectations.of(name);
        let files = self.package.files_of(&root.join("submissions").join(name))?;
        let language = match expectation.language {
            Some(code) => named(CODES.iter().find(|pair| pair.0 == code).map_or(code, |pair| pair.1))?,
            None => language_of(&files)?,
        };
        let code = expectation.language.unwrap_or(code_of(language));
        let included = self.package.included(code)?;
        // Time limits are made for PyPy, which lacks the numerical packages.
        let language = if mention(&files, &["numpy", "scipy"]) || mention(&included, &["numpy", "scipy"]) {
            language
        } else {
            quickest(language)?
        };
        let recipe = Recipe {
            confined: self.is_confined(),
            ..of_folder(files, included, language, expectation.entry_point)?
        };
        let recipe = with_rules(self.package, code, recipe);
        Ok(self.program(self.builder.workspace.build(&recipe, stop)?))
    }

    /// A validator.
    pub fn validator(self, path: &Path, stop: &Stop) -> Result<Program, Error> {
        let files = self.package.files_of(path)?;
        let program =
            if path.is_dir() && ["build", "run"].iter().any(|script| files.contains_key(Path::new(script))) {
                let files = Vec::from_iter(files);
                self.builder.workspace.build_by_scripts(&files::name(path), &files, self.is_confined(), stop)
            } else {
                language_of(&files).and_then(|language| self.compile(files, language, stop))
            };
        Ok(self.program(program.map_err(|error| error.of_helper(path.display()))?))
    }

    /// A Python source that niblick has had made.
    pub fn python(self, name: &str, text: Vec<u8>, stop: &Stop) -> Result<Program, Error> {
        let files = Files::from([(Path::new(name).with_extension("py"), text)]);
        Ok(self.program(self.compile(files, named("python")?, stop)?))
    }

    /// A program within the limits on a validator.
    fn program(self, program: niblick_run::Program) -> Program {
        let metadata = &self.package.metadata;
        let limits = Limits {
            wall: metadata.validation_time,
            memory: Some(metadata.validation_memory),
            ..Limits::default()
        };
        self.builder.program(program, limits)
    }

    pub fn is_confined(self) -> bool {
        self.builder.options.sandbox != Some(false)
    }

    fn compile(self, files: Files, language: &Language, stop: &Stop) -> Result<niblick_run::Program, Error> {
        let recipe =
            Recipe { confined: self.is_confined(), ..of_folder(files, Files::new(), language, None)? };
        self.builder.workspace.build(&recipe, stop)
    }
}

/// The recipe of the user's own answer, as the package's judge would build and run it.
pub(in crate::processes) fn as_submission<'a>(
    package: &Package,
    own: Recipe<'a>,
) -> Result<Recipe<'a>, Error> {
    let code = own.language.map_or("default", code_of);
    let included = package.included(code)?;
    if included.contains_key(&own.name) {
        let name = own.name.display();
        return Err(Error::Usage(format!(
            "the package includes its own {name}, which would replace yours: rename it"
        )));
    }
    let recipe = match own.language.filter(|_| !included.is_empty()) {
        Some(language) => {
            let Recipe { name, text, files, .. } =
                of_folder([(own.name, own.text)].into(), included, language, None)?;
            Recipe { name, text, files, is_whole_folder: true, ..own }
        }
        None => Recipe { files: Vec::from_iter(included), is_whole_folder: true, ..own },
    };
    Ok(with_rules(package, code, Recipe { optimize: true, ..recipe }))
}

/// The recipe of a program that is all of its own files and the included ones, which replace any of the same name.
fn of_folder<'a>(
    mut files: Files,
    included: Files,
    language: &'a Language,
    entry_point: Option<&str>,
) -> Result<Recipe<'a>, Error> {
    let own = Vec::from_iter(files.keys().cloned());
    files.extend(included);
    // Packages often contain compiled programs and unused sources in other languages.
    files.retain(|_, text| !text.starts_with(b"\x7fELF"));
    let name = main_file(&files, &own, language, entry_point)?;
    Ok(Recipe {
        text: files.remove(&name).unwrap_or_default(),
        name,
        files: files.into_iter().collect(),
        is_whole_folder: true,
        language: Some(language),
        optimize: true,
        ..Recipe::default()
    })
}

/// Adds what the format says of a submission in the language with this code.
fn with_rules<'a>(package: &Package, code: &str, mut recipe: Recipe<'a>) -> Recipe<'a> {
    // Only submissions.yaml can name these languages, so the header stands for that.
    let includes_gmp =
        ["<gmp.h>", "<gmpxx.h>"].iter().any(|header| contains(&recipe.text, header.as_bytes()));
    let libraries: &[&str] = match code {
        _ if recipe.command.is_some() => &[],
        "cppgmp" | "cpp" if code == "cppgmp" || includes_gmp => &["-lgmpxx", "-lgmp"],
        "cgmp" | "c" if code == "cgmp" || includes_gmp => &["-lgmp"],
        _ => &[],
    };
    recipe.flags.extend(libraries.iter().map(|&flag| flag.into()));
    recipe.working_folder = match (package.metadata.is_legacy, package.metadata.allows_file_writing) {
        (true, _) => WorkingFolder::Scratch,
        (_, true) => WorkingFolder::WithSource,
        (_, false) => WorkingFolder::ReadOnly,
    };
    recipe
}

/// What the format calls a language.
fn code_of(language: &Language) -> &str {
    CODES.iter().find(|pair| pair.1 == language.name).map_or(&language.name, |pair| pair.0)
}

fn mention(files: &Files, words: &[&str]) -> bool {
    files.values().any(|text| words.iter().any(|word| contains(text, word.as_bytes())))
}

fn contains(text: &[u8], part: &[u8]) -> bool {
    text.windows(part.len()).any(|window| window == part)
}

fn unknown(language: &str) -> Error {
    Error::CannotRun { program: language.into(), reason: "niblick does not know this language".into() }
}

fn named(name: &str) -> Result<&'static Language, Error> {
    Language::named(name)?.ok_or_else(|| unknown(name))
}

fn quickest(language: &'static Language) -> Result<&'static Language, Error> {
    let pypy =
        Language::named("pypy")?.filter(|pypy| language.name == "python" && pypy.find_tool().is_some());
    Ok(pypy.unwrap_or(language))
}

fn language_of_file(name: &Path, text: &[u8]) -> Result<Option<&'static Language>, Error> {
    let extension = name.extension().unwrap_or_default();
    let first_line = text.split(|&byte| byte == b'\n').next().unwrap_or_default();
    match EXTENSIONS.iter().find(|pair| extension == pair.0) {
        Some((_, language)) => named(language).map(Some),
        None if extension == "py" && first_line.starts_with(b"#!") && contains(first_line, b"python2") => {
            named("python2").map(Some)
        }
        None => Ok(Language::of_file(name)?),
    }
}

/// The one language of a program's files.
fn language_of(files: &Files) -> Result<&'static Language, Error> {
    let mut languages = Vec::new();
    for (name, text) in files {
        languages.extend(language_of_file(name, text)?);
    }
    // A module need not repeat the `#!` line, and a script may lie beside a program.
    let rank = |language: &&&Language| (language.name == "bash", language.name != "python2");
    let Some(&first) = languages.iter().min_by_key(rank) else {
        return Err(unknown(&files.keys().next().map(|name| files::name(name)).unwrap_or_default()));
    };
    let is_other = |other: &&&Language| {
        other.name != first.name
            && other.name != "bash"
            && [&*first.name, &other.name] != ["python2", "python"]
    };
    match languages.iter().find(is_other) {
        Some(other) => Err(Error::Compilation {
            messages: format!("it has files in both {} and {}", first.title, other.title),
        }),
        None => Ok(first),
    }
}

/// The file in which a program starts. One that is not among its `own` must have the usual name.
fn main_file(
    files: &Files,
    own: &[PathBuf],
    language: &Language,
    entry_point: Option<&str>,
) -> Result<PathBuf, Error> {
    let is_source = |(name, text): &(&PathBuf, &Vec<u8>)| {
        language.has_extension_of(name)
            || own == [name.as_path()]
            || language_of_file(name, text).is_ok_and(|its| {
                its.is_some_and(|its| its.name == language.name || language.warm && its.warm)
            })
    };
    let rank = |(name, text): &(&PathBuf, &Vec<u8>)| {
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        let is_named = entry_point
            .is_some_and(|entry| Path::new(entry) == *name || entry.trim_end_matches("Kt") == stem);
        let is_usual = stem.trim_matches('_').eq_ignore_ascii_case("main");
        (!is_named, !is_usual, own.contains(name) == is_usual, !contains(text, b"main"))
    };
    let main = files.iter().filter(is_source).min_by_key(rank);
    main.map(|(name, _)| name.clone())
        .ok_or_else(|| Error::Compilation { messages: format!("it has no file in {}", language.title) })
}
