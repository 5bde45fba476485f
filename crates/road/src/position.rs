use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::board::Board;
use crate::corner::{Corner, Side};
use crate::island::MAX_TEXT;
use crate::layout::Layout;
use crate::limits::DEFAULT_MINIMUM;
use crate::moves::Move;
use crate::refusal::Refusal;

/// One case: pieces on an island or on any other map, and who had the card before.
///
/// It parses from board text and, with the `json` feature, from a JSON position or a Catanatron export. A
/// [`PositionBuilder`](crate::PositionBuilder) makes one from a program's own board. With the `serde` feature
/// it serializes as a JSON position.
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) form: Representation,
    /// The holder that the position itself names: `None` if it does not say, and `Some(None)` for nobody.
    pub(crate) own_holder: Option<Option<String>>,
    /// The holder that the caller names.
    given_holder: Option<String>,
    pub(crate) minimum: u32,
    /// The players that Python gives back as integers. Here they are strings, so this is only saved again.
    #[cfg(feature = "serde")]
    pub(crate) integer_players: Vec<i128>,
}

#[derive(Clone, Debug)]
pub(crate) enum Representation {
    Island(Charted),
    Own(Named),
}

/// A board, and what the input calls its players and corners.
#[derive(Clone, Debug)]
pub(crate) struct Charted {
    pub board: Box<Board>,
    /// The names of the letters from `A` on, if the board is a Catanatron export.
    pub colors: Option<Vec<String>>,
}

/// A layout, and the names for its numbers.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub layout: Layout,
    pub players: Vec<String>,
    pub corners: Vec<Corner>,
}

impl Position {
    pub(crate) fn new(form: Representation) -> Self {
        Self {
            form,
            own_holder: None,
            given_holder: None,
            minimum: DEFAULT_MINIMUM,
            #[cfg(feature = "serde")]
            integer_players: Vec::new(),
        }
    }

    /// A layout with a name for each of its players and corners. This is not part of the stable API.
    #[doc(hidden)]
    pub fn from_layout(layout: Layout, players: Vec<String>, corners: Vec<Corner>) -> Self {
        Self::new(Representation::Own(Named { layout, players, corners }))
    }

    /// Says who had the card before this position, unless the position says so itself. A later call replaces
    /// an earlier one.
    pub fn with_holder(mut self, holder: &str) -> Result<Self, Refusal> {
        self.set_holder(holder).map(|()| self)
    }

    /// Like [`with_holder`](Self::with_holder), in place.
    pub fn set_holder(&mut self, holder: &str) -> Result<(), Refusal> {
        if self.own_holder.is_none() {
            self.given_holder = Some(self.player(holder)?);
        }
        Ok(())
    }

    /// Sets the length that the card needs.
    pub fn with_minimum(self, minimum: u32) -> Self {
        Self { minimum, ..self }
    }

    /// The board, if the position was given as board text.
    pub fn board(&self) -> Option<&Board> {
        match &self.form {
            Representation::Island(Charted { board, colors: None }) => Some(board),
            _ => None,
        }
    }

    /// The length of each player with a piece.
    pub fn lengths(&self) -> BTreeMap<String, u32> {
        match &self.form {
            Representation::Island(charted) => charted
                .board
                .lengths()
                .iter()
                .map(|(letter, length)| (charted.name(letter as u8), length))
                .collect(),
            Representation::Own(named) => named.players.iter().cloned().zip(named.layout.lengths()).collect(),
        }
    }

    /// The holder's name, given what the position's own text has. The names in a map of its own are exact.
    #[cfg(feature = "json")]
    pub(crate) fn spelling(&self, holder: &str) -> Result<String, Refusal> {
        match &self.form {
            Representation::Island(_) => self.player(holder),
            Representation::Own(_) => Ok(holder.to_owned()),
        }
    }

    /// Who had the card before.
    pub(crate) fn holder(&self) -> Option<&String> {
        self.own_holder.as_ref().unwrap_or(&self.given_holder).as_ref()
    }

    /// Who has the card, given every player's length.
    pub(crate) fn award<'a>(&'a self, lengths: impl Iterator<Item = (&'a String, u32)>) -> Option<String> {
        crate::award::award(lengths, self.holder(), self.minimum).cloned()
    }

    /// The position in the form that any position can take.
    pub(crate) fn named(&self) -> Cow<'_, Named> {
        match &self.form {
            Representation::Island(charted) => Cow::Owned(charted.named()),
            Representation::Own(named) => Cow::Borrowed(named),
        }
    }

    /// The name of a side, given its index in the map of [`named`](Self::named).
    pub(crate) fn side(&self, index: usize) -> Side {
        let Representation::Island(charted) = &self.form else { return Side::Index(index) };
        charted.board.chart().sides().nth(index).map_or(Side::Index(index), |at| charted.side(at))
    }
}

impl Named {
    /// Each piece, as the move that places it.
    pub fn pieces(&self) -> impl Iterator<Item = Move<&String, &Corner>> {
        let name =
            |piece: Move<u32, u32>| piece.map(|player| &self.players[player as usize], |at| self.corner(at));
        self.layout.pieces().map(name)
    }

    pub fn corner(&self, corner: u32) -> &Corner {
        &self.corners[corner as usize]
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

    /// The board as a layout with a map, whose corners and sides are numbered in reading order.
    fn named(&self) -> Named {
        let board = &self.board;
        let chart = self.board.chart();
        let mut numbers = [0; MAX_TEXT];
        chart.corners().zip(0..).for_each(|(at, number)| numbers[at] = number);
        let mut letters = Vec::new();
        let mut player_at = |at| {
            let letter = board.owner(at)?;
            letters.extend((!letters.contains(&letter)).then_some(letter));
            letters.iter().position(|&known| known == letter).map(|player| player as u32)
        };
        // An island is a good map, and a board keeps to the limits, so nothing is refused.
        let mut layout = Layout::new();
        chart.sides().for_each(|side| _ = layout.add_side(chart.ends(side).map(|end| numbers[end])));
        for side in chart.sides() {
            let [a, b] = chart.ends(side).map(|end| numbers[end]);
            let _ = player_at(side).map(|player| layout.place(Move::BuildRoad(player, a, b)));
        }
        for at in chart.corners() {
            let _ = player_at(at).map(|player| layout.place(Move::BuildSettlement(player, numbers[at])));
        }
        let players = letters.into_iter().map(|letter| self.name(letter)).collect();
        Named { layout, players, corners: chart.corners().map(|at| self.corner(at)).collect() }
    }
}

impl From<Board> for Position {
    fn from(board: Board) -> Self {
        Self::new(Representation::Island(Charted { board: Box::new(board), colors: None }))
    }
}
