//! The arguments of `niblick judge`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use clap::builder::{OsStringValueParser, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{ArgGroup, ValueHint};
use niblick_judge::{Answer, BuiltIn, Challenge, Lookup, Randomness, Referee, Source, Suite};

use super::options::{BlockOptions, Comparison, Limits, Reports, SourceOptions};

const EXAMPLES: &str = "Examples:
  niblick judge road examples/answers/road-wrong.py
  niblick judge lightning examples/answers/lightning.rs --law uniform --cases 200
  niblick judge battle examples/answers/battle.py --cases 20 --markdown
  niblick judge battle --json -- echo Viking victory.
  niblick judge examples/golf/tests.txt examples/golf/runs.py
  niblick judge examples/median/test examples/median/median.py
  niblick judge examples/divisor";

const ORDER: &str = "name the tests first, and then the answer";

/// Judge an answer in any language, and show a small input that proves it wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true, mut_args = super::help::group)]
#[command(group = ArgGroup::new("answer"))]
#[command(override_usage = "niblick judge <CHALLENGE> <FILE> [OPTIONS]
       niblick judge <CHALLENGE> [OPTIONS] -- <COMMAND>...
       niblick judge <PACKAGE> [OPTIONS]")]
pub struct Args {
    /// The challenge that it answers: road, battle, lightning, or the path of some tests
    #[arg(value_parser = Target::parser(), value_hint = ValueHint::AnyPath)]
    pub challenge: Target,
    /// A source file, a Markdown post, or a link to Try It Online or Attempt This Online: compiled if need be,
    /// run confined, and scored in bytes
    #[arg(group = "answer", value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// Any command, after `--`
    #[arg(group = "answer", last = true, conflicts_with_all = ["source", "markdown", "score"])]
    command: Vec<OsString>,

    #[command(flatten)]
    source: SourceOptions,
    /// The words that a battle answer prints for a Viking and for a Saxon victory, such as 1,0
    #[arg(long, value_name = "V,S", value_parser = verdicts, allow_hyphen_values = true)]
    verdicts: Option<[String; 2]>,

    /// How many cases of a built-in challenge to run [default: 1000]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    cases: Option<usize>,
    #[command(flatten)]
    pub selection: Selection,
    /// The law that a lightning answer must fit; `any` asks only for legal bolts that vary [default: whichever
    /// of the three it fits]
    #[arg(long, value_name = "LAW", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["classic", "mirrored", "uniform", "any"]).try_map(|law| law.parse::<Randomness>()))]
    law: Option<Randomness>,

    #[command(flatten)]
    pub comparison: Comparison,
    #[command(flatten)]
    pub limits: Limits,

    /// Do not shrink a package's failing test
    #[arg(long, conflicts_with = "shrink_time")]
    no_shrink: bool,

    #[command(flatten)]
    pub reports: Reports,
    /// Print the usual post, with the language, score and code; the report goes to standard error
    #[arg(long, conflicts_with = "json", requires = "file")]
    pub markdown: bool,
    /// With --markdown, add a link to Attempt This Online that runs the tests
    #[arg(long, requires = "markdown", conflicts_with = "score")]
    pub link: bool,
    /// Only score the source, and run nothing
    #[arg(long, conflicts_with = "junit", requires = "file")]
    pub score: bool,
}

/// What chooses the cases, for `judge` and `cases`.
#[derive(clap::Args)]
pub struct Selection {
    /// Generate the same cases as another run
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Add what the challenge leaves open: up to six players, empty boards, walls of any lengths, draws and
    /// stalemates
    #[arg(long)]
    pub beyond: bool,
    #[command(flatten)]
    pub block: BlockOptions,
}

/// A built-in challenge, or the path of somebody else's.
#[derive(Clone)]
pub enum Target {
    BuiltIn(Challenge),
    Path(PathBuf),
}

impl Target {
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        OsStringValueParser::new().try_map(|word| {
            let built_in = [Challenge::Road, Challenge::Battle, Challenge::Lightning];
            match built_in.into_iter().find(|challenge| word == challenge.name()) {
                Some(challenge) => Ok(Self::BuiltIn(challenge)),
                None if std::path::Path::new(&word).exists() => Ok(Self::Path(word.into())),
                None => Err("expected road, battle, lightning, or a file or folder of tests that exists"),
            }
        })
    }

    pub fn built_in(&self) -> Option<Challenge> {
        match self {
            Self::BuiltIn(challenge) => Some(*challenge),
            Self::Path(_) => None,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(challenge) => challenge.name().into(),
            Self::Path(path) => path.display().to_string(),
        }
    }

    /// The tests at its path, unless it is built in.
    pub fn suite(&self, block: &BlockOptions) -> anyhow::Result<Option<Suite>> {
        self.find_suite(block, &Lookup::default())
    }

    fn find_suite(&self, block: &BlockOptions, lookup: &Lookup) -> anyhow::Result<Option<Suite>> {
        let Self::Path(path) = self else {
            ensure!(!block.are_given(), "--separator and --text are for a block of tests");
            return Ok(None);
        };
        let suite = block.read(path, lookup)?;
        for warning in suite.warnings() {
            writeln!(anstream::stderr(), "{}", crate::report::warning(warning))?;
        }
        Ok(Some(suite))
    }

    /// The challenge with its settings, if it is built in. A setting that is for another one is an error.
    pub fn with_settings(
        &self,
        beyond: bool,
        verdicts: Option<[String; 2]>,
        law: Option<Randomness>,
    ) -> anyhow::Result<Option<BuiltIn>> {
        let is = |wanted| self.built_in() == Some(wanted);
        ensure!(law.is_none() || is(Challenge::Lightning), "--law is for lightning");
        ensure!(verdicts.is_none() || is(Challenge::Battle), "--verdicts is for battle");
        ensure!(!beyond || is(Challenge::Road) || is(Challenge::Battle), "--beyond is for road and battle");
        Ok(self.built_in().map(|challenge| match challenge {
            Challenge::Road => BuiltIn::Road { beyond },
            Challenge::Battle => BuiltIn::Battle { beyond, verdicts },
            _ => BuiltIn::Lightning(law.unwrap_or_default()),
        }))
    }
}

fn verdicts(text: &str) -> Result<[String; 2], &'static str> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [vikings, saxons] if vikings != saxons => Ok([vikings.into(), saxons.into()]),
        _ => Err("expected two different words with a comma between them, such as 1,0"),
    }
}

impl Args {
    /// Whether there is no answer, so that a package's own submissions are judged.
    pub fn has_no_answer(&self) -> bool {
        self.file.is_none() && self.command.is_empty()
    }

    pub fn answer(&self) -> anyhow::Result<Answer> {
        let Some(file) = &self.file else { return Ok(Answer::Command(self.command.clone())) };
        ensure!(!file.is_dir(), "{} is a folder: {ORDER}", file.display());
        let source = self.source.read(file)?;
        let is_usable = self.score || source.can_run()?;
        if let (false, Target::Path(first)) = (is_usable, &self.challenge) {
            let is_source = Source::read(first).and_then(|first| first.can_run()).unwrap_or(false);
            ensure!(!is_source, "{} is a source: {ORDER}", first.display());
        }
        if let Some(language) = source.posted_language().filter(|_| !is_usable) {
            anyhow::bail!(
                "niblick cannot run the language `{}` ({} bytes): name another with --lang, give its command with --run, or \
                 only score it with --score",
                niblick_text::escape_terminal(language),
                source.score()?,
            );
        }
        ensure!(
            is_usable,
            "cannot tell the language of {} ({} bytes): name it with --lang, give its command with --run, or only \
             score it with --score; a program that is ready to run goes after --",
            self.name(),
            source.score()?,
        );
        Ok(Answer::Source(source))
    }

    /// The referee, with the number of cases that it will run.
    pub fn referee(&self, seed: u64) -> anyhow::Result<(Referee, usize)> {
        let challenge =
            self.challenge.with_settings(self.selection.beyond, self.verdicts.clone(), self.law)?;
        ensure!(
            self.cases.is_none() || challenge.is_some(),
            "--cases is for the built-in challenges: every listed test runs"
        );
        ensure!(
            !self.source.conventions.are_given() || challenge.is_none(),
            "--convention and --allow are for a block of tests"
        );
        let grading = self.comparison.grading()?;
        ensure!(
            grading.is_none() || challenge.is_none(),
            "a built-in challenge has its own way to compare outputs"
        );
        let lookup = Lookup {
            answer: self.file.clone(),
            allows_missing_outputs: self.comparison.interactor.is_some(),
            readable: self.limits.confinement.allow_read.clone(),
        };
        let suite = self.challenge.find_suite(&self.selection.block, &lookup)?;
        let count = suite.as_ref().map(Suite::count).or(self.cases).unwrap_or(1000);
        let referee = match challenge {
            Some(challenge) => Referee::new(challenge, seed),
            None => {
                Referee::with_suite(grading.into_iter().fold(suite.unwrap_or_default(), Suite::grade), seed)
            }
        };
        let referee = self.limits.apply(self.source.apply(referee.count(count)));
        Ok((if self.no_shrink { referee.shrink_time(Duration::ZERO) } else { referee }, count))
    }

    /// The files that the run is made of. For a command, those among its words.
    pub fn files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let mut files: Vec<_> = self.file.iter().chain(self.source.files()).cloned().collect();
        files.extend(self.command.iter().map(PathBuf::from).filter(|path| path.is_file()));
        files.extend(self.comparison.files().cloned());
        if let Target::Path(path) = &self.challenge {
            files.push(path.clone());
        }
        ensure!(!files.is_empty(), "there is nothing to watch: the command names no file");
        Ok(files)
    }

    /// What the answer is called in a report.
    pub fn name(&self) -> String {
        match &self.file {
            Some(file) if file.starts_with("https://") && !file.exists() => "the link".into(),
            Some(file) => file.display().to_string(),
            None => super::words::quoted(&self.command),
        }
    }
}
