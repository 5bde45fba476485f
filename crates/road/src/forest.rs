//! Everyone's length on any map in one pass, which is how a position is counted when no trail is wanted.
//!
//! Without rings, a network is a tree. Walk in from all its loose ends, and let each corner keep the longest trail
//! that has come to it. Once trails have come by all its roads but one, the longest goes on along that one:
//!
//! ```text
//!   o-->o-->o-->o-->o          3 and then 1 come to the fork, which makes a trail of 4,
//!               ^              and 3 goes on
//!               o
//! ```
//!
//! The walks wait in one queue for all players, so that no branch depends on the board.
//!
//! The corners that trails never leave lie on or between rings. This *core* is searched depth first, with the
//! trails that came to it as tails. A large core is left to the general search.

use crate::junctions::{Junctions, NONE};

/// With no more corners than this in everyone's cores together, searching everything is quick.
const MAX_CORE: usize = 32;

/// A corner, with those of its roads that are joined and that no trail has come by.
#[derive(Clone, Copy)]
struct Joint {
    /// The far corner of each such road, or else [`NONE`].
    onward: [u32; 3],
    count: u8,
    /// The longest trail that has come here.
    tail: u8,
    is_searched: bool,
}

/// A player's trail of some length that goes on along the road from one corner to another.
#[derive(Clone, Copy, Default)]
struct Step {
    player: u32,
    from: u32,
    to: u32,
    length: u8,
}

/// Writes the length of each player, which must be 0 before. It gives `None` if the core is too large.
pub fn lengths(junctions: &Junctions, roads: usize, lengths: &mut [u8]) -> Option<()> {
    // A road is walked at most once each way. A step is always written, and only sometimes counted.
    let mut queue = vec![Step::default(); 2 * roads + 1];
    let mut queued = 0;
    let joints = (0..).zip(&junctions.0).map(|(from, junction)| {
        let (first, second, third) = (junction.joins(0, 1), junction.joins(0, 2), junction.joins(1, 2));
        let mut joint = Joint { onward: [NONE; 3], count: 0, tail: 0, is_searched: false };
        for (slot, is_joined) in [first | second, first | third, second | third].into_iter().enumerate() {
            let end = &junction.slots[slot];
            queue[queued] = Step { player: end.player, from, to: end.far, length: 0 };
            queued += usize::from(!is_joined & (end.far != NONE));
            joint.onward[slot] = end.far | all_ones_if(!is_joined);
            joint.count += u8::from(is_joined);
        }
        joint
    });
    let mut joints: Vec<_> = joints.collect();

    let mut next = 0;
    while next < queued {
        let Step { player, from, to, length } = queue[next];
        next += 1;
        let joint = &mut joints[to as usize];
        let [a, b, c] = joint.onward;
        // A trail that comes by an end that is not joined stops, and changes nothing here.
        let is_joined = (a == from) | (b == from) | (c == from);
        let kept = all_ones_if(is_joined) as u8;
        let longest = &mut lengths[player as usize];
        *longest = (*longest).max(length + 1 + (joint.tail & kept));
        joint.tail = joint.tail.max((length + 1) & kept);
        joint.count -= u8::from(is_joined);
        let [a, b, c] = [a | all_ones_if(a == from), b | all_ones_if(b == from), c | all_ones_if(c == from)];
        joint.onward = [a, b, c];
        queue[queued] = Step { player, from: to, to: a & b & c, length: joint.tail };
        queued += usize::from(is_joined & (joint.count == 1));
    }

    let mut core = [0; MAX_CORE + 1];
    let mut size = 0;
    for (corner, joint) in (0..).zip(&joints) {
        *core.get_mut(size)? = corner;
        size += usize::from(joint.count > 1);
    }
    let core = core.get(..size).filter(|core| core.len() <= MAX_CORE)?;
    // A longest trail starts with a tail or at a fork, unless it is a bare ring.
    let is_start: [fn(&Joint) -> bool; 2] =
        [|joint| joint.count == 3 || joint.tail > 0, |joint| !joint.is_searched];
    for is_start in is_start {
        for &start in core {
            if is_start(&joints[start as usize]) {
                // The tail is used up, so a trail that comes round cannot leave by it.
                let tail = std::mem::take(&mut joints[start as usize].tail);
                let longest = &mut lengths[junctions.get(start).passer()? as usize];
                *longest = (*longest).max(tail + longest_from(&mut joints, NONE, start));
                joints[start as usize].tail = tail;
            }
        }
    }
    Some(())
}

fn all_ones_if(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

/// The longest trail from a corner of the core, over the roads that are left and then down a tail.
fn longest_from(joints: &mut [Joint], came_from: u32, corner: u32) -> u8 {
    let joint = &mut joints[corner as usize];
    let before = joint.onward;
    let mut longest = joint.tail;
    let left = before.map(|far| far | all_ones_if(far == came_from));
    joint.is_searched = true;
    let mut slots = (0..3).fold(0_u32, |slots, slot| slots | u32::from(left[slot] != NONE) << slot);
    while slots != 0 {
        let slot = slots.trailing_zeros() as usize;
        slots &= slots - 1;
        joints[corner as usize].onward = left;
        joints[corner as usize].onward[slot] = NONE;
        longest = longest.max(1 + longest_from(joints, corner, left[slot]));
    }
    joints[corner as usize].onward = before;
    longest
}
