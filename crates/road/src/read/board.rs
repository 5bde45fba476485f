//! Board text, however it is laid out.

use niblick_text::{Line, Lines, Stop};

use crate::board::EMPTY;
use crate::island::MAX_TEXT;
use crate::{Board, Cell, Error, Island, Refusal};

/// The first line, counted from 0, on which the islands differ.
const TELLING_LINE: usize = 6;

/// The base board that `text` is, if it is exactly that.
pub fn tidy(text: &[u8]) -> Option<Board> {
    let chart = Island::Base.chart();
    let fits = |(&byte, &empty): (&u8, &u8)| (byte == empty) | (byte.is_ascii_uppercase() & (empty == EMPTY));
    let all_fit =
        text.len() == chart.size && text.iter().zip(&chart.empty).fold(true, |all, pair| all & fits(pair));
    all_fit.then(|| Board::from_tidy(Island::Base, text))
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
    let mut fitting = 0;
    for &width in &Island::Base.chart().widths[..3] {
        let Some(line) = lines.next_content()?.filter(|line| !super::starts_json(line)) else { break };
        fitting += usize::from(cells(&line).count() == width);
    }
    Ok(fitting >= 2)
}

/// Reads a board and any titles above it, and also gives a cursor at its first line. After an error the cursor
/// is below that line.
pub fn read<'a>(lines: &mut Lines<'a>) -> Result<(Board, Lines<'a>), Stop> {
    skip_titles(lines)?;
    let first = lines.clone();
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
            Some(next) if !super::starts_json(&next) => (*lines, line) = (below, next),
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
    let (mut island, mut text, mut size) = (Island::Base, [b'\n'; MAX_TEXT], 0);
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
        (size, index) = (size + width + 1, index + 1);
    }
    let board = Board::from_tidy(island, &text);
    let mut roads = [0; 32];
    let too_many = island.chart().sides().find(|&side| {
        let count = &mut roads[usize::from(text[side] % 32)];
        *count += usize::from(text[side] != EMPTY);
        *count > crate::MAX_ROADS
    });
    match too_many {
        Some(side) => Err(error_on(first, island.chart().cell(side), &Refusal::TooManyRoads).into()),
        None => Ok(board),
    }
}

fn read_cells(line: &Line, index: usize, into: &mut [u8]) -> Result<(), Error> {
    let hint = if index == 0 { "; a comment starts with `#`" } else { "" };
    let (mut count, mut first_extra) = (0, None);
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
