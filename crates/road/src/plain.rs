//! The rules as they are written, for tests to hold the tuned paths to. This is not part of the stable API.

use crate::board::Board;
use crate::lengths::Lengths;

/// A road, or a ship, between two corners.
#[derive(Clone, Debug)]
pub struct Piece<C> {
    /// Its two corners.
    pub ends: [C; 2],
    /// Whether it is a ship.
    pub ship: bool,
}

/// The most of a player's pieces in one trail. `building` is `Some(true)` for a corner with the player's own
/// building, and `Some(false)` for one with an opponent's building or knight. The player's own knight is
/// as nothing.
pub fn length<C: PartialEq>(pieces: &[Piece<C>], building: &impl Fn(&C) -> Option<bool>) -> u32 {
    let corners = pieces.iter().flat_map(|piece| &piece.ends);
    corners.map(|start| extend(pieces, building, start, &mut Vec::new())).max().unwrap_or(0)
}

fn extend<C: PartialEq>(
    pieces: &[Piece<C>],
    building: &impl Fn(&C) -> Option<bool>,
    at: &C,
    trail: &mut Vec<usize>,
) -> u32 {
    let mut longest = trail.len() as u32;
    for (index, piece) in pieces.iter().enumerate() {
        let Some(near) = piece.ends.iter().position(|end| end == at) else { continue };
        let may_pass =
            trail.last().is_none_or(|&last| building(at).unwrap_or(pieces[last].ship == piece.ship));
        if may_pass && !trail.contains(&index) {
            trail.push(index);
            longest = longest.max(extend(pieces, building, &piece.ends[1 - near], trail));
            trail.pop();
        }
    }
    longest
}

/// Every player's length on a board.
pub fn lengths(board: &Board) -> Lengths {
    let island = board.island();
    let mut lengths = Lengths::default();
    let cells: Vec<_> = island.cells().filter_map(|cell| Some((cell, board.get(cell)?))).collect();
    for player in ('A'..='Z').filter(|&player| cells.iter().any(|&(_, owner)| owner == player)) {
        let own = cells.iter().filter(|&&(_, owner)| owner == player);
        let roads: Vec<_> =
            own.filter_map(|&(cell, _)| Some(Piece { ends: island.ends(cell)?, ship: false })).collect();
        let length = length(&roads, &|&corner| board.get(corner).map(|owner| owner == player));
        lengths.add(player as u8, true, length as u8);
    }
    lengths
}

/// The holder after a move.
pub fn award<P: Clone + PartialEq>(lengths: &[(P, u32)], holder: Option<P>, minimum: u32) -> Option<P> {
    let longest = lengths.iter().map(|&(_, length)| length).max().filter(|&n| n > 0 && n >= minimum)?;
    let leaders: Vec<P> =
        lengths.iter().filter(|(_, n)| *n == longest).map(|(player, _)| player.clone()).collect();
    match holder {
        Some(holder) if leaders.contains(&holder) => Some(holder),
        _ if leaders.len() == 1 => leaders.into_iter().next(),
        _ => None,
    }
}
