//! Pieces from JSON values, with errors that name the piece and point at it.

use niblick_text::Error;

use super::value::Value;
use crate::builder::PositionBuilder;
use crate::corner::Corner;
use crate::moves::Move;
use crate::position::Position;
use crate::refusal::Refusal;

type Piece = Move<u32, u32>;

#[derive(Default)]
pub struct Pieces(PositionBuilder);

impl Pieces {
    pub fn set_map(&mut self, sides: Vec<Value>) -> Result<(), Error> {
        self.0.layout.start_map();
        for side in sides {
            let ends = self.ends(side)?;
            self.0.layout.add_side(ends).map_err(|refusal| match refusal {
                Refusal::BadSide { reason, .. } => side.error(format!("{} {reason}", self.the_side(ends))),
                other => side.error(other),
            })?;
        }
        Ok(())
    }

    pub fn on_side(
        &mut self,
        piece: fn(u32, u32, u32) -> Piece,
        player: &str,
        side: Value,
    ) -> Result<(), Error> {
        let ends @ [a, b] = self.ends(side)?;
        let player = self.0.player(player);
        let Err(refusal) = self.0.layout.place(piece(player, a, b)) else { return Ok(()) };
        let full = ends.into_iter().find(|&corner| self.0.layout.junctions.get(corner).ends().len() == 3);
        Err(side.error(match (&refusal, full) {
            (Refusal::SideTaken, _) => format!("{} is listed twice", self.the_side(ends)),
            (Refusal::OffMap, _) => format!("{} is not on the map", self.the_side(ends)),
            (Refusal::CornerFull, Some(full)) => {
                format!("{refusal}, and this is a fourth at {}", self.name(full))
            }
            _ => refusal.to_string(),
        }))
    }

    pub fn on_corner(
        &mut self,
        piece: fn(u32, u32) -> Piece,
        player: &str,
        value: Value,
    ) -> Result<(), Error> {
        let corner = self.corner(value)?;
        let number = self.0.player(player);
        let Err(refusal) = self.0.layout.place(piece(number, corner)) else { return Ok(()) };
        let name = self.name(corner);
        Err(value.error(match self.0.layout.junctions.get(corner).occupant().map(|first| first.player()) {
            None => format!("the corner {name} is not on the map"),
            Some(first) if first == number => format!("{refusal}, and `{player}` has both at {name}"),
            Some(first) => {
                let first = &self.0.players.names[first as usize];
                format!("the corner {name} has two owners: `{first}` and `{player}`")
            }
        }))
    }

    pub fn finish(self) -> Position {
        self.0.build()
    }

    fn ends(&mut self, side: Value) -> Result<[u32; 2], Error> {
        let [a, b] = side.pair("a side: a pair of corners, such as `[1, 2]`")?;
        Ok([self.corner(a)?, self.corner(b)?])
    }

    fn corner(&mut self, value: Value) -> Result<u32, Error> {
        let corner = value.corner()?;
        if let Some(known) = self.0.corners.get(&corner) {
            return Ok(known);
        }
        let twin = match &corner {
            Corner::Name(name) => {
                name.parse().ok().map(Corner::Number).filter(|twin| twin.to_string() == *name)
            }
            Corner::Number(number) => Some(Corner::Name(number.to_string())),
            _ => None,
        };
        match twin.filter(|twin| self.0.corners.get(twin).is_some()) {
            Some(twin) => {
                Err(value.error(format!("one corner is spelt both {twin} and {corner}: keep to one")))
            }
            None => Ok(self.0.corners.number(corner)),
        }
    }

    fn name(&self, corner: u32) -> &Corner {
        &self.0.corners.names[corner as usize]
    }

    fn the_side(&self, [a, b]: [u32; 2]) -> String {
        format!("the side [{}, {}]", self.name(a), self.name(b))
    }
}
