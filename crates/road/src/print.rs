//! Results as the command line prints them, without building a [`Solution`](crate::Solution) first. Tests hold
//! them equal to that. None of this is part of the stable API.

use niblick_text::escape_terminal;

use crate::lengths::{Lengths, letters};
use crate::position::{Position, Representation};

impl Lengths {
    /// Writes what these display as, and a line end.
    #[inline]
    pub(crate) fn write_answer(&self, out: &mut Vec<u8>) {
        write_letters(out, self.leaders, self.longest());
    }
}

/// Writes the answer for the leaders whose letters have these bits, and a line end.
#[inline(always)]
pub(crate) fn write_letters(out: &mut Vec<u8>, leaders: u32, longest: u32) {
    for leader in letters(leaders) {
        out.extend_from_slice(&[leader, b' ']);
    }
    write_length(out, longest, b'\n');
}

impl Position {
    /// Writes what the solution displays as, and a line end.
    #[doc(hidden)]
    pub fn write_answer(&self, out: &mut Vec<u8>) {
        match (&self.form, self.board()) {
            (_, Some(board)) => board.lengths().write_answer(out),
            (Representation::Own(named), _) => {
                write_leaders(out, named.players.iter().map(String::as_str).zip(named.layout.lengths()))
            }
            (Representation::Island(_), _) => {
                write_leaders(out, self.lengths().iter().map(|(name, &length)| (name.as_str(), length)))
            }
        }
    }
}

/// Writes the answer for players with these lengths, and a line end.
pub(crate) fn write_leaders<'a>(out: &mut Vec<u8>, lengths: impl Iterator<Item = (&'a str, u32)>) {
    let mut lengths: Vec<_> = lengths.collect();
    let longest = lengths.iter().map(|&(_, length)| length).max().unwrap_or(0);
    lengths.retain(|&(_, length)| length == longest && length > 0);
    lengths.sort_unstable();
    for (leader, _) in lengths {
        out.extend_from_slice(escape_terminal(leader).as_bytes());
        out.push(b' ');
    }
    write_length(out, longest, b'\n');
}

#[inline]
fn write_length(out: &mut Vec<u8>, length: u32, after: u8) {
    // One digit or two is a toss-up, so both are written alike and the spare byte taken back.
    let (tens, ones) = (b'0' + length as u8 / 10, b'0' + length as u8 % 10);
    let short = usize::from(tens == b'0');
    out.extend_from_slice(&(u32::from_le_bytes([tens, ones, after, 0]) >> (8 * short)).to_le_bytes());
    out.truncate(out.len() - 1 - short);
}

#[cfg(feature = "json")]
mod json {
    use std::sync::LazyLock;

    use super::write_length;
    use crate::award::award;
    use crate::board::Board;
    use crate::island::{Island, MAX_TEXT};
    use crate::position::Position;

    /// A cell as JSON and a comma, padded so that writing any of them is the same copy, and its size.
    type Spelling = ([u8; 8], usize);

    static SPELLINGS: LazyLock<[[Spelling; MAX_TEXT]; 2]> = LazyLock::new(|| {
        let spelling = |island: Island, at| {
            let cell = island.chart().cell(at);
            let text = format!("[{},{}],", cell.line(), cell.column());
            (std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(0)), text.len())
        };
        [Island::Base, Island::Extended].map(|island| std::array::from_fn(|at| spelling(island, at)))
    });

    impl Position {
        /// Writes the solution as JSON, and a line end.
        #[doc(hidden)]
        pub fn write_json(&self, out: &mut Vec<u8>) -> std::io::Result<()> {
            match self.board() {
                Some(board) => {
                    write_board(out, board, self.holder().and_then(|name| name.chars().next()), self.minimum)
                }
                None => serde_json::to_writer(&mut *out, &self.solve())?,
            }
            out.push(b'\n');
            Ok(())
        }
    }

    fn write_board(out: &mut Vec<u8>, board: &Board, holder: Option<char>, minimum: u32) {
        let spellings = &SPELLINGS[usize::from(board.island() != Island::Base)];
        let lengths = board.lengths();
        out.extend_from_slice(br#"{"longest":"#);
        write_length(out, lengths.longest(), b',');
        out.extend_from_slice(br#""leaders":["#);
        lengths.leaders().for_each(|leader| out.extend_from_slice(&[b'"', leader as u8, b'"', b',']));
        close(out, br#"],"award":"#);
        match award(lengths.iter(), holder, minimum) {
            Some(player) => out.extend_from_slice(&[b'"', player as u8, b'"']),
            None => out.extend_from_slice(b"null"),
        }
        out.extend_from_slice(br#","players":{"#);
        let mut trails = board.trails();
        for (player, length) in lengths.iter() {
            out.extend_from_slice(&[b'"', player as u8]);
            out.extend_from_slice(br#"":{"length":"#);
            write_length(out, length, b',');
            out.extend_from_slice(br#""path":["#);
            board.follow(&mut trails, player as u8, length, |corner| {
                let (padded, size) = &spellings[corner];
                out.extend_from_slice(padded);
                out.truncate(out.len() - padded.len() + size);
            });
            close(out, b"]},");
        }
        close(out, b"}}");
    }

    /// Ends a list or an object, each of whose items has a comma after it.
    #[inline]
    fn close(out: &mut Vec<u8>, with: &[u8]) {
        out.pop_if(|last| *last == b',');
        out.extend_from_slice(with);
    }
}
