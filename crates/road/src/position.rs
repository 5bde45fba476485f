use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::map::Map;
use crate::{Board, Cell, DEFAULT_MINIMUM, Error, Refusal, board, read};

/// One case: pieces on an island or on any other map, and who had the card before.
///
/// It parses from board text and, with the `json` feature, from a JSON position or a Catanatron export.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) layout: Layout,
    /// `None` until the case or the caller says, and `Some(None)` for nobody.
    pub(crate) holder: Option<Option<String>>,
    pub(crate) minimum: u32,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "json"), allow(dead_code))]
#[allow(clippy::large_enum_variant, reason = "the large one is the usual one")]
pub(crate) enum Layout {
    Island(Charted),
    Free { map: Map, players: Vec<String>, corners: Vec<Corner> },
}

/// A board, and what the input calls its players and corners.
#[derive(Clone, Debug)]
pub(crate) struct Charted {
    pub board: Board,
    /// The names of the letters from `A` on, if the board is a Catanatron export.
    pub colors: Option<Vec<String>>,
}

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
}

impl Position {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { layout, holder: None, minimum: DEFAULT_MINIMUM }
    }

    /// Says who had the card before this position, unless the position says so itself.
    pub fn with_holder(mut self, holder: &str) -> Result<Self, Refusal> {
        if self.holder.is_none() {
            self.holder = Some(Some(match &self.layout {
                Layout::Island(charted) => charted.name(charted.letter(holder)?),
                Layout::Free { .. } => holder.to_owned(),
            }));
        }
        Ok(self)
    }

    /// Sets the length that the card needs.
    pub fn with_minimum(self, minimum: u32) -> Self {
        Self { minimum, ..self }
    }

    /// The board, if the position was given as board text.
    pub fn board(&self) -> Option<&Board> {
        self.charted().ok().filter(|charted| charted.colors.is_none()).map(|charted| &charted.board)
    }

    /// The length of each player with a piece.
    pub fn lengths(&self) -> BTreeMap<String, u32> {
        match &self.layout {
            Layout::Island(charted) => charted.lengths(&charted.board),
            Layout::Free { map, players, .. } => players
                .iter()
                .cloned()
                .zip(map.networks.iter().map(|network| network.length().into()))
                .collect(),
        }
    }

    pub(crate) fn charted(&self) -> Result<&Charted, Refusal> {
        match &self.layout {
            Layout::Island(charted) => Ok(charted),
            Layout::Free { .. } => Err(Refusal::NoCoordinates),
        }
    }

    /// Who has the card, given every player's length.
    pub(crate) fn award<'a>(&'a self, lengths: impl Iterator<Item = (&'a String, u32)>) -> Option<String> {
        crate::award::award(lengths, self.holder.as_ref().and_then(Option::as_ref), self.minimum).cloned()
    }
}

/// Catanatron's node at each corner of the base island, in reading order.
#[rustfmt::skip]
pub(crate) const NODES: [u8; 54] = [
            47, 45, 46, 48, 49, 50, 51,
        44, 43, 21, 19, 20, 22, 23, 52, 53,
    42, 40, 18, 16,  5,  0,  1,  6,  7, 24, 25,
    41, 39, 17, 15,  4,  3,  2,  9,  8, 27, 26,
        38, 37, 14, 13, 12, 11, 10, 29, 28,
            36, 35, 34, 33, 32, 31, 30,
];

impl Charted {
    pub fn name(&self, letter: u8) -> String {
        let color = self.colors.as_ref().and_then(|colors| colors.get(usize::from(letter - b'A')));
        color.cloned().unwrap_or_else(|| char::from(letter).into())
    }

    /// The letter of the player with this name, in any case.
    pub fn letter(&self, name: &str) -> Result<u8, Refusal> {
        let letter = match &self.colors {
            None => name.parse().ok().and_then(|player| board::letter(player).ok()),
            Some(colors) => {
                let exact = colors.iter().position(|color| color == name);
                let index =
                    exact.or_else(|| colors.iter().position(|color| color.eq_ignore_ascii_case(name)));
                index.map(|index| b'A' + index as u8)
            }
        };
        letter.ok_or_else(|| Refusal::NoSuchPlayer(name.to_owned()))
    }

    pub fn lengths(&self, board: &Board) -> BTreeMap<String, u32> {
        board.lengths().iter().map(|(letter, length)| (self.name(letter as u8), length)).collect()
    }

    pub fn corner(&self, at: usize) -> Corner {
        self.node(at).map_or(Corner::Cell(self.board.chart().cell(at)), |node| Corner::Number(node.into()))
    }

    pub fn side(&self, at: usize) -> Side {
        match self.board.chart().ends(at).map(|end| self.node(end)) {
            [Some(a), Some(b)] => Side::Nodes(a.min(b), a.max(b)),
            _ => Side::Cell(self.board.chart().cell(at)),
        }
    }

    fn node(&self, at: usize) -> Option<u32> {
        self.colors.as_ref()?;
        self.board.chart().corners().zip(NODES).find(|&(corner, _)| corner == at).map(|(_, node)| node.into())
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Self {
        Self::new(Layout::Island(Charted { board, colors: None }))
    }
}

impl FromStr for Position {
    type Err = Error;

    /// Reads one position, and recognises its format from the content.
    fn from_str(text: &str) -> Result<Self, Error> {
        read::one_position(text)
    }
}

impl fmt::Display for Corner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => write!(f, "{name:?}"),
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Nodes(a, b) => write!(f, "[{a}, {b}]"),
        }
    }
}
