//! JSON positions, and board text inside JSON.

use niblick_text::{Error, Json};

use super::catanatron;
use super::pieces::Pieces;
use super::value::{Member, Value, find};
use crate::board::Board;
use crate::moves::Move;
use crate::position::Position;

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
            ["roads", "ships", "buildings", "knights", "map", "holder", "integer_players"].as_slice(),
            "`roads`, `ships`, `buildings`, `knights`, `map`, `holder` or `board`",
        ),
    };
    if let Some(unknown) = members.iter().find(|member| !keys.contains(&member.name.as_str())) {
        return Err(unknown.key.error(format!("unknown key `{}`: expected {expected}", unknown.name)));
    }
    let mut position = match members.iter().find(|member| member.name == "board") {
        Some(Member { value, .. }) => {
            let text = value.string("board text as one string, with `\\n` between its lines")?;
            text.parse::<Board>().map_err(|error| value.error_within(&error))?.into()
        }
        None => pieces(&members)?,
    };
    if let Some(all) = find(&members, "integer_players") {
        for player in all.items("a list of integers, such as `[0, 1]`")? {
            position.integer_players.push(player.integer("an integer")?);
        }
    }
    if let Some(holder) = find(&members, "holder") {
        let name = holder.player("a player's name, or `null`")?;
        position.own_holder = Some(Some(position.spelling(&name).map_err(|refusal| holder.error(refusal))?));
    } else if has("holder") {
        position.own_holder = Some(None);
    }
    Ok(position)
}

fn pieces(members: &[Member]) -> Result<Position, Error> {
    let by_player = |key| {
        find(members, key).map_or(Ok(Vec::new()), |all| all.members("an object with a list for each player"))
    };
    let mut pieces = Pieces::default();
    let sides = "a list of sides, such as `[[1, 2], [2, 3]]`";
    if let Some(map) = find(members, "map") {
        pieces.set_map(map.items(sides)?)?;
    }
    for (key, piece) in [("roads", Move::BuildRoad as fn(_, _, _) -> _), ("ships", Move::BuildShip)] {
        for player in by_player(key)? {
            for side in player.value.items(sides)? {
                pieces.on_side(piece, &player.name, side)?;
            }
        }
    }
    for (key, piece) in
        [("buildings", Move::BuildSettlement as fn(_, _) -> _), ("knights", Move::PlaceKnight)]
    {
        for player in by_player(key)? {
            for corner in player.value.items("a list of corners, such as `[1, 3]`")? {
                pieces.on_corner(piece, &player.name, corner)?;
            }
        }
    }
    Ok(pieces.finish())
}
