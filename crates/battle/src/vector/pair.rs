//! A vector in two registers of 16 bytes.

use super::{Bytes, Lanes, Vector};

/// One register.
pub(super) trait Half: Lanes {
    fn load(bytes: &[u8; 16]) -> Self;
    fn from_eights(first: &u64, second: &u64) -> Self;
    fn store(self) -> [u8; 16];
    /// A bit for each byte of a comparison, in this and then in the other.
    fn bits(self, other: Self) -> u32;
    fn sum(self) -> u32;
    /// The high byte of the least word, in every word.
    fn least(self) -> Self;
}

#[derive(Clone, Copy)]
pub(super) struct Pair<H>(H, H);

macro_rules! by_halves {
    ($($name:ident)*) => {
        methods! { $($name(self: Self, other: Self) -> Self = Pair(self.0.$name(other.0), self.1.$name(other.1));)* }
    };
}

impl<H: Half> Lanes for Pair<H> {
    by_halves! {
        add sub saturating_add saturating_sub min and and_not or equal greater
        min_words multiply_words multiply_first multiply_second
        shuffle pick left_neighbors right_neighbors first_eights second_eights own_eights
    }
    methods! {
        splat(byte: u8) -> Self = Pair(H::splat(byte), H::splat(byte));
        neighbors_in_eights(self: Self) -> Self = Pair(self.0.neighbors_in_eights(), self.1.neighbors_in_eights());
    }
}

impl<H: Half> Vector for Pair<H> {
    methods! {
        load(bytes: &Bytes) -> Self = Self::from_halves(&bytes.0[0], &bytes.0[1]);
        from_halves(low: &[u8; 16], high: &[u8; 16]) -> Self = Pair(H::load(low), H::load(high));
        from_eights(eights: [&u64; 4]) -> Self =
            Pair(H::from_eights(eights[0], eights[1]), H::from_eights(eights[2], eights[3]));
        splat_halves(bytes: [u8; 2]) -> Self = Pair(H::splat(bytes[0]), H::splat(bytes[1]));
        store(self: Self) -> Bytes = Bytes([self.0.store(), self.1.store()]);
        swap(self: Self) -> Self = Pair(self.1, self.0);
        bits(self: Self) -> u32 = self.0.bits(self.1);
        sums(self: Self) -> [u32; 2] = [self.0.sum(), self.1.sum()];
        least(self: Self) -> Self = {
            let least = self.0.min_words(self.1).least();
            Pair(least, least)
        };
    }

    #[inline(never)]
    fn outlined(work: impl FnOnce()) {
        work();
    }
}
