//! A program's own map, for states that it holds in arrays.

use std::fmt;

use crate::arrays::Tables;
use crate::bitboard::{self, MAX_SIDES, Wiring};
use crate::graph::Graph;
use crate::island::Island;
use crate::layout::Layout;
use crate::moves::Move;
use crate::refusal::Refusal;

/// Players are numbered within an `i8`.
const MAX_PLAYERS: usize = 127;

/// Every side of a program's board, under its own names for corners. It gives the lengths of states that are
/// arrays of owners, and a map that is one of the two islands does so as quickly as a [`Board`](crate::Board).
///
/// ```
/// use niblick_road::Map;
///
/// let map = Map::new([('a', 'b'), ('b', 'c'), ('c', 'd')])?;
/// assert_eq!(map.corners(), ['a', 'b', 'c', 'd']);
///
/// // Player 0 has all three roads, and player 1 a building on `b`.
/// let mut lengths = [0; 2];
/// map.lengths(&[0, 0, 0], &[-1, 1, -1, -1], 2, &mut lengths)?;
/// assert_eq!(lengths, [2, 0]);
/// # Ok::<(), niblick_road::Refusal>(())
/// ```
#[derive(Clone)]
pub struct Map<C> {
    corners: Vec<C>,
    graph: Graph,
    wiring: Option<Wiring>,
    tables: Tables,
}

impl<C: Ord + Clone> Map<C> {
    /// A map of these sides, each listed once. At most three may meet at a corner.
    pub fn new(sides: impl IntoIterator<Item = (C, C)>) -> Result<Self, Refusal> {
        let sides: Vec<[C; 2]> = sides.into_iter().map(Into::into).collect();
        if sides.is_empty() {
            return Err(Refusal::EmptyMap);
        }
        let mut corners = sides.as_flattened().to_vec();
        corners.sort();
        corners.dedup();
        let mut graph = Graph::default();
        for ends in sides {
            graph.add(ends.map(|end| corners.partition_point(|corner| *corner < end) as u32))?;
        }
        Ok(Self { corners, wiring: wiring(&graph), tables: Tables::new(&graph), graph })
    }
}

fn wiring(graph: &Graph) -> Option<Wiring> {
    let placement = graph.placement()?;
    let spots = &placement.island.chart().spots;
    let sides =
        graph.sides().iter().map(|&ends| Some(spots[placement.side(ends)?])).collect::<Option<_>>()?;
    Some(Wiring::new(placement.island, sides, placement.corners.iter().map(|&at| spots[at]).collect()))
}

impl<C> Map<C> {
    /// The corners in sorted order, which is that of a state's corner owners.
    pub fn corners(&self) -> &[C] {
        &self.corners
    }

    /// The sides in the order in which they were given, which is that of a state's side owners.
    pub fn sides(&self) -> impl ExactSizeIterator<Item = (&C, &C)> {
        self.graph.sides().iter().map(|&[a, b]| (&self.corners[a as usize], &self.corners[b as usize]))
    }

    /// The island that the sides form, if they form one.
    pub fn island(&self) -> Option<Island> {
        self.wiring.as_ref().map(Wiring::island)
    }

    /// Writes each player's length in each of any number of states, which follow one another in all three slices.
    ///
    /// An owner is a player's number from 0, or -1 for an empty side or corner. There are 1 to 127 `players`.
    /// After a refusal, only the lengths of the states before the one at fault are written. On one of the two
    /// islands this allocates nothing.
    #[inline]
    pub fn lengths<S: Owner, T: Owner>(
        &self,
        side_owners: &[S],
        corner_owners: &[T],
        players: usize,
        lengths: &mut [u32],
    ) -> Result<(), Refusal> {
        let sides = self.graph.sides().len();
        let corners = self.corners.len();
        let states = side_owners.len() / sides;
        let sizes = [side_owners.len(), corner_owners.len(), lengths.len()];
        if !(1..=MAX_PLAYERS).contains(&players)
            || sizes != [sides, corners, players].map(|n| states.saturating_mul(n))
        {
            return Err(bad_shape(sizes, [sides, corners, players]));
        }
        let wiring = self.wiring.as_ref().filter(|_| players <= bitboard::MAX_PLAYERS);
        for state in 0..states {
            let (sides, corners) =
                (&side_owners[state * sides..][..sides], &corner_owners[state * corners..][..corners]);
            let lengths = &mut lengths[state * players..][..players];
            let tuned = S::narrow(sides, |sides| {
                T::narrow(corners, |corners| match wiring {
                    Some(wiring) => wiring.lengths(sides, corners, lengths),
                    None => self.tables.lengths(sides, corners, lengths),
                })
            });
            // The general path also finds the words for what the tuned one refused.
            if tuned.is_none() {
                self.general_lengths(sides, corners, lengths)
                    .map_err(|message| Refusal::BadOwner { state, message })?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn general_lengths(
        &self,
        sides: &[impl Owner],
        corners: &[impl Owner],
        lengths: &mut [u32],
    ) -> Result<(), String> {
        let players = lengths.len();
        let player = |what: &str, index: usize, owner: i128| match owner {
            -1 => Ok(None),
            _ if (0..players as i128).contains(&owner) => Ok(Some(owner as u32)),
            _ => Err(format!(
                "the owner of {what} {index} is {owner}: expected a player from 0 to {}, or -1 for empty",
                players - 1
            )),
        };
        let mut layout = Layout::new();
        for (index, (owner, &[a, b])) in sides.iter().zip(self.graph.sides()).enumerate() {
            let Some(player) = player("side", index, owner.widen())? else { continue };
            let placed = layout.place(Move::BuildRoad(player, a, b));
            placed.map_err(|refusal| format!("player {player} at side {index}: {refusal}"))?;
        }
        for (index, owner) in corners.iter().enumerate() {
            let Some(player) = player("corner", index, owner.widen())? else { continue };
            layout
                .place(Move::BuildSettlement(player, index as u32))
                .map_err(|refusal| refusal.to_string())?;
        }
        lengths.fill(0);
        lengths.iter_mut().zip(layout.lengths()).for_each(|(length, found)| *length = found);
        Ok(())
    }
}

#[cold]
fn bad_shape(found: [usize; 3], [sides, corners, players]: [usize; 3]) -> Refusal {
    let message = if (1..=MAX_PLAYERS).contains(&players) {
        format!(
            "expected {sides} side owners, {corners} corner owners and {players} lengths for each state, \
             found {}, {} and {} in all",
            found[0], found[1], found[2]
        )
    } else {
        format!("expected 1 to {MAX_PLAYERS} players, found {players}")
    };
    Refusal::BadShape { message }
}

impl<C: fmt::Debug> fmt::Debug for Map<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Map").field(&self.sides().collect::<Vec<_>>()).finish()
    }
}

/// An integer type that [`Map::lengths`] takes: any of up to 64 bits. `i8` is the quickest.
pub trait Owner: sealed::Integer {}

mod sealed {
    pub trait Integer: Copy {
        fn widen(self) -> i128;

        /// Lends the owners as bytes, unless one does not fit.
        fn narrow(owners: &[Self], then: impl FnOnce(&[i8]) -> Option<()>) -> Option<()>;
    }
}

impl Owner for i8 {}

impl sealed::Integer for i8 {
    fn widen(self) -> i128 {
        self.into()
    }

    #[inline]
    fn narrow(owners: &[Self], then: impl FnOnce(&[i8]) -> Option<()>) -> Option<()> {
        then(owners)
    }
}

macro_rules! owners {
    ($($integer:ty)*) => {$(
        impl Owner for $integer {}

        impl sealed::Integer for $integer {
            fn widen(self) -> i128 {
                self as i128
            }

            #[inline]
            fn narrow(owners: &[Self], then: impl FnOnce(&[i8]) -> Option<()>) -> Option<()> {
                // A signed owner is raised by one, so that -1 needs no more bits than the players do.
                let raise = Self::from(Self::MIN != 0);
                let bits = owners.iter().fold(0, |bits, owner| bits | owner.wrapping_add(raise));
                if bits >> 7 != 0 {
                    return None;
                }
                if !(16..=MAX_SIDES).contains(&owners.len()) {
                    return then(&owners.iter().map(|&owner| owner as i8).collect::<Vec<_>>());
                }
                // Whole blocks become a few vector instructions. The last reaches back, to end with the owners.
                let mut bytes = [0; MAX_SIDES];
                for block in 0..owners.len().div_ceil(16) {
                    let start = (16 * block).min(owners.len() - 16);
                    let block: &[Self; 16] = owners[start..].first_chunk()?;
                    *bytes[start..].first_chunk_mut()? = block.map(|owner| owner as i8);
                }
                then(&bytes[..owners.len()])
            }
        }
    )*};
}

owners!(i16 i32 i64 isize u8 u16 u32 u64 usize);
