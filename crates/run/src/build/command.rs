//! From a command in the table, or the user's, to the words that are run.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Component, Path, PathBuf};

use niblick_base::Error;

use super::java;

/// The flags that add a folder of headers or modules.
const INCLUDES: [&str; 3] = ["-I", "-isystem", "-iquote"];

/// Where our copy of a source lies, and what is made from it.
pub(super) struct Places {
    /// Holds all the others.
    pub home: PathBuf,
    /// Stands for `/`, so that relative paths lead where they did.
    pub mirror: PathBuf,
    pub folder: PathBuf,
    pub source: PathBuf,
    pub build: PathBuf,
}

impl Places {
    /// The places in `home` for a source of this name from the folder `origin`.
    pub fn new(home: PathBuf, origin: Option<&Path>, name: &Path) -> Self {
        let mirror = home.join("source");
        let folder = mirrored(&mirror, origin.unwrap_or(Path::new("")));
        Self { source: folder.join(name), folder, build: home.join("build"), mirror, home }
    }

    /// Where the program finds one of the user's files.
    pub fn mirrored(&self, path: &Path) -> PathBuf {
        mirrored(&self.mirror, path)
    }

    /// The user's command knows only `{}`, and may name local files, which get whole paths.
    pub fn expand(&self, template: &[String], is_users: bool) -> Result<Vec<OsString>, Error> {
        let expand = |(index, word): (usize, &String)| match local_file(index, word) {
            _ if !is_users => self.expand_word(word),
            Some(whole) => Ok(whole.into()),
            None => {
                Ok(word.split("{}").map(OsString::from).collect::<Vec<_>>().join(self.source.as_os_str()))
            }
        };
        template.iter().enumerate().map(expand).collect()
    }

    pub fn expand_word(&self, mut word: &str) -> Result<OsString, Error> {
        let mut expanded = OsString::new();
        while let Some((before, rest)) = word.split_once('{')
            && let Some((name, after)) = rest.split_once('}')
        {
            expanded.push(before);
            match name {
                "" => expanded.push(&self.source),
                "folder" => expanded.push(&self.folder),
                "build" => expanded.push(&self.build),
                "program" => expanded.push(self.build.join(format!("answer{EXE_SUFFIX}"))),
                "class" => expanded.push(java::main_class(&self.build, &self.source)?),
                other => expanded.push(format!("{{{other}}}")),
            }
            word = after;
        }
        expanded.push(word);
        Ok(expanded)
    }
}

/// The whole path of the file that a word of the user's command names, given the word's index.
pub(super) fn local_file(index: usize, word: &str) -> Option<PathBuf> {
    // A bare word is the tool's own, as in `go run`, and a bare program is found on `PATH`.
    let is_path = word.contains(path::is_separator) || index > 0 && word.contains('.');
    path::absolute(word).ok().filter(|whole| is_path && whole.is_file())
}

fn mirrored(mirror: &Path, path: &Path) -> PathBuf {
    mirror.join(path.components().filter(|part| matches!(part, Component::Normal(_))).collect::<PathBuf>())
}

/// Makes the folder of each `-I` flag a whole path, from the source's own folder, and returns those folders.
pub(super) fn resolve_includes(flags: &mut [String], origin: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let mut is_value = false;
    for flag in flags {
        let start =
            if is_value { Some("") } else { INCLUDES.into_iter().find(|start| flag.starts_with(start)) };
        is_value = !is_value && INCLUDES.contains(&&**flag);
        if let Some(start) = start.filter(|_| !is_value)
            && let Ok(folder) = origin.join(&flag[start.len()..]).canonicalize()
        {
            *flag = format!("{start}{}", folder.display());
            folders.push(folder);
        }
    }
    folders
}

/// Whether a compiler's flag names a library, as `-lgmp` does.
pub(super) fn is_library(flag: &str) -> bool {
    flag.len() > 2 && flag.starts_with("-l")
}

/// A command with more flags: in place of `{flags}`, or else after the program and any subcommand, as in `go build`.
pub(super) fn with_flags(template: &[String], flags: &[String]) -> Vec<String> {
    if let Some(at) = template.iter().position(|word| word == "{flags}") {
        return [&template[..at], flags, &template[at + 1..]].concat();
    }
    let is_subcommand = |word: &&String| word.chars().all(|letter| letter.is_ascii_lowercase());
    let (start, rest) = template.split_at(1 + template.iter().skip(1).take_while(is_subcommand).count());
    // A later flag overrides an earlier one, but nothing may come between `-f` and its file.
    let is_whole_flag = |word: &&String| word.starts_with('-') && word.contains('=');
    let (own, rest) = rest.split_at(rest.iter().take_while(is_whole_flag).count());
    [start, own, flags, rest].concat()
}

/// Whether a program may be a version manager's stand-in: a script, or a link to a program of another name.
pub(super) fn is_wrapper(program: &Path) -> bool {
    let mut start = [0; 2];
    let is_script =
        File::open(program).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!";
    let initials = |path: &Path| {
        path.file_name().map(|name| name.as_encoded_bytes().iter().take(3).copied().collect::<Vec<_>>())
    };
    is_script || program.canonicalize().is_ok_and(|real| initials(&real) != initials(program))
}

/// The local files that bare words of the user's command name. The words may as well be the tool's own, so they
/// stay as they are, and the files are copied to where it runs.
pub(super) fn bare_files(template: &[String]) -> impl Iterator<Item = (PathBuf, Vec<u8>)> {
    const MOST_BYTES: u64 = 16 << 20;
    let words =
        template.iter().skip(1).filter(|word| !word.contains(path::is_separator) && !word.contains('.'));
    words
        .filter(|word| fs::metadata(word).is_ok_and(|about| about.is_file() && about.len() <= MOST_BYTES))
        .filter_map(|word| Some((word.into(), fs::read(word).ok()?)))
}
