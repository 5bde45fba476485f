//! `--rules`, `--set` and `niblick battle rules`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use niblick_battle::{Error, Rules, Sweep};

use crate::common::Common;
use crate::report::BadText;
use crate::{input, output};

/// Which rules to play by.
#[derive(clap::Args)]
pub struct Choice {
    /// Play by a TOML rules file; `niblick battle rules` prints one to start from
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Change one figure, such as `J.health=14`, `B.cost=2`, `reach=0` or `close_ranks=false`; repeatable. For
    /// `odds` and `draft` it may be a range: `J.health=10..30`, or in steps `J.health=10..30:5`
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Choice {
    /// The options before a subcommand, and then those after it.
    pub fn then(self, later: Choice) -> Choice {
        Choice { rules: later.rules.or(self.rules), set: [self.set, later.set].concat() }
    }

    pub fn load(&self) -> anyhow::Result<Rules> {
        let (rules, sweep) = self.load_sweep()?;
        ensure!(sweep.is_none(), "a range in `--set` is for `odds` and `draft`: expected one value here");
        Ok(rules)
    }

    /// The rules after every single change, and their sweep if some changes are ranges.
    pub fn load_sweep(&self) -> anyhow::Result<(Rules, Option<Sweep>)> {
        let mut rules = match &self.rules {
            None => Rules::classic(),
            Some(file) => read_file(file, Rules::from_toml)?,
        };
        let is_range =
            |change: &&String| change.split_once('=').is_some_and(|(_, value)| value.contains(".."));
        for change in self.set.iter().filter(|change| !is_range(change)) {
            rules.set(change).map_err(|error| BadText::new("--set", change, error))?;
        }
        let mut sweep: Option<Sweep> = None;
        for range in self.set.iter().filter(is_range) {
            let key = |change: &str| change.split('=').next().map(|key| key.trim().to_lowercase());
            let mut later = self.set.iter().skip_while(|change| *change != range);
            let is_set_again = later.any(|change| !is_range(&change) && key(change) == key(range));
            ensure!(!is_set_again, "`--set {range}` is followed by one value: expected a range or a value");
            let wider = sweep.map_or_else(|| Sweep::new(&rules, range), |sweep| sweep.and(range));
            sweep = Some(wider.map_err(|error| BadText::new("--set", range, error))?);
        }
        Ok((rules, sweep))
    }
}

/// Reads a whole small file, and shows an error of `read` at its place.
pub fn read_file<T>(file: &Path, read: impl FnOnce(&str) -> Result<T, Error>) -> anyhow::Result<T> {
    let bytes = input::read_whole(file)?;
    let text = str::from_utf8(&bytes).map_err(|error| {
        Error::at_offset(&bytes, error.valid_up_to(), "expected UTF-8: save the file as UTF-8 or UTF-16")
    });
    let name = if file == "-" { Path::new("<stdin>") } else { file };
    Ok(text.and_then(read).map_err(|error| BadText::new(name.display(), &bytes, error))?)
}

/// Print the classic rules as a commented rules file, or the rules that --rules and --set come to
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    rules: Choice,
}

const EXAMPLES: &str = "Examples:
  niblick battle rules > my-rules.toml
  niblick battle rules --set J.health=14 --set reach=2";

impl Args {
    pub fn run(self, earlier: Choice, common: &Common) -> anyhow::Result<()> {
        let rules = earlier.then(self.rules).load()?;
        output::print(|out| {
            Ok(match rules {
                _ if common.json => output::json_line(out, &rules),
                _ if rules == Rules::classic() => out.write_all(Rules::CLASSIC_TOML.as_bytes()),
                _ => out.write_all(rules.to_toml().as_bytes()),
            }?)
        })
    }
}
