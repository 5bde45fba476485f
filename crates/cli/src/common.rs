//! The options and exit statuses that every command has.

use std::num::NonZeroUsize;

use anstream::{AutoStream, ColorChoice};
use clap::builder::TypedValueParser;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    /// The thing examined is wrong: a failed answer, an invalid bolt.
    Wrong = 1,
    /// Bad usage or bad input.
    Bad = 2,
}

#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Common options", next_display_order = 900)]
pub struct Common {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// How many threads to use; the output is the same for any number [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024).map(usize::from))]
    threads: Option<usize>,
    /// When to use colour; `auto` means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: clap::ColorChoice,
}

impl Common {
    /// Counting the cores reads several files, so ask only when there is work to share.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get))
    }

    /// What `--threads` says.
    pub fn threads_given(&self) -> Option<usize> {
        self.threads
    }

    /// Whether standard output takes colour.
    pub fn color(&self) -> bool {
        AutoStream::choice(&std::io::stdout()) != ColorChoice::Never
    }

    /// Makes `--color` hold for every `anstream` stream.
    pub fn apply_color(&self) {
        match self.color {
            clap::ColorChoice::Auto => {}
            clap::ColorChoice::Always => ColorChoice::Always.write_global(),
            clap::ColorChoice::Never => ColorChoice::Never.write_global(),
        }
    }
}

/// The user's seed, or else one that differs on every run.
pub fn seed(given: Option<u64>) -> anyhow::Result<u64> {
    given.map_or_else(getrandom::u64, Ok).map_err(|error| anyhow::anyhow!("cannot draw a seed: {error}"))
}

/// The seed given, or a drawn one that is short enough to type, and to be exact in any reader of JSON.
pub fn short_seed(given: Option<u64>) -> anyhow::Result<u64> {
    Ok(given.unwrap_or(seed(given)? >> 32))
}
