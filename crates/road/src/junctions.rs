//! What meets at each corner of any map, with players and corners numbered from 0.

use crate::moves::Move;
use crate::refusal::Refusal;

/// In the place of a player or a corner, this stands for none. That spares the hot paths their branches.
pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Road,
    Ship,
}

/// What stands on a corner, and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Building(u32),
    Knight(u32),
}

impl Occupant {
    pub fn player(self) -> u32 {
        let (Self::Building(player) | Self::Knight(player)) = self;
        player
    }
}

/// A road or a ship as one of its corners sees it.
#[derive(Clone, Copy, Debug)]
pub struct End {
    pub player: u32,
    pub far: u32,
    pub way: Way,
    /// Its number in the player's network.
    pub number: u8,
}

const NO_END: End = End { player: NONE, far: NONE, way: Way::Road, number: 0 };

#[derive(Clone, Copy, Debug)]
pub struct Junction {
    /// The ends, and after them [`NO_END`].
    pub slots: [End; 3],
    count: u8,
    owner: u32,
    has_building: bool,
}

const EMPTY: Junction = Junction { slots: [NO_END; 3], count: 0, owner: NONE, has_building: false };

impl Junction {
    #[inline]
    pub fn ends(&self) -> &[End] {
        &self.slots[..self.count.into()]
    }

    /// The road or ship that leads to a corner.
    #[inline]
    pub fn end_to(&self, far: u32) -> Option<&End> {
        self.ends().iter().find(|end| end.far == far)
    }

    pub fn occupant(&self) -> Option<Occupant> {
        let occupant = if self.has_building { Occupant::Building } else { Occupant::Knight };
        (self.owner != NONE).then(|| occupant(self.owner))
    }

    pub fn set_occupant(&mut self, occupant: Option<Occupant>) {
        self.owner = occupant.map_or(NONE, Occupant::player);
        self.has_building = matches!(occupant, Some(Occupant::Building(_)));
    }

    pub fn has_building(&self) -> bool {
        self.has_building
    }

    /// Whether a player's trail may go on here from one piece to another: never past an opponent, and between a
    /// road and a ship only at the player's own building.
    #[inline(always)]
    pub fn lets_pass(&self, player: u32, from: Way, to: Way) -> bool {
        ((self.owner == NONE) | (self.owner == player)) & ((from == to) | self.has_building)
    }

    /// Whether a trail may go on from the end in one slot to that in a later one.
    #[inline(always)]
    pub fn joins(&self, first: usize, second: usize) -> bool {
        let (a, b) = (&self.slots[first], &self.slots[second]);
        (a.player == b.player) & (b.player != NONE) & self.lets_pass(a.player, a.way, b.way)
    }

    /// The ends from which a trail may go on to another.
    #[inline]
    pub fn joined_ends(&self) -> impl Iterator<Item = &End> {
        let (first, second, third) = (self.joins(0, 1), self.joins(0, 2), self.joins(1, 2));
        let is_joined = [first | second, first | third, second | third];
        self.slots.iter().zip(is_joined).filter_map(|(end, is_joined)| is_joined.then_some(end))
    }

    /// The one player, if any, with two ends here. Only their length can depend on the occupant.
    #[inline]
    pub fn passer(&self) -> Option<u32> {
        let [a, b, c] = [self.slots[0].player, self.slots[1].player, self.slots[2].player];
        Some(if b == c { b } else { a }).filter(|&passer| (passer != NONE) & ((a == b) | (a == c) | (b == c)))
    }

    #[inline]
    pub fn push(&mut self, end: End) {
        self.slots[usize::from(self.count)] = end;
        self.count += 1;
    }

    /// Takes out the end that leads to a corner, which there must be.
    #[inline(always)]
    pub fn take(&mut self, far: u32) -> End {
        let index = usize::from(self.slots[1].far == far) + 2 * usize::from(self.slots[2].far == far);
        self.count -= 1;
        let taken = self.slots[index];
        let last = usize::from(self.count);
        self.slots[index] = self.slots[last];
        self.slots[last] = NO_END;
        taken
    }
}

/// The junctions by corner. One that has had no piece is empty, whatever its number.
#[derive(Clone, Debug, Default)]
pub struct Junctions(pub Vec<Junction>);

impl Junctions {
    #[inline]
    pub fn get(&self, corner: u32) -> &Junction {
        self.0.get(corner as usize).unwrap_or(&EMPTY)
    }

    #[inline]
    pub fn get_mut(&mut self, corner: u32) -> &mut Junction {
        if corner as usize >= self.0.len() {
            // Corners mostly come one by one, so room is made for several.
            self.0.resize((corner as usize + 1).next_multiple_of(8), EMPTY);
        }
        &mut self.0[corner as usize]
    }

    /// Whether there is room for a road or a ship on a side.
    #[inline(always)]
    pub fn check_side(&self, [a, b]: [u32; 2]) -> Result<(), Refusal> {
        let (at_a, at_b) = (self.get(a), self.get(b));
        if a == b {
            Err(Refusal::SameCorner)
        } else if at_a.slots.iter().any(|end| end.far == b) {
            Err(Refusal::SideTaken)
        } else if at_a.count == 3 || at_b.count == 3 {
            Err(Refusal::CornerFull)
        } else {
            Ok(())
        }
    }

    /// Puts a piece on a side that has room, as a road of this number in the player's network.
    #[inline(always)]
    pub fn lay(&mut self, player: u32, way: Way, road: u8, [a, b]: [u32; 2]) {
        self.get_mut(a).push(End { player, far: b, way, number: 2 * road });
        self.get_mut(b).push(End { player, far: a, way, number: 2 * road + 1 });
    }

    /// Puts a building or a knight on a corner. It gives `false` if that very piece was there already.
    #[inline]
    pub fn occupy(&mut self, corner: u32, occupant: Occupant) -> Result<bool, Refusal> {
        let junction = self.get_mut(corner);
        match (junction.occupant(), occupant) {
            (None, _) => junction.set_occupant(Some(occupant)),
            (Some(present), _) if present == occupant => return Ok(false),
            (Some(Occupant::Building(_)), Occupant::Building(_)) => return Err(Refusal::CornerTaken),
            _ => return Err(Refusal::CornerOccupied),
        }
        Ok(true)
    }

    /// Each end of a road or a ship, with its corner.
    pub fn ends(&self) -> impl Iterator<Item = (u32, &End)> {
        (0..).zip(&self.0).flat_map(|(corner, junction)| junction.ends().iter().map(move |end| (corner, end)))
    }

    /// Each road and ship, as the end at its lower corner and with that corner.
    pub fn sides(&self) -> impl Iterator<Item = (u32, &End)> {
        self.ends().filter(|(corner, end)| end.far > *corner)
    }

    /// Each piece, as the change that places it.
    pub fn pieces(&self) -> impl Iterator<Item = Move<u32, u32>> {
        let sides = self.sides().map(|(corner, end)| match end.way {
            Way::Road => Move::BuildRoad(end.player, corner, end.far),
            Way::Ship => Move::BuildShip(end.player, corner, end.far),
        });
        sides.chain((0..).zip(&self.0).filter_map(|(corner, junction)| match junction.occupant()? {
            Occupant::Building(player) => Some(Move::BuildSettlement(player, corner)),
            Occupant::Knight(player) => Some(Move::PlaceKnight(player, corner)),
        }))
    }
}
