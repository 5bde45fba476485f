//! A wall as letters: `MMMJB`, `[M,M,M,J,B]`, `M,M,M,J,B`, `["M", "J"]` or `3MJB`.

use super::{Fault, MAX_WARRIORS, closer, enlist};
use crate::{Rules, Side};

pub(crate) fn read(rules: &Rules, side: Side, text: &str) -> Result<String, Fault> {
    let mut parser = Parser { rules, side, text, at: 0, letters: String::with_capacity(text.len().min(64)) };
    parser.list(None, 0)?;
    if parser.letters.is_empty() {
        let roster = rules.roster(side);
        let message =
            format!("the wall of the {} is empty: expected some of {}", roster.name(), roster.letters());
        return Err(Fault::new(0, message));
    }
    Ok(parser.letters)
}

struct Parser<'a> {
    rules: &'a Rules,
    side: Side,
    text: &'a str,
    at: usize,
    letters: String,
}

impl Parser<'_> {
    /// Enough for a quoted list of quoted letters.
    const MAX_DEPTH: usize = 3;

    fn peek(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }

    /// Reads warriors and commas up to and including `end`, or to the end of the text.
    fn list(&mut self, end: Option<char>, depth: usize) -> Result<(), Fault> {
        let first = self.letters.len();
        let mut since_comma = self.letters.len();
        let mut bracketed = false;
        while let Some(c) = self.peek() {
            match c {
                'A'..='Z' | 'a'..='z' if !bracketed && self.plain_letters() => {}
                _ if Some(c) == end => {
                    self.at += c.len_utf8();
                    return Ok(());
                }
                _ if c.is_whitespace() => self.at += c.len_utf8(),
                // Two lists are two walls, and not to be run together.
                _ if bracketed => {
                    return Err(Fault::new(self.at, format!("expected the wall to end at `]`, found `{c}`")));
                }
                ',' if self.letters.len() > since_comma => {
                    self.at += 1;
                    since_comma = self.letters.len();
                }
                _ if closer(c).is_some()
                    && depth < Self::MAX_DEPTH
                    && (c != '[' || self.letters.len() == first) =>
                {
                    self.at += c.len_utf8();
                    self.list(closer(c), depth + 1)?;
                    bracketed = c == '[';
                }
                _ => self.warriors()?,
            }
        }
        end.map_or(Ok(()), |end| Err(Fault::new(self.at, format!("expected `{end}` before the wall ends"))))
    }

    /// Reads the roster's letters up to the next other character, but for a comma between two of them. Tells whether there
    /// were any.
    fn plain_letters(&mut self) -> bool {
        let roster = self.rules.roster(self.side);
        let rest = &self.text.as_bytes()[self.at..];
        let (mut letters, mut length) = (std::mem::take(&mut self.letters), 0);
        for (at, &byte) in rest.iter().enumerate().take(MAX_WARRIORS - letters.len()) {
            if let Some(letter) = roster.capital(byte) {
                letters.push(letter);
                length = at + 1;
            } else if byte != b',' || length != at {
                break;
            }
        }
        self.letters = letters;
        self.at += length;
        length > 0
    }

    /// Reads a letter and the count before it, if any.
    fn warriors(&mut self) -> Result<(), Fault> {
        let start = self.at;
        self.at += self.text[start..].bytes().take_while(u8::is_ascii_digit).count();
        let digits = &self.text[start..self.at];
        let found = self.peek();
        let unit = found.and_then(|c| self.rules.roster(self.side).unit(c.to_ascii_uppercase()));
        let Some(unit) = unit else { return Err(Fault::new(self.at, self.complaint(digits, found))) };
        enlist(&mut self.letters, unit, digits, start)?;
        self.at += 1;
        Ok(())
    }

    /// Why what was `found` is no warrior.
    fn complaint(&self, digits: &str, found: Option<char>) -> String {
        let (roster, enemy) = (self.rules.roster(self.side), self.rules.roster(self.side.enemy()));
        let name = roster.name();
        let letters = roster.letters();
        let example = self.letters.chars().last().unwrap_or(roster.units()[0].letter());
        match found {
            Some(c) if enemy.unit(c.to_ascii_uppercase()).is_some() => format!(
                "`{c}` is from the other side's roster, the {}, and this is the wall of the {name}: expected {letters}",
                enemy.name()
            ),
            Some(c) if c.is_alphabetic() => {
                format!("`{c}` is not in the roster of the {name}: expected {letters}")
            }
            _ if !digits.is_empty() => format!("expected a letter after the count, as in `3{example}`"),
            _ if ["..", "…"].iter().any(|dots| self.text[self.at..].starts_with(dots)) => {
                format!("dots make no definite wall: give a count, as in `100{example}`")
            }
            _ => format!("expected a warrior of the {name} ({letters}), found `{}`", found.unwrap_or(' ')),
        }
    }
}
