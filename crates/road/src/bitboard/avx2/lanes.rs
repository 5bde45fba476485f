//! Four players at once, in the lanes of AVX2 registers.
//!
//! Safety: the intrinsics here need AVX2 and nothing else. Only functions that have that feature make [`Lanes`].

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::bitboard::joints::{self, Joints, Owned, Peeled, Word};
use crate::bitboard::vector::{self, Fold, Vector, operators};
use crate::island::Kind;

/// The lengths of four players among everyone's buildings.
#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn lengths<F: Four>(pieces: &[Owned<F::Word>; 4], buildings: F::Word) -> [u8; 4] {
    let plane = |kind: Kind| F::of(|lane| pieces[lane][kind as usize]);
    let ends = Joints::of_roads(plane(Kind::East), plane(Kind::South));
    let joints = ends.without(ends.only_at(F::of(|_| buildings) ^ plane(Kind::Corner)));
    let (counts, cores) = peel(joints);
    let mut found = counts.plus_one_unless_empty((ends.east | ends.upright).folded()).words();
    let mut ringed = cores.east.folded().filled();
    while ringed != 0 {
        let lane = ringed.trailing_zeros() as usize % 4;
        ringed &= ringed - 1;
        let open_rings = |joints, core| open_rings::<F>(joints, core);
        found[lane] = joints::with_rings(joints.lane(lane), cores.lane(lane), open_rings).into();
    }
    [found[0] as u8, found[1] as u8, found[2] as u8, found[3] as u8]
}

/// Each lane's longest trail without its first road, and its core.
#[inline]
#[target_feature(enable = "avx2")]
fn peel<F: Four>(joints: Joints<F>) -> (Lanes, Joints<F>) {
    // Most boards need no more rounds than these and the one that is tested.
    let ([lengths], [cores]) = vector::peel([joints], 5);
    (lengths, cores)
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn open_rings<F: Four>(joints: Joints<F::Word>, core: Joints<F::Word>) -> u8 {
    let peel_four = |choices: [Joints<F::Word>; 4]| {
        let (lengths, cores) = peel(Joints {
            east: F::of(|lane| choices[lane].east),
            west: F::of(|lane| choices[lane].west),
            upright: F::of(|lane| choices[lane].upright),
        });
        let lane = |lane: usize| Peeled { length: lengths.words()[lane] as u8, core: cores.lane(lane) };
        [lane(0), lane(1), lane(2), lane(3)]
    };
    joints::open_rings(joints, core, peel_four, |joints, core| open_rings::<F>(joints, core))
}

/// Four bitboards of one island.
pub trait Four: Fold<Lanes> {
    type Word: Word;

    fn of(word: impl Fn(usize) -> Self::Word) -> Self;
    fn lane(self, lane: usize) -> Self::Word;
}

/// Four bitboards of the base island.
#[derive(Clone, Copy)]
pub struct Lanes(__m256i);

impl Four for Lanes {
    type Word = u64;

    #[inline(always)]
    fn of(word: impl Fn(usize) -> u64) -> Self {
        // SAFETY: see the module's note.
        Self(unsafe { _mm256_setr_epi64x(word(0) as i64, word(1) as i64, word(2) as i64, word(3) as i64) })
    }

    #[inline(always)]
    fn lane(self, lane: usize) -> u64 {
        self.words()[lane]
    }
}

impl Lanes {
    #[inline(always)]
    fn words(self) -> [u64; 4] {
        // SAFETY: the sizes are equal, and any bits are words.
        unsafe { transmute(self.0) }
    }
}

operators!(
    Lanes,
    _mm256_and_si256,
    _mm256_or_si256,
    _mm256_xor_si256,
    _mm256_sub_epi64,
    _mm256_sll_epi64,
    _mm256_srl_epi64
);

/// For each choice of lanes, the halves of those lanes in order.
static COMPRESSED: [[u32; 8]; 16] = {
    let mut halves = [[0; 8]; 16];
    let mut at = 0_usize;
    while at < 16 * 8 {
        let (chosen, lane) = (at / 8, at % 8 / 2);
        if chosen >> lane & 1 == 1 {
            halves[chosen][2 * (chosen % (1 << lane)).count_ones() as usize + at % 2] = at as u32 % 8;
        }
        at += 1;
    }
    halves
};

impl Vector for Lanes {
    const LANES: usize = 4;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::of(|_| word)
    }

    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        let words = &words[..4];
        Self::of(|lane| words[lane])
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..4].copy_from_slice(&self.words());
    }

    #[inline(always)]
    fn compress(self, chosen: u32) -> Self {
        // SAFETY: see the module's note. The sizes are equal, and any bits are a vector.
        Self(unsafe {
            _mm256_permutevar8x32_epi32(
                self.0,
                transmute::<[u32; 8], __m256i>(COMPRESSED[chosen as usize % 16]),
            )
        })
    }

    #[inline(always)]
    fn filled(self) -> u32 {
        // SAFETY: see the module's note.
        let empty = unsafe {
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256())))
        };
        empty as u32 ^ 0b1111
    }

    #[inline(always)]
    fn plus_one_unless_empty(self, bits: Self) -> Self {
        // SAFETY: see the module's note.
        unsafe {
            let minus_one_if_empty = _mm256_cmpeq_epi64(bits.0, _mm256_setzero_si256());
            Self(_mm256_add_epi64(_mm256_add_epi64(self.0, _mm256_set1_epi64x(1)), minus_one_if_empty))
        }
    }
}

impl<F: Four> Joints<F> {
    #[inline(always)]
    fn lane(self, lane: usize) -> Joints<F::Word> {
        Joints { east: self.east.lane(lane), west: self.west.lane(lane), upright: self.upright.lane(lane) }
    }
}
