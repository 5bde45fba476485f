use std::fmt;
use std::ops::Range;

use super::number::Number;
use super::value::Literal;

/// How deep lists may nest.
pub const MAX_DEPTH: usize = 100;

/// A literal, and the bytes of the text that it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// The literal.
    pub value: Literal,
    /// Where it is written.
    pub span: Range<usize>,
}

/// Why a text is not made of literals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    offset: usize,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    NoValue,
    NoSeparator,
    NoColon,
    Unclosed(char),
    SecondValue,
    TooDeep,
}

impl ParseError {
    /// The byte of the text at which reading stopped.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Whether lists nest deeper than [`MAX_DEPTH`].
    pub fn is_too_deep(&self) -> bool {
        self.fault == Fault::TooDeep
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.fault {
            Fault::NoValue => f.write_str("expected a number, a quoted string, a boolean or a list"),
            Fault::NoSeparator => f.write_str("expected a comma or a space between values"),
            Fault::NoColon => f.write_str("expected a colon after the key"),
            Fault::Unclosed(closer) => write!(f, "expected a closing `{closer}`"),
            Fault::SecondValue => f.write_str("expected only one value"),
            Fault::TooDeep => write!(f, "lists may nest at most {MAX_DEPTH} deep"),
        }
    }
}

impl std::error::Error for ParseError {}

/// Reads a text that is one literal.
///
/// ```
/// let value = niblick_formats::literal::parse("(1 'a', {True})").unwrap();
/// assert_eq!(value.to_string(), r#"[1, "a", [true]]"#);
/// ```
pub fn parse(text: &str) -> Result<Literal, ParseError> {
    let mut items = parse_all(text)?.into_iter();
    let first = items.next().ok_or(ParseError { offset: text.len(), fault: Fault::NoValue })?;
    match items.next() {
        Some(second) => Err(ParseError { offset: second.span.start, fault: Fault::SecondValue }),
        None => Ok(first.value),
    }
}

/// Reads any number of literals, separated by spaces, commas, semicolons or line ends.
pub fn parse_all(text: &str) -> Result<Vec<Item>, ParseError> {
    Parser { text, at: 0, takes_words: false }.items(None, 0)
}

/// As [`parse_all`], but any other word is a string.
pub fn parse_with_words(text: &str) -> Result<Vec<Item>, ParseError> {
    Parser { text, at: 0, takes_words: true }.items(None, 0)
}

/// Cuts items into groups where their separators differ, as in `1 2; 3 4`, `1,2 3,4` or rows of numbers.
/// Items with one kind of separator, other than line ends and semicolons, are one group.
pub fn groups<'a>(text: &str, items: &'a [Item]) -> Vec<&'a [Item]> {
    let gap = |left: &Item, right: &Item| &text[left.span.end..right.span.start];
    let gaps = || items.windows(2).map(|pair| gap(&pair[0], &pair[1]));
    let (commas, spaces): (Vec<_>, Vec<_>) = gaps().partition(|gap| gap.contains(','));
    let divides: fn(&str) -> bool = if gaps().any(|gap| gap.contains('\n')) {
        |gap| gap.contains('\n')
    } else if gaps().any(|gap| gap.contains(';')) {
        |gap| gap.contains(';')
    } else if commas.is_empty() || spaces.is_empty() {
        |_| false
    } else if commas.iter().all(|&gap| gap == ",") || spaces.iter().all(|&gap| gap != " ") {
        |gap| !gap.contains(',')
    } else {
        |gap| gap.contains(',')
    };
    items.chunk_by(|left, right| !divides(gap(left, right))).collect()
}

const BRACKETS: [(char, char); 4] = [('[', ']'), ('(', ')'), ('{', '}'), ('⟨', '⟩')];
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

fn closer_of(pairs: [(char, char); 4], opener: char) -> Option<char> {
    pairs.iter().find(|pair| pair.0 == opener).map(|pair| pair.1)
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';' || BRACKETS.iter().any(|pair| c == pair.0 || c == pair.1)
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    takes_words: bool,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn fail<T>(&self, fault: Fault) -> Result<T, ParseError> {
        Err(ParseError { offset: self.at, fault })
    }

    fn take(&mut self, expected: char) -> bool {
        self.take_text(expected.encode_utf8(&mut [0; 4]))
    }

    fn take_text(&mut self, expected: &str) -> bool {
        let found = self.rest().starts_with(expected);
        self.at += if found { expected.len() } else { 0 };
        found
    }

    fn skip_spaces(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    /// The items up to a closing bracket, or to the end of the text.
    fn items(&mut self, closer: Option<char>, depth: usize) -> Result<Vec<Item>, ParseError> {
        let mut items: Vec<Item> = Vec::new();
        loop {
            self.skip_spaces();
            match closer {
                None if self.rest().is_empty() => return Ok(items),
                Some(closer) if self.take(closer) => return Ok(items),
                Some(closer) if self.rest().is_empty() || self.rest().starts_with([']', ')', '}']) => {
                    return self.fail(Fault::Unclosed(closer));
                }
                _ if items.last().is_some_and(|last| last.span.end == self.at) => {
                    return self.fail(Fault::NoSeparator);
                }
                _ => {}
            }
            let start = self.at;
            let value = self.value(depth)?;
            items.push(Item { value, span: start..self.at });
            self.skip_spaces();
            let _ = self.take(',') || self.take(';');
        }
    }

    fn value(&mut self, depth: usize) -> Result<Literal, ParseError> {
        let Some(first) = self.rest().chars().next() else { return self.fail(Fault::NoValue) };
        let opens = closer_of(BRACKETS, first).is_some() || self.rest().starts_with("set(");
        if opens && depth == MAX_DEPTH {
            return self.fail(Fault::TooDeep);
        }
        if self.take_text("dict()") {
            return Ok(Literal::Dictionary(Vec::new()));
        }
        if self.take_text("set(") {
            return self.set(depth);
        }
        if let Some(closer) = closer_of(BRACKETS, first) {
            self.take(first);
            return match first {
                '{' if self.starts_entry() => self.dictionary(depth + 1),
                _ => self.list(closer, depth + 1),
            };
        }
        if let Some(closer) = closer_of(QUOTES, first) {
            self.take(first);
            return self.string(closer).map(Literal::String);
        }
        self.word(ends_word)
    }

    fn word(&mut self, ends: fn(char) -> bool) -> Result<Literal, ParseError> {
        let word = self.rest().split(ends).next().unwrap_or_default();
        let value = match word {
            "true" | "True" | "TRUE" => Literal::Bool(true),
            "false" | "False" | "FALSE" => Literal::Bool(false),
            "null" | "None" | "nil" | "undefined" => Literal::Null,
            _ => match Number::parse(word) {
                Some(number) => Literal::Number(number),
                None if self.takes_words && !word.is_empty() => Literal::String(word.into()),
                None => return self.fail(Fault::NoValue),
            },
        };
        self.at += word.len();
        Ok(value)
    }

    /// A list, or a matrix in the style of `[1 2; 3 4]`.
    fn list(&mut self, closer: char, depth: usize) -> Result<Literal, ParseError> {
        let items = self.items(Some(closer), depth)?;
        let rows = items.chunk_by(|left, right| !self.text[left.span.end..right.span.start].contains(';'));
        let lengths: Vec<usize> = rows.map(<[Item]>::len).collect();
        let mut values = items.into_iter().map(|item| item.value);
        if lengths.len() == 1 || lengths.iter().all(|&length| length == 1) {
            return Ok(Literal::List(values.collect()));
        }
        let row = |&length| Literal::List(values.by_ref().take(length).collect());
        Ok(Literal::List(lengths.iter().map(row).collect()))
    }

    /// What follows `set(`: a list or nothing, and then `)`.
    fn set(&mut self, depth: usize) -> Result<Literal, ParseError> {
        let items = if self.take('[') { self.items(Some(']'), depth + 1)? } else { Vec::new() };
        if !self.take(')') {
            return self.fail(Fault::Unclosed(')'));
        }
        Ok(Literal::Set(items.into_iter().map(|item| item.value).collect()))
    }

    /// A string, a number or a bare word, and then `:` or `=>`.
    fn key(&mut self) -> Result<Literal, ParseError> {
        self.skip_spaces();
        // Ruby writes a symbol as `:a`.
        self.take(':');
        let mut inner = Parser { takes_words: true, ..*self };
        let key = match self.rest().chars().next().and_then(|first| closer_of(QUOTES, first)) {
            Some(_) => inner.value(0)?,
            None => inner.word(|c| ends_word(c) || c == ':' || c == '=')?,
        };
        self.at = inner.at;
        self.skip_spaces();
        if self.take(':') || self.take_text("=>") { Ok(key) } else { self.fail(Fault::NoColon) }
    }

    fn starts_entry(&self) -> bool {
        Parser { ..*self }.key().is_ok()
    }

    /// `{"a": 1}`, `{a: 1}` or `{"a" => 1}`.
    fn dictionary(&mut self, depth: usize) -> Result<Literal, ParseError> {
        let mut entries = Vec::new();
        while !self.take('}') {
            if self.rest().is_empty() {
                return self.fail(Fault::Unclosed('}'));
            }
            let key = self.key()?;
            self.skip_spaces();
            entries.push((key, self.value(depth)?));
            self.skip_spaces();
            self.take(',');
            self.skip_spaces();
        }
        Ok(Literal::Dictionary(entries))
    }

    fn string(&mut self, closer: char) -> Result<String, ParseError> {
        let mut string = String::new();
        while let Some(c) = self.rest().chars().next() {
            self.at += c.len_utf8();
            match c {
                _ if c == closer => return Ok(string),
                '\\' => string.push(self.escape().unwrap_or('\\')),
                _ => string.push(c),
            }
        }
        self.fail(Fault::Unclosed(closer))
    }

    /// What follows a backslash, if it is an escape. Otherwise the backslash stands for itself, as in Python.
    fn escape(&mut self) -> Option<char> {
        let rest = self.rest();
        let hex = |range: Range<usize>| {
            let digits = rest.get(range).filter(|digits| !digits.starts_with('+'))?;
            u16::from_str_radix(digits, 16).ok()
        };
        let (c, length) = match rest.chars().next()? {
            'n' => ('\n', 1),
            't' => ('\t', 1),
            'r' => ('\r', 1),
            'b' => ('\x08', 1),
            'f' => ('\x0c', 1),
            c @ ('\\' | '"' | '\'') => (c, 1),
            'x' => (char::from_u32(hex(1..3)?.into())?, 3),
            'u' => {
                let low = hex(7..11).filter(|_| rest.get(5..7) == Some("\\u"));
                let c = char::decode_utf16([hex(1..5)?].into_iter().chain(low)).next()?.ok()?;
                (c, 6 * c.len_utf16() - 1)
            }
            _ => return None,
        };
        self.at += length;
        Some(c)
    }
}
