//! `niblick lightning`

mod chance;
mod check;
mod film;
mod print;
mod storm;
mod tint;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;
use niblick_lightning::{Bolt, Bolts, Law, Phase, Tint};

use self::chance::Chance;
use crate::common::{self, Common, Status};
use crate::{output, picture};

/// Grow random lightning bolts, check them, or watch a storm
#[derive(clap::Args)]
#[command(subcommand_negates_reqs = true, arg_required_else_help = true, after_help = EXAMPLES)]
#[command(override_usage = "niblick lightning [OPTIONS] <DEPTH>\n       niblick lightning <COMMAND>")]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    grow: Option<Grow>,
}

const EXAMPLES: &str = "Examples:
  niblick lightning 15
  niblick lightning 8 --law uniform --seed 1 --count 3 --json
  niblick lightning 40 -o bolt.png --tint amber";

#[derive(clap::Subcommand)]
enum Command {
    Check(check::Args),
    Storm(storm::Args),
}

#[derive(clap::Args)]
#[group(args = ["depth", "law", "seed", "count", "output", "no_flash", "tint"])]
struct Grow {
    /// The number of rows, from 1 to 100000
    #[arg(required = true, allow_negative_numbers = true, value_parser = depth)]
    depth: Option<usize>,
    #[command(flatten)]
    chance: Chance,
    /// How many bolts to print, with a blank line between them
    #[arg(long, value_name = "K", default_value_t = 1, conflicts_with = "output")]
    count: u64,
    /// Draw the bolt instead: a .svg or .png picture, or a .gif of the strike
    #[arg(short, long, value_name = "FILE", value_parser = picture::path_in(&["svg", "png", "gif"]))]
    output: Option<PathBuf>,
    /// Keep the sky of a GIF dark
    #[arg(long, requires = "output")]
    no_flash: bool,
    /// The colour of a picture's light
    #[arg(long, requires = "output", default_value = Tint::default().name(), value_parser = tint::parser())]
    tint: Tint,
}

fn depth(text: &str) -> Result<usize, &'static str> {
    let depth = text.parse().ok().filter(|&depth| Bolts::new(depth, Law::Classic, 0).is_ok());
    depth.ok_or("expected a depth from 1 to the limit of 100,000, or the command `check` or `storm`")
}

pub fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    match (args.command, args.grow) {
        (Some(Command::Check(args)), None) => check::run(&args, common),
        (Some(Command::Storm(args)), None) => storm::run(&args, common),
        (None, Some(grow)) => grow.run(common),
        _ => bail!("expected either a depth or a command, whose options come after it"),
    }
}

impl Grow {
    fn run(self, common: &Common) -> anyhow::Result<Status> {
        let Chance { law, seed: given } = self.chance;
        let depth = self.depth.unwrap_or_default();
        let Some(path) = &self.output else {
            print::bolts(&Bolts::new(depth, law, common::seed(given)?)?, self.count, common)?;
            return Ok(Status::Done);
        };
        let seed = common::short_seed(given)?;
        let bolt = Bolt::new(depth, law, seed)?;
        self.draw(&bolt, path)?;
        // A picture does not hold its seed, so a drawn one is printed.
        let seed = given.is_none().then_some(seed);
        output::print(|out| {
            if common.json {
                output::json_line(out, &Drawn { bolt, seed })?;
            } else if let Some(seed) = seed {
                writeln!(out, "Drawn with --seed {seed}.")?;
            }
            Ok(Status::Done)
        })
    }

    fn draw(&self, bolt: &Bolt, path: &Path) -> anyhow::Result<()> {
        match picture::extension(path).as_str() {
            "gif" => output::write_file(path, &film::gif(bolt, self.tint, !self.no_flash)?),
            _ => picture::save(path, &bolt.tinted_svg(Phase::Stroke, self.tint)),
        }
    }
}

#[derive(serde::Serialize)]
struct Drawn {
    #[serde(flatten)]
    bolt: Bolt,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}
