//! What one run of a program is given.

use std::path::Path;

use crate::Limits;

/// Bytes for a program, which gets them as a regular file.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// In memory.
    Bytes(&'a [u8]),
    /// In this file.
    File(&'a Path),
}

/// One argument of a run.
#[derive(Clone, Copy, Debug)]
pub enum Argument<'a> {
    /// This word.
    Text(&'a str),
    /// The path of a file that holds these bytes.
    File(Input<'a>),
    /// The path of an empty folder. What the program leaves there comes back as [`Execution::files`].
    Folder,
    /// No word. The files of this folder are copied to where the program runs.
    Files(&'a Path),
}

/// What one run is given.
#[derive(Clone, Copy, Debug)]
pub struct Call<'a> {
    /// Its standard input.
    pub input: Input<'a>,
    /// What follows the program's own words.
    pub arguments: &'a [Argument<'a>],
    /// What it may take.
    pub limits: Limits,
    /// Whether it must have a process of its own, even if the program can start warm.
    pub cold: bool,
}
