//! From bits to text, eight columns at a time.
//!
//! A table holds the text of every byte. A row is written as whole entries, too long, and the next row
//! starts where this one should have ended, so that no branch depends on the strokes.

use std::io::{self, Write};

use crate::block::Block;

/// The text of each byte's eight columns, where the first may hold `\` and where it may hold `/`.
pub(crate) struct Font([[Entry; 256]; 2]);

/// The text, padded with spaces, and in the last byte its length.
type Entry = [u8; 16];

pub(crate) static TEXT: Font = Font::new([b"\\", b"/"]);
pub(crate) static JSON: Font = Font::new([b"\\\\", b"/"]);

impl Font {
    const fn new(strokes: [&[u8]; 2]) -> Self {
        let mut entries = [[[b' '; 16]; 256]; 2];
        let mut i = 0;
        while i < 2 * 256 {
            let (parity, bits) = (i / 256, i % 256);
            let (entry, mut column, mut length) = (&mut entries[parity][bits], 0, 0);
            while column < 8 {
                let text = if bits & (0x80 >> column) == 0 { b" " } else { strokes[(parity + column) % 2] };
                entry.split_at_mut(length).1.split_at_mut(text.len()).0.copy_from_slice(text);
                (column, length) = (column + 1, length + text.len());
            }
            entry[15] = length as u8;
            i += 1;
        }
        Self(entries)
    }
}

/// The most that [`shallow`] touches.
pub(crate) const SHALLOW_ROOM: usize = 2048 + 65;

/// Writes a bolt from [`grow::shallow`](crate::grow::shallow), and gives the length of its text.
#[inline(always)]
pub(crate) fn shallow(rows: &[u64], out: &mut [u8]) -> usize {
    // Each row starts a column to the left of the one above.
    let columns = rows.iter().fold(0, |above, row| (above >> 1) | row);
    let margin = columns.leading_zeros();
    match 64 - margin - columns.trailing_zeros() {
        ..=16 => shallow_rows::<2>(rows, margin, out),
        17..=24 => shallow_rows::<3>(rows, margin, out),
        _ => shallow_rows::<8>(rows, margin, out),
    }
}

#[inline(always)]
fn shallow_rows<const BYTES: usize>(rows: &[u64], margin: u32, out: &mut [u8]) -> usize {
    // `& 2047` and `| 1 << 63` change nothing, but they show the compiler that every write is in the room.
    let (out, mut length) = (&mut out[..SHALLOW_ROOM], 0);
    let first_shift = margin + 65 - rows.len() as u32;
    let mut tables = (&TEXT.0[first_shift as usize % 2], &TEXT.0[1 - first_shift as usize % 2]);
    for (shift, row) in (first_shift..).zip(rows) {
        let bits = row.rotate_left(shift);
        let line = &mut out[length & 2047..][..65];
        for byte in 0..BYTES {
            line[byte * 8..][..8]
                .copy_from_slice(&tables.0[usize::from((bits >> (56 - byte * 8)) as u8)][..8]);
        }
        let end = 64 - (bits | 1 << 63).trailing_zeros() as usize;
        line[end] = b'\n';
        length += end + 1;
        tables = (tables.1, tables.0);
    }
    length
}

/// The most that [`row`] touches, if it has this many columns.
pub(crate) fn room(width: usize) -> usize {
    2 * width + 64
}

/// Writes a row of any width, without its line end, and gives its length.
#[inline(always)]
pub(crate) fn row(blocks: &[Block], margin: i32, font: &Font, out: &mut [u8]) -> usize {
    let (mut length, mut column) = (0, margin);
    for block in blocks {
        let gap = (block.first() - column) as usize;
        // A short run of fixed size is quicker than a call to fill an exact one.
        if gap <= 32 {
            out[length..length + 32].fill(b' ');
        } else {
            out[length..length + gap].fill(b' ');
        }
        (length, column) = (length + gap, block.end());

        let blanks = block.bits.leading_zeros();
        let (table, mut bits) = (&font.0[blanks as usize % 2], block.bits << blanks);
        let overshoot = bits.trailing_zeros() as usize % 16;
        while bits != 0 {
            for byte in [bits >> 56, (bits >> 48) & 0xFF] {
                let entry = &table[byte as usize];
                out[length..length + 16].copy_from_slice(entry);
                length += usize::from(entry[15]);
            }
            bits <<= 16;
        }
        length -= overshoot;
    }
    length
}

/// A buffer in front of a writer, with room past its end for text that is written too long.
pub(crate) struct Page<'a> {
    text: Vec<u8>,
    length: usize,
    out: &'a mut dyn Write,
}

impl<'a> Page<'a> {
    /// Text goes out in pieces of about this size, which stay in the processor's cache.
    const FULL: usize = 1 << 16;
    /// The most that may be pushed between two prints.
    const PUNCTUATION: usize = 16;

    pub fn new(room: usize, out: &'a mut dyn Write) -> Self {
        Self { text: vec![0; Self::FULL + Self::PUNCTUATION + room], length: 0, out }
    }

    #[inline(always)]
    pub fn push(&mut self, punctuation: &[u8]) {
        self.text[self.length..][..punctuation.len()].copy_from_slice(punctuation);
        self.length += punctuation.len();
    }

    /// Lets `print` write in the room, and keeps as much as it says.
    #[inline(always)]
    pub fn print(&mut self, print: impl FnOnce(&mut [u8]) -> usize) -> io::Result<()> {
        self.length += print(&mut self.text[self.length..]);
        if self.length >= Self::FULL { self.flush() } else { Ok(()) }
    }

    #[inline(always)]
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.text[..std::mem::take(&mut self.length)])
    }
}
