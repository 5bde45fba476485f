//! Four bitboards of the larger island, in two registers.

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use super::lanes::{Four, Lanes};
use crate::bitboard::joints::Bits;
use crate::bitboard::vector::Fold;
use crate::island::Island;

#[derive(Clone, Copy)]
pub struct Wide {
    low: Lanes,
    high: Lanes,
}

impl Four for Wide {
    type Word = u128;

    #[inline(always)]
    fn of(word: impl Fn(usize) -> u128) -> Self {
        Self { low: Lanes::of(|lane| word(lane) as u64), high: Lanes::of(|lane| (word(lane) >> 64) as u64) }
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> u128 {
        u128::from(self.high.lane(lane)) << 64 | u128::from(self.low.lane(lane))
    }
}

impl Fold<Lanes> for Wide {
    #[inline(always)]
    fn folded(self) -> Lanes {
        self.low | self.high
    }
}

impl Bits for Wide {
    const ISLAND: Island = Island::Extended;

    #[inline(always)]
    fn tops(self) -> Self {
        Self { low: self.low.tops(), high: self.high.tops() }
    }
}

macro_rules! operator {
    ($name:ident::$method:ident) => {
        impl $name for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    };
}

operator!(BitAnd::bitand);
operator!(BitOr::bitor);
operator!(BitXor::bitxor);

impl Shl<usize> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: usize) -> Self {
        Self { low: self.low << count, high: self.high << count | self.low >> (64 - count) }
    }
}

impl Shr<usize> for Wide {
    type Output = Self;

    #[inline(always)]
    fn shr(self, count: usize) -> Self {
        Self { low: self.low >> count | self.high << (64 - count), high: self.high >> count }
    }
}
