//! CSV, TSV and Markdown tables, which are read by the names in their header.

use std::ops::Range;

use niblick_text::{Line, Lines, Stop};

use crate::{Error, Rules, Side, wall};

/// What may stand between cells. The likelier that one is part of a cell, the later it is tried.
pub(super) const SEPARATORS: [u8; 4] = *b"\t|;,";

/// What a header says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Table {
    separator: u8,
    width: usize,
    /// Each side's column.
    columns: [usize; 2],
    /// Whether it is only the sides' names in their order, which may also stand above battles of any form.
    is_plain: bool,
}

/// Where the parts of one row lie in its text.
#[derive(Default)]
pub(super) struct Record {
    /// Each side's cell, if the row reaches it.
    pub cells: [Option<Range<usize>>; 2],
    count: usize,
    /// Where the first text past the last column starts.
    pub extra: Option<usize>,
    /// With its line end, if it has one.
    pub length: usize,
    pub line_ends: usize,
}

/// What a table makes of a line that is no battle of its own.
pub(super) struct Misfit {
    pub error: Error,
    /// Whether the line may be a battle in another form.
    pub may_be_other: bool,
    /// Whether one wall on the line is a row that lacks the other.
    pub lacks_cell: bool,
}

impl Table {
    /// The table whose header a line is, if its cells name both sides. `is_plain` is as in the type.
    pub fn of_header(
        rules: &Rules,
        line: &Line,
        text: &[u8],
        is_plain: bool,
    ) -> Result<Option<Table>, Error> {
        for separator in SEPARATORS.into_iter().filter(|separator| text.contains(separator)) {
            let mut columns = [None; 2];
            let mut width = 0;
            let mut repeated = None;
            split(text, separator, usize::MAX, false, |cell| {
                let name = String::from_utf8_lossy(&text[cell.clone()]);
                let side =
                    rules.side(unwrapped(name.split('#').next().unwrap_or("")).trim_matches(['"', '\'']));
                if side.is_some_and(|side| columns[side as usize].replace(width).is_some()) {
                    repeated.get_or_insert(cell.start);
                }
                width += 1;
            });
            let [Some(first), Some(second)] = columns else { continue };
            return match repeated {
                Some(at) => Err(error(line, text, at, "expected only one column for each side")),
                None => {
                    let is_plain = is_plain && separator != b'|';
                    Ok(Some(Table { separator, width, columns: [first, second], is_plain }))
                }
            };
        }
        Ok(None)
    }

    /// Finds the cells of the row that starts a text. `None` if the row may go on past a text that has not
    /// `ended`.
    #[inline]
    pub fn record(self, text: &[u8], ended: bool) -> Option<Record> {
        let mut record = Record::default();
        let note = |cell: Range<usize>| {
            if let Some(side) = self.columns.iter().position(|&column| column == record.count) {
                record.cells[side] = Some(cell);
            } else if record.count >= self.width && !text[cell.clone()].trim_ascii().is_empty() {
                record.extra.get_or_insert(cell.start);
            }
            record.count += 1;
        };
        let end = split(text, self.separator, self.width, !self.is_plain, note);
        if !ended && (end.saw_the_end || text[end.at..] == *b"\r") {
            return None;
        }
        let line_end = if text[end.at..].starts_with(b"\r\n") { 2 } else { usize::from(end.at < text.len()) };
        Some(Record { length: end.at + line_end, line_ends: end.breaks + line_end.min(1), ..record })
    }

    /// Reads the row at the cursor, which it takes whether or not that fits.
    pub fn read(self, rules: &Rules, lines: &mut Lines) -> Result<Result<[String; 2], Misfit>, Stop> {
        let text = lines.rest();
        let line = lines.peek()?.ok_or(Stop::Starved)?;
        let record = self.record(text, lines.ended()).ok_or(Stop::Starved)?;
        lines.skip_lines(record.line_ends.max(1), record.length);

        let wrong_width = |at: usize| {
            let separator = match self.separator {
                b'\t' => "tabs".into(),
                mark => format!("`{}`", char::from(mark)),
            };
            error(
                &line,
                text,
                at,
                format!("expected {} cells apart by {separator}, as in the header", self.width),
            )
        };
        let wall = |side: Side| {
            let end = text[..record.length].trim_ascii_end().len();
            let cell = record.cells[side as usize].clone().ok_or_else(|| wrong_width(end))?;
            read_cell(rules, side, &text[cell.clone()])
                .map_err(|fault| error(&line, text, cell.end.min(cell.start + fault.at), fault.message))
        };
        // A stray separator shifts the cells after it, which could turn them into another battle.
        let walls = match record.extra {
            Some(at) => Err(wrong_width(at)),
            None => wall(Side::First).and_then(|first| Ok([first, wall(Side::Second)?])),
        };
        let is_markdown = self.separator == b'|';
        let is_row = record.count > 1 || is_markdown && line.content().contains(&b'|');
        let is_empty = |cell: &Range<usize>| matches!(text[cell.clone()].trim_ascii(), b"" | b"\"\"");
        Ok(walls.map_err(|error| Misfit {
            error,
            may_be_other: self.is_plain || !is_row && (is_markdown || self.columns[0] < self.columns[1]),
            // Under a plain header `M,J` is a wall, and so is `MMJ` with no separator.
            lacks_cell: if self.is_plain {
                record.count == self.width && record.cells.iter().flatten().any(is_empty)
            } else {
                !is_markdown
            },
        }))
    }
}

fn read_cell(rules: &Rules, side: Side, cell: &[u8]) -> Result<String, wall::Fault> {
    let cell = String::from_utf8_lossy(cell);
    let text = unwrapped(cell.split('#').next().unwrap_or(""));
    let start = text.as_ptr().addr() - cell.as_ptr().addr();
    let name = rules.roster(side).name();
    match text.trim_matches('"') {
        "" => Err(wall::Fault::new(0, format!("the cell of the {name} is empty: expected a wall"))),
        word if rules.side(word).is_some() => {
            Err(wall::Fault::new(start, format!("expected a wall, found the name of a side, `{word}`")))
        }
        _ => wall::read(rules, side, text).map_err(|fault| wall::Fault { at: start + fault.at, ..fault }),
    }
}

/// A cell without the spaces and the Markdown emphasis around it.
fn unwrapped(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '`' | '*' | '\u{feff}' | '\u{200b}'))
}

/// An error at an offset in a text that starts where `line` is unread.
fn error(line: &Line, text: &[u8], at: usize, message: impl std::fmt::Display) -> Error {
    let within = Error::at_offset(text, at, "");
    let unindented = text.len() - text.trim_ascii_start().len();
    let first_column = if within.line() == 1 { line.column(0).saturating_sub(unindented).max(1) } else { 1 };
    Error::new(line.number() + within.line() - 1, first_column + within.column() - 1, message)
}

/// Where a row ends.
struct End {
    /// At its line end.
    at: usize,
    /// How many line ends its quoted cells hold.
    breaks: usize,
    /// Whether more text could have changed it.
    saw_the_end: bool,
}

/// Gives `each` the cells of the row that starts a text. From the last of `width` cells on, a `#` starts a
/// comment. With `may_break` a quoted cell may hold line ends, as a spreadsheet saves them.
#[inline]
fn split(
    text: &[u8],
    separator: u8,
    width: usize,
    may_break: bool,
    mut each: impl FnMut(Range<usize>),
) -> End {
    let is_line_end = |byte: u8| matches!(byte, b'\n' | b'\r');
    let find = |from: usize, is_wanted: &dyn Fn(u8) -> bool| {
        text[from..].iter().position(|&byte| is_wanted(byte)).map_or(text.len(), |length| from + length)
    };
    let mut end = End { at: 0, breaks: 0, saw_the_end: false };
    if separator == b'|' {
        let first = find(0, &|byte| !matches!(byte, b' ' | b'\t' | b'>'));
        end.at = first + usize::from(text.get(first) == Some(&b'|'));
    }
    for column in 1.. {
        let start = end.at;
        end.at = find(start, &|byte| byte != b' ');
        match text.get(end.at) {
            Some(b'"') if separator != b'|' => pass_quoted(text, separator, may_break, &mut end),
            Some(b'[') if separator == b',' => {
                let closer = find(end.at + 1, &|byte| matches!(byte, b'[' | b']') || is_line_end(byte));
                end.at = if text.get(closer) == Some(&b']') { closer } else { end.at };
            }
            _ => {}
        }
        loop {
            end.at = find(end.at, &|byte| {
                byte == separator || is_line_end(byte) || byte == b'#' && column >= width
            });
            // Markdown writes a bar within a cell as `\|`.
            if separator != b'|' || text.get(end.at) != Some(&b'|') || !text[..end.at].ends_with(b"\\") {
                break;
            }
            end.at += 1;
        }
        let is_last = text.get(end.at) != Some(&separator);
        if !(is_last && separator == b'|' && column > 1 && text[start..end.at].trim_ascii().is_empty()) {
            each(start..end.at);
        }
        if is_last {
            break;
        }
        end.at += 1;
    }
    end.at = find(end.at, &is_line_end);
    end.saw_the_end |= end.at == text.len();
    end
}

/// Moves from a cell's opening quote past its closing one. A quote that nothing closes is an ordinary character,
/// and so is one that only a quote in the middle of a later line's cell would close.
fn pass_quoted(text: &[u8], separator: u8, may_break: bool, end: &mut End) {
    let mut at = end.at + 1;
    let mut breaks = 0;
    loop {
        match text[at..] {
            [] => return end.saw_the_end = true,
            [b'"', b'"', ..] => at += 1,
            [b'"', next, ..] if breaks > 0 && next != separator && !matches!(next, b'\n' | b'\r') => return,
            [b'"', ..] => break,
            [b'\n' | b'\r', ..] if !may_break => return,
            [b'\r', b'\n', ..] => {}
            [b'\n' | b'\r', ..] => breaks += 1,
            _ => {}
        }
        at += 1;
    }
    end.at = at + 1;
    end.breaks += breaks;
}
