//! What a player can build, and what it would do for the card.

mod run;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Board, Corner, PIECES_IN_BOX, Position, Refusal, Side};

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
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Build {
    side: Side,
    length: u32,
}

/// A shortest run of legal roads that wins the card.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Run {
    roads: usize,
    sides: Vec<Side>,
}

/// A legal settlement that shortens an opponent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Cut {
    corner: Corner,
    lengths: BTreeMap<String, u32>,
}

impl Position {
    /// Advises a player on board text or on a Catanatron export of the standard map.
    pub fn advise(&self, player: &str) -> Result<Advice, Refusal> {
        let charted = self.charted()?;
        let (board, letter) = (&charted.board, charted.letter(player)?);
        let (player, lengths) = (charted.name(letter), charted.lengths(board));
        let in_hand = PIECES_IN_BOX.saturating_sub(board.roads(letter).count());

        let length_with = |side| board.with(side, letter).lengths().get(letter.into());
        let sites = board.road_sites(letter).filter(|_| in_hand > 0);
        let mut builds: Vec<_> =
            sites.map(|at| Build { side: charted.side(at), length: length_with(at) }).collect();
        builds.sort_by_key(|build| Reverse(build.length));

        let others = || lengths.iter().filter(|(name, _)| **name != player);
        let sides =
            if self.award(lengths.iter().map(|(name, &length)| (name, length))).as_ref() == Some(&player) {
                Some(Vec::new())
            } else {
                // Roads change nobody else's length, so the card comes with the sole lead.
                let target = others().map(|(_, length)| length + 1).fold(self.minimum.max(1), u32::max);
                run::shortest(board, letter, target as usize, in_hand)
            };
        let run = |sides: Vec<usize>| Run {
            roads: sides.len(),
            sides: sides.iter().map(|&at| charted.side(at)).collect(),
        };

        // Only a corner with two roads of one opponent can cut, which spares the other recounts.
        let cuts = (board.settlement_sites(letter).filter(|&at| board.is_passed_by_opponent(at, letter)))
            .map(|at| Cut { corner: charted.corner(at), lengths: charted.lengths(&board.with(at, letter)) })
            .filter(|cut| others().any(|(name, length)| cut.lengths.get(name) < Some(length)))
            .collect();
        let length = lengths.get(&player).copied().unwrap_or(0);
        Ok(Advice { player, length, builds, to_award: sides.map(run), cuts })
    }
}

impl Board {
    /// Whether a player may build a road out of this corner.
    fn is_foothold(&self, corner: usize, letter: u8) -> bool {
        self.owner(corner).map_or_else(|| self.has_road_at(corner, letter), |owner| owner == letter)
    }

    fn has_road_at(&self, corner: usize, letter: u8) -> bool {
        self.chart().around(corner).any(|(side, _)| self.owner(side) == Some(letter))
    }

    fn is_passed_by_opponent(&self, corner: usize, letter: u8) -> bool {
        let owners = self.chart().around(corner).filter_map(|(side, _)| self.owner(side));
        matches!(owners.filter(|&owner| owner != letter).collect::<Vec<_>>()[..], [a, b] if a == b)
    }

    /// The sides on which a player may build, given a road in hand.
    pub(crate) fn road_sites(&self, letter: u8) -> impl Iterator<Item = usize> {
        let reached = move |side| self.chart().ends(side).iter().any(|&end| self.is_foothold(end, letter));
        self.chart().sides().filter(move |&side| self.owner(side).is_none() && reached(side))
    }

    /// Whether a corner and its neighbours are all empty.
    pub(crate) fn has_room_at(&self, corner: usize) -> bool {
        self.owner(corner).is_none() && self.chart().around(corner).all(|(_, far)| self.owner(far).is_none())
    }

    pub(crate) fn settlement_sites(&self, letter: u8) -> impl Iterator<Item = usize> {
        self.chart()
            .corners()
            .filter(move |&corner| self.has_room_at(corner) && self.has_road_at(corner, letter))
    }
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

    /// Every legal road, the best first and then in reading order.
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

    /// The player's length after it.
    pub fn length(&self) -> u32 {
        self.length
    }
}

impl Run {
    /// How many roads it takes.
    pub fn roads(&self) -> usize {
        self.roads
    }

    /// The roads, in an order in which they may be built.
    pub fn sides(&self) -> &[Side] {
        &self.sides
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
