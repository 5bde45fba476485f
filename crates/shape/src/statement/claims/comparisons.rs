//! Claims from chains of comparisons.

use std::ops::Range;

use super::{Claim, Fact, Reader};
use crate::expr::{Condition, Expr, Name, Operator};
use crate::rule::Order;
use crate::statement::bounds::{Bounds, HIGH, LOW, mirrored};
use crate::statement::fields::split_name;
use crate::statement::formula::{Chain, Term};
use crate::statement::layout::{Aspect, Content, Structure};
use crate::statement::sentence::Origin;

/// A bound beyond 64 bits is cut to this.
const LARGEST: i128 = i64::MAX as i128;

impl Reader<'_> {
    /// Notes names such as the `n` of `n = |s|`, which the input does not hold.
    pub(super) fn aliases(&mut self) {
        for chain in &self.sentence().chains {
            for (left, _, right) in chain.pairs().filter(|(_, sign, _)| *sign == "=") {
                for (name, length) in [(left, right), (right, left)] {
                    if let (Term::Name(name), Term::Bars(_), Some(Expr::Name(length))) =
                        (name, length, self.expr(length, 0, false))
                    {
                        self.alias(name, length);
                    }
                }
            }
        }
        let sentence = self.sentence();
        for at in (1..sentence.tokens.len())
            .filter(|&at| sentence.tokens[at].is_short_name() && !sentence.is(at, "a"))
        {
            let is_length = sentence.follows(at, 4, "length")
                && sentence.follows(at, 1, "length is to equals")
                || sentence.follows(at, 1, "of") && sentence.is(at + 1, "characters letters symbols digits");
            if !is_length {
                continue;
            }
            if let Some(&field) = self.named(at, &|field| self.content(field) == Content::Text).first() {
                self.alias(&sentence.tokens[at].text, Aspect::Letters.of(field));
            }
        }
    }

    fn alias(&mut self, name: &str, length: Name) {
        if self.expr(&Term::Name(name.into()), 0, false).is_none()
            && self.layout.resolve(&self.slots, name).0.is_empty()
        {
            self.claims.aliases.push((name.into(), length));
        }
    }

    pub(super) fn comparisons(&mut self) {
        let sentence = self.sentence();
        for chain in &sentence.chains {
            let Range { start, end } = chain.tokens;
            let is_range = chain.signs.len() > 1
                || sentence.follows(start, 1, "(")
                || chain.places[0].iter().any(|it| matches!(it, Term::Bars(_)));
            let is_alternative = sentence.follows(start, 1, "or") || sentence.is(end, "or");
            let is_conditional = sentence
                .has(0..start, "if when whenever unless otherwise exists some means")
                || sentence.is(end, "for if");
            let is_of_sum = self.sum(start, chain.pairs().next());
            if is_of_sum {
                continue;
            } else if is_alternative
                || chain.signs == ["="] && (sentence.is(end, "for if") || chain.places[1].len() > 1)
            {
                self.alternatives(chain);
            } else if is_conditional && !is_range {
                self.mark(start..end);
            } else if sentence.origin != Origin::Legend || chain.signs.len() > 1 {
                let mut is_read = true;
                for (left, sign, right) in chain.pairs() {
                    is_read &= self.compare(left, sign, right, start..end, chain.has_ellipsis);
                }
                self.read[self.index][start..end].fill(is_read);
            }
        }
    }

    /// As in `w = 100 or w = 200`, or in `w = 100, 200`.
    fn alternatives(&mut self, chain: &Chain) {
        let Some(name) = chain.places.first().filter(|_| chain.signs == ["="]) else { return };
        let alike =
            self.sentence().chains.iter().filter(|other| other.signs == ["="] && other.places[0] == *name);
        let values = alike.flat_map(|other| &other.places[1]).filter_map(Term::integer);
        let values = Vec::from_iter(values.map(|value| value.to_string()));
        for field in name
            .iter()
            .flat_map(Term::names)
            .flat_map(|name| self.layout.resolve(&self.slots, name).0)
            .collect::<Vec<_>>()
        {
            if values.len() > 1 && self.lacks(Aspect::Value.of(field), LOW) {
                self.one_of(field, values.clone(), chain.tokens.clone());
            }
        }
        if values.len() > 1 {
            self.mark(chain.tokens.clone());
        }
    }

    /// Makes the claims of one comparison. False if it is not understood.
    pub(super) fn compare(
        &mut self,
        left: &Term,
        sign: &'static str,
        right: &Term,
        tokens: Range<usize>,
        is_of_all: bool,
    ) -> bool {
        let names = [left.names(), right.names()].concat();
        let resolved = Vec::from_iter(names.iter().map(|name| self.layout.resolve(&self.slots, name)));
        let is_index = |name: &&str, fields: &[usize]| ["i", "j", "k"].contains(name) && fields.is_empty();
        if names.iter().zip(&resolved).any(|(name, (fields, _))| is_index(name, fields)) {
            // `p_i < i` makes each value the parent of a later vertex. Any other bound is on the index itself.
            if let (Term::Name(_), "<" | "<=", [field]) =
                (left, sign, resolved.first().map_or(&[][..], |it| &it.0))
                && self.placed(*field).is_list()
            {
                self.add(Claim::Order(*field, Order::Parents), tokens);
            }
            return true;
        }
        if let [(one, _), (other, _)] = &resolved[..]
            && one == other
            && let [field] = one[..]
        {
            return self.neighbours(field, left, sign, right, tokens);
        }
        if left.names().is_empty() && !right.names().is_empty() {
            return self.compare(right, mirrored(sign), left, tokens, is_of_all);
        }
        let mut is_read = true;
        for nth in 0..resolved.iter().map(|(fields, _)| fields.len()).max().unwrap_or(0).max(1) {
            let subject =
                resolved.first().and_then(|(fields, _)| fields.get(nth % fields.len().max(1)).copied());
            let claims =
                subject.and_then(|field| self.against_constant(field, left, sign, right)).or_else(|| {
                    let sign = if sign == "=" { "==" } else { sign };
                    let (left, right) = (self.expr(left, nth, is_of_all)?, self.expr(right, nth, is_of_all)?);
                    Some(vec![Claim::Compare(Condition { left, sign, right })])
                });
            let claims = claims.or_else(|| self.absolute(left, sign, right, nth, is_of_all));
            is_read &= claims.is_some();
            for claim in claims.into_iter().flatten() {
                if self.sentence().origin != Origin::Legend || self.fills_gap(&claim) {
                    self.add(claim, tokens.clone());
                }
            }
        }
        is_read
    }

    /// A bound on a real, or on an integer of many digits.
    fn against_constant(&self, field: usize, left: &Term, sign: &str, right: &Term) -> Option<Vec<Claim>> {
        let side = if sign.starts_with('<') { HIGH } else { sign.starts_with('>').then_some(LOW)? };
        let is_strict = sign.len() == 1;
        Some(match (left, self.content(field), right.huge_exponent()) {
            (Term::Name(_), Content::Integer | Content::Text, Some(digits)) if side == HIGH => {
                vec![Claim::Digits(field, digits)]
            }
            (Term::Name(_), Content::Real, _) => vec![Claim::Real(field, side, right.decimal()?, is_strict)],
            (Term::Bars(inner), Content::Real, _) if side == HIGH && matches!(**inner, Term::Name(_)) => {
                vec![
                    Claim::Real(field, HIGH, right.decimal()?, is_strict),
                    Claim::Real(field, LOW, -right.decimal()?, is_strict),
                ]
            }
            _ => return None,
        })
    }

    /// As in `|x| <= 100`.
    fn absolute(
        &self,
        left: &Term,
        sign: &'static str,
        right: &Term,
        nth: usize,
        is_of_all: bool,
    ) -> Option<Vec<Claim>> {
        let Term::Bars(inner) = left else { return None };
        let (value, bound) = (self.expr(inner, nth, is_of_all)?, self.expr(right, nth, is_of_all)?);
        let compare = |sign, right| Claim::Compare(Condition { left: value.clone(), sign, right });
        match (sign, &bound) {
            ("<=" | "<", _) => {
                Some(vec![compare(sign, bound.clone()), compare(mirrored(sign), bound.negated())])
            }
            (">=", Expr::Number(0)) => Some(Vec::new()),
            (">=", Expr::Number(1)) | (">", Expr::Number(0)) => Some(vec![compare("!=", Expr::Number(0))]),
            _ => None,
        }
    }

    /// A comparison of two items of one series, as in `a_i < a_{i+1}`.
    fn neighbours(
        &mut self,
        field: usize,
        left: &Term,
        sign: &'static str,
        right: &Term,
        tokens: Range<usize>,
    ) -> bool {
        // Where an item stands, with 100 for `i`. A copy may have turned the rest of a subscript into arithmetic.
        fn position(term: &Term) -> Option<i128> {
            let Term::Binary(operator, item, step) = term else {
                let name = term.names().pop().filter(|_| matches!(term, Term::Name(_)))?;
                return Some(match (split_name(name).1, name) {
                    ("i", _) => 100,
                    ("i+1", _) => 101,
                    ("i-1", _) => 99,
                    ("j", _) => 500,
                    (subscript, _) => subscript.parse().unwrap_or(1000),
                });
            };
            Term::Integer(position(item)?).with(*operator, (**step).clone()).integer()
        }
        let Some((one, other)) = position(left).zip(position(right)).filter(|(one, other)| one != other)
        else {
            return false;
        };
        let order = match if one < other { sign } else { mirrored(sign) } {
            "<" => Order::Increasing,
            "<=" => Order::Sorted,
            ">" => Order::Decreasing,
            ">=" => Order::Reversed,
            "!=" if one.abs_diff(other) > 1 => Order::Distinct,
            _ => return false,
        };
        self.add(Claim::Order(field, order), tokens);
        true
    }

    /// A term over the shape's names. A name that stands for several fields takes the nth. `is_of_all` lets a name such
    /// as `a_1` stand for every item.
    pub(super) fn expr(&self, term: &Term, nth: usize, is_of_all: bool) -> Option<Expr> {
        let field = |name: &str| {
            let (fields, subscript) = self.layout.resolve(&self.slots, name);
            let is_single_item = !subscript.is_empty() && !subscript.contains(['i', 'j', 'k']) && !is_of_all;
            fields
                .get(nth % fields.len().max(1))
                .filter(|_| !is_single_item)
                .map(|&field| (field, subscript.to_owned()))
        };
        if let Some(value) = term.integer() {
            return Some(Expr::Number(value.clamp(-LARGEST, LARGEST) as i64));
        }
        Some(match term {
            Term::Name(name) => {
                match (self.claims.aliases.iter().find(|(alias, _)| alias == name), field(name)) {
                    (Some((_, length)), _) => Expr::Name(*length),
                    (_, Some((field, _))) => (self.content(field) == Content::Integer)
                        .then(|| Expr::Name(Aspect::Value.of(field)))?,
                    // As in `nm`.
                    _ if name.len() == 2 && name.chars().all(char::is_alphabetic) => {
                        let [left, right] = [&name[..1], &name[1..]]
                            .map(|name| self.expr(&Term::Name(name.into()), 0, false));
                        left?.with(Operator::Multiply, right?)
                    }
                    _ => return None,
                }
            }
            Term::Bars(inner) => {
                let Term::Name(name) = &**inner else { return None };
                let (field, subscript) = field(name)?;
                let depth = subscript.split(',').filter(|index| !index.is_empty()).count();
                Expr::Name(match self.placed(field).slot.form {
                    Structure::Literal(lists) if depth < lists => Aspect::items(depth).of(field),
                    _ => (self.content(field) == Content::Text).then_some(Aspect::Letters.of(field))?,
                })
            }
            Term::Binary(operator, left, right) => {
                self.expr(left, nth, is_of_all)?.with(*operator, self.expr(right, nth, is_of_all)?)
            }
            _ => return None,
        })
    }

    /// Whether no claim so far bounds a name on one side.
    pub(super) fn lacks(&self, name: Name, side: usize) -> bool {
        let field = name / Aspect::COUNT;
        let is_bound = |fact: &Fact| match &fact.claim {
            Claim::Real(other, own, ..) => *other == field && *own == side,
            Claim::Digits(other, _) | Claim::OneOf(other, _) => *other == field,
            _ => false,
        };
        !self.claims.facts.iter().any(is_bound)
            && self.bounds().side(name, side, &|other| other < name).is_none()
    }

    pub(super) fn bounds(&self) -> Bounds {
        let comparisons = self
            .claims
            .facts
            .iter()
            .filter_map(|fact| if let Claim::Compare(it) = &fact.claim { Some(it) } else { None });
        Bounds::new(Aspect::COUNT * self.layout.fields.len(), &Vec::from_iter(comparisons))
    }

    /// Whether a claim bounds a field where nothing else does. The legend is trusted for no more, since its names may
    /// mean other things.
    fn fills_gap(&self, claim: &Claim) -> bool {
        match claim {
            Claim::Compare(Condition { left, sign, right }) if sign.starts_with(['<', '>']) => {
                let side = usize::from(sign.starts_with('<'));
                [(left, side), (right, 1 - side)]
                    .into_iter()
                    .any(|(it, side)| matches!(it, Expr::Name(name) if self.lacks(*name, side)))
            }
            Claim::Real(field, side, ..) => self.lacks(Aspect::Value.of(*field), *side),
            _ => false,
        }
    }
}
