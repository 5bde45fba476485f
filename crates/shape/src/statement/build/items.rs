//! The item of a shape for one field.

use super::Builder;
use crate::decimal;
use crate::expr::{Condition, Expr, Name, Range};
use crate::learn;
use crate::rule::{Item, List, Order, Real, Rule, Word};
use crate::statement::bounds::{HIGH, LOW};
use crate::statement::claims::Claim;
use crate::statement::fields::Type;
use crate::statement::layout::{Aspect, Content, Slot, Structure};

/// The decimal places of a real whose samples have none.
const USUAL_PLACES: u32 = 2;

fn digits(length: Range, first: char) -> Item {
    Item::Word(Word { length, alphabet: (first..='9').collect(), favourites: Vec::new(), quoted: false })
}

impl Builder<'_> {
    /// With the conditions that its line must check. `lets` gets the rules that must come before that line.
    pub(super) fn item(&mut self, slot: &Slot, lets: &mut Vec<Rule>) -> (Item, Vec<Condition>) {
        let lengths = match &slot.form {
            Structure::List(Some(length)) => vec![Range::exactly(length.clone())],
            Structure::List(None) => vec![self.items(slot.field, 0, lets)],
            Structure::Literal(depth) => {
                (0..*depth).map(|depth| self.items(slot.field, depth, lets)).collect()
            }
            _ => Vec::new(),
        };
        let (mut item, mut conditions) = self.value(slot, lets);
        for (depth, length) in lengths.into_iter().rev().enumerate() {
            let mut list =
                List { conditions: std::mem::take(&mut conditions), ..List::new(Order::Any, length, item) };
            if depth == 0 {
                self.order(slot.field, &mut list);
            }
            item = if matches!(slot.form, Structure::Literal(_)) {
                Item::Brackets(vec![Item::List(list)])
            } else {
                Item::List(list)
            };
        }
        (item, conditions)
    }

    fn items(&mut self, field: usize, depth: usize, lets: &mut Vec<Rule>) -> Range {
        let seen = &self.layout.columns[field].lengths[depth];
        self.length(Aspect::items(depth).of(field), seen.iter().map(|&length| length as i64), lets)
    }

    fn length(&mut self, name: Name, seen: impl Iterator<Item = i64> + Clone, lets: &mut Vec<Rule>) -> Range {
        let range = self.range(name, seen);
        self.conditions(name);
        if !self.shared.contains(&name) {
            return range;
        }
        self.begin_line();
        lets.push(Rule::Let(name, range));
        Range::exactly(Expr::Name(name))
    }

    fn order(&mut self, field: usize, list: &mut List) {
        let is_integer = matches!(*list.item, Item::Integer(..));
        let orders = self.take(|claim| match claim {
            Claim::Order(it, order) if *it == field && (is_integer || *order == Order::Distinct) => {
                Some(*order)
            }
            _ => None,
        });
        let has = |order| orders.contains(&order);
        let (Some(count), Item::Integer(_, range)) = (list.length.exact(), &*list.item) else {
            list.order = orders
                .first()
                .copied()
                .filter(|it| it.is_monotonic() || *it == Order::Distinct)
                .unwrap_or(Order::Any);
            return;
        };
        let first = if range.low == Expr::Number(0) { 0 } else { 1 };
        let vertices = |count: Expr| Range { low: Expr::Number(first), high: count.plus(first - 1) };
        let is_distinct = has(Order::Distinct) || has(Order::Permutation);
        list.order = match () {
            () if has(Order::Increasing) || has(Order::Sorted) && is_distinct => Order::Increasing,
            () if has(Order::Decreasing) || has(Order::Reversed) && is_distinct => Order::Decreasing,
            () if has(Order::Sorted) => Order::Sorted,
            () if has(Order::Reversed) => Order::Reversed,
            () if has(Order::Parents) => {
                let all =
                    if let Expr::Binary(_, all, _) = count { (**all).clone() } else { count.clone().plus(1) };
                *list = List::of_vertices(Order::Parents, vertices(all));
                Order::Parents
            }
            () if has(Order::Permutation) || is_distinct && *range == vertices(count.clone()) => {
                *list = List::of_vertices(Order::Permutation, vertices(count.clone()));
                Order::Permutation
            }
            () if is_distinct => Order::Distinct,
            () => Order::Any,
        };
        if matches!(list.order, Order::Parents | Order::Permutation) {
            self.guesses.retain(|(other, _)| *other != field);
        }
    }

    fn value(&mut self, slot: &Slot, lets: &mut Vec<Rule>) -> (Item, Vec<Condition>) {
        let field = slot.field;
        let (name, texts) = (Aspect::Value.of(field), &self.layout.columns[field].texts);
        let is_quoted =
            matches!(slot.form, Structure::Literal(_)) && self.layout.fields[field].kind == Type::Text;
        let options = self.take(|claim| {
            if let Claim::OneOf(it, options) = claim { (*it == field).then_some(options) } else { None }
        });
        let most_digits = self.take(|claim| {
            if let Claim::Digits(it, digits) = claim { (*it == field).then_some(*digits) } else { None }
        });
        let item = match (options.first(), most_digits.first(), self.layout.content(slot)) {
            (Some(options), ..) => Item::Choice(
                options
                    .iter()
                    .map(|it| if is_quoted { serde_json::Value::from(&**it).to_string() } else { it.clone() })
                    .collect(),
            ),
            (_, Some(&most), _) => {
                self.conditions(name);
                Item::Join(vec![
                    digits(Range::between(1, 1), '1'),
                    digits(Range::between(0, most.max(1) - 1), '0'),
                ])
            }
            (.., Content::Integer) => {
                let range = self.range(name, texts.iter().filter_map(|text| text.parse().ok()));
                return (Item::Integer(Some(name), range), self.conditions(name));
            }
            (.., Content::Real) => Item::Real(self.real(field)),
            (.., Content::Text) => self.text(slot, is_quoted, lets),
        };
        (item, Vec::new())
    }

    fn real(&mut self, field: usize) -> Real {
        let texts = &self.layout.columns[field].texts;
        let seen = || texts.iter().map(|text| decimal::places(text));
        let stated = self.take(|claim| {
            if let Claim::Places(it, places) = claim { (*it == field).then_some(*places) } else { None }
        });
        let limits = self.take(|claim| {
            if let Claim::Real(it, side, value, is_strict) = *claim {
                (it == field).then_some((side, value, is_strict))
            } else {
                None
            }
        });
        // The bounds must fit in 64 bits, in units of the last place.
        let digits =
            limits.iter().map(|(_, value, _)| (value.abs() as u64).max(1).ilog10()).max().unwrap_or(0);
        let most = stated
            .first()
            .copied()
            .or(seen().max().filter(|&it| it > 0))
            .unwrap_or(USUAL_PLACES)
            .min(17u32.saturating_sub(digits));
        let values = || texts.iter().filter_map(|text| decimal::parse(text, most));
        let [low, high] = [LOW, HIGH].map(|side| {
            let units = |&(_, value, is_strict): &(usize, f64, bool)| {
                ((value * decimal::unit(most) as f64).round() as i64)
                    .saturating_add(i64::from(is_strict) * [1, -1][side])
            };
            limits.iter().find(|(own, ..)| *own == side).map(units).unwrap_or_else(|| {
                self.guess(field, ["the lower bound of", "the upper bound of"][side]);
                if side == LOW { values().min() } else { values().max() }.unwrap_or(0)
            })
        });
        Real { low, high, places: (seen().min().unwrap_or(0).min(most), most) }
    }

    fn text(&mut self, slot: &Slot, quoted: bool, lets: &mut Vec<Rule>) -> Item {
        let (field, name) = (slot.field, Aspect::Letters.of(slot.field));
        let texts = &self.layout.columns[field].texts;
        if let Some(code) = learn::familiar_code(texts).filter(|_| !quoted && !self.shared.contains(&name)) {
            self.guess(field, "the form of");
            return code;
        }
        let lists = self.take(|claim| {
            if let Claim::Letters(it, letters) = claim {
                (*it == field).then(|| letters.clone())
            } else {
                None
            }
        });
        let mut alphabet = lists.concat();
        // Two lists of letters may each be for one place in the word.
        if let [first, second, ..] = &lists[..]
            && first.len().min(second.len()) > 1
            && !first.iter().any(|letter| second.contains(letter))
        {
            self.guess(field, "the form of");
        }
        let is_last = self.slots.iter().any(|it| {
            it.slot.field == field && it.line.last().is_some_and(|last| last.field == field) && !it.is_list()
        });
        alphabet.retain(|&letter| quoted || letter != ' ' || is_last);
        let is_letter = texts.iter().all(|text| text.chars().count() == 1)
            && self.layout.fields[field].kind != Type::Text
            && !matches!(slot.form, Structure::Word(_));
        let has_length = self.bounds.side(name, HIGH, &|other| self.is_visible(other, name)).is_some();
        if alphabet.is_empty()
            || texts.iter().flat_map(|text| text.chars()).any(|letter| !alphabet.contains(&letter))
        {
            self.guess(field, "the alphabet of");
            match learn::text(texts) {
                Item::Word(word) if alphabet.is_empty() => alphabet = word.alphabet,
                code if alphabet.is_empty() && !has_length && !quoted => return code,
                _ => alphabet.extend(texts.iter().flat_map(|text| text.chars())),
            }
        }
        alphabet.sort_unstable();
        alphabet.dedup();
        let length = match is_letter && !has_length {
            true => Range::between(1, 1),
            false => self.length(name, texts.iter().map(|text| text.chars().count() as i64), lets),
        };
        let is_number = alphabet.iter().copied().eq('0'..='9') && !self.shared.contains(&name);
        if !self
            .take(|claim| {
                matches!(claim, Claim::NoLeadingZero(it) if *it == field && is_number).then_some(())
            })
            .is_empty()
        {
            return Item::Join(vec![
                digits(Range::between(1, 1), '1'),
                digits(Range { low: length.low.plus(-1), high: length.high.plus(-1) }, '0'),
            ]);
        }
        Item::Word(Word { length, alphabet, favourites: Vec::new(), quoted })
    }
}
