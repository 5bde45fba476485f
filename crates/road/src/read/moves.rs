//! Move lists: `PLAYER LINE COLUMN` a line, or a table with those columns.

use niblick_text::{Error, Line, Lines, Stop};

use crate::island::Cell;
use crate::replay::{Header, Replay, Standing};

/// The names that each column may have.
const NAMES: [&[&str]; 3] = [&["player"], &["line", "row"], &["column", "col"]];

/// A word of a line or a cell of a table, and its column in the file.
struct Field {
    column: usize,
    text: String,
}

impl Replay {
    /// Plays the next line of a move list. It gives `None` if no move is waiting, or if it only passed a header.
    #[doc(hidden)]
    pub fn read(&mut self, lines: &mut Lines) -> Result<Option<Standing>, Stop> {
        if !lines.skip_blank() {
            return Ok(None);
        }
        let Some(line) = lines.next_line()? else { return Ok(None) };
        if !self.has_begun()
            && let Some(header) = header(&line)?
        {
            self.header = Some(header);
            return Ok(None);
        }
        let fields = match self.header {
            Some(_) if line.raw().iter().all(|byte| b"|-:,; \t".contains(byte)) => return Ok(None),
            Some(header) => row(&line, header)?,
            None => listed(&line)?,
        };
        let (player, cell) = parse(&line, &fields)?;
        Ok(Some(self.play(player, cell).map_err(|refusal| error(&line, &fields[1], refusal))?))
    }
}

fn error(line: &Line, field: &Field, message: impl std::fmt::Display) -> Error {
    Error::new(line.number(), field.column, message)
}

fn parse(line: &Line, [player, row, column]: &[Field; 3]) -> Result<(char, Cell), Error> {
    let expected =
        "expected a move such as `R 5 19`: a letter, a line and a column; a comment starts with `#`";
    let letter = player.text.parse().ok().filter(char::is_ascii_alphabetic);
    let letter = letter.ok_or_else(|| error(line, player, expected))?;
    let number = |field: &Field, what: &str| {
        let expected = |_| error(line, field, format!("expected the {what} as a number, as in `R 5 19`"));
        field.text.parse().map_err(expected)
    };
    Ok((letter, Cell::new(number(row, "line")?, number(column, "column")?)))
}

/// The words of a line. Brackets part them too, so that a cell may be written as advice prints it.
fn words(line: &Line) -> impl Iterator<Item = Field> {
    let mut chars = (line.column(0)..).zip(line.chars().map(|(_, c)| c)).peekable();
    let is_gap = |c: char| " \t,;[]()`".contains(c);
    std::iter::from_fn(move || {
        let (column, first) = chars.find(|&(_, c)| !is_gap(c))?;
        let rest = std::iter::from_fn(|| chars.next_if(|&(_, c)| !is_gap(c) || c == ')').map(|(_, c)| c));
        Some(Field { column, text: std::iter::once(first).chain(rest).collect() })
    })
}

/// The fields of a move that is in no table.
fn listed(line: &Line) -> Result<[Field; 3], Error> {
    let is_bullet = |word: &Field| {
        let number = word.text.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u64>().is_ok());
        number || ["-", "*", "+", "•", ">"].contains(&word.text.as_str())
    };
    let mut words = words(line).skip_while(is_bullet);
    let fields = [(); 3].map(|()| match words.next() {
        Some(word) => Field { text: word.text.trim_end_matches(')').into(), ..word },
        None => Field { column: line.column(line.content().len()), text: String::new() },
    });
    parse(line, &fields)?;
    match words.next() {
        Some(extra) => Err(error(line, &extra, "expected the move to end here; a comment starts with `#`")),
        None => Ok(fields),
    }
}

/// The cells of a row, without their quotes and a comment. A tab that indents the row ends an empty cell.
/// Before the last of `width` cells, a `#` hides only the rest of its cell.
fn cells(line: &Line, separator: char, width: usize) -> Vec<Field> {
    if separator == ' ' {
        return words(line).collect();
    }
    let mut cells = Vec::new();
    let mut cell = Field { column: 1, text: String::new() };
    let mut is_quoted = false;
    for (column, c) in (1..).zip(String::from_utf8_lossy(line.raw()).chars()) {
        match c {
            '"' => is_quoted = !is_quoted,
            '#' if !is_quoted && cells.len() + 1 >= width => break,
            _ if c == separator && !is_quoted => {
                cells.push(std::mem::replace(&mut cell, Field { column: column + 1, text: String::new() }));
            }
            _ if cell.text.is_empty() && c.is_whitespace() => cell.column = column + 1,
            _ => cell.text.push(c),
        }
    }
    cells.push(cell);
    for cell in &mut cells {
        cell.text.truncate(cell.text.split('#').next().unwrap_or_default().trim_end().len());
    }
    cells
}

/// The header that a line is, if it names all three columns.
fn header(line: &Line) -> Result<Option<Header>, Error> {
    for separator in ['\t', '|', ';', ',', ' '] {
        let cells = cells(line, separator, usize::MAX);
        let named = |names: &'static [&str]| {
            let is_named = move |cell: &Field| names.iter().any(|name| cell.text.eq_ignore_ascii_case(name));
            cells.iter().enumerate().filter(move |(_, cell)| is_named(cell))
        };
        let [Some((player, _)), Some((row, _)), Some((column, _))] = NAMES.map(|names| named(names).next())
        else {
            continue;
        };
        if let Some((_, second)) = NAMES.iter().find_map(|names| named(names).nth(1)) {
            return Err(error(line, second, format!("`{}` is a second column of that meaning", second.text)));
        }
        return Ok(Some(Header { separator, width: cells.len(), indices: [player, row, column] }));
    }
    Ok(None)
}

/// The fields of a move in a table.
fn row(line: &Line, Header { separator, width, indices }: Header) -> Result<[Field; 3], Error> {
    let mut cells = cells(line, separator, width);
    // A stray separator shifts the cells after it, which could turn them into another move.
    if let Some(extra) = cells.iter().skip(width).find(|cell| !cell.text.is_empty()) {
        return Err(error(line, extra, format!("expected {width} cells, as in the header")));
    }
    let end = line.column(line.content().len());
    cells.resize_with(width, || Field { column: end, text: String::new() });
    Ok(indices.map(|index| Field { text: std::mem::take(&mut cells[index].text), ..cells[index] }))
}
