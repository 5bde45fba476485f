//! Pieces on any map, kept only as far as their lengths need. It is a lighter [`Layout`](crate::layout::Layout),
//! which takes the same pieces but cannot say why it refuses one.

use std::hint::select_unpredictable;

use crate::forest::{self, LOOSE, Road};
use crate::junctions::{Occupant, Way};

/// A word has two bits for each player: one for their roads, and the next for their ships.
pub const MAX_PLAYERS: usize = 32;
/// Room for so many corners, and as many roads, is made at once.
const USUAL_SIZE: usize = 64;

#[derive(Clone, Copy, Default)]
struct Corner {
    /// The far corner of each road here, plus one, in 16 bits each.
    far: u64,
    /// The bits of the pieces that end here.
    ends: u64,
    /// The bits of the pieces from which a trail may go on here.
    joined: u64,
    is_occupied: bool,
}

/// Players are numbered below [`MAX_PLAYERS`], and corners below 65,535.
#[derive(Default)]
pub struct Tally {
    corners: Vec<Corner>,
    /// Until the end, each has its bit's number in place of the player, and its corners in place of joints.
    roads: Vec<Road>,
    /// Each building and knight, with its corner.
    occupants: Vec<(u32, Occupant)>,
}

impl Tally {
    #[inline]
    pub fn reserve(&mut self) {
        self.make_room(USUAL_SIZE as u32 - 1);
        self.roads.reserve(USUAL_SIZE.saturating_sub(self.roads.len()));
        self.occupants.reserve(USUAL_SIZE.saturating_sub(self.occupants.len()));
    }

    #[inline(always)]
    fn make_room(&mut self, corner: u32) {
        if corner as usize >= self.corners.len() {
            self.corners.resize((corner as usize + 1).max(2 * self.corners.len()), Corner::default());
        }
    }

    #[inline(always)]
    pub fn lay(&mut self, player: u32, way: Way, [a, b]: [u32; 2]) -> Option<()> {
        let bit = 2 * player + u32::from(way == Way::Ship);
        self.make_room(a.max(b));
        let corners = &mut self.corners[..];
        // A side from a corner to itself is found taken at its second end.
        for (near, far) in [(a, b), (b, a)] {
            let corner = &mut corners[near as usize];
            let far = far as u16 + 1;
            if corner.far >> 32 != 0 || corner.far as u16 == far || (corner.far >> 16) as u16 == far {
                return None;
            }
            corner.far = corner.far << 16 | u64::from(far);
            corner.joined |= corner.ends & 1 << bit;
            corner.ends |= 1 << bit;
        }
        self.roads.push(Road { player: bit, ends: [a, b] });
        Some(())
    }

    #[inline]
    pub fn occupy(&mut self, corner: u32, occupant: Occupant) -> Option<()> {
        self.make_room(corner);
        self.occupants.push((corner, occupant));
        (!std::mem::replace(&mut self.corners[corner as usize].is_occupied, true)).then_some(())
    }

    /// The length of each player, or `None` if one has too many roads or the rings are too many.
    pub fn lengths(&mut self) -> Option<[u32; MAX_PLAYERS]> {
        for &(corner, occupant) in &self.occupants {
            let corner = &mut self.corners[corner as usize];
            let own = 0b11 << (2 * occupant.player());
            let changes_way = matches!(occupant, Occupant::Building(_)) & (corner.ends & own == own);
            corner.joined = if changes_way { own } else { corner.joined & own };
        }
        for Road { player, ends } in &mut self.roads {
            let is_joined = |end: u32| self.corners[end as usize].joined >> *player & 1 == 1;
            *ends = ends.map(|end| select_unpredictable(is_joined(end), end + 1, LOOSE));
            *player /= 2;
        }
        let mut lengths = [0; MAX_PLAYERS];
        forest::lengths(&self.roads, self.corners.len(), &mut lengths).map(|()| lengths)
    }
}
