//! A program's own board, as arrays on a `Map`, beside board text.

use std::hint::black_box;

use fastrand::Rng;
use niblick_road::{Board, Cell, Island, Map, Owner, sample};

use crate::games;
use crate::timing::fastest;

const PLAYERS: &str = "RBOWGY";

/// Boards as a program holds them: under shuffled names, in two flat arrays.
struct States<T> {
    map: Map<usize>,
    players: usize,
    sides: Vec<T>,
    corners: Vec<T>,
}

impl<T: Owner + From<i8>> States<T> {
    /// With a `pier`, the map has one side more than its island, and so takes the general path.
    fn new(boards: &[Board], players: usize, pier: bool) -> Self {
        let island = boards[0].island();
        let mut rng = Rng::with_seed(1);
        let (mut corners, mut sides): (Vec<_>, Vec<_>) = island.cells().partition(|cell| cell.is_corner());
        rng.shuffle(&mut corners);
        rng.shuffle(&mut sides);
        let name = |corner| corners.iter().position(|&other| other == corner).unwrap();
        let mut pairs: Vec<_> =
            sides.iter().map(|&side| island.ends(side).unwrap().map(name).into()).collect();
        if pier {
            pairs.push((name(Cell::new(1, 1)), corners.len()));
            sides.push(Cell::new(0, 0));
            corners.push(Cell::new(0, 0));
        }
        let owner =
            |board: &Board, cell| board.get(cell).map_or(-1, |player| PLAYERS.find(player).unwrap() as i8);
        let owners = |cells: &[Cell]| {
            boards.iter().flat_map(|board| cells.iter().map(move |&cell| owner(board, cell).into())).collect()
        };
        let states =
            Self { map: Map::new(pairs).unwrap(), players, sides: owners(&sides), corners: owners(&corners) };

        let expected = |board: &Board| {
            PLAYERS[..players].chars().map(|player| board.lengths().get(player)).collect::<Vec<_>>()
        };
        let mut expected = boards.iter().map(expected);
        states.each(|lengths| assert_eq!(lengths, expected.next().unwrap()));
        states
    }

    /// Asks for one state at a time, as a simulator does.
    fn each(&self, mut take: impl FnMut(&[u32])) {
        let lengths = &mut [0; PLAYERS.len()][..self.players];
        let corners = self.corners.chunks(self.map.corners().len());
        for (sides, corners) in self.sides.chunks(self.map.sides().len()).zip(corners) {
            self.map.lengths(sides, corners, self.players, lengths).unwrap();
            take(lengths);
        }
    }
}

pub fn arrays() {
    let base: Vec<Board> = games::late_boards().iter().map(|text| text.parse().unwrap()).collect();
    compare("base island, real games", &base, 4);
    for (name, island, players) in [("base", Island::Base, 4), ("larger", Island::Extended, 6)] {
        let boards: Vec<_> = (0..10_000).map(|seed| sample::board(island, players, seed)).collect();
        compare(&format!("{name} island, sampled games of {players}"), &boards, players);
    }
}

fn compare(name: &str, boards: &[Board], players: usize) {
    let bytes = States::<i8>::new(boards, players, false);
    let words = States::<i32>::new(boards, players, false);
    let other = States::<i8>::new(boards, players, true);
    let keep = |lengths: &[u32]| _ = black_box(lengths);
    let times = fastest(
        15,
        [
            &mut || boards.iter().for_each(|board| _ = black_box(board.lengths())),
            &mut || bytes.each(keep),
            &mut || words.each(keep),
            &mut || other.each(keep),
        ],
    );
    println!("{name}:");
    for (call, seconds) in
        ["Board::lengths", "Map, i8", "Map, i32", "Map, with one side more"].iter().zip(times)
    {
        println!(
            "  {call}: {:.0} ns, {:.2} times the first",
            seconds / boards.len() as f64 * 1e9,
            seconds / times[0]
        );
    }
}
