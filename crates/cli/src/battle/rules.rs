//! `--rules`, `--set` and `niblick battle rules`

use std::io::Write;
use std::path::PathBuf;

use niblick_battle::{Error, Rules};

use crate::common::Common;
use crate::report::BadText;
use crate::{input, output};

/// Which rules to play by.
#[derive(clap::Args)]
pub struct Choice {
    /// Play by a TOML rules file; `niblick battle rules` prints one to start from
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// Change one figure, such as `J.health=14`, `B.damage=2`, `reach=0` or `close_ranks=false`; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Choice {
    /// The options before a subcommand, and then those after it.
    pub fn then(self, later: Choice) -> Choice {
        Choice { rules: later.rules.or(self.rules), set: [self.set, later.set].concat() }
    }

    pub fn load(&self) -> anyhow::Result<Rules> {
        let mut rules = match &self.rules {
            None => Rules::classic(),
            Some(file) => {
                let bytes = input::read_whole(file)?;
                read(&bytes).map_err(|error| BadText::new(file.display(), &bytes, error))?
            }
        };
        for change in &self.set {
            rules.set(change).map_err(|error| BadText::new("--set", change, error))?;
        }
        Ok(rules)
    }
}

fn read(bytes: &[u8]) -> Result<Rules, Error> {
    let text = str::from_utf8(bytes).map_err(|error| {
        Error::at_offset(bytes, error.valid_up_to(), "expected UTF-8: save the file as UTF-8 or UTF-16")
    })?;
    Rules::from_toml(text)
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
