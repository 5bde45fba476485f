//! Two walls and the rules that they fight by.

use std::fmt;
use std::ops::ControlFlow;

use crate::front::Field;
use crate::{Error, Progress, Report, Rules, Side, wall};

/// Two walls, checked against the rules that they fight by. It displays as a line of a battles file.
///
/// ```
/// use niblick_battle::{Battle, Outcome, Rules, Side};
///
/// let battle = Battle::new(&Rules::classic(), "3MJB", "[F, F, E]")?;
/// assert_eq!(battle.to_string(), "MMMJB FFE");
/// assert_eq!(battle.fight().outcome(), Outcome::Victory(Side::First));
/// # Ok::<(), niblick_battle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    rules: Rules,
    walls: [String; 2],
}

impl Battle {
    /// The most warriors that a wall may have.
    pub const MAX_WARRIORS: usize = wall::MAX_WARRIORS;

    /// A battle between two walls, each written in any way that [`Rules::wall`] reads.
    ///
    /// # Errors
    ///
    /// The first bad wall's error, with the column in that wall's text. A wall in capitals that also spells a unit's
    /// name is ambiguous if the other wall lists names.
    pub fn new(rules: &Rules, first: &str, second: &str) -> Result<Battle, Error> {
        Battle::read(rules, [first, second]).map_err(|(_, error)| error)
    }

    /// Like [`new`](Self::new), but an error comes with the side whose wall is bad.
    #[doc(hidden)]
    pub fn read(rules: &Rules, walls: [&str; 2]) -> Result<Battle, (Side, Error)> {
        match wall::read_both(rules, walls) {
            Ok(walls) => Ok(Battle::of_letters(rules, walls)),
            Err((side, fault)) => {
                Err((side, Error::at_offset(walls[side as usize], fault.at, fault.message)))
            }
        }
    }

    /// From walls that are known to be capital letters of their rosters.
    pub(crate) fn of_letters(rules: &Rules, walls: [String; 2]) -> Battle {
        Battle { rules: rules.clone(), walls }
    }

    /// The rules that it is fought by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A side's wall, one capital letter for each warrior.
    pub fn wall(&self, side: Side) -> &str {
        &self.walls[side as usize]
    }

    pub(crate) fn letters(&self) -> [&[u8]; 2] {
        self.walls.each_ref().map(String::as_bytes)
    }

    /// Fights it to the end.
    pub fn fight(&self) -> Report {
        self.fight_with(|_| ControlFlow::Continue(())).expect("nothing stops the battle")
    }

    /// Like [`fight`](Self::fight), for very long walls. Calls `progress` every few milliseconds with the number of
    /// fallen warriors. Returns `None` if `progress` stops it.
    pub fn fight_with(&self, mut progress: impl FnMut(Progress) -> ControlFlow<()>) -> Option<Report> {
        let mut field = Field::default();
        let tally = field.fight(&self.rules, self.letters(), &mut progress).continue_value()?;
        Some(field.report(&self.rules, tally))
    }
}

impl fmt::Display for Battle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.walls[0], self.walls[1])
    }
}
