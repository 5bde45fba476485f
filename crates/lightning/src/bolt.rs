//! A legal bolt.

use std::{fmt, str::FromStr};

use niblick_text::Error;

use crate::{
    Law, MAX_DEPTH, Probability, Tip,
    block::{self, Block},
    depth::too_deep,
    print,
    probability::Tally,
    tips::Tips,
};

/// A legal bolt, grown from a seed or parsed from text.
///
/// It displays with no trailing spaces and no final line end, and touches the left margin. It takes about 16
/// bytes a row, however long its text.
///
/// Parsing allows any left margin, trailing spaces, trailing blank lines and CRLF, and nothing else. For
/// text that people wrote, with comments and the like, see [`check`](crate::check()).
///
/// ```
/// use niblick_lightning::{Bolt, Move};
///
/// let bolt: Bolt = "  /\\\n   /".parse()?;
/// assert_eq!(bolt.to_string(), "/\\\n /");
///
/// let second_row = bolt.moves().nth(1).unwrap();
/// let moves: Vec<_> = second_row.iter().map(|tip| (tip.x(), tip.choice())).collect();
/// assert_eq!(moves, [(0, Move::End), (2, Move::Left)]);
/// # Ok::<(), niblick_lightning::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bolt {
    blocks: Vec<Block>,
    margin: i32,
}

impl Bolt {
    pub(crate) fn from_blocks(blocks: Vec<Block>) -> Self {
        Self { margin: block::margin(&blocks), blocks }
    }

    /// The number of rows.
    pub fn depth(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.row as usize)
    }

    /// The length of the longest row.
    pub fn width(&self) -> usize {
        self.blocks.iter().map(|block| (block.end() - self.margin) as usize).max().unwrap_or(0)
    }

    /// The text of each row, from the top.
    pub fn rows(&self) -> impl Iterator<Item = String> {
        block::rows(&self.blocks).map(|row| {
            let mut text = vec![0; print::room((row[row.len() - 1].end() - self.margin) as usize)];
            let length = print::row(row, self.margin, &print::TEXT, &mut text);
            text.truncate(length);
            String::from_utf8(text).expect("a bolt is ASCII")
        })
    }

    /// For each row, the tips above it from left to right, with their moves.
    pub fn moves(&self) -> impl Iterator<Item = Vec<Tip>> {
        let mut tips = Tips::default();
        block::rows(&self.blocks).map(move |row| {
            let strokes = row.iter().flat_map(|block| block.strokes());
            let marks = strokes.map(|(column, stroke)| ((column - self.margin) as usize, char::from(stroke)));
            tips.read(marks).expect("a bolt is legal").to_vec()
        })
    }

    /// How likely `law` is to give this bolt.
    pub fn probability(&self, law: Law) -> Probability {
        let mut tally = Tally::new(law);
        self.moves().for_each(|tips| tally.add_row(&tips));
        tally.finish()
    }
}

impl fmt::Display for Bolt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().enumerate().try_for_each(|(i, row)| write!(f, "{}{row}", if i > 0 { "\n" } else { "" }))
    }
}

impl FromStr for Bolt {
    type Err = Error;

    /// The error names the first character at fault.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut tips = Tips::default();
        let mut blocks = Vec::new();
        let mut first_tip = None;
        for (line, row) in (1..).zip(text.trim_end_matches([' ', '\r', '\n']).split('\n')) {
            if line > MAX_DEPTH {
                return Err(too_deep(line));
            }
            let row = row.strip_suffix('\r').unwrap_or(row);
            let marks = row.chars().enumerate().filter(|&(_, mark)| mark != ' ');
            let moved = tips.read(marks.clone()).map_err(|fault| fault.error(line, ""))?;
            let first_tip = *first_tip.get_or_insert(moved[0].x());
            for (column, _) in marks {
                block::add(&mut blocks, Block::of_stroke(line as u32, column.wrapping_sub(first_tip) as i32));
            }
        }
        Ok(Self::from_blocks(blocks))
    }
}
