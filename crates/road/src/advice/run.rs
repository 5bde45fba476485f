//! The fewest roads that give a player a trail of some length.
//!
//! Rather than try sets of roads, try the trail itself: every trail of that length over the player's roads and
//! the empty sides. It costs its empty sides, plus the shortest approach to any corner that it passes, since
//! from one such corner all of it can be built. The cheapest trail is the answer, also when it must be joined in
//! its middle.

use std::collections::VecDeque;

use crate::Board;
use crate::island::MAX_TEXT;

/// Further than any hand of roads reaches.
const UNREACHABLE: usize = MAX_TEXT;

/// The sides of a shortest run of at most `in_hand` roads, in building order.
pub fn shortest(board: &Board, letter: u8, target: usize, in_hand: usize) -> Option<Vec<usize>> {
    if in_hand == 0 || target > board.roads(letter).count() + in_hand {
        return None;
    }
    let approach = approaches(board, letter);
    let mut search =
        Search { board, letter, target, approach, trail: Vec::new(), to_beat: in_hand + 1, best: None };
    for corner in board.chart().corners() {
        search.extend(corner, 0, corner);
    }
    let (mut sides, mut corner) = search.best?;
    while let (1.., Some((side, nearer))) = approach[corner] {
        sides.push(side);
        corner = nearer;
    }
    Some(in_building_order(board.clone(), letter, sides))
}

/// How many roads it takes to build out of a corner, with the last of them and the corner that it comes from.
type Approach = (usize, Option<(usize, usize)>);

fn approaches(board: &Board, letter: u8) -> [Approach; MAX_TEXT] {
    let mut approach = [(UNREACHABLE, None); MAX_TEXT];
    let mut queue: VecDeque<_> =
        board.chart().corners().filter(|&corner| board.is_foothold(corner, letter)).collect();
    queue.iter().for_each(|&corner| approach[corner].0 = 0);
    while let Some(corner) = queue.pop_front() {
        for (side, far) in board.chart().around(corner) {
            if board.owner(side).is_none() && board.is_open(far, letter) && approach[far].0 == UNREACHABLE {
                approach[far] = (approach[corner].0 + 1, Some((side, corner)));
                queue.push_back(far);
            }
        }
    }
    approach
}

struct Search<'a> {
    board: &'a Board,
    letter: u8,
    target: usize,
    approach: [Approach; MAX_TEXT],
    trail: Vec<usize>,
    to_beat: usize,
    /// The cheapest trail so far, and the corner by which it is reached.
    best: Option<(Vec<usize>, usize)>,
}

impl Search<'_> {
    /// Extends a trail that has come to `corner` over `cost` empty sides, and is best joined at `entry`.
    fn extend(&mut self, corner: usize, cost: usize, entry: usize) {
        let entry = if self.approach[corner].0 < self.approach[entry].0 { corner } else { entry };
        // A road that brings the entry nearer is an empty side, so this sum never falls.
        let least = cost + self.approach[entry].0;
        if least >= self.to_beat && !self.trail.is_empty() {
            return;
        }
        if self.trail.len() == self.target {
            (self.to_beat, self.best) = (least, Some((self.trail.clone(), entry)));
        } else if self.trail.is_empty() || self.board.is_open(corner, self.letter) {
            for (side, far) in self.board.chart().around(corner) {
                let owner = self.board.owner(side);
                if owner.is_none_or(|owner| owner == self.letter) && !self.trail.contains(&side) {
                    self.trail.push(side);
                    self.extend(far, cost + usize::from(owner.is_none()), entry);
                    self.trail.pop();
                }
            }
        }
    }
}

fn in_building_order(mut board: Board, letter: u8, sides: Vec<usize>) -> Vec<usize> {
    let next = || {
        let side = board.road_sites(letter).find(|site| sides.contains(site))?;
        board = board.with(side, letter);
        Some(side)
    };
    std::iter::from_fn(next).collect()
}
