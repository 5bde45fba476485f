use niblick_road::{DEFAULT_MINIMUM, Move};
use wasm_bindgen::prelude::*;

use crate::Result;

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Action {
    BuildRoad,
    BuildShip,
    RemoveShip,
    BuildSettlement,
}

/// Players and corners go by numbers, for which JavaScript keeps the caller's names.
#[wasm_bindgen]
pub struct Game(niblick_road::Game<u32, u32>);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(minimum: Option<u32>) -> Game {
        Self(niblick_road::Game::with_minimum(minimum.unwrap_or(DEFAULT_MINIMUM)))
    }

    pub fn play(&mut self, action: Action, player: u32, a: u32, b: u32) -> Result<()> {
        Ok(self.0.play(match action {
            Action::BuildRoad => Move::BuildRoad(player, a, b),
            Action::BuildShip => Move::BuildShip(player, a, b),
            Action::RemoveShip => Move::RemoveShip(player, a, b),
            Action::BuildSettlement => Move::BuildSettlement(player, a),
        })?)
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

    #[wasm_bindgen(js_name = lengthWithRoad)]
    pub fn length_with_road(&self, player: u32, a: u32, b: u32) -> Result<u32> {
        Ok(self.0.length_with_road(player, a, b)?)
    }

    pub fn path(&self, player: u32) -> Vec<u32> {
        self.0.path(player)
    }
}
