//! The rules as data.

mod builder;
mod classic;
mod figure;
mod file;
mod roster;
mod set;
mod write;

use std::fmt;
use std::sync::Arc;

pub use builder::{AuraBuilder, RulesBuilder, SideBuilder, UnitBuilder};
pub(crate) use roster::{Aura, Letters, Stance};
pub use roster::{Roster, Unit};
pub(crate) use set::Setting;

use crate::words::same_word;
use crate::{Outcome, Side};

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

#[derive(Clone, Debug, Eq)]
struct Book {
    reach: u16,
    close_ranks: bool,
    /// Whether the sides began with one roster, so that a change without a side's name is for both.
    shared: bool,
    rosters: [Roster; 2],
}

impl Rules {
    fn of(book: Book) -> Rules {
        Rules(Arc::new(book))
    }

    /// How far sideways a warrior finds a target, unless his unit has [a reach of its own](Unit::reach).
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

    /// How far sideways a warrior of this unit finds a target.
    #[inline]
    pub(crate) fn reach_of(&self, unit: &Unit) -> usize {
        unit.reach.unwrap_or(self.0.reach).into()
    }

    /// A reach that no unit exceeds.
    #[inline]
    pub(crate) fn longest_reach(&self) -> usize {
        let [first, second] = self.rosters();
        self.0.reach.max(first.longest_reach).max(second.longest_reach).into()
    }

    /// Whether the sides have the same units and auras, so that swapping the walls swaps the outcome.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.0.rosters[0].is_like(&self.0.rosters[1])
    }

    /// Whether both rosters are [basic](Roster::is_basic).
    #[inline]
    pub(crate) fn is_basic(&self) -> bool {
        self.rosters().iter().all(|roster| roster.is_basic)
    }
}

impl Book {
    fn has_one_roster(&self) -> bool {
        self.shared && self.rosters[0].is_like(&self.rosters[1])
    }

    fn side(&self, name: &str) -> Option<Side> {
        let names = self.rosters.each_ref().map(Roster::name);
        let exact = Side::BOTH.into_iter().find(|&side| names[side as usize] == name);
        exact.or_else(|| Side::BOTH.into_iter().find(|&side| same_word(names[side as usize], name)))
    }
}

impl PartialEq for Book {
    fn eq(&self, other: &Book) -> bool {
        (self.reach, self.close_ranks, &self.rosters) == (other.reach, other.close_ranks, &other.rosters)
            && self.has_one_roster() == other.has_one_roster()
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Book { reach, close_ranks, rosters, .. } = &*self.0;
        f.debug_struct("Rules")
            .field("reach", reach)
            .field("close_ranks", close_ranks)
            .field("sides", rosters)
            .finish()
    }
}
