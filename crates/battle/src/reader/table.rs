//! CSV, TSV and Markdown tables, which are read by the names in their header.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder, Terminator};
use niblick_text::{Line, Lines, Stop};

use super::{Walls, title};
use crate::wall::{self, Fault};
use crate::{Error, Rules, Side};

/// What may stand between cells. The likelier that one is part of a cell, the later it is tried.
pub(super) const SEPARATORS: [u8; 4] = *b"\t|;,";
const MARKDOWN: u8 = b'|';

/// What a header says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Table {
    separator: u8,
    width: usize,
    /// Each side's column.
    columns: [usize; 2],
    /// Whether the rows so far have started with `#`.
    has_hash_ids: Option<bool>,
}

/// What a table makes of a row.
pub(super) enum Fit {
    Battle(Walls),
    /// A row of empty cells, or a rule of dashes.
    Empty,
    Bad {
        error: Error,
        /// Whether it has a cell for each side.
        is_whole: bool,
        /// Whether the line may be a battle in another form.
        may_be_other: bool,
        /// Whether one wall on the line is a row that lacks the other.
        lacks_cell: bool,
    },
}

impl Fit {
    pub fn into_walls(self) -> Result<Option<Walls>, Error> {
        match self {
            Fit::Battle(walls) => Ok(Some(walls)),
            Fit::Empty => Ok(None),
            Fit::Bad { error, .. } => Err(error),
        }
    }
}

impl Table {
    /// The table whose header a line is, if its cells name both sides. `text` is from [`peek_line`].
    pub fn of_header(rules: &Rules, line: &Line, text: &str, csv: &mut Csv) -> Result<Option<Table>, Error> {
        if !title::names_both_sides(rules, text) {
            return Ok(None);
        }
        for separator in SEPARATORS.into_iter().filter(|&separator| text.contains(char::from(separator))) {
            let cells = csv.cells(text, separator);
            let [first, second] = Side::BOTH.map(|side| {
                let is_named = |&column: &usize| {
                    rules.side(cells[column].content().1.trim_matches(['"', '\''])) == Some(side)
                };
                (0..cells.len()).filter(is_named).collect::<Vec<_>>()
            });
            match (&first[..], &second[..]) {
                (&[first], &[second]) => {
                    let columns = [first, second];
                    return Ok(Some(Table { separator, width: cells.len(), columns, has_hash_ids: None }));
                }
                (&[_, again, ..], [_, ..]) | ([_], &[_, again, ..]) => {
                    let fault = Fault::new(cells[again].at, "expected only one column for each side");
                    return Err(error(line, text, fault));
                }
                _ => {}
            }
        }
        Ok(None)
    }

    /// Whether two tables have the same header.
    pub fn is_like(self, other: Table) -> bool {
        (self.separator, self.width, self.columns) == (other.separator, other.width, other.columns)
    }

    /// The separator, if the header is only the sides' names in their order. Such a header may also stand above
    /// battles of any other form.
    pub fn plain_separator(self) -> Option<u8> {
        (self.width == 2 && self.columns == [0, 1] && self.separator != MARKDOWN).then_some(self.separator)
    }

    /// Whether the first column holds something else than walls.
    pub fn may_have_ids(self) -> bool {
        !self.columns.contains(&0)
    }

    /// Reads the row at the cursor, which it takes whether or not that fits.
    pub fn read(&mut self, rules: &Rules, lines: &mut Lines, csv: &mut Csv) -> Result<Fit, Stop> {
        let line = lines.peek()?.ok_or(Stop::Starved)?;
        let mut text = peek_line(lines)?;
        lines.next_line()?;
        let mut cells = csv.cells(&text, self.separator);
        if let Some(more) = self.rest_of_cell(&text[cells[cells.len() - 1].at..], lines)? {
            text = format!("{text}{more}").into();
            cells = csv.cells(&text, self.separator);
        }
        if text.bytes().all(|byte| b"|>-:=,;\" \t".contains(&byte)) {
            return Ok(Fit::Empty);
        }
        let has_hash_id = text.trim_start().starts_with('#');
        let fault = match self.walls(rules, &text, &cells) {
            Ok(walls) if *self.has_hash_ids.get_or_insert(has_hash_id) == has_hash_id => {
                return Ok(Fit::Battle(walls));
            }
            Ok(_) => Fault::new(
                0,
                "only some rows start with `#`, which may start an id or a comment: put such an id in quotes, or a space \
                 after a comment's `#`",
            ),
            Err(fault) => fault,
        };
        let is_plain = self.plain_separator().is_some();
        let is_markdown = self.separator == MARKDOWN;
        let is_row = cells.len() > 1 || is_markdown && line.content().contains(&MARKDOWN);
        let has_empty_cell =
            cells.len() == self.width && cells.iter().any(|cell| cell.content().1.is_empty());
        Ok(Fit::Bad {
            error: error(&line, &text, fault),
            is_whole: cells.len() > self.columns[0].max(self.columns[1]),
            may_be_other: is_plain || !is_row && (is_markdown || self.columns[0] < self.columns[1]),
            // Under a plain header `M,J` is a wall, and so is `MMJ` with no separator.
            lacks_cell: if is_plain { has_empty_cell } else { !is_markdown },
        })
    }

    /// Takes the lines that a line's last cell goes on in, if it has an open quote. They must close it properly, so that
    /// a stray quote hides no other row.
    fn rest_of_cell(self, cell: &str, lines: &mut Lines) -> Result<Option<String>, Stop> {
        let is_open = |text: &str| text.matches('"').count() % 2 == 1;
        if !cell.starts_with('"')
            || !is_open(cell)
            || self.plain_separator().is_some()
            || self.separator == MARKDOWN
        {
            return Ok(None);
        }
        let mut ahead = lines.clone();
        let mut rest = String::new();
        while let Some(line) = ahead.next_line()? {
            let text = wall::plain_spaces(line.raw());
            rest.extend(["\n", &text]);
            if is_open(&text) {
                let after_quote =
                    text.replace("\"\"", "").split('"').nth(1).and_then(|after| after.bytes().next());
                if after_quote.is_some_and(|byte| byte != self.separator) {
                    break;
                }
                *lines = ahead;
                return Ok(Some(rest));
            }
        }
        Ok(None)
    }

    fn walls(self, rules: &Rules, text: &str, cells: &[Cell]) -> Result<Walls, Fault> {
        let wrong_width = |at: usize| {
            let separator = match self.separator {
                b'\t' => "tabs".into(),
                mark => format!("`{}`", char::from(mark)),
            };
            Fault::new(
                at,
                format!("expected {} cells separated by {separator}, as in the header", self.width),
            )
        };
        // A stray separator shifts the cells after it, which could turn them into another battle. From the last
        // column on, a `#` starts a comment.
        for pair in cells.windows(2).skip(self.width - 1).take_while(|pair| !pair[0].text.contains('#')) {
            if !pair[1].content().1.is_empty() {
                return Err(wrong_width(pair[1].at));
            }
        }
        let read = |side: Side| {
            let cell =
                cells.get(self.columns[side as usize]).ok_or_else(|| wrong_width(text.trim_end().len()))?;
            let (start, wall) = cell.content();
            let start = cell.at + usize::from(text[cell.at..].starts_with('"')) + start;
            if wall.trim_matches('"').is_empty() {
                let name = rules.roster(side).name();
                return Err(Fault::new(cell.at, format!("the cell of the {name} is empty: expected a wall")));
            }
            let reading = title::refuse_side(rules, wall).and_then(|()| wall::reading(rules, side, wall));
            Ok((start, wall, reading.map_err(|fault| Fault { at: start + fault.at, ..fault })?))
        };
        let (first, second) = (read(Side::First)?, read(Side::Second)?);
        wall::join(rules, [first.1, second.1], [first.2, second.2])
            .map_err(|(side, fault)| Fault { at: [first.0, second.0][side as usize], ..fault })
    }
}

/// The line at the cursor, with its indentation and its comment.
pub(super) fn peek_line<'a>(lines: &mut Lines<'a>) -> Result<Cow<'a, str>, Stop> {
    let raw = lines.peek()?.map_or(&[][..], |line| line.raw());
    Ok(wall::plain_spaces(&raw[lines.offset_in_line().min(raw.len())..]))
}

/// An error in a text that starts as [`peek_line`] gives `line`.
fn error(line: &Line, text: &str, fault: Fault) -> Error {
    let within = Error::at_offset(text, fault.at, "");
    let indent = text.len() - text.trim_start().len();
    let first_column = if within.line() == 1 { line.column(0).saturating_sub(indent).max(1) } else { 1 };
    Error::new(line.number() + within.line() - 1, first_column + within.column() - 1, fault.message)
}

/// A cell without its CSV quotes, and where it starts in the row.
struct Cell<'a> {
    at: usize,
    text: Cow<'a, str>,
}

impl Cell<'_> {
    /// The text without a comment, spaces and Markdown's emphasis, and where that starts in the cell.
    fn content(&self) -> (usize, &str) {
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '`' | '*');
        let text = self.text.split('#').next().unwrap_or_default();
        (text.len() - text.trim_start_matches(is_padding).len(), text.trim_matches(is_padding))
    }
}

/// A CSV parser for the last separator that was asked for. It takes microseconds to build.
#[derive(Default)]
pub(super) struct Csv(Option<(u8, Box<csv_core::Reader>)>);

impl Csv {
    /// The cells of one row. Beyond CSV, a separator is part of a cell within brackets, within quotes that follow a space,
    /// and in Markdown after a backslash.
    fn cells<'a>(&mut self, text: &'a str, separator: u8) -> Vec<Cell<'a>> {
        self.0.take_if(|(last, _)| *last != separator);
        let (_, parser) = self.0.get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            // The text is one record, and UTF-8 never has this byte.
            builder.delimiter(separator).quoting(separator != MARKDOWN).terminator(Terminator::Any(0xff));
            (separator, Box::new(builder.build()))
        });
        parser.reset();
        let mut at = 0;
        let mut end = text.len();
        if separator == MARKDOWN {
            let inside = text.trim_start_matches([' ', '\t', '>']);
            at = text.len() - inside.strip_prefix('|').unwrap_or(inside).len();
            end = text.trim_end().strip_suffix('|').map_or(end, str::len).max(at);
        }
        let mut buffer = vec![0; text.len() + 1];
        let mut cells = Vec::with_capacity(8);
        let last_bracket = text.rfind(']').filter(|_| separator == b',');
        // Where the cell starts, and the mark that it must reach.
        let (mut start, mut closer) = (at, None);
        loop {
            let (result, read, written) = parser.read_field(&text.as_bytes()[at..end], &mut buffer);
            let is_last = result != (ReadFieldResult::Field { record_end: false });
            let cell = &text[start..at + read - usize::from(!is_last)];
            if start == at {
                let inside = start + cell.len() - cell.trim_start().len() + 1;
                closer = match cell.trim_start().bytes().next() {
                    Some(b'[') if last_bracket >= Some(inside) => text[inside..].find(']'),
                    Some(b'"') if inside > start + 1 && separator != MARKDOWN => text[inside..].find('"'),
                    _ => None,
                }
                .map(|length| inside + length);
            }
            at += read;
            if is_last || closer < Some(at) && !(separator == MARKDOWN && cell.ends_with('\\')) {
                let is_quoted = cell.starts_with('"') && separator != MARKDOWN;
                let unquoted = || String::from_utf8_lossy(&buffer[..written]).into_owned().into();
                cells.push(Cell { at: start, text: if is_quoted { unquoted() } else { cell.into() } });
                start = at;
            }
            if is_last {
                return cells;
            }
        }
    }
}
