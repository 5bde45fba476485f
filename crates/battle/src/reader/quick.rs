//! The quick way through the usual forms, straight from the bytes into a batch.
//!
//! It takes only what it is sure of and never finds an error. On anything else it leaves the text and the batch
//! as they were, for the general reader, which reads all of these forms alike.

use std::ops::Range;

use niblick_text::Lines;

use super::letters::{self, Letters};
use super::table::Table;
use crate::arena::{Batch, Bout};
use crate::wall::{self, marker};
use crate::{Battle, Rules, Side};

/// What may part the walls of a tidy line. Those with a comma come first.
const GAPS: [&[u8]; 6] = [b", ", b",", b" vs ", b" ", b"\t", b";"];

/// What the quick way needs to know of some rules.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Quick {
    rules: Rules,
    letters: [Letters; 2],
    /// Whether the letters tell a comma between two walls from one between two warriors.
    commas: bool,
    /// The walls that `vs` and the words of the sides' names spell, which must not be read as such.
    reserved: Vec<Vec<u8>>,
}

impl Quick {
    pub fn new(rules: &Rules) -> Quick {
        let [first, second] = rules.rosters();
        let words = ["vs", first.name(), second.name()]
            .into_iter()
            .flat_map(|name| name.split_whitespace().chain(name.split(|c: char| !c.is_alphanumeric())));
        let walls = words.flat_map(|word| Side::BOTH.map(|side| wall::read_letters(rules, side, word)));
        Quick {
            rules: rules.clone(),
            letters: [first, second].map(Letters::new),
            commas: !first.shares_letters(second),
            reserved: walls.flatten().map(String::into_bytes).collect(),
        }
    }

    /// Takes whole lines while the batch wants more: battles, rows of the table if there is one, and what may
    /// stand between battles.
    pub fn take_lines(
        &self,
        table: Option<Table>,
        lines: &mut Lines,
        batch: &mut Batch,
        wants_more: impl Fn(&Batch) -> bool,
    ) {
        let mut scanner = Scanner { quick: self, text: lines.rest(), at: 0, line_ends: 0, batch };
        match table {
            Some(table) => {
                while wants_more(scanner.batch) && scanner.take_battle(|scanner| scanner.row(table)) {}
            }
            None => {
                if self.reserved.is_empty() {
                    let [first, second] = &self.letters;
                    let gaps = &GAPS[if self.commas { 0 } else { 2 }..];
                    (scanner.line_ends, scanner.at) =
                        first.take_tidy_lines(gaps, second, scanner.text, scanner.batch);
                }
                while wants_more(scanner.batch)
                    && (scanner.take_battle(Scanner::battle) || scanner.attempt(Scanner::filler).is_some())
                {
                }
            }
        }
        lines.skip_lines(scanner.line_ends, scanner.at);
    }

    /// Takes a JSON object, and tells whether it could.
    pub fn take_json(&self, lines: &mut Lines, batch: &mut Batch) -> bool {
        let mut scanner = Scanner { quick: self, text: lines.rest(), at: 0, line_ends: 0, batch };
        let is_taken = scanner.take_battle(Scanner::object);
        lines.skip_bytes(scanner.at);
        is_taken
    }
}

/// Where the letters of each wall lie in the batch.
type Walls = [Range<usize>; 2];

/// Every method gives `None` at something that is not usual, and may then have moved on.
struct Scanner<'a> {
    quick: &'a Quick,
    text: &'a [u8],
    at: usize,
    /// How many lie before `at`.
    line_ends: usize,
    batch: &'a mut Batch,
}

impl Scanner<'_> {
    /// Runs `read`, and undoes it if it fails.
    #[inline(always)]
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let Scanner { at, line_ends, .. } = *self;
        let letters = self.batch.text.len();
        let found = read(self);
        if found.is_none() {
            self.at = at;
            self.line_ends = line_ends;
            self.batch.text.truncate(letters);
        }
        found
    }

    #[inline(always)]
    fn take_battle(&mut self, read: impl FnOnce(&mut Self) -> Option<Walls>) -> bool {
        let is_wall = |scanner: &Self, wall: &Range<usize>| {
            wall.len() <= Battle::MAX_WARRIORS
                && !scanner.quick.reserved.iter().any(|word| *word == scanner.batch.text[wall.clone()])
        };
        let walls =
            self.attempt(|scanner| read(scanner).filter(|[a, b]| is_wall(scanner, a) && is_wall(scanner, b)));
        let Some([first, second]) = walls else { return false };
        self.batch
            .bouts
            .push(Bout { starts: [first.start, second.start], lengths: [first.len(), second.len()] });
        true
    }

    /// The byte so far ahead, or 0 past the end.
    #[inline(always)]
    fn peek(&self, ahead: usize) -> u8 {
        self.text.get(self.at + ahead).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> Option<()> {
        (self.peek(0) == byte).then(|| self.at += 1)
    }

    #[inline(always)]
    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &[u8] {
        let start = self.at;
        while self.text.get(self.at).is_some_and(|&byte| is_wanted(byte)) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    fn indent(&mut self) {
        self.take_while(|byte| matches!(byte, b' ' | b'\t'));
    }

    /// Backticks count as spaces outside JSON.
    #[inline(always)]
    fn spaces(&mut self) -> &[u8] {
        self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'`'))
    }

    /// Trailing spaces, a comment and the line's end.
    #[inline(always)]
    fn line_end(&mut self) -> Option<()> {
        if self.peek(0) != b'\n' {
            self.spaces();
            if self.peek(0) == b'#' {
                self.rest_of_line();
            }
            self.take(b'\r');
        }
        self.line_ends += 1;
        self.take(b'\n')
    }

    /// The same without a comment.
    fn bare_line_end(&mut self) -> Option<()> {
        self.indent();
        matches!(self.peek(0), b'\n' | b'\r').then(|| self.line_end())?
    }

    fn rest_of_line(&mut self) {
        self.take_while(|byte| !matches!(byte, b'\n' | b'\r'));
    }

    /// A blank line, a comment, an `O:` line, a rule of dashes or a side's name.
    fn filler(&mut self) -> Option<()> {
        self.indent();
        match [self.peek(0), self.peek(1)] {
            [b'#', _] | [b'O' | b'o', b':'] => self.rest_of_line(),
            [b'-' | b'=', _] => _ = self.take_while(|byte| matches!(byte, b'-' | b'=')),
            [first, _] if first.is_ascii_alphabetic() => {
                let names = self.quick.rules.rosters().each_ref().map(|roster| roster.name().as_bytes());
                let word = self.take_while(|byte| byte.is_ascii_alphabetic());
                names.iter().find(|name| name.eq_ignore_ascii_case(word))?;
            }
            _ => {}
        }
        self.bare_line_end()
    }

    /// Two walls on a line or on two, or a JSON object alone on its lines.
    #[inline(always)]
    fn battle(&mut self) -> Option<Walls> {
        if self.peek(0) == b'{' {
            let walls = self.object()?;
            return self.bare_line_end().map(|()| walls);
        }
        let is_labelled = self.line_start(Side::First)?;
        let (first, is_bare_list) = self.wall(Side::First)?;
        // A single space is the most usual gap.
        let is_usual =
            self.peek(0) == b' ' && letters::capital(self.peek(1)) != b'V' && self.is_letter(Side::Second, 1);
        let is_comma = if is_usual && !is_labelled {
            self.at += 1;
            false
        } else {
            self.gap(is_labelled)?
        };
        let (second, is_second_bare_list) = self.wall(Side::Second)?;
        (!is_comma || self.quick.commas && !is_bare_list && !is_second_bare_list).then_some(())?;
        self.line_end().map(|()| [first, second])
    }

    /// From the end of the first wall to the start of the second. Tells whether that is a comma.
    fn gap(&mut self, is_labelled: bool) -> Option<bool> {
        let spaces = self.spaces();
        let is_spaced = !spaces.is_empty();
        let has_tab = spaces.contains(&b'\t');
        let mark = self.peek(0);
        match [mark, self.peek(1), self.peek(2)] {
            // A tab here may end an empty cell.
            [b'\n' | b'\r' | b'#', ..] if !has_tab => {
                self.line_end()?;
                while self.attempt(Self::line_end).is_some() {}
                self.line_start(Side::Second)?;
            }
            _ if is_labelled => return None,
            [b'v' | b'V', b's' | b'S', b' ' | b'\t'] if is_spaced => self.at += 2,
            [b';' | b',', ..] => self.at += 1,
            _ => is_spaced.then_some(())?,
        }
        self.spaces();
        Some(mark == b',')
    }

    /// What may come before a wall: indentation, bullets and the side's label. Tells whether that was there.
    #[inline(always)]
    fn line_start(&mut self, side: Side) -> Option<bool> {
        if self.is_letter(side, 0) && self.peek(1) != b':' {
            Some(false)
        } else {
            self.marked_line_start(side)
        }
    }

    fn marked_line_start(&mut self, side: Side) -> Option<bool> {
        self.indent();
        (!self.text[self.at..].starts_with(b"```")).then_some(())?;
        self.at += marker(&self.text[self.at..]);
        self.spaces();
        let name = self.quick.rules.roster(side).name().as_bytes();
        let label = self.attempt(|scanner| {
            let word = scanner.take_while(|byte| byte.is_ascii_alphabetic());
            let is_label = match word {
                [letter] => letter.eq_ignore_ascii_case(&b"VS"[side as usize]),
                _ => word == name,
            };
            is_label.then(|| scanner.take(b':'))?
        });
        self.spaces();
        Some(label.is_some())
    }

    #[inline(always)]
    fn is_letter(&self, side: Side, ahead: usize) -> bool {
        self.quick.letters[side as usize].contains(self.peek(ahead))
    }

    /// A wall, and whether it is a list without brackets, such as `M,M,J`.
    #[inline(always)]
    fn wall(&mut self, side: Side) -> Option<(Range<usize>, bool)> {
        let start = self.batch.text.len();
        let mut is_bare_list = false;
        if matches!(self.peek(0), b'[' | b'"' | b'\'') {
            self.wrapped(side)?;
        } else {
            let from = self.at;
            self.warriors(side)?;
            if self.peek(0) == b',' && self.at == from + 1 && self.quick.commas {
                self.listed_letters(side);
                is_bare_list = self.at > from + 1;
            }
        }
        Some((start..self.batch.text.len(), is_bare_list))
    }

    /// Any more of `,M` or `, M`.
    #[inline]
    fn listed_letters(&mut self, side: Side) {
        let letters = &self.quick.letters[side as usize];
        let mut rest = &self.text[self.at..];
        while let [b',', b' ', letter, more @ ..] | [b',', letter, more @ ..] = rest
            && letters.contains(*letter)
        {
            self.batch.text.push(letters::capital(*letter));
            rest = more;
        }
        self.at = self.text.len() - rest.len();
    }

    /// A wall in brackets or quotes.
    fn wrapped(&mut self, side: Side) -> Option<()> {
        if self.take(b'[').is_none() {
            return self.item(side);
        }
        loop {
            self.take_while(|byte| byte == b' ');
            self.item(side)?;
            self.listed_letters(side);
            self.take_while(|byte| byte == b' ');
            if self.take(b',').is_none() {
                return self.take(b']');
            }
        }
    }

    /// Warriors, in quotes or not.
    #[inline]
    fn item(&mut self, side: Side) -> Option<()> {
        let quote @ (b'"' | b'\'') = self.peek(0) else { return self.warriors(side) };
        // Most items are one quoted letter, which needs no search for the end of a run.
        if self.peek(2) == quote && self.is_letter(side, 1) {
            self.batch.text.push(letters::capital(self.peek(1)));
            self.at += 3;
            return Some(());
        }
        self.at += 1;
        self.warriors(side)?;
        self.take(quote)
    }

    /// At least one letter, each with a count or without.
    #[inline(always)]
    fn warriors(&mut self, side: Side) -> Option<()> {
        let start = self.batch.text.len();
        self.at += self.quick.letters[side as usize].copy_run(&self.text[self.at..], &mut self.batch.text);
        if self.peek(0).is_ascii_digit() {
            self.counted(side, start)?;
        }
        (self.batch.text.len() > start).then_some(())
    }

    /// The rest of some warriors that began at `start` in the batch, from a count on.
    fn counted(&mut self, side: Side, start: usize) -> Option<()> {
        while self.peek(0).is_ascii_digit() {
            let count: usize =
                str::from_utf8(self.take_while(|byte| byte.is_ascii_digit())).ok()?.parse().ok()?;
            // Longer walls take so long to fight that their reading does not matter.
            (self.is_letter(side, 0) && (1..=1000).contains(&count)).then_some(())?;
            let letter = letters::capital(self.peek(0));
            self.batch.text.extend(std::iter::repeat_n(letter, count - 1));
            self.at +=
                self.quick.letters[side as usize].copy_run(&self.text[self.at..], &mut self.batch.text);
            (self.batch.text.len() - start <= Battle::MAX_WARRIORS).then_some(())?;
        }
        Some(())
    }

    /// A row of a table.
    fn row(&mut self, table: Table) -> Option<Walls> {
        let text = &self.text[self.at..];
        // Such a line may be a comment, a code fence or JSON.
        (!matches!(text.trim_ascii_start().first()?, b'#' | b'`' | b'~' | b'[' | b'{' | 0x80..))
            .then_some(())?;
        let start = self.at;
        let record = table.record(text, false)?;
        (record.extra.is_none() && record.line_ends > 0).then_some(())?;
        let mut cell = |side: Side| {
            let cell = record.cells[side as usize].clone()?;
            self.at = start + cell.start;
            self.take_while(|byte| byte == b' ' || byte == b'`');
            let (wall, _) = self.wall(side)?;
            self.take_while(|byte| byte == b' ' || byte == b'`');
            (self.at == start + cell.end).then_some(wall)
        };
        let walls = [cell(Side::First)?, cell(Side::Second)?];
        self.at = start + record.length;
        self.line_ends += record.line_ends;
        Some(walls)
    }

    /// Passes spaces and line ends, and takes the byte after them.
    #[inline(always)]
    fn token(&mut self) -> u8 {
        loop {
            let Some(&byte) = self.text.get(self.at) else { return 0 };
            self.at += 1;
            match byte {
                b' ' | b'\t' => {}
                b'\n' => self.line_ends += 1,
                _ => return byte,
            }
        }
    }

    /// A JSON object with a wall for each side, and perhaps simple values under other keys.
    fn object(&mut self) -> Option<Walls> {
        (self.token() == b'{').then_some(())?;
        let mut walls = [None, None];
        loop {
            (self.token() == b'"').then_some(())?;
            let side = self.key()?;
            (self.token() == b':').then_some(())?;
            match side {
                Some(side) if walls[side as usize].is_some() => return None,
                Some(side) => walls[side as usize] = Some(self.json_wall(side)?),
                None => self.simple_value()?,
            }
            match (self.token(), walls) {
                (b',', so_far) => walls = so_far,
                (b'}', [first, second]) => return Some([first?, second?]),
                _ => return None,
            }
        }
    }

    /// The rest of a key, and the side that it names, if any.
    fn key(&mut self) -> Option<Option<Side>> {
        let rules = &self.quick.rules;
        let key = self.string()?;
        let exact = Side::BOTH.into_iter().find(|&side| rules.roster(side).name().as_bytes() == key);
        Some(if exact.is_some() { exact } else { rules.side(str::from_utf8(key).ok()?) })
    }

    /// The rest of a string without escapes.
    fn string(&mut self) -> Option<&[u8]> {
        let start = self.at;
        self.take_while(|byte| byte >= b' ' && byte != b'"' && byte != b'\\');
        self.take(b'"').map(|()| &self.text[start..self.at - 1])
    }

    fn json_wall(&mut self, side: Side) -> Option<Range<usize>> {
        let start = self.batch.text.len();
        let mut next = self.token();
        let is_list = next == b'[';
        loop {
            if is_list {
                next = self.token();
            }
            (next == b'"').then(|| self.at -= 1)?;
            self.item(side)?;
            let end = if is_list { self.token() } else { b']' };
            if end != b',' {
                return (end == b']').then_some(start..self.batch.text.len());
            }
            (self.batch.text.len() - start <= Battle::MAX_WARRIORS).then_some(())?;
        }
    }

    /// A string, a whole number, `true`, `false` or `null`.
    fn simple_value(&mut self) -> Option<()> {
        let is_simple = match self.token() {
            b'"' => str::from_utf8(self.string()?).is_ok(),
            b'1'..=b'9' => self.take_while(|byte| byte.is_ascii_digit()).len() < 18,
            first => matches!(
                (first, self.take_while(|byte| byte.is_ascii_lowercase())),
                (b'0', b"") | (b't', b"rue") | (b'f', b"alse") | (b'n', b"ull")
            ),
        };
        is_simple.then_some(())
    }
}
