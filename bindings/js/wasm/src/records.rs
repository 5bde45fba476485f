//! Pieces and changes cross from JavaScript as records of four numbers: a kind, a player and two corners. The
//! kinds are those of [`Move::from_parts`], and two more for a map.

use niblick_road::numbered::Layout;
use niblick_road::{Move, Refusal};

const MAP: u32 = 7;
const MAP_SIDE: u32 = 8;

pub fn changes(records: &[u32]) -> impl Iterator<Item = Move<u32, u32>> {
    let records = records.as_chunks().0.iter();
    records.filter_map(|&[kind, player, a, b]| Move::from_parts(kind as usize, player, [a, b]))
}

pub fn layout(records: &[u32]) -> Result<Layout, Refusal> {
    let mut layout = Layout::new();
    for &[kind, player, a, b] in records.as_chunks().0 {
        match (Move::from_parts(kind as usize, player, [a, b]), kind) {
            (Some(piece), _) => layout.place(piece)?,
            (None, MAP) => layout.start_map(),
            (None, MAP_SIDE) => layout.add_side([a, b])?,
            (None, _) => {}
        }
    }
    Ok(layout)
}
