//! Files of positions: where each case starts, which format it has, and where to go on after a bad one.

mod board;
#[cfg(feature = "json")]
mod catanatron;
mod gather;
#[cfg(feature = "json")]
mod json;
mod moves;
#[cfg(feature = "json")]
mod numbering;
#[cfg(feature = "json")]
mod pieces;
#[cfg(feature = "json")]
mod quick;
#[cfg(feature = "json")]
mod value;

use std::str::FromStr;

use niblick_text::{Error, Line, Lines, List, Stop};

use self::board::starts_json;
use self::gather::Gathered;
use crate::bitboard;
use crate::island::Island;
use crate::position::Position;
use crate::refusal::Refusal;

/// Reads positions from a stream, for the command line. This is not part of the stable API.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    strict: bool,
    list: List,
    /// After a bad case whose end is unknown: how far a JSON case may be indented to count as the next one.
    lost: Option<usize>,
}

impl Reader {
    /// With `strict`, a position that breaks the challenge's promises is bad input.
    pub fn new(strict: bool) -> Self {
        Self { strict, ..Self::default() }
    }

    /// Writes the answers to the cases at the cursor that need no [`read`](Self::read), and tells how many there
    /// were.
    pub fn write_answers(&mut self, lines: &mut Lines, out: &mut Vec<u8>) -> usize {
        #[cfg(feature = "json")]
        if lines.rest().trim_ascii_start().starts_with(b"{") {
            let is_usual = !self.strict && self.lost.is_none() && self.list.expects_case();
            let Some(size) = is_usual.then(|| quick::answer(lines.rest(), out)).flatten() else { return 0 };
            lines.skip_bytes(size);
            self.list.pass_case();
            return 1;
        }
        self.write_board_answers(lines, out)
    }

    /// Tidy boards are counted in place.
    fn write_board_answers(&self, lines: &mut Lines, out: &mut Vec<u8>) -> usize {
        let text = lines.rest();
        if *self != Self::new(self.strict) || lines.offset_in_line() > 0 {
            return 0;
        }
        let mut gathered = Gathered::new();
        let mut queue = bitboard::Queue::new(out);
        let mut at = 0;
        let mut line_count = 0;
        loop {
            while let Some(next) = gather::after_line(text, at) {
                at = next;
                line_count += 1;
            }
            let rest = &text[at..];
            let ends_here = |island: &Island| rest.get(island.chart().size) == Some(&b'\n');
            let (island, size) = match [Island::Base, Island::Extended].into_iter().find(ends_here) {
                Some(island) if self.push(&mut queue, island, rest) => (island, island.chart().size + 1),
                _ => match gathered.take_lines(rest) {
                    Some(size) if self.push(&mut queue, gathered.island, &gathered.text) => {
                        (gathered.island, size)
                    }
                    _ => break,
                },
            };
            at += size;
            line_count += island.chart().widths.len();
        }
        let boards = queue.finish();
        if boards > 0 {
            lines.skip_lines(line_count, at);
        }
        boards
    }

    #[inline(always)]
    fn push(&self, queue: &mut bitboard::Queue, island: Island, tidy: &[u8]) -> bool {
        (!self.strict || bitboard::keeps_promises(island, tidy)) && queue.push(island, tidy).is_some()
    }

    /// Reads the next position, with the line on which it starts. It gives `None` if it only passed other text.
    pub fn read<'a>(&mut self, lines: &mut Lines<'a>) -> Result<Option<(Position, Line<'a>)>, Stop> {
        if !lines.skip_blank() {
            return self.list.check_closed(lines).map(|()| None);
        }
        let Some(line) = lines.peek()? else { return Ok(None) };
        if let Some(indent) = self.lost {
            if starts_json(&line) && line.column(0) <= indent || board::starts_here(lines.clone())? {
                self.lost = None;
            } else {
                lines.next_line()?;
            }
            return Ok(None);
        }
        if self.list.take_mark(lines)? {
            return Ok(None);
        }
        let is_json = self.list.is_open() || starts_json(&line);
        let position = if is_json { self.json(lines, &line) } else { self.board(lines) }?;
        Ok(Some((position, line)))
    }

    fn json(&mut self, lines: &mut Lines, line: &Line) -> Result<Position, Stop> {
        #[cfg(feature = "json")]
        if let Some((position, size)) = quick::position(lines.rest())
            && self.check(&position).is_ok()
        {
            lines.skip_bytes(size);
            self.list.pass_case();
            return Ok(position);
        }
        let taken = self.list.take_case(lines);
        if let Err(Stop::Bad(_)) = taken {
            self.lost = Some(line.column(0));
        }
        let position = json_position(&taken?)?;
        self.check(&position).map_err(|refusal| line.error_at(0, refusal))?;
        Ok(position)
    }

    fn board(&mut self, lines: &mut Lines) -> Result<Position, Stop> {
        let read = board::read(lines);
        if let Err(Stop::Bad(_)) = read {
            self.lost = Some(usize::MAX);
        }
        let (board, first) = read?;
        let position = Position::from(board);
        self.check(&position).map_err(|refusal| board::blame(first, &refusal))?;
        Ok(position)
    }

    fn check(&self, position: &Position) -> Result<(), Refusal> {
        if self.strict { position.check_promises() } else { Ok(()) }
    }
}

#[cfg(feature = "json")]
use json::position as json_position;

#[cfg(not(feature = "json"))]
fn json_position(json: &niblick_text::Json) -> Result<Position, Error> {
    Err(json.error_at(0, "expected board text: reading JSON takes the `json` feature of niblick-road"))
}

impl FromStr for Position {
    type Err = Error;

    /// Reads one position, and recognises its format from the content.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::default();
        let mut lines = Lines::new(text);
        let mut found = None;
        loop {
            let at_end = lines.rest().is_empty();
            match (reader.read(&mut lines)?, &found) {
                (Some((position, _)), None) => found = Some(position),
                (Some((_, line)), Some(_)) => {
                    return Err(line.error_at(0, "expected one position, but a second starts here"));
                }
                (None, _) if at_end => {
                    return found
                        .ok_or_else(|| Error::new(1, 1, "expected a board, but the text holds none"));
                }
                (None, _) => {}
            }
        }
    }
}
