//! The languages that are known by name or by extension.

use std::path::Path;

use crate::Error;

#[derive(Debug)]
pub(super) struct Language {
    /// What `--lang` calls it, and then other spellings.
    pub names: &'static [&'static str],
    /// As in the heading of a post.
    pub title: &'static str,
    pub extensions: &'static [&'static str],
    pub tool: Tool,
}

#[derive(Debug)]
pub(super) enum Tool {
    /// `locate` makes the interpreter print its own path. What is on `PATH` is often a version manager's
    /// script, which costs several times as much as the case that it starts.
    Interpreter { program: &'static str, locate: &'static [&'static str] },
    /// The source and `-o PROGRAM` go between `command` and `libraries`.
    Compiler { command: &'static [&'static str], libraries: &'static [&'static str] },
}

const LOCATE_PYTHON: &[&str] = &["-S", "-c", "import sys;print(sys.executable)"];

static LANGUAGES: [Language; 9] = [
    Language {
        names: &["python", "python3"],
        title: "Python 3",
        extensions: &["py"],
        tool: Tool::Interpreter {
            program: if cfg!(windows) { "python" } else { "python3" },
            locate: LOCATE_PYTHON,
        },
    },
    Language {
        names: &["python2"],
        title: "Python 2",
        extensions: &["py2"],
        tool: Tool::Interpreter { program: "python2", locate: LOCATE_PYTHON },
    },
    Language {
        names: &["javascript", "node"],
        title: "JavaScript (Node.js)",
        extensions: &["js", "mjs", "cjs"],
        tool: Tool::Interpreter { program: "node", locate: &["-p", "process.execPath"] },
    },
    Language {
        names: &["perl"],
        title: "Perl",
        extensions: &["pl"],
        tool: Tool::Interpreter { program: "perl", locate: &["-e", "print $^X"] },
    },
    Language {
        names: &["ruby"],
        title: "Ruby",
        extensions: &["rb"],
        tool: Tool::Interpreter { program: "ruby", locate: &["-rrbconfig", "-e", "print RbConfig.ruby"] },
    },
    Language {
        names: &["bash"],
        title: "Bash",
        extensions: &["sh", "bash"],
        tool: Tool::Interpreter { program: "bash", locate: &["-c", "echo \"$BASH\""] },
    },
    Language {
        names: &["c"],
        title: "C",
        extensions: &["c"],
        tool: Tool::Compiler {
            // Golfed C leans on what newer compilers refuse, and on what the optimiser would take away.
            command: &[
                "cc",
                "-std=gnu17",
                "-w",
                "-Wno-error=implicit-int",
                "-Wno-error=implicit-function-declaration",
                "-Wno-error=int-conversion",
                "-Wno-error=incompatible-pointer-types",
                "-xc",
            ],
            libraries: &["-lm"],
        },
    },
    Language {
        names: &["c++"],
        title: "C++",
        extensions: &["cpp", "cc", "cxx"],
        tool: Tool::Compiler { command: &["c++", "-std=gnu++20", "-w", "-xc++"], libraries: &[] },
    },
    Language {
        names: &["rust"],
        title: "Rust",
        extensions: &["rs"],
        tool: Tool::Compiler {
            command: &["rustc", "--edition=2024", "-O", "--cap-lints=allow", "--crate-name=answer"],
            libraries: &[],
        },
    },
];

impl Language {
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let lower = name.to_lowercase();
        let is_called = |language: &&Self| [language.names, language.extensions].concat().contains(&&*lower);
        LANGUAGES.iter().find(is_called).ok_or_else(|| {
            let known = LANGUAGES.each_ref().map(|language| language.names[0]).join(", ");
            Error::Usage(format!("unknown language `{name}`: expected one of {known}; --run serves the rest"))
        })
    }

    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension))
    }

    /// The language whose usual interpreter this is.
    pub fn of_interpreter(path: &Path) -> Option<&'static Self> {
        let name = path.file_stem()?.to_str()?;
        LANGUAGES.iter().find(|language| language.names.contains(&name))
    }
}
