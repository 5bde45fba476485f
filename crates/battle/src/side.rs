//! The two sides, and the ways in which a battle between them ends.

/// One of the two sides, in the order of the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    /// The Vikings, under the classic rules.
    #[default]
    First,
    /// The Saxons, under the classic rules.
    Second,
}

impl Side {
    /// Both sides, the first first.
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// The other side.
    pub fn enemy(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Only this side has warriors left.
    Victory(Side),
    /// The last warriors of both sides fell in the same round.
    Draw,
    /// Both sides stand, and nobody can lose health any more.
    Stalemate,
}

impl Outcome {
    /// Every outcome: the first side's victory, the second's, the draw and the stalemate.
    pub const ALL: &[Outcome] =
        &[Outcome::Victory(Side::First), Outcome::Victory(Side::Second), Outcome::Draw, Outcome::Stalemate];

    /// Its position in [`Outcome::ALL`], for tables and counts.
    #[inline]
    pub fn index(self) -> usize {
        match self {
            Outcome::Victory(side) => side as usize,
            Outcome::Draw => 2,
            Outcome::Stalemate => 3,
        }
    }

    /// The outcome of a finished battle, from which sides still stand.
    #[inline]
    pub(crate) fn of(standing: [bool; 2]) -> Outcome {
        // A table, because a branch on the winner is mispredicted half the time.
        const BY_STANDING: [Outcome; 4] = [
            Outcome::Draw,
            Outcome::Victory(Side::First),
            Outcome::Victory(Side::Second),
            Outcome::Stalemate,
        ];
        BY_STANDING[usize::from(standing[0]) + 2 * usize::from(standing[1])]
    }
}
