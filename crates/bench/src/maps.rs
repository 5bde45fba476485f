//! A program's own board, as arrays on a `Map`, beside board text.

use std::collections::BTreeMap;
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
    /// The island lies in a sea of so many more hexagons, which have no pieces.
    fn new(boards: &[Board], players: usize, sea: usize) -> Self {
        let island = boards[0].island();
        let mut rng = Rng::with_seed(1);
        let (mut corners, mut sides) = grid(island, sea);
        rng.shuffle(&mut corners);
        rng.shuffle(&mut sides);
        let name = |point| corners.iter().position(|&(other, _)| other == point).unwrap();
        let pairs: Vec<_> = sides.iter().map(|(ends, _)| ends.map(name).into()).collect();
        let sides: Vec<_> = sides.iter().map(|&(_, cell)| cell).collect();
        let corners: Vec<_> = corners.iter().map(|&(_, cell)| cell).collect();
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

/// A corner's place on the grid: its zigzag, and how far along that it is.
type Point = (i32, i32);
/// Corners or sides, each with its cell on the island or else with [`AT_SEA`].
type Places<T> = Vec<(T, Cell)>;

const AT_SEA: Cell = Cell::new(0, 0);

/// The corners and the sides of an island with the `sea` hexagons that are nearest to it.
fn grid(island: Island, sea: usize) -> (Places<Point>, Places<[Point; 2]>) {
    let width = |line| island.cells().filter(|cell| cell.line() == line).count() as i32;
    let point =
        |cell: Cell| (cell.line() as i32 / 2, (2 * cell.column() as i32 - 1 - width(cell.line())) / 4);
    let land = |cell| Some((island.ends(cell)?.map(point), cell));
    let mut sides: BTreeMap<_, _> = island.cells().filter_map(land).collect();
    let outline = |(y, x): Point| {
        let across = [y, y + 1].into_iter().flat_map(move |y| [[(y, x - 1), (y, x)], [(y, x), (y, x + 1)]]);
        across.chain([x - 1, x + 1].map(|x| [(y, x), (y + 1, x)]))
    };
    let hexagons = (-20..20).flat_map(|y| (-40..40).map(move |x| (y, x))).filter(|(y, x)| (y + x) % 2 == 0);
    let mut hexagons: Vec<_> =
        hexagons.filter(|&at| !outline(at).all(|side| sides.contains_key(&side))).collect();
    hexagons.sort_by_key(|(y, x)| 3 * (y - 2) * (y - 2) + x * x);
    hexagons.into_iter().take(sea).flat_map(outline).for_each(|side| _ = sides.entry(side).or_insert(AT_SEA));

    let mut corners: BTreeMap<_, _> = sides.keys().flatten().map(|&point| (point, AT_SEA)).collect();
    corners.extend(island.cells().filter(|cell| cell.is_corner()).map(|cell| (point(cell), cell)));
    (corners.into_iter().collect(), sides.into_iter().collect())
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
    let bytes = States::<i8>::new(boards, players, 0);
    let words = States::<i32>::new(boards, players, 0);
    let seas = [1, 44, 200].map(|sea| States::<i8>::new(boards, players, sea));
    let keep = |lengths: &[u32]| _ = black_box(lengths);
    let times = fastest(
        15,
        [
            &mut || boards.iter().for_each(|board| _ = black_box(board.lengths())),
            &mut || bytes.each(keep),
            &mut || words.each(keep),
            &mut || seas[0].each(keep),
            &mut || seas[1].each(keep),
            &mut || seas[2].each(keep),
        ],
    );
    println!("{name}:");
    let calls = ["Board::lengths", "Map, i8", "Map, i32", "1 hexagon more", "44 more", "200 more"];
    for (call, seconds) in calls.iter().zip(times) {
        println!(
            "  {call}: {:.0} ns, {:.2} times Map, i8",
            seconds / boards.len() as f64 * 1e9,
            seconds / times[1]
        );
    }
}
