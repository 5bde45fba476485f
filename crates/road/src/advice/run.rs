//! The fewest roads that give a player a trail of some length.
//!
//! Rather than try sets of roads, try the trail itself: every trail of that length over the player's pieces and
//! the empty sides. It costs its empty sides, plus the shortest approach to any corner that it passes, since
//! from one such corner all of it can be built. The cheapest trail is the answer, also when it must be joined in
//! its middle. A trail that takes in a ship needs no approach, as its roads meet its ships at the player's own
//! buildings.

use std::collections::VecDeque;

use super::seat::Seat;
use crate::graph::Link;
use crate::junctions::Way;
use crate::moves::Move;

/// Further than any hand of roads reaches.
const UNREACHABLE: usize = usize::MAX / 2;

/// The sides of a shortest run of at most `in_hand` roads, in building order.
pub fn shortest(seat: Seat, target: usize, in_hand: usize) -> Option<Vec<usize>> {
    let built = seat.pieces.networks.get(seat.player as usize).map_or(0, |network| network.count());
    if in_hand == 0 || target > built + in_hand {
        return None;
    }
    let approaches = &approaches(seat);
    let mut search = Search { seat, target, approaches, trail: Vec::new(), to_beat: in_hand + 1, best: None };
    for corner in seat.map.corners() {
        search.extend(corner, None, 0, approaches[corner as usize]);
    }
    let (mut sides, mut approach) = search.best?;
    while let Some(link) = approach.last {
        sides.push(link.side);
        approach = approaches[link.far as usize];
    }
    Some(in_building_order(seat, sides))
}

/// How many roads it takes to build out of a corner, and the last of them.
#[derive(Clone, Copy)]
struct Approach {
    roads: usize,
    last: Option<Link>,
}

const AT_HAND: Approach = Approach { roads: 0, last: None };

fn approaches(seat: Seat) -> Vec<Approach> {
    let mut approaches = vec![Approach { roads: UNREACHABLE, last: None }; seat.map.corners().len()];
    let mut queue: VecDeque<_> = seat.map.corners().filter(|&corner| seat.is_foothold(corner)).collect();
    queue.iter().for_each(|&corner| approaches[corner as usize] = AT_HAND);
    while let Some(corner) = queue.pop_front() {
        let roads = approaches[corner as usize].roads + 1;
        for &link @ Link { side, far } in seat.map.around(corner) {
            let approach = &mut approaches[far as usize];
            if approach.roads == UNREACHABLE && seat.piece(corner, link).is_none() && seat.is_open(far) {
                *approach = Approach { roads, last: Some(Link { side, far: corner }) };
                queue.push_back(far);
            }
        }
    }
    approaches
}

struct Search<'a> {
    seat: Seat<'a>,
    target: usize,
    approaches: &'a [Approach],
    trail: Vec<u32>,
    to_beat: usize,
    /// The cheapest trail so far, and the approach to it.
    best: Option<(Vec<u32>, Approach)>,
}

impl Search<'_> {
    /// Extends a trail that has come to `corner` by a way, over `cost` empty sides, and is best joined by `entry`.
    fn extend(&mut self, corner: u32, came_by: Option<Way>, cost: usize, entry: Approach) {
        let here = if came_by == Some(Way::Ship) { AT_HAND } else { self.approaches[corner as usize] };
        let entry = if here.roads < entry.roads { here } else { entry };
        // A road that brings the entry nearer is an empty side, so this sum never falls.
        let least = cost + entry.roads;
        if least >= self.to_beat && !self.trail.is_empty() {
            return;
        }
        if self.trail.len() == self.target {
            self.to_beat = least;
            self.best = Some((self.trail.clone(), entry));
            return;
        }
        let Seat { map, pieces, player } = self.seat;
        for &link in map.around(corner) {
            let piece = self.seat.piece(corner, link);
            let way = piece.map_or(Way::Road, |piece| piece.way);
            if piece.is_none_or(|piece| piece.player == player)
                && came_by.is_none_or(|from| pieces.junctions.get(corner).lets_pass(player, from, way))
                && !self.trail.contains(&link.side)
            {
                self.trail.push(link.side);
                self.extend(link.far, Some(way), cost + usize::from(piece.is_none()), entry);
                self.trail.pop();
            }
        }
    }
}

/// The empty ones among these sides, each as soon as it is legal and otherwise in the map's order.
fn in_building_order(seat: Seat, mut sides: Vec<u32>) -> Vec<usize> {
    sides.sort_unstable();
    let mut pieces = seat.pieces.clone();
    let next = || {
        let mut sites = sides.iter().map(|&side| (side as usize, seat.map.sides()[side as usize]));
        let (side, [a, b]) = sites.find(|&(_, ends)| Seat { pieces: &pieces, ..seat }.may_build(ends))?;
        pieces.apply(Move::BuildRoad(seat.player, a, b)).ok().map(|_| side)
    };
    std::iter::from_fn(next).collect()
}
