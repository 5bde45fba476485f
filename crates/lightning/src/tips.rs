//! Reading a row as the moves of the tips above it. The rules of a legal bolt are here.

use niblick_text::Error;

/// What a tip does in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Nothing: the branch dies.
    End,
    /// `/`
    Left,
    /// `\`
    Right,
    /// `/\`
    Split,
}

impl Move {
    /// Whether the tip writes a `/`.
    pub fn goes_left(self) -> bool {
        matches!(self, Move::Left | Move::Split)
    }

    /// Whether the tip writes a `\`.
    pub fn goes_right(self) -> bool {
        matches!(self, Move::Right | Move::Split)
    }
}

/// A tip at the top of a row, and its move in that row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tip {
    x: usize,
    choice: Move,
}

impl Tip {
    /// The corner that the tip sits on: its `/` falls in column `x - 1` and its `\` in column `x`, counting
    /// from 0. Neighbours that share the corner between them are two apart.
    pub fn x(self) -> usize {
        self.x
    }

    /// The tip's move.
    pub fn choice(self) -> Move {
        self.choice
    }
}

/// Follows the tips of a bolt down its rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tips {
    moved: Vec<Tip>,
    /// The corners that the last row reached.
    corners: Vec<usize>,
}

/// A rule that a row breaks, and at which column from 0.
#[derive(Debug)]
pub(crate) enum Fault {
    Stray(usize, char),
    Loose(usize, char),
    Merge(usize),
    Empty,
}

impl Fault {
    /// `hint` follows the message about a stray character.
    pub fn error(self, line: usize, hint: &str) -> Error {
        let (column, message) = match self {
            Fault::Stray(column, mark) => {
                (column, format!("expected `/`, `\\` or a space, found `{mark}`{hint}"))
            }
            Fault::Loose(column, mark) => {
                let side = if mark == '/' { "right" } else { "left" };
                (
                    column,
                    format!("this `{mark}` hangs from nothing: there is no tip at its top {side} corner"),
                )
            }
            Fault::Merge(column) => {
                (column, "branches never merge, but this `/` meets the `\\` before it".into())
            }
            Fault::Empty => (0, "expected `/` or `\\`: no row of a bolt is empty".into()),
        };
        Error::new(line, column + 1, message)
    }
}

impl Tips {
    /// Reads a row from the columns and characters of all but its spaces, and gives the moves that it shows.
    pub fn read(&mut self, marks: impl Iterator<Item = (usize, char)>) -> Result<&[Tip], Fault> {
        self.moved.clear();
        self.moved.extend(self.corners.drain(..).map(|x| Tip { x, choice: Move::End }));
        let mut next = 0;
        for (column, mark) in marks {
            let (from, to) = match mark {
                '/' => (column + 1, column),
                '\\' => (column, column + 1),
                _ => return Err(Fault::Stray(column, mark)),
            };
            if self.moved.is_empty() {
                self.moved.push(Tip { x: from, choice: Move::End });
            }
            next += self.moved[next..].iter().take_while(|tip| tip.x < from).count();
            let Some(tip) = self.moved.get_mut(next).filter(|tip| tip.x == from) else {
                return Err(Fault::Loose(column, mark));
            };
            if self.corners.last() == Some(&to) {
                return Err(Fault::Merge(column));
            }
            tip.choice = match (mark, tip.choice) {
                ('/', _) => Move::Left,
                (_, Move::Left) => Move::Split,
                _ => Move::Right,
            };
            self.corners.push(to);
        }
        if self.corners.is_empty() {
            return Err(Fault::Empty);
        }
        Ok(&self.moved)
    }

    /// Gets ready for another bolt.
    pub fn clear(&mut self) {
        self.corners.clear();
    }
}
