//! The classic rules, and the two ways to make others, in which what is left out keeps its classic value.

use std::sync::LazyLock;

use super::{Rules, RulesBuilder, file};
use crate::{Error, Refusal};

impl Rules {
    /// The classic rules as a commented rules file, to copy and change.
    pub const CLASSIC_TOML: &str = include_str!("classic.toml");

    /// The challenge's Vikings and Saxons, as read from [`Rules::CLASSIC_TOML`].
    pub fn classic() -> Rules {
        static CLASSIC: LazyLock<Rules> = LazyLock::new(|| {
            file::read(Rules::CLASSIC_TOML, Rules::classic)
                .expect("the classic rules give every key a valid value")
        });
        CLASSIC.clone()
    }

    /// Starts rules of your own, without a file.
    pub fn builder() -> RulesBuilder {
        RulesBuilder::default()
    }

    /// Reads a rules file. A top-level key that is left out keeps its classic value.
    ///
    /// # Errors
    ///
    /// Bad TOML, an unknown key, a figure out of range or a letter that is not in its roster, each at its
    /// line and column.
    pub fn from_toml(text: &str) -> Result<Rules, Error> {
        file::read(text, Rules::classic)
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::classic()
    }
}

impl RulesBuilder {
    /// Checks the rules.
    ///
    /// # Errors
    ///
    /// The first broken rule, after its place, such as `sides[0].units[2].health`.
    pub fn build(&self) -> Result<Rules, Refusal> {
        self.check(Rules::classic).map_err(Refusal::new)
    }
}
