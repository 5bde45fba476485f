//! Loosens a learned shape as far as a validator vouches for it, one bound or property at a time.

use super::decimal;
use super::dice::{Dice, Scale};
use super::edit::Edit;
use super::expr::{Expr, Operator, Range};
use super::read::site;
use super::rule::{Effect, GraphOption, Item, Order, Part, Rule, Shape};
use super::write::write;

/// The bounds that statements tend to give.
const SIZES: [i64; 6] = [5, 10, 20, 50, 100, 1000];
const VALUES: [i64; 12] = [
    3,
    10,
    30,
    100,
    1000,
    10_000,
    100_000,
    1_000_000,
    100_000_000,
    1_000_000_000,
    10i64.pow(12),
    10i64.pow(18),
];

/// How many inputs the validator must refuse before a change is given up.
const PROBES: usize = 3;

/// The most questions to the validator, so that the search starts soon.
const MOST_QUESTIONS: usize = 150;

pub(super) fn widen(shape: Shape, samples: &[&str], is_valid: &mut dyn FnMut(&str) -> bool) -> Shape {
    let mut parts = 0;
    shape.clone().walk(&mut |_| parts += 1);
    let mut widener = Widener { shape, samples, is_valid, questions: 0 };
    for part in 0..parts {
        widener.drop_properties(part);
        widener.move_bounds(part);
    }
    widener.shape
}

/// A copy with one part changed, and what the change gave.
fn edited<T>(shape: &Shape, part: usize, edit: impl FnOnce(Part) -> Option<T>) -> Option<(Shape, T)> {
    let mut shape = shape.clone();
    let mut edit = Some(edit);
    let mut result = None;
    let mut at = 0;
    shape.walk(&mut |found| {
        if let Some(edit) = edit.take_if(|_| at == part) {
            result = edit(found);
        }
        at += 1;
    });
    result.map(|result| (shape, result))
}

/// Drops the nth of the properties that a part may have.
fn drop_property(part: Part, nth: usize) -> Option<()> {
    match (part, nth) {
        (Part::Rule(Rule::Line(line)), _) if nth < line.conditions.len() => drop(line.conditions.remove(nth)),
        (Part::Rule(Rule::Repeat(repeat)), 0) => drop(repeat.distinct.take()?),
        (Part::Rule(Rule::Repeat(repeat)), 1) => drop(repeat.sorted.take()?),
        (Part::Rule(Rule::Repeat(repeat)), 2) if !repeat.once.is_empty() => repeat.once.clear(),
        (Part::Rule(Rule::Graph(graph)), _) => match GraphOption::ALL.get(nth)?.1 {
            promise @ (GraphOption::Connected | GraphOption::Ordered) => {
                graph.options.remove(graph.options.iter().position(|option| *option == promise)?);
            }
            freedom if graph.edges.is_some() && !graph.has(freedom) => graph.options.push(freedom),
            _ => return None,
        },
        (Part::Item(Item::List(list)), 0) if list.order != Order::Any => list.order = Order::Any,
        (Part::Item(Item::Word(word)), 0..=2) => {
            let run = ['a'..='z', 'A'..='Z', '0'..='9'].into_iter().nth(nth)?;
            word.alphabet.iter().find(|letter| run.contains(letter))?;
            word.alphabet.extend(run);
            word.alphabet.sort_unstable();
            word.alphabet.dedup();
        }
        (Part::Item(Item::Integer(_, range)), 0) if !matches!(range.low, Expr::Number(_)) => {
            range.low = Expr::Number(1);
        }
        (Part::Item(Item::Integer(_, range)), 1) => match &range.high {
            Expr::Binary(Operator::Min, bound, _) => range.high = (**bound).clone(),
            _ => return None,
        },
        _ => return None,
    }
    Some(())
}

#[derive(Clone, Copy)]
enum Side {
    Low,
    High,
}

/// The range that a part's values or its free length are drawn from, and whether it is a length.
pub(super) fn range_of<'a>(part: Part<'a>, effects: &[Effect]) -> Option<(&'a mut Range, bool)> {
    match part {
        Part::Item(Item::Integer(name, range)) => {
            Some((range, name.is_some_and(|name| effects[name] != Effect::None)))
        }
        other => other.length_mut().filter(|length| length.exact().is_none()).map(|length| (length, true)),
    }
}

/// Sets one bound, or with `pin` both, and gives the part's site and the bound in its own units.
fn set_bound(part: Part, effects: &[Effect], side: Side, bound: i64, pin: bool) -> Option<(usize, i64)> {
    let place = if let Part::Item(item) = &part { site::<Item>(item) } else { 0 };
    let sets =
        |other: Side| pin || matches!((side, other), (Side::Low, Side::Low) | (Side::High, Side::High));
    if let Part::Item(Item::Real(real)) = part {
        let units = bound.checked_mul(decimal::unit(real.places.1))?;
        real.low = if sets(Side::Low) { units } else { real.low };
        real.high = if sets(Side::High) { units } else { real.high };
        return Some((place, units));
    }
    let (range, _) = range_of(part, effects)?;
    for (side, expr) in [(Side::Low, &mut range.low), (Side::High, &mut range.high)] {
        if sets(side) {
            *expr = Expr::Number(bound);
        }
    }
    Some((place, bound))
}

struct Widener<'a> {
    shape: Shape,
    samples: &'a [&'a str],
    is_valid: &'a mut dyn FnMut(&str) -> bool,
    questions: usize,
}

impl Widener<'_> {
    /// Whether the validator takes one of the first few inputs that only the wider shape allows.
    fn vouches(&mut self, wider: &Shape, probes: usize, inputs: impl Iterator<Item = String>) -> bool {
        let mut seen = Vec::new();
        for input in inputs.filter(|input| !self.shape.fits(input) && wider.fits(input)) {
            if seen.len() == probes || self.questions == MOST_QUESTIONS {
                break;
            }
            if !seen.contains(&input) {
                self.questions += 1;
                if (self.is_valid)(&input) {
                    return true;
                }
                seen.push(input);
            }
        }
        false
    }

    fn drop_properties(&mut self, part: usize) {
        for nth in (0..GraphOption::ALL.len()).rev() {
            if let Some((wider, ())) = edited(&self.shape, part, |part| drop_property(part, nth))
                && self.samples.iter().all(|sample| wider.fits(sample))
                && self.vouches(&wider, 2 * PROBES, drawn(&wider, 30))
            {
                self.shape = wider;
            }
        }
    }

    fn move_bounds(&mut self, part: usize) {
        let effects = self.shape.effects();
        let Some((_, (low, high, is_length))) = edited(&self.shape, part, |part| {
            if let Part::Item(Item::Real(real)) = &part {
                let unit = decimal::unit(real.places.1);
                return Some((
                    Some(real.low.div_euclid(unit) + i64::from(real.low % unit != 0)),
                    Some(real.high.div_euclid(unit)),
                    false,
                ));
            }
            let (range, is_length) = range_of(part, &effects)?;
            let number = |expr: &Expr| if let Expr::Number(number) = expr { Some(*number) } else { None };
            Some((number(&range.low), number(&range.high), is_length))
        }) else {
            return;
        };
        let steps = if is_length { &SIZES[..] } else { &VALUES[..] };
        if let Some(high) = high {
            let above = [1, 2].iter().chain(steps).copied().filter(|&step| step > high);
            self.climb(part, Side::High, &above.collect::<Vec<_>>());
        }
        if let Some(low) = low {
            let negative = steps.iter().filter(|_| !is_length).map(|step| -step);
            let below = [1, 0].into_iter().chain(negative).filter(|&step| step < low);
            self.climb(part, Side::Low, &below.collect::<Vec<_>>());
        }
    }

    /// Takes the furthest of the bounds that the validator allows: the nearest first, and then by bisection.
    fn climb(&mut self, part: usize, side: Side, mut bounds: &[i64]) {
        let effects = self.shape.effects();
        let mut at = 0;
        while let Some(&bound) = bounds.get(at) {
            let set = |pin| edited(&self.shape, part, |part| set_bound(part, &effects, side, bound, pin));
            let (Some((wider, (site, units))), Some((pinned, _))) = (set(false), set(true)) else { return };
            // A sample with one value at the bound is the likeliest to keep every other promise.
            let changed = self.samples.iter().filter_map(|sample| {
                let reading = wider.read(sample)?;
                let leaf = match side {
                    Side::Low => reading.leaves.iter().position(|leaf| leaf.site == site),
                    Side::High => reading.leaves.iter().rposition(|leaf| leaf.site == site),
                };
                write(
                    &wider,
                    &effects,
                    Some(&Edit::new(&reading).with([(leaf?, units)])),
                    &mut Dice::default(),
                )
            });
            let is_sound = self.samples.iter().all(|sample| wider.fits(sample));
            let inputs: Vec<String> = changed.take(PROBES - 1).collect();
            if is_sound && self.vouches(&wider, PROBES, inputs.into_iter().chain(drawn(&pinned, 400))) {
                self.shape = wider;
                bounds = &bounds[at + 1..];
            } else {
                bounds = &bounds[..at];
            }
            at = bounds.len() / 2;
        }
    }
}

/// Inputs as large as those at this place in a run.
pub(super) fn drawn(shape: &Shape, place: u64) -> impl Iterator<Item = String> {
    let effects = shape.effects();
    (0..40)
        .filter_map(move |attempt| write(shape, &effects, None, &mut Dice::new(0, attempt, Scale::at(place))))
}
