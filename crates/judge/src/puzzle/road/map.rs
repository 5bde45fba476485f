//! The base island as a graph, with each piece's place in board text.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use niblick_road::{Board, Cell, Island};

pub(super) static MAP: LazyLock<Map> = LazyLock::new(Map::new);

/// Corners and sides go by their positions in these lists.
pub(super) struct Map {
    /// The empty board.
    pub text: String,
    pub corners: Vec<Corner>,
    pub sides: Vec<Side>,
    /// The sides of each.
    pub hexagons: BTreeSet<[usize; 6]>,
}

pub(super) struct Corner {
    pub cell: usize,
    pub sides: Vec<usize>,
}

pub(super) struct Side {
    pub cell: usize,
    pub ends: [usize; 2],
}

impl Side {
    pub fn across(&self, corner: usize) -> usize {
        self.ends[usize::from(self.ends[0] == corner)]
    }
}

impl Map {
    fn new() -> Self {
        let island = Island::Base;
        // Each line before a cell adds its line end to the offset.
        let cells = island.cells().enumerate().map(|(count, cell)| (cell, count + cell.line() - 1));
        let (corners, sides): (Vec<_>, Vec<_>) = cells.partition(|(cell, _)| cell.is_corner());
        let number = |list: &[(Cell, usize)], cell| list.partition_point(|&(other, _)| other < cell);

        let corner = |&(at, cell)| Corner {
            cell,
            sides: island.sides_at(at).map(|side| number(&sides, side)).collect(),
        };
        let side = |&(at, cell)| Some(Side { cell, ends: island.ends(at)?.map(|end| number(&corners, end)) });
        let mut map = Self {
            text: format!("{}\n", Board::new(island)),
            corners: corners.iter().map(corner).collect(),
            sides: sides.iter().filter_map(side).collect(),
            hexagons: BTreeSet::new(),
        };
        (0..corners.len()).for_each(|corner| map.find_hexagons(corner, corner, &[]));
        map
    }

    /// A hexagon is a walk of six sides that returns to its start.
    fn find_hexagons(&mut self, start: usize, corner: usize, walk: &[usize]) {
        if let Ok(mut hexagon) = <[usize; 6]>::try_from(walk) {
            hexagon.sort_unstable();
            self.hexagons.extend((corner == start).then_some(hexagon));
            return;
        }
        for side in self.corners[corner].sides.clone().into_iter().filter(|side| !walk.contains(side)) {
            self.find_hexagons(start, self.sides[side].across(corner), &[walk, &[side]].concat());
        }
    }

    pub fn hexagons_at(&self, corner: usize) -> impl Iterator<Item = [usize; 6]> {
        let sides = &self.corners[corner].sides;
        self.hexagons.iter().copied().filter(|hexagon| sides.iter().any(|side| hexagon.contains(side)))
    }

    /// The corners that begin or end a line of text.
    pub fn line_ends(&self) -> impl Iterator<Item = usize> {
        let inside = |cell: usize| self.text.as_bytes().get(cell).is_some_and(|&byte| byte != b'\n');
        let cells = self.corners.iter().map(|corner| corner.cell).enumerate();
        cells
            .filter(move |&(_, cell)| !inside(cell.wrapping_sub(1)) || !inside(cell + 1))
            .map(|(corner, _)| corner)
    }
}

#[test]
fn the_map_is_the_base_island() {
    let counts = [MAP.corners.len(), MAP.sides.len(), MAP.hexagons.len(), MAP.line_ends().count()];
    assert_eq!(counts, [54, 72, 19, 12]);
}
