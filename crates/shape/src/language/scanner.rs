//! The smallest pieces of a shape's text: signs, names, numbers, strings and expressions.

use niblick_text::Error;

use crate::decimal;
use crate::expr::{Expr, Name, Operator, Range};

/// How deep brackets, expressions and indentation may nest.
pub(super) const MOST_DEPTH: usize = 60;

/// The names of a shape so far.
#[derive(Default)]
pub(super) struct Names {
    pub spellings: Vec<String>,
    /// The least and the greatest value of each.
    pub spans: Vec<(i64, i64)>,
    pub visible: Vec<Name>,
    /// Those of `let`, until a length has given them a value.
    pub unmeasured: Vec<Name>,
}

impl Names {
    pub fn define(&mut self, spelling: &str, range: &Range) -> Name {
        let name = self.spellings.len();
        self.spans.push((range.low.span(&self.spans).0, range.high.span(&self.spans).1));
        self.spellings.push(spelling.into());
        self.visible.push(name);
        name
    }

    pub fn find(&self, spelling: &str) -> Option<Name> {
        self.visible.iter().rev().copied().find(|&name| self.spellings[name] == spelling)
    }
}

/// A cursor on one line.
pub(super) struct Scanner<'a> {
    pub names: &'a mut Names,
    number: usize,
    text: &'a str,
    pub at: usize,
    depth: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(number: usize, text: &'a str, names: &'a mut Names) -> Self {
        Self { names, number, text, at: 0, depth: 0 }
    }

    pub fn error_at<T>(&self, at: usize, message: impl std::fmt::Display) -> Result<T, Error> {
        Err(Error::new(self.number, self.text[..at].chars().count() + 1, message))
    }

    pub fn expected<T>(&mut self, what: &str) -> Result<T, Error> {
        let at = self.here();
        self.error_at(at, format!("expected {what}"))
    }

    /// Skips spaces, and gives the place after them.
    pub fn here(&mut self) -> usize {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        self.at
    }

    pub fn rest(&mut self) -> &'a str {
        let at = self.here();
        &self.text[at..]
    }

    pub fn since(&self, start: usize) -> &'a str {
        &self.text[start..self.at]
    }

    pub fn ended(&mut self) -> bool {
        self.rest().is_empty() || self.rest().starts_with('#')
    }

    /// Takes a sign if it is next. Otherwise the spaces stay unread, since they tell `1 -1` from `1-1`.
    pub fn take(&mut self, sign: &str) -> bool {
        let after = self.text[self.at..].trim_start().strip_prefix(sign);
        after.inspect(|after| self.at = self.text.len() - after.len()).is_some()
    }

    pub fn expect(&mut self, sign: &str) -> Result<(), Error> {
        if self.take(sign) { Ok(()) } else { self.expected(&format!("`{sign}`")) }
    }

    pub fn peek_word(&mut self) -> &'a str {
        let rest = self.rest();
        let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        if rest.starts_with(|c: char| c.is_ascii_digit()) { "" } else { &rest[..end] }
    }

    /// Takes a keyword, in any case.
    pub fn take_word(&mut self, keyword: &str) -> bool {
        let found = self.peek_word().eq_ignore_ascii_case(keyword);
        self.at += if found { keyword.len() } else { 0 };
        found
    }

    /// Takes a keyword and the parenthesis after it.
    pub fn take_call(&mut self, keyword: &str) -> bool {
        let start = self.here();
        let found = self.take_word(keyword) && self.take("(");
        self.at = if found { self.at } else { start };
        found
    }

    /// Takes `name=`.
    pub fn take_label(&mut self) -> Option<&'a str> {
        let word = self.peek_word();
        let after = self.rest()[word.len()..].trim_start().strip_prefix('=').filter(|_| !word.is_empty())?;
        self.at = self.text.len() - after.len();
        Some(word)
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let depth = self.depth;
        self.deepen()?;
        let inner = read(self);
        self.depth = depth;
        inner
    }

    fn deepen(&mut self) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return self.error_at(self.at, format!("this nests more than {MOST_DEPTH} deep"));
        }
        Ok(())
    }

    /// A text in double quotes, with the escapes of JSON.
    pub fn string(&mut self) -> Result<String, Error> {
        let start = self.here();
        let mut strings = serde_json::Deserializer::from_str(self.rest()).into_iter::<String>();
        match strings.next() {
            Some(Ok(text)) if self.rest().starts_with('"') => {
                self.at += strings.byte_offset();
                Ok(text)
            }
            _ => self.error_at(start, "expected a text between straight double quotes, such as \"a-z\""),
        }
    }

    /// A number such as `7`, `0.25` or `2e5`, in units of its last allowed place. It has no sign.
    pub fn number(&mut self, places: u32) -> Result<i128, Error> {
        let start = self.here();
        let digits = decimal::prefix(self.rest(), true);
        self.at += digits.len();
        let mut exponent = "0";
        if let Some(after) = self.text[self.at..].strip_prefix(['e', 'E']) {
            exponent = decimal::prefix(after, false);
            self.at += 1 + exponent.len();
        }
        let (Ok(units), Ok(exponent)) = (digits.replace('.', "").parse::<i128>(), exponent.parse::<i16>())
        else {
            return self.error_at(start, "expected a number such as 7 or 2e5");
        };
        let shift = i64::from(exponent) + i64::from(places) - i64::from(decimal::places(digits));
        let scale = 10i128.saturating_pow(shift.unsigned_abs() as u32);
        if shift < 0 && units % scale != 0 {
            return match places {
                0 => self.error_at(start, "expected an integer; for decimals write real(0.5..2.5, 1)"),
                _ => self.error_at(start, format!("this has more than {places} decimal places")),
            };
        }
        Ok(if shift < 0 { units / scale } else { units.saturating_mul(scale) })
    }

    pub fn signed_number(&mut self, places: u32) -> Result<i64, Error> {
        let start = self.here();
        let sign = if self.take("-") { -1 } else { 1 };
        (sign * self.number(places)?).try_into().or_else(|_| {
            self.error_at(start, "this does not fit in 64 bits; describe longer numbers as words of digits")
        })
    }

    pub fn name(&mut self) -> Result<Name, Error> {
        let word = self.peek_word();
        let start = self.at;
        self.at += word.len();
        match self.names.find(word) {
            Some(name) if self.names.unmeasured.contains(&name) => self.error_at(
                start,
                format!("`{word}` must first be the whole length of a list, word or repeat"),
            ),
            Some(name) => Ok(name),
            None if word.is_empty() => self.expected("a number, a name or a range such as 1..n"),
            None if self.take("(") => self.error_at(start, format!("`{word}(…)` is not known here")),
            None => self.error_at(
                start,
                format!(
                    "`{word}` has no value here; give it one earlier, as in {word}=1..9, or quote a keyword"
                ),
            ),
        }
    }

    pub fn range(&mut self) -> Result<Range, Error> {
        let start = self.here();
        let low = self.expr()?;
        let high = if self.take("..") { self.expr()? } else { low.clone() };
        if low.span(&self.names.spans).0 > high.span(&self.names.spans).1 {
            return self.error_at(start, "this range is empty; its lower bound comes first");
        }
        Ok(Range { low, high })
    }

    /// A range that says how long something is.
    pub fn length(&mut self) -> Result<Range, Error> {
        let word = self.peek_word();
        if self.rest()[word.len()..].trim_start().starts_with([',', ')']) {
            let measured = self.names.find(word);
            self.names.unmeasured.retain(|&name| Some(name) != measured);
        }
        let start = self.at;
        let length = self.range()?;
        if length.high.span(&self.names.spans).1 < 0 {
            return self.error_at(start, "a length cannot be negative");
        }
        Ok(length)
    }

    pub fn expr(&mut self) -> Result<Expr, Error> {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], |scanner| {
            let signs = [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
            scanner.chain(&signs, Self::factor)
        })
    }

    fn chain(
        &mut self,
        signs: &[(&str, Operator)],
        operand: fn(&mut Self) -> Result<Expr, Error>,
    ) -> Result<Expr, Error> {
        let depth = self.depth;
        let mut left = operand(self)?;
        while !self.starts_negative_item()
            && let Some((_, operator)) = signs.iter().find(|(sign, _)| self.take(sign))
        {
            self.deepen()?;
            left = left.with(*operator, operand(self)?);
        }
        self.depth = depth;
        Ok(left)
    }

    /// In `1..n -5..5` the minus sign starts another item. In `1..n-5` and `1..n - 5` it does not.
    fn starts_negative_item(&self) -> bool {
        let rest = &self.text[self.at..];
        rest.starts_with(char::is_whitespace)
            && rest
                .trim_start()
                .strip_prefix('-')
                .is_some_and(|after| !after.starts_with(char::is_whitespace))
    }

    fn factor(&mut self) -> Result<Expr, Error> {
        let start = self.here();
        if self.take("-") {
            if self.rest().starts_with("9223372036854775808") {
                self.at = start;
                return self.signed_number(0).map(Expr::Number);
            }
            return self.nested(Self::factor).map(Expr::negated);
        }
        let base = self.atom()?;
        if self.take("^") || self.take("**") {
            return Ok(base.with(Operator::Power, self.nested(Self::factor)?));
        }
        Ok(base)
    }

    fn atom(&mut self) -> Result<Expr, Error> {
        let calls = [("min", Operator::Min), ("max", Operator::Max)];
        if let Some((_, operator)) = calls.iter().find(|(keyword, _)| self.take_call(keyword)) {
            let left = self.nested(Self::expr)?;
            self.expect(",")?;
            let right = self.nested(Self::expr)?;
            return self.expect(")").map(|()| left.with(*operator, right));
        }
        if self.take("(") {
            let inner = self.nested(Self::expr)?;
            return self.expect(")").map(|()| inner);
        }
        if !self.rest().starts_with(|c: char| c.is_ascii_digit()) {
            return self.name().map(Expr::Name);
        }
        let number = self.signed_number(0)?;
        if self.text[self.at..].starts_with(|c: char| c.is_alphabetic() || c == '_') {
            return self.error_at(self.at, "expected a space or an operator after the number, as in 2*n");
        }
        Ok(Expr::Number(number))
    }
}
