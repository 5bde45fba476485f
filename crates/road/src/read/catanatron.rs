//! Games as Catanatron's `GameEncoder` exports them.

use niblick_text::Error;

use super::pieces::Pieces;
use super::value::{Member, Value, find};
use crate::board::Board;
use crate::corner::Corner;
use crate::island::Island;
use crate::moves::Move;
use crate::position::{Charted, NODES, Position, Representation};

/// A node or an edge: its `id`, and the `color` of the piece on it.
type Place<'a> = (Value<'a>, Option<String>);

pub fn position(members: &[Member]) -> Result<Position, Error> {
    let nodes =
        find(members, "nodes").map_or(Ok(Vec::new()), |nodes| nodes.members("an object of nodes by id"))?;
    let nodes: Vec<_> = nodes.iter().map(|node| place(node.value)).collect::<Result<_, _>>()?;
    let edges = find(members, "edges").map_or(Ok(Vec::new()), |edges| edges.items("a list of edges"))?;
    let edges: Vec<_> = edges.into_iter().map(place).collect::<Result<_, _>>()?;
    let colors =
        find(members, "colors").map_or(Ok(Vec::new()), |colors| colors.items("a list of colours"))?;
    let colors: Vec<_> =
        colors.into_iter().map(|color| color.string("a colour")).collect::<Result<_, _>>()?;

    let mut pieces = Pieces::default();
    for (id, color) in &edges {
        color.as_ref().map_or(Ok(()), |color| pieces.on_side(Move::BuildRoad, color, *id))?;
    }
    for (id, color) in &nodes {
        color.as_ref().map_or(Ok(()), |color| pieces.on_corner(Move::BuildSettlement, color, *id))?;
    }
    let holder = find(members, "player_state").map(|state| holder(state, &colors)).transpose()?;
    let mut position = standard(&nodes, &edges, colors)
        .map_or_else(|| pieces.finish(), |map| Position::new(Representation::Island(map)));
    position.own_holder = holder;
    Ok(position)
}

fn place(value: Value) -> Result<Place, Error> {
    let members = value.members("an object with an `id` and a `color`")?;
    let id = find(&members, "id").ok_or_else(|| value.error("expected an `id` in this object"))?;
    Ok((id, find(&members, "color").map_or(Ok(None), |color| color.string_or_null("a colour, or `null`"))?))
}

fn holder(state: Value, colors: &[String]) -> Result<Option<String>, Error> {
    let members = state.members("an object of the players' state")?;
    let flags: Vec<_> =
        members.iter().filter(|member| member.value.is_true()).map(|member| &member.name).collect();
    let holder = flags
        .iter()
        .find_map(|flag| flag.strip_prefix('P')?.strip_suffix("_HAS_ROAD")?.parse::<usize>().ok());
    Ok(holder.and_then(|index| colors.get(index).cloned()))
}

/// The pieces on the base island, if this is the standard map and none of them is at sea.
fn standard(nodes: &[Place], edges: &[Place], mut colors: Vec<String>) -> Option<Charted> {
    let mut board = Board::new(Island::Base);
    let chart = Island::Base.chart();
    let corner = |id: Value| match id.corner() {
        Ok(Corner::Number(id)) => {
            chart.corners().zip(NODES).find(|&(_, node)| id == node.into()).map(|(at, _)| at)
        }
        _ => None,
    };
    let side = |id: Value| id.pair("").ok().and_then(|[a, b]| chart.side_between(corner(a)?, corner(b)?));
    let corners = nodes.iter().map(|(id, color)| (corner(*id), color));
    let sides: Vec<_> = edges.iter().map(|(id, color)| (side(*id), color)).collect();

    // The small map with its sea has just the nodes and edges of the standard map's land.
    let has_sea = nodes.len() > NODES.len();
    if !has_sea || !chart.sides().all(|side| sides.iter().any(|&(at, _)| at == Some(side))) {
        return None;
    }
    for (at, color) in corners.chain(sides).filter_map(|(at, color)| Some((at, color.as_ref()?))) {
        let index = colors.iter().position(|known| known == color).unwrap_or(colors.len());
        colors.extend((index == colors.len()).then(|| color.clone()));
        board = board.with(at?, (b'A'..=b'Z').nth(index)?);
    }
    (colors.len() <= 26).then_some(Charted { board: Box::new(board), colors: Some(colors) })
}
