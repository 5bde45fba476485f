//! The files of the system and of a language's installation.
//!
//! A *prefix* is a folder with a `bin` in it, such as `/usr`, a conda environment or a Python virtual environment.
//! Only its usual parts are allowed, since credentials or a whole project may lie beside them.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use super::{Access, Modules, is_shared};

const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];

const SYSTEM_PATHS: [&str; 11] = [
    "/nix/store",
    "/gnu/store",
    "/var/lib/ghc",
    "/var/lib/gems",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/dev/null",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];

/// The parts of every prefix.
const PARTS: [&str; 9] = ["bin", "sbin", "lib", "lib32", "lib64", "libx32", "libexec", "include", "share"];

/// More parts, for a prefix that has the first of them.
const MARKED_PARTS: [&[&str]; 10] = [
    &["pyvenv.cfg"],
    // A JDK, Go and Kotlin
    &["release", "conf", "jre", "jmods"],
    &["pkg/tool", "pkg", "src", "go.env", "VERSION"],
    &["build.txt"],
    // J
    &["system/main", "system", "addons"],
    // pyenv, rbenv, asdf and mise
    &["shims", "versions", "version", "installs", "plugins", "pyenv.d", "rbenv.d"],
    // rustup, Volta, Homebrew and RubyGems
    &["toolchains", "settings.toml", "update-hashes"],
    &["tools/image", "tools/user"],
    &["Cellar", "opt"],
    &["specifications", "gems", "extensions"],
];

/// How the names start of the entries of `etc` that the C library and languages read.
const SETTINGS: &str = "ld.so ld-musl alternatives localtime timezone locale passwd group nsswitch.conf os-release \
    protocols services mime.types terminfo fonts crypto-policies java .java jvm mono php perl python pypy zsh ghc \
    clang fpc ocaml groovy guile racket";

/// Entries of `etc` whose whole path is given.
const SETTINGS_FILES: [&str; 4] = ["R", "j", "ssl/openssl.cnf", "pki/tls/openssl.cnf"];

/// Variables that name a prefix.
const HOMES: [&str; 6] = ["JAVA_HOME", "GOROOT", "PYTHONHOME", "CONDA_PREFIX", "GEM_HOME", "GEM_PATH"];

/// Variables that list folders of compiled libraries.
const LIBRARY_PATHS: [&str; 2] = ["LD_LIBRARY_PATH", "LIBRARY_PATH"];

/// How many interpreters may lead to each other, through `#!` lines and virtual environments.
const MOST_HOPS: usize = 8;

static SYSTEM: LazyLock<Access> = LazyLock::new(|| {
    let mut access = Access::default();
    SYSTEM_PREFIXES.iter().for_each(|prefix| access.allow_parts(prefix.as_ref()));
    SYSTEM_PATHS.iter().for_each(|path| access.allow(path));
    listed_in(&HOMES).for_each(|prefix| access.allow_prefix(&prefix));
    access.modules.push(Modules::libraries(listed_in(&LIBRARY_PATHS)));
    access
});

impl Access {
    /// The system's programs and libraries.
    pub fn system() -> Self {
        SYSTEM.clone()
    }

    /// Allows an interpreter or a compiler, with the files that it needs.
    pub fn allow_tool(&mut self, tool: &Path) {
        let mut tools = vec![tool.to_owned()];
        for _ in 0..MOST_HOPS {
            let Some(tool) = tools.pop() else { break };
            let folder = tool.parent().unwrap_or(&tool);
            self.allow(&tool);
            match folder.parent() {
                Some(prefix) if ["bin", "sbin", "shims", "libexec"].iter().any(|it| folder.ends_with(it)) => {
                    self.allow_prefix(prefix);
                    tools.extend(base_interpreter(prefix));
                }
                _ if !is_shared(folder) => self.modules.push(Modules::libraries([folder.to_owned()])),
                _ => {}
            }
            self.allow_user_packages(&tool);
            tools.extend(fs::read_link(&tool).map(|target| folder.join(target)).ok().or(interpreter(&tool)));
        }
    }

    fn allow_prefix(&mut self, prefix: &Path) {
        let is_system = prefix.canonicalize().is_ok_and(|real| SYSTEM_PREFIXES.iter().any(|it| real == **it));
        if !is_system && !is_shared(prefix) {
            self.allow_parts(prefix);
            for parts in MARKED_PARTS.iter().filter(|parts| prefix.join(parts[0]).exists()) {
                parts.iter().for_each(|part| self.allow(prefix.join(part)));
            }
        }
    }

    fn allow_parts(&mut self, prefix: &Path) {
        // A compiler keeps its target's files in a folder such as `x86_64-conda-linux-gnu`.
        self.allow_entries(prefix, |name| {
            PARTS.contains(&name) || name.contains("-linux-") && prefix.join(name).join("bin").is_dir()
        });
        let settings = prefix.join("etc");
        self.allow_entries(&settings, |name| SETTINGS.split(' ').any(|start| name.starts_with(start)));
        SETTINGS_FILES.iter().for_each(|path| self.allow(settings.join(path)));
    }

    /// Allows what a tool keeps for this user, outside its prefix.
    fn allow_user_packages(&mut self, tool: &Path) {
        let name = tool.file_name().unwrap_or_default().to_string_lossy();
        let home = env::home_dir().unwrap_or_default();
        let chosen = |variable, default| env::var_os(variable).map_or(home.join(default), PathBuf::from);
        let is_python = |name: &str| name.starts_with("python") || name.starts_with("pypy");
        if is_python(&name) {
            self.allow_entries(&chosen("PYTHONUSERBASE", ".local").join("lib"), is_python);
        } else if name.starts_with("ruby") {
            [".gem/ruby", ".local/share/gem/ruby"].iter().for_each(|gems| self.allow(home.join(gems)));
        } else if tool.with_file_name("rustup").exists() && ["rustc", "cargo"].contains(&&*name) {
            self.allow_prefix(&chosen("RUSTUP_HOME", ".rustup"));
        }
    }

    fn allow_entries(&mut self, folder: &Path, is_wanted: impl Fn(&str) -> bool) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_name().to_str().is_some_and(&is_wanted) {
                self.allow(entry.path());
            }
        }
    }
}

/// The absolute paths that these variables list.
fn listed_in(variables: &[&str]) -> impl Iterator<Item = PathBuf> {
    let lists = variables.iter().filter_map(env::var_os);
    lists.flat_map(|list| Vec::from_iter(env::split_paths(&list))).filter(|path| path.is_absolute())
}

/// The program that a script's `#!` line names.
fn interpreter(script: &Path) -> Option<PathBuf> {
    let mut start = Vec::new();
    fs::File::open(script).ok()?.take(256).read_to_end(&mut start).ok()?;
    let line = String::from_utf8_lossy(start.strip_prefix(b"#!")?);
    let mut words = line.lines().next()?.split_whitespace();
    which::which(words.find(|word| !word.ends_with("/env") && !word.starts_with('-'))?).ok()
}

/// The Python from which a virtual environment was made.
fn base_interpreter(prefix: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(prefix.join("pyvenv.cfg")).ok()?;
    Some(Path::new(settings.lines().find_map(|line| line.strip_prefix("home = "))?).join("python3"))
}
