//! The tuned path for board text.
//!
//! The corners of an island are the bits of a word, one zigzag after another, so that a step east is a shift by
//! one and a step south a shift by a row. A player is then three words: the corners at which a road end joins
//! from the east, from the west, and upright.
//!
//! **Peeling.** Without rings, the longest trail is the diameter of a forest. Take off every road that has a
//! loose end, all at once, and the longest trail loses one road at each of its ends:
//!
//! ```text
//!   o--o--o--o--o--o        o--o--o--o          o--o
//!         |            →                   →              2 + 2 + 1 = 5
//!         o
//! ```
//!
//! That takes half as many rounds as the trail has roads, a dozen instructions each, and with vector registers
//! serves four players at once.
//!
//! **Rings** are what peeling leaves: the *core*. A trail passes a fork at most once, so one of the fork's three
//! ends can be unjoined without harming it. Trying each choice at a fork of the core opens the rings, and the
//! choices are peeled side by side just as players are. A core with many forks goes to the general search.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
#[cfg(test)]
mod tests;

use std::ops::{BitAnd, BitOr, BitXor, Shl, Shr};

use crate::{Board, Island, Lengths};

/// The choices multiply, and past this many forks the general search is quicker.
const MAX_FORKS: u32 = 8;

/// The lengths on the board that `text` starts with, or `None` unless it is tidy: upper case, without spaces,
/// with LF between its lines. What follows its last cell is not looked at.
#[inline]
pub fn lengths(island: Island, text: &[u8]) -> Option<Lengths> {
    #[cfg(target_arch = "x86_64")]
    if island == Island::Base
        && let Some(avx2) = avx2::Avx2::new()
    {
        return avx2.lengths(text);
    }
    portable::lengths(island, text)
}

/// One or more bitboards.
trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const ISLAND: Island;
    const ROW: usize = Self::ISLAND.chart().row;

    /// Those of these corners whose upright leads south.
    fn tops(self) -> Self;
}

/// A single bitboard.
trait Word: Bits + Eq + From<bool> {
    const NONE: Self;

    fn count(self) -> u32;
    fn lowest(self) -> Self;
}

macro_rules! word {
    ($word:ty, $island:expr) => {
        impl Bits for $word {
            const ISLAND: Island = $island;

            fn tops(self) -> Self {
                self & (Self::MAX / 3)
            }
        }

        impl Word for $word {
            const NONE: Self = 0;

            fn count(self) -> u32 {
                self.count_ones()
            }

            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }
        }
    };
}

word!(u64, Island::Base);
word!(u128, Island::Extended);

/// The corners at which a player has a road end that a trail may pass, by the way that the road leaves.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Joints<B> {
    east: B,
    west: B,
    upright: B,
}

impl<B: Bits> Joints<B> {
    /// Both ends of the roads that lead east and south from these corners.
    #[inline(always)]
    fn of_roads(east: B, south: B) -> Self {
        Self { east, west: east << 1, upright: south | south << B::ROW }
    }

    #[inline(always)]
    fn only_at(self, corners: B) -> Self {
        Self { east: self.east & corners, west: self.west & corners, upright: self.upright & corners }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self {
            east: self.east ^ other.east,
            west: self.west ^ other.west,
            upright: self.upright ^ other.upright,
        }
    }

    #[inline(always)]
    fn corners(self) -> B {
        self.east | self.west | self.upright
    }

    #[inline(always)]
    fn forks(self) -> B {
        self.east & self.west & self.upright
    }

    /// One round of peeling: the corners where two roads met, and the roads that are left.
    #[inline(always)]
    fn peeled(self) -> (B, Self) {
        let passed = self.east & self.west | self.upright & (self.east | self.west);
        let kept = self.only_at(passed);
        (passed, Self::of_roads(kept.east & kept.west >> 1, kept.upright.tops() & kept.upright >> B::ROW))
    }
}

/// What peeling found. With a core, the length means nothing.
#[derive(Clone, Copy)]
struct Peeled<W> {
    /// The longest trail, not counting its first road.
    length: u8,
    core: Joints<W>,
}

/// The longest trail, not counting its first road, in joints that peel to a core. `peel` takes four sets of
/// joints at once, and `again` is this function.
#[inline(always)]
fn open_rings<W: Word>(
    joints: Joints<W>,
    core: Joints<W>,
    peel: impl Fn([Joints<W>; 4]) -> [Peeled<W>; 4],
    again: impl Fn(Joints<W>, Joints<W>) -> u8,
) -> u8 {
    let nothing = joints.only_at(W::NONE);
    let best_of = |choices: [Joints<W>; 4]| {
        let peeled = peel(choices);
        let length = |i: usize| match peeled[i] {
            Peeled { length, core } if core == nothing => length,
            Peeled { core, .. } => again(choices[i], core),
        };
        length(0).max(length(1)).max(length(2)).max(length(3))
    };
    if core.forks() != W::NONE {
        let at = core.forks().lowest();
        let ends = [
            Joints { east: at, ..nothing },
            Joints { west: at, ..nothing },
            Joints { upright: at, ..nothing },
        ];
        return best_of([joints.without(ends[0]), joints.without(ends[1]), joints.without(ends[2]), nothing]);
    }

    // The core is plain rings. A trail that uses one comes in by a tail and turns left or right; unjoining a
    // tail gains nothing. A ring without a tail may be opened anywhere.
    let tails = joints.forks() & core.corners();
    let mut forks = if tails == W::NONE { core.corners().lowest() } else { tails };
    let mut next_two = || {
        let at = forks.lowest();
        forks = forks ^ at;
        let ring = core.only_at(at);
        let first = Joints { east: ring.east, west: ring.west & ring.upright, ..nothing };
        let choices = [joints.without(first), joints.without(ring.without(first))];
        (if at == W::NONE { [nothing; 2] } else { choices }, forks)
    };
    let mut best = 0;
    loop {
        let (([a, b], _), ([c, d], left)) = (next_two(), next_two());
        best = best.max(best_of([a, b, c, d]));
        if left == W::NONE {
            return best;
        }
    }
}

/// The length of a player whose joints peel to a core.
#[inline(always)]
fn with_rings<W: Word>(
    text: &[u8],
    letter: u8,
    joints: Joints<W>,
    core: Joints<W>,
    open_rings: impl Fn(Joints<W>, Joints<W>) -> u8,
) -> u8 {
    if (joints.forks() & core.corners()).count() <= MAX_FORKS && core.corners().count() <= 24 {
        1 + open_rings(joints, core)
    } else {
        Board::from_tidy(W::ISLAND, text).network(letter).0.length()
    }
}
