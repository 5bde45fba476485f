//! Reads the items of one line of a shape.

use niblick_text::Error;

use super::scanner::Scanner;
use crate::decimal::MOST_PLACES;
use crate::expr::{Condition, Expr, Range};
use crate::rule::{Item, Line, List, Order, Real, Word};

/// The most letters in an alphabet.
const MOST_LETTERS: usize = 1 << 16;

impl Scanner<'_> {
    pub fn line(&mut self) -> Result<Line, Error> {
        let mut line = Line::default();
        while !self.ended() && !self.peek_word().eq_ignore_ascii_case("where") {
            line.items.push(self.item()?);
        }
        line.conditions = self.conditions()?;
        Ok(line)
    }

    fn conditions(&mut self) -> Result<Vec<Condition>, Error> {
        let mut conditions = Vec::new();
        if self.take_word("where") {
            conditions.push(self.condition()?);
            while self.take_word("and") || self.take(",") {
                conditions.push(self.condition()?);
            }
        }
        Ok(conditions)
    }

    fn condition(&mut self) -> Result<Condition, Error> {
        let left = self.expr()?;
        match Condition::SIGNS.into_iter().find(|sign| self.take(sign)) {
            Some(sign) => Ok(Condition { left, sign, right: self.expr()? }),
            None => self.expected("one of <, <=, ==, !=, >= and >"),
        }
    }

    fn item(&mut self) -> Result<Item, Error> {
        if let Some(label) = self.take_label() {
            let range = self.range()?;
            return Ok(Item::Integer(Some(self.names.define(label, &range)), range));
        }
        if self.rest().starts_with(['"', '\'', '“', '‘']) {
            return Ok(Item::Choice(vec![self.keyword()?]));
        }
        if self.take("[") {
            let items = if self.rest().starts_with(']') { Vec::new() } else { self.several(Self::item)? };
            return self.expect("]").map(|()| Item::Brackets(items));
        }
        let item = if let Some((_, order)) = Order::ALL.iter().find(|(keyword, _)| self.take_call(keyword)) {
            Item::List(self.list(*order)?)
        } else if self.take_call("word") {
            Item::Word(self.word(false)?)
        } else if self.take_call("string") {
            Item::Word(self.word(true)?)
        } else if self.take_call("real") {
            Item::Real(self.real()?)
        } else if self.take_call("choice") {
            Item::Choice(self.several(Self::keyword)?)
        } else if self.take_call("join") {
            Item::Join(self.several(Self::item)?)
        } else {
            return Ok(Item::Integer(None, self.range()?));
        };
        self.expect(")").map(|()| item)
    }

    /// One or more, with commas between them.
    pub fn several<T>(&mut self, read: fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let mut all = vec![self.nested(read)?];
        while self.take(",") {
            all.push(self.nested(read)?);
        }
        Ok(all)
    }

    pub fn keyword(&mut self) -> Result<String, Error> {
        let start = self.here();
        let keyword = self.string()?;
        if keyword.contains(['\n', '\r']) || keyword.trim_ascii() != keyword {
            return self.error_at(start, "a keyword cannot hold a line end, or start or end with a space");
        }
        Ok(keyword)
    }

    /// The vertices of a graph or the values of a permutation, where `n` stands for `1..n`.
    pub fn vertices(&mut self) -> Result<Range, Error> {
        let start = self.here();
        let range = self.range()?;
        let is_count = range.exact().is_some() && !self.since(start).contains("..");
        Ok(if is_count { Range { low: Expr::Number(1), high: range.high } } else { range })
    }

    fn list(&mut self, order: Order) -> Result<List, Error> {
        if matches!(order, Order::Permutation | Order::Parents) {
            return Ok(List::of_vertices(order, self.vertices()?));
        }
        let length = self.length()?;
        self.expect(",")?;
        let start = self.here();
        let visible = self.names.visible.len();
        let item = self.nested(Self::item)?;
        let conditions = self.conditions()?;
        self.names.visible.truncate(visible);
        if order.is_monotonic() && !matches!(item, Item::Integer(..)) {
            return self.error_at(start, "expected a range, since only integers are put in order");
        }
        Ok(List { order, length, item: item.into(), conditions })
    }

    fn word(&mut self, quoted: bool) -> Result<Word, Error> {
        let length = self.length()?;
        self.expect(",")?;
        let start = self.here();
        let alphabet = self.alphabet()?;
        // A word with spaces is the rest of its line, so only that can hold a tab.
        let ends_word = |c: &char| matches!(c, '\n' | '\r') || *c == '\t' && !alphabet.contains(&' ');
        if !quoted && (alphabet.iter().all(char::is_ascii_whitespace) || alphabet.iter().any(ends_word)) {
            let rule =
                "a word needs a letter besides the space, has no line end, and has a tab only with a space";
            return self.error_at(start, rule);
        }
        let mut favourites = Vec::new();
        while self.take(",") {
            let start = self.here();
            let favourite = self.string()?;
            if let Some(stray) = favourite.chars().find(|c| alphabet.binary_search(c).is_err()) {
                return self.error_at(start, format!("{stray:?} is not in the alphabet"));
            }
            favourites.push(favourite);
        }
        Ok(Word { length, alphabet, favourites, quoted })
    }

    /// Letters and runs such as `a-z`. A `-` at either end is a letter.
    pub fn alphabet(&mut self) -> Result<Vec<char>, Error> {
        let start = self.here();
        let written: Vec<char> = self.string()?.chars().collect();
        let mut letters = Vec::new();
        let mut rest = &written[..];
        while letters.len() <= MOST_LETTERS {
            let (first, last, after) = match rest {
                [first, '-', last, after @ ..] => (*first, *last, after),
                [letter, after @ ..] => (*letter, *letter, after),
                [] => break,
            };
            if first > last {
                return self
                    .error_at(start, format!("{first}-{last} runs backwards; for a dash, put it first"));
            }
            letters.extend(first..=last);
            rest = after;
        }
        if !(1..=MOST_LETTERS).contains(&letters.len()) {
            return self.error_at(start, format!("an alphabet has from 1 to {MOST_LETTERS} letters"));
        }
        letters.sort_unstable();
        letters.dedup();
        Ok(letters)
    }

    fn real(&mut self) -> Result<Real, Error> {
        // The bounds can be scaled only once the places after them are known.
        let start = self.here();
        let Some(comma) = self.rest().split(')').next().and_then(|bounds| bounds.find(',')) else {
            return self.expected("bounds and decimal places, as in real(0..1, 6)");
        };
        self.at += comma + 1;
        let places_start = self.here();
        let places = match self.range()? {
            Range { low: Expr::Number(fewest @ 0..), high: Expr::Number(most) }
                if most <= MOST_PLACES.into() =>
            {
                (fewest as u32, most as u32)
            }
            _ => {
                return self
                    .error_at(places_start, format!("expected from 0 to {MOST_PLACES} decimal places"));
            }
        };
        let end = std::mem::replace(&mut self.at, start);
        let low = self.signed_number(places.1)?;
        self.expect("..")?;
        let high = self.signed_number(places.1)?;
        self.expect(",")?;
        if low > high {
            return self.error_at(start, "this range is empty; its lower bound comes first");
        }
        self.at = end;
        Ok(Real { low, high, places })
    }
}
