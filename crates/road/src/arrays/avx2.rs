//! A player's roads as the 16 bytes of a vector, two players to an AVX2 register.
//!
//! The corners of a hexagonal grid can be coloured so that every side joins a black corner to a white one. Along a
//! trail, a road walked toward its white end is then followed by one walked toward its black end, and so on:
//!
//! ```text
//!   longest[WHITE][road] = 1 + the greater longest[BLACK] of the two roads that may follow at its white end
//! ```
//!
//! A byte shuffle looks that up for all roads at once, and 16 steps settle any trail. On a ring the numbers never
//! settle, which shows where it is. A plain ring is walked round. Rings with forks, more than 16 roads, and maps that
//! cannot be coloured are left to the portable path.
//!
//! Safety: only [`Sides::new`] leads into this module, after asking the processor for all that it uses.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::forest;
use crate::graph::Graph;

/// The roads of one player. The box holds 15.
const ROADS: usize = 16;
const MAX_PLAYERS: usize = 8;
/// Sides and corners are numbered in 16 bits.
const MAX_SIDES: usize = 0x7f00;
/// The bytes in a register.
const WIDTH: usize = 32;
/// Each pair of things below is for the black end and then for the white end.
const BLACK: usize = 0;
const WHITE: usize = 1;

#[derive(Clone)]
pub struct Sides {
    ends: Vec<[End; 2]>,
    /// Whether a label needs its second byte.
    is_large: bool,
}

/// The black or the white end of a side.
#[derive(Clone, Copy)]
struct End {
    corner: u16,
    /// The corner's number among those of its colour. The last byte that is needed is never 255.
    label: [u8; 2],
}

/// One end of each road, in [`ROADS`] places for each player.
#[repr(align(32))]
struct Ends<const BYTES: usize> {
    /// Each byte of the corner's label.
    labels: [[u8; ROADS * MAX_PLAYERS]; BYTES],
    /// The corner's owner.
    owners: [u8; ROADS * MAX_PLAYERS],
}

/// For each end of each road, the places of the two roads that may follow. A negative place stands for none.
type Onward = [[__m256i; 2]; 2];

impl Sides {
    pub fn new(graph: &Graph) -> Option<Self> {
        let has_features = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        let is_white = graph.two_colors().filter(|_| has_features && graph.sides().len() <= MAX_SIDES)?;
        let mut counts = [0_u16; 2];
        let end = |(corner, &is_white): (u16, &bool)| {
            let count = &mut counts[usize::from(is_white)];
            *count += 1;
            End { corner, label: (*count - 1).to_le_bytes() }
        };
        let corners: Vec<_> = (0..).zip(&is_white).map(end).collect();
        let side = |&[a, b]: &[u32; 2]| {
            if is_white[a as usize] { [b, a] } else { [a, b] }.map(|end| corners[end as usize])
        };
        Some(Self {
            ends: graph.sides().iter().map(side).collect(),
            is_large: counts[BLACK].max(counts[WHITE]) > 255,
        })
    }

    /// Writes the length of each player, or gives `None` for a state that is bad or is left to the portable path.
    #[inline]
    pub fn lengths(&self, sides: &[i8], corners: &[i8], lengths: &mut [u32]) -> Option<()> {
        // SAFETY: `self` proves the features.
        unsafe {
            match self.is_large {
                true => self.lengths_with_avx2::<2>(sides, corners, lengths),
                false => self.lengths_with_avx2::<1>(sides, corners, lengths),
            }
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn lengths_with_avx2<const BYTES: usize>(
        &self,
        sides: &[i8],
        corners: &[i8],
        lengths: &mut [u32],
    ) -> Option<()> {
        let players = lengths.len();
        if players > MAX_PLAYERS || !are_owners(sides, players)? || !are_owners(corners, players)? {
            return None;
        }
        let mut list = [0; _];
        let count = list_roads(sides, &mut list)?;
        let side_ends = self.ends.get(..sides.len())?;
        let mut ends = [const { Ends::<BYTES> { labels: [[0; _]; _], owners: [0; _] } }; 2];
        // A byte for each player. A count in memory would have to wait for the store before it.
        let mut counts = 0_u64;
        for side in list[..count].iter().map(|&side| usize::from(side)) {
            let shift = sides[side] as usize % MAX_PLAYERS * 8;
            let place = ROADS / 8 * shift + (counts >> shift) as usize % ROADS;
            counts += 1 << shift;
            for (ends, end) in ends.iter_mut().zip(&side_ends[side]) {
                (0..BYTES).for_each(|byte| ends.labels[byte][place] = end.label[byte]);
                ends.owners[place] = corners[usize::from(end.corner)] as u8;
            }
        }
        if (counts + u64::from_le_bytes([0x7f - ROADS as u8; 8])) & u64::from_le_bytes([0x80; 8]) != 0 {
            return None;
        }
        let counts = counts.to_le_bytes();
        for (pair, lengths) in lengths.chunks_mut(2).enumerate() {
            let present =
                _mm256_cmpgt_epi8(halves(counts[2 * pair].into(), counts[2 * pair + 1].into()), places());
            let onward = [onward(&ends[BLACK], pair, present), onward(&ends[WHITE], pair, present)];
            let found = lengths_of_pair(&onward, present)?;
            lengths.iter_mut().zip(found).for_each(|(length, found)| *length = found);
        }
        Some(())
    }
}

/// Whether each owner is a player or -1, or `None` if the owners do not fill a register.
#[inline]
#[target_feature(enable = "avx2")]
fn are_owners(owners: &[i8], players: usize) -> Option<bool> {
    let raised = |owners: &[i8; WIDTH]| _mm256_add_epi8(load_owners(owners), splat(1));
    let mut highest = raised(owners.last_chunk()?);
    for owners in owners.as_chunks().0 {
        highest = _mm256_max_epu8(highest, raised(owners));
    }
    let excess = _mm256_subs_epu8(highest, splat(players));
    Some(_mm256_testz_si256(excess, excess) == 1)
}

/// Lists the sides that have roads and gives their count, unless they are too many.
#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn list_roads(sides: &[i8], list: &mut [u16; ROADS * MAX_PLAYERS + 2 * WIDTH]) -> Option<usize> {
    let mut count = 0;
    for start in (0..sides.len()).step_by(2 * WIDTH) {
        let mut built = built(sides, start) | built(sides, start + WIDTH) << WIDTH;
        let room = &mut list[count..][..2 * WIDTH];
        count = Some(count + built.count_ones() as usize).filter(|&count| count <= ROADS * MAX_PLAYERS)?;
        // Eight are written whether or not they are there, so that the end of this loop is easier to predict.
        for eight in room.as_chunks_mut::<8>().0 {
            for side in eight {
                *side = start as u16 + built.trailing_zeros() as u16;
                built &= built.wrapping_sub(1);
            }
            if built == 0 {
                break;
            }
        }
    }
    Some(count)
}

/// A bit for each of the [`WIDTH`] sides from `start` on that has a road. The last load reaches back.
#[inline]
#[target_feature(enable = "avx2")]
fn built(sides: &[i8], start: usize) -> u64 {
    let at = start.min(sides.len() - WIDTH);
    let empty = sides[at..].first_chunk().map_or(-1, |owners| _mm256_movemask_epi8(load_owners(owners)));
    u64::from(!empty as u32) >> (start - at)
}

/// The roads that may follow at one end of each road of two players.
#[inline]
#[target_feature(enable = "avx2")]
fn onward<const BYTES: usize>(ends: &Ends<BYTES>, pair: usize, present: __m256i) -> [__m256i; 2] {
    let of_pair = |bytes: &[u8; ROADS * MAX_PLAYERS]| load(bytes.as_chunks().0[pair]);
    // An empty place gets a label that no corner has. With one byte, the two are the same.
    let label = |byte: usize| _mm256_or_si256(of_pair(&ends.labels[byte]), not(present));
    let (low, high, owners) = (label(0), label(BYTES - 1), of_pair(&ends.owners));
    // How many places on, going round, the last other road at the same corner is.
    let mut distance = splat(0);
    macro_rules! compare {
        ($($step:literal)*) => {$(
            let same_low = _mm256_cmpeq_epi8(low, _mm256_alignr_epi8::<$step>(low, low));
            let same_high = _mm256_cmpeq_epi8(high, _mm256_alignr_epi8::<$step>(high, high));
            let found = _mm256_and_si256(_mm256_and_si256(same_low, same_high), splat($step));
            distance = _mm256_max_epu8(distance, found);
        )*};
    }
    compare!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

    let first = _mm256_and_si256(_mm256_add_epi8(places(), distance), splat(ROADS - 1));
    let second = _mm256_shuffle_epi8(first, first);
    let is_own = _mm256_cmpeq_epi8(owners, halves(2 * pair, 2 * pair + 1));
    let is_blocked = _mm256_andnot_si256(is_own, _mm256_cmpgt_epi8(owners, not(splat(0))));
    let or_none =
        |road| _mm256_or_si256(_mm256_or_si256(road, is_blocked), _mm256_cmpeq_epi8(road, places()));
    [or_none(first), or_none(second)]
}

#[inline]
#[target_feature(enable = "avx2,bmi1")]
fn lengths_of_pair(onward: &Onward, present: __m256i) -> Option<[u32; 2]> {
    let longest = walk(onward, present);
    let core = _mm256_cmpgt_epi8(_mm256_min_epu8(longest[BLACK], longest[WHITE]), splat(ROADS - 1));
    if _mm256_movemask_epi8(core) == 0 { Some(greatest(longest)) } else { with_rings(onward, present, core) }
}

/// For each end of each road, the longest trail that starts along the road toward that end. If a ring lies that way,
/// it is at least [`ROADS`].
#[inline]
#[target_feature(enable = "avx2")]
fn walk(onward: &Onward, present: __m256i) -> [__m256i; 2] {
    let one = _mm256_and_si256(present, splat(1));
    // Nothing follows a road that is not present, so it stays at 0.
    let or_none = |[first, second]: [__m256i; 2]| {
        [_mm256_or_si256(first, not(present)), _mm256_or_si256(second, not(present))]
    };
    let onward = [or_none(onward[BLACK]), or_none(onward[WHITE])];
    let mut longest = [one; 2];
    for _ in 0..ROADS / 2 {
        for (end, other) in [(WHITE, BLACK), (BLACK, WHITE)] {
            longest[end] = _mm256_add_epi8(one, best_onward(onward[end], longest[other]));
        }
    }
    longest
}

#[inline]
#[target_feature(enable = "avx2")]
fn best_onward([first, second]: [__m256i; 2], longest: __m256i) -> __m256i {
    _mm256_max_epu8(_mm256_shuffle_epi8(longest, first), _mm256_shuffle_epi8(longest, second))
}

/// The lengths of two players, given their roads that lie on or between rings, or `None` if those have a fork.
#[target_feature(enable = "avx2,bmi1")]
fn with_rings(onward: &Onward, present: __m256i, core: __m256i) -> Option<[u32; 2]> {
    let longest = walk(onward, _mm256_andnot_si256(core, present));
    let mut lengths = greatest(longest);
    let tails = [
        bytes(best_onward(onward[BLACK], longest[WHITE])),
        bytes(best_onward(onward[WHITE], longest[BLACK])),
    ];
    let mut next = [[0; WIDTH]; 2];
    for (next, &[first, second]) in next.iter_mut().zip(onward) {
        let (takes_first, takes_second) =
            (_mm256_shuffle_epi8(core, first), _mm256_shuffle_epi8(core, second));
        if _mm256_testz_si256(core, _mm256_and_si256(takes_first, takes_second)) == 0 {
            return None;
        }
        *next = bytes(_mm256_blendv_epi8(second, first, takes_first));
    }
    let mut unwalked = _mm256_movemask_epi8(core) as u32;
    while unwalked != 0 {
        let mut place = unwalked.trailing_zeros() as usize;
        let half = place / ROADS;
        let mut end = BLACK;
        let ring = std::iter::from_fn(|| {
            let tail = (unwalked >> place & 1 == 1).then_some(tails[end][place])?;
            unwalked ^= 1 << place;
            place = ROADS * half + usize::from(next[end][place]) % ROADS;
            end ^= 1;
            Some(tail)
        });
        lengths[half] = lengths[half].max(forest::with_ring(ring));
    }
    Some(lengths)
}

/// The greatest byte of each player.
#[inline]
#[target_feature(enable = "avx2")]
fn greatest([a, b]: [__m256i; 2]) -> [u32; 2] {
    let mut most = _mm256_max_epu8(a, b);
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<8>(most));
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<4>(most));
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<2>(most));
    most = _mm256_max_epu8(most, _mm256_bsrli_epi128::<1>(most));
    [bytes(most)[0].into(), bytes(most)[ROADS].into()]
}

/// Each road's place among its player's.
#[inline(always)]
fn places() -> __m256i {
    load(std::array::from_fn(|at| (at % ROADS) as u8))
}

/// One byte in all places of the first player, and another in those of the second.
#[inline]
#[target_feature(enable = "avx2")]
fn halves(first: usize, second: usize) -> __m256i {
    _mm256_set_m128i(_mm_set1_epi8(second as i8), _mm_set1_epi8(first as i8))
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(byte: usize) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}

#[inline]
#[target_feature(enable = "avx2")]
fn not(bits: __m256i) -> __m256i {
    _mm256_xor_si256(bits, _mm256_set1_epi8(-1))
}

#[inline(always)]
fn load(bytes: [u8; WIDTH]) -> __m256i {
    // SAFETY: the sizes are equal, and any bits are a vector.
    unsafe { transmute(bytes) }
}

#[inline(always)]
fn load_owners(owners: &[i8; WIDTH]) -> __m256i {
    // SAFETY: the sizes are equal, and any bits are a vector.
    unsafe { transmute(*owners) }
}

#[inline(always)]
fn bytes(vector: __m256i) -> [u8; WIDTH] {
    // SAFETY: the sizes are equal, and any bits are bytes.
    unsafe { transmute(vector) }
}
