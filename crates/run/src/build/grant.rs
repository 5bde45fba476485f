//! What one confined program is given: the files that it may read, and its variables.

use std::collections::HashSet;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use niblick_base::Error;

use crate::environment::Environment;
use crate::sandbox::{Access, Modules, is_shared};
use crate::{Language, Permissions};

/// Every confined program has its own, or its shell sets them.
const OWN_VARIABLES: [&str; 7] = ["HOME", "TMPDIR", "PWD", "OLDPWD", "SHLVL", "SHELL", "_"];

#[derive(Clone, Debug)]
pub(super) struct Grant {
    pub access: Access,
    pub environment: Environment,
    /// The extensions of the modules that it may read.
    extensions: Vec<String>,
    /// The index of the modules around the source.
    neighbours: Option<usize>,
    /// The variables that its source names, and that we have but it does not.
    pub dropped_variables: Vec<String>,
}

impl Grant {
    /// The system's files and what the user permits. `has_search_paths` adds the modules on `PYTHONPATH` and its like.
    pub fn new(permissions: &Permissions, extensions: Vec<String>, has_search_paths: bool) -> Self {
        let mut environment = Environment::confined();
        if has_search_paths {
            environment.add_search_paths();
        }
        permissions.variables.iter().for_each(|(name, value)| environment.set(name, value));
        let mut grant = Self {
            access: Access::system(),
            environment,
            extensions,
            neighbours: None,
            dropped_variables: Vec::new(),
        };
        permissions.readable.iter().for_each(|path| grant.access.allow(path));
        grant.allow_modules(grant.environment.search_paths());
        grant
    }

    /// Allows the modules that lie around the source.
    pub fn allow_neighbours(&mut self, roots: Vec<PathBuf>) {
        self.neighbours = Some(self.access.modules.len());
        self.allow_modules(roots);
    }

    /// The grant of a source that has nothing around it.
    pub fn without_neighbours(&self) -> Self {
        let mut grant = self.clone();
        grant.neighbours.take().map(|index| grant.access.modules.remove(index));
        grant
    }

    /// Whether a file is of a kind that its language imports.
    pub fn is_module(&self, file: &Path) -> bool {
        Modules::new([], self.extensions.clone()).is_module(file)
    }

    /// Allows the modules at or below these paths.
    pub fn allow_modules(&mut self, roots: impl IntoIterator<Item = PathBuf>) {
        self.access.modules.push(Modules::new(roots, self.extensions.clone()));
    }

    /// Allows the programs on `PATH` and the files that a command of the user's names, and the modules in its folders.
    /// A relative path counts only where the command runs in our working directory.
    pub fn allow_command(&mut self, words: &[impl AsRef<Path>], runs_here: bool) {
        for word in words.iter().map(AsRef::as_ref) {
            // A word may be a script for a shell, or a flag with its value.
            let text = word.to_string_lossy();
            let parts =
                text.split(|letter: char| letter.is_whitespace() || "\"'`;&|()<>=:,".contains(letter));
            let parts =
                parts.map(|part| part.strip_prefix('-').and_then(|flag| flag.get(1..)).unwrap_or(part));
            for name in [word].into_iter().chain(parts.map(Path::new)).filter(|name| *name != "") {
                let is_bare = name.components().count() == 1;
                if (name.is_absolute() || is_bare || runs_here)
                    && let Ok(tool) = which::which(name)
                {
                    self.allow_tool(&tool);
                }
                match path::absolute(name).ok().filter(|_| name.is_absolute() || runs_here) {
                    Some(path) if path.is_file() => self.access.allow(path),
                    Some(path) if path.is_dir() && !is_shared(&path) => self.allow_modules([path]),
                    _ => {}
                }
            }
        }
    }

    pub fn allow_tool(&mut self, tool: &Path) {
        path::absolute(tool).iter().for_each(|tool| self.access.allow_tool(tool));
    }

    /// Allows the interpreters that a source names, as a shell script may, and notes the variables that it will miss.
    pub fn read_source(&mut self, text: &str) -> Result<(), Error> {
        let words: HashSet<_> =
            text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').collect();
        for language in Language::all()? {
            let names = [language.tool(), &language.name].into_iter().filter(|name| words.contains(name));
            names.flat_map(which::which).for_each(|tool| self.allow_tool(&tool));
        }
        if ["env", "Env", "ENV", "$"].iter().any(|part| text.contains(part)) {
            let ours = env::vars_os().flat_map(|(name, _)| name.into_string());
            let is_dropped =
                |name: &String| self.environment.get(name).is_none() && !OWN_VARIABLES.contains(&&**name);
            self.dropped_variables = ours.filter(|name| words.contains(&**name)).filter(is_dropped).collect();
        }
        Ok(())
    }

    /// Whether the program may read a file.
    pub fn can_read(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|real| self.access.can_read(&real))
    }
}

/// The extensions of the modules of these languages.
pub(super) fn module_extensions<'a>(languages: impl IntoIterator<Item = &'a Language>) -> Vec<String> {
    languages
        .into_iter()
        .flat_map(|language| language.extensions.iter().chain(&language.imports))
        .cloned()
        .collect()
}
