//! The vector instructions that the kernel is written in, for each processor that has them.
//!
//! A [`Vector`] is 32 bytes in two halves, and most operations treat the halves apart: see [`Lanes`]. AVX2 holds it in
//! one register. NEON and WebAssembly's SIMD hold it in a [`pair`] of registers.
//!
//! No other module can name a vector type. Generic code gets one as a [`Job`] that an [`Isa`] runs, and an `Isa` exists
//! only where the processor has the instructions. So that code is safe. All of it must be `#[inline(always)]`, closures
//! included, or it would be compiled without them.

/// Implements methods that are one expression each.
macro_rules! methods {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($argument: $type),*) -> $result {
            $body
        }
    )*};
}

/// Runs a statement as [`Vector::outlined`] does, where the vector type is `V`.
macro_rules! outline {
    ($work:expr) => {
        V::outlined(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use outline;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[allow(dead_code, reason = "some processors do not need it")]
mod pair;
#[cfg(test)]
mod tests;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;

/// A vector in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct Bytes(pub [[u8; 16]; 2]);

impl Bytes {
    pub const ZERO: Bytes = Bytes([[0; 16]; 2]);
}

/// Work that is generic over the vector type.
#[allow(dead_code, reason = "some processors run none")]
pub(crate) trait Job {
    fn run<V: Vector>(self);
}

/// Proof that the processor has a set of vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Isa {
    is_avx512: bool,
}

impl Isa {
    /// The quickest that the processor has.
    pub fn detect() -> Option<Isa> {
        Isa::all().next()
    }

    /// All that the processor has, the quickest first. On x86-64 they are looked for at run time. WebAssembly cannot do
    /// that, so there it depends on the `simd128` target feature.
    pub fn all() -> impl Iterator<Item = Isa> {
        #[cfg(target_arch = "x86_64")]
        let supported = avx2::supported;
        #[cfg(not(target_arch = "x86_64"))]
        let supported = |isa: Isa| {
            let has_vectors = cfg!(any(
                all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
                all(target_arch = "wasm32", target_feature = "simd128"),
            ));
            has_vectors && !isa.is_avx512
        };
        [true, false].map(|is_avx512| Isa { is_avx512 }).into_iter().filter(move |&isa| supported(isa))
    }

    #[allow(unused_variables, reason = "some processors run none")]
    pub fn run(self, job: impl Job) {
        #[cfg(target_arch = "x86_64")]
        avx2::run(self, job);
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        job.run::<pair::Pair<neon::Neon>>();
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        job.run::<pair::Pair<wasm::Simd128>>();
    }
}

/// The operations that treat each 16 bytes apart. A *word* is two bytes, the low one first. A comparison gives 255 or 0.
pub(crate) trait Lanes: Copy {
    fn splat(byte: u8) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn equal(self, other: Self) -> Self;
    /// Compares signed bytes.
    fn greater(self, other: Self) -> Self;
    fn min_words(self, other: Self) -> Self;
    fn multiply_words(self, other: Self) -> Self;
    /// The products of the first eight bytes, as words.
    fn multiply_first(self, other: Self) -> Self;
    /// The products of the second eight bytes, as words.
    fn multiply_second(self, other: Self) -> Self;
    /// The bytes at these places. A place must be below 16, or from 128 on, which gives 0.
    fn shuffle(self, places: Self) -> Self;
    /// The bytes at these places, and 0 for any place from 16 on.
    fn pick(self, places: Self) -> Self;
    /// For each place the byte to its left, which for the first is the last of `before`.
    fn left_neighbors(self, before: Self) -> Self;
    /// For each place the byte to its right, which for the last is the first of `after`.
    fn right_neighbors(self, after: Self) -> Self;
    /// For each place, the bytes to its left and its right within its eight, ORed.
    fn neighbors_in_eights(self) -> Self;
    /// The first eight bytes of each of the two.
    fn first_eights(self, other: Self) -> Self;
    /// The second eight bytes of each of the two.
    fn second_eights(self, other: Self) -> Self;
    /// The first eight bytes of this, and the second eight of the other.
    fn own_eights(self, other: Self) -> Self;

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn is_zero(self) -> Self {
        self.equal(Self::zero())
    }
}

/// Two halves of 16 bytes.
pub(crate) trait Vector: Lanes {
    /// Calls a closure in a function of its own, so that its loop has all the registers.
    fn outlined(work: impl FnOnce());
    fn load(bytes: &Bytes) -> Self;
    fn from_halves(low: &[u8; 16], high: &[u8; 16]) -> Self;
    /// From four times eight bytes.
    fn from_eights(eights: [&u64; 4]) -> Self;
    fn store(self) -> Bytes;
    /// Each half in the other's place.
    fn swap(self) -> Self;
    /// A bit for each byte of a comparison.
    fn bits(self) -> u32;
    /// The sum of the bytes of each half.
    fn sums(self) -> [u32; 2];
    /// The high byte of the least of all sixteen words, in every word.
    fn least(self) -> Self;

    /// Takes the low halves of two vectors as one row and the high halves as another, and moves the bytes that have a bit in
    /// `keep` to the front of their row. Zeros follow them. Gives `None` if there is no instruction for it.
    #[inline(always)]
    fn compress(_vectors: [Self; 2], _keep: [u32; 2]) -> Option<[Self; 2]> {
        None
    }

    /// The 32 bytes at an offset in a text.
    #[cfg(feature = "reader")]
    #[inline(always)]
    fn at(text: &[u8], offset: usize) -> Self {
        let halves = text[offset..offset + 32].as_chunks().0;
        Self::from_halves(&halves[0], &halves[1])
    }

    /// One byte throughout each half.
    #[inline(always)]
    fn splat_halves([low, high]: [u8; 2]) -> Self {
        Self::from_halves(&[low; 16], &[high; 16])
    }

    /// The [`least`](Self::least) of this in the first eight bytes of each half, and of the other in the second.
    #[inline(always)]
    fn least_of_each(self, other: Self) -> Self {
        const SECOND_FOURS: Bytes = Bytes([[4, 5, 6, 7, 0, 1, 2, 3, 12, 13, 14, 15, 8, 9, 10, 11]; 2]);
        const SECOND_WORDS: Bytes = Bytes([[2, 3, 0, 1, 6, 7, 4, 5, 10, 11, 8, 9, 14, 15, 12, 13]; 2]);
        const HIGH_BYTES: Bytes =
            Bytes([[1, 128, 1, 128, 1, 128, 1, 128, 9, 128, 9, 128, 9, 128, 9, 128]; 2]);
        let eights = self.first_eights(other).min_words(self.second_eights(other));
        let fours = eights.min_words(eights.swap());
        let twos = fours.min_words(fours.shuffle(Self::load(&SECOND_FOURS)));
        twos.min_words(twos.shuffle(Self::load(&SECOND_WORDS))).shuffle(Self::load(&HIGH_BYTES))
    }
}
