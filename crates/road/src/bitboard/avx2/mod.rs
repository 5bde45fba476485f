//! Bitboards from bytes, with AVX2. Shuffles lay the bytes of a board out in the order of a bitboard's bits, and
//! then one comparison finds a player's pieces on 32 cells.
//!
//! Safety: every intrinsic here needs AVX2 and nothing else. Only [`Avx2::new`] leads into this module, after
//! asking the processor. Loads go through slices of the right size.
#![allow(unsafe_code)]

mod lanes;
mod wide;

use std::arch::x86_64::*;
use std::mem::transmute;

use self::lanes::{Four, Lanes};
use self::wide::Wide;
use super::batch::{Batch, Kernel};
use super::group::{Group, USUAL_PLAYERS};
use super::joints::{Owned, Word, is_within_limit};
use crate::island::{Chart, EMPTY, Island, Kind, Spot};
use crate::lengths::Lengths;

/// Fills a lane that has no player.
const NOBODY: u8 = b'@';
/// The bit in which a small letter differs from its capital. `_` is without it, as a capital is.
const SMALL: u8 = 0x20;
/// The bits in the widest bitboard.
const BITS: usize = 128;
/// In a shuffle, this selects no byte.
const NO_BYTE: u8 = 0x80;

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
    pub fn lengths(self, island: Island, text: &[u8]) -> Option<Lengths> {
        // SAFETY: `self` proves the features.
        unsafe {
            match island {
                Island::Base => lengths_of_text::<u64, 2>(text),
                Island::Extended => lengths_of_text::<u128, 4>(text),
            }
        }
    }

    pub fn kernel(self) -> Kernel {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn count(batch: &mut Batch) {
            batch.count::<Lanes>();
        }
        // SAFETY: `self` proves the features.
        unsafe { Kernel { push: |batch, text| push(batch, text), count: |batch| count(batch) } }
    }

    /// The shuffles for arrays whose items stand for these spots.
    pub fn shuffles(self, sides: &[Spot], corners: &[Spot]) -> Shuffles {
        let mut shuffles = Shuffles([[[NO_BYTE; BITS]; 7]; 3]);
        for spots in [sides, corners] {
            for (index, spot) in spots.iter().enumerate() {
                let start = window_start(index / 16, spots.len());
                shuffles.0[spot.kind as usize][index / 16][usize::from(spot.bit)] = (index - start) as u8;
            }
        }
        shuffles
    }
}

/// For corners, roads east and roads south: the byte for each bit of a bitboard, in `N` registers.
type Planes<const N: usize> = [[__m256i; N]; 3];

/// An island's bitboard, and what differs between the islands.
trait Shape: Word + Into<u128> {
    const CHART: &Chart = Self::ISLAND.chart();
    /// Unlike the chart, this is known to the compiler in every crate.
    const SIZE: usize = Self::CHART.size;
    const GATHER: &Gather = &Gather::new(Self::CHART);
    const SIDES: usize;
    const CORNERS: usize;

    type Four: Four<Word = Self>;
}

impl Shape for u64 {
    const SIDES: usize = 72;
    const CORNERS: usize = 54;

    type Four = Lanes;
}

impl Shape for u128 {
    const SIDES: usize = 109;
    const CORNERS: usize = 80;

    type Four = Wide;
}

/// The lengths of four players, or `None` if one has too many roads.
#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn lengths_of_four<W: Shape>(pieces: &[Owned<W>; 4], buildings: W) -> Option<[u8; 4]> {
    pieces.iter().all(|&owned| is_within_limit(owned)).then(|| lanes::lengths::<W::Four>(pieces, buildings))
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn lengths_of_text<W: Shape, const N: usize>(text: &[u8]) -> Option<Lengths> {
    let mut lengths = Lengths::default();
    groups_of_text::<W, N>(text, |group, _| {
        lengths_of_four(&group.pieces, group.buildings).map(|found| group.record(found, &mut lengths))
    })?;
    Some(lengths)
}

/// Gives the players on tidy text four at a time, with whether they are the last.
#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn groups_of_text<W: Shape, const N: usize>(
    text: &[u8],
    mut each: impl FnMut(&Group<W>, bool) -> Option<()>,
) -> Option<()> {
    let text = text.get(..W::SIZE)?;
    if !is_tidy::<W>(text) {
        return None;
    }
    let planes = planes_of_text::<N>(text, W::GATHER);
    let mut unseen: Owned<W> =
        matching(&planes, |bytes| _mm256_cmpgt_epi8(_mm256_set1_epi8(EMPTY as i8), bytes));
    let buildings = unseen[Kind::Corner as usize];
    let mut group = Group { pieces: [[W::NONE; 3]; 4], buildings, letters: USUAL_PLAYERS };
    loop {
        for (pieces, letter) in group.pieces.iter_mut().zip(group.letters) {
            *pieces = pieces_of(&planes, letter, &mut unseen);
        }
        let is_last = unseen[0] | unseen[1] | unseen[2] == W::NONE;
        each(&group, is_last)?;
        if is_last {
            return Some(());
        }
        group.letters = next_players(&planes, unseen);
    }
}

/// Adds the board of the base island that `text` starts with, unless it is not tidy.
#[inline(never)]
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub fn push(batch: &mut Batch, text: &[u8]) -> Option<()> {
    groups_of_text::<u64, 2>(text, |group, is_last| {
        batch.push(group, is_last);
        Some(())
    })
}

#[inline]
#[target_feature(enable = "avx2")]
fn load(bytes: &[u8], at: usize) -> __m256i {
    // SAFETY: the slice is 32 bytes long, and the load needs no alignment.
    unsafe { _mm256_loadu_si256(bytes[at..at + 32].as_ptr().cast()) }
}

/// Whether each byte is as on the empty board, or a letter on a cell.
#[inline]
#[target_feature(enable = "avx2")]
fn is_tidy<W: Shape>(text: &[u8]) -> bool {
    let mut tidy = _mm256_set1_epi8(-1);
    for block in 0..W::SIZE.div_ceil(32) {
        let at = (32 * block).min(W::SIZE - 32);
        let bytes = load(text, at);
        let empty = load(&W::CHART.empty, at);
        let small = _mm256_or_si256(bytes, _mm256_set1_epi8(SMALL as i8));
        let from_a = _mm256_add_epi8(small, _mm256_set1_epi8(i8::MIN.wrapping_sub(b'a' as i8)));
        let letter = _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MIN + 26), from_a);
        let cell = _mm256_cmpeq_epi8(empty, _mm256_set1_epi8(EMPTY as i8));
        let fits = _mm256_or_si256(_mm256_cmpeq_epi8(bytes, empty), _mm256_and_si256(letter, cell));
        tidy = _mm256_and_si256(tidy, fits);
    }
    _mm256_movemask_epi8(tidy) == -1
}

/// A shuffle reaches 16 bytes, so each 16 bytes of a plane are put together from four windows on the text.
struct Gather {
    windows: [[usize; 4]; BITS / 16],
    /// By kind and window.
    shuffles: [[[u8; BITS]; 4]; 3],
    /// By kind: `_` for the bits that are no cell.
    padding: [[u8; BITS]; 3],
}

impl Gather {
    const fn new(chart: &Chart) -> Self {
        let last = chart.size - 16;
        let mut gather = Self {
            windows: [[last; 4]; BITS / 16],
            shuffles: [[[NO_BYTE; BITS]; 4]; 3],
            padding: [[EMPTY; BITS]; 3],
        };
        let mut at = 0;
        while at < chart.size {
            let kind = chart.spots[at].kind as usize;
            let bit = chart.spots[at].bit as usize;
            if kind != Kind::LineEnd as usize {
                let windows = &mut gather.windows[bit / 16];
                let mut window = 0;
                while windows[window] + 16 <= at {
                    window += 1;
                }
                if at < windows[window] {
                    windows[window] = at;
                }
                gather.shuffles[kind][window][bit] = (at - windows[window]) as u8;
                gather.padding[kind][bit] = 0;
            }
            at += 1;
        }
        gather
    }
}

/// The planes of tidy text, in capitals.
#[inline]
#[target_feature(enable = "avx2")]
fn planes_of_text<const N: usize>(text: &[u8], gather: &Gather) -> Planes<N> {
    let mut planes = [[_mm256_setzero_si256(); N]; 3];
    for part in 0..N {
        for (plane, padding) in planes.iter_mut().zip(&gather.padding) {
            plane[part] = load(padding, 32 * part);
        }
        for window in 0..4 {
            let half = |half: usize| text[gather.windows[2 * part + half][window]..][..16].as_ptr().cast();
            // SAFETY: both slices are 16 bytes long, and the load needs no alignment.
            let bytes = unsafe { _mm256_loadu2_m128i(half(1), half(0)) };
            for (plane, shuffles) in planes.iter_mut().zip(&gather.shuffles) {
                let chosen = _mm256_shuffle_epi8(bytes, load(&shuffles[window], 32 * part));
                plane[part] = _mm256_or_si256(plane[part], chosen);
            }
        }
        for plane in &mut planes {
            plane[part] = _mm256_andnot_si256(_mm256_set1_epi8(SMALL as i8), plane[part]);
        }
    }
    planes
}

#[inline]
#[target_feature(enable = "avx2")]
fn matching<W: Word, const N: usize>(planes: &Planes<N>, test: impl Fn(__m256i) -> __m256i) -> Owned<W> {
    let mut words = [W::NONE; 3];
    for (word, plane) in words.iter_mut().zip(planes) {
        for (part, &bytes) in plane.iter().enumerate() {
            *word = *word | W::from(_mm256_movemask_epi8(test(bytes)) as u32) << (32 * part);
        }
    }
    words
}

/// A player's pieces, which are struck from `unseen`.
#[inline]
#[target_feature(enable = "avx2")]
fn pieces_of<W: Word, const N: usize>(planes: &Planes<N>, letter: u8, unseen: &mut Owned<W>) -> Owned<W> {
    let pieces: Owned<W> = matching(planes, |bytes| _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(letter as i8)));
    for (unseen, &seen) in unseen.iter_mut().zip(&pieces) {
        *unseen = *unseen & !seen;
    }
    pieces
}

/// Up to four of the players whose pieces are unseen.
#[inline]
#[target_feature(enable = "avx2")]
fn next_players<W: Shape, const N: usize>(planes: &Planes<N>, mut unseen: Owned<W>) -> [u8; 4] {
    let mut letters = [NOBODY; 4];
    for letter in &mut letters {
        let Some(kind) = unseen.iter().position(|&bits| bits != W::NONE) else { break };
        let bit = unseen[kind].into().trailing_zeros() as usize;
        // SAFETY: the sizes are equal, and any bits are bytes.
        let bytes: [u8; 32] = unsafe { transmute(planes[kind][bit / 32 % N]) };
        *letter = bytes[bit % 32];
        pieces_of(planes, *letter, &mut unseen);
    }
    letters
}

/// Shuffles that make planes of a program's arrays, by kind and by window of 16 items. Only [`Avx2`] makes them.
#[derive(Clone)]
#[repr(align(32))]
pub struct Shuffles([[[u8; BITS]; 7]; 3]);

/// The last window reaches back, so that it ends with its array.
fn window_start(window: usize, items: usize) -> usize {
    (16 * window).min(items - 16)
}

impl Shuffles {
    #[inline]
    pub fn lengths(&self, island: Island, sides: &[i8], corners: &[i8], lengths: &mut [u32]) -> Option<()> {
        // SAFETY: `self` proves the features.
        unsafe {
            match island {
                Island::Base => self.lengths_of_owners::<u64, 2>(sides, corners, lengths),
                Island::Extended => self.lengths_of_owners::<u128, 4>(sides, corners, lengths),
            }
        }
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn lengths_of_owners<W: Shape, const N: usize>(
        &self,
        sides: &[i8],
        corners: &[i8],
        lengths: &mut [u32],
    ) -> Option<()> {
        let sides = sides.get(..W::SIDES)?;
        let corners = corners.get(..W::CORNERS)?;
        let planes: Planes<N> = [
            self.plane(Kind::Corner, corners),
            self.plane(Kind::East, sides),
            self.plane(Kind::South, sides),
        ];
        let highest = planes.as_flattened().iter().fold(planes[0][0], |a, &b| _mm256_max_epu8(a, b));
        let excess = _mm256_subs_epu8(highest, _mm256_set1_epi8(lengths.len() as i8));
        if _mm256_testz_si256(excess, excess) == 0 {
            return None;
        }
        let [buildings, ..] = matching(&planes, |bytes| _mm256_cmpgt_epi8(bytes, _mm256_setzero_si256()));
        for (group, lengths) in lengths.chunks_mut(4).enumerate() {
            let mut pieces = [[W::NONE; 3]; 4];
            for (lane, pieces) in pieces.iter_mut().enumerate() {
                let byte = _mm256_set1_epi8((4 * group + lane + 1) as i8);
                *pieces = matching(&planes, |bytes| _mm256_cmpeq_epi8(bytes, byte));
            }
            let found = lengths_of_four::<W>(&pieces, buildings)?;
            lengths.iter_mut().zip(found).for_each(|(length, found)| *length = found.into());
        }
        Some(())
    }

    /// A plane holds each owner plus one, so that an empty cell and no cell are both 0.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn plane<const N: usize>(&self, kind: Kind, owners: &[i8]) -> [__m256i; N] {
        let mut plane = [_mm256_setzero_si256(); N];
        for window in 0..owners.len().div_ceil(16) {
            let items = &owners[window_start(window, owners.len())..][..16];
            // SAFETY: the slice is 16 bytes long, and the load needs no alignment.
            let items = _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(items.as_ptr().cast()) });
            let bytes = _mm256_add_epi8(items, _mm256_set1_epi8(1));
            for (part, plane) in plane.iter_mut().enumerate() {
                let chosen = _mm256_shuffle_epi8(bytes, load(&self.0[kind as usize][window], 32 * part));
                *plane = _mm256_or_si256(*plane, chosen);
            }
        }
        plane
    }
}
