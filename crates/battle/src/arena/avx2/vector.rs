//! Short names for the instructions, and rows of bytes that span several registers.
//!
//! Everything here treats a register's two halves apart, except [`swap`], [`least`] and [`least_of_each`].

use std::arch::x86_64::*;
pub use std::arch::x86_64::{
    __m256i as Vector, _mm256_add_epi8 as add, _mm256_adds_epu8 as add_saturating, _mm256_and_si256 as and,
    _mm256_andnot_si256 as unless, _mm256_cmpeq_epi8 as equal, _mm256_cmpgt_epi8 as greater,
    _mm256_cvtsi256_si32 as first_double, _mm256_min_epu8 as min, _mm256_min_epu16 as min_words,
    _mm256_movemask_epi8 as bits, _mm256_mullo_epi16 as multiply_words, _mm256_or_si256 as or,
    _mm256_set1_epi8 as splat, _mm256_set1_epi16 as splat_words, _mm256_set1_epi32 as splat_doubles,
    _mm256_shuffle_epi8 as shuffle, _mm256_sub_epi8 as sub, _mm256_subs_epu8 as sub_saturating,
    _mm256_unpackhi_epi8 as interleave_high, _mm256_unpackhi_epi64 as second_eights,
    _mm256_unpacklo_epi8 as interleave_low, _mm256_unpacklo_epi64 as first_eights,
};

pub const ZERO: Vector = vector([[0; 16]; 2]);
pub const PLACES: Vector = vector([[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; 2]);

/// A register from its two halves.
#[inline]
pub const fn vector(halves: [[u8; 16]; 2]) -> Vector {
    // SAFETY: both types are 32 bytes that may hold anything.
    unsafe { std::mem::transmute(halves) }
}

/// The two halves of a register in memory.
#[inline]
pub fn halves(bytes: &Vector) -> &[[u8; 16]; 2] {
    // SAFETY: both types are 32 bytes that may hold anything, and bytes need no alignment.
    unsafe { &*std::ptr::from_ref(bytes).cast() }
}

/// [`vector`] from memory, as two loads.
#[target_feature(enable = "avx2")]
#[inline]
pub fn load(low: &[u8; 16], high: &[u8; 16]) -> Vector {
    // SAFETY: each pointer is to 16 readable bytes, and the loads need no alignment.
    unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) }
}

/// A register from four times eight bytes.
#[target_feature(enable = "avx2")]
#[inline]
pub fn quarters([a, b, c, d]: [u64; 4]) -> Vector {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

/// The entries of a table of 32 by the low five bits of each byte.
#[target_feature(enable = "avx2")]
#[inline]
pub fn look_up_32(table: &[Vector; 2], bytes: Vector) -> Vector {
    _mm256_blendv_epi8(shuffle(table[0], bytes), shuffle(table[1], bytes), _mm256_slli_epi16::<3>(bytes))
}

/// One byte throughout each half.
#[target_feature(enable = "avx2")]
#[inline]
pub fn splat_halves([low, high]: [u8; 2]) -> Vector {
    shuffle(splat_words(i16::from_le_bytes([low, high])), const { vector([[0; 16], [1; 16]]) })
}

/// The enemy's half in each half.
#[target_feature(enable = "avx2")]
#[inline]
pub fn swap(halves: Vector) -> Vector {
    _mm256_permute2x128_si256::<1>(halves, halves)
}

/// The high byte of the least of all sixteen words, in every word.
#[target_feature(enable = "avx2")]
#[inline]
pub fn least(words: Vector) -> Vector {
    let halves = _mm_min_epu16(_mm256_castsi256_si128(words), _mm256_extracti128_si256::<1>(words));
    _mm256_broadcastw_epi16(_mm_srli_epi16::<8>(_mm_minpos_epu16(halves)))
}

/// The [`least`] of one register in the first eight bytes of each half, and of the other in the second.
#[target_feature(enable = "avx2")]
#[inline]
pub fn least_of_each(one: Vector, other: Vector) -> Vector {
    let eights = min_words(first_eights(one, other), second_eights(one, other));
    let fours = min_words(eights, swap(eights));
    let twos = min_words(fours, _mm256_shuffle_epi32::<0b10_11_00_01>(fours));
    let firsts = min_words(twos, _mm256_srli_epi32::<16>(twos));
    const HIGH_BYTES: [u8; 16] = [1, 128, 1, 128, 1, 128, 1, 128, 9, 128, 9, 128, 9, 128, 9, 128];
    shuffle(firsts, vector([HIGH_BYTES; 2]))
}

/// The first eight bytes of each half from one register, and the second eight from the other.
#[target_feature(enable = "avx2")]
#[inline]
pub fn own_eights(one: Vector, other: Vector) -> Vector {
    _mm256_blend_epi32::<0b1100_1100>(one, other)
}

/// For each place, the bytes to its left and its right within its eight, ORed.
#[target_feature(enable = "avx2")]
#[inline]
pub fn beside_in_eights(bytes: Vector) -> Vector {
    or(_mm256_slli_epi64::<8>(bytes), _mm256_srli_epi64::<8>(bytes))
}

/// The sum of the bytes of each half.
#[target_feature(enable = "avx2")]
#[inline]
pub fn sums(bytes: Vector) -> [u32; 2] {
    let quarters = _mm256_sad_epu8(bytes, ZERO);
    let halves = _mm256_add_epi64(quarters, _mm256_bsrli_epi128::<8>(quarters));
    [_mm256_extract_epi32::<0>(halves) as u32, _mm256_extract_epi32::<4>(halves) as u32]
}

/// The places that register `index` of a row holds.
#[target_feature(enable = "avx2")]
#[inline]
pub fn places(index: usize) -> Vector {
    add(PLACES, splat(16 * index as i8))
}

/// The bytes of one register at these places, and 0 for a place outside it.
#[target_feature(enable = "avx2")]
#[inline]
pub fn pick(bytes: Vector, places: Vector) -> Vector {
    // A shuffle gives 0 where the top bit is set, and this sets it for all but 0 to 15.
    shuffle(bytes, add_saturating(places, splat(0x70)))
}

/// The bytes of a row at these places, and 0 for a place outside it.
#[target_feature(enable = "avx2")]
#[inline]
pub fn gather<const N: usize>(row: &[Vector; N], places: Vector) -> Vector {
    let mut found = ZERO;
    for (index, &bytes) in row.iter().enumerate() {
        found = or(found, pick(bytes, sub(places, splat(16 * index as i8))));
    }
    found
}

/// For each place in register `index` of a row, the byte to its left.
#[target_feature(enable = "avx2")]
#[inline]
pub fn left_of<const N: usize>(row: &[Vector; N], index: usize) -> Vector {
    _mm256_alignr_epi8::<15>(row[index], if index > 0 { row[index - 1] } else { ZERO })
}

/// For each place in register `index` of a row, the byte to its right.
#[target_feature(enable = "avx2")]
#[inline]
pub fn right_of<const N: usize>(row: &[Vector; N], index: usize) -> Vector {
    _mm256_alignr_epi8::<1>(if index + 1 < N { row[index + 1] } else { ZERO }, row[index])
}

/// A row made register by register. Unlike `array::from_fn`, it can inline a closure that uses AVX2.
#[target_feature(enable = "avx2")]
#[inline]
pub fn row<const N: usize>(mut register: impl FnMut(usize) -> Vector) -> [Vector; N] {
    let mut row = [ZERO; N];
    for (index, bytes) in row.iter_mut().enumerate() {
        *bytes = register(index);
    }
    row
}
