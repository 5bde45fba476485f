//! Board text, however it is laid out.

use std::str::FromStr;

use niblick_text::{Error, Line, Lines, Stop};

use super::gather::{self, Gathered, TELLING_LINE};
use crate::board::Board;
use crate::island::{Cell, EMPTY, Island, MAX_TEXT};
use crate::limits::MAX_ROADS;
use crate::refusal::Refusal;

impl FromStr for Board {
    type Err = Error;

    /// Reads one board, saved or pasted in any of the usual ways.
    fn from_str(text: &str) -> Result<Self, Error> {
        let trimmed = text.trim_ascii().as_bytes();
        if trimmed.len() == Island::Base.chart().size
            && let Some(board) = gather::from_tidy(Island::Base, trimmed)
        {
            return Ok(board);
        }
        let mut lines = Lines::new(text);
        let (board, _) = read(&mut lines)?;
        match lines.next_content()? {
            Some(line) => {
                Err(line.error_at(0, "expected the text to end after one board; a comment starts with `#`"))
            }
            None => Ok(board),
        }
    }
}

/// Whether a line starts a JSON value, and so is no title. One such as `[Game 1]` does not.
pub fn starts_json(line: &Line) -> bool {
    match line.first() {
        Some(b'[') => {
            line.chars().skip(1).find(|(_, c)| !c.is_whitespace()).is_none_or(|(_, c)| "{[]\"".contains(c))
        }
        first => first == Some(b'{'),
    }
}

fn cells<'a>(line: &Line<'a>) -> impl Iterator<Item = (usize, char)> + use<'a> {
    line.chars().filter(|&(_, c)| c != ' ' && c != '\t')
}

fn is_cell(c: char) -> bool {
    c == '_' || c.is_ascii_alphabetic()
}

fn is_second_line(line: &Line) -> bool {
    cells(line).count() == Island::Base.chart().widths[1] && cells(line).all(|(_, c)| is_cell(c))
}

/// Whether a board starts at the cursor. One of its first three lines may be mistyped, so that a bad board
/// straight after another gets its own error.
pub fn starts_here(mut lines: Lines) -> Result<bool, Stop> {
    let mut counts = [0; 4];
    for count in &mut counts {
        let Some(line) = lines.next_content()?.filter(|line| !starts_json(line)) else { break };
        *count = cells(&line).count();
    }
    let widths = Island::Base.chart().widths;
    let fitting = |from: usize, lines: usize| {
        counts[..lines]
            .iter()
            .zip(widths.iter().cycle().skip(from))
            .filter(|(count, width)| count == width)
            .count()
    };
    // With a line mistyped, the lower half of a board can look like the top of one.
    Ok(fitting(0, 3) >= 2 && (TELLING_LINE..widths.len()).all(|from| fitting(from, 4) < fitting(0, 4)))
}

/// Reads a board and any titles above it, and also gives a cursor at its first line. After an error the cursor
/// is below that line.
pub fn read<'a>(lines: &mut Lines<'a>) -> Result<(Board, Lines<'a>), Stop> {
    skip_titles(lines)?;
    lines.skip_blank();
    let first = lines.clone();
    let mut gathered = Gathered::new();
    if let Some(size) = gathered.take_lines(lines.rest())
        && let Some(board) = gathered.board()
    {
        lines.skip_lines(board.chart().widths.len(), size);
        return Ok((board, first));
    }
    match read_lines(lines) {
        Ok(board) => Ok((board, first)),
        Err(stop) => {
            *lines = first;
            lines.next_content()?;
            Err(stop)
        }
    }
}

fn skip_titles(lines: &mut Lines) -> Result<(), Stop> {
    let mut ahead = lines.clone();
    let Some(first) = ahead.next_content()? else {
        return Err(Error::new(1, 1, "expected a board, but the text holds none").into());
    };
    let mut line = first.clone();
    while !line.content().contains(&EMPTY) {
        let below = ahead.clone();
        match ahead.next_content()? {
            Some(next) if is_second_line(&next) => break,
            Some(next) if !starts_json(&next) => (*lines, line) = (below, next),
            _ => {
                *lines = below;
                return Err(first
                    .error_at(0, "expected a board, or a title above one; a comment starts with `#`")
                    .into());
            }
        }
    }
    Ok(())
}

fn read_lines(lines: &mut Lines) -> Result<Board, Stop> {
    let first = lines.clone();
    let mut island = Island::Base;
    let mut text = [b'\n'; MAX_TEXT];
    let mut size = 0;
    let mut numbers = [0; 15];
    let mut index = 0;
    while let Some(&width) = island.chart().widths.get(index) {
        let count = island.chart().widths.len();
        let missing = || format!("expected line {} of the board's {count}, with {width} cells", index + 1);
        let here = lines.clone();
        let line = lines.next_content()?.ok_or_else(|| lines.error_at_end(missing()))?;
        if index == TELLING_LINE && cells(&line).count() == Island::Extended.chart().widths[index] {
            island = Island::Extended;
        }
        let width = island.chart().widths[index];
        read_cells(&line, index, &mut text[size..size + width])?;
        numbers[index] = line.number();

        // A first line and a last line look alike, so a gap before this one may mean that the last is missing.
        let stands_apart =
            index + 1 == count && numbers[index] - numbers[index - 1] > numbers[1] - numbers[0];
        if stands_apart && starts_here(here)? {
            return Err(line.error_at(0, missing() + ", but another board starts here").into());
        }
        size = size + width + 1;
        index += 1;
    }
    let board = Board::from_tidy(island, &text);
    let mut roads = [0; 32];
    let too_many = island.chart().sides().find(|&side| {
        let count = &mut roads[usize::from(text[side] % 32)];
        *count += usize::from(text[side] != EMPTY);
        *count > MAX_ROADS
    });
    match too_many {
        Some(side) => Err(error_on(first, island.chart().cell(side), &Refusal::TooManyRoads).into()),
        None => Ok(board),
    }
}

fn read_cells(line: &Line, index: usize, into: &mut [u8]) -> Result<(), Error> {
    let hint = if index == 0 { "; a comment starts with `#`" } else { "" };
    let mut count = 0;
    let mut first_extra = None;
    for (at, c) in cells(line) {
        if !is_cell(c) {
            return Err(line.error_at(at, format!("expected a letter or `_`, found `{c}`{hint}")));
        }
        match into.get_mut(count) {
            Some(cell) => *cell = c.to_ascii_uppercase() as u8,
            None => _ = first_extra.get_or_insert(at),
        }
        count += 1;
    }
    if count == into.len() {
        return Ok(());
    }
    let other = if index == TELLING_LINE { " (or 25 for five to six players)" } else { "" };
    let message =
        format!("expected {} cells{other} on line {} of a board, found {count}{hint}", into.len(), index + 1);
    Err(line.error_at(first_extra.unwrap_or(line.content().len()), message))
}

/// The error for a refusal of the board that starts at the cursor.
pub fn blame(board: Lines, refusal: &Refusal) -> Error {
    match refusal {
        Refusal::BrokenPromise { cell: Some(cell), .. } => error_on(board, *cell, refusal),
        _ => error_on(board, Cell::new(1, 1), refusal),
    }
}

fn error_on(mut board: Lines, cell: Cell, refusal: &Refusal) -> Error {
    let line = std::iter::from_fn(|| board.next_content().ok()?).nth(cell.line() - 1);
    let error = line.and_then(|line| Some(line.error_at(cells(&line).nth(cell.column() - 1)?.0, refusal)));
    error.unwrap_or_else(|| Error::new(board.number(), 1, refusal))
}
