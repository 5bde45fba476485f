//! A [`Batch`] with AVX-512: a register holds a whole plane of the base island, or eight of its bitboards.
//!
//! Safety: only [`kernel`] leads into this module, after asking the processor for all that it uses.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::batch::{Batch, Kernel};
use super::group::Planes;
use super::joints::Owned;
use super::vector::{Vector, operators};
use crate::island::{Chart, EMPTY, Island, Kind};

const CHART: &Chart = Island::Base.chart();
const SIZE: usize = CHART.size;
/// Where the three registers of a board's text start. The last reaches back, to end with the text.
const STARTS: [usize; 3] = [0, 64, SIZE - 64];
/// The bit in which a small letter differs from its capital. `_` is without it, as a capital is.
const SMALL: i8 = 0x20;

/// By kind and bit: the place of the cell in the three registers.
const PLACES: [[u8; 64]; 3] = {
    let mut places = [[0; 64]; 3];
    let mut at = 0;
    while at < SIZE {
        let kind = CHART.spots[at].kind as usize;
        if kind != Kind::LineEnd as usize {
            places[kind][CHART.spots[at].bit as usize] =
                if at < 128 { at } else { 128 + at - STARTS[2] } as u8;
        }
        at += 1;
    }
    places
};

pub fn kernel() -> Option<Kernel> {
    let is_supported = is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the processor has all that the two are compiled for.
    is_supported
        .then_some(unsafe { Kernel { push: |batch, text| push(batch, text), count: |batch| count(batch) } })
}

#[target_feature(enable = "avx512bw,avx512dq,avx512vbmi,bmi1,popcnt")]
fn push(batch: &mut Batch, text: &[u8]) -> Option<()> {
    let text = text.get(..SIZE)?;
    let mut parts = [_mm512_setzero_si512(); 3];
    let mut tidy = u64::MAX;
    for (part, start) in parts.iter_mut().zip(STARTS) {
        let (bytes, empty) = (load(&text[start..]), load(&CHART.empty[start..]));
        *part = _mm512_andnot_si512(_mm512_set1_epi8(SMALL), bytes);
        let cells = _mm512_cmpeq_epi8_mask(empty, _mm512_set1_epi8(EMPTY as i8));
        let from_a = _mm512_sub_epi8(*part, _mm512_set1_epi8(b'A' as i8));
        tidy &= _mm512_cmpeq_epi8_mask(bytes, empty)
            | _mm512_mask_cmplt_epu8_mask(cells, from_a, _mm512_set1_epi8(26));
    }
    if tidy != u64::MAX {
        return None;
    }
    let mut planes = [_mm512_setzero_si512(); 3];
    for (kind, plane) in planes.iter_mut().enumerate() {
        let places = load(&PLACES[kind]);
        let early = _mm512_permutex2var_epi8(parts[0], places, parts[1]);
        let all = _mm512_mask_permutexvar_epi8(early, _mm512_movepi8_mask(places), places, parts[2]);
        *plane = _mm512_mask_mov_epi8(_mm512_set1_epi8(EMPTY as i8), const { CHART.cells }[kind] as u64, all);
    }
    batch.push(&Text(planes))
}

#[target_feature(enable = "avx512bw,avx512dq,bmi1,popcnt")]
fn count(batch: &mut Batch) {
    batch.count::<Lanes>();
}

#[inline]
#[target_feature(enable = "avx512f")]
fn load(bytes: &[u8]) -> __m512i {
    // SAFETY: the slice is 64 bytes long, and the load needs no alignment.
    unsafe { _mm512_loadu_si512(bytes[..64].as_ptr().cast()) }
}

/// The planes of a board's text.
struct Text([__m512i; 3]);

impl Planes<u64> for Text {
    #[inline(always)]
    fn pieces_of(&self, letter: u8) -> Owned<u64> {
        let mut pieces = [0; 3];
        for (pieces, &plane) in pieces.iter_mut().zip(&self.0) {
            // SAFETY: see the module's note.
            *pieces = unsafe { _mm512_cmpeq_epi8_mask(plane, _mm512_set1_epi8(letter as i8)) };
        }
        pieces
    }

    #[inline(always)]
    fn letter(&self, kind: usize, bit: usize) -> u8 {
        // SAFETY: the sizes are equal, and any bits are bytes.
        let planes: [[u8; 64]; 3] = unsafe { transmute(self.0) };
        planes[kind][bit]
    }
}

/// Eight bitboards of the base island.
#[derive(Clone, Copy)]
struct Lanes(__m512i);

operators!(
    Lanes,
    _mm512_and_si512,
    _mm512_or_si512,
    _mm512_xor_si512,
    _mm512_sub_epi64,
    _mm512_sll_epi64,
    _mm512_srl_epi64
);

impl Vector for Lanes {
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::load(&[word; 8])
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        // SAFETY: the slice is a register long, and the read needs no alignment.
        Self(unsafe { words[..8].as_ptr().cast::<__m512i>().read_unaligned() })
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        // SAFETY: the slice is a register long, and the write needs no alignment.
        unsafe { words[..8].as_mut_ptr().cast::<__m512i>().write_unaligned(self.0) }
    }

    #[inline(always)]
    fn filled(self) -> u32 {
        // SAFETY: see the module's note.
        unsafe { _mm512_test_epi64_mask(self.0, self.0).into() }
    }

    #[inline(always)]
    fn plus_one_unless_empty(self, bits: Self) -> Self {
        // SAFETY: see the module's note.
        Self(unsafe { _mm512_mask_add_epi64(self.0, bits.filled() as u8, self.0, Self::splat(1).0) })
    }

    #[inline(always)]
    fn compress(self, chosen: u32) -> Self {
        // SAFETY: see the module's note.
        Self(unsafe { _mm512_mask_compress_epi64(self.0, chosen as u8, self.0) })
    }
}
