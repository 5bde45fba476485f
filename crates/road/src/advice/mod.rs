//! What a player can build, and what it would do for the card.

mod run;
mod seat;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use self::seat::Seat;
use crate::corner::{Corner, Side};
use crate::junctions::Way;
use crate::limits::PIECES_IN_BOX;
use crate::moves::Move;
use crate::position::{Named, Position, Representation};
use crate::refusal::Refusal;

/// A player's legal roads, the quickest way to the card, and the settlements that cut an opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Advice {
    player: String,
    length: u32,
    builds: Vec<Build>,
    to_award: Option<Run>,
    cuts: Vec<Cut>,
}

/// A legal road.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Build {
    side: Side,
    corners: [Corner; 2],
    length: u32,
}

/// A shortest run of legal roads that wins the card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    sides: Vec<Side>,
    corners: Vec<[Corner; 2]>,
}

/// A legal settlement that shortens an opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Cut {
    corner: Corner,
    lengths: BTreeMap<String, u32>,
}

impl Position {
    /// Advises a player on board text, on a position with a map, or on a Catanatron export of the standard map.
    pub fn advise(&self, player: &str) -> Result<Advice, Refusal> {
        let named = self.named();
        let map = named.layout.map.as_ref().ok_or(Refusal::NoCoordinates)?;
        let player = self.player(player)?;
        let number = match (named.players.iter().position(|name| *name == player), &self.form) {
            (Some(number), _) => number,
            (None, Representation::Island(_)) => named.players.len(),
            // Here any name is possible, so one without a piece is most likely misspelt.
            (None, Representation::Own(_)) => return Err(Refusal::NoSuchPlayer(player)),
        };
        let seat = Seat { map, pieces: &named.layout.joined(), player: number as u32 };
        // The search for a run is exponential in the player's pieces.
        if seat.count(Way::Ship) > PIECES_IN_BOX {
            return Err(Refusal::TooManyShips);
        }
        let in_hand = PIECES_IN_BOX.saturating_sub(seat.count(Way::Road));
        let lengths = self.lengths();
        let length = lengths.get(&player).copied().unwrap_or(0);
        let corners = |side: usize| map.sides()[side].map(|end| named.corner(end).clone());

        let mut builds = Vec::new();
        for (side, &ends) in
            map.sides().iter().enumerate().filter(|&(_, &ends)| in_hand > 0 && seat.may_build(ends))
        {
            let length = seat.pieces.length_with_road(seat.player, ends, length as u8)?.into();
            builds.push(Build { side: self.side(side), corners: corners(side), length });
        }
        builds.sort_by_key(|build| Reverse(build.length));

        let holder = self.award(lengths.iter().map(|(name, &length)| (name, length)));
        let sides = if holder.as_ref() == Some(&player) {
            Some(Vec::new())
        } else {
            // Roads change nobody else's length, so the card comes with the sole lead.
            let others = lengths.iter().filter(|(name, _)| **name != player);
            let target = others.map(|(_, length)| length + 1).fold(self.minimum.max(1), u32::max);
            run::shortest(seat, target as usize, in_hand)
        };
        let to_award = sides.map(|sides| Run {
            sides: sides.iter().map(|&side| self.side(side)).collect(),
            corners: sides.into_iter().map(corners).collect(),
        });
        Ok(Advice { player, length, builds, to_award, cuts: cuts(&named, seat, &lengths)? })
    }
}

fn cuts(named: &Named, seat: Seat, lengths: &BTreeMap<String, u32>) -> Result<Vec<Cut>, Refusal> {
    let mut cuts = Vec::new();
    for corner in seat.map.corners().filter(|&corner| seat.may_settle(corner)) {
        let passer = seat.pieces.junctions.get(corner).passer();
        let Some(opponent) = passer.filter(|&passer| passer != seat.player) else { continue };
        let mut pieces = seat.pieces.clone();
        pieces.apply(Move::BuildSettlement(seat.player, corner))?;
        let name = &named.players[opponent as usize];
        let length = pieces.networks[opponent as usize].length().into();
        if length < lengths[name] {
            let mut lengths = lengths.clone();
            lengths.insert(name.clone(), length);
            cuts.push(Cut { corner: named.corner(corner).clone(), lengths });
        }
    }
    Ok(cuts)
}

impl Advice {
    /// The player, as the position spells the name.
    pub fn player(&self) -> &str {
        &self.player
    }

    /// The player's length now.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// Every legal road, the best first and then in reading order, or in the order of the position's own map.
    pub fn builds(&self) -> &[Build] {
        &self.builds
    }

    /// The fewest roads to the card, which are none for its holder, or `None` if no run of roads wins it.
    pub fn to_award(&self) -> Option<&Run> {
        self.to_award.as_ref()
    }

    /// Every legal settlement that shortens an opponent, in reading order.
    pub fn cuts(&self) -> &[Cut] {
        &self.cuts
    }
}

impl Build {
    /// Where the road goes.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The two corners of its side.
    pub fn corners(&self) -> &[Corner; 2] {
        &self.corners
    }

    /// The player's length after it.
    pub fn length(&self) -> u32 {
        self.length
    }
}

impl Run {
    /// How many roads it takes.
    pub fn roads(&self) -> usize {
        self.sides.len()
    }

    /// The roads, in an order in which they may be built.
    pub fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// The two corners of each of those sides.
    pub fn corners(&self) -> &[[Corner; 2]] {
        &self.corners
    }
}

impl Cut {
    /// Where the settlement goes.
    pub fn corner(&self) -> &Corner {
        &self.corner
    }

    /// Everyone's length after it.
    pub fn lengths(&self) -> &BTreeMap<String, u32> {
        &self.lengths
    }
}

/// In JSON, a side of the position's own map is its two corners.
#[cfg(feature = "serde")]
mod json {
    use serde::{Serialize, Serializer};

    use super::{Build, Corner, Run, Side};

    #[derive(Serialize)]
    #[serde(untagged)]
    enum Spelt<'a> {
        Side(Side),
        Corners(&'a [Corner; 2]),
    }

    fn spelt<'a>((&side, corners): (&Side, &'a [Corner; 2])) -> Spelt<'a> {
        if matches!(side, Side::Index(_)) { Spelt::Corners(corners) } else { Spelt::Side(side) }
    }

    impl Serialize for Build {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            #[derive(Serialize)]
            struct Build<'a> {
                side: Spelt<'a>,
                length: u32,
            }
            Build { side: spelt((&self.side, &self.corners)), length: self.length }.serialize(serializer)
        }
    }

    impl Serialize for Run {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            #[derive(Serialize)]
            struct Run<'a> {
                roads: usize,
                sides: Vec<Spelt<'a>>,
            }
            let sides = self.sides.iter().zip(&self.corners).map(spelt).collect();
            Run { roads: self.roads(), sides }.serialize(serializer)
        }
    }
}
