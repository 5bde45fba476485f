//! From arrays of owners to the roads of a [`forest`], in ordinary registers.

use crate::forest::{self, LOOSE, Road};
use crate::graph::Graph;
use crate::limits::MAX_ROADS;

/// One end of a side.
#[derive(Clone, Copy)]
struct End {
    corner: u32,
    /// The corner's number as a joint, or [`LOOSE`] if no other side meets there.
    joint: u32,
    /// The other sides at the corner. If there are fewer than two, one side fills the places.
    others: [u32; 2],
}

/// What meets each side of a map at its two ends.
#[derive(Clone)]
pub struct Neighbours(Vec<[End; 2]>);

impl Neighbours {
    pub fn new(graph: &Graph) -> Self {
        let end = |side: u32, corner: u32| {
            let mut others = graph.around(corner).iter().map(|link| link.side).filter(|&other| other != side);
            match others.next() {
                Some(first) => {
                    End { corner, joint: corner + 1, others: [first, others.next().unwrap_or(first)] }
                }
                None => End { corner, joint: LOOSE, others: [side; 2] },
            }
        };
        Self((0..).zip(graph.sides()).map(|(side, ends)| ends.map(|corner| end(side, corner))).collect())
    }

    /// See [`Tables::lengths`](super::Tables::lengths).
    pub fn lengths(&self, sides: &[i8], corners: &[i8], lengths: &mut [u32]) -> Option<()> {
        let highest =
            |owners: &[i8]| owners.iter().fold(0, |most, owner| most.max(owner.wrapping_add(1) as u8));
        if usize::from(highest(sides).max(highest(corners))) > lengths.len() {
            return None;
        }
        let mut roads = Vec::with_capacity(MAX_ROADS);
        for (chunk, owners) in sides.chunks(64).enumerate() {
            let mut built = built(owners);
            while built != 0 {
                let side = 64 * chunk + built.trailing_zeros() as usize;
                built &= built - 1;
                let player = sides[side];
                // A product is 0 if either factor is. Comparisons would become branches that depend on the board.
                let difference = |owner: i8| i32::from(owner) - i32::from(player);
                let joint = |End { corner, joint, others: [a, b] }| {
                    let owner = corners[corner as usize];
                    let no_road = difference(sides[a as usize]) * difference(sides[b as usize]);
                    let opponent = difference(owner) * (i32::from(owner) + 1);
                    joint * u32::from(no_road | opponent == 0)
                };
                let [first, second] = self.0[side];
                roads.push(Road { player: player as u32, ends: [joint(first), joint(second)] });
            }
        }
        forest::lengths(&roads, corners.len(), lengths)
    }
}

/// A bit for each of up to 64 owners who is a player.
#[inline]
fn built(owners: &[i8]) -> u64 {
    // The product has the highest bit of each of eight bytes in its highest byte.
    let of_eight = |owners: &[i8; 8]| {
        let bytes = u64::from_le_bytes(owners.map(i8::cast_unsigned));
        (!bytes & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56
    };
    let (eights, rest) = owners.as_chunks();
    let last = rest.iter().rfold(0, |bits, &owner| bits << 1 | u64::from(owner >= 0));
    eights.iter().rfold(last, |bits, owners| bits << 8 | of_eight(owners))
}
