//! The endless series of bolts that a seed gives.

use std::{
    fmt,
    io::{self, Write},
    ops::Range,
};

use crate::{
    Bolt, Law, block, grow,
    print::{self, Page},
    random::Random,
};

/// The greatest depth of a bolt. One of this depth is about 200 MB of text.
pub const MAX_DEPTH: usize = 100_000;

/// The bolts of one depth, law and seed, numbered from 0.
///
/// Each depends on its number and not on the ones before it, so threads can share the work in any way. They
/// are the same on every platform and in every release.
///
/// ```
/// use niblick_lightning::{Bolts, Law};
///
/// let bolts = Bolts::new(15, Law::Uniform, 7)?;
/// let mut text = Vec::new();
/// bolts.write_text(0..2, &mut text)?;
/// assert_eq!(text, format!("{}\n\n{}\n", bolts.get(0), bolts.get(1)).as_bytes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bolts {
    depth: usize,
    law: Law,
    seed: u64,
}

impl Bolts {
    /// Fails unless `depth` is from 1 to [`MAX_DEPTH`].
    pub fn new(depth: usize, law: Law, seed: u64) -> Result<Self, DepthError> {
        if (1..=MAX_DEPTH).contains(&depth) { Ok(Self { depth, law, seed }) } else { Err(DepthError(depth)) }
    }

    /// The number of rows in each bolt.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The bolt with this number.
    pub fn get(&self, number: u64) -> Bolt {
        let mut blocks = Vec::with_capacity(self.depth);
        grow::deep(self.law, Random::new(self.seed, number), self.depth, &mut blocks);
        Bolt::from_blocks(blocks)
    }

    /// Writes the bolts with these numbers, in little memory at any depth. `out` needs no buffer.
    ///
    /// A blank line comes before each bolt but number 0, so the texts of consecutive ranges join up.
    pub fn write_text(&self, numbers: Range<u64>, mut out: impl Write) -> io::Result<()> {
        if self.depth <= grow::SHALLOW {
            self.write_shallow(numbers, &mut out)
        } else {
            self.write_deep::<false>(numbers, &mut out)
        }
    }

    /// Like [`write_text`](Self::write_text), but each bolt is a line of JSON: `{"rows":["\\","/\\"]}`.
    pub fn write_json(&self, numbers: Range<u64>, mut out: impl Write) -> io::Result<()> {
        self.write_deep::<true>(numbers, &mut out)
    }

    fn write_shallow(&self, numbers: Range<u64>, out: &mut dyn Write) -> io::Result<()> {
        let mut page = Page::new(print::SHALLOW_ROOM, out);
        let rows = &mut [0; grow::SHALLOW][..self.depth];
        for number in numbers {
            let random = Random::new(self.seed, number);
            // Each law gets a loop of its own, with no test of the law inside.
            match self.law {
                Law::Classic => grow::shallow(Law::Classic, random, rows),
                Law::Mirrored => grow::shallow(Law::Mirrored, random, rows),
                Law::Uniform => grow::shallow(Law::Uniform, random, rows),
            }
            if number > 0 {
                page.push(b"\n");
            }
            page.print(|room| print::shallow(rows, room))?;
        }
        page.flush()
    }

    fn write_deep<const JSON: bool>(&self, numbers: Range<u64>, out: &mut dyn Write) -> io::Result<()> {
        let (font, [open, between, close]): (_, [&[u8]; 3]) = match JSON {
            true => (&print::JSON, [br#"{"rows":[""#, br#"",""#, b"\"]}\n"]),
            false => (&print::TEXT, [b"\n"; 3]),
        };
        let (mut page, mut blocks) = (Page::new(print::room(2 * self.depth), out), Vec::new());
        for number in numbers {
            grow::deep(self.law, Random::new(self.seed, number), self.depth, &mut blocks);
            let margin = block::margin(&blocks);
            if JSON || number > 0 {
                page.push(open);
            }
            for row in block::rows(&blocks) {
                if row[0].row > 1 {
                    page.push(between);
                }
                page.print(|room| print::row(row, margin, font, room))?;
            }
            page.push(close);
        }
        page.flush()
    }
}

/// A depth of 0, or beyond [`MAX_DEPTH`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DepthError(usize);

impl fmt::Display for DepthError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the depth of a bolt must be from 1 to the limit of 100,000, not {}", self.0)
    }
}

impl std::error::Error for DepthError {}
