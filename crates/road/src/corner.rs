//! Corners and sides under the names that the input gives them.

use std::fmt;

use crate::island::Cell;

/// A corner, under the name that the input gives it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Corner {
    /// A cell of board text.
    Cell(Cell),
    /// An integer of a JSON position, or a node of a Catanatron export.
    Number(i128),
    /// A string of a JSON position.
    Name(String),
    /// A list of integers of a JSON position, such as hex coordinates.
    List(Vec<i128>),
}

/// A side, under the name that the input gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Side {
    /// A cell of board text.
    Cell(Cell),
    /// The two nodes of a Catanatron edge, the smaller first.
    Nodes(u32, u32),
    /// An index, from 0, among the sides of the position's own map.
    Index(usize),
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Corner {
            fn from(number: $integer) -> Self {
                Self::Number(number as i128)
            }
        }

        impl<const N: usize> From<[$integer; N]> for Corner {
            fn from(list: [$integer; N]) -> Self {
                Self::List(list.map(|number| number as i128).into())
            }
        }

        impl From<($integer, $integer)> for Corner {
            fn from(pair: ($integer, $integer)) -> Self {
                <[$integer; 2]>::from(pair).into()
            }
        }

        impl From<($integer, $integer, $integer)> for Corner {
            fn from(triple: ($integer, $integer, $integer)) -> Self {
                <[$integer; 3]>::from(triple).into()
            }
        }
    )*};
}

from_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);

impl From<Cell> for Corner {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<String> for Corner {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<&str> for Corner {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl fmt::Display for Corner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => write!(f, "{name:?}"),
            Self::List(list) => write!(f, "{list:?}"),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Nodes(a, b) => write!(f, "[{a}, {b}]"),
            Self::Index(index) => write!(f, "map[{index}]"),
        }
    }
}
