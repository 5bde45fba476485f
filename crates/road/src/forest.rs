//! Everyone's length on any map in one pass, which is how a position is counted when no trail is wanted.
//!
//! A *joint* is a corner at which a trail may go on from one road to another. At most three roads meet at a corner,
//! so all the roads of a joint are one player's. Any other end of a road is *loose*.
//!
//! Without rings, a network is a tree. Walk in from all its loose ends, and let each joint keep the longest trail
//! that has come to it. Once trails have come by all its roads but one, the longest goes on along that one:
//!
//! ```text
//!   o-->o-->o-->o-->o          3 and then 1 come to the fork, which makes a trail of 4,
//!               ^              and 3 goes on
//!               o
//! ```
//!
//! A joint keeps only the XOR of the far ends of its unwalked roads, which is the far end itself once one is left.
//! The walks wait in one queue for all players, so that no branch depends on the board.
//!
//! The joints that trails never leave lie on or between rings. This is the *core*, and the trails that came to it
//! are its *tails*. Plain rings take one walk round each. A core with forks is searched depth first, and a large
//! one is left to the general search.

use std::hint::select_unpredictable;

use crate::limits::MAX_ROADS;

/// In the place of a joint, this stands for a loose end. Joints are numbered from 1.
pub const LOOSE: u32 = 0;

/// With no more roads than this in everyone's cores together, searching everything is quick.
const MAX_CORE: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct Road {
    pub player: u32,
    /// The joint at each end, or [`LOOSE`].
    pub ends: [u32; 2],
}

/// A joint, with those of its roads that no trail has come by.
#[derive(Clone, Copy, Default)]
struct Joint {
    /// The XOR of the far ends of those roads.
    far: u32,
    count: u8,
    /// The longest trail that has come here.
    tail: u8,
}

/// A player's trail that has come along the road from one joint to another.
#[derive(Clone, Copy, Default)]
struct Step {
    player: u32,
    from: u32,
    to: u32,
    length: u32,
}

/// Writes the length of each player. The joints' numbers go up to `last_joint`. It gives `None` if a player has too
/// many roads, or if the core is too large.
pub fn lengths(roads: &[Road], last_joint: usize, lengths: &mut [u32]) -> Option<()> {
    if roads.len() > MAX_ROADS {
        lengths.fill(0);
        roads.iter().for_each(|road| lengths[road.player as usize] += 1);
        lengths.iter().all(|&count| count as usize <= MAX_ROADS).then_some(())?;
    }
    lengths.fill(0);
    let mut joints = vec![Joint::default(); last_joint + 1];
    // Each road and each joint starts at most one step. A step is always written, and only sometimes counted.
    let mut queue = vec![Step::default(); 2 * roads.len() + 1];
    let mut queued = 0;
    let mut unwalked = 0_u32;
    for &Road { player, ends: [a, b] } in roads {
        for (near, far) in [(a, b), (b, a)] {
            let joint = &mut joints[near as usize];
            joint.far ^= far;
            joint.count = joint.count.wrapping_add(1);
            unwalked += u32::from((joint.count == 2) & (near != LOOSE));
        }
        lengths[player as usize] = 1;
        queue[queued] = Step { player, from: LOOSE, to: a | b, length: 1 };
        queued += usize::from((a == LOOSE) != (b == LOOSE));
    }
    joints[LOOSE as usize] = Joint::default();

    let mut next = 0;
    while next < queued {
        let Step { player, from, to, length } = queue[next];
        next += 1;
        let joint = &mut joints[to as usize];
        let longest = &mut lengths[player as usize];
        *longest = (*longest).max(length + u32::from(joint.tail));
        *joint = Joint { far: joint.far ^ from, count: joint.count - 1, tail: joint.tail.max(length as u8) };
        queue[queued] = Step { player, from: to, to: joint.far, length: u32::from(joint.tail) + 1 };
        // If the last road has a loose end, its trail is in the queue already.
        queued += usize::from((joint.count == 1) & (joint.far != LOOSE));
        unwalked -= u32::from(joint.count == 1);
    }
    if unwalked == 0 { Some(()) } else { search_core(roads, &mut joints, lengths) }
}

fn search_core(roads: &[Road], joints: &mut [Joint], lengths: &mut [u32]) -> Option<()> {
    let mut core = [Road::default(); MAX_CORE + 1];
    let mut size = 0;
    let mut has_fork = false;
    for road in roads {
        let [a, b] = road.ends.map(|end| joints[end as usize].count);
        *core.get_mut(size)? = *road;
        size += usize::from((a > 1) & (b > 1));
        has_fork |= (a == 3) | (b == 3);
    }
    let core = core.get(..size).filter(|core| core.len() <= MAX_CORE)?;
    let arcs = has_fork.then(|| Arcs::new(core, joints));
    for (index, road) in core.iter().enumerate() {
        let length = match &arcs {
            Some(arcs) => arcs.longest_from(2 * index).max(arcs.longest_from(2 * index + 1)),
            None => walk_ring(joints, road.ends),
        };
        lengths[road.player as usize] = lengths[road.player as usize].max(length);
    }
    Some(())
}

/// The longest trail that uses the plain ring with this road, or 0 if that ring has been walked before.
fn walk_ring(joints: &mut [Joint], [mut from, mut at]: [u32; 2]) -> u32 {
    with_ring(std::iter::from_fn(|| {
        let joint = Some(&mut joints[at as usize]).filter(|joint| joint.count == 2)?;
        joint.count = 0;
        (from, at) = (at, joint.far ^ from);
        Some(joint.tail)
    }))
}

/// The longest trail that uses a plain ring, given the tail at each of its corners in order.
///
/// A trail comes in by a tail and goes all the way round, or leaves by another tail. If the two are at the places
/// `i < j`, the ways between them have `j - i` roads and `size - (j - i)`.
#[inline]
pub fn with_ring(tails: impl Iterator<Item = u8>) -> u32 {
    let [mut forward, mut backward] = [i32::MIN / 2; 2];
    let [mut between, mut around] = [0; 2];
    let mut size = 0;
    for tail in tails.map(i32::from) {
        between = between.max(forward + tail + size);
        around = around.max(backward + tail - size).max(tail);
        forward = forward.max(tail - size);
        backward = backward.max(tail + size);
        size += 1;
    }
    between.max(around + size) as u32
}

/// The roads of a core in both directions: the arc `2r + e` runs along road `r` to its end `e`.
struct Arcs {
    /// For each arc, a bit for each that may follow it.
    onward: [u64; 2 * MAX_CORE],
    /// For each arc, the tail at the joint that it leads to.
    tails: [u8; 2 * MAX_CORE],
}

impl Arcs {
    fn new(core: &[Road], joints: &[Joint]) -> Self {
        let mut arcs = Self { onward: [0; _], tails: [0; _] };
        let heads = || core.iter().flat_map(|road| road.ends).enumerate();
        for (arc, head) in heads() {
            arcs.tails[arc] = joints[head as usize].tail;
            arcs.onward[arc] =
                heads().fold(0, |onward, (other, at)| onward | u64::from(at == head) << (other ^ 1));
        }
        arcs
    }

    /// The longest trail whose first road in the core is this arc.
    fn longest_from(&self, arc: usize) -> u32 {
        u32::from(self.tails[arc ^ 1]) + self.extend(arc, 0, self.onward[arc ^ 1])
    }

    /// The longest way on along an arc, over unused roads and then down a tail. The arcs in `home` leave the joint at
    /// which the trail started, whose tail is used up.
    fn extend(&self, arc: usize, used: u64, home: u64) -> u32 {
        let used = used | 0b11 << (arc & !1);
        let mut longest = select_unpredictable(self.onward[arc] == home, 0, self.tails[arc].into());
        let mut onward = self.onward[arc] & !used;
        while onward != 0 {
            longest = longest.max(self.extend(onward.trailing_zeros() as usize, used, home));
            onward &= onward - 1;
        }
        1 + longest
    }
}
