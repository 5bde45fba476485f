use std::fmt;

use crate::line::{decode, is_space};
use crate::{Error, Line, Lines, MAX_BYTES, Stop};

/// Far deeper than any case, and far shallower than any stack.
const MAX_DEPTH: usize = 64;

/// One JSON object or array cut out of a text, with comments and odd spaces made plain, ready for a parser.
#[derive(Clone, Debug)]
pub struct Json<'a> {
    text: String,
    first: Line<'a>,
}

impl<'a> Json<'a> {
    /// Takes the value that starts with `{` or `[` at the next content. Only its brackets and strings are
    /// checked. After an error the cursor is on the line below the value's first.
    pub fn take(lines: &mut Lines<'a>) -> Result<Self, Stop> {
        lines.skip_blank();
        lines.skip_indent();
        let start = lines.clone();
        let first = lines.peek()?.ok_or_else(|| lines.error_at_end("expected a JSON value"))?;
        match Scanner::default().scan(lines, &first) {
            Ok(text) => Ok(Self { text, first }),
            Err(stop) => {
                *lines = start;
                lines.drop_line();
                Err(stop)
            }
        }
    }

    /// The value.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// An error at a byte offset in [`text`](Self::text), placed within the file.
    pub fn error_at(&self, offset: usize, message: impl fmt::Display) -> Error {
        let within = Error::at_offset(&self.text, offset, "");
        let indent = if within.line() == 1 { self.first.column(0) - 1 } else { 0 };
        Error::new(self.first.number() + within.line() - 1, indent + within.column(), message)
    }

    /// An error from a parser that was given the part of [`text`](Self::text) from `offset` on, and counts
    /// lines and byte columns from 1. A closing "at line … column …" is dropped from its message.
    pub fn parser_error(
        &self,
        offset: usize,
        line: usize,
        column: usize,
        message: impl fmt::Display,
    ) -> Error {
        let part = self.text.get(offset..).unwrap_or_default();
        let above: usize = part.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
        let message = message.to_string();
        let message = message.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&message);
        self.error_at(self.text.floor_char_boundary(offset + above + column.saturating_sub(1)), message)
    }
}

/// Follows brackets and strings just closely enough to find a value's end, and to notice at once when a
/// value is cut short and the next case begins.
#[derive(Default)]
struct Scanner {
    text: String,
    closers: Vec<char>,
    /// The last character outside a string that is not a space.
    last: Option<char>,
    in_string: bool,
    escaped: bool,
}

impl Scanner {
    fn scan(mut self, lines: &mut Lines, first: &Line) -> Result<String, Stop> {
        while let Some(line) = lines.peek()? {
            let error = |at: usize, message: String| line.error_in_unread(at, message);
            let unread = if line.is_blank() { &[] } else { line.unread() };
            for (at, c) in decode(unread) {
                if c == '#' && !self.in_string {
                    break;
                }
                if c == char::REPLACEMENT_CHARACTER && !unread[at..].starts_with("\u{fffd}".as_bytes()) {
                    return Err(error(at, "expected UTF-8: save the file as UTF-8 or UTF-16".into()).into());
                }
                self.push(c).map_err(|message| error(at, message))?;
                if self.text.len() > MAX_BYTES {
                    return Err(first.error_at(0, "one JSON case may take at most 16 MiB").into());
                }
                if self.closers.is_empty() {
                    lines.skip_lines(0, at + 1);
                    return Ok(self.text);
                }
            }
            lines.next_line()?;
            if self.in_string {
                return Err(
                    error(unread.len(), "expected `\"` to close the string on this line".into()).into()
                );
            }
            self.text.push('\n');
        }
        let closer = self.closers.last().unwrap_or(&'}');
        Err(lines.error_at_end(format!("expected `{closer}`: the text ends inside a JSON value")).into())
    }

    fn push(&mut self, c: char) -> Result<(), String> {
        if self.in_string {
            self.in_string = self.escaped || c != '"';
            self.escaped = !self.escaped && c == '\\';
        } else if is_space(c) {
            self.text.push(' ');
            return Ok(());
        } else {
            self.token(c)?;
            self.last = Some(c);
        }
        self.text.push(c);
        Ok(())
    }

    fn token(&mut self, c: char) -> Result<(), String> {
        let Some(&closer) = self.closers.last() else {
            return self.open(c);
        };
        let value_next = self.last == Some(':') || closer == ']' && matches!(self.last, Some('[' | ','));
        match c {
            '{' | '[' if value_next => return self.open(c),
            '}' | ']' if self.last == Some(',') => return Err(format!("expected no comma before `{c}`")),
            '}' | ']' if c == closer => _ = self.closers.pop(),
            '"' => self.in_string = true,
            '/' => return Err("expected JSON, found `/`; a comment starts with `#`".into()),
            ':' | ',' | '+' | '-' | '.' => {}
            _ if c.is_ascii_alphanumeric() => {}
            _ if value_next => return Err(format!("expected a JSON value, found `{c}`")),
            _ if matches!(self.last, Some('{' | ',')) => {
                return Err(format!("expected a key in double quotes, found `{c}`"));
            }
            _ => return Err(format!("expected `,` or `{closer}`, found `{c}`")),
        }
        Ok(())
    }

    fn open(&mut self, c: char) -> Result<(), String> {
        match c {
            _ if self.closers.len() == MAX_DEPTH => {
                return Err(format!("JSON may be nested at most {MAX_DEPTH} levels deep"));
            }
            '{' => self.closers.push('}'),
            '[' => self.closers.push(']'),
            _ => return Err(format!("expected `{{` to start a JSON case, found `{c}`")),
        }
        Ok(())
    }
}
