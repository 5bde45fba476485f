//! Every side of a map, built or not, with corners numbered from 0.

use crate::island::{Chart, Island};
use crate::refusal::Refusal;

/// A side as one of its corners sees it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    pub side: u32,
    pub far: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Links {
    links: [Link; 3],
    count: u8,
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    sides: Vec<[u32; 2]>,
    corners: Vec<Links>,
}

/// A map laid on an island.
#[derive(Clone, Debug)]
pub struct Placement {
    pub island: Island,
    /// For each corner, its offset in the island's text.
    pub corners: Vec<usize>,
}

impl Graph {
    /// Adds a side. A refusal adds none.
    pub fn add(&mut self, [a, b]: [u32; 2]) -> Result<(), Refusal> {
        let refuse = |reason| Err(Refusal::BadSide { index: self.sides.len(), reason });
        if a == b {
            return refuse("runs from a corner to itself");
        }
        if self.has_side([a, b]) {
            return refuse("is listed twice");
        }
        if self.around(a).len() == 3 || self.around(b).len() == 3 {
            return refuse("is a fourth at one corner, where at most three may meet");
        }
        self.corners.resize(self.corners.len().max(a.max(b) as usize + 1), Links::default());
        for (corner, far) in [(a, b), (b, a)] {
            let Links { links, count } = &mut self.corners[corner as usize];
            links[usize::from(*count)] = Link { side: self.sides.len() as u32, far };
            *count += 1;
        }
        self.sides.push([a, b]);
        Ok(())
    }

    pub fn sides(&self) -> &[[u32; 2]] {
        &self.sides
    }

    pub fn corners(&self) -> std::ops::Range<u32> {
        0..self.corners.len() as u32
    }

    /// The sides at a corner, which are none if it is off the map.
    #[inline]
    pub fn around(&self, corner: u32) -> &[Link] {
        self.corners.get(corner as usize).map_or(&[], |corner| &corner.links[..corner.count.into()])
    }

    #[inline]
    pub fn has_side(&self, [a, b]: [u32; 2]) -> bool {
        self.around(a).iter().any(|link| link.far == b)
    }

    /// One of two colours for each corner, such that every side has both, if there is a way.
    #[cfg(target_arch = "x86_64")]
    pub fn two_colors(&self) -> Option<Vec<bool>> {
        let mut colors = vec![None; self.corners.len()];
        for start in self.corners() {
            let mut waiting = vec![(start, colors[start as usize].unwrap_or(false))];
            while let Some((corner, color)) = waiting.pop() {
                match colors[corner as usize].replace(color) {
                    None => waiting.extend(self.around(corner).iter().map(|link| (link.far, !color))),
                    Some(known) if known != color => return None,
                    Some(_) => {}
                }
            }
        }
        colors.into_iter().collect()
    }

    /// The island that this map is, if any. Of the ways to turn it, this takes one with low numbers at the top
    /// left, so corners that are numbered in reading order stay where they are.
    pub fn placement(&self) -> Option<Placement> {
        let is_as_large = |island: &Island| {
            let chart = island.chart();
            chart.corners().count() == self.corners.len() && chart.sides().count() == self.sides.len()
        };
        let island = [Island::Base, Island::Extended].into_iter().find(is_as_large)?;
        let mut corners = vec![UNPLACED; self.corners.len()];
        let order = breadth_first(island.chart());
        self.place(island.chart(), &order, &mut corners).then_some(Placement { island, corners })
    }

    /// Finds a corner for each offset in `order`, by trial and error. A wrong turn soon fails to close a hexagon.
    fn place(&self, chart: &Chart, order: &[usize], offsets: &mut [usize]) -> bool {
        let Some((&at, rest)) = order.split_first() else { return true };
        let placed = chart.around(at).filter_map(|(_, far)| offsets.iter().position(|&other| other == far));
        let neighbours: Vec<_> = placed.collect();
        for corner in self.corners() {
            let fits = offsets[corner as usize] == UNPLACED
                && self.around(corner).len() == chart.around(at).count()
                && neighbours.iter().all(|&neighbour| self.has_side([corner, neighbour as u32]));
            if fits {
                offsets[corner as usize] = at;
                if self.place(chart, rest, offsets) {
                    return true;
                }
                offsets[corner as usize] = UNPLACED;
            }
        }
        false
    }
}

const UNPLACED: usize = usize::MAX;

/// An island's corners, each but the first after one of its neighbours.
fn breadth_first(chart: &Chart) -> Vec<usize> {
    let mut order = vec![0];
    let mut next = 0;
    while let Some(&at) = order.get(next) {
        for (_, far) in chart.around(at) {
            if !order.contains(&far) {
                order.push(far);
            }
        }
        next += 1;
    }
    order
}

impl Placement {
    /// The offset in the island's text of the side between two corners.
    pub fn side(&self, [a, b]: [u32; 2]) -> Option<usize> {
        self.island.chart().side_between(self.corners[a as usize], self.corners[b as usize])
    }
}
