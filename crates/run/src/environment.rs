//! The variables that a program finds.

use std::env;
use std::ffi::OsString;
use std::path::Path;

/// A name with its new value, or with nothing if it is dropped.
pub(crate) type Variable = (String, Option<OsString>);

/// These would put colours into output that is going to no terminal.
const FORCED_COLOUR: [&str; 4] = ["FORCE_COLOR", "CLICOLOR_FORCE", "PYTHON_COLORS", "PY_COLORS"];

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
pub(crate) const JAVA_NOTICE: &[u8] = b"Picked up JAVA_TOOL_OPTIONS:";

pub(crate) fn set(name: &str, value: impl Into<OsString>) -> Variable {
    (name.into(), Some(value.into()))
}

/// What every program gets.
pub(crate) fn plain() -> impl Iterator<Item = Variable> {
    FORCED_COLOUR.into_iter().map(|name| (name.into(), None))
}

/// What a confined program needs, since it can write only to these two folders.
pub(crate) fn confined(scratch: &Path, cache: &Path) -> Vec<Variable> {
    let mut variables = vec![
        set("HOME", scratch),
        set("TMPDIR", scratch),
        set("XDG_CACHE_HOME", cache),
        set("GOCACHE", cache.join("go-build")),
    ];
    for (name, folder) in TOOL_HOMES {
        let path = env::home_dir().unwrap_or_default().join(folder);
        if env::var_os(name).is_none() && path.is_dir() {
            variables.push(set(name, path));
        }
    }
    variables
}

/// The JVM sizes its heap by the machine's memory, and takes no notice of `TMPDIR`. The user's own options win.
pub(crate) fn java(memory: Option<u64>, scratch: Option<&Path>) -> Variable {
    let mut options = OsString::from("-XX:-UsePerfData ");
    if let Some(megabytes) = memory.map(|bytes| bytes >> 20) {
        // The JVM itself needs the rest.
        options.push(format!("-Xmx{}m ", (megabytes / 2).max(megabytes.saturating_sub(128)).max(8)));
    }
    if let Some(scratch) = scratch {
        options.push(format!("\"-Djava.io.tmpdir={}\" ", scratch.display()));
    }
    options.push(env::var_os("JAVA_TOOL_OPTIONS").unwrap_or_default());
    set("JAVA_TOOL_OPTIONS", options)
}
