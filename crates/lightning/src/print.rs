//! From bits to text, eight columns at a time.
//!
//! A table holds the text of every byte. A row is written as whole entries, too long, and the next row
//! starts where this one should have ended, so that no branch depends on the strokes.

use crate::block::Block;

/// The text of eight columns, where the first may hold `\` and where it may hold `/`.
static TEXT: [[[u8; 8]; 256]; 2] = [table(*b"\\/"), table(*b"/\\")];

const fn table(strokes: [u8; 2]) -> [[u8; 8]; 256] {
    let mut table = [[b' '; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        let (bits, column) = (cell / 8, cell % 8);
        if bits & (0x80 >> column) != 0 {
            table[bits][column] = strokes[column % 2];
        }
        cell += 1;
    }
    table
}

/// The most that [`shallow`] touches.
pub(crate) const SHALLOW_ROOM: usize = 64 * 32 + 1;

/// Writes a bolt from [`grow::shallow`](crate::grow::shallow), and gives the length of its text.
#[inline(always)]
pub(crate) fn shallow(rows: &[u64], out: &mut [u8]) -> usize {
    // Each row starts a column to the left of the one above.
    let columns = rows.iter().fold(0, |above, row| (above >> 1) | row);
    let margin = columns.leading_zeros();
    match 64 - margin - columns.trailing_zeros() {
        ..=24 => shallow_rows::<3>(rows, margin, out),
        _ => shallow_rows::<8>(rows, margin, out),
    }
}

#[inline(always)]
fn shallow_rows<const BYTES: usize>(rows: &[u64], margin: u32, out: &mut [u8]) -> usize {
    let mut length = 0;
    for (shift, row) in (margin + 65 - rows.len() as u32..).zip(rows) {
        let bits = row.rotate_left(shift);
        let table = &TEXT[shift as usize % 2];
        let line = &mut out[length..length + 65];
        for byte in 0..BYTES {
            line[byte * 8..][..8].copy_from_slice(&table[usize::from((bits >> (56 - byte * 8)) as u8)]);
        }
        let end = 64 - bits.trailing_zeros() as usize;
        line[end] = b'\n';
        length += end + 1;
    }
    length
}

/// Appends a row of any width, without its line end.
#[inline]
pub(crate) fn row(blocks: &[Block], margin: i32, out: &mut Vec<u8>) {
    let start = out.len();
    let place = |column: i32| start + (column - margin) as usize;
    for block in blocks {
        pad(out, place(block.first()));
        let blanks = block.bits.leading_zeros();
        let table = &TEXT[blanks as usize % 2];
        let mut bits = block.bits << blanks;
        while bits != 0 {
            out.extend_from_slice(&table[(bits >> 56) as usize]);
            out.extend_from_slice(&table[(bits >> 48) as usize & 0xFF]);
            bits <<= 16;
        }
        out.truncate(place(block.end()));
    }
}

/// Appends a row as a JSON string.
#[inline]
pub(crate) fn json_row(blocks: &[Block], margin: i32, out: &mut Vec<u8>) {
    out.push(b'"');
    let mut start = out.len();
    for (column, stroke) in blocks.iter().flat_map(|block| block.strokes()) {
        pad(out, start + (column - margin) as usize);
        let escape = usize::from(stroke == b'\\');
        out.extend_from_slice(&[stroke; 2]);
        out.truncate(out.len() - 1 + escape);
        start += escape;
    }
    out.push(b'"');
}

/// Adds spaces up to `length`. A short run of fixed size is quicker than a call to fill an exact one.
#[inline(always)]
fn pad(out: &mut Vec<u8>, length: usize) {
    if length <= out.len() + 32 {
        out.extend_from_slice(&[b' '; 32]);
        out.truncate(length);
    } else {
        out.resize(length, b' ');
    }
}
