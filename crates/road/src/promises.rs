//! What the challenge promises about pieces.

use std::collections::HashSet;

use crate::board::Board;
use crate::corner::{Corner, Side};
use crate::junctions::{Occupant, Way};
use crate::layout::Layout;
use crate::limits::{MAX_NETWORKS, PIECES_IN_BOX};
use crate::position::Position;
use crate::refusal::Refusal;

/// A promise that is broken, and the two corners at fault.
struct Breach {
    promise: Promise,
    ends: [u32; 2],
}

/// A promise, with the player who breaks it.
enum Promise {
    FitsTheBox(u32, Way),
    TwoNetworks(u32),
    BuildingOnNetwork(u32),
    BuildingsApart,
}

impl Position {
    /// Checks what the challenge promises about pieces: at most 15 roads and 15 ships each, in at most two
    /// networks, a building of their own on each network, and no buildings on adjacent corners.
    pub fn check_promises(&self) -> Result<(), Refusal> {
        if self.board().is_some_and(Board::keeps_promises) {
            return Ok(());
        }
        let named = self.named();
        let Some(Breach { promise, ends }) = breach(&named.layout) else { return Ok(()) };
        let [a, b] = ends.map(|end| named.corner(end));
        let index =
            named.layout.map.as_ref().and_then(|map| map.sides().iter().position(|&side| side == ends));
        let side = index.map(|index| self.side(index)).filter(|side| !matches!(side, Side::Index(_)));
        let at = side.map_or_else(|| format!("[{a}, {b}]"), |side| side.to_string());
        let name = |player: u32| &named.players[player as usize];
        let message = match promise {
            Promise::FitsTheBox(player, way) => {
                let pieces = if way == Way::Road { "roads" } else { "ships" };
                format!("{} has more than {PIECES_IN_BOX} {pieces}, counting the one at {at}", name(player))
            }
            Promise::TwoNetworks(player) => {
                format!("{} has more than two networks: a third starts at {at}", name(player))
            }
            Promise::BuildingOnNetwork(player) => {
                format!("{} has no building on the network at {at}", name(player))
            }
            Promise::BuildingsApart => format!("the buildings at {a} and {b} are on adjacent corners"),
        };
        let cell = match (promise, b, side) {
            (Promise::BuildingsApart, &Corner::Cell(cell), Some(_)) | (_, _, Some(Side::Cell(cell))) => {
                Some(cell)
            }
            _ => None,
        };
        Err(Refusal::BrokenPromise { cell, message })
    }
}

/// The first promise that is broken.
fn breach(Layout { junctions, roads, map }: &Layout) -> Option<Breach> {
    let mut counts = vec![([0; 2], 0); roads.len()];
    let mut seen = HashSet::new();
    for (start, end) in junctions.sides() {
        let player = end.player;
        let broken = |promise| Some(Breach { promise, ends: [start, end.far] });
        let (of_way, networks) = &mut counts[player as usize];
        of_way[end.way as usize] += 1;
        if of_way[end.way as usize] > PIECES_IN_BOX {
            return broken(Promise::FitsTheBox(player, end.way));
        }
        if !seen.insert((player, start)) {
            continue;
        }
        let mut waiting = vec![start];
        let mut has_building = false;
        while let Some(junction) = waiting.pop().map(|corner| junctions.get(corner)) {
            has_building |= junction.occupant() == Some(Occupant::Building(player));
            let own = junction.ends().iter().filter(|end| end.player == player);
            waiting.extend(own.map(|end| end.far).filter(|&far| seen.insert((player, far))));
        }
        *networks += 1;
        if *networks > MAX_NETWORKS {
            return broken(Promise::TwoNetworks(player));
        }
        if !has_building {
            return broken(Promise::BuildingOnNetwork(player));
        }
    }
    // Without a map, only a piece shows that two corners are adjacent.
    let built = junctions.sides().map(|(start, end)| [start, end.far]);
    let mut sides = map.iter().flat_map(|map| map.sides()).copied().chain(built);
    let ends = sides.find(|ends| ends.iter().all(|&end| junctions.get(end).has_building()))?;
    Some(Breach { promise: Promise::BuildingsApart, ends })
}
