//! Four players of the base island at once, in the lanes of AVX2 registers.
//!
//! Safety: every intrinsic here needs AVX2 and nothing else. Only [`Avx2::new`] leads into this module, after
//! asking the processor, and [`Lanes`] is private to it. Loads go through arrays of the right size.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use super::{Bits, Joints, Peeled};
use crate::board::EMPTY;
use crate::island::{Chart, Kind};
use crate::{Island, Lengths};

const CHART: &Chart = Island::Base.chart();
const SIZE: usize = CHART.size;
/// The colours in the box are tried first, which spares most boards the search for their letters.
const USUAL_PLAYERS: [u8; 4] = *b"BORW";
/// Fills a lane that has no player.
const NOBODY: u8 = b'@';

/// Proof that the processor has what this module needs.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn new() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1");
        (found && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }

    #[inline]
    pub fn lengths(self, text: &[u8]) -> Option<Lengths> {
        // SAFETY: `self` proves the features.
        unsafe { lengths(text.first_chunk()?) }
    }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn lengths(text: &[u8; SIZE]) -> Option<Lengths> {
    if !is_tidy(text) {
        return None;
    }
    let planes = planes(text);
    let mut unseen = matching(&planes, |bytes| _mm256_cmpgt_epi8(_mm256_set1_epi8(EMPTY as i8), bytes));
    let buildings = unseen[Kind::Corner as usize];
    let mut lengths = Lengths::default();
    let mut letters = USUAL_PLAYERS;
    loop {
        let mut pieces = [[0; 3]; 4];
        for (pieces, letter) in pieces.iter_mut().zip(letters) {
            *pieces = pieces_of(&planes, letter, &mut unseen);
        }
        let plane = |kind: Kind| Lanes::new(|lane| pieces[lane][kind as usize]);
        let ends = Joints::of_roads(plane(Kind::East), plane(Kind::South));
        let joints = ends.without(ends.only_at(Lanes::new(|_| buildings) ^ plane(Kind::Corner)));
        let (counts, cores) = peel(joints);
        let mut found = counts.plus_one_unless_empty(ends.east | ends.upright).words();
        let mut ringed = cores.east.filled();
        while ringed != 0 {
            let lane = ringed.trailing_zeros() as usize % 4;
            ringed &= ringed - 1;
            let open_rings = |joints, core| open_rings(joints, core);
            found[lane] =
                super::with_rings(text, letters[lane], joints.lane(lane), cores.lane(lane), open_rings)
                    .into();
        }
        for lane in 0..4 {
            let [corners, east, south] = pieces[lane];
            lengths.add(letters[lane], corners | east | south != 0, found[lane] as u8);
        }
        if unseen[0] | unseen[1] | unseen[2] == 0 {
            return Some(lengths);
        }
        letters = next_players(&planes, unseen);
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8], at: usize) -> __m256i {
    // SAFETY: the slice is 32 bytes long, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes[at..at + 32].as_ptr().cast()) }
}

/// Whether each byte is as on the empty board, or a capital on a cell.
#[inline]
#[target_feature(enable = "avx2")]
fn is_tidy(text: &[u8; SIZE]) -> bool {
    let mut tidy = _mm256_set1_epi8(-1);
    for at in [0, 32, 64, 96, SIZE - 32] {
        let (bytes, empty) = (load(text, at), load(&CHART.empty, at));
        let from_a = _mm256_add_epi8(bytes, _mm256_set1_epi8(i8::MIN.wrapping_sub(b'A' as i8)));
        let capital = _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MIN + 26), from_a);
        let cell = _mm256_cmpeq_epi8(empty, _mm256_set1_epi8(EMPTY as i8));
        let fits = _mm256_or_si256(_mm256_cmpeq_epi8(bytes, empty), _mm256_and_si256(capital, cell));
        tidy = _mm256_and_si256(tidy, fits);
    }
    _mm256_movemask_epi8(tidy) == -1
}

/// For corners, roads east and roads south: the byte of text for each bit of a bitboard.
type Planes = [[__m256i; 2]; 3];

/// A shuffle reaches 16 bytes, so each quarter of a plane is put together from four windows on the text.
struct Gather {
    windows: [[usize; 4]; 4],
    /// By kind and window. A high bit selects nothing.
    shuffles: [[[u8; 64]; 4]; 3],
    /// By kind: `_` for the bits that are no cell.
    padding: [[u8; 64]; 3],
}

const GATHER: Gather = {
    let mut gather =
        Gather { windows: [[SIZE; 4]; 4], shuffles: [[[0x80; 64]; 4]; 3], padding: [[EMPTY; 64]; 3] };
    let mut at = 0;
    while at < SIZE {
        let (kind, bit) = (CHART.spots[at].kind as usize, CHART.spots[at].bit as usize);
        if kind != Kind::LineEnd as usize {
            let (windows, mut window) = (&mut gather.windows[bit / 16], 0);
            while windows[window] + 16 <= at {
                window += 1;
            }
            if windows[window] == SIZE {
                windows[window] = if at < SIZE - 16 { at } else { SIZE - 16 };
            }
            gather.shuffles[kind][window][bit] = (at - windows[window]) as u8;
            gather.padding[kind][bit] = 0;
        }
        at += 1;
    }
    gather
};

#[inline]
#[target_feature(enable = "avx2")]
fn planes(text: &[u8; SIZE]) -> Planes {
    let mut planes = [[_mm256_setzero_si256(); 2]; 3];
    for half in 0..2 {
        for (plane, padding) in planes.iter_mut().zip(&GATHER.padding) {
            plane[half] = load(padding, 32 * half);
        }
        for window in 0..4 {
            let quarter =
                |quarter: usize| text[GATHER.windows[quarter][window].min(SIZE - 16)..][..16].as_ptr().cast();
            // SAFETY: both slices are 16 bytes long, and the load needs no alignment.
            let bytes = unsafe { _mm256_loadu2_m128i(quarter(2 * half + 1), quarter(2 * half)) };
            for (plane, shuffles) in planes.iter_mut().zip(&GATHER.shuffles) {
                plane[half] = _mm256_or_si256(
                    plane[half],
                    _mm256_shuffle_epi8(bytes, load(&shuffles[window], 32 * half)),
                );
            }
        }
    }
    planes
}

#[inline]
#[target_feature(enable = "avx2")]
fn matching(planes: &Planes, test: impl Fn(__m256i) -> __m256i) -> [u64; 3] {
    let half = |bytes| u64::from(_mm256_movemask_epi8(test(bytes)) as u32);
    let plane = |kind: usize| half(planes[kind][0]) | half(planes[kind][1]) << 32;
    [plane(0), plane(1), plane(2)]
}

/// A player's pieces, which are struck from `unseen`.
#[inline]
#[target_feature(enable = "avx2")]
fn pieces_of(planes: &Planes, letter: u8, unseen: &mut [u64; 3]) -> [u64; 3] {
    let pieces = matching(planes, |bytes| _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(letter as i8)));
    *unseen = [unseen[0] & !pieces[0], unseen[1] & !pieces[1], unseen[2] & !pieces[2]];
    pieces
}

/// Up to four of the players whose pieces are unseen.
#[inline]
#[target_feature(enable = "avx2")]
fn next_players(planes: &Planes, mut unseen: [u64; 3]) -> [u8; 4] {
    // SAFETY: the sizes are equal, and any bits are bytes.
    let bytes: [[u8; 64]; 3] = unsafe { transmute(*planes) };
    let mut letters = [NOBODY; 4];
    for letter in &mut letters {
        let Some(kind) = unseen.iter().position(|&bits| bits != 0) else { break };
        *letter = bytes[kind][unseen[kind].trailing_zeros() as usize % 64];
        pieces_of(planes, *letter, &mut unseen);
    }
    letters
}

/// Each lane's longest trail without its first road, and its core.
#[inline]
#[target_feature(enable = "avx2")]
fn peel(mut joints: Joints<Lanes>) -> (Lanes, Joints<Lanes>) {
    let mut lengths = Lanes::new(|_| 0);
    let mut round = |joints: Joints<Lanes>| {
        let (passed, left) = joints.peeled();
        lengths = lengths.plus_one_unless_empty(passed).plus_one_unless_empty(left.east | left.upright);
        left
    };
    // A round costs less than a mispredicted branch, so most boards get all theirs before the first.
    for _ in 0..ROUNDS {
        joints = round(joints);
    }
    loop {
        let core = round(joints);
        if core.without(joints).corners().filled() & (core.east | core.upright).filled() == 0 {
            return (lengths, core);
        }
        joints = core;
    }
}
const ROUNDS: usize = 5;

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn open_rings(joints: Joints<u64>, core: Joints<u64>) -> u8 {
    let peel_four = |choices: [Joints<u64>; 4]| {
        let (lengths, cores) = peel(Joints {
            east: Lanes::new(|lane| choices[lane].east),
            west: Lanes::new(|lane| choices[lane].west),
            upright: Lanes::new(|lane| choices[lane].upright),
        });
        let lane = |lane: usize| Peeled { length: lengths.words()[lane] as u8, core: cores.lane(lane) };
        [lane(0), lane(1), lane(2), lane(3)]
    };
    super::open_rings(joints, core, peel_four, |joints, core| open_rings(joints, core))
}

/// Four bitboards.
#[derive(Clone, Copy)]
struct Lanes(__m256i);

impl Lanes {
    #[inline(always)]
    fn new(word: impl Fn(usize) -> u64) -> Self {
        // SAFETY: see the module's note.
        Self(unsafe { _mm256_setr_epi64x(word(0) as i64, word(1) as i64, word(2) as i64, word(3) as i64) })
    }

    #[inline(always)]
    fn words(self) -> [u64; 4] {
        // SAFETY: the sizes are equal, and any bits are words.
        unsafe { transmute(self.0) }
    }

    /// A bit for each lane that is not empty.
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

impl Joints<Lanes> {
    #[inline(always)]
    fn lane(self, lane: usize) -> Joints<u64> {
        Joints {
            east: self.east.words()[lane],
            west: self.west.words()[lane],
            upright: self.upright.words()[lane],
        }
    }
}

impl Bits for Lanes {
    const ISLAND: Island = Island::Base;

    #[inline(always)]
    fn tops(self) -> Self {
        self & Self::new(|_| u64::MAX.tops())
    }
}

macro_rules! operator {
    ($name:ident::$method:ident($other:ident: $type:ty), $intrinsic:ident($operand:expr)) => {
        impl $name<$type> for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                // SAFETY: see the module's note.
                Self(unsafe { $intrinsic(self.0, $operand) })
            }
        }
    };
}

operator!(BitAnd::bitand(other: Self), _mm256_and_si256(other.0));
operator!(BitOr::bitor(other: Self), _mm256_or_si256(other.0));
operator!(BitXor::bitxor(other: Self), _mm256_xor_si256(other.0));
operator!(Shl::shl(count: usize), _mm256_sll_epi64(_mm_cvtsi64_si128(count as i64)));
operator!(Shr::shr(count: usize), _mm256_srl_epi64(_mm_cvtsi64_si128(count as i64)));
