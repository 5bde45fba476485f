//! Claims from bounds in words, such as `its length does not exceed 100`.

use std::ops::Range;

use super::{Claim, Reader};
use crate::decimal::MOST_PLACES;
use crate::expr::{Condition, Expr};
use crate::statement::bounds::{HIGH, LOW};
use crate::statement::fields::Type;
use crate::statement::formula::{Term, amount, term};
use crate::statement::layout::{Aspect, Content, Structure};

const LETTERS: &str = "character characters letter letters symbol symbols digit digits";

/// Phrases that come before a bound. Of two that start alike, the longer is first.
const BOUNDS: [(&str, &str); 17] = [
    ("at most", "<="),
    ("up to", "<="),
    ("bounded by", "<="),
    ("not exceed|exceeding", "<="),
    ("never exceed|exceeds", "<="),
    ("none of which|them exceed|exceeds", "<="),
    ("no|not more|greater|larger|longer|bigger than", "<="),
    ("not be more|greater|larger|longer|bigger than", "<="),
    ("less|smaller than or equal to", "<="),
    ("less|smaller than or equal", "<="),
    ("less|smaller|shorter than", "<"),
    ("at least", ">="),
    ("no|not less|smaller|shorter|fewer than", ">="),
    ("greater|larger than or equal to", ">="),
    ("greater|larger than or equal", ">="),
    ("greater|larger than", ">"),
    ("exactly", "="),
];

impl Reader<'_> {
    pub(super) fn phrases(&mut self) {
        let sentence = self.sentence();
        let mut at = 0;
        while at < sentence.tokens.len() {
            let found =
                self.bounds_at(at).filter(|_| !self.read[self.index][at] && sentence.chain_at(at).is_none());
            let Some((bounds, end)) = found else {
                at += 1;
                continue;
            };
            let on_length = sentence.is(end, LETTERS)
                || sentence.is(end + 1, LETTERS)
                || sentence.has(end..end + 4, "long")
                || sentence.has(end + 1..end + 5, LETTERS)
                    && bounds[0].0 != "="
                    && sentence.follows(at, 3, "of");
            let on_length = on_length
                || (0..=at).rev().take(12).take_while(|&it| !sentence.is(it, "-- ;")).any(|at| {
                    sentence.is(at, "length lengths")
                        || sentence.phrase(at, "number of characters|letters|digits|symbols").is_some()
                        || sentence.phrase(at, "size of this|the").is_some()
                });
            let is_conditional = sentence.has(0..at, "if exists after")
                || (0..at).any(|at| sentence.phrase(at, "least one of").is_some());
            if is_conditional {
                // It bounds only some values.
            } else if sentence.has(end..end + 2, "decimal decimals")
                || sentence.phrase(end, "digit|digits after").is_some()
            {
                self.places(&bounds[0].1, at..end + 1);
            } else if !self.sum(at, Some((&Term::Integer(0), bounds[0].0, &bounds[0].1))) {
                for (sign, bound) in bounds {
                    self.bound(on_length, sign, &bound, at..end);
                }
            } else if self.read[self.index][at] {
                self.mark(at..end);
            }
            at = end;
        }
    }

    /// The bounds of a phrase that starts at an index, and the index after it.
    fn bounds_at(&self, at: usize) -> Option<(Vec<(&'static str, Term)>, usize)> {
        let sentence = self.sentence();
        // `at least one` and `a` are mostly about something else than a bound.
        let value = |at: usize| {
            let (value, end) = amount(&sentence.tokens, at).filter(|_| !sentence.is(at, "a"))?;
            (!sentence.is(at, "one two") || sentence.has(end..end + 3, LETTERS) || sentence.is(end, "to and"))
                .then_some((value, end))
        };
        for (opening, middle) in [("from|of", "to ..."), ("between", "and to"), ("[", ", ; ...")] {
            if let Some((low, end)) = sentence.phrase(at, opening).and_then(value)
                && sentence.is(end, middle)
                && let Some((high, end)) = value(end + 1)
            {
                let is_numbering = sentence.follows(
                    at,
                    5,
                    "numbered indexed labeled labelled enumerated index all each every",
                );
                let is_alphabet = sentence.follows(at, 1, "digit digits");
                return (!is_numbering
                    || sentence.follows(at, 3, "are is integer integers length")
                        && !sentence.follows(at, 4, "numbered indexed"))
                .then_some((vec![(">=", low), ("<=", high)], end))
                .filter(|_| !is_alphabet);
            }
        }
        let stated =
            BOUNDS.iter().find_map(|(phrase, sign)| Some((*sign, value(sentence.phrase(at, phrase)?)?)));
        let length = || {
            let start = sentence.phrase(at, "length|lengths")?;
            Some(("=", value((start..).find(|&at| !sentence.is(at, "is are equal equals to exactly"))?)?))
        };
        let letters = || {
            let (count, end) = value(at)
                .filter(|_| sentence.follows(at, 2, "of with contain contains containing has have"))?;
            let adjectives = (end..end + 3)
                .take_while(|&at| {
                    sentence.is(
                        at,
                        "lowercase uppercase lower-case upper-case english latin small capital binary",
                    )
                })
                .count();
            sentence.is(end + adjectives, LETTERS).then_some(("=", (count, end)))
        };
        stated.or_else(length).or_else(letters).map(|(sign, (bound, end))| (vec![(sign, bound)], end))
    }

    /// Gives a bound to the fields that the words speak of, if they lack one.
    fn bound(&mut self, on_length: bool, sign: &'static str, bound: &Term, tokens: Range<usize>) {
        let sentence = self.sentence();
        let side = if sign.starts_with('>') { LOW } else { HIGH };
        let aspect = if on_length { Aspect::Letters } else { Aspect::Value };
        let is_of_kind = |field: usize| (self.content(field) == Content::Text) == on_length;
        let is_own_length = |field: usize| {
            self.layout.fields[field].kind == Type::Letters && self.placed(field).is_list()
                || matches!(self.placed(field).slot.form, Structure::Word(_))
        };
        let is_count = |field: usize| {
            bound.names().iter().any(|name| self.layout.resolve(&self.slots, name).0.contains(&field))
        };
        let subjects = self.subjects(tokens.start, &|field| is_of_kind(field) && !is_count(field));
        let lacking = |field: &usize| !is_own_length(*field) && self.lacks(aspect.of(*field), side);
        let lacking = Vec::from_iter(subjects.iter().copied().filter(lacking));
        let is_absolute = sentence.has(0..sentence.tokens.len(), "absolute") && side == HIGH;
        if on_length
            && (subjects.iter().any(|&field| is_own_length(field))
                || self.layout.fields.iter().any(|it| it.kind == Type::Letters && it.place.0 == self.index))
        {
            self.mark(tokens.clone());
        } else if on_length && subjects.is_empty() {
            // A number whose digits are counted, or a name for a length.
            let long = self.subjects(tokens.start, &|field| {
                self.content(field) == Content::Integer && self.lacks(Aspect::Value.of(field), HIGH)
            });
            match bound.integer().and_then(|digits| i64::try_from(digits).ok()) {
                Some(digits) if side == HIGH => {
                    long.into_iter().for_each(|field| self.add(Claim::Digits(field, digits), tokens.clone()))
                }
                _ => self.mark(tokens.clone()),
            }
        }
        for field in lacking {
            let name = Expr::Name(aspect.of(field));
            let compare = |sign, right| Claim::Compare(Condition { left: name.clone(), sign, right });
            let mut claims = Vec::new();
            match (self.content(field), bound.decimal(), self.expr(bound, 0, false)) {
                (Content::Real, Some(value), _) => {
                    claims.push(Claim::Real(field, side, value, sign.len() == 1));
                    claims.extend(is_absolute.then_some(Claim::Real(field, LOW, -value, false)));
                }
                (Content::Real, ..) | (_, _, None) => {}
                (Content::Integer, ..) if sign == "=" => {}
                (Content::Integer, ..) if bound.huge_exponent().is_some() => {
                    claims.extend(bound.huge_exponent().map(|digits| Claim::Digits(field, digits)))
                }
                (_, _, Some(limit)) if limit == name => self.mark(tokens.clone()),
                (_, _, Some(limit)) => {
                    claims.extend(is_absolute.then(|| compare(">=", limit.clone().negated())));
                    claims.push(compare(if sign == "=" { "==" } else { sign }, limit));
                }
            }
            claims.into_iter().for_each(|claim| self.add(claim, tokens.clone()));
        }
    }

    /// In `the cities are numbered from 1 to n`, the range is that of the integers that have no other.
    pub(super) fn numbering(&mut self) {
        let sentence = self.sentence();
        let Some(at) = (0..sentence.tokens.len()).find(|&at| {
            sentence.is(at, "from") && sentence.follows(at, 5, "numbered indexed labeled labelled")
        }) else {
            return;
        };
        let Some((low, end)) =
            amount(&sentence.tokens, at + 1).filter(|(_, end)| sentence.is(*end, "to through"))
        else {
            return;
        };
        let Some((high, end)) = amount(&sentence.tokens, end + 1) else { return };
        let Some((low, high)) = self.expr(&low, 0, false).zip(self.expr(&high, 0, false)) else { return };
        self.mark(0..end);
        for field in self.introduced(&|field| {
            self.content(field) == Content::Integer && self.lacks(Aspect::Value.of(field), HIGH)
        }) {
            for (sign, right) in [(">=", low.clone()), ("<=", high.clone())] {
                self.add(
                    Claim::Compare(Condition { left: Expr::Name(Aspect::Value.of(field)), sign, right }),
                    at..end,
                );
                self.claims.facts.last_mut().into_iter().for_each(|fact| fact.sentence = None);
            }
        }
    }

    fn places(&mut self, places: &Term, tokens: Range<usize>) {
        let Some(places) = places.integer().and_then(|places| u32::try_from(places).ok()) else { return };
        let tokens = tokens.start..tokens.end.min(self.sentence().tokens.len());
        for field in self.introduced(&|field| self.content(field) == Content::Real) {
            self.add(Claim::Places(field, places.min(MOST_PLACES)), tokens.clone());
        }
    }

    /// Reads a bound at a token as one on a sum over all the tests or rows, if the sentence has come to speak of that.
    pub(super) fn sum(&mut self, at: usize, comparison: Option<(&Term, &'static str, &Term)>) -> bool {
        let sentence = self.sentence();
        let Some(start) = (0..at).rfind(|&at| sentence.is(at, "sum total")) else { return false };
        let Some((own, sign @ ("<=" | "<"), most)) = comparison else { return false };
        let Some(most) = most.integer().and_then(|most| i64::try_from(most).ok()) else { return false };
        if sentence.follows(at, 1, "(") || sentence.has(start..at, "-- digits") {
            return false;
        }
        let is_repeated = |expr: &Expr| {
            let mut is_repeated = false;
            expr.each_name(&mut |name| {
                is_repeated |= !self.placed(name / Aspect::COUNT).scope.is_empty()
                    && !self.placed(name / Aspect::COUNT).is_list()
            });
            is_repeated
        };
        let mut terms = Vec::new();
        let mut next = start + 1;
        while next < at {
            let found = term(&sentence.tokens, next)
                .and_then(|(term, end)| Some((self.expr(&term, 0, false).filter(is_repeated)?, end)));
            next = found.as_ref().map_or(next + 1, |(_, end)| *end);
            terms.extend(found.map(|(term, _)| term));
        }
        terms.extend(self.expr(own, 0, false).filter(is_repeated));
        if terms.is_empty() && sentence.has(start..at, "length lengths") {
            let texts = self.introduced(&|field| self.content(field) == Content::Text).into_iter();
            terms.extend(texts.map(|field| Expr::Name(Aspect::Letters.of(field))).filter(is_repeated));
        }
        let end = sentence.chain_at(at).map_or(at + 1, |chain| chain.tokens.end);
        for term in terms {
            self.add(Claim::Sum(term, most - i64::from(sign == "<")), start..end);
            self.claims.facts.last_mut().into_iter().for_each(|fact| {
                fact.source = sentence.text[sentence.tokens[start].span.start..].trim_end_matches('.').into()
            });
        }
        true
    }

    /// Words such as `positive`, which bound the fields that nothing else does.
    pub(super) fn signs(&mut self) {
        let sentence = self.sentence();
        for at in 0..sentence.tokens.len() {
            let (aspect, sign, value) = match &*sentence.tokens[at].word {
                "positive" | "natural" => (Aspect::Value, ">", 0),
                "non-negative" | "nonnegative" => (Aspect::Value, ">=", 0),
                "non-zero" | "nonzero" if sentence.is(at + 1, "integer integers number numbers") => {
                    (Aspect::Value, "!=", 0)
                }
                "non-empty" | "nonempty" => (Aspect::Letters, ">=", 1),
                "empty" if sentence.follows(at, 1, "possibly") || sentence.follows(at, 2, "may can") => {
                    (Aspect::Letters, ">=", 0)
                }
                _ => continue,
            };
            if sentence.is(0, "if") {
                continue;
            }
            let on_length = aspect == Aspect::Letters;
            for field in self.subjects(at, &|field| (self.content(field) == Content::Text) == on_length) {
                if sign == "!="
                    || self.lacks(aspect.of(field), LOW)
                    || self.bounds().number(aspect.of(field), LOW).is_some_and(|low| low < 0)
                {
                    let comparison =
                        Condition { left: Expr::Name(aspect.of(field)), sign, right: Expr::Number(value) };
                    let is_real = self.content(field) == Content::Real;
                    self.add(
                        if is_real {
                            Claim::Real(field, LOW, 0.0, sign == ">")
                        } else {
                            Claim::Compare(comparison)
                        },
                        at..at + 1,
                    );
                }
            }
        }
    }
}
