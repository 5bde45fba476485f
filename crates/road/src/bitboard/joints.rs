//! Peeling and rings, for bitboards of any width.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use crate::island::Island;
use crate::limits::MAX_ROADS;
use crate::network::{NO_END, Network};

/// The choices multiply, and past this many forks the general search is quicker.
const MAX_FORKS: u32 = 8;

/// A player's corners, roads east and roads south, indexed by [`Kind`](crate::island::Kind).
pub type Owned<B> = [B; 3];

/// One or more bitboards.
pub trait Bits:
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
pub trait Word: Bits + Eq + From<u32> + Not<Output = Self> {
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
pub struct Joints<B> {
    pub east: B,
    pub west: B,
    pub upright: B,
}

impl<B: Bits> Joints<B> {
    /// Both ends of the roads that lead east and south from these corners.
    #[inline(always)]
    pub fn of_roads(east: B, south: B) -> Self {
        Self { east, west: east << 1, upright: south | south << B::ROW }
    }

    #[inline(always)]
    pub fn only_at(self, corners: B) -> Self {
        Self { east: self.east & corners, west: self.west & corners, upright: self.upright & corners }
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self {
            east: self.east ^ other.east,
            west: self.west ^ other.west,
            upright: self.upright ^ other.upright,
        }
    }

    #[inline(always)]
    pub fn corners(self) -> B {
        self.east | self.west | self.upright
    }

    #[inline(always)]
    pub fn forks(self) -> B {
        self.east & self.west & self.upright
    }

    /// One round of peeling: the corners where two roads met, and the roads that are left.
    #[inline(always)]
    pub fn peeled(self) -> (B, Self) {
        let passed = self.east & self.west | self.upright & (self.east | self.west);
        let kept = self.only_at(passed);
        (passed, Self::of_roads(kept.east & kept.west >> 1, kept.upright.tops() & kept.upright >> B::ROW))
    }
}

/// What peeling found. With a core, the length means nothing.
#[derive(Clone, Copy)]
pub struct Peeled<W> {
    /// The longest trail, not counting its first road.
    pub length: u8,
    pub core: Joints<W>,
}

/// The longest trail, not counting its first road, in joints that peel to a core. `peel` takes four sets of
/// joints at once, and `again` is this function.
#[inline(always)]
pub fn open_rings<W: Word>(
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
pub fn with_rings<W: Word>(
    joints: Joints<W>,
    core: Joints<W>,
    open_rings: impl Fn(Joints<W>, Joints<W>) -> u8,
) -> u8 {
    if has_few_forks(joints, core) { 1 + open_rings(joints, core) } else { network(joints).length() }
}

/// Whether trying the choices is quicker than the general search.
#[inline(always)]
pub fn has_few_forks<W: Word>(joints: Joints<W>, core: Joints<W>) -> bool {
    (joints.forks() & core.corners()).count() <= MAX_FORKS && core.corners().count() <= 24
}

/// The roads that have a joint, for the general search.
#[cold]
pub fn network<W: Word>(joints: Joints<W>) -> Network {
    let has = |word: W, bit: usize| word >> bit & W::from(1) != W::NONE;
    let tops = joints.upright.tops();
    let (east, south) = (joints.east | joints.west >> 1, tops | (joints.upright ^ tops) >> W::ROW);
    let mut network = Network::default();
    let mut ends_at = [[NO_END; 3]; 128];
    // A road leaves its first corner one way, and its second, `step` bits on, another.
    for (roads, step, [first, second]) in [(east, 1, [0, 1]), (south, W::ROW, [2, 2])] {
        for corner in (0..8 * size_of::<W>()).filter(|&corner| has(roads, corner)) {
            let Some(road) = network.add() else { break };
            ends_at[corner][first] = 2 * road;
            ends_at[corner + step][second] = 2 * road + 1;
        }
    }
    for corner in (0..8 * size_of::<W>()).filter(|&corner| has(joints.corners(), corner)) {
        network.join(ends_at[corner], |_, _| true);
    }
    network
}

/// Whether a player keeps to the limit on roads. The base island has no room for too many.
#[inline(always)]
pub fn is_within_limit<W: Word>([_, east, south]: Owned<W>) -> bool {
    W::ISLAND == Island::Base || (east.count() + south.count()) as usize <= MAX_ROADS
}
