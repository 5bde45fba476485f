//! Half a vector in a register of WebAssembly's SIMD.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::mem::transmute;

use super::Lanes;
use super::pair::Half;

pub(super) type Simd128 = v128;

impl Lanes for Simd128 {
    methods! {
        splat(byte: u8) -> Self = u8x16_splat(byte);
        add(self: Self, other: Self) -> Self = u8x16_add(self, other);
        sub(self: Self, other: Self) -> Self = u8x16_sub(self, other);
        saturating_add(self: Self, other: Self) -> Self = u8x16_add_sat(self, other);
        saturating_sub(self: Self, other: Self) -> Self = u8x16_sub_sat(self, other);
        min(self: Self, other: Self) -> Self = u8x16_min(self, other);
        and(self: Self, other: Self) -> Self = v128_and(self, other);
        and_not(self: Self, other: Self) -> Self = v128_andnot(self, other);
        or(self: Self, other: Self) -> Self = v128_or(self, other);
        equal(self: Self, other: Self) -> Self = u8x16_eq(self, other);
        greater(self: Self, other: Self) -> Self = i8x16_gt(self, other);
        min_words(self: Self, other: Self) -> Self = u16x8_min(self, other);
        multiply_words(self: Self, other: Self) -> Self = u16x8_mul(self, other);
        multiply_first(self: Self, other: Self) -> Self = u16x8_extmul_low_u8x16(self, other);
        multiply_second(self: Self, other: Self) -> Self = u16x8_extmul_high_u8x16(self, other);
        shuffle(self: Self, places: Self) -> Self = self.pick(places);
        pick(self: Self, places: Self) -> Self = u8x16_swizzle(self, places);
        left_neighbors(self: Self, before: Self) -> Self =
            u8x16_shuffle::<15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30>(before, self);
        right_neighbors(self: Self, after: Self) -> Self =
            u8x16_shuffle::<1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16>(self, after);
        neighbors_in_eights(self: Self) -> Self = u64x2_shl(self, 8).or(u64x2_shr(self, 8));
        first_eights(self: Self, other: Self) -> Self = u64x2_shuffle::<0, 2>(self, other);
        second_eights(self: Self, other: Self) -> Self = u64x2_shuffle::<1, 3>(self, other);
        own_eights(self: Self, other: Self) -> Self = u64x2_shuffle::<0, 3>(self, other);
    }
}

impl Half for Simd128 {
    methods! {
        from_eights(first: &u64, second: &u64) -> Self = u64x2(*first, *second);
        bits(self: Self, other: Self) -> u32 = u32::from(u8x16_bitmask(self)) | u32::from(u8x16_bitmask(other)) << 16;
        sum(self: Self) -> u32 = {
            let fours = u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(self));
            let twos = u32x4_add(fours, fours.second_eights(fours));
            u32x4_extract_lane::<0>(twos) + u32x4_extract_lane::<1>(twos)
        };
        least(self: Self) -> Self = {
            let fours = self.min_words(u32x4_shuffle::<2, 3, 0, 1>(self, self));
            let twos = fours.min_words(u32x4_shuffle::<1, 0, 3, 2>(fours, fours));
            u16x8_shr(twos.min_words(u16x8_shuffle::<1, 0, 3, 2, 5, 4, 7, 6>(twos, twos)), 8)
        };
    }

    #[inline(always)]
    fn load(bytes: &[u8; 16]) -> Self {
        // SAFETY: the pointer is to 16 readable bytes, and the load needs no alignment.
        unsafe { v128_load(bytes.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self) -> [u8; 16] {
        // SAFETY: both types are 16 bytes that may hold anything.
        unsafe { transmute(self) }
    }
}
