//! A battle round by round.

use std::iter::FusedIterator;

use crate::{Battle, Fighter, Rules, Side, Warrior, plain};

/// The rounds of a battle, each fought when it is asked for. Made by [`Battle::trace`].
#[derive(Clone, Debug)]
pub struct Trace {
    rules: Rules,
    walls: [Vec<Warrior>; 2],
    fought: u64,
}

impl Battle {
    /// Its rounds, one at a time, so that a trace of any length streams.
    ///
    /// ```
    /// use niblick_battle::{Battle, Fighter, Rules, Side};
    ///
    /// let battle = Battle::new(&Rules::classic(), "B", "F")?;
    /// let health: Vec<u32> = battle.trace().map(|round| round.wall(Side::Second)[0].health()).collect();
    /// assert_eq!(health, [2, 0]);
    /// # Ok::<(), niblick_battle::Error>(())
    /// ```
    pub fn trace(&self) -> Trace {
        Trace { rules: self.rules().clone(), walls: plain::muster(self), fought: 0 }
    }
}

impl Trace {
    /// The walls as they stand now, as a round without blows: before the first round, the line-up, and
    /// after the last, the survivors. It has the number of the last round fought.
    pub fn standing(&self) -> Round {
        let width = self.walls[0].len().max(self.walls[1].len());
        let fighters = Side::BOTH.map(|side| {
            let wall = &self.walls[side as usize];
            plain::line_up(self.rules.roster(side), wall, (width - wall.len()) / 2)
        });
        Round { rules: self.rules.clone(), number: self.fought, fighters }
    }
}

impl Iterator for Trace {
    type Item = Round;

    fn next(&mut self) -> Option<Round> {
        let fighters = plain::round(&self.rules, &mut self.walls)?;
        self.fought += 1;
        Some(Round { rules: self.rules.clone(), number: self.fought, fighters })
    }
}

impl FusedIterator for Trace {}

/// One round, taken after the blows and before the dead leave. It displays as a drawing in text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub(crate) rules: Rules,
    number: u64,
    fighters: [Vec<Fighter>; 2],
}

impl Round {
    /// Its number, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// A side's wall from left to right, with the dying and, where ranks do not close, the gaps.
    pub fn wall(&self, side: Side) -> &[Fighter] {
        &self.fighters[side as usize]
    }
}
