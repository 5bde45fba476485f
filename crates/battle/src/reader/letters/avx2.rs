//! Finds the end of a run of letters among 32 bytes at once, with no branch to mispredict. A line like `MMJ FFE`
//! then takes a few nanoseconds.
//!
//! # Safety
//!
//! [`Letters`] exist only where [`Letters::new`] has found AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use crate::arena::{BATCH, Bout};

/// By the low four bits of a byte: the capitals from `@` to `O`, and from `P` on. One that is not in the roster
/// is 0x80, which no byte that looks it up can be.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Letters([[u8; 32]; 2]);

impl Letters {
    pub fn new(known: &[bool; 256]) -> Option<Letters> {
        let entry = |letter: usize| if known[letter] { letter as u8 } else { 0x80 };
        let tables = [0x40, 0x50].map(|first| std::array::from_fn(|place| entry(first + place % 16)));
        is_x86_feature_detected!("avx2").then_some(Letters(tables))
    }

    /// How many letters start the text.
    #[inline(always)]
    pub fn run(&self, text: &[u8; 32]) -> usize {
        // SAFETY: `new` found AVX2.
        unsafe { self.run_with_avx2(text) }
    }

    /// Fills `bouts` from the lines that start a text and are a run of these letters, a `gap` of one to four bytes
    /// and a run of the `second`, for a copy of the text at `offset`. Tells their length.
    pub fn tidy_lines(
        &self,
        gap: &[u8],
        second: &Letters,
        text: &[u8],
        offset: usize,
        bouts: &mut Vec<Bout>,
    ) -> usize {
        // SAFETY: `new` found AVX2.
        unsafe { self.tidy_lines_with_avx2(gap, second, text, offset, bouts) }
    }

    #[target_feature(enable = "avx2")]
    fn tidy_lines_with_avx2(
        &self,
        gap: &[u8],
        second: &Letters,
        text: &[u8],
        offset: usize,
        bouts: &mut Vec<Bout>,
    ) -> usize {
        let width = gap.len().clamp(1, 4);
        // The first `width` of four bytes, as one number.
        let start = |bytes: [u8; 4]| u32::from_le_bytes(bytes) << (32 - 8 * width);
        let gap = start(std::array::from_fn(|index| gap.get(index).copied().unwrap_or(0)));
        let mut at = 0;
        while bouts.len() < BATCH
            && let Some(line) = text[at..].first_chunk::<96>()
        {
            // The line's end is found by itself, so that the next line need not wait for the runs.
            let part = |from: usize| line[from..].first_chunk().unwrap_or(&[0; 32]);
            let ends = |from| {
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(vector(part(from)), _mm256_set1_epi8(b'\n' as i8)))
            };
            let end =
                (u64::from(ends(0) as u32) | u64::from(ends(32) as u32) << 32).trailing_zeros() as usize;
            let first = self.run_with_avx2(part(0));
            let lengths = [first, second.run_with_avx2(part(first + width))];
            let has_gap = line[first..].first_chunk().is_some_and(|&bytes| start(bytes) == gap);
            if lengths.contains(&0) || !has_gap || first + width + lengths[1] != end || end == 64 {
                break;
            }
            bouts.push(Bout { starts: [offset + at, offset + at + first + width], lengths });
            at += end + 1;
        }
        at
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    fn run_with_avx2(&self, text: &[u8; 32]) -> usize {
        let capitals = _mm256_andnot_si256(_mm256_set1_epi8(0x20), vector(text));
        let found = |table| _mm256_cmpeq_epi8(_mm256_shuffle_epi8(vector(table), capitals), capitals);
        _mm256_movemask_epi8(_mm256_or_si256(found(&self.0[0]), found(&self.0[1]))).trailing_ones() as usize
    }
}

#[inline(always)]
fn vector(bytes: &[u8; 32]) -> __m256i {
    // SAFETY: both types are 32 bytes that may hold anything.
    unsafe { std::mem::transmute(*bytes) }
}
