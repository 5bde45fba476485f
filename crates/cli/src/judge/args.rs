//! The arguments of `niblick judge`, and what they ask of the referee.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{ArgGroup, ValueEnum, ValueHint};
use niblick_judge::{Answer, Challenge, CodePage, Randomness, Referee, Source};

const EXAMPLES: &str = "Examples:
  niblick judge road examples/answers/road-wrong.py
  niblick judge lightning examples/answers/lightning.rs --law uniform --cases 200
  niblick judge battle examples/answers/battle.py --cases 20 --markdown
  niblick judge battle --json -- echo Viking victory.";

/// Judge an answer in any language, and show the smallest input that proves it wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
#[command(group = ArgGroup::new("answer").required(true))]
#[command(override_usage = "niblick judge <CHALLENGE> <FILE> [OPTIONS]
       niblick judge <CHALLENGE> [OPTIONS] -- <COMMAND>...")]
pub struct Args {
    /// The challenge that it answers
    #[arg(value_parser = challenge(&[Challenge::Road, Challenge::Battle, Challenge::Lightning]))]
    pub challenge: Challenge,
    /// A source file: compiled if need be, run confined, and scored in bytes
    #[arg(group = "answer", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Any command, after `--`
    #[arg(group = "answer", last = true)]
    command: Vec<OsString>,

    /// The language, if the extension does not give it: python, python2, javascript, perl, ruby, bash, c, c++
    /// or rust
    #[arg(long, value_name = "NAME", conflicts_with = "command", help_heading = "The answer")]
    lang: Option<String>,
    /// The command that runs the source, with {} for the file, such as 'perl -n {}'
    #[arg(long, value_name = "COMMAND", conflicts_with = "command", help_heading = "The answer")]
    run: Option<String>,
    /// Code to put before the source; it is not scored
    #[arg(long, value_name = "FILE", conflicts_with = "command", help_heading = "The answer")]
    header: Option<PathBuf>,
    /// Code to put after the source, such as a call to its function; it is not scored
    #[arg(long, value_name = "FILE", conflicts_with = "command", help_heading = "The answer")]
    footer: Option<PathBuf>,
    /// Where the answer finds the case; with `args`, each line is an argument
    #[arg(long, value_name = "WHERE", default_value = "stdin", help_heading = "The answer")]
    input: Input,
    /// The words that a battle answer prints for a Viking and for a Saxon victory, such as 1,0
    #[arg(long, value_name = "V,S", value_parser = verdicts, allow_hyphen_values = true)]
    #[arg(help_heading = "The answer")]
    verdicts: Option<(String, String)>,
    /// Score each character as one byte of this code page
    #[arg(long, value_name = "PAGE", conflicts_with = "command", help_heading = "The answer")]
    #[arg(value_parser = PossibleValuesParser::new(["apl"]).map(|_| CodePage::Apl))]
    code_page: Option<CodePage>,

    /// How many cases to run
    #[arg(long, value_name = "N", default_value = "1000", help_heading = "Cases")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    pub cases: usize,
    #[command(flatten, next_help_heading = "Cases")]
    pub selection: Selection,
    /// The law that a lightning answer must fit; `any` asks only for legal bolts that vary [default: whichever
    /// of the three it fits]
    #[arg(long, value_name = "LAW", help_heading = "Cases", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["classic", "mirrored", "uniform", "any"]).try_map(|law| law.parse::<Randomness>()))]
    law: Option<Randomness>,

    /// The wall time for one case
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = "Limits")]
    timeout: Duration,
    /// The memory for each process
    #[arg(long, value_name = "MB", default_value = "1024", help_heading = "Limits")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    memory: u64,
    /// Confine the answer even if it is a command, and refuse to run it where that cannot be done
    #[arg(long, overrides_with = "no_sandbox", help_heading = "Limits")]
    pub sandbox: bool,
    /// Let a source file write anywhere and use the network
    #[arg(long, help_heading = "Limits")]
    no_sandbox: bool,

    /// Print the usual post, with the language, score and code; the report goes to standard error
    #[arg(long, conflicts_with_all = ["command", "json"], help_heading = "Reports")]
    pub markdown: bool,
    /// Only score the source, and run nothing
    #[arg(long, conflicts_with_all = ["command", "junit"], help_heading = "Reports")]
    pub score: bool,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub junit: Option<PathBuf>,
    /// Judge again whenever the answer's files change
    #[arg(long, help_heading = "Reports")]
    pub watch: bool,
}

/// What chooses the cases, for both commands.
#[derive(clap::Args)]
pub struct Selection {
    /// Draw the same cases as another run
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Add what the challenge leaves open: up to six players, empty boards, walls of any lengths, draws and
    /// stalemates
    #[arg(long)]
    pub beyond: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Input {
    Stdin,
    Args,
}

pub fn challenge(challenges: &'static [Challenge]) -> impl TypedValueParser<Value = Challenge> {
    PossibleValuesParser::new(challenges.iter().map(|challenge| challenge.name())).try_map(|name| {
        challenges.iter().copied().find(|challenge| challenge.name() == name).ok_or("unknown")
    })
}

fn verdicts(text: &str) -> Result<(String, String), &'static str> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [vikings, saxons] if vikings != saxons => Ok((vikings.into(), saxons.into())),
        _ => Err("expected two different words with a comma between them, such as 1,0"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

impl Args {
    pub fn answer(&self) -> anyhow::Result<Answer> {
        let Some(file) = &self.file else { return Ok(Answer::Command(self.command.clone())) };
        let mut source =
            Source::read(if cfg!(unix) && file == "-" { Path::new("/dev/stdin") } else { file })?;
        if let Some(name) = &self.lang {
            source = source.language(name)?;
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
        if let Some(page) = self.code_page {
            source = source.code_page(page);
        }
        Ok(Answer::Source(source))
    }

    pub fn referee(&self, seed: u64) -> Referee {
        let mut referee = Referee::new(self.challenge, seed)
            .count(self.cases)
            .beyond(self.selection.beyond)
            .randomness(self.law.unwrap_or_default())
            .input_as_arguments(self.input == Input::Args)
            .timeout(self.timeout)
            .memory(self.memory);
        if let Some((vikings, saxons)) = &self.verdicts {
            referee = referee.verdicts(vikings, saxons);
        }
        if self.sandbox || self.no_sandbox { referee.sandbox(self.sandbox) } else { referee }
    }

    /// The files that the answer is made of. For a command, those among its words.
    pub fn files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let words = self.command.iter().map(PathBuf::from).filter(|path| path.is_file());
        let files: Vec<_> =
            [&self.file, &self.header, &self.footer].into_iter().flatten().cloned().chain(words).collect();
        ensure!(!files.is_empty(), "there is nothing to watch: the command names no file");
        Ok(files)
    }

    /// What the answer is called in a report.
    pub fn name(&self) -> String {
        match &self.file {
            Some(file) => file.display().to_string(),
            None => quoted(self.command.iter().cloned()),
        }
    }

    /// The command line that was typed, with the seed if it had none.
    pub fn repetition(&self, seed: u64) -> String {
        let mut words: Vec<_> = std::env::args_os().skip(1).collect();
        if self.selection.seed.is_none() {
            let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
            words.splice(end..end, ["--seed".into(), seed.to_string().into()]);
        }
        format!("niblick {}", quoted(words.into_iter()))
    }
}

/// Words as a POSIX shell reads them.
fn quoted(words: impl Iterator<Item = OsString>) -> String {
    let quote = |word: OsString| {
        let word = word.to_string_lossy();
        if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "+,-./:=@_".contains(c)) {
            word.into_owned()
        } else {
            format!("'{}'", word.replace('\'', r"'\''"))
        }
    };
    words.map(quote).collect::<Vec<_>>().join(" ")
}
