//! JSON positions, and board text inside JSON.

use std::hash::RandomState;

use niblick_text::Json;

use super::catanatron;
use super::value::{Member, Value, find};
use crate::map::{Map, Way};
use crate::names::Names;
use crate::position::Layout;
use crate::{Corner, Error, Position, Refusal};

pub fn position(json: &Json) -> Result<Position, Error> {
    let whole = Value::new(json)?;
    let members = whole.members("a position: a JSON object")?;
    let has = |name: &str| members.iter().any(|member| member.name == name);
    if has("nodes") && has("edges") {
        return catanatron::position(&members);
    }
    let (keys, expected) = match has("board") {
        true => (["board", "holder"].as_slice(), "only `holder` beside `board`"),
        false => (
            ["roads", "ships", "buildings", "holder"].as_slice(),
            "`roads`, `ships`, `buildings`, `holder` or `board`",
        ),
    };
    if let Some(unknown) = members.iter().find(|member| !keys.contains(&member.name.as_str())) {
        return Err(unknown.key.error(format!("unknown key `{}`: expected {expected}", unknown.name)));
    }
    let mut position = match members.iter().find(|member| member.name == "board") {
        Some(Member { value, .. }) => {
            let text = value.string("board text as one string, with `\\n` between its lines")?;
            super::one_board(&text).map_err(|error| value.error_within(&error))?.into()
        }
        None => pieces(&members)?,
    };
    if let Some(holder) = find(&members, "holder") {
        let name = holder.string("a player's name in quotes, or `null`")?;
        position = position.with_holder(&name).map_err(|refusal| holder.error(refusal))?;
    } else if has("holder") {
        position.holder = Some(None);
    }
    Ok(position)
}

fn pieces(members: &[Member]) -> Result<Position, Error> {
    let by_player = |key| {
        find(members, key).map_or(Ok(Vec::new()), |all| all.members("an object with a list for each player"))
    };
    let mut pieces = Pieces::default();
    for (key, way) in [("roads", Way::Road), ("ships", Way::Ship)] {
        for player in by_player(key)? {
            for side in player.value.items("a list of sides, such as `[[1, 2], [2, 3]]`")? {
                pieces.build(&player.name, way, side)?;
            }
        }
    }
    for player in by_player("buildings")? {
        for corner in player.value.items("a list of corners, such as `[1, 3]`")? {
            pieces.settle(&player.name, corner)?;
        }
    }
    Ok(pieces.into())
}

/// A position on any map, as it is being read. The names come from a file, so their hashes are keyed.
pub struct Pieces {
    map: Map,
    players: Names<String, RandomState>,
    corners: Names<Corner, RandomState>,
}

impl Default for Pieces {
    fn default() -> Self {
        Self { map: Map::default(), players: Names::with_capacity(4), corners: Names::with_capacity(54) }
    }
}

impl Pieces {
    pub fn build(&mut self, player: &str, way: Way, side: Value) -> Result<(), Error> {
        let [a, b] = side.pair("a side: a pair of corners, such as `[1, 2]`")?;
        let (a, b) = (self.corner(a)?, self.corner(b)?);
        let player = self.player(player);
        let Err(refusal) = self.map.build(player, way, a, b) else { return Ok(()) };
        let name = |corner: u32| &self.corners.names[corner as usize];
        let full = [a, b].into_iter().find(|&corner| self.map.junctions[corner as usize].ends().len() == 3);
        Err(side.error(match (&refusal, full) {
            (Refusal::SideTaken, _) => format!("the side [{}, {}] is listed twice", name(a), name(b)),
            (Refusal::CornerFull, Some(full)) => format!("{refusal}, and this is a fourth at {}", name(full)),
            _ => refusal.to_string(),
        }))
    }

    pub fn settle(&mut self, player: &str, value: Value) -> Result<(), Error> {
        let corner = self.corner(value)?;
        let number = self.player(player);
        self.map.settle(number, corner).map_err(|_| {
            let first = self.map.junctions[corner as usize].owner.unwrap_or(number);
            let (corner, first) = (&self.corners.names[corner as usize], &self.players.names[first as usize]);
            value.error(format!("the corner {corner} has two owners: `{first}` and `{player}`"))
        })
    }

    /// Numbers a player, and makes room for the corners numbered so far.
    fn player(&mut self, name: &str) -> u32 {
        let number =
            self.players.numbers.get(name).copied().unwrap_or_else(|| self.players.number(name.to_owned()));
        self.map.fit(self.players.names.len(), self.corners.names.len());
        number
    }

    fn corner(&mut self, value: Value) -> Result<u32, Error> {
        let corner = value.corner()?;
        let twin = match &corner {
            Corner::Name(name) => {
                name.parse().ok().map(Corner::Number).filter(|twin| twin.to_string() == *name)
            }
            number => Some(Corner::Name(number.to_string())),
        };
        match twin.filter(|twin| self.corners.get(twin).is_some()) {
            Some(twin) => {
                Err(value.error(format!("one corner is spelt both {twin} and {corner}: keep to one")))
            }
            None => Ok(self.corners.number(corner)),
        }
    }
}

impl From<Pieces> for Position {
    fn from(Pieces { map, players, corners }: Pieces) -> Self {
        Self::new(Layout::Free { map, players: players.names, corners: corners.names })
    }
}
