//! The environment variables of a program.
//!
//! A program that is not confined inherits ours. A confined one gets only those that are listed here, and those that
//! the user passes on.

use std::collections::BTreeMap;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

/// A name with its new value, or with nothing if it is dropped.
pub(crate) type Variable = (OsString, Option<OsString>);

/// These would put colours into output that is going to no terminal.
const FORCED_COLOUR: [&str; 4] = ["FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS", "PY_COLORS"];

/// The variables that say where a language is installed, which version to use, or how to treat text. A `*` stands
/// for any text.
const NEEDED: &str = "PATH LANG LANGUAGE LC_* LOCPATH LOCALE_ARCHIVE TZ TZDIR LD_LIBRARY_PATH LIBRARY_PATH \
    NIX_CFLAGS_COMPILE NIX_LDFLAGS NIX_*_WRAPPER_TARGET_HOST_* CONDA_PREFIX CONDA_BUILD_SYSROOT VIRTUAL_ENV PYTHONHOME \
    PYTHONUTF8 PYTHONIOENCODING PYTHONINTMAXSTRDIGITS PYTHONNOUSERSITE JAVA_HOME GOROOT GOTOOLCHAIN GEM_HOME GEM_PATH \
    RUSTUP_TOOLCHAIN RUST_BACKTRACE RUST_MIN_STACK PYENV_VERSION RBENV_VERSION ASDF_*_VERSION MISE_*_VERSION";

/// The variables that list folders of modules or headers.
const SEARCH_PATHS: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH PYTHONPATH NODE_PATH PERL5LIB PERLLIB RUBYLIB \
    CLASSPATH AWKPATH MONO_PATH LUA_PATH LUA_CPATH";

/// Tools that look under `HOME` for themselves unless a variable says where they are.
const TOOL_HOMES: [(&str, &str); 9] = [
    ("RUSTUP_HOME", ".rustup"),
    ("PYTHONUSERBASE", ".local"),
    ("PYENV_ROOT", ".pyenv"),
    ("RBENV_ROOT", ".rbenv"),
    ("ASDF_DATA_DIR", ".asdf"),
    ("MISE_DATA_DIR", ".local/share/mise"),
    ("MISE_CONFIG_DIR", ".config/mise"),
    ("VOLTA_HOME", ".volta"),
    ("GHCUP_INSTALL_BASE_PREFIX", ""),
];

/// What the JVM writes to standard error on finding its options.
pub(crate) const JAVA_NOTICE: &str = "Picked up JAVA_TOOL_OPTIONS:";

/// The status with which a sanitizer is told to end a program.
pub(crate) const SANITIZER_STATUS: i32 = 86;

/// The variables that are the same for every run of a program.
#[derive(Clone, Debug)]
pub(crate) struct Environment {
    /// Whether it also has all of ours.
    pub inherits: bool,
    variables: BTreeMap<OsString, OsString>,
}

impl Environment {
    pub fn inherited() -> Self {
        Self { inherits: true, variables: BTreeMap::new() }
    }

    /// Only those of ours that languages need. Other systems need more, and cannot confine a program anyway.
    pub fn confined() -> Self {
        let is_needed = |name: &str| NEEDED.split_whitespace().any(|pattern| matches(pattern, name));
        let variables = env::vars_os().filter(|(name, _)| name.to_str().is_some_and(is_needed)).collect();
        let mut environment = Self { inherits: cfg!(not(target_os = "linux")), variables };
        for (name, folder) in TOOL_HOMES {
            let usual = || env::home_dir().map(|home| home.join(folder)).filter(|path| path.is_dir());
            if let Some(path) = env::var_os(name).or_else(|| usual().map(Into::into)) {
                environment.set(name, path);
            }
        }
        environment
    }

    pub fn set(&mut self, name: impl Into<OsString>, value: impl Into<OsString>) {
        self.variables.insert(name.into(), value.into());
    }

    pub fn get(&self, name: impl AsRef<OsStr>) -> Option<OsString> {
        let inherited = || env::var_os(&name).filter(|_| self.inherits);
        self.variables.get(name.as_ref()).cloned().or_else(inherited)
    }

    /// Passes on `CPATH`, `PYTHONPATH` and their like. A relative path still leads from our working directory.
    pub fn add_search_paths(&mut self) {
        for (name, list) in
            SEARCH_PATHS.split_whitespace().filter_map(|name| Some((name, env::var_os(name)?)))
        {
            // Lua has patterns between semicolons.
            let whole = env::join_paths(env::split_paths(&list).flat_map(path::absolute));
            self.set(name, whole.ok().filter(|_| !name.starts_with("LUA_")).unwrap_or(list));
        }
    }

    /// The files and folders on its search paths.
    pub fn search_paths(&self) -> Vec<PathBuf> {
        let lists = SEARCH_PATHS.split_whitespace().filter_map(|name| self.get(name)?.into_string().ok());
        let paths = |list: String| -> Vec<PathBuf> {
            let before_pattern = |entry: &str| entry.split(['?', '*']).next().map(PathBuf::from);
            list.split([':', ';']).filter_map(before_pattern).filter(|path| path.is_absolute()).collect()
        };
        lists.flat_map(paths).collect()
    }

    /// A text that changes with every variable that tells a compiler where to look, or which one to be.
    pub fn for_cache_key(&self) -> String {
        let mut relevant = Self::confined();
        relevant.variables.extend(self.variables.clone());
        format!(
            "{:?}",
            (relevant.variables, ["GOFLAGS", "GCC_EXEC_PREFIX", "COMPILER_PATH"].map(|it| self.get(it)))
        )
    }

    /// The variables of one run. A confined program can write only to `folders`: its scratch folder and its cache.
    pub fn for_run(&self, memory: Option<u64>, folders: Option<(&Path, &Path)>) -> Vec<Variable> {
        let mut all = BTreeMap::<OsString, _>::new();
        if self.inherits {
            all.extend(FORCED_COLOUR.map(|name| (name.into(), None)));
        }
        if let Some((scratch, cache)) = folders {
            let go_cache = cache.join("go-build");
            let paths =
                [("HOME", scratch), ("TMPDIR", scratch), ("XDG_CACHE_HOME", cache), ("GOCACHE", &go_cache)];
            all.extend(paths.map(|(name, path)| (name.into(), Some(path.into()))));
        }
        all.extend(self.variables.iter().map(|(name, value)| (name.clone(), Some(value.clone()))));

        // The JVM sizes its heap by the machine's memory, and takes no notice of `TMPDIR`.
        let mut java = String::from("-XX:-UsePerfData ");
        java.extend(memory.map(|bytes| format!("-Xmx{}m ", (bytes >> 20).max(8))));
        java.extend(folders.map(|(scratch, _)| format!("\"-Djava.io.tmpdir={}\" ", scratch.display())));
        // By default some sanitizers let a program go on. A leak is no error in a contest. The stack gives
        // the source's line for a failed assertion or an error in a header.
        let sanitizer = format!(
            "halt_on_error=1:exitcode={SANITIZER_STATUS}:detect_leaks=0:handle_abort=1:print_stacktrace=1:print_legend=0:"
        );
        let sanitizers =
            ["ASAN_OPTIONS", "UBSAN_OPTIONS", "MSAN_OPTIONS", "TSAN_OPTIONS"].map(|it| (it, &sanitizer));
        for (name, options) in sanitizers.into_iter().chain([("JAVA_TOOL_OPTIONS", &java)]) {
            // The user's own options come last, and so win.
            let mut options = OsString::from(options);
            options.push(self.get(name).unwrap_or_default());
            all.insert(name.into(), Some(options));
        }
        all.into_iter().collect()
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let tails = name
        .strip_prefix(start)
        .into_iter()
        .flat_map(|tail| (0..=tail.len()).filter_map(|at| tail.get(at..)));
    tails.into_iter().any(|tail| matches(rest, tail))
}

#[test]
fn a_star_stands_for_any_text() {
    let names =
        ["ASDF_PYTHON_VERSION", "ASDF__VERSION", "ASDF_VERSION", "ASDF_VERSION_TOKEN", "MY_ASDF_A_VERSION"];
    assert_eq!(names.map(|name| matches("ASDF_*_VERSION", name)), [true, true, false, false, false]);
}
