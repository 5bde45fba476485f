//! Boards whose cells stand together on each line, whatever is around the lines.
//!
//! Each line's cells are copied into tidy text without being looked at, and that is checked all at once. Anything
//! else is left to the [full reader](super::board), which has the words for any fault.

use crate::bitboard;
use crate::board::Board;
use crate::island::{EMPTY, Island, MAX_TEXT};

/// The first line, counted from 0, on which the islands differ.
pub const TELLING_LINE: usize = 6;
/// More than the longest line. Copying a fixed size takes no call.
const COPIED: usize = 32;

/// The cells of a board as tidy text, which is still to be checked.
pub struct Gathered {
    pub island: Island,
    pub text: [u8; MAX_TEXT + COPIED],
}

impl Gathered {
    pub fn new() -> Self {
        Self { island: Island::Base, text: [0; _] }
    }

    /// Gathers the board that `text` starts with, and gives its size up to and with its last line end. Its lines
    /// may be indented, and may end with spaces or a comment.
    pub fn take_lines(&mut self, text: &[u8]) -> Option<usize> {
        let next_line = |at| Some(after_spaces(text, after_line(text, at)?));
        after_line(text, self.take(text, after_spaces(text, 0), next_line)?)
    }

    /// Gathers the board in a JSON string that `text` starts inside, and gives the size up to and with the
    /// closing quote.
    #[cfg(feature = "json")]
    pub fn take_string(&mut self, text: &[u8]) -> Option<usize> {
        let next_line = |at| after(text, after(text, at, br"\r").unwrap_or(at), br"\n");
        let end = self.take(text, 0, next_line)?;
        after(text, next_line(end).unwrap_or(end), b"\"")
    }

    pub fn board(&self) -> Option<Board> {
        from_tidy(self.island, &self.text)
    }

    /// Gathers from `at` on, and gives the end of the last cell. `next_line` goes from one line's cells to the
    /// next's.
    #[inline(always)]
    fn take(
        &mut self,
        text: &[u8],
        mut at: usize,
        next_line: impl Fn(usize) -> Option<usize>,
    ) -> Option<usize> {
        let mut widths = Island::Base.chart().widths;
        self.island = Island::Base;
        let mut index = 0;
        let mut size = 0;
        loop {
            let is_cell = |&byte: &u8| byte == EMPTY || byte.is_ascii_alphabetic();
            if index == TELLING_LINE && text.get(at + widths[index]).is_some_and(is_cell) {
                self.island = Island::Extended;
                widths = self.island.chart().widths;
            }
            let width = widths[index];
            match text.get(at..at + COPIED) {
                Some(line) => self.text[size..size + COPIED].copy_from_slice(line),
                None => self.take_near_end(size, text.get(at..at + width)?),
            }
            index += 1;
            if index == widths.len() {
                return Some(at + width);
            }
            self.text[size + width] = b'\n';
            size += width + 1;
            at = next_line(at + width)?;
        }
    }

    /// Inlined, this would be merged with the usual copy into one call.
    #[cold]
    #[inline(never)]
    fn take_near_end(&mut self, size: usize, cells: &[u8]) {
        self.text[size..size + cells.len()].copy_from_slice(cells);
    }
}

/// The board that starts tidy text, if it keeps to the limit on roads.
pub fn from_tidy(island: Island, text: &[u8]) -> Option<Board> {
    let chart = island.chart();
    let fits =
        |(&byte, &empty): (&u8, &u8)| (byte == empty) | (byte.is_ascii_alphabetic() & (empty == EMPTY));
    let all_fit = text.get(..chart.size)?.iter().zip(&chart.empty).fold(true, |all, pair| all & fits(pair));
    // Only the larger island has enough sides for a player to pass the limit on roads.
    let is_good = all_fit && (island == Island::Base || bitboard::lengths(island, text).is_some());
    is_good.then(|| Board::from_tidy(island, text))
}

/// The start of the next line, if from `at` on this one has only spaces or a comment.
#[inline(always)]
pub fn after_line(text: &[u8], at: usize) -> Option<usize> {
    if text.get(at) == Some(&b'\n') {
        return Some(at + 1);
    }
    let at = after_spaces(text, at);
    let end =
        if *text.get(at)? == b'#' { at + text[at..].iter().position(|b| b"\r\n".contains(b))? } else { at };
    after(text, after(text, end, b"\r").unwrap_or(end), b"\n")
}

#[inline(always)]
fn after_spaces(text: &[u8], mut at: usize) -> usize {
    while matches!(text.get(at), Some(b' ' | b'\t')) {
        at += 1;
    }
    at
}

#[inline(always)]
fn after<const N: usize>(text: &[u8], at: usize, expected: &[u8; N]) -> Option<usize> {
    (text.get(at..)?.first_chunk() == Some(expected)).then_some(at + N)
}
