//! Peeling in the lanes of a vector, for registers of any width.
//!
//! Everything here is inlined into a caller that has the processor features of its [`Vector`].

use std::ops::Sub;

use super::joints::{Bits, Joints};

/// Words side by side, each a bitboard of the base island or a number.
pub trait Vector: Bits + Sub<Output = Self> {
    const LANES: usize;

    fn splat(word: u64) -> Self;
    /// The first words of a slice.
    fn load(words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    /// A bit for each lane that is not empty.
    fn filled(self) -> u32;
    /// Adds one in the lanes where `bits` is not empty.
    fn plus_one_unless_empty(self, bits: Self) -> Self;
    /// Moves the lanes that have a bit in `chosen` to the front.
    fn compress(self, chosen: u32) -> Self;

    /// The lowest bit of each lane.
    #[inline(always)]
    fn lowest_bits(self) -> Self {
        self & (Self::splat(0) - self)
    }

    /// Takes `other` in the lanes that are empty.
    #[inline(always)]
    fn or_if_empty(self, other: Self) -> Self {
        self | other & self.ones_if_empty()
    }

    /// All bits in the lanes that are empty, and none in the others.
    #[inline(always)]
    fn ones_if_empty(self) -> Self {
        Self::splat(u64::MAX).plus_one_unless_empty(self)
    }
}

/// As many bitboards of either island as `V` has lanes.
pub trait Fold<V>: Bits {
    /// Lanes that are empty where these are.
    fn folded(self) -> V;
}

impl<V: Vector> Fold<V> for V {
    #[inline(always)]
    fn folded(self) -> V {
        self
    }
}

/// Each lane's longest trail without its first road, and its core. The `N` vectors take their rounds side by side.
///
/// A round costs less than a mispredicted branch, so some `rounds` come before the first test.
#[inline(always)]
pub fn peel<V: Vector, F: Fold<V>, const N: usize>(
    mut joints: [Joints<F>; N],
    rounds: usize,
) -> ([V; N], [Joints<F>; N]) {
    let mut lengths = [V::splat(0); N];
    for _ in 0..rounds {
        for at in 0..N {
            joints[at] = round(joints[at], &mut lengths[at]);
        }
    }
    loop {
        let mut unsettled = 0;
        for at in 0..N {
            let left = round(joints[at], &mut lengths[at]);
            unsettled |= left.without(joints[at]).corners().folded().filled()
                & (left.east | left.upright).folded().filled();
            joints[at] = left;
        }
        if unsettled == 0 {
            return (lengths, joints);
        }
    }
}

#[inline(always)]
fn round<V: Vector, F: Fold<V>>(joints: Joints<F>, lengths: &mut V) -> Joints<F> {
    let (passed, left) = joints.peeled();
    let roads_left = left.east | left.upright;
    *lengths = lengths.plus_one_unless_empty(passed.folded()).plus_one_unless_empty(roads_left.folded());
    left
}

/// Gives a vector type its operators, from the intrinsics for them. Its module must say why those are safe.
macro_rules! operators {
    ($vector:ident, $and:ident, $or:ident, $xor:ident, $sub:ident, $shl:ident, $shr:ident) => {
        operators!($vector, BitAnd::bitand(other: Self), $and(other.0));
        operators!($vector, BitOr::bitor(other: Self), $or(other.0));
        operators!($vector, BitXor::bitxor(other: Self), $xor(other.0));
        operators!($vector, Sub::sub(other: Self), $sub(other.0));
        operators!($vector, Shl::shl(count: usize), $shl(_mm_cvtsi64_si128(count as i64)));
        operators!($vector, Shr::shr(count: usize), $shr(_mm_cvtsi64_si128(count as i64)));

        impl $crate::bitboard::joints::Bits for $vector {
            const ISLAND: $crate::island::Island = $crate::island::Island::Base;

            #[inline(always)]
            fn tops(self) -> Self {
                self & Self::splat(u64::MAX.tops())
            }
        }
    };
    ($vector:ident, $name:ident::$method:ident($other:ident: $type:ty), $intrinsic:ident($operand:expr)) => {
        impl std::ops::$name<$type> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                // SAFETY: see the note of the vector's module.
                Self(unsafe { $intrinsic(self.0, $operand) })
            }
        }
    };
}

pub(super) use operators;
