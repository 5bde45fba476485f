use niblick_road::{Board, Cell, Corner, Island};
use wasm_bindgen::prelude::*;

use crate::{Result, json, records, refused};

#[wasm_bindgen]
pub struct Position(niblick_road::Position);

#[wasm_bindgen]
impl Position {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, holder: Option<String>, minimum: Option<u32>, strict: bool) -> Result<Position> {
        Self::with(text.parse()?, holder, minimum, strict)
    }

    /// A position whose corners are their numbers, unless it is refused.
    #[wasm_bindgen(js_name = ofRecords)]
    pub fn of_records(
        records: &[u32],
        players: Vec<String>,
        corners: u32,
        holder: Option<String>,
        minimum: Option<u32>,
        strict: bool,
    ) -> Option<Position> {
        let layout = records::layout(records).ok()?;
        let corners = (0..corners).map(Corner::from).collect();
        Self::with(niblick_road::Position::from_layout(layout, players, corners), holder, minimum, strict)
            .ok()
    }

    pub fn json(&self) -> Result<String> {
        json(&self.0)
    }

    pub fn lengths(&self) -> Result<String> {
        json(&self.0.lengths())
    }

    pub fn solve(&self) -> Result<String> {
        json(&self.0.solve())
    }

    pub fn advise(&self, player: &str) -> Result<String> {
        json(&self.0.advise(player)?)
    }

    pub fn svg(&self) -> Result<String> {
        Ok(self.0.svg()?)
    }

    pub fn board(&self) -> Result<String> {
        let board = self.0.board().map(Board::to_string);
        board.ok_or_else(|| refused("expected board text, found a position in JSON"))
    }
}

impl Position {
    fn with(
        mut position: niblick_road::Position,
        holder: Option<String>,
        minimum: Option<u32>,
        strict: bool,
    ) -> Result<Self> {
        if strict {
            position.check_promises()?;
        }
        if let Some(holder) = holder {
            position = position.with_holder(&holder)?;
        }
        Ok(Self(position.with_minimum(minimum.unwrap_or(niblick_road::DEFAULT_MINIMUM))))
    }
}

/// Each player's length among some pieces, unless they are refused.
#[wasm_bindgen(js_name = lengthsOfRecords)]
pub fn lengths_of_records(records: &[u32]) -> Option<Vec<u32>> {
    Some(records::layout(records).ok()?.lengths().collect())
}

/// Room for board text that JavaScript writes and reads in place, which spares two allocations and the JSON.
#[wasm_bindgen]
pub struct Slate([u8; 256]);

#[wasm_bindgen]
impl Slate {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Slate {
        Self([0; _])
    }

    pub fn address(&mut self) -> *mut u8 {
        self.0.as_mut_ptr()
    }

    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// Replaces a board with each player's letter and length, and gives their size, or -1 for any other text.
    pub fn lengths(&mut self, written: usize) -> i32 {
        let text = self.0.get(..written).and_then(|bytes| str::from_utf8(bytes).ok());
        // A line of JSON above a board would pass for its title.
        let text = text.filter(|text| !text.contains('{'));
        let Some(board) = text.and_then(|text| text.parse::<Board>().ok()) else { return -1 };
        let mut size = 0;
        for (pair, (letter, length)) in self.0.chunks_exact_mut(2).zip(board.lengths().iter()) {
            pair.copy_from_slice(&[letter as u8, length as u8]);
            size += 2;
        }
        size
    }
}

#[wasm_bindgen]
pub fn island(name: &str) -> Result<String> {
    #[derive(serde::Serialize)]
    struct Chart {
        board: String,
        cells: Vec<Spot>,
    }

    #[derive(serde::Serialize)]
    struct Spot {
        cell: Cell,
        point: Option<(f32, f32)>,
        ends: Option<[Cell; 2]>,
    }

    let island = match name {
        "base" => Island::Base,
        "extended" => Island::Extended,
        _ => return Err(refused(format!("unknown island {name:?}: expected base or extended"))),
    };
    let cells = island.cells().map(|cell| Spot { cell, point: island.point(cell), ends: island.ends(cell) });
    json(&Chart { board: Board::new(island).to_string(), cells: cells.collect() })
}
