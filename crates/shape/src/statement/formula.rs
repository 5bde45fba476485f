//! Arithmetic and chains of comparisons, such as `1 <= l, r <= 2*10^5`.

use std::ops::Range;

use super::token::{Kind, Token};
use crate::expr::Operator;

/// How deep brackets may nest, and how many operators a term may have.
const MOST_DEPTH: usize = 8;
const MOST_OPERATORS: usize = 12;

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve";

/// An expression over the statement's own names.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Integer(i128),
    Decimal(f64),
    Name(String),
    /// `|x|`: an absolute value or a length.
    Bars(Box<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
}

impl Term {
    pub fn with(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, self.into(), right.into())
    }

    /// Its value, if it is an integer of at most 127 bits.
    pub fn integer(&self) -> Option<i128> {
        let Self::Binary(operator, left, right) = self else {
            return if let Self::Integer(value) = self { Some(*value) } else { None };
        };
        let (left, right) = (left.integer()?, right.integer()?);
        match operator {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            Operator::Divide => left.checked_div(right),
            Operator::Remainder => left.checked_rem(right),
            Operator::Power => left.checked_pow(right.try_into().ok()?),
            Operator::Min => Some(left.min(right)),
            Operator::Max => Some(left.max(right)),
        }
    }

    /// Its value, if it has no names.
    pub fn decimal(&self) -> Option<f64> {
        Some(match self {
            Self::Integer(value) => *value as f64,
            Self::Decimal(value) => *value,
            Self::Binary(operator, left, right) => match (operator, left.decimal()?, right.decimal()?) {
                (Operator::Add, left, right) => left + right,
                (Operator::Subtract, left, right) => left - right,
                (Operator::Multiply, left, right) => left * right,
                (Operator::Divide, left, right) => left / right,
                (Operator::Power, left, right) => left.powi(right as i32),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// For a power of ten that is too large for 64 bits, its exponent.
    pub fn huge_exponent(&self) -> Option<i64> {
        match self {
            Self::Binary(Operator::Power, base, exponent) if **base == Self::Integer(10) => {
                exponent.integer()?.try_into().ok().filter(|&exponent| exponent > 18)
            }
            Self::Binary(Operator::Subtract, power, _) => power.huge_exponent(),
            _ => None,
        }
    }

    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Name(name) => vec![name],
            Self::Bars(inner) => inner.names(),
            Self::Binary(_, left, right) => [left.names(), right.names()].concat(),
            _ => Vec::new(),
        }
    }
}

/// A term or a number word, and the index after it.
pub(super) fn amount(tokens: &[Token], at: usize) -> Option<(Term, usize)> {
    let word =
        NUMBER_WORDS.split(' ').position(|word| tokens.get(at).is_some_and(|token| token.word == word));
    match word {
        Some(value) => Some((Term::Integer(value as i128), at + 1)),
        None => term(tokens, at)
            .filter(|(term, _)| term.names().iter().all(|name| name.len() <= 2 || name.contains('_'))),
    }
}

/// The longest term that starts at an index, and the index after it.
pub(super) fn term(tokens: &[Token], at: usize) -> Option<(Term, usize)> {
    let mut parser = Parser { tokens, at, depth: 0, operators: 0 };
    Some((parser.sum()?, parser.at))
}

struct Parser<'a> {
    tokens: &'a [Token],
    at: usize,
    depth: usize,
    operators: usize,
}

impl Parser<'_> {
    fn take(&mut self, signs: &str) -> bool {
        let found = self.tokens.get(self.at).is_some_and(|token| token.is(signs));
        self.at += usize::from(found);
        found
    }

    /// Reads something, or stays where it was.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        self.depth += 1;
        let found =
            (self.depth <= 3 * MOST_DEPTH && self.operators <= MOST_OPERATORS).then(|| read(self)).flatten();
        self.depth -= 1;
        self.at = if found.is_some() { self.at } else { start };
        found
    }

    fn sum(&mut self) -> Option<Term> {
        let mut sum = self.product()?;
        while let Some((operator, right)) = self.attempt(|parser| {
            let operator = if parser.take("+") {
                Operator::Add
            } else {
                parser.take("-").then_some(Operator::Subtract)?
            };
            // A hyphen may also be a dash before a description.
            let next = parser.tokens.get(parser.at)?;
            let is_prose = next.kind == Kind::Word
                && (!next.is_short_name() && !next.is("min max") && operator == Operator::Subtract
                    || parser.starts_phrase());
            (!is_prose).then(|| parser.product())?.map(|right| (operator, right))
        }) {
            self.operators += 1;
            sum = sum.with(operator, right);
        }
        Some(sum)
    }

    /// Whether the next word is the article `a`.
    fn starts_phrase(&self) -> bool {
        matches!(&self.tokens[self.at..], [first, second, ..] if first.is("a") && second.may_be_name() && second.text.len() > 3 && !second.is("lines integers numbers"))
    }

    fn product(&mut self) -> Option<Term> {
        let mut product = self.power()?;
        while let Some((operator, right)) = self.attempt(|parser| {
            let (last, next) = (&parser.tokens[parser.at - 1], parser.tokens.get(parser.at)?);
            // As in `2n` and `n(n - 1)`.
            let is_implied = last.span.end == next.span.start
                && (next.is_short_name() && last.kind == Kind::Number || next.is("("));
            let operator = if parser.take("/") {
                Operator::Divide
            } else {
                (parser.take("*") || is_implied).then_some(Operator::Multiply)?
            };
            Some((operator, parser.power()?))
        }) {
            self.operators += 1;
            product = product.with(operator, right);
        }
        Some(product)
    }

    fn power(&mut self) -> Option<Term> {
        self.attempt(|parser| {
            if parser.take("-") {
                return Some(Term::Integer(0).with(Operator::Subtract, parser.power()?));
            }
            let base = parser.atom()?;
            let exponent = parser.attempt(|parser| parser.take("^").then(|| parser.power())?);
            Some(exponent.into_iter().fold(base, |base, exponent| base.with(Operator::Power, exponent)))
        })
    }

    fn atom(&mut self) -> Option<Term> {
        let token = self.tokens.get(self.at)?;
        self.at += 1;
        match token.kind {
            Kind::Number => token.text.parse().map(Term::Integer).ok().or_else(|| {
                let value: f64 = token.text.parse().ok()?;
                Some(if token.text.contains(['e', 'E']) {
                    Term::Integer(value as i128)
                } else {
                    Term::Decimal(value)
                })
            }),
            Kind::Word if token.is("min max") && self.take("(") => {
                let operator = if token.is("min") { Operator::Min } else { Operator::Max };
                let mut extreme = self.sum()?;
                while self.take(",") && self.operators < MOST_OPERATORS {
                    self.operators += 1;
                    extreme = extreme.with(operator, self.sum()?);
                }
                self.take(")").then_some(extreme)
            }
            // `an` ends a list that has lost its subscripts.
            Kind::Word
                if token.may_be_name()
                    || token.is("an")
                        && self.tokens[..self.at - 1].iter().rev().take(2).any(|it| it.is("...")) =>
            {
                Some(Term::Name(token.text.clone()))
            }
            _ if token.is("( {") => self.sum().filter(|_| self.take(") }")),
            _ if token.is("|") => self.sum().filter(|_| self.take("|")).map(|inner| Term::Bars(inner.into())),
            _ => None,
        }
    }
}

/// Comparisons in a row. Each place may hold several terms.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub tokens: Range<usize>,
    pub places: Vec<Vec<Term>>,
    pub signs: Vec<&'static str>,
    /// Whether it has `...`, so that `a_1` stands for every item.
    pub has_ellipsis: bool,
}

impl Chain {
    /// Each term with each term of the next place.
    pub fn pairs(&self) -> impl Iterator<Item = (&Term, &'static str, &Term)> {
        self.places.windows(2).zip(&self.signs).flat_map(|(places, &sign)| {
            places[0].iter().flat_map(move |left| places[1].iter().map(move |right| (left, sign, right)))
        })
    }
}

fn sign_at(tokens: &[Token], at: usize) -> Option<&'static str> {
    ["<=", ">=", "!=", "<", ">", "="]
        .into_iter()
        .find(|sign| tokens.get(at).is_some_and(|token| token.is(sign)))
}

/// Terms with commas between them, each with the index after it. Only terms with names make a list.
fn list(tokens: &[Token], at: usize) -> Vec<(Term, usize)> {
    let mut terms = Vec::from_iter(term(tokens, at));
    while let Some((_, end)) = terms.last().filter(|(term, _)| !term.names().is_empty() && terms.len() < 12) {
        let skipped = tokens[*end..].iter().take_while(|token| token.is(", ...")).count();
        match term(tokens, end + skipped).filter(|(term, _)| skipped > 0 && !term.names().is_empty()) {
            Some(next) => terms.push(next),
            None => break,
        }
    }
    terms
}

fn chain(tokens: &[Token], start: usize) -> Option<Chain> {
    let is_short =
        |(term, _): &(Term, usize)| term.names().iter().all(|name| name.len() <= 3 || name.contains('_'));
    let first = list(tokens, start);
    let mut end = first.last().filter(|_| first.len() == 1 || first.iter().all(is_short))?.1;
    // In `1 <= a, b <= 9` the list is whole. In `a <= b, c <= d` there are two chains.
    let is_bound = matches!(&first[0].0, Term::Binary(Operator::Subtract, zero, _) if **zero == Term::Integer(0))
        || first[0].0.names().is_empty();
    let mut places = vec![Vec::from_iter(first.into_iter().map(|(term, _)| term))];
    let mut signs = Vec::new();
    while let Some(sign) = sign_at(tokens, end) {
        if tokens.get(end + 1).is_some_and(|token| token.is("...")) && sign_at(tokens, end + 2).is_some() {
            end += 2;
            continue;
        }
        let mut next = list(tokens, end + 1);
        let after = next.last().and_then(|(_, end)| sign_at(tokens, *end));
        match after {
            _ if !is_bound || places.len() > 1 => next.truncate(1),
            Some(other) if other[..1] != sign[..1] => next.truncate(next.len().max(2) - 1),
            None => next.truncate(next.iter().take_while(|it| is_short(it)).count().max(1)),
            Some(_) => {}
        }
        // As in `a = -1, 1`.
        while let Some((_, end)) = next.last().filter(|(it, _)| sign == "=" && it.integer().is_some())
            && tokens.get(*end).is_some_and(|token| token.is(","))
            && let Some(more) = term(tokens, end + 1)
            && more.0.integer().is_some()
            && sign_at(tokens, more.1).is_none()
        {
            next.push(more);
        }
        let Some((_, last)) = next.last() else { break };
        end = *last;
        places.push(next.into_iter().map(|(term, _)| term).collect());
        signs.push(sign);
    }
    let has_ellipsis = tokens[start..end].iter().any(|token| token.is("..."));
    (!signs.is_empty()).then_some(Chain { tokens: start..end, places, signs, has_ellipsis })
}

/// All the chains of a sentence.
pub(super) fn chains(tokens: &[Token]) -> Vec<Chain> {
    let mut chains = Vec::new();
    let mut at = 0;
    let last_sign = (0..tokens.len()).rfind(|&at| sign_at(tokens, at).is_some()).unwrap_or(0);
    while at < last_sign {
        // A hyphen after a word is a dash.
        let is_dash = tokens[at].is("-") && at > 0 && tokens[at - 1].is(")");
        let found = chain(tokens, at).filter(|_| !is_dash);
        at = found.as_ref().map_or(at + 1, |chain| chain.tokens.end);
        chains.extend(found);
    }
    chains
}
