//! One wall as text: `MMMJB`, `[M,M,M,J,B]`, `M,M,M,J,B`, `["M", "J"]`, `3MJB` or `Jarl, 2 Berserker`.

use crate::words::quoted;
use crate::{Error, Roster, Rules, Side, Unit};

pub(crate) const MAX_WARRIORS: usize = 100_000;

impl Rules {
    /// Reads one side's wall and gives it as plain letters. A wall is `MMMJB`, `[M,M,M,J,B]`, `M,M,M,J,B`,
    /// `["M", "J"]` or `3MJB`, where a count repeats the next letter, in upper or lower case. Text that does not
    /// read as letters may list units by name: `Jarl, 2 Berserker`.
    ///
    /// # Errors
    ///
    /// A letter or a name that is not in the side's roster, an empty wall, or one of more than
    /// [`Battle::MAX_WARRIORS`](crate::Battle::MAX_WARRIORS).
    pub fn wall(&self, side: Side, text: &str) -> Result<String, Error> {
        read(self, side, text).map_err(|fault| Error::at_offset(text, fault.at, fault.message))
    }
}

/// What is wrong, at a byte offset of the text.
#[derive(Debug)]
pub(crate) struct Fault {
    pub at: usize,
    pub message: String,
}

impl Fault {
    pub fn new(at: usize, message: impl Into<String>) -> Fault {
        Fault { at, message: message.into() }
    }
}

/// The mark that closes a bracket or a quotation.
pub(crate) fn closer(opener: char) -> Option<char> {
    [('[', ']'), ('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')]
        .into_iter()
        .find_map(|(open, close)| (open == opener).then_some(close))
}

/// The length of what marks the start of a line as a list's item or a quotation, with the spaces after it:
/// `- `, `12. `, `3) ` or `> `, or several of those.
pub(crate) fn marker(line: &[u8]) -> usize {
    let mut rest = line;
    loop {
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let after = match &rest[digits..] {
            [b'.' | b')', after @ ..] if digits > 0 && !after.first().is_some_and(u8::is_ascii_digit) => {
                after
            }
            _ if digits > 0 => break,
            [b'>', after @ ..] | [b'-' | b'*' | b'+', b' ' | b'\t', after @ ..] => after,
            _ => match ["•", "◦", "–", "—"].iter().find_map(|bullet| rest.strip_prefix(bullet.as_bytes()))
            {
                Some(after) => after,
                None => break,
            },
        };
        rest = &after[after.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..];
    }
    line.len() - rest.len()
}

pub(crate) fn read(rules: &Rules, side: Side, text: &str) -> Result<String, Fault> {
    read_letters(rules, side, text).or_else(|fault| {
        if looks_like_names(rules, text) { read_names(rules, side, text) } else { Err(fault) }
    })
}

pub(crate) fn read_letters(rules: &Rules, side: Side, text: &str) -> Result<String, Fault> {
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

/// Adds warriors of one unit to a wall. `digits` is their count, which stands at `at`, or empty for one.
fn enlist(wall: &mut String, unit: &Unit, digits: &str, at: usize) -> Result<(), Fault> {
    let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
    if count == 0 {
        return Err(Fault::new(at, "expected a count of at least 1"));
    }
    if count > MAX_WARRIORS - wall.len() {
        return Err(Fault::new(at, "too many warriors: the limit is 100,000 in a wall"));
    }
    wall.extend(std::iter::repeat_n(unit.letter(), count));
    Ok(())
}

/// One entry of a list of names, such as `2 Archer`.
struct Entry<'a> {
    at: usize,
    text: &'a str,
    digits: &'a str,
    name: &'a str,
}

impl Entry<'_> {
    /// The entry's unit and count. A name may start with digits itself, and after a count may be plural.
    fn find<'r>(&self, roster: &'r Roster) -> Result<Option<(&'r Unit, &str)>, String> {
        let singular =
            self.name.strip_suffix(['s', 'S']).filter(|name| name.len() > 1 && !self.digits.is_empty());
        let readings =
            [(self.text, ""), (self.name, self.digits), (singular.unwrap_or(self.name), self.digits)];
        for (name, digits) in readings {
            if let Some(index) = roster.find(name)? {
                return Ok(Some((&roster.units()[index], digits)));
            }
        }
        Ok(None)
    }
}

/// The entries between the commas of a text, without the brackets around all and the quotes around each.
fn entries(whole: &str) -> impl Iterator<Item = Entry<'_>> {
    fn unwrapped(text: &str) -> &str {
        let text = text.trim();
        let mut inside = text.chars();
        match (inside.next().and_then(closer), inside.next_back()) {
            (Some(closer), Some(last)) if closer == last && !inside.as_str().contains(closer) => {
                inside.as_str().trim()
            }
            _ => text,
        }
    }
    let list = unwrapped(unwrapped(whole));
    list.strip_suffix(',').unwrap_or(list).split(',').map(unwrapped).map(move |text| {
        let (digits, name) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        Entry { at: text.as_ptr().addr() - whole.as_ptr().addr(), text, digits, name: name.trim_start() }
    })
}

/// Whether a text that is no wall of letters has a unit's name in it, or a word that is written like one.
fn looks_like_names(rules: &Rules, text: &str) -> bool {
    let has_names = rules.rosters().iter().flat_map(Roster::units).any(|unit| unit.name().is_some());
    let is_name = |entry: Entry| {
        let is_known = || rules.rosters().iter().any(|roster| entry.find(roster) != Ok(None));
        let mut letters = entry.name.chars();
        let is_capitalised =
            letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase);
        entry.text.len() > 1 && (entry.name.len() != 1 || entry.text.contains(' ')) && is_known()
            || entry.name.len() > 2 && is_capitalised
    };
    has_names && entries(text).take(MAX_WARRIORS).any(is_name)
}

fn read_names(rules: &Rules, side: Side, text: &str) -> Result<String, Fault> {
    let (roster, enemy) = (rules.roster(side), rules.roster(side.enemy()));
    let mut wall = String::new();
    for entry in entries(text) {
        let Some((unit, digits)) = entry.find(roster).map_err(|message| Fault::new(entry.at, message))?
        else {
            let found = quoted(entry.name);
            let name = roster.name();
            let known = roster.names();
            let message = match entry.find(enemy) {
                _ if entry.name.is_empty() => format!("expected the name of a unit: {known}"),
                Ok(None) => format!("{found} is not in the roster of the {name}: expected {known}"),
                _ => format!(
                    "{found} is from the other side's roster, the {}, and this is the wall of the {name}: expected {known}",
                    enemy.name()
                ),
            };
            return Err(Fault::new(entry.at + entry.text.len() - entry.name.len(), message));
        };
        enlist(&mut wall, unit, digits, entry.at)?;
    }
    Ok(wall)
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
