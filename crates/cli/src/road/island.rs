//! The `--island` option.

use niblick_road::Island;

#[derive(clap::Args)]
pub struct IslandChoice {
    /// The island that the game is played on
    #[arg(long, value_enum, default_value_t = IslandName::Base)]
    island: IslandName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum IslandName {
    /// For up to four players
    Base,
    /// For five or six players
    Extended,
}

impl IslandChoice {
    pub fn get(&self) -> Island {
        match self.island {
            IslandName::Base => Island::Base,
            IslandName::Extended => Island::Extended,
        }
    }
}
