//! The source of a JavaScript function.

use super::heading;
use super::text::{without_final_newline, without_mark};
use crate::Error;

const TITLE: &str = "JavaScript (Node.js)";

/// A function's code, under the name that messages give it.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) name: String,
    text: Vec<u8>,
}

impl Source {
    /// A `#!` line is refused, since its flags could not be obeyed.
    pub fn new(name: &str, text: &str) -> Result<Self, Error> {
        let text = without_mark(text.into());
        if text.starts_with(b"#!") {
            return Err(Error::Usage(format!(
                "{name} is called as a function here, so remove its `#!` line"
            )));
        }
        Ok(Self { name: name.into(), text })
    }

    /// The size in bytes, without one final newline.
    pub fn score(&self) -> usize {
        without_final_newline(&self.text).len()
    }

    /// The usual post: a heading with the score, and the code.
    pub fn markdown(&self) -> String {
        let post = heading::post(TITLE, &[], self.score(), without_final_newline(&self.text));
        String::from_utf8_lossy(&post).into()
    }

    pub(crate) fn whole_text(&self) -> Vec<u8> {
        self.text.clone()
    }
}
