//! A vector in one AVX2 register. Where the processor has AVX-512, the same code is compiled again for it: that gives
//! twice the registers, and an instruction that closes the ranks.
//!
//! # Safety
//!
//! [`Avx2`] is private, and only [`run`] hands it to other code. That takes an [`Isa`], which exists only where it is
//! [`supported`]. Memory is reached only through references to arrays of the right size.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Bytes, Isa, Job, Lanes, Vector};

pub(super) fn supported(isa: Isa) -> bool {
    let has_avx2 = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2");
    let has_avx512 = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi2");
    has_avx2 && (has_avx512 || !isa.is_avx512)
}

pub(super) fn run(isa: Isa, job: impl Job) {
    #[inline(always)]
    fn on<V: Vector>(job: impl Job) {
        outline!(job.run::<V>());
    }
    if isa.is_avx512 { on::<Avx2<true>>(job) } else { on::<Avx2<false>>(job) }
}

#[derive(Clone, Copy)]
struct Avx2<const HAS_AVX512: bool>(__m256i);

#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
#[inline(never)]
fn with_avx2(work: impl FnOnce()) {
    work();
}

#[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512f,avx512bw,avx512vl,avx512vbmi2")]
#[inline(never)]
fn with_avx512(work: impl FnOnce()) {
    work();
}

/// Runs instructions, and wraps their result.
macro_rules! avx2 {
    ($instructions:expr) => {
        // SAFETY: the processor has AVX2, as the module's comment explains.
        Self(unsafe { $instructions })
    };
}

impl<const HAS_AVX512: bool> Lanes for Avx2<HAS_AVX512> {
    methods! {
        splat(byte: u8) -> Self = avx2!(_mm256_set1_epi8(byte as i8));
        add(self: Self, other: Self) -> Self = avx2!(_mm256_add_epi8(self.0, other.0));
        sub(self: Self, other: Self) -> Self = avx2!(_mm256_sub_epi8(self.0, other.0));
        saturating_add(self: Self, other: Self) -> Self = avx2!(_mm256_adds_epu8(self.0, other.0));
        saturating_sub(self: Self, other: Self) -> Self = avx2!(_mm256_subs_epu8(self.0, other.0));
        min(self: Self, other: Self) -> Self = avx2!(_mm256_min_epu8(self.0, other.0));
        and(self: Self, other: Self) -> Self = avx2!(_mm256_and_si256(self.0, other.0));
        and_not(self: Self, other: Self) -> Self = avx2!(_mm256_andnot_si256(other.0, self.0));
        or(self: Self, other: Self) -> Self = avx2!(_mm256_or_si256(self.0, other.0));
        equal(self: Self, other: Self) -> Self = avx2!(_mm256_cmpeq_epi8(self.0, other.0));
        greater(self: Self, other: Self) -> Self = avx2!(_mm256_cmpgt_epi8(self.0, other.0));
        min_words(self: Self, other: Self) -> Self = avx2!(_mm256_min_epu16(self.0, other.0));
        multiply_words(self: Self, other: Self) -> Self = avx2!(_mm256_mullo_epi16(self.0, other.0));
        multiply_first(self: Self, other: Self) -> Self = self.first_words().multiply_words(other.first_words());
        multiply_second(self: Self, other: Self) -> Self = self.second_words().multiply_words(other.second_words());
        shuffle(self: Self, places: Self) -> Self = avx2!(_mm256_shuffle_epi8(self.0, places.0));
        // This sets the top bit of all places but 0 to 15.
        pick(self: Self, places: Self) -> Self = self.shuffle(places.saturating_add(Self::splat(0x70)));
        left_neighbors(self: Self, before: Self) -> Self = avx2!(_mm256_alignr_epi8::<15>(self.0, before.0));
        right_neighbors(self: Self, after: Self) -> Self = avx2!(_mm256_alignr_epi8::<1>(after.0, self.0));
        neighbors_in_eights(self: Self) -> Self =
            avx2!(_mm256_or_si256(_mm256_slli_epi64::<8>(self.0), _mm256_srli_epi64::<8>(self.0)));
        first_eights(self: Self, other: Self) -> Self = avx2!(_mm256_unpacklo_epi64(self.0, other.0));
        second_eights(self: Self, other: Self) -> Self = avx2!(_mm256_unpackhi_epi64(self.0, other.0));
        own_eights(self: Self, other: Self) -> Self = avx2!(_mm256_blend_epi32::<0b1100_1100>(self.0, other.0));
    }
}

impl<const HAS_AVX512: bool> Avx2<HAS_AVX512> {
    methods! {
        first_words(self: Self) -> Self = avx2!(_mm256_unpacklo_epi8(self.0, _mm256_setzero_si256()));
        second_words(self: Self) -> Self = avx2!(_mm256_unpackhi_epi8(self.0, _mm256_setzero_si256()));
    }
}

impl<const HAS_AVX512: bool> Vector for Avx2<HAS_AVX512> {
    methods! {
        load(bytes: &Bytes) -> Self = avx2!(transmute::<Bytes, __m256i>(*bytes));
        from_halves(low: &[u8; 16], high: &[u8; 16]) -> Self =
            avx2!(_mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()));
        swap(self: Self) -> Self = avx2!(_mm256_permute2x128_si256::<1>(self.0, self.0));
        least(self: Self) -> Self = avx2!({
            let halves = _mm_min_epu16(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            _mm256_broadcastw_epi16(_mm_srli_epi16::<8>(_mm_minpos_epu16(halves)))
        });
        splat_halves(bytes: [u8; 2]) -> Self =
            avx2!(_mm256_set1_epi16(i16::from_le_bytes(bytes))).shuffle(Self::load(&Bytes([[0; 16], [1; 16]])));
        from_eights(eights: [&u64; 4]) -> Self =
            avx2!(_mm256_setr_epi64x(*eights[0] as i64, *eights[1] as i64, *eights[2] as i64, *eights[3] as i64));
    }

    #[inline(always)]
    fn outlined(work: impl FnOnce()) {
        // SAFETY: the processor has AVX2, and AVX-512 if the type says so.
        unsafe { if HAS_AVX512 { with_avx512(work) } else { with_avx2(work) } }
    }

    #[inline(always)]
    fn compress([near, far]: [Self; 2], keep: [u32; 2]) -> Option<[Self; 2]> {
        if !HAS_AVX512 {
            return None;
        }
        // SAFETY: the processor has AVX-512.
        unsafe {
            let low = _mm256_maskz_compress_epi8(keep[0], _mm256_permute2x128_si256::<0x20>(near.0, far.0));
            let high = _mm256_maskz_compress_epi8(keep[1], _mm256_permute2x128_si256::<0x31>(near.0, far.0));
            Some([
                Self(_mm256_permute2x128_si256::<0x20>(low, high)),
                Self(_mm256_permute2x128_si256::<0x31>(low, high)),
            ])
        }
    }

    #[inline(always)]
    fn store(self) -> Bytes {
        // SAFETY: both types are 32 bytes that may hold anything.
        unsafe { transmute(self.0) }
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        // SAFETY: the processor has AVX2.
        unsafe { _mm256_movemask_epi8(self.0) as u32 }
    }

    #[inline(always)]
    fn sums(self) -> [u32; 2] {
        // SAFETY: the processor has AVX2.
        unsafe {
            let eights = _mm256_sad_epu8(self.0, _mm256_setzero_si256());
            let halves = _mm256_add_epi64(eights, _mm256_bsrli_epi128::<8>(eights));
            [_mm256_extract_epi32::<0>(halves) as u32, _mm256_extract_epi32::<4>(halves) as u32]
        }
    }
}
