//! A [`Batch`] with AVX-512: a register holds a whole plane of the base island, or eight of its bitboards.
//!
//! Safety: only [`kernel`] leads into this module, after asking the processor for all that it uses.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::{self, Avx2};
use super::batch::{Batch, Kernel};
use super::group::{Group, USUAL_PLAYERS};
use super::vector::{Vector, operators};
use crate::island::{Chart, EMPTY, Island, Kind};

const CHART: &Chart = Island::Base.chart();
const SIZE: usize = CHART.size;
/// Where the three registers of a board's text start. The last reaches back, to end with the text.
const STARTS: [usize; 3] = [0, 64, SIZE - 64];
/// The bit in which a small letter differs from its capital. `_` is without it, as a capital is.
const SMALL: u8 = 0x20;

/// By their lowest six bits, the bytes on a board of the usual players. Any other byte differs from its entry.
const USUAL: [u8; 64] = {
    let [a, b, c, d] = USUAL_PLAYERS;
    let bytes = [b'\n', EMPTY, a, b, c, d, a | SMALL, b | SMALL, c | SMALL, d | SMALL];
    let mut usual = [EMPTY; 64];
    let mut at = 0;
    while at < bytes.len() {
        usual[bytes[at] as usize % 64] = bytes[at];
        at += 1;
    }
    usual
};

/// By kind and bit: the place of the cell in the three registers. A bit that is no cell gets the first line end.
const PLACES: [[u8; 64]; 3] = {
    let mut places = [[CHART.widths[0] as u8; 64]; 3];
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
        && Avx2::new().is_some();
    // SAFETY: the processor has all that the two are compiled for.
    is_supported
        .then_some(unsafe { Kernel { push: |batch, text| push(batch, text), count: |batch| count(batch) } })
}

/// A board with other players than the usual ones is left to AVX2.
#[target_feature(enable = "avx512bw,avx512dq,avx512vbmi,bmi1,popcnt")]
fn push(batch: &mut Batch, text: &[u8]) -> Option<()> {
    let text = text.get(..SIZE)?;
    let splat = |byte: u8| _mm512_set1_epi8(byte as i8);
    let mut parts = [splat(0); 3];
    let mut wrong = splat(0);
    for (part, start) in parts.iter_mut().zip(STARTS) {
        let bytes = load(&text[start..]);
        let unusual = _mm512_xor_si512(bytes, _mm512_permutexvar_epi8(bytes, load(&USUAL)));
        // Of the usual bytes, only a line end is without this bit.
        let misplaced = _mm512_and_si512(_mm512_xor_si512(bytes, load(&CHART.empty[start..])), splat(0x40));
        wrong = _mm512_or_si512(wrong, _mm512_or_si512(unusual, misplaced));
        *part = _mm512_andnot_si512(splat(SMALL), bytes);
    }
    if _mm512_test_epi64_mask(wrong, wrong) != 0 {
        return avx2::push(batch, text);
    }
    let mut pieces = [[0; 3]; 4];
    for (kind, places) in PLACES.iter().enumerate() {
        let places = load(places);
        let early = _mm512_permutex2var_epi8(parts[0], places, parts[1]);
        let plane = _mm512_mask_permutexvar_epi8(early, _mm512_movepi8_mask(places), places, parts[2]);
        for (pieces, letter) in pieces.iter_mut().zip(USUAL_PLAYERS) {
            pieces[kind] = _mm512_cmpeq_epi8_mask(plane, splat(letter));
        }
    }
    let buildings = pieces.iter().fold(0, |all, owned| all | owned[Kind::Corner as usize]);
    batch.push(&Group { pieces, buildings, letters: USUAL_PLAYERS }, true);
    Some(())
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
