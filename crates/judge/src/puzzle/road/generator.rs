//! Boards on which the tricky network is the leader's.
//!
//! An answer shows only the leaders, so a trap in anyone else's roads is wasted. Each board is built around a
//! hero: his roads take a shape that searches get wrong, opponents settle on them, and then rivals are grown to
//! just his length or just short of it. The shapes start from each corner in turn, since a golfed answer's map
//! of the island can be wrong in a single place.

use fastrand::Rng;

use super::draft::{DraftBoard, EMPTY};
use super::map::MAP;
use crate::puzzle::random::Below;

const MOST_ROADS: usize = 15;

#[derive(Clone, Copy)]
enum Shape {
    /// One unbranched line.
    Line,
    /// Many forks, so that counting roads or choosing greedily is wrong.
    Bush,
    /// The sides of hexagons that touch, with tails or without.
    Rings(usize),
    /// The outline of hexagons that touch: a long ring.
    Outline,
    /// Two rings on a line.
    Dumbbell,
    /// A bare ring, and a second network.
    RingAndLine,
    /// Two networks, of which the one with more roads may be the shorter.
    BushAndLine,
    /// Two networks that one side would join.
    NearMiss,
    /// Two networks at the ends of lines of text, where a careless index wraps around.
    Coasts,
}

/// Thirteen of them, which shares no factor with the 54 corners.
const SHAPES: [Shape; 13] = {
    use Shape::*;
    [
        Line,
        Rings(1),
        Bush,
        NearMiss,
        Rings(2),
        Line,
        RingAndLine,
        Outline,
        Coasts,
        Rings(3),
        Dumbbell,
        BushAndLine,
        Line,
    ]
};

pub(super) struct Generator {
    rng: Rng,
    beyond: bool,
    board: DraftBoard,
}

impl Generator {
    pub fn new(seed: u64, beyond: bool) -> Self {
        Self { rng: Rng::with_seed(seed), beyond, board: DraftBoard::empty() }
    }

    /// The aimed board of this number, or a realistic one.
    pub fn board(&mut self, number: Option<usize>) -> Option<DraftBoard> {
        (0..50).find_map(|_| {
            let board = match number {
                Some(number) => self.aimed(number)?,
                None => DraftBoard::realistic(self.rng.u64(..), self.player_count()),
            };
            board.keeps_promises(self.beyond).then_some(board)
        })
    }

    fn player_count(&mut self) -> usize {
        if self.beyond { self.rng.below(4) + 3 } else { 3 }
    }

    fn aimed(&mut self, number: usize) -> Option<DraftBoard> {
        self.board = DraftBoard::empty();
        let players = self.players();
        let hero = players[0];
        let rivals = &players[1..];
        let anchor = number % MAP.corners.len();
        if self.beyond && number % 40 == 3 {
            for &player in &players[..number / 40 % 3] {
                self.settle(player, 0..MAP.corners.len());
            }
            return Some(self.board.clone());
        }

        let shape = SHAPES[number % SHAPES.len()];
        // The first boards are small, so that failures are.
        let roads = 1 + self.rng.below((3 + number / 12).min(MOST_ROADS + 5)).min(MOST_ROADS - 1);
        self.shape(hero, shape, anchor, roads)?;

        // Every corner gets its turn to cut a line in two.
        if matches!(shape, Shape::Line) {
            self.settle(rivals[0], [anchor]);
        }
        for cut in 0..[0, 0, 0, 0, 1, 1, 2, 3][self.rng.below(8)] {
            let rival = self.pick(rivals.iter().copied())?;
            let corners =
                if cut == 0 && self.rng.bool() { vec![anchor] } else { self.board.corners_of(hero) };
            self.settle(rival, corners);
        }
        self.house(hero)?;

        let record = self.board.length(hero);
        for &rival in rivals {
            let length = match self.rng.below(8) {
                _ if number % 25 == 7 => record,
                0 => record,
                1..=3 => record - 1,
                4 => self.rng.below(record),
                _ => 0,
            };
            self.rival(rival, length);
            self.house(rival)?;
        }
        Some(self.board.clone())
    }

    /// The hero and his rivals. The challenge allows any letters.
    fn players(&mut self) -> Vec<u8> {
        let count = self.player_count();
        let mut letters: Vec<u8> =
            if self.rng.below(3) == 0 { b"RBOWGY"[..count].into() } else { (b'A'..=b'Z').collect() };
        (0..count).map(|_| letters.swap_remove(self.rng.below(letters.len()))).collect()
    }

    fn shape(&mut self, hero: u8, shape: Shape, anchor: usize, roads: usize) -> Option<()> {
        let part = 1 + self.rng.below(roads);
        match shape {
            Shape::Line => {
                self.line(hero, anchor, part);
                self.line(hero, anchor, (roads - part).max(1));
            }
            Shape::Bush => {
                self.line(hero, anchor, 1);
                self.sprout(hero, roads - 1, 2);
            }
            Shape::Rings(_) | Shape::Outline => {
                let count = if let Shape::Rings(count) = shape { count } else { 2 + self.rng.below(3) };
                for side in self.hexagons(anchor, count)?.into_iter().flatten() {
                    let cell = MAP.sides[side].cell;
                    let shared = matches!(shape, Shape::Outline) && self.board[cell] == hero;
                    self.board[cell] = if shared { EMPTY } else { hero };
                }
                let tails = self.rng.below(7).saturating_sub(1);
                self.sprout(hero, tails, 3);
            }
            Shape::Dumbbell => {
                self.ring(hero, anchor)?;
                let start = self.pick(self.board.corners_of(hero))?;
                let bridge = [1, 1, 1, 2, 2, 3][self.rng.below(6)];
                let end = self.line(hero, start, bridge);
                self.ring(hero, end)?;
                let tails = self.rng.below(4).div_ceil(2);
                self.sprout(hero, tails, 2);
            }
            Shape::RingAndLine | Shape::BushAndLine => {
                match shape {
                    Shape::RingAndLine => self.ring(hero, anchor)?,
                    _ => self.shape(hero, Shape::Bush, anchor, 5 + part % 5)?,
                }
                // The line is just shorter or just longer than the other network's trail.
                let start = self.rng.below(MAP.corners.len());
                let length = self.board.length(hero) + 1 - self.rng.below(3);
                self.line(hero, start, length);
            }
            Shape::NearMiss => {
                let gap = self.pick(MAP.corners[anchor].sides.iter().copied())?;
                self.board[MAP.sides[gap].cell] = b'.';
                self.line(hero, anchor, part);
                self.line(hero, MAP.sides[gap].across(anchor), (roads - part).max(1));
                self.board[MAP.sides[gap].cell] = EMPTY;
            }
            Shape::Coasts => {
                let ends: Vec<_> = MAP.line_ends().collect();
                let first = self.rng.below(ends.len());
                let second = (first + [1, 1, 2, 3, ends.len() / 2][self.rng.below(5)]) % ends.len();
                self.line(hero, ends[first], part);
                self.line(hero, ends[second], (roads - part).max(1));
            }
        }
        (self.board.roads(hero) > 0).then_some(())
    }

    /// Grows a rival towards this length, if he can from a building of his, or from beside the others' roads.
    fn rival(&mut self, rival: u8, length: usize) {
        let corners = 0..MAP.corners.len();
        let homes = corners.clone().filter(|&corner| self.board.owner(corner) == rival).collect::<Vec<_>>();
        let Some(home) = self.pick(homes).or_else(|| self.pick(corners)) else { return };
        if length == 0 {
            let stub = self.rng.below(2).min(usize::from(self.board.owner(home) == rival));
            self.line(rival, home, stub);
            return;
        }
        self.line(rival, home, length);
        for _ in 0..40 {
            if self.board.length(rival) >= length {
                break;
            }
            self.sprout(rival, 1, 1);
        }
    }

    /// Gives each of a player's networks a building, and sometimes more.
    fn house(&mut self, player: u8) -> Option<()> {
        for network in self.board.networks(player) {
            let housed = network.iter().any(|&corner| self.board.owner(corner) == player);
            if !housed {
                self.settle(player, network.iter().copied())?;
            }
            for _ in 0..[0, 0, 0, 1, 2, 6][self.rng.below(6)] {
                self.settle(player, network.iter().copied());
            }
        }
        Some(())
    }

    fn settle(&mut self, player: u8, corners: impl IntoIterator<Item = usize>) -> Option<()> {
        let free: Vec<_> = corners.into_iter().filter(|&corner| self.board.has_room(corner)).collect();
        let corner = self.pick(free)?;
        self.board[MAP.corners[corner].cell] = player;
        Some(())
    }

    /// Lays roads end to end, to corners that the player has not reached, and returns the last corner.
    fn line(&mut self, player: u8, mut corner: usize, roads: usize) -> usize {
        for _ in 0..roads.min(MOST_ROADS.saturating_sub(self.board.roads(player))) {
            let is_new = |&side: &usize| self.board.degree(player, MAP.sides[side].across(corner)) == 0;
            let sides: Vec<_> = self.board.sides_at(corner, EMPTY).filter(is_new).collect();
            let Some(side) = self.pick(sides) else { break };
            self.board[MAP.sides[side].cell] = player;
            corner = MAP.sides[side].across(corner);
        }
        corner
    }

    /// Adds about `roads` roads to a player's networks, in twigs of at most `longest`.
    fn sprout(&mut self, player: u8, roads: usize, longest: usize) {
        let goal = self.board.roads(player) + roads;
        for _ in 0..3 * roads {
            let twig = (1 + self.rng.below(longest)).min(goal - self.board.roads(player));
            if let Some(corner) = self.pick(self.board.corners_of(player)) {
                self.line(player, corner, twig);
            }
        }
    }

    fn ring(&mut self, player: u8, corner: usize) -> Option<()> {
        let clear = MAP
            .hexagons_at(corner)
            .filter(|sides| sides.iter().all(|&side| self.board[MAP.sides[side].cell] == EMPTY));
        for side in self.pick(clear.collect::<Vec<_>>())? {
            self.board[MAP.sides[side].cell] = player;
        }
        Some(())
    }

    /// Different hexagons, each beside an earlier one, the first at the anchor.
    fn hexagons(&mut self, anchor: usize, count: usize) -> Option<Vec<[usize; 6]>> {
        let mut chosen = vec![self.pick(MAP.hexagons_at(anchor))?];
        while chosen.len() < count {
            let touches = |other: &[usize; 6]| chosen.iter().flatten().any(|side| other.contains(side));
            let next = self.pick(
                MAP.hexagons.iter().copied().filter(|other| !chosen.contains(other) && touches(other)),
            )?;
            chosen.push(next);
        }
        Some(chosen)
    }

    fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items: Vec<_> = items.into_iter().collect();
        (!items.is_empty()).then(|| items.swap_remove(self.rng.below(items.len())))
    }
}
