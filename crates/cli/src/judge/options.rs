//! The groups of options that every command which judges has.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{NonEmptyStringValueParser, PathBufValueParser, PossibleValuesParser, TypedValueParser};
use clap::{ValueEnum, ValueHint};
use niblick_judge::{
    Answer, CodePage, Convention, Conventions, Freedom, Grading, Lookup, Referee, Source, Suite,
};

/// How a source is run and scored.
#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("source").multiple(true))]
pub struct SourceOptions {
    /// The language, if the extension does not give it, such as python2 or pypy
    #[arg(long, value_name = "NAME", group = "source")]
    lang: Option<String>,
    /// The command that runs the source, with {} for the file, such as 'perl -n {}'
    #[arg(long, value_name = "COMMAND", group = "source")]
    run: Option<String>,
    /// Code to put before the source; it is not scored
    #[arg(long, value_name = "FILE", group = "source")]
    header: Option<PathBuf>,
    /// Code to put after the source, such as a call to its function; it is not scored
    #[arg(long, value_name = "FILE", group = "source")]
    footer: Option<PathBuf>,
    /// Code to put directly before the source, with no newline after it
    #[arg(
        long,
        value_name = "CODE",
        group = "source",
        conflicts_with = "header",
        allow_hyphen_values = true
    )]
    header_text: Option<String>,
    /// Code to put directly after the source, with no newline before it
    #[arg(
        long,
        value_name = "CODE",
        group = "source",
        conflicts_with = "footer",
        allow_hyphen_values = true
    )]
    footer_text: Option<String>,
    /// Call the source as a function, in Python, JavaScript, Ruby, Perl or C
    #[arg(long, group = "source", conflicts_with = "input")]
    pub function: bool,
    /// Score each character as one byte of this code page
    #[arg(long, value_name = "PAGE", group = "source", value_parser = code_page(), ignore_case = true)]
    code_page: Option<CodePage>,
    /// Also run a C or C++ source with AddressSanitizer and UBSan, and call their findings crashes
    #[arg(long, group = "source")]
    sanitize: bool,
    /// Where the answer finds the case; with `args`, each line is an argument
    #[arg(long, value_name = "WHERE", default_value = "stdin")]
    input: Input,
    #[command(flatten)]
    pub conventions: ConventionOptions,
}

/// How an answer to a block of tests may take its input and give its output.
#[derive(clap::Args)]
pub struct ConventionOptions {
    /// How the answer takes its inputs and gives its output, such as 'order=2,1 digits=1' [default: the way in which it
    /// passes a block of tests]
    #[arg(long, value_name = "WORDS", value_parser = |words: &str| words.parse::<Convention>().map_err(|it| it.to_string()))]
    convention: Option<Convention>,
    /// What the question allows: counting from 0 or 1, swapped truth, or any way to give a sequence
    #[arg(long, value_name = "FREEDOM", value_delimiter = ',', value_parser = freedom(), conflicts_with = "convention")]
    allow: Vec<Freedom>,
}

impl ConventionOptions {
    pub fn are_given(&self) -> bool {
        self.convention.is_some() || !self.allow.is_empty()
    }

    pub fn apply(&self, referee: Referee) -> Referee {
        referee.conventions(Conventions { stated: self.convention.clone(), allowed: self.allow.clone() })
    }
}

fn freedom() -> impl TypedValueParser<Value = Freedom> {
    let names = PossibleValuesParser::new(Freedom::NAMES.map(|row| row.0));
    names.try_map(|name| Freedom::named(&name).ok_or("expected a freedom"))
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Input {
    Stdin,
    Args,
}

pub fn code_page() -> impl TypedValueParser<Value = CodePage> {
    let names = PossibleValuesParser::new(["apl", "vyxal", "jelly", "05ab1e", "sbcs"]);
    names.map(|name| CodePage::of_language(&name).unwrap_or(CodePage::Sbcs))
}

/// A source file, a post or a link.
pub fn open(file: &Path) -> anyhow::Result<Source> {
    Ok(Source::open(if cfg!(unix) && file == "-" { Path::new("/dev/stdin") } else { file })?)
}

impl SourceOptions {
    pub fn read(&self, file: &Path) -> anyhow::Result<Source> {
        let mut source = open(file)?;
        if let Some(name) = &self.lang {
            source =
                source.language(name).map_err(|error| anyhow::anyhow!("{error}; use --run for any other"))?;
        }
        if let Some(command) = &self.run {
            source = source.run_with(command)?;
        }
        if let Some(path) = &self.header {
            source = source.header(path)?;
        }
        if let Some(path) = &self.footer {
            source = source.footer(path)?;
        }
        if let Some(text) = &self.header_text {
            source = source.header_text(text);
        }
        if let Some(text) = &self.footer_text {
            source = source.footer_text(text);
        }
        if self.function {
            source = source.function();
        }
        if let Some(page) = self.code_page {
            source = source.code_page(page);
        }
        Ok(source)
    }

    pub fn apply(&self, referee: Referee) -> Referee {
        self.conventions.apply(referee).input_as_arguments(self.input == Input::Args).sanitize(self.sanitize)
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.header.iter().chain(&self.footer)
    }
}

/// What settles a block of tests that could be read in two ways.
#[derive(clap::Args, Default)]
pub struct BlockOptions {
    /// The text between each input and its output, such as '=>'; the last one on a line counts
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    separator: Option<String>,
    /// Take every input as bare text, even where it looks like literals
    #[arg(long)]
    text: bool,
}

impl BlockOptions {
    pub fn are_given(&self) -> bool {
        self.separator.is_some() || self.text
    }

    pub fn read(&self, path: &Path, lookup: &Lookup) -> anyhow::Result<Suite> {
        if !self.are_given() {
            return Ok(Suite::find(path, lookup)?);
        }
        anyhow::ensure!(!path.is_dir(), "--separator and --text are for a block of tests");
        // A tab is hard to type in a shell.
        let separator = self.separator.as_deref().map(|text| if text == "\\t" { "\t" } else { text });
        Ok(Suite::read_block(path, separator, self.text)?)
    }
}

/// Which outputs are right.
#[derive(clap::Args)]
pub struct Comparison {
    /// Compare the lines exactly, except for trailing spaces, and try no convention
    #[arg(long, conflicts_with_all = ["tolerance", "unordered", "ignore_case", "checker"])]
    exact: bool,
    /// Let a number be off by this much, absolutely or relatively, such as 1e-6
    #[arg(long, value_name = "ERROR", conflicts_with = "checker")]
    tolerance: Option<f64>,
    /// Let the lines of an output come in any order, or the items of its one line
    #[arg(long, conflicts_with = "checker")]
    unordered: bool,
    /// Ignore upper and lower case, so that YES counts as yes
    #[arg(long, conflicts_with = "checker")]
    ignore_case: bool,
    /// A source or a program that decides: it gets the files `input output answer`, and ends with 0 for right.
    /// Checkers of Kattis and CMS work too
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    checker: Option<PathBuf>,
    /// A source or a program that talks to the answer: it gets the files `input output`, and ends with 0 for right
    #[arg(long, value_name = "PROGRAM", value_hint = ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["exact", "tolerance", "unordered", "ignore_case"])]
    pub interactor: Option<PathBuf>,
}

impl Comparison {
    /// What the user has asked for in place of the problem's own way.
    pub fn grading(&self) -> anyhow::Result<Option<Grading>> {
        let comparison = niblick_judge::Comparison::new(self.exact, self.tolerance, self.unordered)?;
        let comparison = if self.ignore_case { comparison.ignoring_case() } else { comparison };
        let [interactor, checker] =
            [&self.interactor, &self.checker].map(|path| path.as_deref().map(program).transpose());
        Ok(match (interactor?, checker?) {
            (Some(interactor), checker) => Some(Grading::Interactor { interactor, checker }),
            (None, Some(checker)) => Some(Grading::Checker(checker)),
            (None, None) => (comparison != Default::default()).then_some(Grading::Compare(comparison)),
        })
    }

    /// Whether the first word that differs is where an output goes wrong.
    pub fn is_word_by_word(&self) -> bool {
        self.tolerance.is_none() && !self.unordered && !self.ignore_case && self.checker.is_none()
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.checker.iter().chain(&self.interactor)
    }
}

/// A program that helps to judge: a source in a known language, or else a command, with any arguments.
pub fn program(path: &Path) -> anyhow::Result<Answer> {
    if path.is_dir() {
        // A problem package keeps a validator in a folder, with its headers.
        let files =
            std::fs::read_dir(path)?.flatten().map(|entry| entry.path()).filter(|file| file.is_file());
        let sources = files.flat_map(Source::read).filter(|source| source.can_run().unwrap_or(false));
        let Ok([source]) = <[_; 1]>::try_from(Vec::from_iter(sources)) else {
            anyhow::bail!("{} is a folder, where a program is expected", path.display());
        };
        return Ok(Answer::Source(source));
    }
    if !path.exists() {
        let words = path.to_str().and_then(shlex::split).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| anyhow::anyhow!("cannot read {}", path.display()))?;
        return Ok(Answer::Command(words.into_iter().map(Into::into).collect()));
    }
    match Source::read(path) {
        Ok(source) if source.can_run()? => Ok(Answer::Source(source)),
        Err(error) if path.extension().is_some() => Err(error.into()),
        _ => Ok(Answer::Command(vec![std::path::absolute(path)?.into()])),
    }
}

/// What an answer, and the referee, may take.
#[derive(clap::Args)]
pub struct Limits {
    /// The wall time for one case [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = positive_seconds)]
    timeout: Option<Duration>,
    /// The memory that all the answer's processes may use together; 0 means no limit [default: 1024]
    #[arg(long, value_name = "MB")]
    memory: Option<u64>,
    /// How long to shrink a failure for
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    shrink_time: Duration,
    /// Start a new process for each case, in place of forking one that is running
    #[arg(long)]
    cold: bool,
    #[command(flatten)]
    pub confinement: Confinement,
}

impl Limits {
    pub fn apply(&self, referee: Referee) -> Referee {
        let mut referee = referee.shrink_time(self.shrink_time).cold(self.cold);
        if let Some(timeout) = self.timeout {
            referee = referee.timeout(timeout);
        }
        if let Some(megabytes) = self.memory {
            referee = referee.memory(megabytes);
        }
        self.confinement.apply(referee)
    }
}

/// Which programs are confined, and what they may use.
#[derive(clap::Args)]
pub struct Confinement {
    /// Let confined programs read this file, or all that is in this folder
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub allow_read: Vec<PathBuf>,
    /// Give confined programs this environment variable, with your value or with the one after =
    #[arg(long, value_name = "NAME[=VALUE]", value_parser = variable)]
    env: Vec<(String, OsString)>,
    /// Confine the answer even if it is a command, and refuse to run it where that cannot be done
    #[arg(long, overrides_with = "no_sandbox")]
    pub sandbox: bool,
    /// Confine nothing: let sources read and write your files, see your variables and use the network
    #[arg(long)]
    no_sandbox: bool,
}

impl Confinement {
    pub fn apply(&self, referee: Referee) -> Referee {
        let referee = self.allow_read.iter().fold(referee, Referee::allow_read);
        let referee = self.env.iter().fold(referee, |referee, (name, value)| referee.env(name, value));
        if self.sandbox || self.no_sandbox { referee.sandbox(self.sandbox) } else { referee }
    }
}

fn variable(text: &str) -> Result<(String, OsString), &'static str> {
    match text.split_once('=') {
        Some(("", _)) => Err("expected NAME or NAME=VALUE"),
        Some((name, value)) => Ok((name.into(), value.into())),
        None => Ok((text.into(), std::env::var_os(text).ok_or("you have no variable of this name")?)),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds")
}

pub fn positive_seconds(text: &str) -> Result<Duration, &'static str> {
    seconds(text).ok().filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

/// Where reports go, and how often.
#[derive(clap::Args)]
pub struct Reports {
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(super::junit::replaceable))]
    pub junit: Option<PathBuf>,
    /// Judge again whenever the answer's files change
    #[arg(long)]
    pub watch: bool,
}
