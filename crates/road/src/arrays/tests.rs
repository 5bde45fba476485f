//! Both paths against the plain twin, on parts of a hexagonal grid.

use fastrand::Rng;

use super::*;
use crate::plain::{self, Piece};

/// Most sides of a patch of the grid, in any order and direction.
fn any_grid(rng: &mut Rng) -> Graph {
    let (width, height) = (2 * rng.u32(3..20) + 1, rng.u32(5..24));
    let mut names: Vec<_> = (0..width * height).collect();
    rng.shuffle(&mut names);
    let east = (0..width * height).filter(|at| (at + 1) % width != 0).map(|at| [at, at + 1]);
    let south = (0..width * (height - 1)).step_by(2).map(|at| [at, at + width]);
    let holes = rng.u8(..20);
    let mut sides: Vec<_> = east.chain(south).filter(|_| rng.u8(..) >= holes).collect();
    rng.shuffle(&mut sides);
    let mut graph = Graph::default();
    for mut ends in sides {
        rng.shuffle(&mut ends);
        graph.add(ends.map(|at| names[at as usize])).unwrap();
    }
    graph
}

/// Roads that mostly go on from the last one. Those that join two of the player's corners are preferred, for rings.
fn any_state(rng: &mut Rng, graph: &Graph, players: i8) -> [Vec<i8>; 2] {
    let mut sides = vec![-1; graph.sides().len()];
    let mut corners = vec![-1; graph.corners().len()];
    for player in 0..players {
        let mut reached = vec![rng.u32(graph.corners())];
        let jumps = rng.u8(..) / 2 * rng.u8(..3);
        for _ in 0..[rng.usize(..4), 15, 16, 16, rng.usize(..19)][rng.usize(..5)] {
            reached.extend((rng.u8(..16) == 0).then(|| rng.u32(graph.corners())));
            let free = |from: &[u32]| -> Vec<_> {
                let links = from.iter().flat_map(|&at| graph.around(at));
                links.filter(|link| sides[link.side as usize] < 0).copied().collect()
            };
            let (all, last) = (free(&reached), free(&reached[reached.len() - 1..]));
            let closing = all.iter().find(|link| reached.contains(&link.far));
            let going_on = rng.choice(&last).filter(|_| rng.u8(..) >= jumps);
            let Some(link) = closing.or(going_on).or(rng.choice(&all)) else { break };
            sides[link.side as usize] = player;
            reached.push(link.far);
        }
        (0..rng.usize(..3))
            .for_each(|_| corners[reached[rng.usize(..reached.len())] as usize] = rng.i8(0..players));
    }
    [sides, corners]
}

#[test]
fn both_paths_agree_with_the_plain_twin() {
    const MAPS: u64 = 150;
    const STATES: u64 = 20;

    let mut declined = 0;
    #[cfg(target_arch = "x86_64")]
    let mut declined_by_avx2 = 0;
    for seed in 0..MAPS {
        let mut rng = Rng::with_seed(seed);
        let graph = any_grid(&mut rng);
        let tables = Tables::new(&graph);
        for _ in 0..STATES {
            let players = rng.i8(1..9);
            let [sides, corners] = any_state(&mut rng, &graph, players);
            let length = |player| {
                let own = graph.sides().iter().zip(&sides).filter(|&(_, &owner)| owner == player);
                let roads: Vec<_> = own.map(|(&ends, _)| Piece { ends, ship: false }).collect();
                plain::length(&roads, &|&at| {
                    (corners[at as usize] >= 0).then(|| corners[at as usize] == player)
                })
            };
            let expected: Vec<_> = (0..players).map(length).collect();
            let mut found = [vec![99; expected.len()], vec![99; expected.len()]];
            let answered = [
                tables.lengths(&sides, &corners, &mut found[0]),
                tables.portable.lengths(&sides, &corners, &mut found[1]),
            ];
            for (answered, found) in answered.iter().zip(found) {
                assert!(answered.is_none() || found == expected, "seed {seed}: {found:?} for {expected:?}");
            }
            declined += u64::from(answered.contains(&None));
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = &tables.avx2 {
                declined_by_avx2 +=
                    u64::from(avx2.lengths(&sides, &corners, &mut vec![0; expected.len()]).is_none());
            }
        }
    }
    assert!(declined < MAPS * STATES / 20, "{declined}");
    #[cfg(target_arch = "x86_64")]
    assert!(declined_by_avx2 < MAPS * STATES * 3 / 4, "{declined_by_avx2}");
}
