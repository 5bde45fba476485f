use std::collections::BTreeMap;
use std::fmt;

use niblick_text::escape_terminal;

use crate::corner::Corner;
use crate::position::{Position, Representation};

/// Everything about the roads of a [`Position`]. It displays as the challenge's answer, such as `B 13`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Solution {
    longest: u32,
    leaders: Vec<String>,
    award: Option<String>,
    players: BTreeMap<String, Trail>,
}

/// One of a player's longest trails.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Trail {
    length: u32,
    path: Vec<Corner>,
}

impl Position {
    /// Finds every player's length with a trail that proves it, and who has the card.
    pub fn solve(&self) -> Solution {
        let trail = |path: Vec<Corner>| Trail { length: path.len().saturating_sub(1) as u32, path };
        let players: BTreeMap<_, _> = match &self.form {
            Representation::Island(charted) => (charted.board.paths())
                .map(|(letter, path)| {
                    (charted.name(letter), trail(path.iter().map(|&at| charted.corner(at)).collect()))
                })
                .collect(),
            Representation::Own(named) => (named.players.iter().zip(named.layout.joined().paths()))
                .map(|(name, path)| {
                    (name.clone(), trail(path.iter().map(|&at| named.corner(at).clone()).collect()))
                })
                .collect(),
        };
        let lengths = || players.iter().map(|(name, trail)| (name, trail.length));
        let longest = lengths().map(|(_, length)| length).max().unwrap_or(0);
        let leaders = lengths().filter(|&(_, length)| length == longest && length > 0);
        let leaders = leaders.map(|(name, _)| name.clone()).collect();
        Solution { longest, leaders, award: self.award(lengths()), players }
    }
}

impl Solution {
    /// The greatest length.
    pub fn longest(&self) -> u32 {
        self.longest
    }

    /// The players with the greatest length, sorted. There are none at length 0.
    pub fn leaders(&self) -> &[String] {
        &self.leaders
    }

    /// Who has the card.
    pub fn award(&self) -> Option<&str> {
        self.award.as_deref()
    }

    /// Everyone with a piece on the board.
    pub fn players(&self) -> &BTreeMap<String, Trail> {
        &self.players
    }
}

impl Trail {
    /// The roads and ships in the trail.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The corners along the trail, or none for length 0. The same position always gives the same ones.
    pub fn path(&self) -> &[Corner] {
        &self.path
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.leaders.iter().try_for_each(|leader| write!(f, "{} ", escape_terminal(leader)))?;
        write!(f, "{}", self.longest)
    }
}
