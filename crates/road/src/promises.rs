//! What the challenge promises about pieces.

use crate::map::{Map, Way};
use crate::position::{Charted, Layout};
use crate::{Cell, PIECES_IN_BOX, Position, Refusal};

const MAX_NETWORKS: usize = 2;

/// A road or a ship: its player and its two corners.
type Piece = (u32, Way, [u32; 2]);

enum Breach {
    TooMany(Piece),
    ThirdNetwork(Piece),
    NoBuilding(Piece),
    Neighbours([u32; 2]),
}

impl Position {
    /// Checks what the challenge promises about pieces: at most 15 roads and 15 ships each, in at most two
    /// networks, a building of their own on each network, and no buildings on adjacent corners.
    pub fn check_promises(&self) -> Result<(), Refusal> {
        match &self.layout {
            Layout::Island(charted) => check_island(charted),
            Layout::Free { map, players, corners } => {
                let corner = |at: u32| corners[at as usize].to_string();
                let side = |[a, b]: [u32; 2]| format!("[{}, {}]", corner(a), corner(b));
                let Some(breach) = breach(map, pieces(map).map(|(.., ends)| ends)) else { return Ok(()) };
                let message = breach.describe(|player| players[player as usize].clone(), corner, side);
                Err(Refusal::BrokenPromise { cell: None, message })
            }
        }
    }
}

fn check_island(charted: &Charted) -> Result<(), Refusal> {
    let (board, chart) = (&charted.board, charted.board.chart());
    let ends = |side| chart.ends(side).map(|end| end as u32);
    let player = |at| board.owner(at).map(|letter| u32::from(letter - b'A'));
    let mut map = Map::default();
    map.fit(26, chart.size);
    for (player, [a, b]) in chart.sides().filter_map(|side| Some((player(side)?, ends(side)))) {
        map.build(player, Way::Road, a, b)?;
    }
    chart.corners().for_each(|corner| map.junctions[corner].owner = player(corner));

    let Some(breach) = breach(&map, chart.sides().map(ends)) else { return Ok(()) };
    let side = |[a, b]: [u32; 2]| chart.side_between(a as usize, b as usize).unwrap_or_default();
    let cell: Cell = chart.cell(match breach {
        Breach::TooMany((.., ends)) | Breach::ThirdNetwork((.., ends)) | Breach::NoBuilding((.., ends)) => {
            side(ends)
        }
        Breach::Neighbours([_, second]) => second as usize,
    });
    let message = breach.describe(
        |player| charted.name(b'A' + player as u8),
        |corner| charted.corner(corner as usize).to_string(),
        |ends| charted.side(side(ends)).to_string(),
    );
    Err(Refusal::BrokenPromise { cell: charted.colors.is_none().then_some(cell), message })
}

fn pieces(map: &Map) -> impl Iterator<Item = Piece> {
    (0..).zip(&map.junctions).flat_map(|(corner, junction)| {
        let onward = junction.ends().iter().filter(move |end| end.far > corner);
        onward.map(move |end| (end.player, end.way, [corner, end.far]))
    })
}

/// The first promise that is broken. `sides` are all the pairs of corners that are known to be adjacent.
fn breach(map: &Map, mut sides: impl Iterator<Item = [u32; 2]>) -> Option<Breach> {
    let mut counts = vec![([0; 2], 0); map.networks.len()];
    let mut seen = std::collections::HashSet::new();
    for piece @ (player, way, [start, _]) in pieces(map) {
        let (of_way, networks) = &mut counts[player as usize];
        of_way[way as usize] += 1;
        if of_way[way as usize] > PIECES_IN_BOX {
            return Some(Breach::TooMany(piece));
        }
        if !seen.insert((player, start)) {
            continue;
        }
        let (mut waiting, mut has_building) = (vec![start], false);
        while let Some(junction) = waiting.pop().map(|corner| &map.junctions[corner as usize]) {
            has_building |= junction.owner == Some(player);
            let own = junction.ends().iter().filter(|end| end.player == player);
            waiting.extend(own.map(|end| end.far).filter(|&far| seen.insert((player, far))));
        }
        *networks += 1;
        if *networks > MAX_NETWORKS {
            return Some(Breach::ThirdNetwork(piece));
        }
        if !has_building {
            return Some(Breach::NoBuilding(piece));
        }
    }
    sides
        .find(|ends| ends.iter().all(|&end| map.junctions[end as usize].owner.is_some()))
        .map(Breach::Neighbours)
}

impl Breach {
    fn describe(
        &self,
        name: impl Fn(u32) -> String,
        corner: impl Fn(u32) -> String,
        side: impl Fn([u32; 2]) -> String,
    ) -> String {
        match *self {
            Self::TooMany((player, way, ends)) => {
                let pieces = if way == Way::Road { "roads" } else { "ships" };
                format!(
                    "{} has more than {PIECES_IN_BOX} {pieces}, counting the one at {}",
                    name(player),
                    side(ends)
                )
            }
            Self::ThirdNetwork((player, _, ends)) => {
                format!("{} has more than two networks: a third starts at {}", name(player), side(ends))
            }
            Self::NoBuilding((player, _, ends)) => {
                format!("{} has no building on the network at {}", name(player), side(ends))
            }
            Self::Neighbours([a, b]) => {
                format!("the buildings at {} and {} are on adjacent corners", corner(a), corner(b))
            }
        }
    }
}
