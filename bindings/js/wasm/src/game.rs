use niblick_road::{DEFAULT_MINIMUM, Move};
use wasm_bindgen::prelude::*;

use crate::{Result, records};

/// Players and corners go by numbers, for which JavaScript keeps the caller's names.
#[wasm_bindgen]
pub struct Game(niblick_road::Game<u32, u32>);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Game {
        Self(niblick_road::Game::new())
    }

    /// Starts anew, from these pieces.
    pub fn restart(&mut self, pieces: &[u32], holder: Option<u32>, minimum: Option<u32>) -> Result<()> {
        let minimum = minimum.unwrap_or(DEFAULT_MINIMUM);
        self.0 = niblick_road::Game::from_pieces(records::changes(pieces), holder, minimum)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = copyFrom)]
    pub fn copy_from(&mut self, other: &Game) {
        self.0.clone_from(&other.0);
    }

    pub fn play(&mut self, kind: usize, player: u32, a: u32, b: u32) -> Result<()> {
        Ok(self.0.play_all(Move::from_parts(kind, player, [a, b]))?)
    }

    #[wasm_bindgen(js_name = playAll)]
    pub fn play_all(&mut self, changes: &[u32]) -> Result<()> {
        Ok(self.0.play_all(records::changes(changes))?)
    }

    pub fn undo(&mut self) {
        self.0.undo();
    }

    pub fn length(&self, player: u32) -> u32 {
        self.0.length(player)
    }

    pub fn players(&self) -> Vec<u32> {
        self.0.lengths().map(|(&player, _)| player).collect()
    }

    pub fn holder(&self) -> Option<u32> {
        self.0.holder().copied()
    }

    pub fn minimum(&self) -> u32 {
        self.0.minimum()
    }

    #[wasm_bindgen(js_name = lengthWithRoad)]
    pub fn length_with_road(&self, player: u32, a: u32, b: u32) -> Result<u32> {
        Ok(self.0.length_with_road(player, a, b)?)
    }

    pub fn path(&self, player: u32) -> Vec<u32> {
        self.0.path(player)
    }

    pub fn pieces(&self) -> Vec<u32> {
        let records = self.0.pieces().map(Move::into_parts);
        records.flat_map(|(kind, &player, [&a, &b])| [kind as u32, player, a, b]).collect()
    }
}
