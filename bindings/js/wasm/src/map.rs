use niblick_road::{Owner, Refusal};
use wasm_bindgen::prelude::*;

use crate::Result;

/// Corners go by their ranks, for which JavaScript keeps the caller's names. An error counts states from `first`.
#[wasm_bindgen(js_name = RoadMap)]
pub struct Map(niblick_road::Map<u32>);

#[wasm_bindgen(js_class = RoadMap)]
impl Map {
    #[wasm_bindgen(constructor)]
    pub fn new(ends: &[u32]) -> Result<Map> {
        Ok(Self(niblick_road::Map::new(ends.as_chunks().0.iter().map(|&[a, b]| (a, b)))?))
    }

    pub fn lengths(&self, sides: &[i32], corners: &[i32], players: usize, first: usize) -> Result<Vec<i32>> {
        self.count(sides, corners, players, first)
    }

    #[wasm_bindgen(js_name = lengthsOfBytes)]
    pub fn lengths_of_bytes(
        &self,
        sides: &[i8],
        corners: &[i8],
        players: usize,
        first: usize,
    ) -> Result<Vec<i32>> {
        self.count(sides, corners, players, first)
    }
}

impl Map {
    fn count<T: Owner>(&self, sides: &[T], corners: &[T], players: usize, first: usize) -> Result<Vec<i32>> {
        let mut lengths = vec![0; sides.len() / self.0.sides().len() * players];
        self.0.lengths(sides, corners, players, &mut lengths).map_err(|mut refusal| {
            if let Refusal::BadOwner { state, .. } = &mut refusal {
                *state += first;
            }
            refusal
        })?;
        Ok(lengths.into_iter().map(u32::cast_signed).collect())
    }
}
