//! The engines as WebAssembly. This layer is private to the npm package, whose TypeScript checks the types of
//! the arguments. Results cross as the command line's JSON.

mod battle;
mod game;
mod lightning;
mod map;
mod records;
mod road;

use std::fmt::Display;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// JavaScript's `Error`.
    #[wasm_bindgen(js_name = Error)]
    pub type Thrown;

    #[wasm_bindgen(constructor, js_class = Error)]
    fn new(message: &str) -> Thrown;

    #[wasm_bindgen(method, setter)]
    fn set_line(this: &Thrown, line: usize);

    #[wasm_bindgen(method, setter)]
    fn set_column(this: &Thrown, column: usize);
}

type Result<T> = std::result::Result<T, Thrown>;

impl From<niblick_text::Error> for Thrown {
    fn from(error: niblick_text::Error) -> Self {
        let thrown = refused(&error);
        thrown.set_line(error.line());
        thrown.set_column(error.column());
        thrown
    }
}

impl From<niblick_road::Refusal> for Thrown {
    fn from(refusal: niblick_road::Refusal) -> Self {
        refused(refusal)
    }
}

fn refused(why: impl Display) -> Thrown {
    Thrown::new(&why.to_string())
}

fn json(result: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(result).map_err(refused)
}
