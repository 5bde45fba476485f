//! The outline of a bolt: its strokes, roughened so that they look struck and not ruled.

use std::{collections::BTreeSet, fmt::Write};

use crate::{Bolt, Branch, random::Random};

/// The width and height of the `viewBox`, at any depth.
pub(super) const SIDE: f32 = 640.0;

/// The heights at which the bolt leaves the cloud and meets the ground.
const CLOUD: f32 = 64.0;
const GROUND: f32 = 580.0;

/// Rows are joined into pieces of at least this height, and a shorter branch is left out.
const PIECE: f32 = 7.0;
const MAX_BRANCHES: usize = 1500;

type Point = (f32, f32);

pub(super) struct Shape {
    /// Path data.
    pub channel: String,
    pub branches: String,
    /// The margin on each side.
    pub left: f32,
    pub cloud_x: f32,
    pub ground_x: f32,
    /// Differs from bolt to bolt.
    pub fingerprint: u32,
}

impl Shape {
    pub fn new(bolt: &Bolt) -> Self {
        let mut branches = bolt.branches();
        branches.sort_by_key(|branch| std::cmp::Reverse(branch.corners().len()));
        let corners = branches.iter().flat_map(Branch::corners);
        let fingerprint = corners.fold(0, |hash, &x| Random::new(hash, x as u64).word());
        let stride = (PIECE * bolt.depth() as f32 / (GROUND - CLOUD)).ceil() as usize;
        branches.retain(|branch| branch.corners().len() > stride);
        branches.truncate(MAX_BRANCHES);
        let grid = Grid::new(bolt, &branches, stride, fingerprint);

        let channel = grid.trace(&branches[0]);
        let mut others = String::new();
        for branch in &branches[1..] {
            let line = grid.trace(branch);
            let foot = line[line.len() - 1].1;
            others += &ribbon(&line, |y| 0.12 + (0.085 * (foot - y).abs().sqrt()).min(0.85));
        }
        Self {
            channel: ribbon(&channel, |y| 1.5 - 0.7 * y / GROUND),
            branches: others,
            left: grid.left,
            cloud_x: channel[0].0,
            ground_x: channel[channel.len() - 1].0,
            fingerprint: fingerprint as u32,
        }
    }
}

/// Where the corners of the text fall in the picture.
struct Grid {
    left: f32,
    cell: Point,
    depth: usize,
    /// The rows in a piece.
    stride: usize,
    /// The row and corner at which each branch starts. Its parent passes there too, within a piece or not.
    forks: BTreeSet<(usize, usize)>,
    seed: u64,
}

impl Grid {
    fn new(bolt: &Bolt, branches: &[Branch], stride: usize, seed: u64) -> Self {
        let depth = bolt.depth() as f32;
        let width = bolt.width() as f32;
        let height = (GROUND - CLOUD) / depth;
        // A bolt wanders by the root of its depth, so at true scale a deep one is a straight line.
        let widened = 0.62 * height * (depth / 16.0).sqrt().max(1.0);
        let cell = (widened.min(0.72 * SIDE / width), height);
        let forks = branches.iter().map(|branch| (branch.top(), branch.corners()[0])).collect();
        Self { left: (SIDE - cell.0 * width) / 2.0, cell, depth: bolt.depth(), stride, forks, seed }
    }

    /// A corner strays from its place by an amount that is its own, so that branches still join there.
    fn corner(&self, row: usize, x: usize) -> Point {
        let mut random = Random::new(self.seed, ((row as u64) << 32) | x as u64);
        let inside = if row == 0 || row == self.depth { 0.0 } else { 1.0 };
        let (x, y) = (x as f32 + random.within(0.3), row as f32 + inside * random.within(0.25));
        (self.left + x * self.cell.0, CLOUD + y * self.cell.1)
    }

    fn trace(&self, branch: &Branch) -> Vec<Point> {
        let top = branch.top();
        let corners = branch.corners();
        let mut random = Random::new(!self.seed, ((top as u64) << 32) | corners[1] as u64);
        let mut line = vec![self.corner(top, corners[0])];
        for (row, &x) in (top..).zip(corners).skip(1) {
            if row % self.stride == 0 || row == top + corners.len() - 1 || self.forks.contains(&(row, x)) {
                crackle(&mut line, self.corner(row, x), &mut random);
            }
        }
        line
    }
}

/// Extends the line to a point by halves, pushing each middle aside.
fn crackle(line: &mut Vec<Point>, to: Point, random: &mut Random) {
    let from = line[line.len() - 1];
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    if dx * dx + dy * dy < PIECE * PIECE {
        return line.push(to);
    }
    let aside = random.within(0.17);
    crackle(line, (from.0 + dx / 2.0 + aside * dy, from.1 + dy / 2.0 - aside * dx), random);
    crackle(line, to, random);
}

/// The outline of a line whose half-width depends on the height.
fn ribbon(line: &[Point], half_width: impl Fn(f32) -> f32) -> String {
    let down = line.iter().map(|&(x, y)| (x - half_width(y), y));
    let up = line.iter().rev().map(|&(x, y)| (x + half_width(y), y));
    polygon(down.chain(up))
}

pub(super) fn polygon(points: impl Iterator<Item = Point>) -> String {
    let mut path = String::from("M");
    for (x, y) in points {
        let _ = write!(path, "{x:.1} {y:.1} ");
    }
    path + "Z"
}
