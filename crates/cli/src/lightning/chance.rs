//! The arguments that say which bolts grow.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use niblick_lightning::Law;

#[derive(clap::Args)]
pub struct Chance {
    /// How each row is chosen: tip by tip from the left, the same from the right, or all rows equally likely
    #[arg(long, default_value_t, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Law::ALL.iter().map(|law| law.name())).try_map(|name| name.parse::<Law>()))]
    pub law: Law,
    /// Give the same bolts on every run, platform and release
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}
