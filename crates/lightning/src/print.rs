//! From bits to text, eight columns at a time.
//!
//! A table holds the text of every byte. A row is written as whole entries, too long, and the next row
//! starts where this one should have ended, so that no branch depends on the strokes.

use std::io::{self, Write};

use crate::block::Block;
use crate::grow::BUNCH;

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
            let parity = i / 256;
            let bits = i % 256;
            let entry = &mut entries[parity][bits];
            let mut column = 0;
            let mut length = 0;
            while column < 8 {
                let text = if bits & (0x80 >> column) == 0 { b" " } else { strokes[(parity + column) % 2] };
                entry.split_at_mut(length).1.split_at_mut(text.len()).0.copy_from_slice(text);
                column = column + 1;
                length = length + text.len();
            }
            entry[15] = length as u8;
            i += 1;
        }
        Self(entries)
    }
}

/// The entries of [`TEXT`] without their padding.
static EIGHTS: [[[u8; 8]; 256]; 2] = {
    let mut eights = [[[0; 8]; 256]; 2];
    let mut i = 0;
    while i < 2 * 256 {
        eights[i / 256][i % 256].copy_from_slice(TEXT.0[i / 256][i % 256].split_at(8).0);
        i += 1;
    }
    eights
};

/// The most that [`shallow`] touches.
pub(crate) const SHALLOW_ROOM: usize = 2048 + 65;

/// For each bolt from [`grow::shallow`](crate::grow::shallow), the columns of its last row in which any row has a
/// stroke.
#[inline(always)]
pub(crate) fn columns<const N: usize>(rows: &[[u64; N]]) -> [u64; N] {
    let mut columns = [0; N];
    for row in rows {
        // Each row starts a column to the left of the one above.
        columns.iter_mut().zip(row).for_each(|(above, row)| *above = (*above >> 1) | row);
    }
    columns
}

/// A way to write the bolts of a bunch.
pub(crate) trait Printer {
    /// Comes once for each bunch, before its bolts.
    fn prepare(&mut self, _rows: &[[u64; BUNCH]], _columns: &[u64; BUNCH]) {}

    /// Does what [`shallow`] does.
    fn print(&self, rows: &[[u64; BUNCH]], bolt: usize, columns: u64, out: &mut [u8]) -> usize;
}

/// The printer for any processor.
pub(crate) struct Portable;

impl Printer for Portable {
    #[inline(always)]
    fn print(&self, rows: &[[u64; BUNCH]], bolt: usize, columns: u64, out: &mut [u8]) -> usize {
        shallow(rows, bolt, columns, out)
    }
}

/// Writes a bolt of a bunch, which has these [`columns`], and gives the length of its text.
#[inline(always)]
pub(crate) fn shallow(rows: &[[u64; BUNCH]], bolt: usize, columns: u64, out: &mut [u8]) -> usize {
    let rows = rows.iter().map(|row| row[bolt]);
    let margin = columns.leading_zeros();
    match 64 - margin - columns.trailing_zeros() {
        ..=16 => shallow_rows::<2>(rows, margin, out),
        17..=24 => shallow_rows::<3>(rows, margin, out),
        _ => shallow_rows::<8>(rows, margin, out),
    }
}

#[inline(always)]
fn shallow_rows<const BYTES: usize>(
    rows: impl ExactSizeIterator<Item = u64>,
    margin: u32,
    out: &mut [u8],
) -> usize {
    // `& 2047` and `| first` change nothing, but they show the compiler that every write is in the room.
    let out = &mut out[..SHALLOW_ROOM];
    let mut length = 0;
    let first = 1 << (8 * BYTES - 1);
    // A row is turned so that the margin is the highest bit of its lowest bytes.
    let first_shift = margin + 65 - rows.len() as u32 + 8 * BYTES as u32;
    let mut tables = (&EIGHTS[first_shift as usize % 2], &EIGHTS[1 - first_shift as usize % 2]);
    for (shift, row) in (first_shift..).zip(rows) {
        let bits = row.rotate_left(shift);
        length &= 2047;
        for index in 0..BYTES {
            let byte = (bits >> (8 * (BYTES - 1 - index))) as u8;
            out[length + index * 8..][..8].copy_from_slice(&tables.0[usize::from(byte)]);
        }
        length += 8 * BYTES - (bits | first).trailing_zeros() as usize;
        out[length] = b'\n';
        length += 1;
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
    let mut length = 0;
    let mut column = margin;
    for block in blocks {
        let gap = (block.first() - column) as usize;
        // A short run of fixed size is quicker than a call to fill an exact one.
        if gap <= 32 {
            out[length..length + 32].fill(b' ');
        } else {
            out[length..length + gap].fill(b' ');
        }
        length += gap;
        column = block.end();

        let blanks = block.bits.leading_zeros();
        let table = &font.0[blanks as usize % 2];
        let mut bits = block.bits << blanks;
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
