//! The rules as data.

mod file;
mod roster;
mod set;
mod write;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

pub(crate) use roster::{Aura, Letters};
pub use roster::{Roster, Unit};

use crate::{Error, Outcome, Side, wall};

const HEALTH: RangeInclusive<u16> = 1..=10_000;
const FIGURE: RangeInclusive<u16> = 0..=10_000;
const REACH: RangeInclusive<u16> = 0..=100;

/// Who fights and how: two rosters, the reach of a blow, and whether ranks close. Cheap to clone.
///
/// ```
/// use niblick_battle::{Battle, Rules};
///
/// let mut rules = Rules::from_toml("reach = 0")?;
/// rules.set("J.health=9")?;
/// assert_eq!(Battle::new(&rules, "J", "E")?.fight().verdict(), "Saxon victory.");
/// # Ok::<(), niblick_battle::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Rules(Arc<Book>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Book {
    reach: u16,
    close_ranks: bool,
    rosters: [Roster; 2],
}

impl Rules {
    /// The classic rules as a commented rules file, to copy and change.
    pub const CLASSIC_TOML: &str = include_str!("classic.toml");

    /// The challenge's Vikings and Saxons, as read from [`Rules::CLASSIC_TOML`].
    pub fn classic() -> Rules {
        static CLASSIC: LazyLock<Rules> = LazyLock::new(|| {
            Rules::from_toml(Rules::CLASSIC_TOML).expect("the classic rules give every key a valid value")
        });
        CLASSIC.clone()
    }

    /// Reads a rules file. A top-level key that is left out keeps its classic value.
    ///
    /// # Errors
    ///
    /// Bad TOML, an unknown key, a figure out of range or a letter that is not in its roster, each at its
    /// line and column.
    pub fn from_toml(text: &str) -> Result<Rules, Error> {
        file::read(text).map(|book| Rules(Arc::new(book)))
    }

    /// Changes one figure: `reach=0`, `close_ranks=false`, `J.health=14` or `J.damage=3`.
    ///
    /// Where both rosters have the letter, its side goes first: `vikings.J.health=14`. An aura goes by its
    /// side and its number, from 1: `saxons.auras.2.shield=3` or `saxons.auras.1.damage=0`.
    ///
    /// # Errors
    ///
    /// An unknown key or a value out of range. The rules then stay as they were.
    pub fn set(&mut self, change: &str) -> Result<(), Error> {
        set::apply(Arc::make_mut(&mut self.0), change)
    }

    /// Reads one side's wall and gives it as plain letters. A wall is `MMMJB`, `[M,M,M,J,B]`, `M,M,M,J,B`,
    /// `["M", "J"]` or `3MJB`, where a count repeats the next letter, in upper or lower case.
    ///
    /// # Errors
    ///
    /// A letter that is not in the side's roster, an empty wall, or one of more than
    /// [`Battle::MAX_WARRIORS`](crate::Battle::MAX_WARRIORS).
    pub fn wall(&self, side: Side, text: &str) -> Result<String, Error> {
        wall::read(self, side, text).map_err(|fault| Error::at_offset(text, fault.at, fault.message))
    }

    /// How far sideways a warrior finds a target.
    pub fn reach(&self) -> usize {
        self.0.reach.into()
    }

    /// Whether the dead leave and the walls are centred again after each round.
    pub fn close_ranks(&self) -> bool {
        self.0.close_ranks
    }

    /// A side's name and units.
    pub fn roster(&self, side: Side) -> &Roster {
        &self.0.rosters[side as usize]
    }

    /// The side with this name. Upper and lower case matter only where nothing else tells the two apart.
    pub fn side(&self, name: &str) -> Option<Side> {
        self.0.side(name)
    }

    /// An outcome in one word, as in JSON: the winner's name, `draw` or `stalemate`.
    pub fn name(&self, outcome: Outcome) -> &str {
        match outcome {
            Outcome::Victory(side) => self.roster(side).name(),
            Outcome::Draw => "draw",
            Outcome::Stalemate => "stalemate",
        }
    }

    /// An outcome as a sentence: `Viking victory.`, `Draw.` or `Stalemate.`
    pub fn verdict(&self, outcome: Outcome) -> &str {
        match outcome {
            Outcome::Victory(side) => &self.roster(side).victory,
            Outcome::Draw => "Draw.",
            Outcome::Stalemate => "Stalemate.",
        }
    }

    pub(crate) fn rosters(&self) -> &[Roster; 2] {
        &self.0.rosters
    }
}

impl Book {
    fn side(&self, name: &str) -> Option<Side> {
        let find = |same: fn(&str, &str) -> bool| {
            Side::BOTH.into_iter().find(|&side| same(self.rosters[side as usize].name(), name))
        };
        find(str::eq).or_else(|| find(same_word))
    }
}

fn out_of_range(key: &str, range: &RangeInclusive<u16>, found: &str) -> String {
    format!(
        "expected a whole number from {} to {} for `{key}`, found {}",
        range.start(),
        range.end(),
        wall::quoted(found)
    )
}

/// Whether two words differ at most in upper and lower case.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::classic()
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Book { reach, close_ranks, rosters } = &*self.0;
        f.debug_struct("Rules")
            .field("reach", reach)
            .field("close_ranks", close_ranks)
            .field("sides", rosters)
            .finish()
    }
}
