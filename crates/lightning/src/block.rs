//! A row of a bolt as bits, one for each column.
//!
//! Row `r` (from 1) can reach `r + 1` corners along its foot. A `\` may arrive at each from the left, and a
//! `/` from the right. Written out in that order, from the highest bit down, the bits of a word lie over
//! the row's columns:
//!
//! ```text
//! corner   0  1  2  3
//! may hold \/ \/ \/ \/
//! bits     01 10 00 10     the row "/\   \"
//! ```

/// The bits that stand for `/`. The others stand for `\`.
pub(crate) const SLASHES: u64 = 0x5555_5555_5555_5555;

/// 64 columns of a row, of which at least one holds a stroke. A deep bolt is a thin thing far from its
/// margin, so the blank blocks are not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Block {
    /// From 1.
    pub row: u32,
    /// Which 32 corners of the row these are.
    pub index: u32,
    pub bits: u64,
}

impl Block {
    /// The block of a single stroke. Columns count from the bolt's first tip.
    pub fn of_stroke(row: u32, column: i32) -> Self {
        let place = (row + 1).wrapping_add_signed(column);
        Self { row, index: place / 64, bits: 1 << 63 >> (place % 64) }
    }

    /// The column under the highest bit.
    fn start(self) -> i32 {
        (self.index * 64) as i32 - self.row as i32 - 1
    }

    /// The column of the first stroke.
    pub fn first(self) -> i32 {
        self.start() + self.bits.leading_zeros() as i32
    }

    /// The column after the last stroke.
    pub fn end(self) -> i32 {
        self.start() + 64 - self.bits.trailing_zeros() as i32
    }

    /// Each stroke's column and character, from left to right.
    pub fn strokes(self) -> impl Iterator<Item = (i32, u8)> {
        let mut bits = self.bits;
        std::iter::from_fn(move || {
            let place = (bits != 0).then(|| bits.leading_zeros())?;
            bits ^= 1 << 63 >> place;
            Some((self.start() + place as i32, [b'\\', b'/'][place as usize % 2]))
        })
    }
}

/// The blocks of each row.
pub(crate) fn rows(blocks: &[Block]) -> impl Iterator<Item = &[Block]> {
    blocks.chunk_by(|a, b| a.row == b.row)
}

/// The column of the leftmost stroke.
pub(crate) fn margin(blocks: &[Block]) -> i32 {
    blocks.iter().map(|block| block.first()).min().unwrap_or(0)
}

/// Adds strokes that come after all those in `blocks`.
#[inline]
pub(crate) fn add(blocks: &mut Vec<Block>, block: Block) {
    match blocks.last_mut() {
        Some(last) if (last.row, last.index) == (block.row, block.index) => last.bits |= block.bits,
        _ => blocks.push(block),
    }
}
