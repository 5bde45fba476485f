//! The two islands: which cell of board text is which corner or side, and what touches what.

use std::fmt;

/// The shape of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Island {
    /// 19 hexagons, for up to four players.
    #[default]
    Base,
    /// 30 hexagons, for five or six players.
    Extended,
}

/// A corner or a side of an island, named by its place in board text. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Cell(usize, usize);

impl Cell {
    /// The cell at a line and a column, both from 1.
    pub const fn new(line: usize, column: usize) -> Self {
        Self(line, column)
    }

    /// The line, from 1.
    pub const fn line(self) -> usize {
        self.0
    }

    /// The column, from 1.
    pub const fn column(self) -> usize {
        self.1
    }

    /// Whether this is a corner and not a side.
    pub const fn is_corner(self) -> bool {
        self.0 % 2 == 1 && self.1 % 2 == 1
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}, {}]", self.0, self.1)
    }
}

impl Island {
    /// Every corner and side, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let widths = (1..).zip(self.chart().widths);
        widths.flat_map(|(line, &width)| (1..=width).map(move |column| Cell(line, column)))
    }

    /// The two corners of a side, or `None` if the cell is no side of this island.
    pub fn ends(self, side: Cell) -> Option<[Cell; 2]> {
        let chart = self.chart();
        let at = chart.at(side).filter(|_| !side.is_corner())?;
        Some(chart.ends(at).map(|corner| chart.cell(corner)))
    }

    /// The two or three sides that meet at a corner, or none if the cell is no corner of this island.
    pub fn sides_at(self, corner: Cell) -> impl Iterator<Item = Cell> {
        let chart = self.chart();
        let at = chart.at(corner).filter(|_| corner.is_corner());
        at.into_iter().flat_map(|at| chart.around(at)).map(|(side, _)| chart.cell(side))
    }

    pub(crate) const fn chart(self) -> &'static Chart {
        match self {
            Self::Base => &BASE,
            Self::Extended => &EXTENDED,
        }
    }
}

static BASE: Chart = Chart::new(&[13, 4, 17, 5, 21, 6, 21, 5, 17, 4, 13]);
static EXTENDED: Chart = Chart::new(&[13, 4, 17, 5, 21, 6, 25, 7, 25, 6, 21, 5, 17, 4, 13]);

/// A cell of board text without a piece.
pub(crate) const EMPTY: u8 = b'_';

/// Room for the longest board text, in whole words.
pub(crate) const MAX_TEXT: usize = 208;

/// What a byte of board text stands for. A side is filed under its western or northern corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Corner,
    East,
    South,
    LineEnd,
}

#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub kind: Kind,
    /// The corner's bit in a bitboard.
    pub bit: u8,
    line: u8,
    column: u8,
    /// A side's two corners, or a corner's two or three sides.
    touches: [u8; 3],
    count: u8,
}

/// An island's geometry. Inside this crate a cell goes by `at`, its offset in the board's text.
pub(crate) struct Chart {
    pub widths: &'static [usize],
    /// The corners in the longest zigzag, and so the distance in bits from one zigzag to the next.
    pub row: usize,
    /// The length of the text, without a final line end.
    pub size: usize,
    pub spots: [Spot; MAX_TEXT],
    /// The text of a board without pieces.
    pub empty: [u8; MAX_TEXT],
    /// By kind, the bitboard of all cells.
    pub cells: [u128; 3],
    starts: [usize; 16],
}

impl Chart {
    const fn new(widths: &'static [usize]) -> Self {
        let line_end = Spot { kind: Kind::LineEnd, bit: 0, line: 0, column: 0, touches: [0; 3], count: 0 };
        let row = widths[widths.len() / 2 - 1].div_ceil(2);
        let spots = [line_end; MAX_TEXT];
        let empty = [b'\n'; MAX_TEXT];
        let mut chart = Self { widths, row, size: 0, spots, empty, cells: [0; 3], starts: [0; 16] };
        let mut line = 0;
        while line < widths.len() {
            chart.size = chart.starts[line] + widths[line];
            chart.starts[line + 1] = chart.size + 1;
            let mut column = 0;
            while column < widths[line] {
                chart.add(line, column);
                column += 1;
            }
            line += 1;
        }
        chart
    }

    /// Charts one cell, counted from 0. The cells before it are charted already.
    const fn add(&mut self, line: usize, column: usize) {
        let at = self.starts[line] + column;
        let (kind, bit) = if line % 2 == 1 {
            let (above, below) = (self.widths[line - 1], self.widths[line + 1]);
            let top = self.starts[line - 1] + 4 * column + 2 * (above > below) as usize;
            self.link(at, top);
            self.link(at, self.starts[line + 1] + 4 * column + 2 * (below > above) as usize);
            (Kind::South, self.spots[top].bit)
        } else {
            // Shifted so that the corners with an upright below them have the even bits.
            let bit = line / 2 * self.row + self.indent(line) + column / 2 + self.indent(0) % 2;
            if column % 2 == 1 {
                self.link(at, at - 1);
                self.link(at, at + 1);
            }
            (if column % 2 == 1 { Kind::East } else { Kind::Corner }, bit as u8)
        };
        self.spots[at] = Spot { kind, bit, line: line as u8 + 1, column: column as u8 + 1, ..self.spots[at] };
        self.empty[at] = EMPTY;
        self.cells[kind as usize] |= 1 << bit;
    }

    const fn link(&mut self, side: usize, corner: usize) {
        self.spots[side].touch(corner);
        self.spots[corner].touch(side);
    }

    /// How many corners a zigzag starts to the east of the longest one.
    const fn indent(&self, line: usize) -> usize {
        (self.row - self.widths[line].div_ceil(2)) / 2
    }

    pub fn at(&self, cell: Cell) -> Option<usize> {
        let (line, column) = (cell.0.checked_sub(1)?, cell.1.checked_sub(1)?);
        (column < *self.widths.get(line)?).then(|| self.starts[line] + column)
    }

    pub fn cell(&self, at: usize) -> Cell {
        Cell(self.spots[at].line.into(), self.spots[at].column.into())
    }

    pub fn corners(&self) -> impl Iterator<Item = usize> {
        (0..self.size).filter(|&at| self.spots[at].kind == Kind::Corner)
    }

    pub fn sides(&self) -> impl Iterator<Item = usize> {
        (0..self.size).filter(|&at| matches!(self.spots[at].kind, Kind::East | Kind::South))
    }

    pub const fn ends(&self, side: usize) -> [usize; 2] {
        let [first, second, _] = self.spots[side].touches;
        [first as usize, second as usize]
    }

    /// Each side at a corner, with the corner at its far end.
    pub fn around(&self, corner: usize) -> impl Iterator<Item = (usize, usize)> {
        let spot = &self.spots[corner];
        spot.touches[..spot.count.into()].iter().map(move |&side| {
            let [a, b] = self.ends(side.into());
            (side.into(), a + b - corner)
        })
    }

    /// The side that joins two corners.
    pub fn side_between(&self, a: usize, b: usize) -> Option<usize> {
        self.around(a).find(|&(_, far)| far == b).map(|(side, _)| side)
    }

    /// A corner's place on a grid of half hexagons across and quarter hexagons down.
    pub fn place(&self, corner: usize) -> (usize, usize) {
        let Spot { line, column, bit, .. } = self.spots[corner];
        let line = usize::from(line) - 1;
        (self.indent(line) + usize::from(column) / 2, line / 2 * 3 + usize::from(bit % 2 == 0))
    }
}

impl Spot {
    const fn touch(&mut self, at: usize) {
        self.touches[self.count as usize] = at as u8;
        self.count += 1;
    }
}
