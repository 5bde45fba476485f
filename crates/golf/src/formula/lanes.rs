//! An expression's values on the first `N` rows, as one vector.

use super::operator::Operator;

pub(super) type Values<const N: usize> = [i32; N];

/// Code that is worth compiling for each kind of vector instructions.
pub(super) trait Work: Sized {
    type Output;

    /// It must be inlined.
    fn run(self) -> Self::Output;

    fn run_quickly(self) -> Self::Output {
        #[cfg(target_arch = "x86_64")]
        return super::avx2::try_run(self).unwrap_or_else(Self::run);
        #[cfg(not(target_arch = "x86_64"))]
        self.run()
    }
}

#[inline(always)]
pub(super) fn hash<const N: usize>(values: &Values<N>) -> u64 {
    let mix = |hash: u64, pair: &[i32]| {
        let product = u128::from(hash ^ (u64::from(pair[0] as u32) << 32 | u64::from(pair[1] as u32)))
            * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    values.chunks_exact(2).fold(0x2545_f491_4f6c_dd1d, mix)
}

/// `==` would call `memcmp`.
#[inline(always)]
pub(super) fn is_same<const N: usize>(one: &Values<N>, other: &Values<N>) -> bool {
    (0..N).fold(0, |bits, lane| bits | one[lane] ^ other[lane]) == 0
}

#[inline(always)]
pub(super) fn apply<const N: usize>(
    operator: Operator,
    left: &Values<N>,
    right: &Values<N>,
) -> Option<Values<N>> {
    let (mut values, mut is_valid) = ([0; N], true);
    for lane in 0..N {
        let (value, is_lane_valid) = operator.apply_to_lane(left[lane], right[lane]);
        (values[lane], is_valid) = (value, is_valid & is_lane_valid);
        if operator == Operator::Power && !is_valid {
            return None;
        }
    }
    is_valid.then_some(values)
}
