//! Shallow bolts with AVX-512: eight toss in one register, and four rows become text at once.
//!
//! Four rows of a narrow bolt are packed into a word, 16 bits each. As a mask, that word picks the 64 bytes of their
//! text from strokes and spaces. A second mask then squeezes out what lies past each line end:
//!
//! ```text
//! strokes   01100000 10010000
//! body      11100000 11110000     up to the last stroke
//! bytes     ./\$$$$$ /..\$$$$     with . for a space and $ for a line end
//! kept      11110000 11111000
//! ```
//!
//! Safety: only [`run`] leads into this module, after asking the processor.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::grow::BUNCH;
use crate::print::{self, Printer, SHALLOW_ROOM};

/// The columns for a row and its line end.
const FIELD: usize = 16;
/// The rows in a word.
const FIELDS: usize = 64 / FIELD;
/// The lowest bit of each field.
const ONES: u64 = u64::MAX / ((1 << FIELD) - 1);

/// The stroke that each byte may hold, where the first is `\` and where it is `/`.
static STROKES: [[u8; 64]; 2] = {
    let mut strokes = [[0; 64]; 2];
    let mut at = 0;
    while at < 2 * 64 {
        strokes[at / 64][at % 64] = [b'\\', b'/'][(at / 64 + at / FIELD + at) % 2];
        at += 1;
    }
    strokes
};

/// Runs `work`, which must be inlined to gain anything. `None` if the processor lacks the instructions.
#[inline(always)]
pub(crate) fn run<T>(work: impl FnOnce(Packed) -> T) -> Option<T> {
    #[target_feature(enable = "avx512bw,avx512cd,avx512dq,avx512vbmi2,gfni,bmi1,bmi2,popcnt")]
    fn with_avx512<T>(work: impl FnOnce(Packed) -> T) -> T {
        work(Packed(Vec::new()))
    }

    let is_supported = is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512cd")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("gfni")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the processor has all that `with_avx512` is compiled for.
    is_supported.then(|| unsafe { with_avx512(work) })
}

/// The rows of a bunch in fours. Only [`run`] makes this.
pub(crate) struct Packed(Vec<Four>);

/// Masks for four rows of each bolt, with the first column of the first row in the lowest bit.
struct Four {
    strokes: [u64; BUNCH],
    bodies: [u64; BUNCH],
    /// The first column of each row that the bolts have.
    starts: u64,
}

impl Printer for Packed {
    #[inline(always)]
    fn prepare(&mut self, rows: &[[u64; BUNCH]], columns: &[u64; BUNCH]) {
        let margins = columns.map(|columns| u64::from(columns.leading_zeros()));
        let empty = || Four { strokes: [0; _], bodies: [0; _], starts: 0 };
        self.0.resize_with(rows.len().div_ceil(FIELDS), empty);
        for (index, (four, chunk)) in self.0.iter_mut().zip(rows.chunks(FIELDS)).enumerate() {
            let mut words = [0_u64; BUNCH];
            for (field, row) in chunk.iter().enumerate() {
                let rows_below = rows.len() - 1 - FIELDS * index - field;
                for ((word, bits), margin) in words.iter_mut().zip(row).zip(margins) {
                    *word |= (bits >> rows_below).wrapping_shl(margin as u32) >> (FIELD * field);
                }
            }
            let unused = FIELD * (FIELDS - chunk.len());
            four.starts = ONES >> unused;
            for ((strokes, body), word) in four.strokes.iter_mut().zip(&mut four.bodies).zip(words) {
                // No row is empty, so no borrow leaves a field.
                let blank_ends = word.wrapping_sub(ONES << unused) & !word;
                *strokes = word.reverse_bits();
                *body = (!blank_ends & u64::MAX << unused).reverse_bits();
            }
        }
    }

    #[inline(always)]
    fn print(&self, rows: &[[u64; BUNCH]], bolt: usize, columns: u64, out: &mut [u8]) -> usize {
        let margin = columns.leading_zeros() as usize;
        if columns << margin << (FIELD - 1) != 0 {
            return print::shallow(rows, bolt, columns, out);
        }
        let out = &mut out[..SHALLOW_ROOM];
        let mut length = 0;
        for four in &self.0 {
            let body = four.bodies[bolt];
            let kept = body << 1 | four.starts;
            // SAFETY: `self` proves the features. The sizes are equal, and any bits are bytes.
            let text: [u8; 64] = unsafe {
                let blank =
                    _mm512_mask_blend_epi8(body, _mm512_set1_epi8(b'\n' as i8), _mm512_set1_epi8(b' ' as i8));
                let strokes = transmute::<[u8; 64], __m512i>(STROKES[(margin + rows.len() + 1) % 2]);
                transmute(_mm512_maskz_compress_epi8(
                    kept,
                    _mm512_mask_blend_epi8(four.strokes[bolt], blank, strokes),
                ))
            };
            out[length & 2047..][..64].copy_from_slice(&text);
            length += kept.count_ones() as usize;
        }
        length
    }
}
