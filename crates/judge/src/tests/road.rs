use std::collections::{BTreeMap, BTreeSet};

use super::{assert_caught, judge, seeds, shrunk};
use crate::{Challenge, Referee, Verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mutant {
    None,
    CountsEveryRoadInReach,
    PassesNoCornerTwice,
    ClosesRingsButPassesNoCornerTwice,
    NeverStartsOnABareRing,
    TriesRingsOnlyIfNothingElse,
    StartsOnlyAtLooseEndsIfAny,
    StartsOnlyAtOwnBuildings,
    StartsAtEndsForksAndOwnBuildings,
    CannotStartAtAnOpponent,
    DropsTheRoadIntoAnOpponent,
    IgnoresBuildings,
    OwnBuildingsCut,
    ForksAreNeverCut,
    EndsAtAnOpponentOnlyOnce,
    OpponentsRoadsCut,
    NeverBacktracks,
    SearchesOnlyTheFirstNetwork,
    SearchesOnlyTheLargerNetwork,
    SearchesOnlyWhoHasMostRoads,
    NamesOneLeader,
    NamesTwoLeadersAtMost,
    NeedsFive,
    StopsAtFourteen,
    ComparesLengthsAsText,
    KnowsOnlyRedBlueAndOrange,
    JoinsTheEndsOfALine,
    ForgetsLetter(u8),
    /// The building on this corner cuts nothing.
    ForgetsBuilding(usize),
    /// No trail runs from this side to that one.
    ForgetsTurn(usize, usize),
}

const MISREADINGS: &[Mutant] = {
    use Mutant::*;
    &[
        CountsEveryRoadInReach,
        PassesNoCornerTwice,
        ClosesRingsButPassesNoCornerTwice,
        NeverStartsOnABareRing,
        TriesRingsOnlyIfNothingElse,
        StartsOnlyAtOwnBuildings,
        StartsAtEndsForksAndOwnBuildings,
        CannotStartAtAnOpponent,
        DropsTheRoadIntoAnOpponent,
        IgnoresBuildings,
        OwnBuildingsCut,
        ForksAreNeverCut,
        EndsAtAnOpponentOnlyOnce,
        OpponentsRoadsCut,
        NeverBacktracks,
        SearchesOnlyTheFirstNetwork,
        SearchesOnlyWhoHasMostRoads,
        NamesOneLeader,
        NamesTwoLeadersAtMost,
        NeedsFive,
        KnowsOnlyRedBlueAndOrange,
    ]
};

/// The island on a grid this wide, with a margin. A side lies halfway between its corners.
const WIDTH: usize = 32;

struct Grid([u8; 15 * WIDTH]);

impl Grid {
    fn read(input: &str) -> Self {
        let mut grid = [0; _];
        for (y, line) in (2..).zip(input.lines()) {
            let step = if y % 2 == 0 { 1 } else { 4 };
            let start = y * WIDTH + 16 - (line.len() - 1) * step / 2;
            line.bytes().enumerate().for_each(|(column, piece)| grid[start + column * step] = piece);
        }
        Self(grid)
    }

    fn corners(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).step_by(2).filter(|&at| (at / WIDTH).is_multiple_of(2) && self.0[at] != 0)
    }

    /// The sides at a corner that hold this piece.
    fn sides(&self, corner: usize, piece: u8) -> impl Iterator<Item = usize> {
        [corner - 1, corner + 1, corner - WIDTH, corner + WIDTH]
            .into_iter()
            .filter(move |&side| self.0[side] == piece)
    }

    /// The corners of each of a player's networks.
    fn networks(&self, player: u8) -> Vec<Vec<usize>> {
        let mut networks: Vec<Vec<usize>> = Vec::new();
        for start in self.corners().filter(|&corner| self.sides(corner, player).count() > 0) {
            if networks.iter().flatten().all(|&corner| corner != start) {
                let mut network = BTreeSet::new();
                let mut queue = vec![start];
                while let Some(corner) = queue.pop() {
                    if network.insert(corner) {
                        queue.extend(self.sides(corner, player).map(|side| 2 * side - corner));
                    }
                }
                networks.push(network.into_iter().collect());
            }
        }
        networks
    }

    fn roads(&self, player: u8, corners: &[usize]) -> usize {
        corners.iter().map(|&corner| self.sides(corner, player).count()).sum::<usize>() / 2
    }
}

struct Search<'a> {
    mutant: Mutant,
    grid: &'a Grid,
    player: u8,
    sides: Vec<usize>,
    corners: Vec<usize>,
}

impl Search<'_> {
    fn blocked(&self, corner: usize) -> bool {
        let foreign = |at: usize| self.grid.0[at].is_ascii_uppercase() && self.grid.0[at] != self.player;
        match self.mutant {
            Mutant::IgnoresBuildings => false,
            Mutant::ForgetsBuilding(forgotten) if forgotten == corner => false,
            Mutant::ForksAreNeverCut if self.grid.sides(corner, self.player).count() == 3 => false,
            Mutant::OwnBuildingsCut => self.grid.0[corner] != b'_',
            Mutant::OpponentsRoadsCut => {
                [corner, corner - 1, corner + 1, corner - WIDTH, corner + WIDTH].into_iter().any(foreign)
            }
            _ => foreign(corner),
        }
    }

    fn longest_from(&mut self, corner: usize, came_by: usize) -> usize {
        let mut best = 0;
        self.corners.push(corner);
        for side in self.grid.sides(corner, self.player) {
            let next = 2 * side - corner;
            let seen = self.corners.contains(&(2 * side - corner));
            let refused = match self.mutant {
                Mutant::PassesNoCornerTwice => seen,
                Mutant::ClosesRingsButPassesNoCornerTwice => {
                    seen && next != self.corners[0] || self.corners[1..].contains(&self.corners[0])
                }
                Mutant::DropsTheRoadIntoAnOpponent => self.blocked(next),
                Mutant::EndsAtAnOpponentOnlyOnce => self.blocked(next) && self.blocked(self.corners[0]),
                Mutant::ForgetsTurn(a, b) => [a, b] == [side.min(came_by), side.max(came_by)],
                _ => false,
            };
            if refused || self.sides.contains(&side) {
                continue;
            }
            self.sides.push(side);
            let mut onward = if self.blocked(next) { 0 } else { self.longest_from(next, side) };
            if self.mutant == Mutant::JoinsTheEndsOfALine && self.grid.0[next + 1] == 0 {
                onward = onward.max(self.longest_from(next / WIDTH * WIDTH + WIDTH - next % WIDTH, side));
            }
            best = if self.mutant == Mutant::CountsEveryRoadInReach {
                best + 1 + onward
            } else {
                best.max(1 + onward)
            };
            if !matches!(self.mutant, Mutant::NeverBacktracks | Mutant::CountsEveryRoadInReach) {
                self.sides.pop();
            }
        }
        self.corners.pop();
        best
    }

    fn length(&mut self) -> usize {
        let grid = self.grid;
        let player = self.player;
        let mut networks = grid.networks(player);
        match self.mutant {
            Mutant::SearchesOnlyTheFirstNetwork => networks.truncate(1),
            Mutant::SearchesOnlyTheLargerNetwork => {
                networks = Vec::from_iter(networks.into_iter().max_by_key(|n| grid.roads(player, n)))
            }
            _ => {}
        }
        let corners = networks.concat();
        let degree = |corner| grid.sides(corner, player).count();
        let is_start = |&corner: &usize| match self.mutant {
            Mutant::NeverStartsOnABareRing => degree(corner) != 2 || self.blocked(corner),
            Mutant::TriesRingsOnlyIfNothingElse => {
                degree(corner) != 2 || self.blocked(corner) || corners.iter().all(|&c| degree(c) == 2)
            }
            Mutant::StartsOnlyAtLooseEndsIfAny => {
                degree(corner) == 1
                    || self.blocked(corner)
                    || networks.iter().any(|n| n.contains(&corner) && n.iter().all(|&c| degree(c) > 1))
            }
            Mutant::StartsOnlyAtOwnBuildings => grid.0[corner] == player,
            Mutant::StartsAtEndsForksAndOwnBuildings => degree(corner) != 2 || grid.0[corner] == player,
            Mutant::CannotStartAtAnOpponent => !self.blocked(corner),
            _ => true,
        };
        let starts: Vec<_> = corners.iter().copied().filter(is_start).collect();
        let from = |start| {
            self.sides.clear();
            self.longest_from(start, 0)
        };
        starts.into_iter().map(from).max().unwrap_or(0)
    }
}

impl Mutant {
    fn answer(self, input: &str) -> String {
        let grid = &Grid::read(input);
        let roads = |player| grid.roads(player, &grid.networks(player).concat());
        let counts = |&player: &u8| match self {
            Self::KnowsOnlyRedBlueAndOrange => b"RBO".contains(&player),
            Self::ForgetsLetter(letter) => player != letter,
            Self::SearchesOnlyWhoHasMostRoads => {
                players(input).into_iter().all(|other| roads(other) <= roads(player))
            }
            _ => true,
        };
        let length =
            |player| Search { mutant: self, grid, player, sides: Vec::new(), corners: Vec::new() }.length();
        let lengths: BTreeMap<_, _> =
            players(input).into_iter().filter(counts).map(|p| (p, length(p))).collect();
        let record = match self {
            Self::ComparesLengthsAsText => lengths.values().copied().max_by_key(usize::to_string),
            _ => lengths.values().copied().max(),
        };
        let Some(record) = record.filter(|&record| record >= if self == Self::NeedsFive { 5 } else { 1 })
        else {
            return "0".into();
        };
        let (most, record_shown) = match self {
            Self::NamesOneLeader => (1, record),
            Self::NamesTwoLeadersAtMost => (2, record),
            Self::StopsAtFourteen => (26, record.min(14)),
            _ => (26, record),
        };
        let leaders = lengths.iter().filter(|&(_, &length)| length == record).take(most);
        leaders.map(|(&player, _)| format!("{} ", char::from(player))).collect::<String>()
            + &record_shown.to_string()
    }
}

fn players(input: &str) -> BTreeSet<u8> {
    input.bytes().filter(u8::is_ascii_uppercase).collect()
}

fn keeps_promises(input: &str) -> bool {
    let grid = Grid::read(input);
    let built = |corner: usize| grid.0[corner].is_ascii_uppercase();
    let lawful = |player| {
        let networks = grid.networks(player);
        networks.len() <= 2
            && grid.roads(player, &networks.concat()) <= 15
            && networks.iter().all(|network| network.iter().any(|&corner| grid.0[corner] == player))
    };
    let crowded = |corner: usize| {
        built(corner) && [1, WIDTH].iter().any(|step| grid.0[corner + step] != 0 && built(corner + 2 * step))
    };
    players(input).len() <= 3
        && players(input).into_iter().all(lawful)
        && !grid.corners().any(crowded)
        && players(input).into_iter().any(|player| !grid.networks(player).is_empty())
}

#[test]
fn the_rules_pass_and_the_cases_keep_the_promises() {
    let report = judge(&Referee::new(Challenge::Road, 1), |input| {
        assert!(keeps_promises(input), "{input}");
        Mutant::None.answer(input)
    });
    assert_eq!((report.verdict(), report.cases()), (Verdict::Pass, 1000));
}

#[test]
fn beyond_has_six_players_and_empty_boards() {
    let mut counts = BTreeSet::new();
    let report = judge(&Referee::new(crate::BuiltIn::Road { beyond: true }, 1), |input| {
        counts.insert(players(input).len());
        Mutant::None.answer(input)
    });
    assert_eq!((report.verdict(), counts), (Verdict::Pass, (0..=6).collect()));
}

#[test]
fn every_misreading_is_caught() {
    use Mutant::*;
    // These need too many pieces to be among the misreadings that shrink to a handful.
    let mut mutants = [
        MISREADINGS,
        &[
            SearchesOnlyTheLargerNetwork,
            StartsOnlyAtLooseEndsIfAny,
            StopsAtFourteen,
            ComparesLengthsAsText,
            JoinsTheEndsOfALine,
        ],
    ]
    .concat();
    mutants.extend([b'A', b'Z'].map(ForgetsLetter));
    assert_caught(Challenge::Road, &mutants, |mutant, input| mutant.answer(input));
}

#[test]
fn a_map_that_is_wrong_in_any_one_place_is_caught() {
    let grid = Grid::read(&[13, 4, 17, 5, 21, 6, 21, 5, 17, 4, 13].map(|width| "_".repeat(width)).join("\n"));
    let mut mutants: Vec<_> = grid.corners().map(Mutant::ForgetsBuilding).collect();
    for corner in grid.corners() {
        let turns = grid.sides(corner, b'_').flat_map(|a| grid.sides(corner, b'_').map(move |b| (a, b)));
        mutants.extend(turns.filter(|(a, b)| a < b).map(|(a, b)| Mutant::ForgetsTurn(a, b)));
    }
    assert_eq!(mutants.len(), 54 + 126);
    assert_caught(Challenge::Road, &mutants, |mutant, input| mutant.answer(input));
}

#[test]
fn a_failure_shrinks_to_a_handful_of_pieces_within_the_promises() {
    for (seed, mutant) in seeds(1).flat_map(|seed| MISREADINGS.iter().map(move |mutant| (seed, mutant))) {
        let input = shrunk(&Referee::new(Challenge::Road, seed), |input| {
            assert!(keeps_promises(input), "{input}");
            mutant.answer(input)
        });
        let pieces = input.bytes().filter(u8::is_ascii_uppercase).count();
        println!("{mutant:?}: {pieces} pieces");
        assert!(pieces <= 14, "{mutant:?} on seed {seed}:\n{input}");
    }
}

#[test]
fn a_fault_that_shows_on_four_pieces_shrinks_to_four() {
    for seed in seeds(20) {
        for mutant in [Mutant::NamesOneLeader, Mutant::CountsEveryRoadInReach] {
            let input = shrunk(&Referee::new(Challenge::Road, seed), |input| mutant.answer(input));
            assert_eq!(input.bytes().filter(u8::is_ascii_uppercase).count(), 4, "{mutant:?}:\n{input}");
        }
    }
}
