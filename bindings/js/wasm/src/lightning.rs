use niblick_lightning::{Bolt, Bolts, Law};
use wasm_bindgen::prelude::*;

use crate::{Result, json, refused};

#[wasm_bindgen]
pub fn bolt(depth: usize, law: Option<String>, seed: u64, index: u64) -> Result<String> {
    let law = law.map_or(Ok(Law::default()), |name| name.parse()).map_err(refused)?;
    Ok(Bolts::new(depth, law, seed).map_err(refused)?.get(index).to_string())
}

#[wasm_bindgen(js_name = checkBolt)]
pub fn check_bolt(text: &str) -> Result<String> {
    json(&niblick_lightning::check(text)?)
}

#[wasm_bindgen(js_name = drawBolt)]
pub fn draw_bolt(text: &str, animated: bool) -> Result<String> {
    let bolt: Bolt = text.parse()?;
    Ok(if animated { bolt.animated_svg() } else { bolt.svg() })
}
