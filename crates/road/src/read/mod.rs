//! Files of positions: where each case starts, which format it has, and where to go on after a bad one.

mod board;
#[cfg(feature = "json")]
mod catanatron;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "json")]
mod value;

use niblick_text::{Json, Line, Lines, Stop};

use crate::{Board, Error, Island, Lengths, Position, Refusal, bitboard};

/// Reads positions from a stream, for the command line. This is not part of the stable API.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    strict: bool,
    array: Array,
    /// After a bad case whose end is unknown: how far a JSON case may be indented to count as the next one.
    lost: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Array {
    #[default]
    Outside,
    Opened,
    AfterCase,
    AfterComma,
    /// An error has hidden some of the brackets, so all are forgiven.
    Broken,
}

impl Reader {
    /// With `strict`, a position that breaks the challenge's promises is bad input.
    pub fn new(strict: bool) -> Self {
        Self { strict, ..Self::default() }
    }

    /// Gives the lengths on each of the tidy boards at the cursor, and tells how many there were.
    #[inline]
    pub fn read_tidy(&self, lines: &mut Lines, mut each: impl FnMut(&Lengths)) -> usize {
        if *self != Self::default() || lines.offset_in_line() > 0 {
            return 0;
        }
        let (text, mut boards) = (lines.rest(), 0);
        let (mut at, mut line_count) = (0, 0);
        loop {
            while text.get(at) == Some(&b'\n') {
                (at, line_count) = (at + 1, line_count + 1);
            }
            let ends_here = |island: &Island| text.get(at + island.chart().size) == Some(&b'\n');
            let Some(island) = [Island::Base, Island::Extended].into_iter().find(ends_here) else { break };
            let Some(lengths) = &bitboard::lengths(island, &text[at..]) else { break };
            each(lengths);
            (at, line_count) = (at + island.chart().size + 1, line_count + island.chart().widths.len());
            boards += 1;
        }
        if boards > 0 {
            lines.skip_lines(line_count, at);
        }
        boards
    }

    /// Reads the next position, with the line on which it starts. It gives `None` if it only passed other text.
    pub fn read<'a>(&mut self, lines: &mut Lines<'a>) -> Result<Option<(Position, Line<'a>)>, Stop> {
        if !lines.skip_blank() {
            let unclosed = !matches!(self.array, Array::Outside | Array::Broken);
            if lines.ended() && unclosed {
                self.array = Array::Outside;
                return Err(lines.error_at_end("expected `]`: the text ends inside a JSON array").into());
            }
            return Ok(None);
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
        if self.take_array_mark(lines, &line)? {
            return Ok(None);
        }
        let in_array = !matches!(self.array, Array::Outside | Array::Broken);
        let position =
            if in_array || starts_json(&line) { self.json(lines, &line) } else { self.board(lines) }?;
        Ok(Some((position, line)))
    }

    fn take_array_mark(&mut self, lines: &mut Lines, line: &Line) -> Result<bool, Stop> {
        let (mark, next) = match (self.array, line.first()) {
            (Array::Outside, Some(b'[')) if starts_json(line) => (b'[', Array::Opened),
            (Array::AfterCase, Some(b',')) => (b',', Array::AfterComma),
            (Array::Opened | Array::AfterCase | Array::Broken, Some(b']')) => (b']', Array::Outside),
            (Array::Broken, Some(mark @ (b'[' | b','))) => (mark, Array::Broken),
            (Array::AfterCase, _) => {
                self.array = Array::Broken;
                return Err(line.error_at(0, "expected `,` or `]` after a case in an array").into());
            }
            _ => return Ok(false),
        };
        self.array = next;
        Ok(lines.take_mark(mark))
    }

    fn json(&mut self, lines: &mut Lines, line: &Line) -> Result<Position, Stop> {
        let taken = Json::take(lines);
        if self.array != Array::Outside && self.array != Array::Broken {
            self.array = match taken {
                Ok(_) => Array::AfterCase,
                Err(Stop::Bad(_)) => Array::Broken,
                Err(Stop::Starved) => self.array,
            };
        }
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
fn json_position(json: &Json) -> Result<Position, Error> {
    Err(json.error_at(0, "expected board text: reading JSON takes the `json` feature of niblick-road"))
}

/// A title such as `[Game 1]` does not.
fn starts_json(line: &Line) -> bool {
    match line.first() {
        Some(b'[') => {
            line.chars().skip(1).find(|(_, c)| !c.is_whitespace()).is_none_or(|(_, c)| "{[]\"".contains(c))
        }
        first => first == Some(b'{'),
    }
}

pub(crate) fn one_position(text: &str) -> Result<Position, Error> {
    let (mut reader, mut lines, mut found) = (Reader::default(), Lines::new(text), None);
    loop {
        let at_end = lines.rest().is_empty();
        match (reader.read(&mut lines)?, &found) {
            (Some((position, _)), None) => found = Some(position),
            (Some((_, line)), Some(_)) => {
                return Err(line.error_at(0, "expected one position, but a second starts here"));
            }
            (None, _) if at_end => {
                return found.ok_or_else(|| Error::new(1, 1, "expected a board, but the text holds none"));
            }
            (None, _) => {}
        }
    }
}

pub(crate) fn one_board(text: &str) -> Result<Board, Error> {
    if let Some(board) = board::tidy(text.trim_ascii().as_bytes()) {
        return Ok(board);
    }
    let mut lines = Lines::new(text);
    let (board, _) = board::read(&mut lines)?;
    match lines.next_content()? {
        Some(line) => {
            Err(line.error_at(0, "expected the text to end after one board; a comment starts with `#`"))
        }
        None => Ok(board),
    }
}
