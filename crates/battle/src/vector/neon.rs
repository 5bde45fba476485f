//! Half a vector in a NEON register.
//!
//! # Safety
//!
//! This module is compiled only for targets that always have NEON. Every type here is 16 bytes that may hold anything.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::Lanes;
use super::pair::Half;

pub(super) type Neon = uint8x16_t;

macro_rules! neon {
    ($instructions:expr) => {
        // SAFETY: the target has NEON.
        unsafe { $instructions }
    };
}

/// Applies an instruction for lanes of another size to registers of bytes.
macro_rules! wide {
    ($instruction:expr, $($register:expr),*) => {
        neon!(transmute($instruction($(transmute($register)),*)))
    };
}

#[allow(clippy::missing_transmute_annotations, reason = "each instruction has one type of lanes")]
impl Lanes for Neon {
    methods! {
        splat(byte: u8) -> Self = neon!(vdupq_n_u8(byte));
        add(self: Self, other: Self) -> Self = neon!(vaddq_u8(self, other));
        sub(self: Self, other: Self) -> Self = neon!(vsubq_u8(self, other));
        saturating_add(self: Self, other: Self) -> Self = neon!(vqaddq_u8(self, other));
        saturating_sub(self: Self, other: Self) -> Self = neon!(vqsubq_u8(self, other));
        min(self: Self, other: Self) -> Self = neon!(vminq_u8(self, other));
        and(self: Self, other: Self) -> Self = neon!(vandq_u8(self, other));
        and_not(self: Self, other: Self) -> Self = neon!(vbicq_u8(self, other));
        or(self: Self, other: Self) -> Self = neon!(vorrq_u8(self, other));
        equal(self: Self, other: Self) -> Self = neon!(vceqq_u8(self, other));
        greater(self: Self, other: Self) -> Self = neon!(vcgtq_s8(vreinterpretq_s8_u8(self), vreinterpretq_s8_u8(other)));
        min_words(self: Self, other: Self) -> Self = wide!(vminq_u16, self, other);
        multiply_words(self: Self, other: Self) -> Self = wide!(vmulq_u16, self, other);
        multiply_first(self: Self, other: Self) -> Self =
            neon!(vreinterpretq_u8_u16(vmull_u8(vget_low_u8(self), vget_low_u8(other))));
        multiply_second(self: Self, other: Self) -> Self = neon!(vreinterpretq_u8_u16(vmull_high_u8(self, other)));
        shuffle(self: Self, places: Self) -> Self = self.pick(places);
        pick(self: Self, places: Self) -> Self = neon!(vqtbl1q_u8(self, places));
        left_neighbors(self: Self, before: Self) -> Self = neon!(vextq_u8::<15>(before, self));
        right_neighbors(self: Self, after: Self) -> Self = neon!(vextq_u8::<1>(self, after));
        neighbors_in_eights(self: Self) -> Self = Self::or(wide!(vshlq_n_u64::<8>, self), wide!(vshrq_n_u64::<8>, self));
        first_eights(self: Self, other: Self) -> Self = wide!(vzip1q_u64, self, other);
        second_eights(self: Self, other: Self) -> Self = wide!(vzip2q_u64, self, other);
        own_eights(self: Self, other: Self) -> Self = neon!(vcombine_u8(vget_low_u8(self), vget_high_u8(other)));
    }
}

impl Half for Neon {
    methods! {
        load(bytes: &[u8; 16]) -> Self = neon!(vld1q_u8(bytes.as_ptr()));
        from_eights(first: &u64, second: &u64) -> Self = neon!(vcombine_u8(vcreate_u8(*first), vcreate_u8(*second)));
        store(self: Self) -> [u8; 16] = neon!(transmute::<Self, [u8; 16]>(self));
        sum(self: Self) -> u32 = neon!(vaddlvq_u8(self).into());
        least(self: Self) -> Self = neon!(vreinterpretq_u8_u16(vdupq_n_u16(vminvq_u16(vreinterpretq_u16_u8(self)) >> 8)));
        // NEON has no instruction for this. Each byte keeps its own bit, and three rounds of sums gather each eight.
        bits(self: Self, other: Self) -> u32 = neon!({
            let weights = Self::load(&[1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
            let twos = vpaddq_u8(self.and(weights), other.and(weights));
            let fours = vpaddq_u8(twos, twos);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
        });
    }
}
